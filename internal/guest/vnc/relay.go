package vnc

import (
	"io"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/keysym"
	"github.com/cubicle-computer/cubicle/internal/link/rfb"
)

// Desktop is what [Relay] needs beside the display's own server.
type Desktop interface {
	// Strike types characters as the agent's are typed.
	Strike(text string) error
	// AwaitManager waits until the window manager has passed on the clicks so far.
	AwaitManager()
}

// Relay passes a viewer's messages to the display's own server, but for the characters beyond ASCII, which the desktop types.
// The server would bind a key for each and press it at once, before an application has learned what that key means.
func Relay(viewer io.Reader, server io.Writer, desktop Desktop) error {
	client := rfb.NewClient(viewer, true)
	r := relay{server: server, desktop: desktop, down: map[uint32]bool{}}
	for {
		message, err := client.Next()
		if err != nil {
			return err
		}
		switch m := message.(type) {
		case rfb.Key:
			err = r.key(m)
		case rfb.Pointer:
			err = r.pointer(m)
		case rfb.Clipboard:
			_, err = server.Write(m.Raw)
		case rfb.Other:
			_, err = server.Write(m)
		}
		if err != nil {
			return err
		}
	}
}

type relay struct {
	server  io.Writer
	desktop Desktop
	// down holds the keys that the server has been told are down.
	down map[uint32]bool
	// buttons are those that are down, and clicked says that the window manager may still hold a press.
	buttons byte
	clicked bool
}

func (r *relay) pointer(p rfb.Pointer) error {
	if p.Buttons&^r.buttons != 0 {
		r.awaitClick()
		r.clicked = true
	}
	r.buttons = p.Buttons
	_, err := r.server.Write(p.Bytes())
	return err
}

// awaitClick lets the last press reach its window. While the window manager holds it, a key would overtake it, and
// another press would be swallowed. A turn of the wheel is many presses at once, and a slow connection bunches any input.
func (r *relay) awaitClick() {
	if r.clicked {
		r.desktop.AwaitManager()
		r.clicked = false
	}
}

func (r *relay) key(k rfb.Key) error {
	if k.Down {
		r.awaitClick()
	}
	c, _ := keysym.Typed(k.Keysym)
	switch {
	case !k.Down && !r.down[k.Keysym]:
		return nil
	case !k.Down:
		delete(r.down, k.Keysym)
	case c >= utf8.RuneSelf && !r.commanding():
		// The character has its case already.
		if err := r.shift(false); err != nil {
			return err
		}
		struck := r.desktop.Strike(string(c)) == nil
		if err := r.shift(true); err != nil || struck {
			return err
		}
		fallthrough // With no desktop to answer, the server does what it can.
	default:
		r.down[k.Keysym] = true
	}
	_, err := r.server.Write(k.Bytes())
	return err
}

func (r *relay) commanding() bool {
	for sym := range r.down {
		if _, name := keysym.Typed(sym); commands(name) {
			return true
		}
	}
	return false
}

// commands reports whether a key makes a shortcut of the characters that are typed while it is down.
func commands(key string) bool {
	return action.IsModifier(key) && key != "Shift_L" && key != "Shift_R"
}

// shift lifts the Shift keys that the viewer holds, or puts them down again.
func (r *relay) shift(down bool) error {
	for _, sym := range []uint32{keysym.ShiftL, keysym.ShiftR} {
		if !r.down[sym] {
			continue
		}
		if _, err := r.server.Write(rfb.Key{Keysym: sym, Down: down}.Bytes()); err != nil {
			return err
		}
	}
	return nil
}
