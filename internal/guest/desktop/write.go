package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// longText is the length from which text is put into a one-line field at once, if the field allows it.
const longText = 2000

// personsPace is the time between the keys of a quick typist.
const personsPace = 60 * time.Millisecond

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// takesText holds the roles that a click does not press, so that type may click on them.
var takesText = set("textbox password spinbutton combobox terminal document canvas cell table list tree")

// typing is how a text is to be entered.
type typing struct {
	// replace says that it takes the place of all that the field holds.
	replace bool
	hidden  bool
	// pace, if set, asks for real keys that far apart.
	pace time.Duration
}

func (t *turn) typeText(r *action.TypeRequest) error {
	text := lineEnds.Replace(r.Text)
	how := typing{replace: r.Clear, hidden: r.Hide, pace: time.Duration(r.PaceMS) * time.Millisecond}
	if err := t.checkDuration(utf8.RuneCountInString(text), how.pace); err != nil {
		return err
	}
	if done, err := t.typeIntoCells(r, text); done || err != nil {
		return err
	}
	field, err := t.focusField(r.Target)
	if err != nil {
		return err
	}
	t.notePassword(field)
	if err := t.checkBinding(r); err != nil {
		return err
	}
	if err := cmp.Or(t.checkFocus("nothing was typed"), t.checkTextArrives(field)); err != nil {
		return err
	}

	t.showText(text, field)
	t.noteText(r, field)
	if err := t.enter(field, text, how); err != nil {
		return err
	}
	did := "Typed " + action.Plural(utf8.RuneCountInString(text), "character")
	if t.reply.Password {
		did = "Typed the text" // Its length stays hidden too.
	}
	if field != nil {
		did += " into " + field.Label()
	}
	if r.Submit {
		did += ", then Enter"
		err = t.leaveField("Return")
	}
	t.reply.Result = action.Donef("%s.", did)
	return err
}

// leaveField presses a key after which a field need no longer hold what was written.
func (t *turn) leaveField(key action.Keys) error {
	t.verify = nil
	return t.press(key)
}

// enter puts a text into what has the keyboard. In a form, a tab or a line end moves
// on, so each part of the text is read back from its own field before that key is pressed.
func (t *turn) enter(field *item, text string, how typing) error {
	for first := true; ; first = false {
		t.notePassword(field)
		if field == nil || !field.isField() && grids[field.Role] {
			return t.enterBlind(field, text, how)
		}
		w, err := t.prepare(field, how)
		if err != nil {
			return err
		}
		end := strings.IndexAny(text, "\t\n")
		if end < 0 || first && w.before.Multiline {
			end = len(text)
		}
		w.text = text[:end]
		if err := t.put(w, how); err != nil || end == len(text) {
			return err
		}
		if err := t.leaveField(map[byte]action.Keys{'\t': "Tab", '\n': "Return"}[text[end]]); err != nil || end+1 == len(text) {
			return err
		}
		if _, err := t.settle(t.latest); err != nil {
			return err
		}
		field, text, how.replace = t.latest.focus(), text[end+1:], false
	}
}

// grids take tabs and line ends as part of their input, and have no one text to read back.
var grids = set("terminal cell table canvas")

// enterBlind sends keys to what is no field: a terminal, a grid, or a window that does not say where its focus is.
func (t *turn) enterBlind(focus *item, text string, how typing) error {
	if how.replace {
		if err := t.clearBlind(focus); err != nil {
			return err
		}
	}
	return t.strikeAll(text, how.pace)
}

func (t *turn) clearBlind(focus *item) error {
	active := t.latest.active()
	switch {
	case focus != nil && focus.Role == "terminal":
		return t.press("ctrl+e ctrl+u")
	case focus == nil && (active == nil || active.reading.Root == nil && !active.reading.Frozen || active.reading.Page != nil && !t.pageHasKeyboard()):
		t.reply.Notef("The window does not describe that field, so it was cleared with ctrl+a and not read back.")
		return t.press("ctrl+a BackSpace")
	}
	return errNoField(focus)
}

func (t *turn) pageHasKeyboard() bool { return t.Pages.Strike(t.ctx, "") == nil }

func errNoField(focus *item) error {
	where := "in no text field"
	if focus != nil {
		where = fmt.Sprintf("on %s, which is no text field", focus.Label())
	}
	return action.Errorf(action.Unsupported, "the focus is %s, and clearing would erase whatever else can be selected there", where).
		Then("nothing was typed; name the field, or type without clear")
}

// prepare reads a field that has the keyboard, and selects its text if that is to be replaced.
func (t *turn) prepare(field *item, how typing) (write, error) {
	w := write{field: field, hidden: how.hidden}
	if !field.isField() {
		if how.replace {
			return w, errNoField(field)
		}
		return w, nil
	}
	var err error
	if w.before, err = t.contents(field); errors.Is(err, ErrCannot) {
		w.before = Contents{Text: field.Value, Start: -1, End: -1}
	} else if err != nil {
		return w, err
	}
	if field.Role == "paragraph" && t.inSheetWindow(field) { // It is a cell's editor, which notices only keys.
		w.before.Multiline = false
	}
	if how.replace && field.Role == "paragraph" && t.reply.Target != nil && t.reply.Target.Role == "document" {
		return t.dropDocument(w)
	}
	if !how.replace && field.Role == "paragraph" && w.before.Multiline {
		return t.dropSelection(w)
	}
	if !how.replace && !field.isPicker() {
		return w, nil
	}
	w.before.Start, w.before.End = 0, w.before.length()
	if w.before.Text == "" && !w.before.Proxy || field.isPicker() {
		return w, nil
	}
	if err := t.selectText(field, 0, w.before.End); !errors.Is(err, ErrCannot) {
		return w, err
	}
	// In a paragraph of a document, the key would select all the others too.
	if field.Role == "paragraph" {
		return t.keepListMark(w)
	}
	return w, t.press("ctrl+a")
}

