package vnc

import (
	"context"
	"image"
	"io"
	"log/slog"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/link/keysym"
)

// offerLimit is how long input waits for a clipboard that the viewer has offered.
const offerLimit = 3 * time.Second

// The inputs of a viewer, beside [offer] and [paste].
type (
	key struct {
		keysym uint32
		down   bool
	}
	pointer struct {
		x, y    int
		buttons byte
	}
	// fence is sent back once the input before it has been carried out.
	fence []byte
)

var buttons = []desktop.Button{"left", "middle", "right", "wheel up", "wheel down", "wheel left", "wheel right"}

// hands carries out one viewer's input.
type hands struct {
	*viewer
	clipboard *clipboard
	// down maps each keysym that is held to the key that was pressed for it.
	down    map[uint32]string
	pressed byte
}

func (h *hands) work(ctx context.Context, inputs <-chan any) error {
	defer h.letGo(context.WithoutCancel(ctx))
	// The keys that paste follow an offer at once, and its text only later. They wait in held until then.
	var held []any
	var overdue <-chan time.Time
	for {
		select {
		case input, open := <-inputs:
			switch input := input.(type) {
			case offer:
				overdue = time.After(offerLimit)
			case paste:
				h.clipboard.fill(string(input))
				overdue = nil
			case nil:
			default:
				held = append(held, input)
			}
			if !open {
				return io.EOF
			}
		case <-overdue:
			overdue = nil
		case <-ctx.Done():
			return nil
		}
		for ; overdue == nil && len(held) > 0; held = held[1:] {
			h.do(ctx, held[0])
		}
	}
}

func (h *hands) do(ctx context.Context, input any) {
	var err error
	switch input := input.(type) {
	case fence:
		const blockBefore = 1
		_ = h.send(append([]byte{fenceMessage, 0, 0, 0, 0, 0, 0, blockBefore, byte(len(input))}, input...)) // A viewer that has left ends the conversation anyway.
		return
	case key:
		h.clipboard.stir(ctx)
		err = h.key(ctx, input)
	case pointer:
		if input.buttons != h.pressed {
			h.clipboard.stir(ctx)
		}
		bounds := h.Screen.Bounds()
		h.Input.Move(image.Pt(min(input.x, bounds.Max.X-1), min(input.y, bounds.Max.Y-1)))
		h.press(input.buttons)
	}
	if err == nil {
		err = h.Input.Flush()
	}
	nudge(h.touched)
	if err != nil && ctx.Err() == nil {
		slog.Warn("a viewer's input was not taken", "error", err) // They see that, and the view is still of use.
	}
}

func (h *hands) press(mask byte) {
	for bit, b := range buttons {
		if (mask^h.pressed)>>bit&1 != 0 {
			h.Input.Button(b, mask>>bit&1 != 0)
		}
	}
	h.pressed = mask
}

func (h *hands) key(ctx context.Context, k key) error {
	name, isDown := h.down[k.keysym]
	c, named := keysym.Typed(k.keysym)
	if c == ' ' { // It can be held, as to pan a picture.
		named = " "
	}
	switch {
	case !k.down && !isDown:
		return nil
	case !k.down:
		delete(h.down, k.keysym)
		return h.Input.Key(ctx, name, false)
	case named != "":
		h.down[k.keysym] = named
		return h.Input.Key(ctx, named, true)
	case c == 0:
		return nil
	case h.commanding():
		return h.tap(ctx, string(unicode.ToLower(c)))
	default:
		// The viewer's layout may need Shift for a character where this desktop's does not.
		h.shift(ctx, false)
		defer h.shift(ctx, true)
		if c >= utf8.RuneSelf && h.Strike != nil {
			return h.Strike(ctx, string(c))
		}
		_, err := h.Input.Type(ctx, string(c))
		return err
	}
}

// tap presses a shortcut's character. One that needs Shift lets go of the viewer's too, so that is pressed again.
func (h *hands) tap(ctx context.Context, name string) error {
	defer h.shift(ctx, true)
	if err := h.Input.Key(ctx, name, true); err != nil {
		return err
	}
	return h.Input.Key(context.WithoutCancel(ctx), name, false)
}

// commanding reports whether a modifier is held that makes a character a shortcut.
func (h *hands) commanding() bool {
	for _, name := range h.down {
		if commands(name) {
			return true
		}
	}
	return false
}

// shift lifts the Shift keys that the viewer holds, or puts them down again.
func (h *hands) shift(ctx context.Context, down bool) {
	for _, name := range h.down {
		if strings.HasPrefix(name, "Shift") {
			_ = h.Input.Key(ctx, name, down) // The character's own key reports a display that has gone.
		}
	}
}

func (h *hands) letGo(ctx context.Context) {
	if len(h.down) == 0 && h.pressed == 0 {
		return
	}
	// Nobody is left to hear of a failure.
	for _, name := range h.down {
		_ = h.Input.Key(ctx, name, false)
	}
	h.press(0)
	_ = h.Input.Flush()
}
