package daemon_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

// trajectory gives each step as "EPISODE VERB OBSERVATION".
func (r *rig) trajectory(actor action.Actor, computer, episode string) (string, error) {
	request := &action.TrajectoryRequest{Episode: episode}
	action.SetComputer(request, computer)
	var out bytes.Buffer
	_, err := r.client.Do(r.t.Context(), &action.Call{Verb: action.Trajectory, Request: request, Actor: actor, Streams: &action.Streams{Out: &out}})
	var steps []string
	for line := range bytes.Lines(out.Bytes()) {
		var step action.TrajectoryStep
		if err := json.Unmarshal(line, &step); err != nil || step.Version != 1 {
			r.t.Fatalf("a line is %s", line)
		}
		first, _, _ := strings.Cut(step.Observation, "\n")
		steps = append(steps, strings.TrimSpace(fmt.Sprint(step.Episode, " ", step.Verb, " ", first)))
	}
	return strings.Join(steps, "; "), err
}

func TestATrajectoryHasItsEpisodesAndOutlastsItsComputer(t *testing.T) {
	r := newRig(t)
	agent := action.Actor{Name: "agent"}
	mark := func(arguments args) {
		arguments["computer"] = "work"
		r.operator("episode", arguments)
	}
	r.must("computer", args{"action": "launch", "computer": "work"})
	mark(args{"action": "start", "name": "one"})
	r.must("exec", args{"computer": "work", "command": "a"})
	r.must("exec", args{"command": "elsewhere"})
	mark(args{"action": "end", "data": args{"score": 1}})
	r.must("exec", args{"computer": "work", "command": "b"})
	mark(args{"action": "start", "name": " two "})
	r.restart()
	r.refused(action.NotFound, "read_file", args{"computer": "work", "path": "missing"})
	r.operator("network", args{"action": "set", "computer": "work", "rules": "off"})
	r.must("computer", args{"action": "destroy", "computer": "work", "purge": true})

	const one = "one episode; one exec a; one episode"
	const two = "two episode; two read_file not_found: there is no file /workspace/missing; two computer"
	for episode, want := range map[string]string{"": "computer; " + one + "; exec b; " + two, "one": one, "two": two} {
		if got, err := r.trajectory(agent, "Work", episode); got != want {
			t.Errorf("episode %q is\n%s (%v), want\n%s", episode, got, err, want)
		}
	}
	if got, _ := r.trajectory(action.Actor{Name: "cli", Operator: true}, "work", "two"); !strings.Contains(got, "two network") {
		t.Errorf("the operator's own call is missing from %s", got)
	}
	for computer, episode := range map[string]string{"work": "three", "never": ""} {
		if _, err := r.trajectory(agent, computer, episode); !action.Is(err, action.NotFound) {
			t.Errorf("%s %s gave %v", computer, episode, err)
		}
	}
}

func TestATrajectoryIsWholeAcrossPages(t *testing.T) {
	r := newRig(t)
	for n := range 450 {
		r.operator("episode", args{"action": "start", "name": fmt.Sprint(n)})
	}
	got, err := r.trajectory(action.Actor{Name: "agent"}, "default", "")
	if strings.Count(got, "episode") != 450 || !strings.Contains(got, "199 episode; 200 episode") {
		t.Errorf("it is %s (%v)", got, err)
	}
}

func TestWhatAnAgentSawIsStoredWithoutCredentials(t *testing.T) {
	r := newRig(t)
	r.feed(&action.Streams{In: strings.NewReader("private-stored")}, "set_secret", args{"name": "KEY", "exec": true})
	r.must("exec", args{"command": "show", "secrets": []string{"KEY"}, "env": []string{"TOKEN=private-variable"}})
	r.must("write_file", args{"path": "settings", "content": "lasting-value"})
	r.must("computer", args{"action": "set_env", "env": []string{"LASTING=lasting-value"}})
	r.must("read_file", args{"path": "settings"})
	r.must("type", args{"text": "private-typed", "hide": true})
	r.must("clipboard", args{"text": "private-copied"})

	got, err := r.trajectory(action.Actor{Name: "agent"}, "default", "")
	if !strings.Contains(got, "exec show TOKEN=[not kept] KEY=[secret:KEY]") || !strings.Contains(got, "read_file [not kept]") {
		t.Errorf("it is %s (%v)", got, err)
	}
	files, _ := filepath.Glob(filepath.Join(r.cfg.Home, "journal.db*"))
	for _, file := range files {
		if data, _ := os.ReadFile(file); bytes.Contains(data, []byte("private-")) {
			t.Errorf("%s holds a credential", file)
		}
	}
}
