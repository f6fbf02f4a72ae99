package desktop

import (
	"errors"

	"github.com/cubicle-computer/cubicle/action"
)

func (t *turn) element(r *action.ElementRequest) error {
	if r.Action == "choose_file" {
		return t.chooseFile(r.Target, *r.Value)
	}
	if r.Action != "invoke" {
		if c, isRange, err := t.findCells(r.Target); err != nil {
			return err
		} else if isRange {
			return t.workCells(c, r)
		}
	}
	find := t.find
	if r.Action == "set_value" || r.Action == "clear" || r.Action == "select" && r.Value != nil {
		find = t.findField
	}
	if r.Action == "toggle" {
		find = func(target action.Target) (*item, error) {
			return t.findAmong(target, func(it *item) bool { return it.is(Checkable) && sameName(target.Name, it.Name) })
		}
	}
	it, err := find(r.Target)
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
	if err == nil && r.Action == "set_value" {
		t.commit(it)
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
	case "select_text":
		return t.selectWords(it, *value)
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
	t.markInput()
	return it.node.Handle.Do(t.ctx, op, text)
}

// expect makes the verb fail if its element, once the desktop has settled, is there and not as promised.
func (t *turn) expect(it *item, promise string, holds func(*item) bool) {
	t.verify = func(after *view) error {
		if now := after.byKey[it.key]; now != nil && !holds(now) {
			return action.Errorf(action.Mismatch, "the application did not make it %s: it is now %s", promise, now.Line()).Then("look, to see what it needs")
		}
		return nil
	}
}
