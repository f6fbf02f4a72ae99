package action

import (
	"reflect"
	"slices"
	"testing"
)

func TestEveryActionHasARow(t *testing.T) {
	for _, verb := range Verbs {
		requests := []Request{verb.NewRequest()}
		for _, a := range verb.Arguments() {
			if a.Name != "action" && (a.Name != "until" || verb != Wait) {
				continue
			}
			requests = nil
			for _, word := range a.Enum {
				r := verb.NewRequest()
				reflect.ValueOf(r).Elem().FieldByIndex(a.index).SetString(word)
				requests = append(requests, r)
			}
		}
		for _, r := range requests {
			if op := verb.Op(r); !slices.Contains(Operations, op) {
				t.Errorf("%s has no row in operations.go", op.Name)
			}
		}
	}
}

func TestRowsAgreeWithTheirVerbs(t *testing.T) {
	for _, op := range Operations {
		verb, err := Lookup(op.Verb())
		switch {
		case err != nil:
			t.Errorf("%s: %v", op.Name, err)
		case opsByName[op.Name] != op:
			t.Errorf("%s has two rows", op.Name)
		case verb.Operator != (op.Scope == ScopeOperator):
			t.Errorf("%s and its verb disagree on whether it is the operator's", op.Name)
		case op.Is(Guest) && !verb.Guest:
			t.Errorf("%s is forwarded, but its verb does not run in a guest", op.Name)
		case op.Is(Quiet) && op.Class != Read:
			t.Errorf("%s is a change that the journal would miss", op.Name)
		case op.Is(Overrides) && op.Scope != ScopeOperator:
			t.Errorf("%s lets an agent lift a gate", op.Name)
		}
	}
}

func TestArgumentsChooseTheOperation(t *testing.T) {
	for want, r := range map[string]Request{
		"click":                  &ClickRequest{},
		"computer.destroy":       &ComputerRequest{Action: "destroy"},
		"look.save":              &LookRequest{SaveTo: "a.png"},
		"clipboard.write":        &ClipboardRequest{Text: new("")},
		"wait.job":               &WaitRequest{Until: "job", Job: "j1"},
		"wait.host_job":          &WaitRequest{Until: "job", Value: "start-default"},
		"wait.handoff":           &WaitRequest{Until: "job", Job: ScreenJob},
		"wait.text":              &WaitRequest{Until: "text", Value: "run-of-the-mill"},
		"process.kill_skill_run": &ProcessRequest{Action: "kill", Job: RunPrefix + "1"},
		"network.cut":            &NetworkRequest{Action: "set", Rules: "OFF"},
		"skill.export_folder":    &SkillRequest{Action: "export", Path: "out"},
	} {
		if op := OpOf(r); op != opsByName[want] {
			t.Errorf("%+v is %s, want %s", r, op.Name, want)
		}
	}
	if op := OpOf(&ComputerRequest{Action: "melt"}); op.AllowedTo(ScopeUse) || op.Class == Read {
		t.Errorf("an unknown action got %+v", op)
	}
}
