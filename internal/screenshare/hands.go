package screenshare

import (
	"context"
	"io"
	"slices"

	"github.com/cubicle-computer/cubicle/internal/link/keysym"
	"github.com/cubicle-computer/cubicle/internal/link/rfb"
)

// Input is one thing that the person who holds a screen does. A paste is the keys
// that cause it: the text is on the computer's clipboard by then.
type Input struct {
	// Kind is key, button, or move for the pointer's travel while a button is down.
	Kind string
	Down bool
	// Keysym is the X11 keysym of a key. It has the case that was typed.
	Keysym uint32
	// Button is left, middle, right, or "wheel " and up, down, left or right.
	Button string
	// X and Y are where the pointer is.
	X, Y int
}

// Observer hears of a person's input, in order, before the screen gets it. The person waits for it.
type Observer func(context.Context, Input)

// Observe sets a computer's observer, or with nil removes it. It hears nothing of a hand-off.
func (s *Screens) Observe(computer string, observer Observer) {
	s.update(computer, func(sc *screen) { sc.observer = observer })
}

// HandedOff reports whether a computer's screen is in a hand-off.
func (s *Screens) HandedOff(computer string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screens[computer] != nil && s.screens[computer].Handoff != nil
}

var buttonNames = []string{"left", "middle", "right", "wheel up", "wheel down", "wheel left", "wheel right"}

// hands passes on one viewer's messages, as far as they may go. Whatever it has let go down, it lets come up.
type hands struct {
	screens  *Screens
	computer string
	viewer   *viewer
	to       io.Writer
	// keys maps each key that is down to the key that the screen was told of.
	keys    map[uint32]uint32
	pointer rfb.Pointer
	// claimed says that the computer's clipboard is this viewer's.
	claimed bool
}

// pass gives the screen what it may have of a message.
func (h *hands) pass(ctx context.Context, message any) (err error) {
	if _, ok := message.(rfb.Other); !ok && !h.viewer.input {
		return nil
	}
	var wire []byte
	switch m := message.(type) {
	case rfb.Other:
		wire = m
	case rfb.Key:
		wire = h.key(ctx, m)
	case rfb.Pointer:
		wire = h.move(ctx, m)
	case rfb.Clipboard:
		if m.Claims {
			h.claimed, _ = h.ask(false)
		}
		if h.claimed || !m.Claims && !m.Fills {
			wire = m.Raw
		}
	}
	if wire != nil {
		_, err = h.to.Write(wire)
	}
	return err
}

// ask reports whether the viewer may give input, which if it presses something makes them the holder.
func (h *hands) ask(presses bool) (may bool, observer Observer) {
	observer = func(context.Context, Input) {}
	if held := h.screens.opts.Held; held != nil && !h.viewer.actor.Operator && held(h.computer) {
		return false, observer
	}
	h.screens.update(h.computer, func(sc *screen) {
		may = sc.open(h.viewer.actor.Person)
		if presses {
			may = h.screens.touch(sc, h.viewer.actor)
		}
		if sc.observer != nil && sc.Handoff == nil && (may || sc.heldBy(h.viewer.actor.Person)) {
			observer = sc.observer
		}
	})
	return may, observer
}

func (h *hands) key(ctx context.Context, k rfb.Key) []byte {
	// A keysym has its case already, and a lock that stayed on would turn the agent's text round.
	if k.Keysym == keysym.CapsLock {
		return nil
	}
	const maxDown = 32
	told, isDown := h.keys[k.Keysym]
	// Alt alone, on the way to another window, is no claim to the screen.
	may, observe := h.ask(k.Down && (k.Keysym < keysym.ShiftL || k.Keysym > keysym.AltL+5))
	switch {
	case !k.Down && isDown:
		delete(h.keys, k.Keysym)
	case !k.Down || !may || !isDown && len(h.keys) >= maxDown:
		return nil
	case !isDown:
		// With Caps Lock on, Ctrl+S comes as a capital, for which the screen would add Shift.
		if told = k.Keysym; told >= 'A' && told <= 'Z' && h.holds(keysym.ControlL, keysym.ControlR, keysym.AltL) && !h.holds(keysym.ShiftL, keysym.ShiftR) {
			told += 'a' - 'A'
		}
		h.keys[k.Keysym] = told
	}
	observe(ctx, Input{Kind: "key", Down: k.Down, Keysym: told, X: int(h.pointer.X), Y: int(h.pointer.Y)})
	return rfb.Key{Keysym: told, Down: k.Down}.Bytes()
}

func (h *hands) holds(syms ...uint32) bool {
	return slices.ContainsFunc(syms, func(sym uint32) bool { return h.keys[sym] != 0 })
}

func (h *hands) move(ctx context.Context, p rfb.Pointer) []byte {
	may, observe := h.ask(p.Buttons != 0)
	switch {
	case may:
	case h.pointer.Buttons == 0:
		return nil
	default:
		p = rfb.Pointer{X: h.pointer.X, Y: h.pointer.Y}
	}
	at := Input{Kind: "move", X: int(p.X), Y: int(p.Y)}
	if h.pointer.Buttons != 0 && (p.X != h.pointer.X || p.Y != h.pointer.Y) {
		observe(ctx, at)
	}
	for bit, name := range buttonNames {
		if (p.Buttons^h.pointer.Buttons)>>bit&1 != 0 {
			at.Kind, at.Button, at.Down = "button", name, p.Buttons>>bit&1 != 0
			observe(ctx, at)
		}
	}
	h.pointer = p
	return p.Bytes()
}
