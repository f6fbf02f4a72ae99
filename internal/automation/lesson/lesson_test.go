package lesson

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestATextIsKeptOnlyIfItWasSeenInTheOpen(t *testing.T) {
	field := func(role, value string) *action.Element { return &action.Element{Ref: "e1", Role: role, Value: value} }
	for name, c := range map[string]struct {
		label         string
		before, after *action.Element
		text, masked  string
	}{
		"a field":                     {"", field("textbox", ""), field("textbox", "0131"), "0131", ""},
		"a field that reshapes it":    {"", field("textbox", ""), field("textbox", "01-31"), "01-31", ""},
		"a field that lags":           {"", field("textbox", ""), field("textbox", "01"), "0131", ""},
		"a terminal":                  {"", field("terminal", "$"), field("terminal", "$ 0131"), "0131", ""},
		"a password field":            {"", field("password", ""), field("password", "••••••••"), "", maskedPassword},
		"the focus came late":         {"", field("textbox", ""), field("password", "••••••••"), "", maskedPassword},
		"a field that draws dots":     {"", field("textbox", ""), field("textbox", "●●●●"), "", maskedPassword},
		"a field that draws stars":    {"", field("textbox", ""), field("textbox", "****"), "", maskedUnsure},
		"a field called a PIN":        {"Your PIN:", field("textbox", ""), field("textbox", "0131"), "", maskedPassword},
		"no echo":                     {"", field("terminal", "0131\nPassword:"), field("terminal", "0131\nPassword:"), "", maskedPassword},
		"nothing describes the focus": {"", nil, nil, "", maskedUnsure},
		"the field has gone":          {"", field("textbox", ""), nil, "", maskedUnsure},
		"a button":                    {"", field("button", ""), field("button", ""), "", maskedUnsure},
	} {
		if v := judge("0131", &action.Locator{Role: "textbox", Label: c.label}, c.before, c.after); v.text != c.text || v.masked != c.masked {
			t.Errorf("%s: got %+v", name, v)
		}
	}
}

func TestAPasswordIsNotPutDownToTheFieldBefore(t *testing.T) {
	user := &action.Element{Ref: "e1", Role: "textbox", Value: "ada"}
	if !cameLate("0131", user, &action.Element{Ref: "e2", Role: "password", Value: "••••••••"}) {
		t.Error("a replay would type the secret as the user's name")
	}
	if cameLate("ada", user, &action.Element{Ref: "e2", Role: "password"}) {
		t.Error("the page moved the focus on, and the name was taken for the password")
	}
}

// stepsOf composes journal entries, one a line.
func stepsOf(t *testing.T, entries string, values action.Values) (string, *composition) {
	var moments []*moment
	for line := range strings.Lines(strings.TrimSpace(entries)) {
		e := action.Entry{Outcome: action.OutcomeOK}
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatal(err, line)
		}
		if m, _ := fromJournal(&e); m != nil {
			moments = append(moments, m)
		}
	}
	moments = tidy(moments)
	inputs, err := namedInputs(moments, values)
	if err != nil {
		t.Fatal(err)
	}
	if values == nil {
		inputs = typedInputs(moments)
	}
	c := compose(&record{Lesson: action.Lesson{Computer: "box"}}, moments, inputs)
	var lines []string
	for _, step := range c.steps {
		text, _ := json.Marshal(step)
		lines = append(lines, string(text))
	}
	return strings.Join(lines, "\n"), c
}

func TestAJournalFromBeforeLocators(t *testing.T) {
	got, c := stepsOf(t, `
{"verb":"click","arguments":{"ref":"e7"},"target":{"ref":"e7","role":"button","name":"Open"},"effect":{"opened":[{"title":"Report 12","app":"Viewer"}]}}
{"verb":"look","arguments":{}}
{"verb":"click","arguments":{"x":5,"y":9,"no_wait":true}}
{"verb":"click","arguments":{"ref":"e8"},"outcome":"stale_ref"}
{"verb":"exec","arguments":{"command":"serve","background":true},"message":"running j4"}
{"verb":"wait","arguments":{"until":"output","job":"j4","value":"up"}}`, nil)
	const want = `{"do":"click","effect":[{"app":"Viewer","kind":"opened","name":"Report #"}],"locator":{"name":"Open","role":"button"}}
{"do":"click","x":5,"y":9}
{"background":true,"command":"serve","do":"exec","save":{"job":"job"}}
{"do":"wait","job":"{{job}}","until":"output","value":"up"}`
	if got != want || c.problem != nil || !strings.Contains(fmt.Sprint(c.warnings), "step 2") {
		t.Errorf("got %v, %v and\n%s", c.problem, c.warnings, got)
	}
}

