package desktop

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// focusField gives the keyboard to a target, and returns the element that has it, if that is known.
func (t *turn) focusField(target action.Target) (*item, error) {
	// A write that was read back may yet move the focus, but a ref does not depend on that.
	if target.Ref == "" || !t.reported.taken {
		if err := t.awaitEarlierInput(); err != nil {
			return nil, err
		}
	}
	switch {
	case !target.Given():
		if err := t.focusWindow(target.Window); err != nil {
			return nil, err
		}
		if err := t.awaitDescription(); err != nil {
			return nil, err
		}
		field := t.latest.focus()
		if field != nil {
			t.reply.Target = &field.Element
		}
		return field, nil
	case target.X != nil:
		at, err := t.locate(target)
		if err != nil {
			return nil, err
		}
		t.clickAt(at.Point)
		_, err = t.settle(t.latest)
		return t.latest.focus(), err
	}
	it, err := t.findField(target)
	if err != nil {
		return nil, err
	}
	if it.isWindow() {
		return t.focusField(action.Target{Window: it.Ref})
	}
	return t.focusItem(it)
}

// awaitEarlierInput reads the desktop once it has taken the input of a call that did not wait, which may move the focus.
func (t *turn) awaitEarlierInput() error {
	if t.reported.unseen && t.sent.IsZero() && t.reported.view != nil {
		t.sent = t.reported.input
		if _, err := t.settle(t.reported.view); err != nil {
			return err
		}
	}
	_, err := t.look()
	return err
}

// awaitDescription gives a busy application time to say where its focus is.
func (t *turn) awaitDescription() error {
	described := func(v *view) bool { return v.focus() != nil || v.active() == nil || !v.active().reading.overdue() }
	if described(t.latest) {
		return nil
	}
	inTime, err := t.until(2*takeLimit, described)
	if err == nil && !inTime {
		t.reply.Notef("The window does not say where its focus is, so the text was not read back.")
	}
	return err
}

// drain waits until the application has handled the input so far, which a call to its interface would overtake.
func (t *turn) drain() error {
	if err := t.Input.Flush(); err != nil {
		return err
	}
	t.awaitTaken()
	return nil
}

// focusItem gives the keyboard to an element, and returns the one that has it then. A field that had not got it gets the caret at its end.
func (t *turn) focusItem(it *item) (*item, error) {
	t.notePassword(it)
	switch {
	case it.is(Disabled) || it.Has("read-only"):
		return nil, action.Errorf(action.Disabled, "%s takes no text", it.Line()).Then("do what enables it, or choose another field")
	case it.node != nil && !it.is(Editable) && !takesText[it.Role]:
		// A click would press it.
		return nil, action.Errorf(action.Unsupported, "%s is not a text field", it.Label()).Then("give the field itself; or click this, and type with no target")
	case it.Role == "document" && slices.ContainsFunc(t.latest.under(it), isOfficeParagraph) && !t.hasKeyboard(it):
		return t.focusDocument(it)
	case t.hasKeyboard(it):
		t.aimAt(it.window)
		return it, nil
	case !it.isField():
		if err := t.clickOn(it); err != nil {
			return nil, err
		}
		if _, err := t.settle(t.latest); err != nil {
			return nil, err
		}
		if now := t.latest.focus(); now.isField() && now.area.Overlaps(it.area) {
			return now, nil
		}
		return it, nil
	}
	field, err := t.giveKeyboard(it)
	if err != nil {
		return nil, err
	}
	return field, t.caretToEnd(field)
}

func (t *turn) hasKeyboard(it *item) bool {
	if !it.hasFocusIn(t.latest) || it.cell != "" {
		return false
	}
	now, err := t.contents(it)
	return err != nil || now.Focused
}

