package lesson

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// tidy rewrites what was done as what was meant, where that replays better. It alters the moments.
func tidy(moments []*moment) (out []*moment) {
	jobs := map[string]bool{}
	for _, m := range moments {
		if m.Verb == action.Exec.Name && m.Args["background"] == true {
			jobs[m.Job] = true
		}
		// In a replay a command runs to its end, unless it is meant for the background.
		if m.Verb == action.Wait.Name && (m.text("until") == "job" || m.text("until") == "output") && !jobs[m.text("job")] && !jobs[m.text("value")] {
			continue
		}
		if m.Verb == action.Process.Name && !jobs[m.text("job")] {
			m.problem = "it works on a job that none of the steps before it starts in the background"
		}
		if restate(m) {
			out = join(out, m)
		}
	}
	markSignIn(out)
	forgetSelection(out)
	forgetCarets(out)
	return out
}

// forgetSelection takes out of the steps in a tree what only says which of its items was selected, which an application may remember.
// Where a window's title follows that, only its last part counts. A step that expands an item must do no more than that.
func forgetSelection(moments []*moment) {
	inTree := slices.DeleteFunc(slices.Clone(moments), func(m *moment) bool { return !m.hits("treeitem") })
	titleFollows := map[string]bool{}
	for _, m := range inTree {
		if title := m.sign(action.SignTitle); title != nil && strings.Contains(title.Name, m.Locator.Name) {
			titleFollows[m.Locator.App] = true
		}
	}
	for _, m := range inTree {
		if last := strings.LastIndex(m.Locator.Window, " - "); last >= 0 && titleFollows[m.Locator.App] {
			m.Locator.Window = action.AnyText + m.Locator.Window[last:]
		}
		if m.text("action") == "expand" || m.text("action") == "collapse" { // The call checks its own goal.
			m.Effect = []action.Sign{{Kind: action.SignNothing}}
		}
	}
}

// forgetCarets lets a field have any number at the end of its name, if it was seen with several, as an editor that names the caret's row is.
func forgetCarets(moments []*moment) {
	type field struct{ window, path, words string }
	seen := map[field][]*action.Locator{}
	for _, m := range moments {
		if !m.hits("textbox") || m.Locator.Path == "" {
			continue
		}
		if found := endsInNumber.FindStringSubmatch(m.Locator.Name); found != nil {
			key := field{m.Locator.Window, m.Locator.Path, found[1]}
			seen[key] = append(seen[key], m.Locator)
		}
	}
	for key, all := range seen {
		if !slices.ContainsFunc(all, func(at *action.Locator) bool { return at.Name != all[0].Name }) {
			continue
		}
		for _, at := range all {
			at.Name = key.words + action.AnyNumber
		}
	}
}

// restate gives one moment its plainest form, and reports whether it is worth a step.
func restate(m *moment) bool {
	state := ""
	if s := m.sign(action.SignState); s != nil {
		state = s.Value
	}
	switch {
	case m.hits(action.RoleTitleBar) && (m.Verb == action.Click.Name || m.Verb == action.Drag.Name):
		what := map[string]string{"maximized": "maximize", "not maximized": "restore", "minimized": "minimize"}[state]
		if m.sign(action.SignClosed) != nil || m.sign(action.SignOpened) != nil {
			what = "close" // It may have asked whether to save.
		} else if what == "" {
			what, m.Effect = "focus", nil
		}
		m.Verb, m.Args, m.To = action.WindowVerb.Name, action.Step{"action": what}, nil
		m.Locator.Role, m.Locator.Point = action.RoleWindow, nil
	case (m.hits("paragraph") || m.onSheet()) && m.isUntargeted(): // Where the caret is depends on the document, and on the steps before.
		m.Locator = windowOf(m.Locator)
	case m.hits("tab") && m.Verb == action.Click.Name && state == "selected" && m.sign(action.SignPage) == nil:
		m.Effect = []action.Sign{*m.sign(action.SignState)} // A dialog may open at that tab next time.
	case m.Verb == action.Drag.Name && m.hits("menu") && m.To != nil && m.To.Role == "menuitem":
		m.Verb, m.Args, m.Locator, m.To = action.Click.Name, action.Step{}, m.To, nil
	case m.Verb == action.Drag.Name && m.To != nil && m.Locator != nil && m.Locator.Point == nil && sameElement(m.Locator, m.To):
		m.Verb, m.Args, m.To = action.Click.Name, action.Step{}, nil // The hand slipped.
	case m.Verb == action.Click.Name && m.hits("checkbox", "switch") && m.Args["count"] == nil && m.Args["modifiers"] == nil && m.Args["hold"] == nil &&
		(state == "checked" || state == "not checked"):
		// It may be that way already next time.
		m.Verb, m.Args = action.ElementVerb.Name, action.Step{"action": "toggle", "value": fmt.Sprint(state == "checked")}
	}
	return m.Verb != "" || m.Note != ""
}

