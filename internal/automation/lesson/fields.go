package lesson

import (
	"maps"

	"github.com/cubicle-computer/cubicle/action"
)

// byField returns a moment as the steps that record it. A fill becomes one for each field, so that each has its locator and can be an input.
func (m *moment) byField(seen *action.Seen) []*moment {
	fields, _ := m.Args["fields"].([]any)
	if m.Verb != action.Fill.Name || seen == nil || len(fields) == 0 || len(seen.Fields) != len(fields) {
		return []*moment{m}
	}
	var steps []*moment
	add := func(verb *action.Verb, args action.Step, at *action.Locator) *moment {
		step := *m
		step.Verb, step.Args, step.Seen = verb.Name, args, action.Seen{Locator: at}
		steps = append(steps, &step)
		return &step
	}
	var submitsIn *action.Locator
	for i, field := range seen.Fields {
		given, _ := fields[i].(map[string]any)
		add(action.ElementVerb, action.Step{"action": field.Action, "value": given["value"]}, field.Locator).mask(nil)
		if field.Submits {
			submitsIn = field.Locator
		}
	}
	if submitsIn != nil {
		add(action.Key, action.Step{"keys": "Return"}, submitsIn).Effect = m.Effect
	}
	return steps
}

// recordable returns the steps that a lesson may keep of a call.
func (m *moment) recordable(reply *action.Reply) []*moment {
	steps := m.byField(reply.Seen)
	if reply.Password && steps[0] == m {
		m.concealPassword()
	}
	return steps
}

// concealPassword takes out of a moment the text or keys that went, wholly or in part, into a password field.
func (m *moment) concealPassword() {
	if m.Masked != "" || m.text("secret") != "" {
		return
	}
	if m.Verb != action.Fill.Name && m.hits("password", "terminal") {
		m.Verb, m.Masked = action.Type.Name, maskedPassword
		maps.DeleteFunc(m.Args, func(name string, _ any) bool { return name != "submit" && name != "clear" })
		return
	}
	// A replay would type the secret into the field where these keys began.
	*m = moment{Time: m.Time, By: m.By, Note: "Keys went on into a password field here, and were not recorded. Add steps for them, with the password as a secret."}
}
