package main

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"
)

const form = `[e1] window "Order" (active)
 [e2] textbox "Name" = "Ada \"A\"" (focused)
 [e3] tree
  [e4] treeitem "Projects" (expanded)
   [e5] treeitem "Garden"
 [e6] document
  [e7] paragraph = "First"
  [e8] paragraph = "Second"
 [e9] button "Save"
`

// edited returns the form's outline with some replacements made.
func edited(pairs ...string) reading {
	return reading{outline: parseOutline(strings.NewReplacer(pairs...).Replace(form)), whole: true}
}

func TestParseOutline(t *testing.T) {
	got := parseOutline("Before this call:\n  New:\n    [e90] button \"Old\"\n" + form +
		"[e20] panel\n [e21] button \"Clock\"\nOut of view, but usable:\n[e30] link \"Imprint\"")
	refs := got.byRef()
	if len(got) != 10 || refs["e90"] != nil || refs["e21"] != nil {
		t.Errorf("it should hold the window's elements and the link alone: %v", got)
	}
	if name := refs["e2"]; name.role != "textbox" || name.name != "Name" || name.value != `Ada "A"` || !name.has("focused") {
		t.Errorf("the field is %#v", name)
	}
	if refs["e5"].parent != refs["e4"] || refs["e5"].root() != refs["e1"] || !refs["e30"].offscreen || refs["e9"].offscreen {
		t.Error("an element is in the wrong place")
	}
}

func TestJudges(t *testing.T) {
	began := time.UnixMilli(10_000)
	answer := func(text string) reply {
		return reply{call: "click", text: text, began: began, ended: began.Add(100 * time.Millisecond)}
	}
	refusal := func(code string) reply { return reply{call: "click", text: code + ": no", failed: true} }
	inPage := func(r reading, page pageReading) reading {
		page.Reachable = [][]string{{"Projects"}, {"Save"}}
		r.page = &page
		return r
	}
	press := func(path ...pathNode) []received { return []received{{Type: "pointerdown", At: 10_000, Path: path}} }
	control := func(name string) pathNode { return pathNode{Labels: []string{name}, Control: true} }
	page := inPage(edited(), pageReading{})
	named := func(text string) pageReading {
		return pageReading{Fields: []pageField{{Labels: []string{"Name"}, Text: text}}}
	}

	for _, c := range []struct {
		name, target string
		step         step
		want         []measure
	}{
		{"a press on an icon in the button", "e9", step{before: page, later: page, inputs: press(pathNode{}, control("Save"))}, nil},
		{"a press on a child row", "e4", step{before: page, later: page, inputs: press(control("Garden"), control("Projects"))}, []measure{strayInput}},
		{"a press that never arrives", "e9", step{reply: answer("Clicked"), before: page, later: page}, []measure{strayInput}},
		{"the row is selected", "e4", step{reply: answer("Changed: [e4]"), later: edited("(expanded)", "(expanded, selected)")}, nil},
		{"its child is selected", "e4", step{reply: answer("Changed: [e5]"), later: edited(`"Garden"`, `"Garden" (selected)`)}, []measure{strayInput}},
		{"one paragraph is replaced", "e7", step{text: "New", reply: answer("Changed: [e7]"), later: edited("First", "New")}, nil},
		{"all paragraphs are erased", "e7", step{text: "New", reply: answer("[e7] [e8]"), later: edited("First", "New", "Second", "")}, []measure{strayInput}},
		{"a write is added to the old text", "e7", step{text: "New", reply: answer("[e7]"), later: edited("First", "FirstNew")}, []measure{unreadWrite}},
		{"the page holds the write", "e2", step{text: "Zoë", before: inPage(edited(), named("")), later: inPage(edited(), named("Zoë"))}, nil},
		{"only the outline holds it", "e2", step{text: `Ada "A"`, before: page, later: inPage(edited(), named("A"))}, []measure{unreadWrite}},
		{"a change is not told", "e9", step{reply: answer("No visible effect."), later: edited("First", "Saved")}, []measure{missedEffect}},
		{"a change is called pending", "e9", step{reply: answer("The screen is still changing."), later: edited("First", "Saved"), screenMoved: true}, nil},
		{"a removal is not told", "e9", step{reply: answer("Focus: [e9]"), later: edited("  [e8] paragraph = \"Second\"\n", "")}, []measure{missedEffect}},
		{"a new order is not told", "e9", step{reply: answer("No visible effect."),
			later: edited("[e7] paragraph = \"First\"", "[e8] paragraph = \"Second\"", "[e8] paragraph = \"Second\"", "[e7] paragraph = \"First\"")},
			[]measure{missedEffect}},
		{"a page changes within the second", "e9", step{reply: answer("No visible effect."), inputs: press(control("Save")),
			before: page, later: inPage(edited("First", "Saved"), pageReading{Changes: []int64{10_500}})}, []measure{missedEffect}},
		{"a page changes after it", "e9", step{reply: answer("No visible effect."), inputs: press(control("Save")),
			before: page, later: inPage(edited("First", "Saved"), pageReading{Changes: []int64{11_500}})}, nil},
		{"nothing follows the promise of more", "e9", step{reply: answer("The screen is still changing.")}, []measure{falseAlarm}},
		{"a button in plain sight is called covered", "e9", step{reply: refusal("covered"), before: page, later: page}, []measure{falseAlarm}},
		{"a menu covers it", "e9", step{reply: refusal("covered"), grabbed: true}, nil},
		{"no menu does", "e9", step{reply: refusal("covered")}, []measure{falseAlarm}},
		{"a mask is noted", "e2", step{text: "1234", reply: answer(`[e2] shows it as "12-34"`), later: edited(`Ada \"A\"`, "12-34")}, nil},
		{"a mask is not noted", "e2", step{text: "1234", reply: answer("[e2]"), later: edited(`Ada \"A\"`, "12-34")}, []measure{unreadWrite}},
		{"a stale ref has gone", "e9", step{reply: refusal("stale_ref"), later: edited("e9", "e10")}, nil},
		{"a stale ref has not", "e9", step{reply: refusal("stale_ref")}, []measure{falseAlarm}},
		{"a true mismatch", "e7", step{text: "New", reply: refusal("mismatch")}, nil},
		{"a false mismatch", "e7", step{text: "First", reply: refusal("mismatch")}, []measure{falseAlarm}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := c.step
			if s.before.outline == nil {
				s.before = edited()
			}
			if s.later.outline == nil {
				s.later = edited()
			}
			s.target = s.before.outline.byRef()[c.target]

			var got []measure
			for _, v := range s.verdicts() {
				if v.fault != "" {
					got = append(got, v.measure)
				}
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("found %v, want %v: %v", got, c.want, s.verdicts())
			}
		})
	}
}

