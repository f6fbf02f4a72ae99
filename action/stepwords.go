package action

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Words says what a step does, as one would tell a colleague.
func (s Step) Words() string {
	do, at := s.text("do"), s.target("")
	switch do {
	case Click.Name:
		return sentence(s.clickWord(), at, ifSet("holding %s", s.text("modifiers")))
	case Type.Name:
		what := cmp.Or(ifSet("the secret %s", s.text("secret")), s.quoted("text"), "nothing")
		return sentence("Type", what, ifSet("into %s", at), s.flag("clear", "in place of what is there"), s.flag("submit", "and press Enter"))
	case Key.Name:
		how := cmp.Or(map[string]string{"press": "Hold", "release": "Let go of"}[s.text("hold")], "Press")
		keys := strings.ReplaceAll(Shorten(s.text("keys"), 80), "Return", "Enter")
		return sentence(how, keys, s.flag("repeat", s.text("repeat")+" times"), ifSet("in %s", at))
	case Scroll.Name:
		return sentence("Scroll", s.text("direction"), ifSet("in %s", at))
	case Drag.Name:
		from, to := cmp.Or(s.target("from_"), at), s.target("to_")
		switch {
		case s["path"] != nil:
			return sentence("Draw a stroke", ifSet("on %s", from))
		case from == to:
			return sentence("Drag within", from)
		}
		return sentence("Drag", from, ifSet("to %s", to))
	case ElementVerb.Name:
		return s.elementWords(at)
	case Open.Name:
		return sentence("Open", s.quoted("target"))
	case WindowVerb.Name:
		return sentence(s.text("action"), cmp.Or(at, ifSet("the window %s", cmp.Or(s.quoted("window"), s.quoted("title"))), "the window"))
	case Browser.Name:
		if s["url"] != nil {
			return sentence("Go to", s.quoted("url"), map[string]string{"new_tab": "in a new tab"}[s.text("action")])
		}
		return sentence("In the browser:", strings.ReplaceAll(s.text("action"), "_", " "))
	case Exec.Name:
		return sentence("Run", cmp.Or(s.quoted("command"), s.quoted("code"), s.quoted("argv"), s.quoted("cmd")))
	case WriteFile.Name, EditFile.Name, ReadFile.Name:
		return sentence(strings.TrimSuffix(do, "_file"), "the file", s.quoted("path"))
	case Clipboard.Name:
		if s["text"] == nil {
			return "Read the clipboard."
		}
		return sentence("Put", s.quoted("text"), "on the clipboard")
	case Wait.Name:
		return sentence("Wait:", s.text("until"), s.quoted("value"))
	case Console.Name:
		if s["note"] != nil {
			return sentence("Hand the screen to a person:", s.quoted("note"))
		}
	case ComputerVerb.Name:
		return sentence(s.text("action"), cmp.Or(s.text("bundle"), "the computer"))
	case Look.Name:
		return sentence(cmp.Or(ifSet("Save a screenshot as %s", s.quoted("save_to")), "Look at the screen"))
	case "ask":
		return sentence("Ask", s.quoted("question"))
	case "use":
		return sentence("Do the procedure", cmp.Or(s.text("procedure"), MainProcedure), ifSet("of %s", s.text("skill")))
	case "check":
		subject := cmp.Or(ifSet("the file %s", s.quoted("file")), ifSet("the command %s", s.quoted("exec")),
			ifSet("the window %s", s.quoted("window")), "the screen")
		return sentence("Check", subject, ifSet("for %s", s.quoted("contains")))
	}
	return sentence(strings.ReplaceAll(cmp.Or(do, "step"), "_", " "), cmp.Or(at, s.Gist()))
}

func (s Step) clickWord() string {
	return cmp.Or(map[string]string{"press": "Hold the button down on", "release": "Let the button go on"}[s.text("hold")],
		map[string]string{"0": "Point at", "2": "Double-click", "3": "Triple-click"}[s.text("count")],
		map[string]string{"right": "Right-click", "middle": "Middle-click"}[s.text("button")], "Click")
}

func (s Step) elementWords(at string) string {
	what, value := s.text("action"), s.text("value")
	switch {
	case what == "toggle" && value == "true":
		return sentence("Tick", at)
	case what == "toggle" && value == "false":
		return sentence("Untick", at)
	case what == "set_value", what == "toggle" && value != "":
		return sentence("Set", at, "to", Quote(Shorten(value, 120)))
	case what == "select" && value != "":
		return sentence("Choose", s.quoted("value"), "in", at)
	}
	return sentence(strings.ReplaceAll(what, "_", " "), at)
}

// target names what the fields with a prefix, such as to_, point at.
func (s Step) target(prefix string) string {
	var l Locator
	_ = json.Unmarshal([]byte(JSON(s[prefix+"locator"])), &l) // What is no locator has no role.
	switch {
	case l.Role != "" && l.Role != RoleWindow && l.Name+l.Label+l.Text == "":
		return l.String() + " of " + cmp.Or(l.App, "the window")
	case l.Role != "":
		return l.String()
	case s[prefix+"x"] != nil:
		return fmt.Sprintf("the point %v,%v", s[prefix+"x"], s[prefix+"y"])
	}
	return cmp.Or(s.quoted(prefix+"name"), s.quoted(prefix+"selector"), s.text(prefix+"ref"))
}

// text returns a field as text, and a list as its words.
func (s Step) text(name string) string {
	switch value := s[name].(type) {
	case nil:
		return ""
	case []any:
		return strings.TrimSpace(fmt.Sprintln(value...))
	case map[string]any:
		return Step(value).Gist()
	default:
		return fmt.Sprint(value)
	}
}

func (s Step) quoted(name string) string {
	if s.text(name) == "" {
		return ""
	}
	return Quote(Shorten(s.text(name), 120))
}

// flag returns words if a field is set.
func (s Step) flag(name, words string) string {
	if s[name] == nil || s[name] == false {
		return ""
	}
	return words
}

func sentence(parts ...string) string {
	text := cmp.Or(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " "), "do nothing")
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
