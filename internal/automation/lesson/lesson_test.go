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
{"verb":"exec","arguments":{"command":"serve","background":true},"job":"j4"}
{"verb":"exec","arguments":{"command":"false"},"failed":true}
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
	box := &moment{
		Verb: "element",
		Args: action.Step{"action": "toggle", "value": "true"},
		Seen: action.Seen{Locator: &action.Locator{Role: "checkbox", Name: "Express"}},
	}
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

// signInJournal signs in from a page, and follows a link that has a count.
const signInJournal = `
{"verb":"click","arguments":{"ref":"e1"},"seen":{"locator":{"role":"link","name":"Sign In","window":"Shop"},"effect":[{"kind":"page","name":"Sign In"}]}}
{"verb":"type","arguments":{"text":"ada"},"seen":{"locator":{"role":"textbox","name":"User","window":"Sign In"}}}
{"verb":"type","arguments":{"secret":"shop"},"seen":{"locator":{"role":"password","window":"Sign In"},"effect":[{"kind":"page","name":"Shop"}]}}
{"verb":"click","arguments":{"ref":"e2"},"seen":{"locator":{"role":"link","name":"Orders 3"},"effect":[{"kind":"page","value":"http://h:3000/orders"}]}}`

func TestOnlyASignInOfOneUserIsLeftOutLater(t *testing.T) {
	job := signInJournal[:strings.LastIndex(signInJournal, "\n")]
	for _, c := range []struct {
		why, entries string
		values       action.Values
		want         int
	}{
		{"a sign-in before the job", signInJournal, nil, 3},
		{"one that an address leads to", strings.Replace(signInJournal, `"name":"Sign In","window"`, `"name":"Account","window"`, 1), nil, 2},
		{"an input says who signs in", signInJournal, action.Values{"user": "ada"}, 0},
		{"the form adds a user", strings.ReplaceAll(signInJournal, "Sign In", "New User"), nil, 0},
		{"signing in is the job", job, nil, 0},
	} {
		got, _ := stepsOf(t, c.entries, c.values)
		if strings.Count(got, `"once"`) != c.want || strings.Contains(got, "{{user}}") != (c.want == 0) {
			t.Errorf("%s: got\n%s", c.why, got)
		}
	}
}

func TestACountInALinkMayChange(t *testing.T) {
	for _, c := range []struct{ old, with, want string }{
		{"", "", "Orders #"},
		{"/orders", "/orders?page=3", "Orders 3"},
		{`"Orders 3"`, `"Orders 3","peers":["Orders 4"]`, "Orders 3"},
	} {
		got, _ := stepsOf(t, strings.Replace(signInJournal, c.old, c.with, 1), nil)
		if !strings.Contains(got, `"name":"`+c.want+`"`) {
			t.Errorf("with %s, there is no %s in\n%s", c.with, c.want, got)
		}
	}
}

func TestAWaitForWhatFollowsFromAnInputIsDropped(t *testing.T) {
	waits := map[string]string{"160x100": `"until":"stable"`, "3.0": `"until":"stable"`, "Saved": `"value":"Saved"`, "Step 2": `"value":"Step 2"`}
	for value, want := range waits {
		got, _ := stepsOf(t, `
{"verb":"type","arguments":{"text":"160"},"seen":{"locator":{"role":"spinbutton","name":"Width"}}}
{"verb":"wait","arguments":{"until":"text","value":"`+value+`"}}`, nil)
		if !strings.Contains(got, want) {
			t.Errorf("there is no %s in\n%s", want, got)
		}
	}
}

func TestATreesSelectionMayBeRemembered(t *testing.T) {
	got, _ := stepsOf(t, `{"verb":"element","arguments":{"action":"expand"},"seen":{"locator":{"role":"treeitem","name":"Local","window":"Inbox - Mail"},`+
		`"effect":[{"kind":"title","name":"Local - Mail"}]}}`, nil)
	if got != `{"action":"expand","do":"element","effect":[{"kind":"nothing"}],"locator":{"name":"Local","role":"treeitem","window":"… - Mail"}}` {
		t.Errorf("got\n%s", got)
	}
}

