package lesson

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func recorded(t *testing.T, verb, arguments string, reply *action.Reply) string {
	t.Helper()
	m := momentOf(&action.Entry{Verb: verb, Arguments: json.RawMessage(arguments), Seen: reply.Seen})
	var lines []string
	for _, step := range m.recordable(reply) {
		line, _ := json.Marshal([]any{step.Verb, step.Args, step.Masked, step.Locator != nil, step.Note != ""})
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "\n")
}

func TestAFillIsRecordedFieldByField(t *testing.T) {
	seen := &action.Seen{Fields: []action.SeenField{
		{Action: "set_value", Locator: &action.Locator{Role: "textbox", Name: "User"}},
		{Action: "set_value", Locator: &action.Locator{Role: "password"}, Submits: true},
		{Action: "toggle", Locator: &action.Locator{Role: "checkbox", Name: "Stay"}},
	}}
	const arguments = `{"fields":[{"ref":"e1","value":"ada"},{"ref":"e2","value":"swordfish"},{"ref":"e3","value":"true"}],"submit":true}`
	want := `["element",{"action":"set_value","value":"ada"},"",true,false]
["type",{"clear":true},"password",true,false]
["element",{"action":"toggle","value":"true"},"",true,false]
["key",{"keys":"Return"},"",true,false]`
	if got := recorded(t, "fill", arguments, &action.Reply{Seen: seen, Password: true}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNoVerbLeavesAPasswordInALesson(t *testing.T) {
	for verb, arguments := range map[string]string{
		"key":  `{"keys":"Tab z q"}`,
		"type": `{"text":"ada\tz q"}`,
		"fill": `{"fields":[{"ref":"e1","value":"z q"}]}`,
	} {
		for _, role := range []string{"textbox", "password", "terminal"} {
			got := recorded(t, verb, arguments, &action.Reply{Seen: &action.Seen{Locator: &action.Locator{Role: role}}, Password: true})
			if strings.Contains(got, "z q") || role == "textbox" && strings.Contains(got, `"type"`) {
				t.Errorf("%s from a %s is recorded as %s", verb, role, got)
			}
		}
	}
}
