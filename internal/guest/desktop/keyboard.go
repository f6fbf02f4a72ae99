package desktop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

func (t *turn) press(keys action.Keys) error {
	chords, err := keys.Chords()
	for _, chord := range chords {
		if err = t.pressChord(chord); err != nil {
			break
		}
	}
	return err
}

func (t *turn) pressChord(chord action.Chord) error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	if slices.Equal(chord, action.Chord{"Return"}) && t.latest != nil {
		if err := t.awaitDefaultButton(); err != nil {
			return err
		}
	}
	if err := t.checkFocus("no more keys were pressed"); err != nil {
		return err
	}
	t.showKeys(chord)
	t.noteKeys(chord)
	t.markInput()
	return t.holding(chord, func() error { return nil })
}

// focusWindow gives the keyboard to the window that name means, if a name is given.
func (t *turn) focusWindow(name string) error {
	if name == "" {
		return nil
	}
	v, err := t.look()
	if err != nil {
		return err
	}
	it, err := t.window(v, name)
	if err != nil {
		return err
	}
	if menu := v.foreignMenu(it.window); menu != nil {
		return covered(it, menu)
	}
	t.aimAt(it.window)
	if it.window.Active {
		return nil
	}
	return t.raise(it.window)
}

func (t *turn) key(r *action.KeyRequest) error {
	chords, _ := r.Keys.Chords()
	if r.Hold == "release" {
		return t.holdKeys(r, slices.Concat(chords...))
	}
	chords = slices.Repeat(chords, max(r.Repeat, 1))
	pace := time.Duration(r.PaceMS) * time.Millisecond
	if err := t.checkDuration(len(chords), pace); err != nil {
		return err
	}
	if err := t.focusWindow(r.Window); err != nil {
		return err
	}
	if err := cmp.Or(t.checkFocus("nothing was pressed"), t.checkKeysArrive(chords)); err != nil {
		return err
	}
	if r.Hold == "press" {
		chords, _ = r.Keys.Chords()
		return t.holdKeys(r, slices.Concat(chords...))
	}

	for i, chord := range chords {
		if i > 0 {
			if err := t.keepPace(pace); err != nil {
				return err
			}
		}
		if Writes(chord) && (i == 0 || !Writes(chords[i-1])) {
			if err := t.findPassword(i > 0); err != nil {
				return err
			}
		}
		if err := t.pressChord(chord); err != nil {
			return err
		}
	}
	t.reply.Result = action.Donef("Pressed %s.", t.spell(r.Keys))
	if r.Repeat > 1 {
		t.reply.Result = action.Donef("Pressed %s %d times.", t.spell(r.Keys), r.Repeat)
	}
	return nil
}

func (t *turn) holdKeys(r *action.KeyRequest, keys action.Chord) error {
	if Writes(keys) {
		if err := t.findPassword(false); err != nil {
			return err
		}
	}
	if r.Hold == "release" {
		t.reply.Result = action.Donef("Released %s.", t.spell(r.Keys))
		slices.Reverse(keys)
	} else {
		t.reply.Result = action.Donef("Holding %s down, until you release it.", t.spell(r.Keys))
		t.noteKeys(keys)
	}
	t.markInput()
	for _, key := range keys {
		if err := t.Input.Key(t.ctx, key, r.Hold == "press"); err != nil {
			return err
		}
	}
	return nil
}

// spell names keys in a reply.
func (t *turn) spell(keys action.Keys) string {
	if t.reply.Password {
		return "keys in a password field"
	}
	return action.Shorten(string(keys), 80)
}

// checkDuration refuses keys that would outlast the call at their pace.
func (t *turn) checkDuration(keys int, pace time.Duration) error {
	deadline, bounded := t.ctx.Deadline()
	if takes := time.Duration(keys) * pace; bounded && takes > time.Until(deadline) {
		return action.Errorf(action.LimitExceeded, "the keys take %v at that pace, and this call has %v", takes, time.Until(deadline).Round(time.Second)).
			Then("nothing was pressed; send them in parts, or lower pace_ms")
	}
	return nil
}

// keepPace waits between two keys.
func (t *turn) keepPace(pace time.Duration) error {
	if pace == 0 {
		return nil
	}
	if err := t.Input.Flush(); err != nil {
		return err
	}
	return pause(t.ctx, pace)
}

// strikeAll presses a key for each character. It goes in parts, so that a slow application does not fall behind.
func (t *turn) strikeAll(text string, pace time.Duration) error {
	size := 64
	switch {
	case pace > 0, t.guarded && t.paced():
		size = 1
	case t.guarded: // The focus and the failsafe's corner are checked between the parts.
		size = 8
	}
	typed, length := 0, utf8.RuneCountInString(text)
	for part := range slices.Chunk([]rune(text), size) {
		var err error
		if typed > 0 {
			t.Windows.CatchUp(t.ctx)
			if err = t.keepPace(pace); err == nil {
				err = t.checkFocus(fmt.Sprintf("typing stopped after %d of %d characters", typed, length))
			}
		}
		if err == nil {
			var n int
			t.markInput()
			n, err = t.strike(t.ctx, t.Input, part)
			typed += n
		}
		if errors.Is(err, context.DeadlineExceeded) {
			return action.Errorf(action.Timeout, "the time ran out after %d of %d characters", typed, length).Then("type the rest, or use write_file or the clipboard")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Strike types characters for a person, by the way that the agent's go.
func (d *Desktop) Strike(ctx context.Context, text string) error {
	if err := d.takeTurn(ctx); err != nil {
		return err
	}
	defer d.endTurn()
	// The round trip lets the display take what the person did before, by another connection.
	if err := d.Input.Flush(); err != nil {
		return err
	}
	if _, err := d.strike(ctx, d.Input, []rune(text)); err != nil {
		return err
	}
	return d.Input.Flush()
}

func isASCII(c rune) bool { return c < utf8.RuneSelf }

// strike types characters, and returns how many. A page gets those beyond ASCII from the browser itself: Chromium
// learns only in its own time of a key that was bound for one, and until then types that key's last character.
func (d *Desktop) strike(ctx context.Context, input Input, text []rune) (typed int, _ error) {
	for typed < len(text) {
		run := text[typed:]
		if end := slices.IndexFunc(run, func(c rune) bool { return isASCII(c) != isASCII(run[0]) }); end > 0 && d.inBrowser() {
			run = run[:end]
		}
		if !isASCII(run[0]) && d.inBrowser() {
			d.Windows.CatchUp(ctx)
			if err := d.Pages.Strike(ctx, string(run)); err == nil {
				typed += len(run)
				continue
			} else if !errors.Is(err, ErrCannot) {
				return typed, err
			}
		}
		n, err := input.Type(ctx, string(run))
		typed += n
		if err != nil {
			return typed, err
		}
	}
	return typed, nil
}

// inBrowser reports whether the active window is one of the browser's.
func (d *Desktop) inBrowser() bool {
	windows, err := d.Windows.List()
	return err == nil && d.Pages.Owns(activeOf(windows))
}
