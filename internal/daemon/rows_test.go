package daemon_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/fake"
)

// enterSkill gets stuck, after it has filled in its form, for a row whose gate is not a file.
const enterSkill = `{"inputs": {"who": {"required": true}, "gate": {"default": "open"}, "count": {"type": "integer"}}, "procedures": {"main": {"steps": [
	{"do": "write_file", "path": "form", "content": "{{who}}", "append": true},
	{"do": "check", "file": "{{gate}}"},
	{"do": "read_file", "path": "form", "save": {"entered": "content"}},
	{"do": "write_file", "path": "form", "content": ""}]}}}`

func newBatchRig(t *testing.T) *rig {
	r := newRig(t)
	r.saveSkill("enter", enterSkill)
	r.must("write_file", args{"path": "open", "content": "yes"})
	return r
}

func wantRows(t *testing.T, run *action.SkillRun, want ...string) {
	t.Helper()
	var got []string
	for _, row := range run.Rows {
		got = append(got, strings.TrimSpace(row.Status+" "+row.Outputs["entered"]))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the rows are %q, want %q:\n%s", got, want, run.Text())
	}
}

func TestAStuckRowHoldsUpNoOther(t *testing.T) {
	r := newBatchRig(t)
	const rows = "Who;Gate;Count\nAda;open;1\nBob;shut;\n=1+1;open;3\nDan;shut;4\nEve;open;5\n"
	start := args{"action": "run", "name": "enter", "rows": rows, "forks": 2}
	batch := r.runs(action.RunNeedsHelp, start)
	wantRows(t, batch, "succeeded Ada", "needs_help", "succeeded =1+1", "needs_help", "succeeded Eve")
	if again := r.runs(action.RunNeedsHelp, start); again.ID != batch.ID {
		t.Errorf("the same rows began a second batch")
	}

	r.refused(action.Invalid, "skill", args{"action": "retry", "run": batch.ID})
	r.refused(action.Invalid, "skill", args{"action": "retry", "run": batch.ID, "row": 1})
	r.runs(action.RunNeedsHelp, args{"action": "retry", "run": batch.ID, "row": 2, "inputs": args{"gate": "open"}})
	batch = r.runs(action.RunSucceeded, args{"action": "skip", "run": batch.ID, "row": 4})
	wantRows(t, batch, "succeeded Ada", "succeeded Bob", "succeeded =1+1", "skipped", "succeeded Eve")
	snapshots := r.operator("snapshot", args{"action": "list"}).(*action.SnapshotResult).Snapshots
	if len(r.states()) != 1 || len(snapshots) != 0 {
		t.Errorf("the batch has left %v and %v", r.states(), snapshots)
	}

	table := r.skill(args{"action": "status", "run": batch.ID, "part": "table"}).Table
	cells, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(table, "\uFEFF"))).ReadAll()
	if err != nil || len(cells) != 6 || !slices.Equal(cells[3][:6], []string{"3", "succeeded", "3", "open", "'=1+1", "'=1+1"}) {
		t.Errorf("the table is %q, %v", cells, err)
	}
}

func TestEveryRowIsCheckedFirst(t *testing.T) {
	r := newBatchRig(t)
	for _, rows := range []string{"who,count\nAda,1\nBob,many\n", "gate\nopen\n", "who\n"} {
		r.refused(action.Invalid, "skill", args{"action": "run", "name": "enter", "rows": rows})
	}
	r.refused(action.NotFound, "read_file", args{"path": "form"})

	r.must("write_file", args{"path": "people.csv", "content": "who\nAda\nBob\n"})
	batch := r.runs(action.RunSucceeded, args{"action": "run", "name": "enter", "path": "people.csv"})
	wantRows(t, batch, "succeeded Ada", "succeeded Bob")
	if batch.Inputs["gate"] != "open" {
		t.Errorf("the batch does not show the default that it used: %v", batch.Inputs)
	}
}

func TestABatchWaitsWhenRowAfterRowIsStuck(t *testing.T) {
	r := newBatchRig(t)
	batch := r.runs(action.RunNeedsHelp, args{"action": "run", "name": "enter", "rows": "who,gate\n" + strings.Repeat("Ada,shut\n", 7)})
	wantRows(t, batch, append(slices.Repeat([]string{"needs_help"}, 5), "queued", "queued")...)
	batch = r.runs(action.RunCancelled, args{"action": "cancel", "run": batch.ID})
	wantRows(t, batch, append(slices.Repeat([]string{"needs_help"}, 5), "cancelled", "cancelled")...)
}

