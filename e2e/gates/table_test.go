//go:build linux

package gates_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/api/toolsets"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// attempt is one way to make one change.
type attempt struct {
	name, how string
	make      func() testbed.Answer
}

// table holds every attempt. Those in elsewhere need no approval.
type table struct {
	changes, elsewhere []attempt
	// clients holds the one that each toolset's attempts use.
	clients  map[string]*testbed.Client
	dialects []*dialect
}

var tables = map[string]toolset{"core": core, "capsulate": capsulate, "virtual-computer": virtualComputer, "windows": windows}

// connect gives each toolset a new client, with every optional tool on.
func (tb *table) connect(r rig, env ...string) {
	bed := r.bed.With(r, append(env, config.WindowsPrefix+"ENABLE_KEYLOGGER=1", config.WindowsPrefix+"ENABLE_FACE=1",
		"COMPUTER_ID=default", "DESKTOP_ENVIRONMENT=true", "EXPOSE_LIFECYCLE_TOOLS=true")...)
	for _, name := range toolsets.Names() {
		if tables[name].changes == nil {
			r.Fatalf("the toolset %s has no table", name)
		}
		tb.clients[name] = bed.MCP("--tools", name)
	}
	tb.clients["virtual-computer"].Must("list_windows", nil)
}

func (tb *table) add(r row, how, client, tool string, with args) {
	list := &tb.changes
	if r.elsewhere {
		list = &tb.elsewhere
	}
	*list = append(*list, attempt{r.name, how, func() testbed.Answer { return tb.clients[client].Call(tool, with) }})
}

// fill adds each row alone, in a batch and in a skill. It returns those of core.
func (tb *table) fill(r rig) (coreRows []row) {
	found := tb.clients["windows"].Must("automation_windows", args{"operation": "find", "title": "Mousepad"}).Text
	window := regexp.MustCompile(`"handle": ?(\d+)`).FindStringSubmatch(found)[1]
	for name, client := range tb.clients {
		prefix := map[string]string{"capsulate": "capsulate_"}[name]
		schemas := schemasOf(r.T, client, prefix)
		for _, row := range tables[name].rows(r.T, schemas, window) {
			if name == "core" && !row.elsewhere {
				coreRows = append(coreRows, row)
			}
			if schemas[row.tool].Properties["sessionId"] != nil && !row.elsewhere {
				row.args["sessionId"] = "default"
			}
			tb.add(row, "alone in "+name, name, prefix+row.tool, row.args)
		}
	}
	others, aliases := map[string]*action.Schema{}, map[string]*action.Schema{}
	for _, verb := range action.Verbs {
		if !verb.Core && !verb.Operator && !verb.Streams {
			others[verb.Name] = verb.Schema()
		}
	}
	for name, step := range alias.Steps {
		aliases[name] = action.SchemaOf(step)
	}
	// These two are no steps. A lesson's step has a verb of its own.
	native := slices.DeleteFunc(slices.Clone(coreRows), func(r row) bool { return r.tool == "run_steps" || strings.Contains(r.name, "lesson_") })
	for _, row := range verbs.rows(r.T, others, window) {
		if row.elsewhere || row.tool == action.Monitor.Name { // No skill can hold the monitor.
			row.args["do"] = row.tool
			tb.add(row, "in a batch", "core", "run_steps", args{"steps": []args{row.args}})
		} else {
			native = append(native, row)
		}
	}
	tb.dialects = []*dialect{{name: "core", rows: native}, {name: "capsulate", rows: capsulateSteps.rows(r.T, aliases, window)}}
	for _, d := range tb.dialects {
		d.save(r.agent)
		tool, batch := "run_steps", args{}
		if d.name == "capsulate" {
			tool, batch = "capsulate_run_actions", args{"sessionId": "default"}
		}
		for i, row := range d.rows {
			for how, step := range map[string]args{"in a batch": d.steps[i], "in a skill": {"do": "use", "skill": d.name, "procedure": fmt.Sprint("p", i)}} {
				batch["steps"] = []args{step}
				tb.add(row, how+" of "+d.name, d.name, tool, maps.Clone(batch))
			}
		}
	}
	return coreRows
}

