package daemon_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/fake"
)

// The test's token is confined to the computer "mine". All that belongs to the other has "zebra" in it.
func TestAConfinedTokenLearnsNothingOfOtherComputers(t *testing.T) {
	r := newRig(t)
	r.instead = withVolume{r.machines}
	r.restart()
	foreign := r.furnish("zebra")
	r.operator("computer", args{"action": "launch", "computer": "mine"})
	r.write("mine", "own")
	token := r.operator("token", args{"action": "create", "name": "t", "computers": []string{"mine"}}).(*action.Credentials).Credentials[0]
	actor := action.Actor{Name: token.Name, Grant: &action.Grant{ID: token.ID, Scope: token.Scope, Computers: token.Computers}}
	before := r.standing("zebra")

	// values holds what a request is built from: something plain, or else something of the other computer's.
	values := map[string][]any{
		"name": {"shared", "zebra-saved"}, "to": {"zebra-saved"}, "as": {"zebra"}, "template": {"zebra-template"}, "snapshot": {"zebra-saved"},
		"run": {foreign["run"]}, "lesson": {foreign["lesson"]}, "link": {foreign["link"]},
		"job":     {"j1", "start-zebra", foreign["run"], foreign["handoff"]},
		"volumes": {[]string{"zebra-volume:/v"}}, "skill": {"shared"}, "launch": {true}, "version": {1}, "frame": {1},
		"mode": {"view", "fast", "on", "quick", "real", "trace"}, "input": {true}, "screen_only": {true}, "work": {true},
		"text": {"a"}, "note": {"a"}, "title": {"a"}, "description": {"a"}, "path": {"note"}, "id": {"f1"}, "env": {"A=1"}, "network": {"off"}, "bundle": {"dev"},
		"zip_b64": {"AAAA"}, "steps": {[]args{{"do": "read_file", "path": "note", "computer": "zebra"}}},
	}
	secretsIn := func(text string) []string {
		words := regexp.MustCompile(`[a-z0-9-]+`).FindAllString(text, -1)
		return slices.DeleteFunc(words, func(word string) bool {
			return !strings.Contains(word, "zebra") && !slices.Contains(slices.Collect(maps.Values(foreign)), word)
		})
	}
	tried := map[string]bool{}
	// The token may read back what it has written itself, so the requests that guess at nothing go first.
	var guessed []string
	for _, guessing := range []bool{false, true} {
		for _, verb := range action.Verbs {
			for _, given := range requestsOf(verb, values) {
				guesses := secretsIn(fmt.Sprint(given))
				if len(guesses) > 0 != guessing {
					continue
				}
				guessed = append(guessed, guesses...)
				for _, computer := range []string{"", "mine", "zebra"} {
					op, answer := r.answerTo(actor, verb, given, computer)
					tried[op] = true
					told := slices.DeleteFunc(secretsIn(answer), func(word string) bool { return word == computer || slices.Contains(guessed, word) })
					if len(told) > 0 {
						t.Errorf("%s %v on %q tells of %s: %.400s", op, given, computer, told[0], answer)
					}
				}

				_, existing := r.answerTo(actor, verb, given, "zebra")
				_, absent := r.answerTo(actor, verb, given, "ghost")
				if strings.HasPrefix(existing, "error") && strings.ReplaceAll(existing, "zebra", "ghost") != strings.ReplaceAll(absent, "zebra", "ghost") {
					t.Errorf("%s %v tells a computer that exists from one that does not:\n%s\n%s", verb.Name, given, existing, absent)
				}
			}
		}
	}

	// The gate's own test shows that the rest are refused: the operator's, and those that go to one computer's guest.
	for _, op := range action.Operations {
		if !tried[op.Name] && op.Scope != action.ScopeOperator && !op.Is(action.Guest) {
			t.Errorf("no request for %s was made: add what it needs to values", op.Name)
		}
	}
	if after := r.standing("zebra"); after != before {
		t.Errorf("the other computer has changed:\n%s\n%s", before, after)
	}
}

// withVolume is a backend that has the other computer's volume.
type withVolume struct{ *fake.Backend }

func (withVolume) Volumes(context.Context) ([]string, error)    { return []string{"zebra-volume"}, nil }
func (withVolume) DeleteVolume(context.Context, string) error   { return nil }
func (withVolume) Usage(context.Context) ([]backend.Use, error) { return nil, nil }

// furnish gives a computer one of everything, and returns the ids that do not show its name.
func (r *rig) furnish(name string) map[string]string {
	r.operator("computer", args{"action": "launch", "computer": name, "template": "desktop", "volumes": name + "-volume:/v"})
	r.write(name, name+"-content")
	r.operator("snapshot", args{"action": "save", "computer": name, "name": name + "-saved"})
	r.operator("skill", args{"action": "save", "name": "shared", "description": "For all.", "instructions": "None."})
	steps := []args{{"do": "exec", "command": name + "-output"}, {"do": "read_file", "path": name + "-missing"}}
	run := r.operator("skill", args{"action": "run", "computer": name, "steps": steps}).(*action.SkillResult).Run
	r.operator("lesson", args{"action": "start", "computer": name, "title": name + "-lesson"})
	lessons := r.operator("lesson", args{"action": "list"}).(*action.LessonResult).Lessons
	handoff := r.operator("console", args{"action": "handoff", "computer": name, "note": name + "-note"}).(*action.ConsoleResult)
	return map[string]string{"run": run.ID, "lesson": lessons[0].ID, "handoff": handoff.Job, "link": handoff.Link.ID}
}

