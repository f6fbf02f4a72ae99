package desktop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// blank is one field of a form, with what is to be done to it.
type blank struct {
	field *item
	// action is one of [action.ElementVerb]'s.
	action, value string
	// isExact says that the caller gave its ref or its whole name.
	isExact bool
}

// fill checks every field before it sets any, and reads them all back before it submits.
func (d *Desktop) fill(ctx context.Context, call *action.Call, r *action.FillRequest) (*action.Reply, error) {
	var seen []action.SeenField
	var blanks []blank
	reply, err := d.act(ctx, call, r.After, func(t *turn) (err error) {
		if err := t.awaitEarlierInput(); err != nil {
			return err
		}
		blanks, err = t.checkForm(r)
		if err != nil {
			return err
		}
		last := t.lastLine(blanks)
		if r.Submit && last == nil {
			return action.Errorf(action.Invalid, "submit presses Enter in a one-line text field, and none is among the fields").
				Then("nothing was changed; fill without submit, then click the form's button")
		}
		for _, b := range blanks {
			seen = append(seen, action.SeenField{Action: b.action, Locator: t.latest.locator(b.field, nil), Submits: r.Submit && b.field == last})
		}
		if err := t.fillAll(blanks); err != nil || !r.Submit {
			return err
		}
		return t.submit(blanks, last)
	})
	if err == nil && reply.Seen != nil {
		reply.Seen.Fields = seen
	}
	if err == nil && reply.Effect != nil {
		for i, d := range reply.Effect.Changed {
			reply.Effect.Changed[i].AsAsked = slices.ContainsFunc(blanks, func(b blank) bool { return b.explains(d) })
		}
	}
	return reply, err
}

// explains reports whether a change holds no news for the caller who asked for the blank to be filled.
func (b blank) explains(d action.Delta) bool {
	was, now := b.field.Element, d.Element
	if !b.isExact || now.Ref != was.Ref || len(d.Was) > 1 {
		return false
	}
	if b.action == "toggle" {
		otherStates := func(e action.Element) []string {
			return slices.DeleteFunc(slices.Clone(e.States), func(state string) bool { return state == "checked" || state == "focused" })
		}
		return now.Has("checked") != was.Has("checked") && slices.Equal(otherStates(was), otherStates(now))
	}
	return was.Value == "" && now.Value == b.value && b.value != ""
}

// lastLine returns the last field in which Enter submits a form.
func (t *turn) lastLine(blanks []blank) (last *item) {
	for _, b := range blanks {
		if now, err := t.contents(b.field); b.action == "set_value" && b.field.isField() && (err != nil || !now.Multiline) {
			last = b.field
		}
	}
	return last
}

func (t *turn) fillAll(blanks []blank) error {
	var checks []func(*view) error
	for i, b := range blanks {
		t.verify = nil
		if err := t.fillIn(b); err != nil {
			return partly(err, blanks[:i])
		}
		if t.verify != nil {
			checks = append(checks, t.verify)
		}
	}
	if last := blanks[len(blanks)-1]; last.action == "set_value" {
		t.commit(last.field)
	}
	// A later field may have reset an earlier one.
	t.verify = func(after *view) error {
		for _, check := range checks {
			if err := check(after); err != nil {
				return partly(err, blanks)
			}
		}
		return nil
	}
	t.reply.Result = action.Donef("Filled %s.", action.Plural(len(blanks), "field"))
	return nil
}

func (t *turn) submit(blanks []blank, last *item) error {
	if _, err := t.settle(t.before); err != nil {
		return err
	}
	if err := t.verify(t.latest); err != nil {
		return err
	}
	field, err := t.focusItem(cmp.Or(t.latest.byKey[last.key], last))
	if err == nil {
		err = t.checkTextArrives(field)
	}
	if err != nil {
		return partly(err, blanks)
	}
	t.reply.Result = action.Donef("Filled %s, then pressed Enter in %s.", action.Plural(len(blanks), "field"), last.Label())
	return t.leaveField("Return")
}

// fillIn finds the field afresh, since the ones before it may have moved it.
func (t *turn) fillIn(b blank) error {
	if b.action != "set_value" && t.sent.After(t.latest.at) {
		if _, err := t.settle(t.latest); err != nil {
			return err
		}
	}
	v, err := t.look()
	if err != nil {
		return err
	}
	field, err := t.byRef(t.ctx, v, b.field.Ref)
	if action.Is(err, action.StaleRef) && b.field.Name != "" {
		field, err = t.byName(t.ctx, v, action.Target{Name: b.field.Name, Role: b.field.Role})
	}
	if err != nil {
		return err
	}
	if err := enabled(field); err != nil {
		return err
	}
	err = t.operate(field, b.action, &b.value)
	if b.action == "select" && field.isField() && action.Is(err, action.NotFound) { // Its options may be no more than suggestions.
		err = t.setValue(field, b.value)
		if err == nil { // One that must have an option drops the text as it is left.
			err = t.press("Tab")
		}
	}
	if errors.Is(err, ErrCannot) {
		return action.Errorf(action.Unsupported, "%s cannot be set", field.Label()).Then("use click, type or key")
	}
	if err == nil && b.action != "set_value" && t.sent.After(t.settled) {
		_, err = t.settle(t.latest)
	}
	return err
}

