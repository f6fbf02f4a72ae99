package steps

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// stuck returns the level whose step the machine waits at. A list that has ended, but not yet returned, is left first.
func (m *Machine) stuck() *Level {
	if l := m.top(); l.At >= len(l.steps()) && len(m.Levels) > 1 {
		m.leave(l)
	}
	return m.top()
}

// Skip goes past the next step. What it would have saved has no value, unless [Machine.Set] gives one.
func (m *Machine) Skip() {
	l := m.stuck()
	if l.At >= len(l.steps()) {
		return
	}
	if s, err := parse(l.steps()[l.At]); err == nil {
		names := slices.Sorted(maps.Keys(s.Save))
		if waiting, err := readAsk(s.args); s.Do == askVerb && err == nil {
			names = waiting.Gives
		}
		for _, name := range names {
			l.set(name, unsaved{})
		}
	}
	l.At++
}

// Set gives variables of the innermost list new values.
func (m *Machine) Set(values action.Values) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		l := m.top()
		if _, known := l.variables()[name]; !known {
			return action.Errorf(action.Invalid, "the run has no variable %s here", action.Quote(action.Shorten(name, 40))).
				Then("it has: %s", strings.Join(slices.Sorted(maps.Keys(l.variables())), ", "))
		}
		value, err := fit(l.skill.Declared(l.Procedure)[name], values[name])
		if err != nil {
			return About("the value of "+name, err)
		}
		m.correctInput(name, value)
		if l.Vars[name] == nil || slices.Contains(l.Unsaved, name) {
			l.set(name, value)
		}
		l.Vars[name] = value
	}
	return nil
}

// correctInput gives an input of the innermost list's skill a new value in each list of that skill that is under way.
func (m *Machine) correctInput(name string, value any) {
	top := m.top()
	for _, l := range m.Levels {
		_, isInput := l.Inputs[name]
		if isInput && l.Skill == top.Skill {
			l.Inputs[name], l.Vars[name] = value, value
		}
	}
}

// Values returns the variables of the innermost list.
func (m *Machine) Values() action.Values { return m.top().Vars }

// Answer gives an ask its values, and goes past it.
func (m *Machine) Answer(asked *action.Waiting, values action.Values) error {
	l, wanted := m.top(), strings.Join(asked.Gives, ", ")
	for name := range values {
		if !slices.Contains(asked.Gives, name) {
			return action.Errorf(action.Invalid, "the run does not ask for %s", action.Quote(action.Shorten(name, 40))).Then("give a value for: %s", wanted)
		}
	}
	for _, name := range asked.Gives {
		if values[name] == nil {
			return action.Errorf(action.Invalid, "the value of %s is missing", name).Then("give a value for: %s", wanted)
		}
		value := values[name]
		if len(asked.Options) > 0 {
			i := slices.Index(asked.Options, AsText(value))
			if i < 0 {
				i = slices.IndexFunc(asked.Options, func(o string) bool { return strings.EqualFold(o, strings.TrimSpace(AsText(value))) })
			}
			if i < 0 {
				return action.Errorf(action.Invalid, "%s cannot be %s", name, action.Shorten(action.JSON(value), 60)).
					Then("give one of %s", encode(asked.Options))
			}
			value = asked.Options[i]
		}
		value, err := fit(l.skill.Declared(l.Procedure)[name], value)
		if err != nil {
			return About("the value of "+name, err)
		}
		l.set(name, value)
	}
	l.At++
	return nil
}

// Remove takes out the step that the machine waits at.
func (m *Machine) Remove() error {
	l := m.stuck()
	if len(l.steps()) < 2 || l.At >= len(l.steps()) {
		return action.Errorf(action.Invalid, "a procedure cannot be left without steps").Then("skip or replace the step")
	}
	m.Skip()
	l.At--
	l.replace()
	return nil
}

// ReplaceDone is [Machine.Replace] with steps that someone has just done, and so it goes past them.
func (m *Machine) ReplaceDone(ctx context.Context, with []action.Step) error {
	err := m.Replace(ctx, with)
	if err == nil {
		m.top().At += len(with)
	}
	return err
}

// Replace puts steps in the place of the one that the machine waits at.
func (m *Machine) Replace(ctx context.Context, with []action.Step) error {
	l := m.stuck()
	if l.At >= len(l.steps()) {
		return action.Errorf(action.Invalid, "there is no step left to replace").Then("retry")
	}
	if err := m.runner.checker(true).written(ctx, l, with); err != nil {
		return err
	}
	l.replace(with...)
	return m.runner.Limits.Check(&action.StepsRequest{Steps: l.Steps})
}
