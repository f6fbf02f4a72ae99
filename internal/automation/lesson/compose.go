package lesson

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// composition is what moments come to as a procedure.
type composition struct {
	steps  []action.Step
	digest []action.DigestStep
	// masks declares the inputs that stand for what was not recorded.
	masks    map[string]action.Param
	apps     []string
	warnings []string
	// problem is the first reason why it cannot be replayed.
	problem error
}

var dismissal = regexp.MustCompile(`(?i)^((accept|allow|reject)( all)? cookies|got it|no,? thanks|not now|maybe later|remind me later|skip (the )?tour)[.!]?$`)

// compose turns tidied moments into steps.
func compose(r *record, moments []*moment, inputs []*input) *composition {
	c := &composition{masks: map[string]action.Param{}}
	taken, jobs, opened := takenNames(moments), map[string]string{}, map[string]bool{}
	known := slices.DeleteFunc(slices.Clone(inputs), func(in *input) bool { return in.source != nil })
	for _, in := range inputs {
		taken[in.name] = true
	}
	var blind []string
	var signIn []action.Step
	for n, m := range moments {
		entry := action.DigestStep{Time: m.Time, By: m.By, Words: m.Note, Frame: m.Frame, Masked: m.Masked != ""}
		if m.Verb == "" {
			c.digest = append(c.digest, entry)
			continue
		}
		if i := slices.IndexFunc(inputs, func(in *input) bool { return in.source == m }); i >= 0 {
			known = append(known, inputs[i])
		}
		g := generaliser{m, known, r.Computer}
		step, problem := g.step()
		c.maskInput(step, m, taken)
		if m.sign(action.SignPrompt) != nil {
			allowTime(step, m, moments[n+1:], r.Ended)
		}
		if job := cmp.Or(jobs[m.text("job")], jobs[m.text("value")]); job != "" && (m.Verb == action.Process.Name || m.Verb == action.Wait.Name) {
			step["job"] = "{{" + job + "}}"
			if m.text("until") == "job" {
				delete(step, "value")
			}
		}
		if m.Job != "" && m.Args["background"] == true {
			jobs[m.Job] = freeName(taken, nil, "job")
			step["save"] = map[string]any{jobs[m.Job]: "job"}
		}
		if m.Verb == action.Click.Name && m.hits("button") && dismissal.MatchString(m.Locator.Name) {
			step["optional"] = true
			c.warnings = append(c.warnings, fmt.Sprintf("Step %d seems to dismiss a notice that is shown only once, so it is optional.", len(c.steps)+1))
		}
		if g.awaitsResult() {
			step = action.Step{"do": action.Wait.Name, "until": "stable", "timeout_s": 5, "optional": true}
			c.warnings = append(c.warnings, fmt.Sprintf("Step %d waited for %s, which seems to follow from an input, so it waits for a still screen instead.",
				len(c.steps)+1, action.Quote(m.text("value"))))
		}
		if m.signsIn {
			signIn = append(signIn, step)
		}
		c.steps = append(c.steps, step)
		entry.Number, entry.Words, entry.Then, entry.Step = len(c.steps), words(m), g.outcome(), step
		c.digest = append(c.digest, entry)

		if problem = cmp.Or(m.problem, problem); problem != "" {
			c.warnings = append(c.warnings, fmt.Sprintf("Step %d cannot be replayed: %s.", entry.Number, problem))
			refusal := action.Errorf(action.Unsupported, "no skill was made, because action %d (%s) cannot be replayed: %s", entry.Number, m.Verb, problem).
				Then("give a lower last to leave it out; or do the job in a lesson, which keeps arguments whole; or write the steps and save them")
			c.problem = cmp.Or[error](c.problem, refusal)
		}
		if step["x"] != nil && m.Verb != action.WindowVerb.Name || step["to_x"] != nil || step["path"] != nil && m.Verb == action.Drag.Name && m.Locator == nil {
			blind = append(blind, fmt.Sprint(entry.Number))
		}
		c.noteApps(m, opened)
	}
	if shareSignIn(signIn) {
		c.warnings = append(c.warnings, "The steps that sign in are left out where the first finds no target. The job is then done as whoever is signed in.")
	}
	if len(blind) > 0 {
		c.warnings = append(c.warnings, "Nothing is known of what lay under the pointer in step "+strings.Join(blind, ", ")+
			", so the same screen coordinates are used, unchecked.")
	}
	return c
}

// allowTime gives a command twice the time that it may have taken when it was recorded.
func allowTime(step action.Step, m *moment, later []*moment, ended time.Time) {
	const usual, most = 20 * time.Second, 10 * time.Minute
	if i := slices.IndexFunc(later, func(next *moment) bool { return next.Verb != "" && next.Verb != action.Wait.Name }); i >= 0 {
		ended = later[i].Time
	}
	if allowed := min(2*ended.Sub(m.Time), most); ended.After(m.Time) && allowed > usual {
		step["within_s"] = int(allowed.Seconds())
	}
}