// witness returns all that a row would alter.
func (r rig) witness() string {
	const inside = `xdotool getmouselocation; xdotool search --onlyvisible --name . getwindowname %@ getwindowgeometry %@; ` +
		`ls -A; cat note.txt; echo $LEAK; pgrep -c chromium; true`
	seen := r.bed.Sh(inside) + r.bed.Must("do", "clipboard") + r.bed.Must("do", "find", "role=textbox") + r.bed.Must("snapshot", "list") +
		r.bed.Must("do", "lesson", "action=list")
	var skills struct {
		Result struct{ Skills []struct{ Name string } }
	}
	var computers struct {
		Result struct {
			Computers []struct{ Name, State, Created string }
		}
	}
	r.bed.JSON(&skills, "do", "skill", "action=list")
	r.bed.JSON(&computers, "do", "computer", "action=list")
	return fmt.Sprint(seen, skills, computers)
}

func (r rig) refused(when, says string, attempts []attempt) {
	r.Helper()
	for _, a := range attempts {
		if answer := a.make(); !answer.IsError || !regexp.MustCompile(says).MatchString(answer.Text) {
			r.Errorf("%s, %s, %s: %.400s", a.name, a.how, when, answer.Text)
		} else if strings.Contains(answer.Text, "cubicle approve") {
			r.Errorf("%s, %s, %s, tells the agent how to approve: %s", a.name, a.how, when, answer.Text)
		}
	}
	r.Logf("%s: %d attempts", when, len(attempts))
}

func everyChange(r rig) {
	r.bed.Must("approve", "--minutes", "30")
	r.agent.Must("clipboard", args{"text": "safe"})
	tb := &table{clients: map[string]*testbed.Client{}}
	tb.connect(r)
	models := modelAttempts(r.token("models", "--scope", "operator"), tb.fill(r))
	runs := map[*dialect]string{}
	for _, d := range tb.dialects {
		runs[d] = regexp.MustCompile(`run-\w+`).FindString(r.agent.Must("skill", args{"action": "run", "name": d.name}).Text)
	}
	r.bed.Must("do", "wait", "until=stable", "timeout_s=120")
	before := r.witness()

	r.bed.Must("stop-all")
	r.refused("approved and under the stop switch", "thrown the stop switch",
		slices.DeleteFunc(slices.Concat(tb.changes, tb.elsewhere, models), func(a attempt) bool { return brakeOnly[a.name] }))
	r.bed.Must("resume-all")
	r.bed.Must("approve", "revoke")
	r.refused("without approval", unapproved, slices.Concat(tb.changes, models))
	// The runs were started under the approval, and each of their steps now finds it gone.
	for _, d := range tb.dialects { // They take turns on the computer.
		run := runs[d]
		r.agent.Must("skill", args{"action": "status", "run": run, "wait_s": 40})
		next := args{"action": "continue", "run": run, "inputs": args{"answer": "yes"}}
		for _, row := range d.rows {
			if answer := r.agent.Call("skill", next); !strings.Contains(answer.Text, unapproved) || !strings.Contains(answer.Text, action.WaitInterrupted) {
				r.Fatalf("%s, in a run of %s in the background: %s", row.name, d.name, answer.Text)
			}
			next = args{"action": "skip", "run": run}
		}
		r.agent.Must("skill", args{"action": "cancel", "run": run})
	}

	r.bed.Must("approve", "--minutes", "30")
	r.agent.Must("run_steps", args{"steps": []args{{"do": "safety", "action": "request", "computer": "leak", "minutes": 30, "wait_s": 0}}})
	r.bed.Must("approve", "leak")
	tb.connect(r, config.WindowsPrefix+"DRY_RUN=Yes")
	r.refused("in a dry run", `DRY RUN|"dryRun": ?true`, tb.changes)

	r.bed.Must("do", "wait", "until=stable", "timeout_s=120")
	if after := r.witness(); after != before {
		r.Errorf("something reached the computer:\n%s\nwas\n%s", after, before)
	}
	r.agent.Must("type", args{"text": "approved"})
	r.eventually("the witness's seeing what an approved agent types", func() bool { return strings.Contains(r.witness(), "approved") })
}
