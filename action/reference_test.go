package action

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write docs/reference/tools.md anew")

func TestTheReferenceIsCurrent(t *testing.T) {
	const path = "../docs/reference/tools.md"
	want := reference()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("docs/reference/tools.md differs from the verb table: run go test ./action -update")
	}
}

func reference() string {
	var page strings.Builder
	page.WriteString("# Tools\n\n<!-- Generated from the verb table by `go test ./action -update`. -->\n\n" +
		"`cubicle mcp` offers the core tools, and `cubicle do VERB` calls any verb that does not stream. An unknown argument is\n" +
		"refused, and `null` counts as left out. An argument marked *extra* is accepted but is not in the tool's schema.\n\n" +
		"A tool call returns within 50 s, and longer work goes on as a job for `wait`. Commands are the jobs `j1`, `j2` and so on;\n" +
		"preparing a computer is the job `start-NAME`. A tool that had to start its computer and ran out of time answers\n" +
		"`not_ready`, and was not carried out. Over MCP, `computer` also has the action `request_approval`, which is [`safety`](#safety)'s `request`.\n")
	for _, section := range []struct {
		title string
		holds func(*Verb) bool
	}{
		{"Core tools", func(v *Verb) bool { return v.Core }},
		{"Other verbs", func(v *Verb) bool { return !v.Core && !v.Operator }},
		{"The operator's verbs", func(v *Verb) bool { return v.Operator }},
	} {
		fmt.Fprintf(&page, "\n## %s\n", section.title)
		for _, verb := range Verbs {
			if !section.holds(verb) {
				continue
			}
			fmt.Fprintf(&page, "\n### %s\n\n%s\n", verb.Name, verb.Summary)
			if len(verb.Arguments()) > 0 {
				page.WriteString("\n| Argument | Type | Notes |\n|---|---|---|\n")
			}
			for _, a := range verb.Arguments() {
				fmt.Fprintf(&page, "| `%s` | %s | %s |\n", a.Name, typeText(SchemaOf(a.Type), a), notes(a))
			}
		}
	}
	page.WriteString("\n## Errors\n\nA failed call reads `CODE: cause`, then `Next:` and what to try.\n\n| Code | Meaning |\n|---|---|\n")
	for _, c := range Codes {
		fmt.Fprintf(&page, "| `%s` | %s |\n", c.Code, c.Meaning)
	}
	return page.String()
}

func typeText(s *Schema, a Argument) string {
	switch {
	case a.Enum != nil:
		return "`" + strings.Join(a.Enum, "`, `") + "`"
	case s.Items != nil:
		return "list of " + typeText(s.Items, a)
	case s.Required != nil:
		return "`{" + strings.Join(s.Required, ", ") + "}`"
	}
	return s.Type
}

func notes(a Argument) string {
	text := strings.ReplaceAll(a.Doc, "|", `\|`)
	switch {
	case a.Required:
		text = "*required* " + text
	case a.Extra:
		text = "*extra* " + text
	}
	return strings.TrimSpace(text)
}