func TestABatchOutlivesItsDaemonAndRepeatsNoRow(t *testing.T) {
	r := newRig(t)
	r.saveSkill("enter", `{"inputs": {"who": {}}, "procedures": {"main": {"steps": [
		{"do": "write_file", "path": "note", "content": "{{who}};", "append": true},
		{"do": "use", "procedure": "{{who}}", "optional": true}]},
		"3": {"steps": [{"do": "exec", "command": "`+fake.Endless+`"}]}}}`)
	rows, want := "who\n", ""
	for i := range 30 {
		rows += fmt.Sprintln(i + 1)
		want += fmt.Sprint(i+1, ";")
	}
	id := r.skill(args{"action": "run", "name": "enter", "rows": rows, "wait_s": 0}).Run.ID
	r.until("the third row is under way", func() bool { return len(r.machines.Commands("default")) > 0 })
	r.restart()
	r.until("later rows are under way", func() bool { return r.skill(args{"action": "status", "run": id}).Run.Done > 5 })
	r.restart()

	batch := r.runs(action.RunNeedsHelp, args{"action": "status", "run": id, "wait_s": 100})
	r.holds("default", want)
	if batch.Done != 29 || batch.Rows[2].Status != action.RunNeedsHelp {
		t.Errorf("the third row alone should need a decision:\n%s", batch.Text())
	}
}

func TestAStuckStepIsMended(t *testing.T) {
	r := newRig(t)
	r.saveSkill("note", `{"inputs": {"who": {"required": true}, "gate": {"default": "shut"}}, "procedures": {"main": {"steps": [
		{"do": "check", "file": "{{gate}}"}, {"do": "check", "file": "never"}, {"do": "check", "file": "nor"}, {"do": "type", "text": "{{who}}"}]}}}`)
	r.must("write_file", args{"path": "open", "content": "yes"})
	run := r.skill(args{"action": "status", "run": strings.Fields(r.must("skill", args{"action": "run", "name": "note", "inputs": args{"who": "Ada"}}))[0]}).Run
	if run.Waiting.Words != `Check the file "shut".` {
		t.Errorf("the step is shown as %q", run.Waiting.Words)
	}
	run = r.runs(action.RunNeedsHelp, args{"action": "retry", "run": run.ID, "inputs": args{"gate": "open"}})

	// The second of two clicks finds that the run has moved on.
	remove := args{"action": "skip", "run": run.ID, "at": run.At, "remove": true}
	r.runs(action.RunNeedsHelp, remove)
	r.refused(action.Invalid, "skill", remove)

	lesson := r.operator("lesson", args{"action": "start"}).(*action.LessonResult).Lesson.ID
	r.must("write_file", args{"path": "note", "content": "Dear Ada;", "append": true})
	run = r.runs(action.RunSucceeded, args{"action": "continue", "run": run.ID, "lesson": lesson})
	if run.Skipped != 1 || run.Inputs["gate"] != "open" || len(run.Fixes) != 1 || run.Fixes[0].Author != "cli" {
		t.Fatalf("the run ended as %s", action.JSON(run))
	}

	r.must("skill", args{"action": "save", "name": "note", "rename": args{"who": "name", "gate": "who"}})
	r.refused(action.Exists, "skill", args{"action": "save", "name": "note", "rename": args{"who": "name"}})
	r.runs(action.RunSucceeded, args{"action": "run", "name": "note", "version": 3, "inputs": args{"name": "", "who": "open"}})
	r.holds("default", "Dear Ada;Dear ;")
}

func TestARunNamesARefusedHostBeforeItStarts(t *testing.T) {
	r := newRig(t, "CUBICLE_NETWORK=*.shop.test")
	r.write("default", "")
	const spec = `{"hosts": %s, "procedures": {"main": {"steps": [{"do": "write_file", "path": "note", "content": "ran", "append": true}]}}}`
	r.saveSkill("near", fmt.Sprintf(spec, `["www.shop.test:443"]`))
	r.saveSkill("far", fmt.Sprintf(spec, `["www.shop.test:443", "bank.test:443"]`))
	r.refused(action.Denied, "skill", args{"action": "run", "name": "far"})
	if run := r.runs(action.RunFailed, args{"action": "run", "name": "far", "launch": true}); run.Error.Code != action.Denied || run.Done != 0 {
		t.Errorf("on a new computer it gave %s", run.Text())
	}
	r.runs(action.RunSucceeded, args{"action": "run", "name": "near"})
	r.holds("default", "ran")
}