func TestWhatCannotBeReplayedIsRefused(t *testing.T) {
	for entry, why := range map[string]string{
		`{"verb":"write_file","arguments":{"left_out_bytes":99999}}`:                              "no arguments of over",
		`{"verb":"clipboard","arguments":{"left_out_bytes":99999}}`:                               "no arguments of over",
		`{"verb":"exec","arguments":{"command":"a","env":["A=…"]},"message":"exit code 0"}`:       "values of env",
		`{"verb":"drag","arguments":{"path":[` + strings.Repeat(`{"x":1,"y":1},`, 200) + `"…"]}}`: "200 items of path",
		`{"verb":"exec","arguments":{"command":"login [secret:shop]"},"message":"exit code 0"}`:   "[secret:shop]",
		`{"verb":"drag","arguments":{"from_ref":"e1","to_ref":"e2"}}`:                             "by a ref",
		`{"verb":"process","arguments":{"action":"kill","job":"j1"}}`:                             "a job that none",
	} {
		if _, c := stepsOf(t, entry, nil); c.problem == nil || !strings.Contains(c.problem.Error(), why) {
			t.Errorf("%.60s: got %v, want %q", entry, c.problem, why)
		}
	}
}

func TestWhatGoesWithOneValueOrOneDayIsDropped(t *testing.T) {
	got, _ := stepsOf(t, `
{"verb":"click","arguments":{"ref":"e1"},"seen":{"locator":{"role":"text","name":"Tags"},"effect":[{"kind":"chosen","value":"Tags\nnew\nold"},{"kind":"appeared","role":"text","name":"381ms"},{"kind":"appeared","role":"link","name":"new Just in"}]}}
{"verb":"click","arguments":{"ref":"e2"},"seen":{"locator":{"role":"link","name":"new Just in"},"effect":[{"kind":"page","name":"Just in"}]}}
{"verb":"click","arguments":{"ref":"e3"},"seen":{"locator":{"role":"link","name":"new edit","peers":["new delete"]}}}
{"verb":"click","arguments":{"ref":"e4"},"seen":{"locator":{"role":"button","name":"Add"},"effect":[{"kind":"appeared","role":"heading","name":"Added Thu, Dec 31, 8:35 PM to Market 2"},{"kind":"appeared","role":"text","name":"new is saved"}]}}`,
		action.Values{"tag": "new"})
	const want = `{"do":"click","effect":[{"kind":"appeared","name":"{{tag}} …","role":"link"}],"locator":{"name":"Tags","role":"text"}}
{"do":"click","effect":[{"kind":"page","name":"…"}],"locator":{"exact":true,"name":"{{tag}} …","role":"link"}}
{"do":"click","locator":{"exact":true,"name":"{{tag}} edit","role":"link"}}
{"do":"click","effect":[{"kind":"appeared","name":"Added …, … to Market #","role":"heading"},{"kind":"appeared","name":"{{tag}} is saved","role":"text"}],"locator":{"name":"Add","role":"button"}}`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestBoxesListsAndHostsAreRecorded(t *testing.T) {
	box := &moment{Verb: "element", Args: action.Step{"action": "toggle", "value": "true"}, Seen: action.Seen{Locator: &action.Locator{Role: "checkbox", Name: "Express"}}}
	list := &moment{Verb: "element", Args: action.Step{"action": "select", "value": "Oslo"}}
	list.Locator = &action.Locator{Role: "combobox", Name: "City", Options: []string{"Oslo", "Rome"}}
	page := &moment{Verb: "open", Args: action.Step{"target": "https://shop.test/true"}, Hosts: []string{"shop.test:443", "tracker.test:443"}}
	moments := []*moment{box, list, page}
	inputs := typedInputs(moments)
	steps := compose(&record{}, moments, inputs).steps
	if steps[0]["value"] != "{{express}}" || steps[1]["value"] != "{{city}}" || steps[2]["target"] != "https://shop.test/true" {
		t.Errorf("the steps are %v", steps)
	}
	city := inputs[1].param()
	if inputs[0].param().Type != "boolean" || !city.Required || city.Default != nil || city.Example != "Oslo" || len(city.Options) != 2 {
		t.Errorf("the inputs are %+v and %+v", inputs[0].param(), city)
	}
	if hosts := hostsOf(moments, inputs); fmt.Sprint(hosts) != "[shop.test:443]" {
		t.Errorf("the hosts are %v", hosts)
	}
}

func TestInputsGoOnlyWhereTheyCameFrom(t *testing.T) {
	got, _ := stepsOf(t, `
{"verb":"type","arguments":{"text":"Save"},"seen":{"locator":{"role":"textbox","name":"Word"}}}
{"verb":"type","arguments":{"text":"2"},"seen":{"locator":{"role":"textbox","name":"Count"}}}
{"verb":"click","arguments":{"ref":"e1"},"seen":{"locator":{"role":"button","name":"Save","window":"me@box: Page 2"},"effect":[{"kind":"appeared","role":"text","name":"Saved SAVE, 2 of 1,024"}]}}
{"verb":"click","arguments":{"ref":"e2"},"seen":{"locator":{"role":"link","name":"Edit","label":"7 | Save | today","twins":2}}}`, nil)
	for _, want := range []string{`"text":"{{word}}"`, `"text":"{{count}}"`, `"name":"Saved {{word}}, # of #"`,
		`{"name":"Save","role":"button","window":"me@…: Page #"}`, `"exact":true,"label":"… | {{word}} | …"`} {
		if !strings.Contains(got, want) {
			t.Errorf("there is no %s in\n%s", want, got)
		}
	}
}