// partly adds to an error which fields were written before it.
func partly(err error, done []blank) error {
	failure := *action.AsError(explain(err))
	var labels []string
	for _, b := range done {
		labels = append(labels, b.field.Label())
	}
	failure.Message += fmt.Sprintf(". Written before that: %s. Nothing was submitted", cmp.Or(strings.Join(labels, ", "), "no field"))
	return &failure
}

// checkForm finds the fields, and reports all that is wrong with them at once.
func (t *turn) checkForm(r *action.FillRequest) (blanks []blank, _ error) {
	var failure *action.Error
	var problems []string
	for i, f := range r.Fields {
		b, err := t.checkBlank(f, r.Window)
		if err == nil && slices.ContainsFunc(blanks, func(other blank) bool { return other.field.key == b.field.key }) {
			err = action.Errorf(action.Invalid, "%s is given twice", b.field.Label()).Then("give each field once")
		}
		if err != nil {
			problem := action.AsError(explain(err))
			failure = cmp.Or(failure, problem)
			problems = append(problems, fmt.Sprintf("field %d: %s", i+1, problem.Message))
			continue
		}
		blanks = append(blanks, b)
	}
	t.hits, t.reply.Target = nil, nil
	if failure != nil {
		return nil, action.Errorf(failure.Code, "nothing was changed.\n%s", action.Shorten(strings.Join(problems, "\n"), 3000)).Then("%s", failure.Next)
	}
	return blanks, nil
}

// settable reports whether fill can give an element a value.
func settable(it *item) bool {
	return it.isField() || it.is(Checkable) || fields[it.Role] || it.Role == "slider" || it.Role == "list" || it.Role == "combobox"
}

func (t *turn) checkBlank(f action.FillField, window string) (blank, error) {
	it, err := t.findAmong(action.Target{Ref: f.Ref, Name: f.Name, Role: f.Role, Window: window}, settable)
	if err != nil {
		return blank{}, err
	}
	isExact := f.Ref != "" || sameName(f.Name, it.Name)
	// A combo box of GTK takes any text through a field within it.
	if inner := keep(t.latest.under(it), (*item).isField); it.Role == "combobox" && !it.is(InPage) && len(inner) == 1 {
		it = inner[0]
	}
	if it.Role == "group" {
		if radios := named(t.latest.under(it), f.Value, "radio"); len(radios) == 1 {
			it, isExact, f.Value = radios[0], false, "true"
		}
	}
	t.notePassword(it)
	b := blank{field: it, action: "set_value", value: f.Value, isExact: isExact}
	if it.window != nil && t.latest.blocker(it.window) != nil {
		return b, covered(it, t.latest.blocker(it.window))
	}
	switch {
	case it.is(Disabled) || it.Has("read-only"):
		return b, action.Errorf(action.Disabled, "%s takes no value", it.Line()).Then("fill what enables it first, in a call of its own")
	case it.is(Checkable):
		b.action = "toggle"
		on, err := parseSwitch(it, f.Value)
		b.value = strconv.FormatBool(on)
		if err == nil && it.Role == "radio" && !on {
			err = action.Errorf(action.Invalid, "%s cannot be switched off", it.Label()).Then("give true to another of its group")
		}
		return b, err
	case it.Role == "slider" || it.Role == "spinbutton" && f.Value != "":
		return b, t.checkNumber(it, f.Value)
	case it.Role == "list" || it.Role == "combobox" && (!it.is(Editable) || it.is(InPage) && it.is(Expandable)), t.isListButton(it):
		b.action = "select"
		return b, t.checkOption(it, f.Value)
	case !it.isField():
		return b, action.Errorf(action.Unsupported, "%s is not a field", it.Label()).
			Then("give a text field, a list, a slider, a check box, or a group and one of its radio buttons; set cells with element")
	}
	return b, t.checkText(it, f.Value)
}

// checkOption refuses a name that a list lacks. One that is filled only when it opens cannot be checked.
func (t *turn) checkOption(list *item, name string) error {
	all, err := t.deep(t.ctx, list)
	if err != nil {
		return err
	}
	if !holdsOptions(list, all) || list.isField() {
		return nil
	}
	if _, refusal := oneOption(list, name, optionsNamed(all, name), all); refusal != nil {
		return refusal.Then("give one that it has; if another field changes the options, fill that first in a call of its own")
	}
	return nil
}