func windowOf(at *action.Locator) *action.Locator {
	return &action.Locator{Role: action.RoleWindow, App: at.App, Window: at.Window, Dialog: at.Dialog}
}

func sameElement(a, b *action.Locator) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Role == b.Role && a.Name == b.Name && a.Label == b.Label && a.Path == b.Path && a.App == b.App
}

// join adds a moment, or makes one of it and those just before.
func join(out []*moment, m *moment) []*moment {
	n := len(out)
	if n == 0 || m.Verb == "" {
		return append(out, m)
	}
	if page := m.sign(action.SignPage); page != nil && m.By == byPerson && m.Outside && m.text("keys") == "Return" && out[n-1].Outside && out[n-1].Masked != "" {
		// What was typed in the address bar is not recorded, but the page says where it led.
		inAddressBar := func(m *moment) bool {
			return m.Outside && (m.Masked != "" || m.text("keys") == "ctrl+l" || m.Verb == action.Click.Name && m.sign(action.SignPage) == nil)
		}
		for n > 0 && inAddressBar(out[n-1]) {
			n--
		}
		m.Verb, m.Args, m.Locator, m.Outside = action.Browser.Name, action.Step{"action": "navigate", "url": page.Value}, nil, false
		return append(out[:n], m)
	}
	chosen := m.sign(action.SignChosen)
	if chosen != nil && chosen.Role != "" {
		chosen = nil
	}
	opens := func(m *moment) bool { return m.hits("combobox") && m.Verb == action.Click.Name }
	if chosen != nil && m.By == byPerson { // Keys and the wheel only move through the list that is open.
		i := n - 1
		for i > 0 && out[i].By == byPerson && (out[i].Verb == action.Scroll.Name || out[i].hits(action.RoleWindow) && out[i].Verb != action.Click.Name) {
			i--
		}
		if opens(out[i]) {
			out, n = out[:i+1], i+1
		}
	}
	last := out[n-1]
	switch {
	case chosen != nil && opens(last) && (m.Verb == action.Click.Name || m.By == byPerson):
		last.Verb, last.Args, last.Locator.Point = action.ElementVerb.Name, action.Step{"action": "select", "value": chosen.Value}, nil
		last.Effect = append(slices.DeleteFunc(m.Effect, func(s action.Sign) bool {
			return s.Kind == action.SignChosen || s.Kind == action.SignGone || s.Kind == action.SignState
		}),
			action.Sign{Kind: action.SignValue, Value: "whole"})
	case m.By != byPerson || last.By != byPerson || !sameElement(last.Locator, m.Locator):
		return append(out, m)
	case last.Masked != "" && (m.Masked != "" || m.text("keys") == "BackSpace"):
	case last.text("text") != "" && m.text("text") != "" && m.Args["clear"] == nil:
		last.Args["text"] = last.text("text") + m.text("text")
		last.amend(slices.DeleteFunc(m.Effect, func(s action.Sign) bool { return s.Kind == action.SignValue }))
	case len([]rune(last.text("text"))) > 1 && m.text("keys") == "BackSpace":
		text := []rune(last.text("text"))
		last.Args["text"] = string(text[:len(text)-1])
	case m.Verb == action.Key.Name && last.text("keys") == m.text("keys") && m.text("keys") != "Return" && last.sign(action.SignNothing) != nil:
		times, _ := last.Args["repeat"].(json.Number)
		count, _ := times.Int64()
		last.Args["repeat"], last.Effect = json.Number(fmt.Sprint(max(count, 1)+1)), m.Effect
	default:
		return append(out, m)
	}
	last.Frame = m.Frame
	return out
}
