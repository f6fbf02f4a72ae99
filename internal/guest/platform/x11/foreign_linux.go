package x11

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/jezek/xgb/xproto"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/link/keysym"
)

// loanTime is how long after its last use a borrowed key is given back.
const loanTime = 2 * time.Second

// Visit is [Open] for a display that is someone else's. Its keyboard may have any layouts, and is left as it was.
func Visit(name string, activity *desktop.Activity) (*Display, error) {
	d, err := Open(name, activity)
	if err != nil {
		return nil, err
	}
	setup := xproto.Setup(d.conn)
	depth := setup.DefaultScreen(d.conn).RootDepth
	switch wayland, _ := xproto.QueryExtension(d.conn, uint16(len("XWAYLAND")), "XWAYLAND").Reply(); {
	case wayland != nil && wayland.Present:
		err = errors.New("it is Xwayland, which shows X11 programs nothing of a Wayland desktop")
	case depth < 24 || depth == 30 || setup.ImageByteOrder != xproto.ImageOrderLSBFirst:
		err = errors.New("its pixels do not have 8 bits for each colour")
	}
	if err != nil {
		d.conn.Close()
		return nil, err
	}
	d.keyboard.loan = &loan{keys: map[xproto.Keycode]xproto.Keysym{}, timer: time.AfterFunc(loanTime, func() { d.giveBack(false) })}
	return d, nil
}

// Claim reports whether this is the only connection that has claimed the display. The claim ends with it.
func (d *Display) Claim() bool {
	seat := d.atom("CUBICLE_SEAT")
	xproto.GrabServer(d.conn)
	defer xproto.UngrabServer(d.conn)
	owner, _ := xproto.GetSelectionOwner(d.conn, seat).Reply()
	return owner != nil && owner.Owner == 0 && xproto.SetSelectionOwnerChecked(d.conn, d.own, seat, xproto.TimeCurrentTime).Check() == nil
}

// Managed reports whether a window manager that speaks EWMH runs.
func (d *Display) Managed() bool { return d.ask(d.root, "_NET_SUPPORTING_WM_CHECK").number() != 0 }

// AccessibilityBus returns the address that the desktop has announced for it, or "".
func (d *Display) AccessibilityBus() string { return d.ask(d.root, "AT_SPI_BUS").text() }

// Leave puts the key map back as it was.
func (d *Display) Leave() { d.giveBack(true) }

// loan holds the keys without a meaning that were given one. It is nil on a display of our own, where they keep it.
type loan struct {
	// mu is held for the whole of a Key or a Type.
	mu sync.Mutex
	// keys holds the first keysym that each has now.
	keys  map[xproto.Keycode]xproto.Keysym
	timer *time.Timer
	// group is the layout for which the strokes were read, from 0.
	group int
}

// borrow makes the keyboard ours until the function that it returns is called.
func (d *Display) borrow() (done func()) {
	l := d.keyboard.loan
	if l == nil {
		return func() {}
	}
	l.mu.Lock()
	// The state's bits 13 and 14 say which layout is in use.
	if state, _ := xproto.QueryPointer(d.conn, d.root).Reply(); state != nil && int(state.Mask>>13&3) != l.group {
		l.group = int(state.Mask >> 13 & 3)
		d.keyboard.stale.Store(true)
	}
	return func() {
		l.timer.Reset(loanTime)
		l.mu.Unlock()
	}
}

// levels returns what a key gives alone and with Shift, in the layout that is in use. The map
// shows where the first two layouts are. Of the others it is known only that they share keys such as Return.
func (l *loan) levels(code xproto.Keycode, syms []xproto.Keysym) []xproto.Keysym {
	const firstFunction, lastFunction = 0xfe20, 0xffff
	switch {
	case l == nil || l.group == 0 || l.owns(code, syms[0]) || syms[0] == ' ':
		return syms[:2]
	case l.group == 1 && len(syms) >= 4 && syms[2] != 0:
		return syms[2:4]
	case syms[0] >= firstFunction && syms[0] <= lastFunction:
		return syms[:1]
	}
	return nil
}

// owns reports whether a key's first keysym was put there by us. On a display of our own, any from Unicode was.
func (l *loan) owns(code xproto.Keycode, first xproto.Keysym) bool {
	if l == nil {
		return first&0xff000000 == keysym.Unicode
	}
	return first != 0 && l.keys[code] == first
}

func (l *loan) note(code xproto.Keycode, first xproto.Keysym) {
	if l != nil {
		l.keys[code] = first
	}
}

func (d *Display) giveBack(forGood bool) {
	l := d.keyboard.loan
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.keys) == 0 {
		return
	}
	if keys, _ := xproto.QueryKeymap(d.conn).Reply(); !forGood && keys != nil && slices.Max(keys.Keys) != 0 {
		l.timer.Reset(loanTime) // One of them may be down.
		return
	}
	d.CatchUp(context.Background())
	for code := range l.keys {
		// A key that has another meaning by now belongs to a new layout.
		if now, _ := xproto.GetKeyboardMapping(d.conn, code, 1).Reply(); now != nil && len(now.Keysyms) > 0 && l.owns(code, now.Keysyms[0]) {
			_ = xproto.ChangeKeyboardMappingChecked(d.conn, 1, code, 1, []xproto.Keysym{0}).Check() // A server that has gone has no map.
		}
	}
	clear(l.keys)
	d.keyboard.stale.Store(true)
}

// unmanaged returns the windows of a display whose manager, if there is one, does not list them.
func (d *Display) unmanaged(children []xproto.Window) (ids []uint32) {
	if ids = d.ask(d.root, "_NET_CLIENT_LIST").numbers(); len(ids) > 0 || d.Managed() {
		return ids
	}
	for _, child := range children {
		a, _ := xproto.GetWindowAttributes(d.conn, child).Reply()
		if isShown(a) && !a.OverrideRedirect {
			ids = append(ids, uint32(child))
		}
	}
	return ids
}
