package x11

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/keysym"
)

// leftFree is how many unused keys stay so, for xdotool and VNC, which bind keys too.
const leftFree = 2

func keysymOf(key string) xproto.Keysym { return xproto.Keysym(keysym.Of(key)) }

// stroke is how a keysym is typed.
type stroke struct {
	code  xproto.Keycode
	shift bool
}

// keyboard is the server's key map. A character that is not on it is bound, for
// the time being, to a key that has no meaning.
type keyboard struct {
	stale   atomic.Bool
	strokes map[xproto.Keysym]stroke
	spare   []xproto.Keycode
	loan    *loan
}

func (d *Display) loadKeys() error {
	k := &d.keyboard
	if !k.stale.Swap(false) && k.strokes != nil {
		return nil
	}
	setup := xproto.Setup(d.conn)
	count := int(setup.MaxKeycode-setup.MinKeycode) + 1
	reply, err := xproto.GetKeyboardMapping(d.conn, setup.MinKeycode, byte(count)).Reply()
	if err != nil || reply == nil {
		return errLost
	}
	k.strokes, k.spare = map[xproto.Keysym]stroke{}, nil
	unused := 0
	for i := range count {
		code, syms := setup.MinKeycode+xproto.Keycode(i), reply.Keysyms[i*int(reply.KeysymsPerKeycode):][:reply.KeysymsPerKeycode]
		for level, sym := range k.loan.levels(code, syms) {
			if _, known := k.strokes[sym]; !known {
				k.strokes[sym] = stroke{code, level == 1}
			}
		}
		if slices.Max(syms) == 0 {
			unused++
		}
		if slices.Max(syms) == 0 && unused > leftFree || k.loan.owns(code, syms[0]) {
			k.spare = append(k.spare, code)
		}
	}
	return nil
}

// bind makes the first of syms typable, with as many of those that follow as
// there are spare keys for, and returns how many that is.
func (d *Display) bind(ctx context.Context, syms []xproto.Keysym) (int, error) {
	if err := d.loadKeys(); err != nil {
		return 0, err
	}
	k := &d.keyboard
	if n := slices.IndexFunc(syms, func(sym xproto.Keysym) bool { return k.strokes[sym].code == 0 }); n < 0 {
		return len(syms), nil
	} else if n > 0 {
		return n, nil
	}
	if len(k.spare) == 0 {
		return 0, action.Errorf(action.Unsupported, "the key map has no free key for that character").Then("set the clipboard, and paste")
	}
	var wanted []xproto.Keysym
	n := 0
	for _, sym := range syms {
		if s := k.strokes[sym]; (s.code == 0 || slices.Contains(k.spare, s.code)) && !slices.Contains(wanted, sym) {
			if len(wanted) == 2*len(k.spare) {
				break
			}
			wanted = append(wanted, sym)
		}
		n++
	}
	// An application reads the map when it gets to a key, not when the key was pressed.
	d.CatchUp(ctx)
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	for i, pair := range slices.Collect(slices.Chunk(wanted, 2)) {
		xproto.ChangeKeyboardMapping(d.conn, 1, k.spare[i], 2, []xproto.Keysym{pair[0], pair[len(pair)-1]})
		k.loan.note(k.spare[i], pair[0])
	}
	// Chromium hears of the new map on a second connection, which it reads only once the first has fallen quiet.
	for range 2 {
		d.CatchUp(ctx)
		time.Sleep(2 * time.Millisecond)
	}
	k.stale.Store(true)
	return n, d.loadKeys()
}

func (d *Display) keyEvent(code xproto.Keycode, down bool) {
	d.awaitClicks()
	if d.maskless {
		d.maskless = false
		d.awaitManager(time.Second)
	}
	kind := byte(xproto.KeyRelease)
	if down {
		kind = xproto.KeyPress
	}
	xtest.FakeInput(d.conn, kind, byte(code), 0, d.root, 0, 0, 0)
}

func (d *Display) send(sym xproto.Keysym, down bool) {
	s, shift := d.keyboard.strokes[sym], d.keyboard.strokes[keysym.ShiftL].code
	if s.shift && down {
		d.keyEvent(shift, true)
	}
	d.keyEvent(s.code, down)
	if s.shift && !down {
		d.keyEvent(shift, false)
	}
}

func (d *Display) tap(sym xproto.Keysym) {
	d.send(sym, true)
	d.send(sym, false)
}

// Key implements [desktop.Input].
func (d *Display) Key(ctx context.Context, key string, down bool) error {
	defer d.borrow()()
	sym := keysymOf(key)
	if _, err := d.bind(ctx, []xproto.Keysym{sym}); err != nil {
		return err
	}
	d.send(sym, down)
	return nil
}

// Type implements [desktop.Input].
func (d *Display) Type(ctx context.Context, text string) (typed int, err error) {
	defer d.borrow()()
	var syms []xproto.Keysym
	for _, c := range text {
		syms = append(syms, keysymOf(string(c)))
	}
	if err := d.loadKeys(); err != nil {
		return 0, err
	}
	if state, _ := xproto.QueryPointer(d.conn, d.root).Reply(); state != nil && state.Mask&xproto.ModMaskLock != 0 {
		d.tap(keysym.CapsLock)
		defer d.tap(keysym.CapsLock)
	}
	for typed < len(syms) {
		n, err := d.bind(ctx, syms[typed:])
		if err != nil {
			return typed, err
		}
		for _, sym := range syms[typed : typed+n] {
			d.tap(sym)
		}
		typed += n
	}
	return typed, ctx.Err()
}
