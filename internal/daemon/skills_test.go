package daemon_test

import (
	"encoding/json"
	"strings"
	"testing"
)

// saveSkill saves a skill from its spec, as an agent.
func (r *rig) saveSkill(name, spec string) {
	r.t.Helper()
	r.must("skill", args{"action": "save", "name": name, "description": "For a test.", "spec": json.RawMessage(spec)})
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