// put writes a text in place of a field's selection, and reads it back.
func (t *turn) put(w write, how typing) error {
	_, selected, _ := w.before.split()
	var inserted bool
	var err error
	switch {
	case !w.field.isField():
		return t.strikeAll(w.text, how.pace)
	case w.text == "" && !how.replace:
		return nil
	case w.field.isPicker():
		if err = t.checkText(w.field, w.text); err == nil {
			err = t.ask(w.field, SetValue, w.text)
		}
	case w.field.Has("one character") && utf8.RuneCountInString(w.text) > 1:
		return t.spread(w.field, w.text, how)
	case w.text == "" && (selected != "" || w.before.Proxy):
		err = t.press("BackSpace")
	case w.text == "":
	case how.pace == 0 && (w.before.Multiline || utf8.RuneCountInString(w.text) >= longText && w.field.Role != "paragraph"):
		inserted, err = true, t.insert(w)
	case how.pace == 0 && w.field.is(InPage) && w.before.Focused && !t.guarded && !t.paced():
		err = t.strikeInPage(w)
	default:
		err = t.strikeAll(w.text, how.pace)
	}
	switch {
	case err != nil:
		return err
	case w.before.Proxy:
		t.reply.Notef("%s only passes text on to its editor, so that could not be read back.", w.field.Label())
		return nil
	case w.field.Role == "paragraph" && strings.Contains(w.text, "\n"):
		return t.readBackParagraphs(w)
	}
	err = t.readBack(w)
	if how.pace == 0 && t.scrambled(w, err) {
		return t.putSlowly(w)
	}
	if !inserted || !t.ignored(w, err) {
		return err
	}
	if err := t.strikeAll(w.text, 0); err != nil {
		return err
	}
	return t.readBack(w)
}

// strikeInPage has the browser itself press the keys. Those from the display take twice as long, since Chromium offers each to the accessibility bus.
func (t *turn) strikeInPage(w write) error {
	if err := t.Input.Flush(); err != nil {
		return err
	}
	t.Windows.CatchUp(t.ctx)
	return t.ask(w.field, Strike, w.text)
}

// scrambled reports whether a write failed because the field has just its letters and digits, but in another order.
// A mask that moves the caret on a timer does that to keys that come faster than a person's.
func (t *turn) scrambled(w write, failure error) bool {
	if !action.Is(failure, action.Mismatch) {
		return false
	}
	now, err := t.contents(w.field)
	return err == nil && now.Focused && !now.Multiline && reordered(w.want(), now.Text)
}

// putSlowly types all that a field was to hold, at a person's pace.
func (t *turn) putSlowly(w write) error {
	how := typing{replace: true, hidden: w.hidden, pace: personsPace}
	again, err := t.prepare(w.field, how)
	if err != nil {
		return err
	}
	again.text = w.want()
	return t.put(again, how)
}

// ignored reports whether a write failed because the field took none of it, so that keys may still do.
// A page may have sent the text and emptied its field, and would send it again.
func (t *turn) ignored(w write, failure error) bool {
	if !action.Is(failure, action.Mismatch) || w.field.is(InPage) {
		return false
	}
	now, err := t.contents(w.field)
	return err == nil && now.Text == w.before.Text
}

// insert puts a text in at once, so that no editor indents it or closes its brackets. A field that cannot do that gets keys.
func (t *turn) insert(w write) error {
	if err := t.drain(); err != nil {
		return err
	}
	text := w.text
	if watched, ok := t.Input.(*shown); ok && !w.field.is(InPage) && w.field.Role != "paragraph" {
		for watched.character > 0 && watched.typing > 0 && text != "" {
			_, size := utf8.DecodeRuneInString(text)
			if t.ask(w.field, Insert, text[:size]) != nil {
				break // The rest meets the same error.
			}
			text = text[size:]
			watched.typing -= watched.character
			if err := pause(t.ctx, watched.character); err != nil {
				return err
			}
		}
	}
	if text == "" {
		return nil
	}
	if err := t.ask(w.field, Insert, text); !errors.Is(err, ErrCannot) {
		return err
	}
	return t.strikeAll(text, 0)
}

// spread types a code into boxes of one character each. Most pages move the focus on by themselves.
func (t *turn) spread(box *item, text string, how typing) error {
	for i, c := range []rune(text) {
		if i > 0 {
			next, err := t.nextBox(box)
			if err != nil {
				return err
			}
			if box = next; box == nil || !box.Has("one character") {
				return action.Errorf(action.Mismatch, "the boxes took only %s", action.Plural(i, "character")).Then("look, and type the rest where it belongs")
			}
		}
		if err := t.checkFocus(fmt.Sprintf("typing stopped after %s", action.Plural(i, "character"))); err != nil {
			return err
		}
		how.replace = true
		w, err := t.prepare(box, how)
		if err != nil {
			return err
		}
		w.text = string(c)
		err = t.put(w, how)
		if how.hidden { // No scrubber knows a secret by one character.
			_ = box.node.Handle.Do(t.ctx, Conceal, "") // The box may have gone with its last character.
		}
		if err != nil {
			return err
		}
	}
	t.verify = nil // A whole code is often sent at once.
	return nil
}

func (t *turn) nextBox(last *item) (*item, error) {
	if _, err := t.settle(t.before); err != nil {
		return nil, err
	}
	if box := t.latest.focus(); box == nil || box.key != last.key {
		return box, nil
	}
	if err := t.press("Tab"); err != nil {
		return nil, err
	}
	_, err := t.settle(t.latest)
	return t.latest.focus(), err
}
