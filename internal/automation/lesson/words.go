package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// words says what a moment does, as one would tell a colleague.
func words(m *moment) string {
	quoted := func(name string) string { return action.Quote(action.Shorten(m.text(name), 120)) }
	at := place(m.Locator, m.Args["x"], m.Args["y"], m.text("name")+m.text("selector"))
	switch m.Verb {
	case action.Click.Name:
		how := map[string]string{"0": "Point at", "2": "Double-click", "3": "Triple-click"}[fmt.Sprint(m.Args["count"])]
		how = cmp.Or(map[string]string{"press": "Hold the button down on", "release": "Let the button go on"}[m.text("hold")], how,
			map[string]string{"right": "Right-click", "middle": "Middle-click"}[m.text("button")], "Click")
		return sentence(how, at, prefixed("holding", m.text("modifiers")))
	case action.Type.Name:
		what := quoted("text")
		switch {
		case m.Masked == maskedPassword:
			what = "a password (not recorded)"
		case m.Masked == maskedUnsure:
			what = "something (not recorded, in case it was a password)"
		case m.text("secret") != "":
			what = "the secret " + m.text("secret")
		}
		return sentence("Type", what, prefixed("into", at), map[any]string{true: "in place of what is there"}[m.Args["clear"]], map[any]string{true: "and press Enter"}[m.Args["submit"]])
	case action.Key.Name:
		times := ""
		if m.Args["repeat"] != nil {
			times = fmt.Sprint(m.Args["repeat"], " times")
		}
		how := cmp.Or(map[string]string{"press": "Hold", "release": "Let go of"}[m.text("hold")], "Press")
		return sentence(how, strings.ReplaceAll(action.Shorten(m.text("keys"), 80), "Return", "Enter"), times, prefixed("in", at))
	case action.Scroll.Name:
		return sentence("Scroll", m.text("direction"), prefixed("in", at))
	case action.Drag.Name:
		if m.Args["path"] != nil {
			return sentence("Draw a stroke", prefixed("on", at))
		}
		if m.Locator != nil && sameElement(m.Locator, m.To) {
			return sentence("Drag within", at)
		}
		return sentence("Drag", at, "to", place(m.To, m.Args["to_x"], m.Args["to_y"], ""))
	case action.ElementVerb.Name:
		switch what := m.text("action"); {
		case what == "set_value":
			return sentence("Set", at, "to", quoted("value"))
		case what == "select" && m.text("value") != "":
			return sentence("Choose", quoted("value"), "in", at)
		case what == "toggle" && (m.text("value") == "true" || m.text("value") == "false"):
			return sentence(map[string]string{"true": "Tick", "false": "Untick"}[m.text("value")], at)
		}
		return sentence(strings.ReplaceAll(m.text("action"), "_", " "), at)
	case action.Open.Name:
		return sentence("Open", quoted("target"))
	case action.WindowVerb.Name:
		return sentence(m.text("action"), cmp.Or(at, "the window"))
	case action.Browser.Name:
		if m.text("url") != "" {
			return sentence("Go to", quoted("url"), map[string]string{"new_tab": "in a new tab"}[m.text("action")])
		}
		return sentence("In the browser:", strings.ReplaceAll(m.text("action"), "_", " "))
	case action.Exec.Name:
		argv, _ := m.Args["argv"].([]any)
		return sentence("Run", action.Quote(action.Shorten(cmp.Or(m.text("command"), m.text("code"), strings.TrimSpace(fmt.Sprintln(argv...))), 120)))
	case action.WriteFile.Name:
		return sentence("Write the file", quoted("path"))
	case action.EditFile.Name:
		return sentence("Edit the file", quoted("path"))
	case action.Clipboard.Name:
		return sentence("Put", quoted("text"), "on the clipboard")
	case action.Wait.Name:
		return sentence("Wait:", m.text("until"), strings.TrimPrefix(quoted("value"), `""`))
	case action.Console.Name:
		return sentence("Hand the screen to a person:", quoted("note"))
	case action.ComputerVerb.Name:
		return sentence("Install", m.text("bundle"))
	case action.Look.Name:
		return sentence("Save a screenshot as", quoted("save_to"))
	}
	return sentence(m.Verb, m.text("action"))
}

func place(at *action.Locator, x, y any, name string) string {
	switch {
	case at != nil && at.Name+at.Label+at.Text == "" && at.Role != action.RoleWindow:
		return at.String() + " of " + cmp.Or(at.App, "the window")
	case at != nil:
		return at.String()
	case name != "":
		return action.Quote(action.Shorten(name, 80))
	case x != nil:
		return fmt.Sprintf("the point %v,%v", x, y)
	}
	return ""
}

func prefixed(word, text string) string {
	if text == "" {
		return ""
	}
	return word + " " + text
}

func sentence(parts ...string) string {
	text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

// outcome tells, as they were seen, those of a moment's signs that a replay checks and a reader would not take for granted.
func (g generaliser) outcome() string {
	var described []string
	for _, s := range g.signs() {
		if slices.Contains([]string{action.SignNothing, action.SignValue, action.SignState, action.SignDrawn}, s.Kind) {
			continue
		}
		if i := slices.IndexFunc(g.moment.Effect, func(seen action.Sign) bool {
			name, _ := g.pattern(seen.Name)
			return seen.Kind == s.Kind && seen.Role == s.Role && s.Name != action.AnyText && (name == s.Name || row(name) == s.Name)
		}); i >= 0 {
			s = g.moment.Effect[i]
		}
		described = append(described, s.String())
	}
	if len(described) == 0 {
		return ""
	}
	return sentence(strings.Join(slices.Compact(described), ", and "))
}