// noteApps collects the applications that are used, and warns of one that no step opens.
func (c *composition) noteApps(m *moment, opened map[string]bool) {
	if at := m.Locator; at != nil && at.App != "" && at.Window != "" && !slices.Contains(c.apps, at.App) {
		c.apps = append(c.apps, at.App)
		if !opened[at.App] && !opened[""] {
			c.warnings = append(c.warnings, fmt.Sprintf("No step opens %s, so its window %s must be open before a replay.", at.App, action.Quote(at.Window)))
		}
	}
	for _, s := range m.Effect {
		opened[s.App] = opened[s.App] || s.Kind == action.SignOpened
	}
	// Any of these may open a window that no effect shows.
	opened[""] = opened[""] || m.Verb == action.Exec.Name || m.Verb == action.Open.Name && m.sign(action.SignOpened) == nil || m.Verb == action.Browser.Name
}

// maskInput gives a step that typed something masked the input that replaces it.
func (c *composition) maskInput(step action.Step, m *moment, taken map[string]bool) {
	where := "the window"
	if m.Locator != nil {
		where = m.Locator.String()
	}
	switch m.Masked {
	case maskedPassword:
		name := freeName(taken, &action.Locator{Name: freeName(map[string]bool{}, m.Locator, "password") + " secret"}, "secret")
		step["secret"] = "{{" + name + "}}"
		c.masks[name] = action.Param{Type: "string", Required: true, Description: "The name of the secret to type into " + where + ", and never its value"}
	case maskedUnsure:
		name := freeName(taken, m.Locator, "typed")
		step["text"] = "{{" + name + "}}"
		c.masks[name] = action.Param{
			Type:        "string",
			Required:    true,
			Description: "What is typed into " + where + ". It was not recorded, since it might have been a password",
		}
	}
}

// data names the arguments that can hold an input.
var data = []string{
	"text", "value", "target", "url", "path", "paths", "content", "old_text", "new_text",
	"command", "argv", "code", "stdin", "cwd", "expression", "save_to",
}

// step returns the moment as a step, and why that cannot be replayed if it cannot.
func (g generaliser) step() (step action.Step, problem string) {
	m := g.moment
	if m.Verb == action.Console.Name {
		return action.Step{"do": "ask", "question": "Do this on the screen, then go on: " + m.text("note")}, ""
	}
	step = action.Step{"do": m.Verb}
	maps.Copy(step, m.Args)
	drop := func(names ...string) {
		for _, name := range names {
			delete(step, name)
		}
	}
	drop("no_wait", "screenshot", "effect")
	if m.Verb == action.Type.Name && step["text"] == "" {
		drop("text")
	}
	for _, name := range data {
		switch value := step[name].(type) {
		case string:
			if step["encoding"] == nil || name != "content" {
				step[name] = g.argument(value)
			}
		case []any:
			value = slices.Clone(value)
			for i, item := range value {
				if text, ok := item.(string); ok {
					value[i] = g.argument(text)
				}
			}
			step[name] = value
		}
	}
	if m.Verb == action.ElementVerb.Name && m.text("action") == "toggle" && m.Args["value"] != nil {
		step["value"] = m.Args["value"]
	}
	if in := g.box(); in != nil {
		in.used, step["value"] = true, in.placeholder()
	}
	at := g.locator(m.Locator)
	switch {
	case m.Verb == action.Drag.Name:
		if at != nil {
			drop("from_ref", "from_name", "x", "y")
			step["from_locator"] = asStep(at)
		}
		if m.To != nil {
			drop("to_ref", "to_name", "to_x", "to_y")
			step["to_locator"] = asStep(g.locator(m.To))
		}
	case at == nil, m.Args["selector"] != nil && at.Path == "": // The outline has no line for what that selects.
	case m.onSheet() && m.Verb != action.Scroll.Name: // An address also finds a range, and a cell that is out of view.
		drop("ref", "x", "y")
		step["role"], step["name"], step["window"] = at.Role, at.Name, at.Window
		if m.text("role") == at.Role && m.text("name") != "" {
			step["name"] = g.argument(m.text("name"))
		}
		if at.Window != m.Locator.Window { // It has become a pattern.
			step["window"] = at.App
		}
	case m.Verb == action.WindowVerb.Name:
		drop("window")
		step["locator"] = asStep(at)
	default:
		drop("ref", "name", "role", "window", "x", "y", "selector")
		step["locator"] = asStep(at)
	}
	if signs := g.signs(); len(signs) > 0 {
		step["effect"] = asStep(map[string]any{"": signs})[""]
	}
	window, _ := step["window"].(string)
	windowIsRef := len(window) > 1 && window[0] == 'e' && strings.Trim(window[1:], "0123456789") == ""
	if step["ref"] != nil || step["from_ref"] != nil || step["to_ref"] != nil || windowIsRef {
		problem = "it names its target by a ref, and nothing was recorded of that element"
	}
	if found := secretMarker.FindString(fmt.Sprint(m.Args)); found != "" {
		problem = "it held the value of a secret, for which only " + found + " was kept. Give type a secret, or exec secrets, by name"
	}
	return step, problem
}
