package daemon_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

// saveSkill saves a skill from its spec, as an agent.
func (r *rig) saveSkill(name, spec string) {
	r.t.Helper()
	r.must("skill", args{"action": "save", "name": name, "description": "For a test.", "spec": json.RawMessage(spec)})
}

// skill calls the verb as the operator.
func (r *rig) skill(arguments args) *action.SkillResult {
	r.t.Helper()
	return r.operator("skill", arguments).(*action.SkillResult)
}

// runs calls the verb, and checks the status of the run that it gives.
func (r *rig) runs(status string, arguments args) *action.SkillRun {
	r.t.Helper()
	run := r.skill(arguments).Run
	if run.Status != status {
		r.t.Fatalf("%v did not give %s:\n%s", arguments, status, run.Text())
	}
	return run
}

const noteSkill = `{"inputs": {"who": {"required": true, "example": "Ada"}}, "procedures": {"main": {"steps": [
	{"do": "write_file", "path": "form", "content": "{{who}}"},
	{"do": "check", "file": "ready"},
	{"do": "read_file", "path": "form", "save": {"form": "content"}},
	{"do": "write_file", "path": "note", "content": "{{form}};", "append": true}]}}}`

func TestAStuckRunKeepsItsComputer(t *testing.T) {
	r := newRig(t)
	r.saveSkill("note", noteSkill)
	first := r.runs(action.RunNeedsHelp, args{"action": "run", "name": "note", "inputs": args{"who": "Ada"}})
	second := r.runs(action.RunQueued, args{"action": "run", "name": "note", "inputs": args{"who": "Bob"}})
	r.restart()
	r.runs(action.RunQueued, args{"action": "status", "run": second.ID, "wait_s": 0.05})

	r.must("write_file", args{"path": "ready", "content": "yes"})
	r.runs(action.RunSucceeded, args{"action": "retry", "run": first.ID})
	r.runs(action.RunSucceeded, args{"action": "status", "run": second.ID, "wait_s": 60})
	r.holds("default", "Ada;Bob;")
}

func TestVersionsAreProposedApprovedAndRolledBack(t *testing.T) {
	r := newRig(t)
	wantStates := func(want ...string) {
		t.Helper()
		var states []string
		for _, v := range slices.Backward(r.skill(args{"action": "versions", "name": "note"}).Versions) {
			states = append(states, v.State)
		}
		if !slices.Equal(states, want) {
			t.Fatalf("the versions are %v, want %v", states, want)
		}
	}
	r.saveSkill("note", noteSkill)
	r.saveSkill("note", `{"checks": [{"name": "writes", "steps": [{"do": "write_file", "path": "ready", "content": "yes"}, {"do": "use"}]}]}`)
	r.refused(action.Denied, "skill", args{"action": "approve", "name": "note", "version": 2})
	r.runs(action.RunFailed, args{"action": "rehearse", "name": "note", "version": 1})
	r.runs(action.RunSucceeded, args{"action": "rehearse", "name": "note"})
	r.must("skill", args{"action": "approve", "name": "note", "version": 2})
	wantStates("old", "current")
	r.refused(action.Invalid, "skill", args{"action": "reject", "name": "note", "version": 2})
	r.must("skill", args{"action": "rollback", "name": "note"})
	r.must("skill", args{"action": "reject", "name": "note", "version": 2})
	wantStates("current", "rejected")

	r.must("skill", args{"action": "archive", "name": "note"})
	r.refused(action.NotFound, "skill", args{"action": "run", "name": "note", "version": 1, "inputs": args{"who": "Ada"}})
	r.must("skill", args{"action": "unarchive", "name": "note"})
	r.must("skill", args{"action": "import", "name": "copy", "zip_b64": r.skill(args{"action": "export", "name": "note"}).Zip})
	if steps := r.skill(args{"action": "get", "name": "copy"}).Content.Spec.Procedures["main"].Steps; len(steps) != 4 {
		t.Errorf("the copy has the steps %v", steps)
	}
}

func TestALessonBecomesASkill(t *testing.T) {
	r := newRig(t)
	r.must("skill", args{"action": "lesson_start", "title": "Greet"})
	r.write("default", "Hello Ada")
	r.must("skill", args{"action": "lesson_pause"})
	r.write("default", "not recorded")
	r.restart()
	r.must("skill", args{"action": "lesson_resume"})
	r.must("write_file", args{"path": "note", "content": "!", "append": true})
	r.must("skill", args{"action": "lesson_finish"})
	if inbox := r.skill(args{"action": "inbox"}).Inbox; len(inbox) != 1 || inbox[0].Kind != action.InboxLessonReady {
		t.Errorf("the inbox has %+v", inbox)
	}

	r.must("skill", args{"action": "lesson_draft", "inputs": args{"who": "Ada"}})
	r.runs(action.RunSucceeded, args{"action": "run", "name": "greet", "version": 1, "inputs": args{"who": "O'Brien"}})
	r.holds("default", "Hello O'Brien!")
	if inbox := r.skill(args{"action": "inbox"}).Inbox; len(inbox) != 0 {
		t.Errorf("the inbox still has %+v", inbox)
	}
}