func TestHoldsText(t *testing.T) {
	for _, c := range []struct {
		field, written string
		want           bool
	}{
		{"5.00 cm", "5", true}, {"ZOË", "Zoë", true}, {"a\n  b\n", "a\n  b", true},
		{"15", "5", false}, {"55", "5", false}, {"5.5", "5", false}, {"a\n    b", "a\n  b", false}, {"", "a", false},
	} {
		if holdsText(c.field, c.written) != c.want {
			t.Errorf("holdsText(%q, %q) should be %v", c.field, c.written, c.want)
		}
	}
}

func TestCoverage(t *testing.T) {
	word := func(confidence, text string) string {
		return strings.Repeat("0\t", 10) + confidence + "\t" + text + "\n"
	}
	words := legibleWords(word("conf", "text") + word("96.1", "Projects:") + word("95", "Total") + word("40", "Srnudge") + word("99", "of"))
	now := edited().outline
	if len(words) != 2 || !now.hasWord(words[0]) || now.hasWord(words[1]) {
		t.Errorf("the outline should have the first of two words alone: %q", words)
	}

	at := func(role, name string, x, width int) control {
		c := control{Role: role, Name: name}
		c.Bounds.X, c.Bounds.Width, c.Bounds.Height = x, width, 20
		return c
	}
	placed := []control{at("button", "Zoom", 0, 20), at("button", "", 30, 20), at("combobox", "Font", 60, 100), at("window", "Editor", 0, 900)}
	for c, want := range map[control]bool{
		at("button", "Save", 0, 0): true, at("button", "Cancel", 0, 20): false,
		at("button", "", 0, 20): true, at("button", "", 30, 20): false, at("text", "", 60, 70): true, at("button", "", 0, 0): false,
	} {
		if c.isNamedIn(now, placed) != want {
			t.Errorf("that %v has a named ref should be %t", c, want)
		}
	}
}

func TestTargets(t *testing.T) {
	passes := func(loaded bool, m measure, faults int) bool {
		r := &record{loaded: loaded, progress: io.Discard}
		r.add("", slices.Repeat([]verdict{{m, "false"}}, faults)...)
		r.add("", slices.Repeat([]verdict{{m, ""}}, 1000-faults)...)
		return r.passed()
	}
	if !passes(false, strayInput, 0) || !passes(false, missedEffect, 9) || !passes(true, missedEffect, 29) {
		t.Error("a pass within its targets failed")
	}
	if passes(true, strayInput, 1) || passes(false, missedEffect, 10) || passes(true, missedEffect, 30) || passes(true, falseAlarm, 10) {
		t.Error("a pass that missed a target passed")
	}
	if (&record{}).passed() || (&record{counts: [measureCount]share{{0, 1}}, broken: []string{"gimp"}}).passed() {
		t.Error("a pass that judged nothing, or broke off, passed")
	}
}

func TestPlan(t *testing.T) {
	work, err := options{apps: "all", jobs: "all", actions: 2000, lanes: 1, load: "both"}.plan()
	planned, actions := 0, 0
	for _, a := range work {
		planned += len(a.jobs)
		actions += a.actions
	}
	if err != nil || planned != len(jobs) || actions < 2000 {
		t.Errorf("it plans %d of %d jobs and %d actions: %v", planned, len(jobs), actions, err)
	}

	for _, o := range []options{{apps: "gimpp", jobs: "all"}, {apps: "gimp", jobs: "calc/cells"}, {apps: "gimp", jobs: "none"}} {
		o.lanes, o.load = 1, "idle"
		if _, err := o.plan(); err == nil {
			t.Errorf("%+v should be refused", o)
		}
	}
}
