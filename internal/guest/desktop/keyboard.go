package desktop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// longText is the length from which text is put into a field at once, if the field allows it.
const longText = 2000

func (t *turn) press(keys action.Keys) error {
	chords, err := keys.Chords()
	for _, chord := range chords {
		if err = t.ctx.Err(); err != nil {
			break
		}
		if slices.Equal(chord, action.Chord{"Return"}) && t.latest != nil {
			if err = t.awaitEnabled(func(it *item) bool { return it.is(Default) && it.window.Active }); err != nil {
				break
			}
		}
		if err = t.checkFocus("no more keys were pressed"); err != nil {
			break
		}
		t.showKeys(chord)
		t.noteKeys(chord)
		t.provoke()
		if err = t.holding(chord, func() error { return nil }); err != nil {
			break
		}
	}
	return err
}

// keepPace waits between two keys.
func (t *turn) keepPace(milliseconds int) error {
	if milliseconds == 0 {
		return nil
	}
	return cmp.Or(t.Input.Flush(), pause(t.ctx, time.Duration(milliseconds)*time.Millisecond))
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
	if t.aimAt(it.window); it.window.Active {
		return nil
	}
	return t.raise(it.window)
}

func (t *turn) key(r *action.KeyRequest) error {
	if err := t.focusWindow(r.Window); err != nil {
		return err
	}
	if r.Hold != "release" {
		if err := t.checkFocus("nothing was pressed"); err != nil {
			return err
		}
	}
	shown := action.Shorten(string(r.Keys), 80)
	if r.Hold == "" {
		t.reply.Result = action.Donef("Pressed %s.", shown)
		if r.Repeat > 1 {
			t.reply.Result = action.Donef("Pressed %s %d times.", shown, r.Repeat)
		}
		chords, _ := r.Keys.Chords()
		for i, chord := range slices.Repeat(chords, max(r.Repeat, 1)) {
			if i > 0 {
				if err := t.keepPace(r.PaceMS); err != nil {
					return err
				}
			}
			if err := t.press(action.Keys(ChordText(chord))); err != nil {
				return err
			}
		}
		return nil
	}
	chords, _ := r.Keys.Chords()
	keys := slices.Concat(chords...)
	t.reply.Result = action.Donef("Holding %s down, until you release it.", shown)
	if r.Hold == "release" {
		t.reply.Result = action.Donef("Released %s.", shown)
		slices.Reverse(keys)
	} else {
		t.noteKeys(keys)
	}
	t.provoke()
	for _, key := range keys {
		if err := t.Input.Key(t.ctx, key, r.Hold == "press"); err != nil {
			return err
		}
	}
	return nil
}