// giveKeyboard clicks on a field, as a person would. A spin button's arrows and a document's links
// would take that click, so such a field is first asked to take the focus.
func (t *turn) giveKeyboard(it *item) (*item, error) {
	if err := t.dropTool(it); err != nil {
		return nil, err
	}
	earlier := t.latest
	before, _ := t.contents(it)
	if before.Multiline && !isSlideText(it) || it.Role == "spinbutton" || it.isPicker() {
		// A proxy lies under its editor's text.
		if _, err := t.reach(it); err != nil && !before.Proxy {
			return nil, err
		}
		if err := t.activateWindowOf(it); err != nil {
			return nil, err
		}
		if t.ask(it, Focus, "") == nil {
			if now, _ := t.contents(it); now.Focused {
				return it, nil
			}
		}
	}
	if err := t.clickOn(it); err != nil {
		return nil, err
	}
	if h := hitTesterOf(it); h == nil || !h.Released(t.ctx) {
		if err := t.drain(); err != nil {
			return nil, err
		}
	}
	if isSlideText(it) { // A click beside its words only selects its frame.
		if _, err := t.settle(t.latest); err != nil {
			return nil, err
		}
		_ = t.ask(it, Focus, "") // Whether it has the focus is read next.
	}
	if now, _ := t.contents(it); now.Focused {
		return it, nil
	}

	var field *item
	arrived, err := t.until(reactLimit, func(v *view) bool {
		field = v.focus()
		return field != nil && (field.key == it.key || field.standsInFor(it, earlier, v))
	})
	switch dialog := t.latest.siblingDialog(it.window); {
	case err != nil || arrived:
		return field, err
	case dialog != nil:
		return nil, covered(it, dialog)
	case field != nil:
		return nil, action.Errorf(action.Failed, "%s did not take the focus when it was clicked: that is on %s", it.Label(), field.Label()).
			Then("nothing was typed; look, or use element action=set_value")
	}
	return it, nil
}

// standsInFor reports whether a field that took the focus at a click on a target does that target's work, as an editor does
// that the click has opened. One that was there already, in another place, is merely another field.
func (it *item) standsInFor(target *item, earlier, now *view) bool {
	was := earlier.byKey[it.key]
	if !it.isField() || was != nil && was == earlier.focus() {
		return false
	}
	return was == nil || now.byKey[target.key] == nil || it.area.Overlaps(target.area)
}

func (t *turn) activateWindowOf(it *item) error {
	if it.window != nil && !it.window.Active && it.window.Kind == Application {
		if err := t.raise(it.window); err != nil {
			return err
		}
	}
	t.aimAt(it.window)
	return nil
}

// maskBlanks is the part of a mask, such as +1 (555) ___-____, that is still to be filled.
var maskBlanks = regexp.MustCompile(`__[^\pL\d]*$`)

func (t *turn) caretToEnd(field *item) error {
	now, err := t.contents(field)
	switch {
	case err != nil && !unreadable(err):
		return err
	case now.Proxy:
	case err == nil && now.Text == "", err != nil && field.Value == "", field.isPicker():
		return nil
	case err == nil:
		end := now.length()
		if field.Role == "document" && strings.HasSuffix(now.Text, "\n") { // That line end only holds its last line open.
			end--
		}
		if blanks := maskBlanks.FindStringIndex(now.Text); blanks != nil && !now.Multiline {
			end = utf8.RuneCountInString(now.Text[:blanks[0]])
		}
		start := end
		if field.Value == "" && slices.Contains(amounts(now.Text), 0) { // An empty field for an amount shows 0.00 while it has the focus.
			start = 0
		}
		if err := t.selectText(field, start, end); !errors.Is(err, ErrCannot) {
			return err
		}
	}
	if field.Role == "paragraph" {
		return action.Errorf(action.Unsupported, "the caret cannot be put at the end of %s", field.Label()).
			Then("nothing was typed; click there, and type with no target")
	}
	if err := t.press("ctrl+End"); err != nil {
		return err
	}
	return t.drain()
}
