package desktop

import (
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// The text frames of LibreOffice's slides and drawings need their own handling, which is all here.

// isSlideText reports whether a paragraph is in one of a slide's own frames. Only a click takes a prompt such as "Click to add Title" away.
func isSlideText(it *item) bool {
	return isOfficeParagraph(it) && it.parent != nil && strings.HasPrefix(it.parent.Name, "Presentation")
}

// isInFrame reports whether a paragraph is in a frame of a slide or a drawing. If it has a bullet there, an offset that is set is out by one.
func isInFrame(it *item) bool {
	return isOfficeParagraph(it) && it.parent != nil && it.parent.Role == "group"
}

// stepRight moves a caret that fell one short.
func (t *turn) stepRight(it *item, to int) error {
	if err := t.press("Right"); err != nil {
		return err
	}
	arrived, err := t.until(reactLimit, func(*view) bool {
		now, err := t.contents(it)
		return err == nil && now.Start == to
	})
	if err == nil && !arrived {
		return ErrCannot
	}
	return err
}

// eraseByKeys empties a paragraph that cannot be selected exactly. It takes half of the rest at a time, since one key may erase more than a character.
func (t *turn) eraseByKeys(w write) (write, error) {
	err := t.selectText(w.field, w.before.length(), w.before.length())
	for err == nil && w.before.Text != "" {
		length := w.before.length()
		if err := t.press(action.Keys(strings.Repeat("BackSpace ", max(length/2, 1)))); err != nil {
			return w, err
		}
		if _, err := t.settle(t.latest); err != nil {
			return w, err
		}
		w.before, err = t.contents(w.field)
		if err == nil && w.before.length() >= length {
			held := action.Quote(action.Shorten(w.before.Text, quotedText))
			return w, action.Errorf(action.Failed, "%s could not be emptied, and holds %s", w.field.Label(), held).
				Then("select it with the pointer, and type without clear")
		}
	}
	return w, err
}

// dropTool comes before a frame gets the keyboard. With a drawing tool chosen, a click would draw, and BackSpace would delete the frame.
// The first Escape may only leave a toolbar. A sheet is left alone, where Escape drops what a cell's editor holds.
func (t *turn) dropTool(it *item) error {
	focus := t.latest.focus()
	if !isInFrame(it) || t.inSheetWindow(it) || isInFrame(focus) && focus.parent.is(Selected) {
		return nil
	}
	if _, err := t.reach(it); err != nil {
		return err
	}
	if err := t.activateWindowOf(it); err != nil {
		return err
	}
	if err := t.press("Escape Escape"); err != nil {
		return err
	}
	_, err := t.settle(t.latest)
	return err
}