func (t *turn) typeText(r *action.TypeRequest) error {
	field, err := t.focusField(r.Target)
	if err != nil {
		return err
	}
	if err := t.checkBinding(r); err != nil {
		return err
	}
	if err := t.checkFocus("nothing was typed"); err != nil {
		return err
	}
	if r.Clear {
		erase := action.Keys("ctrl+a BackSpace")
		if field != nil && field.Role == "terminal" {
			erase = "ctrl+e ctrl+u"
		}
		if err := t.press(erase); err != nil {
			return err
		}
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(r.Text)
	t.showText(text, field)
	t.noteText(r, field)
	if err := t.enter(text, field, r.PaceMS); err != nil {
		return err
	}
	did := "Typed " + action.Plural(utf8.RuneCountInString(text), "character")
	if field != nil {
		did += " into " + field.Label()
	}
	if r.Submit {
		did, err = did+", then Enter", t.press("Return")
	}
	t.reply.Result = action.Donef("%s.", did)
	return err
}

// focusField gives the keyboard to a target, and returns the element that has it, if that is known.
func (t *turn) focusField(target action.Target) (*item, error) {
	if !target.Given() {
		if err := t.focusWindow(target.Window); err != nil || t.latest == nil {
			return nil, err
		}
		field := t.latest.focus()
		if field != nil {
			t.reply.Target = &field.Element
		}
		return field, nil
	}
	if target.X == nil {
		it, err := t.find(target)
		switch {
		case err != nil:
			return nil, err
		case it.isWindow():
			return t.focusField(action.Target{Window: it.Ref})
		case it.is(Disabled) || it.Has("read-only"):
			return nil, action.Errorf(action.Disabled, "%s takes no text", it.Line()).Then("do what enables it, or choose another field")
		case it.node != nil && !it.is(Editable) && !takesText[it.Role]:
			// A click would press it.
			return nil, action.Errorf(action.Unsupported, "%s is not a text field", it.Label()).Then("give the field itself; or click this, and type with no target")
		case it == t.latest.focus() && !t.told.unseen:
			t.aimAt(it.window)
			return it, nil
		}
		if err = t.clickOn(it); err == nil && it.is(InPage) {
			if h, ok := it.node.Handle.(PageHandle); ok {
				// A field that the click has replaced, as by an editor, leaves its focus to the new one.
				if err = cmp.Or(t.Input.Flush(), h.AwaitFocus(t.ctx)); errors.Is(err, ErrGone) {
					err = nil
				}
			}
		}
		if err != nil || !it.is(Editable) || it.Value == "" && !t.told.unseen {
			return it, err
		}
		return it, t.press("ctrl+End")
	}
	at, err := t.locate(target)
	if err != nil {
		return nil, err
	}
	t.clickAt(at.Point)
	_, err = t.until(firstSign, func(v *view) bool { return v.focus() != nil && at.In(v.focus().area) })
	return t.latest.focus(), err
}

var takesText = set("textbox password spinbutton combobox terminal document canvas cell table list tree")

// pickers are the fields of a page whose keys depend on the locale, and whose value does not.
var pickers = []string{"date", "time", "month", "week", "datetime-local", "color"}

// spread types a code into boxes of one character each. Most pages move the focus on by themselves.
func (t *turn) spread(text string) error {
	var last *item
	for i, c := range []rune(text) {
		// Settling reads where the focus has gone.
		if _, err := t.settle(t.before); err != nil {
			return err
		}
		if box := t.latest.focus(); last != nil && box != nil && box.key == last.key {
			if err := t.press("Tab"); err != nil {
				return err
			}
			if _, err := t.settle(t.before); err != nil {
				return err
			}
		}
		if last = t.latest.focus(); last == nil || !last.Has("one character") {
			return action.Errorf(action.Failed, "the boxes took only %s", action.Plural(i, "character")).Then("look, and type the rest where it belongs")
		}
		if err := t.checkFocus(fmt.Sprintf("typing stopped after %s", action.Plural(i, "character"))); err != nil {
			return err
		}
		t.provoke()
		if _, err := t.Input.Type(t.ctx, string(c)); err != nil {
			return err
		}
	}
	return nil
}

func (t *turn) enter(text string, field *item, paceMS int) error {
	length := utf8.RuneCountInString(text)
	t.provoke()
	if length >= longText && paceMS == 0 && field != nil && field.is(Editable) {
		if _, err := t.settle(t.before); err != nil {
			return err
		}
		if err := field.node.Handle.Do(t.ctx, Insert, text); !errors.Is(err, ErrCannot) {
			return err
		}
	}
	if field != nil && slices.ContainsFunc(pickers, field.Has) {
		return field.node.Handle.Do(t.ctx, SetValue, text)
	}
	if field != nil && field.Has("one character") {
		return t.spread(text)
	}
	var page PageHandle
	if field != nil && field.node != nil {
		page, _ = field.node.Handle.(PageHandle)
	}
	size := 64
	if t.guarded { // The focus and the failsafe's corner are checked between the parts.
		size = 8
	}
	if paced, ok := t.Input.(*shown); ok && t.guarded && paced.character > 0 || paceMS > 0 {
		size = 1
	}
	// In parts, so that a slow application does not fall behind, and its answers count as provoked.
	for typed, rest := 0, []rune(text); len(rest) > 0; {
		part := rest[:min(len(rest), size)]
		if end := slices.IndexFunc(part, func(c rune) bool { return isASCII(c) != isASCII(part[0]) }); page != nil && end > 0 {
			part = part[:end]
		}
		if typed > 0 {
			t.Windows.CatchUp(t.ctx)
			if err := t.keepPace(paceMS); err != nil {
				return err
			}
			if err := t.checkFocus(fmt.Sprintf("typing stopped after %d of %d characters", typed, length)); err != nil {
				return err
			}
		}
		t.provoke()
		n, err := t.strike(part, page)
		if typed, rest = typed+n, rest[len(part):]; errors.Is(err, context.DeadlineExceeded) {
			return action.Errorf(action.Timeout, "the time ran out after %d of %d characters", typed, length).Then("type the rest, or use write_file or the clipboard")
		} else if err != nil {
			return err
		}
	}
	return nil
}

func isASCII(c rune) bool { return c < utf8.RuneSelf }

// strike types characters that are all ASCII or, in a page, none. A page gets the others from the browser itself:
// Chromium learns only in its own time of a key that was bound for one, and until then types that key's last character.
func (t *turn) strike(part []rune, page PageHandle) (int, error) {
	if page != nil && !isASCII(part[0]) {
		t.Windows.CatchUp(t.ctx)
		if err := page.Strike(t.ctx, string(part)); err == nil {
			return len(part), nil
		} else if !errors.Is(err, ErrCannot) {
			return 0, err
		}
	}
	return t.Input.Type(t.ctx, string(part))
}