// standing describes what furnish has made.
func (r *rig) standing(name string) string {
	return fmt.Sprintln(r.states()[name], r.must("read_file", args{"computer": name, "path": "note"}),
		r.operator("snapshot", args{"action": "list", "computer": name}).Text(),
		r.operator("console", args{"action": "status", "computer": name}).Text(),
		r.operator("links", args{"action": "list", "computer": name}).Text(),
		r.operator("lesson", args{"action": "list", "computer": name}).(*action.LessonResult).Lessons[0].Status,
		r.operator("skill", args{"action": "runs", "computer": name}).(*action.SkillResult).Runs[0].Status)
}

// requestsOf returns valid arguments for an agent's verb: for each operation, one set for each value that it can take.
func requestsOf(verb *action.Verb, values map[string][]any) (valid []args) {
	if verb.Operator {
		return nil
	}
	starts := []args{{}}
	extras := []args{{}, {"name": "shared", "description": "a", "last": 1}}
	for _, a := range verb.Arguments() {
		if a.Enum != nil && a.Required {
			starts = nil
			for _, word := range a.Enum {
				starts = append(starts, args{a.Name: word})
			}
		}
		for _, value := range values[a.Name] {
			extras = append(extras, args{a.Name: value})
		}
	}
	covered := map[string]bool{}
	for _, start := range starts {
		for i, first := range extras {
			for _, second := range extras[:i+1] {
				given := maps.Clone(start)
				maps.Copy(given, first)
				maps.Copy(given, second)
				request, err := decode(verb, given, "mine")
				if err != nil {
					request, err = decode(verb, given, "")
				}
				if err != nil {
					continue
				}
				op := verb.Op(request).Name
				one, other := fmt.Sprint(op, first), fmt.Sprint(op, second)
				if !covered[one] || !covered[other] {
					valid = append(valid, given)
				}
				covered[one], covered[other] = true, true
			}
		}
	}
	return valid
}

func decode(verb *action.Verb, given args, computer string) (action.Request, error) {
	given = maps.Clone(given)
	if slices.ContainsFunc(verb.Arguments(), func(a action.Argument) bool { return a.Name == "computer" }) {
		given["computer"] = computer
	}
	encoded, _ := json.Marshal(given)
	return verb.Decode(encoded)
}

// answerTo makes a call, and returns its operation and all that came back.
func (r *rig) answerTo(actor action.Actor, verb *action.Verb, given args, computer string) (op, answer string) {
	request, err := decode(verb, given, computer)
	if err != nil {
		return "", ""
	}
	call := &action.Call{Verb: verb, Request: request, Actor: actor, Budget: action.Budget{Patience: 20 * time.Millisecond, TextBytes: 9000}}
	if verb == action.SnapshotVerb { // Its refusals come from a job, which always ends.
		call.Budget.Patience = time.Minute
	}
	ctx, cancel := context.WithCancel(r.t.Context())
	defer cancel()
	out := &untilHalt{end: cancel}
	if verb.Streams {
		call.Streams = &action.Streams{In: strings.NewReader(""), Out: out}
	}
	reply, err := r.client.Do(ctx, call)
	if err != nil {
		return call.Op().Name, "error " + err.Error() + out.String()
	}
	encoded, _ := json.Marshal(reply)
	return call.Op().Name, string(encoded) + reply.Text() + out.String()
}

// untilHalt ends a stream of events at the last one that every stream starts with.
type untilHalt struct {
	strings.Builder
	end func()
}

func (u *untilHalt) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte(`"kind":"halt"`)) {
		defer u.end()
	}
	return u.Builder.Write(p)
}

func TestAConfinedTokenUsesOnlyItsOwnSnapshots(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"mine", "other"} {
		r.operator("computer", args{"action": "launch", "computer": name})
		r.write(name, name)
		r.operator("snapshot", args{"action": "save", "computer": name, "name": name})
	}
	token := r.operator("token", args{"action": "create", "name": "t", "computers": []string{"mine", "spare"}}).(*action.Credentials).Credentials[0]
	actor := action.Actor{Name: token.Name, Grant: &action.Grant{ID: token.ID, Scope: token.Scope, Computers: token.Computers}}
	for _, given := range []args{
		{"action": "restore", "name": "Other"}, {"action": "diff", "name": "mine", "to": "other"}, {"action": "delete", "name": "other"},
		{"action": "fork", "name": "other", "as": "spare"},
	} {
		computer := map[any]string{"restore": "mine", "diff": "mine"}[given["action"]]
		if _, answer := r.answerTo(actor, action.SnapshotVerb, given, computer); !strings.HasPrefix(answer, "error not_found") {
			t.Errorf("%v gave %s", given, answer)
		}
	}
	r.holds("mine", "mine")
}
