package desktop

import (
	"errors"

	"github.com/cubicle-computer/cubicle/action"
)

// clickable holds the roles whose action is a click. A real click is safer than
// asking the toolkit, which stops answering if the action opens a modal dialog.
var clickable = set("button togglebutton checkbox radio switch link menu menuitem combobox tab clickable")

func (t *turn) invoke(it *item) error {
	if clickable[it.Role] || it.is(InPage) {
		return t.clickOn(it)
	}
	err := t.ask(it, Activate, "")
	if errors.Is(err, ErrCannot) && entries[it.Role] {
		_, err = t.pressOn(it, func() error {
			t.tap("left", 2)
			return nil
		})
	}
	return err
}

func (t *turn) toggle(it *item, value *string) error {
	if !it.is(Checkable) {
		return ErrCannot
	}
	want := !it.is(Checked)
	if value != nil && *value != "" {
		var err error
		if want, err = parseSwitch(it, *value); err != nil {
			return err
		}
	}
	state := map[bool]string{true: "checked", false: "unchecked"}[want]
	holds := func(now *item) bool { return now.is(Checked) == want && !now.Has("mixed") }
	if holds(it) {
		t.reply.Result = action.Donef("%s is %s already.", it.Label(), state)
		return nil
	}
	t.expect(it, state, holds)
	if err := t.invoke(it); err != nil || !it.Has("mixed") {
		return err
	}

	// From mixed, a click may lead to either state.
	if _, err := t.settle(t.latest); err != nil {
		return err
	}
	if now := t.latest.byKey[it.key]; now != nil && !holds(now) && !now.Has("mixed") {
		return t.invoke(now)
	}
	return nil
}

// parseSwitch does not quote a wrong value, which may be a password that was meant for another field.
func parseSwitch(it *item, value string) (on bool, _ error) {
	switch foldText(value) {
	case "true", "on", "checked", "yes", "1":
		return true, nil
	case "false", "off", "unchecked", "no", "0":
		return false, nil
	}
	return false, action.Errorf(action.Invalid, "%s can only be switched on or off", it.Label()).Then("give true or false")
}

func (t *turn) expand(it *item, want bool) error {
	drops := it.Role == "menu" || it.Role == "combobox" || it.inMenuBar()
	switch {
	case !drops && !it.is(Expandable):
		return ErrCannot
	case t.latest.isOpen(it) == want:
		t.reply.Result = action.Donef("%s is that way already.", it.Label())
		return nil
	case drops && !want:
		return t.press("Escape")
	case drops:
		return t.clickOn(it)
	}
	t.verify = func(after *view) error {
		if now := after.successor(it); now != nil && now.is(Expanded) != want {
			return action.Errorf(action.Failed, "the application did not follow: it is now %s", now.Line()).Then("look, to see what it needs")
		}
		return nil
	}
	if !it.is(InPage) {
		if err := t.ask(it, FlipExpanded, ""); !errors.Is(err, ErrCannot) {
			return err
		}
	}
	if err := t.clickOn(it); err != nil || !entries[it.Role] {
		return err
	}

	// A click only selects the rows of most trees, and all of them take the arrow keys.
	if _, err := t.settle(t.latest); err != nil {
		return err
	}
	if now := t.latest.successor(it); now == nil || now.is(Expanded) == want || !now.is(Selected|Focused) {
		return nil
	}
	return t.press(map[bool]action.Keys{true: "Right", false: "Left"}[want])
}

// pick selects an element itself.
func (t *turn) pick(it *item) error {
	// A click might take it out of the selection. An option may be marked only because the keyboard is on it.
	if it.is(Checked) && (it.Role == "radio" || it.Role == "option") || it.is(InPage) && it.is(Selected) && it.Role != "option" {
		t.reply.Result = action.Donef("%s is selected already.", it.Label())
		return nil
	}
	if it.Role == "radio" {
		t.expect(it, "checked", func(now *item) bool { return now.is(Checked) })
	}
	if it.Role == "option" && it.is(InPage) {
		if err := t.closeMenus(); err != nil {
			return err
		}
		if err := t.ask(it, Select, ""); !errors.Is(err, ErrCannot) {
			return err
		}
	}
	if !entries[it.Role] && !clickable[it.Role] || it.Role == "button" || it.Role == "link" {
		return ErrCannot
	}
	t.expectSelection(it)
	return t.clickOn(it)
}

// expectSelection fails the verb if its click selected another entry of an application's list in place of this one.
func (t *turn) expectSelection(it *item) {
	if !entries[it.Role] || it.is(InPage) || it.floats || it.parent == nil {
		return
	}
	before := t.latest
	t.verify = func(after *view) error {
		now := after.successor(it)
		if now == nil || now.is(Selected|Focused) || it.is(Selected) {
			return nil
		}
		// An application that turns a choice down says why in a dialog, and marks what it falls back on.
		if after.blocker(now.window) != nil {
			return nil
		}
		for _, other := range after.under(now.parent) {
			was := before.successor(other)
			if other.Role != it.Role || !other.is(Selected) || was == nil || was.is(Selected) {
				continue
			}
			// A sidebar that has one place twice marks the first. A click that misses lands on a neighbour.
			apart := other.node.Bounds.Min.Y - now.node.Bounds.Min.Y
			isTwin := other.Name == now.Name && other.Value == now.Value && max(apart, -apart) >= 2*now.node.Bounds.Dy()
			if apart != 0 && !isTwin {
				return action.Errorf(action.Failed, "the click on %s selected %s instead", it.Label(), other.Label()).
					Then("take a screenshot, and click by x and y")
			}
		}
		return nil
	}
}
