package desktop

import (
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// This file refuses keys that a menu or a page's dialog would take in place of their window.

// steering holds the keys that work a menu or answer a dialog.
var steering = set("Escape Return KP_Enter Tab Up Down Left Right Home End Prior Next")

func steers(chord action.Chord) bool {
	last := chord[len(chord)-1]
	return (steering[last] || last == " ") && !holds(chord, "ctrl") && !holds(chord, "alt")
}

// foreignMenu returns the open menu of another application than a window's. It holds the keyboard, though the window stays active.
// A popup that describes nothing, or has a field, may be a launcher that wants text.
func (v *view) foreignMenu(of *surface) *surface {
	return v.firstWindow(func(s *surface) bool {
		if of == nil || s.Kind != Popup || s.PID == of.PID {
			return false
		}
		shown := keep(v.items, func(it *item) bool { return it.floats && it.window.PID == s.PID })
		return slices.ContainsFunc(shown, isMenuEntry) && !slices.ContainsFunc(shown, (*item).isField)
	})
}

func isMenuEntry(it *item) bool { return it.Role == "menuitem" || it.Role == "menu" }

// checkKeysArrive lets through only the keys that steer a menu of another application, or a page's dialog, while one is open.
func (t *turn) checkKeysArrive(chords []action.Chord) error {
	if steers(chords[0]) {
		return nil
	}
	windows, err := t.Windows.List()
	if err != nil {
		return err
	}
	if err := t.checkPageDialog(activeOf(windows)); err != nil {
		return err
	}
	if !slices.ContainsFunc(windows, func(w Window) bool { return w.Kind == Popup }) {
		return nil
	}
	if err := t.awaitEarlierInput(); err != nil {
		return err
	}
	if menu := t.latest.foreignMenu(t.latest.active()); menu != nil {
		return covered(t.latest.active().item, menu)
	}
	return nil
}

// checkTextArrives is checkKeysArrive for a text, whose letters would also choose from a menu of the field's own application.
func (t *turn) checkTextArrives(field *item) error {
	v, active := t.latest, t.latest.active()
	if active == nil {
		return nil
	}
	if err := t.checkPageDialog(active.Window); err != nil {
		return err
	}
	if menu := v.foreignMenu(active); menu != nil {
		return covered(active.item, menu)
	}
	popup := v.firstWindow(func(s *surface) bool { return s.Kind == Popup && s.PID == active.PID })
	if popup == nil || !field.isField() || field.floats || field.Role == "combobox" {
		return nil
	}
	if slices.ContainsFunc(v.items, func(it *item) bool { return it.floats && it.Role == "menuitem" && !it.is(InPage) }) {
		return covered(field, popup)
	}
	return nil
}

func (t *turn) checkPageDialog(active Window) error {
	dialog := t.Pages.Dialog()
	if dialog == nil || dialog.Kind == "prompt" || !t.Pages.Owns(active) {
		return nil
	}
	return action.Errorf(action.Covered, "the %s dialog %s of tab %s would take the keys", dialog.Kind, action.Quote(dialog.Message), dialog.Tab).
		Then("nothing was pressed; answer it with browser action=dialog tab=%s", dialog.Tab)
}
