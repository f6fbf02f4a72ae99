package desktop

import (
	"context"
	"image"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// tempo is how slowly input plays.
type tempo struct {
	glide, character time.Duration
	// typing bounds the time that one call's text is slowed by.
	typing time.Duration
}

var tempos = map[string]tempo{
	action.PaceNatural:      {glide: 350 * time.Millisecond, character: 35 * time.Millisecond, typing: 5 * time.Second},
	action.PacePresentation: {glide: 900 * time.Millisecond, character: 100 * time.Millisecond, typing: 15 * time.Second},
}

// dragShown is the least time between two of a drag's gestures.
const dragShown = 30 * time.Millisecond

// shown is input that someone watches.
type shown struct {
	Input
	tempo
	turn *turn
	show func(action.Gesture)

	at      image.Point
	pressed bool
	moved   time.Time
}

// Move lets only the viewers' drawing of the pointer glide. The real one would open each menu on its way.
func (s *shown) Move(to image.Point) {
	s.at = to
	switch gesture := (action.Gesture{Kind: "move", X: to.X, Y: to.Y}); {
	case !s.pressed:
		gesture.GlideMS = int(s.glide.Milliseconds())
		s.show(gesture)
		if s.glide > 0 {
			_ = pause(s.turn.ctx, s.glide) // A call that has ended presses nothing.
			s.turn.markInput()
		}
	case time.Since(s.moved) >= dragShown:
		s.moved = time.Now()
		s.show(gesture)
	}
	s.Input.Move(to)
}

func (s *shown) Button(b Button, down bool) {
	if down && s.turn.ctx.Err() != nil {
		return
	}
	s.Input.Button(b, down)
	gesture := action.Gesture{Kind: "release", X: s.at.X, Y: s.at.Y, Text: string(b)}
	direction, wheel := strings.CutPrefix(string(b), "wheel ")
	switch {
	case wheel && !down:
		return
	case wheel:
		gesture.Kind, gesture.Text = "scroll", direction
	case down:
		gesture.Kind = "press"
	}
	s.pressed = down && !wheel
	s.show(gesture)
}

func (s *shown) Type(ctx context.Context, text string) (typed int, _ error) {
	for i, c := range text {
		if s.typing <= 0 {
			n, err := s.Input.Type(ctx, text[i:])
			return typed + n, err
		}
		s.turn.markInput()
		n, err := s.Input.Type(ctx, string(c))
		typed += n
		if err == nil {
			err = s.Flush()
		}
		s.typing -= s.character
		if err == nil {
			err = pause(ctx, s.character)
		}
		if err != nil {
			return typed, err
		}
	}
	return typed, nil
}

// present has the turn's input shown, and paced, if anyone watches.
func (t *turn) present(call *action.Call) {
	if call.Show != nil {
		t.Input, t.show = &shown{Input: t.Input, tempo: tempos[call.Pace], turn: t, show: call.Show}, call.Show
	}
}

// paced reports whether typing is slowed for those who watch.
func (t *turn) paced() bool {
	watched, ok := t.Input.(*shown)
	return ok && watched.character > 0
}

// showText shows text only where the field is known not to hide it.
func (t *turn) showText(text string, field *item) {
	text = action.Shorten(text, action.GestureCharacters)
	if field == nil || field.Role == "password" {
		text = action.Hidden
	}
	t.show(action.Gesture{Kind: "type", Text: text})
}

func (t *turn) showKeys(chord action.Chord) {
	text := strings.Join(chord, "+")
	if t.latest != nil && len([]rune(text)) == 1 {
		if field := t.latest.focus(); field != nil && field.Role == "password" {
			text = "•"
		}
	}
	t.show(action.Gesture{Kind: "keys", Text: text})
}