func TestAConfinedTokenLearnsNothingFromSkills(t *testing.T) {
	r := newRig(t)
	r.must("computer", args{"action": "launch", "computer": "vault"})
	r.write("vault", "a note")
	r.must("skill", args{"action": "lesson_save", "name": "recent", "description": "Notes.", "last": 1, "computer": "vault"})
	r.saveSkill("probe", `{"inputs": {"word": {}}, "procedures": {"main": {"steps": [{"do": "check", "file": "{{word}}"}]}}}`)
	r.runs(action.RunFailed, args{"action": "rehearse", "name": "probe", "computer": "vault", "inputs": args{"word": "vault-plans"}})
	r.runs(action.RunNeedsHelp, args{"action": "run", "name": "probe", "computer": "vault", "inputs": args{"word": "vault-plans"}})

	token := r.operator("token", args{"action": "create", "name": "narrow", "computers": []string{"default"}}).(*action.Credentials).Credentials[0]
	actor := action.Actor{Name: token.Name, Grant: &action.Grant{ID: token.ID, Scope: action.ScopeUse, Computers: token.Computers}}
	for _, request := range []*action.SkillRequest{
		{Action: "inbox"}, {Action: "runs"}, {Action: "list"}, {Action: "versions", Name: "recent"},
		{Action: "versions", Name: "probe"}, {Action: "get", Name: "probe"}, {Action: "export", Name: "probe"},
	} {
		reply, err := r.client.Do(t.Context(), &action.Call{Verb: action.SkillVerb, Request: request, Actor: actor})
		if err != nil || strings.Contains(action.JSON(reply), "vault") {
			t.Errorf("%s gave %s, %v", request.Action, action.JSON(reply), err)
		}
	}
	if inbox := action.JSON(r.skill(args{"action": "inbox"})); !strings.Contains(inbox, "vault-plans") {
		t.Errorf("the operator's inbox lacks the cause: %s", inbox)
	}
}

func TestADamagedDatabaseStopsOnlyItsOwnPart(t *testing.T) {
	skills, lessons := args{"action": "list"}, args{"action": "lesson_list"}
	for file, calls := range map[string][2]args{"skills.db": {skills, lessons}, "lessons.db": {lessons, args{"action": "inbox"}}} {
		t.Run(file, func(t *testing.T) {
			r := newRig(t)
			r.stop()
			path, damage := filepath.Join(r.cfg.Home, file), strings.Repeat("no database", 1000)
			err := os.WriteFile(path, []byte(damage), 0o600)
			if err != nil {
				t.Fatal(err)
			}

			r.start()
			r.refused(action.Unavailable, "skill", calls[0])
			r.must("skill", calls[1])
			r.must("run_steps", args{"steps": []args{{"do": "write_file", "path": "note", "content": "still here"}}})
			r.holds("default", "still here")
			r.operator("stop_all", args{})
			if left, _ := os.ReadFile(path); string(left) != damage {
				t.Error("the damaged file was changed")
			}
		})
	}
}

func TestTheJournalHasNoVariableOfASkillsSteps(t *testing.T) {
	r := newRig(t)
	const value = "hunter2"
	written := []args{
		{"do": "exec", "command": "listed", "env": []string{"KEY=" + value}},
		{"do": "exec", "cmd": []string{"named"}, "env": args{"KEY": value}},
	}
	r.must("run_steps", args{"steps": written})
	r.must("skill", args{"action": "run", "steps": written})
	r.saveSkill("deploy", `{"inputs": {"key": {}}, "procedures": {"main": {"steps": [
		{"do": "exec", "command": "stored", "env": ["FIXED=`+value+`", "KEY={{key}}"]}]}}}`)
	r.must("skill", args{"action": "run", "name": "deploy", "inputs": args{"key": value}})

	journal, _ := json.Marshal(r.journal())
	if strings.Contains(string(journal), value) || strings.Count(string(journal), "KEY=") != 5 {
		t.Errorf("the journal holds the value, or lacks a step: %s", journal)
	}
}