func TestCellsAndCaretsAreNotKnownByTheirPlace(t *testing.T) {
	got, _ := stepsOf(t, `
{"verb":"element","arguments":{"action":"clear","name":"A1:C9","role":"cell"},"seen":{"locator":{"role":"cell","name":"A1","window":"stock"}}}
{"verb":"click","arguments":{"ref":"e1"},"seen":{"locator":{"role":"cell","name":"B4","window":"Untitled 1","app":"calc"}}}
{"verb":"key","arguments":{"keys":"Down"},"seen":{"locator":{"role":"cell","name":"B4","window":"stock"}}}
{"verb":"key","arguments":{"keys":"ctrl+s"},"seen":{"locator":{"role":"paragraph","twins":4,"window":"letter"}}}
{"verb":"click","arguments":{},"seen":{"locator":{"role":"tab"},"effect":[{"kind":"state","value":"selected"},{"kind":"appeared","name":"Title"}]}}`, nil)
	const want = `{"action":"clear","do":"element","name":"A1:C9","role":"cell","window":"stock"}
{"do":"click","name":"B4","role":"cell","window":"calc"}
{"do":"key","keys":"Down","locator":{"role":"window","window":"stock"}}
{"do":"key","keys":"ctrl+s","locator":{"role":"window","window":"letter"}}
{"do":"click","effect":[{"kind":"state","value":"selected"}],"locator":{"role":"tab"}}`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWhatAnApplicationMakesOfAnInputIsNoSign(t *testing.T) {
	got, _ := stepsOf(t, `
{"verb":"type","arguments":{"text":"x = 1\nprint('mean', x)"},"seen":{"locator":{"role":"textbox","name":"Code","window":"Untitled.ipynb"}}}
{"verb":"key","arguments":{"keys":"F5"},"seen":{"locator":{"role":"textbox","label":"mean 0"},"effect":[{"kind":"appeared","name":"mean is 1"}]}}
{"verb":"type","arguments":{"text":"Tiles"},"seen":{"locator":{"role":"textbox","name":"Title"}}}
{"verb":"click","arguments":{"x":1},"seen":{"effect":[{"kind":"page","name":"Issue Tiles"},{"kind":"appeared","name":"Filed a moment ago"}]}}
{"verb":"click","arguments":{"x":1},"seen":{"effect":[{"kind":"page","name":"Result"},{"kind":"appeared","name":"It was sent"}]}}`, nil)
	for _, want := range []string{`"window":"Untitled….ipynb"`, `"effect":[{"kind":"nothing"}],"keys":"F5","locator":{"role":"window"}`,
		`"effect":[{"kind":"page","name":"Issue {{title}}"}]`, `"name":"It was sent"`} {
		if !strings.Contains(got, want) {
			t.Errorf("there is no %s in\n%s", want, got)
		}
	}
}

func TestAFieldMayNameItsCaret(t *testing.T) {
	const entries = `
{"verb":"key","arguments":{"keys":"Down"},"seen":{"locator":{"role":"textbox","name":"Row 1","path":"textbox 1/2"}}}
{"verb":"key","arguments":{"keys":"Down"},"seen":{"locator":{"role":"textbox","name":"Row 2","path":"textbox 1/2"}}}
{"verb":"key","arguments":{"keys":"Down"},"seen":{"locator":{"role":"textbox","name":"Row 3","path":"textbox 2/2"}}}`
	got, _ := stepsOf(t, entries, nil)
	if strings.Count(got, `"Row #"`) != 2 || !strings.Contains(got, `"Row 3"`) {
		t.Errorf("got\n%s", got)
	}
}

func TestAWindowOfProgressIsNoSign(t *testing.T) {
	for title, want := range map[string]string{"Saving Message": "nothing", "Save As": "opened"} {
		got, _ := stepsOf(t, `{"verb":"key","arguments":{"keys":"ctrl+s"},"seen":{"effect":[{"kind":"opened","name":"`+title+`"}]}}`, nil)
		if !strings.Contains(got, `"kind":"`+want+`"`) {
			t.Errorf("got %s", got)
		}
	}
}
