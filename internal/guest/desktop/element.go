package desktop

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// clickable holds the roles whose action is a click. A real click is safer than
// asking the toolkit, which stops answering if the action opens a modal dialog.
var clickable = set("button togglebutton checkbox radio switch link menu menuitem combobox tab clickable")

func (t *turn) element(r *action.ElementRequest) error {
	it, err := t.find(r.Target)
	if err != nil {
		return err
	}
	if it.node == nil || it.isWindow() {
		return action.Errorf(action.Unsupported, "%s is not a control", it.Label()).Then("use click or window")
	}
	if err := enabled(it); err != nil && r.Action != "scroll_into_view" {
		return err
	}
	if it.window != nil {
		if blocker := t.latest.blocker(it.window); blocker != nil {
			return covered(it, blocker)
		}
	}
	t.reply.Result = action.Donef("Did %s on %s.", r.Action, it.Label())
	err = t.operate(it, r.Action, r.Value)
	if errors.Is(err, ErrCannot) {
		return action.Errorf(action.Unsupported, "%s does not support %s", it.Line(), r.Action).Then("use click, type or key")
	}
	return err
}

func (t *turn) operate(it *item, what string, value *string) error {
	switch what {
	case "clear":
		return t.setValue(it, "")
	case "set_value":
		if it.Role == "combobox" && !it.is(Editable) {
			return t.choose(it, *value)
		}
		return t.setValue(it, *value)
	case "toggle":
		return t.toggle(it, value)
	case "expand", "collapse":
		return t.expand(it, what == "expand")
	case "select":
		if value != nil && *value != "" {
			return t.choose(it, *value)
		}
		return t.pick(it)
	case "focus":
		if it.window != nil && !it.window.Active {
			if err := t.raise(it.window); err != nil {
				return err
			}
		}
		return t.ask(it, Focus, "")
	case "scroll_into_view":
		if it.area.Empty() || it.area != it.node.Bounds {
			_, err := t.reveal(it)
			return err
		}
		return nil
	}
	return t.invoke(it)
}

func (t *turn) ask(it *item, op Op, text string) error {
	t.provoke()
	return it.node.Handle.Do(t.ctx, op, text)
}

// expect makes the verb fail if its element, once the desktop has settled, is there and not as promised.
func (t *turn) expect(it *item, promise string, holds func(*item) bool) {
	t.verify = func(after *view) error {
		if now := after.byKey[it.key]; now != nil && !holds(now) {
			return action.Errorf(action.Failed, "the application did not make it %s: it is now %s", promise, now.Line()).Then("look, to see what it needs")
		}
		return nil
	}
}

func (t *turn) clickOn(it *item) error {
	at, err := t.reach(it)
	if err == nil {
		t.clickAt(at.Point)
	}
	return err
}

func (t *turn) invoke(it *item) error {
	if clickable[it.Role] || it.is(InPage) {
		return t.clickOn(it)
	}
	if err := t.ask(it, Activate, ""); !errors.Is(err, ErrCannot) || !entries[it.Role] {
		return err
	}
	err := t.clickOn(it)
	if err == nil {
		t.tap("left", 1)
	}
	return err
}

func (t *turn) setValue(it *item, value string) error {
	if it.Role == "slider" || it.Role == "spinbutton" {
		want, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
		if err != nil {
			return action.Errorf(action.Invalid, "%s takes a number, not %s", it.Label(), action.Quote(action.Shorten(value, 40))).Then("give one such as 12 or 0.5")
		}
		value = strconv.FormatFloat(want, 'g', -1, 64)
	} else if !it.is(Editable) {
		return ErrCannot
	}
	err := t.ask(it, SetValue, value)
	if errors.Is(err, ErrCannot) && it.is(Editable) {
		return t.typeText(&action.TypeRequest{Text: value, Target: action.Target{Ref: it.Ref}, Clear: true})
	}
	return err
}

