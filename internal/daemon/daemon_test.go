package daemon_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/fake"
)

func TestAComputersLife(t *testing.T) {
	r := newRig(t)
	r.write("default", "first")
	r.must("computer", args{"action": "launch", "computer": "other"})
	r.refused(action.NotFound, "read_file", args{"computer": "other", "path": "note"})

	r.must("computer", args{"action": "stop"})
	r.must("computer", args{"action": "suspend", "computer": "other"})
	r.restart()
	want := map[string]string{"default": action.StateStopped, "other": action.StateSuspended}
	if got := r.states(); !maps.Equal(got, want) {
		t.Errorf("a new daemon finds %v, want %v", got, want)
	}

	r.holds("default", "first")
	r.must("computer", args{"action": "destroy", "computer": "other"})
	r.refused(action.NotFound, "read_file", args{"computer": "other", "path": "note"})
	if got := r.states(); len(got) != 1 || got["default"] != action.StateRunning {
		t.Errorf("the computers are %v", got)
	}
}

func TestSnapshotsAndForks(t *testing.T) {
	r := newRig(t)
	r.write("default", "saved")
	r.must("snapshot", args{"action": "save", "name": "one"})
	r.write("default", "later")

	r.must("snapshot", args{"action": "fork", "name": "one", "as": "twin"})
	r.holds("twin", "saved")
	r.write("twin", "the twin's")
	r.holds("default", "later")

	r.restart()
	r.must("snapshot", args{"action": "restore", "name": "one"})
	r.holds("default", "saved")
	r.holds("twin", "the twin's")
}

func TestTheStopSwitchEndsCallsAndOutlastsTheDaemon(t *testing.T) {
	r := newRig(t)
	r.write("default", "before")
	var call sync.WaitGroup
	call.Go(func() {
		text, failed := r.try("exec", args{"command": fake.Endless})
		if !failed {
			t.Errorf("a command outlasted the stop switch: %s", text)
		}
	})
	r.until("the command runs", func() bool { return len(r.machines.Commands("default")) == 1 })
	r.operator("stop_all", args{})
	call.Wait()

	r.restart()
	r.refused(action.Halted, "write_file", args{"path": "note", "content": "during"})
	r.try("run_steps", args{"steps": []args{{"do": "write_file", "path": "note", "content": "by a step"}}})
	r.operator("resume_all", args{})
	r.holds("default", "before")
}

func TestADryRunChangesNothing(t *testing.T) {
	r := newRig(t, "CUBICLE_DRY_RUN=true")
	r.try("exec", args{"command": "rm note"})
	r.try("run_steps", args{"steps": []args{{"do": "exec", "command": "rm note"}}})
	if ran := r.machines.Commands("default"); len(ran) > 0 {
		t.Errorf("these ran: %q", ran)
	}
	if !slices.ContainsFunc(r.journal(), func(e action.Entry) bool { return e.Verb == "exec" && e.Outcome == action.OutcomeDryRun }) {
		t.Errorf("the journal has no dry run: %+v", r.journal())
	}
}

func TestEachStepPassesTheGateAndAFailureEndsTheRun(t *testing.T) {
	r := newRig(t)
	_, failed := r.try("run_steps", args{"steps": []args{
		{"do": "exec", "command": "one"},
		{"do": "read_file", "path": "missing"},
		{"do": "exec", "command": "two"},
	}})
	if ran := r.machines.Commands("default"); !failed || !slices.Equal(ran, []string{"one"}) {
		t.Errorf("failed: %v; these ran: %q", failed, ran)
	}

	outcomes := map[string]string{}
	for _, e := range r.journal() {
		outcomes[e.Verb] = e.Outcome
	}
	if outcomes["exec"] != action.OutcomeOK || outcomes["read_file"] != string(action.NotFound) {
		t.Errorf("the journal has %v", outcomes)
	}
}

func TestASecretReachesTheGuestAndNothingElse(t *testing.T) {
	const value = "correct-horse-battery"
	r := newRig(t)
	r.feed(&action.Streams{In: strings.NewReader(value)}, "set_secret", args{"name": "TOKEN", "exec": true})
	text := r.must("exec", args{"command": "env", "secrets": []string{"TOKEN"}})
	if !strings.Contains(text, "TOKEN=") || strings.Contains(text, value) {
		t.Errorf("the reply is %q", text)
	}
	entries, _ := json.Marshal(r.journal())
	if strings.Contains(string(entries), value) {
		t.Errorf("the journal has the secret: %s", entries)
	}
}

// The race detector is the main judge here. Whatever the order, each computer must then still work.
func TestCallsAtOnceLeaveEveryComputerUsable(t *testing.T) {
	r := newRig(t, "CUBICLE_RATE_LIMIT=0")
	names := []string{"a", "b", "c"}
	calls := []struct{ tool, action string }{
		{"computer", "launch"}, {"computer", "start"}, {"computer", "stop"}, {"computer", "suspend"}, {"computer", "resume"},
		{"computer", "reset"}, {"computer", "destroy"}, {"computer", "status"}, {"computer", "list"},
		{"snapshot", "save"}, {"snapshot", "restore"}, {"snapshot", "list"}, {"exec", ""}, {"run_steps", ""},
	}
	var agents sync.WaitGroup
	for agent := range uint64(6) {
		random := rand.New(rand.NewPCG(1, agent))
		agents.Go(func() {
			for range 40 {
				call := calls[random.IntN(len(calls))]
				arguments := args{"computer": names[random.IntN(len(names))]}
				switch call.tool {
				case "exec":
					arguments["command"] = "true"
				case "run_steps":
					arguments["steps"] = []args{{"do": "exec", "command": "true"}}
				default:
					arguments["action"] = call.action
				}
				r.try(call.tool, arguments)
			}
		})
	}
	agents.Wait()

	for i, name := range names {
		if r.states()[name] == "" {
			r.must("computer", args{"action": "launch", "computer": name})
		}
		r.write(name, fmt.Sprint(i))
	}
	for i, name := range names {
		r.holds(name, fmt.Sprint(i))
	}
	machines, _ := r.machines.List(t.Context())
	running := 0
	for _, m := range machines {
		if m.Running {
			running++
		}
	}
	if running != len(names) {
		t.Errorf("%d machines run for %d computers", running, len(names))
	}
}