func (t *turn) toggle(it *item, value *string) error {
	if !it.is(Checkable) {
		return ErrCannot
	}
	want := !it.is(Checked)
	if value != nil && *value != "" {
		var known bool
		want, known = map[string]bool{"true": true, "on": true, "checked": true, "1": true, "false": false, "off": false, "unchecked": false, "0": false}[foldText(*value)]
		if !known {
			return action.Errorf(action.Invalid, "toggle cannot make something %s", action.Quote(action.Shorten(*value, 40))).Then("give true or false, or no value")
		}
	}
	state := map[bool]string{true: "checked", false: "unchecked"}[want]
	if it.is(Checked) == want {
		t.reply.Result = action.Donef("%s is %s already.", it.Label(), state)
		return nil
	}
	t.expect(it, state, func(now *item) bool { return now.is(Checked) == want })
	return t.invoke(it)
}

func (t *turn) expand(it *item, want bool) error {
	drops := it.Role == "menu" || it.Role == "combobox" || it.parent != nil && it.parent.Role == "menubar"
	open := it.is(Expanded) || drops && len(keep(t.latest.under(it), func(child *item) bool { return child != it && child.floats })) > 0
	switch {
	case !drops && !it.is(Expandable):
		return ErrCannot
	case open == want:
		t.reply.Result = action.Donef("%s is that way already.", it.Label())
		return nil
	case drops && !want:
		return t.press("Escape")
	case drops || it.is(InPage):
		return t.clickOn(it)
	}
	t.expect(it, map[bool]string{true: "expanded", false: "collapsed"}[want], func(now *item) bool { return now.is(Expanded) == want })
	return t.ask(it, FlipExpanded, "")
}

// pick selects an element itself.
func (t *turn) pick(it *item) error {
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
	return t.clickOn(it)
}

// choose selects the option of a list or a combo box by its name.
func (t *turn) choose(list *item, name string) error {
	options, err := t.deep(t.ctx, list)
	if err != nil {
		return err
	}
	if list.Role == "combobox" && !slices.ContainsFunc(options, func(it *item) bool { return entries[it.Role] || it.Role == "menuitem" }) {
		if options, err = t.dropDown(list); err != nil { // Some fill their list only when it opens.
			return err
		}
	}
	found := named(options, name, "")
	if len(found) == 0 {
		found = keep(options, func(it *item) bool { return it.Value == name })
	}
	if len(found) != 1 {
		if err := t.closeMenus(); err != nil {
			return err
		}
		if len(found) > 1 {
			return action.Errorf(action.Ambiguous, "%d options match %s:%s", len(found), action.Quote(name), listItems(found)).Then("select one by its ref")
		}
		return action.Errorf(action.NotFound, "%s has no option %s. It has:%s", list.Label(), action.Quote(name), listItems(options)).Then("give one of those")
	}
	option := found[0]
	t.reply.Result = action.Donef("Selected %s in %s.", action.Quote(option.Name), list.Label())
	if option.is(InPage) {
		return t.pick(option)
	}
	if list.Role != "combobox" {
		if shown := t.latest.byKey[option.key]; shown != nil {
			option = shown
		}
		return t.clickOn(option)
	}
	if option.area.Empty() {
		if err := t.ask(option, Select, ""); !errors.Is(err, ErrCannot) {
			return err
		}
		if _, err := t.dropDown(list); err != nil {
			return err
		}
	}
	shown, err := t.byRef(t.ctx, t.latest, option.Ref)
	if err != nil {
		return err
	}
	return t.clickOn(shown)
}

// dropDown clicks something that opens a menu or a list, and returns what appeared.
func (t *turn) dropDown(it *item) ([]*item, error) {
	before := t.latest
	appeared := func(v *view) []*item {
		return keep(v.items, func(it *item) bool { return before.byKey[it.key] == nil && !it.isWindow() })
	}
	if err := t.clickOn(it); err != nil {
		return nil, err
	}
	if _, err := t.until(reactLimit/2, func(v *view) bool { return len(appeared(v)) > 0 }); err != nil {
		return nil, err
	}
	_, err := t.settle(before)
	return appeared(t.latest), err
}
