package fleet_test

import (
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

func (h *home) setNetwork(computer, rules string) {
	h.t.Helper()
	h.must(operator, "network", `{"action":"set","computer":"`+computer+`","rules":"`+rules+`"}`)
}

func TestAPolicyHoldsWhereverASnapshotGoes(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "vault", "")
	h.must(agent, "snapshot", `{"action":"save","computer":"vault","name":"early"}`)
	h.do(agent, "reset", "vault", "")
	h.setNetwork("vault", "a.test")
	h.must(operator, "save_template", `{"name":"early"}`)
	h.do(agent, "destroy", "vault", "")

	h.do(agent, "launch", "restored", "")
	h.wantReach("restored", hosts...)
	h.must(agent, "snapshot", `{"action":"restore","name":"early","computer":"restored"}`)
	h.must(agent, "snapshot", `{"action":"fork","computer":"restored","as":"forked"}`)
	h.do(agent, "launch", "templated", `,"template":"early"`)
	h.do(agent, "launch", "vault", "")
	h.restart()
	for _, name := range []string{"restored", "forked", "templated", "vault"} {
		h.refused(action.Denied, agent, "computer", `{"action":"network","computer":"`+name+`","network":"b.test"}`)
		if shown := h.do(agent, "network", name, `,"network":"on"`).Network; shown.Ceiling != "a.test" {
			t.Errorf("%s shows %s", name, shown)
		}
		h.wantReach(name, "a.test")
	}

	h.must(operator, "network", `{"action":"allow","computer":"forked","rules":"b.test"}`)
	h.wantReach("forked", "a.test", "b.test")
	h.setNetwork("restored", "on")
	h.wantReach("restored", hosts...)
	h.wantReach("templated", "a.test")
}

func TestAPolicyHoldsForVolumesAndComesOffWithIt(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "vault", `,"volumes":["shared"]`)
	h.do(agent, "launch", "near", `,"volumes":["shared:ro","relay"]`)
	h.do(agent, "launch", "far", `,"volumes":["relay:ro"]`)
	h.do(agent, "launch", "apart", "")
	cut := h.must(operator, "network", `{"action":"set","computer":"vault","rules":"off"}`).Result.(*action.NetworkResult)
	if got := strings.Join(cut.Others, " "); got != "far near" {
		t.Errorf("the cut names %q", got)
	}
	h.wantReach("near")
	h.wantReach("far")
	h.wantReach("apart", hosts...)
	h.setNetwork("vault", "a.test")
	h.wantReach("far", "a.test")

	// The volume keeps the bound when its writer has gone.
	h.do(agent, "destroy", "vault", "")
	h.do(agent, "stop", "apart", "")
	h.do(agent, "start", "apart", `,"volumes":["shared:ro"]`)
	h.wantReach("apart", "a.test")
	h.do(operator, "launch", "airlock", `,"volumes":["shared:ro"],"network":"on"`)
	h.wantReach("airlock", hosts...)
}

func TestAnAgentLaunchesNothingWiderThanDefault(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "online", "")
	h.setNetwork("default", "a.test")
	h.do(agent, "launch", "launched", "")
	h.must(agent, "snapshot", `{"action":"fork","computer":"online","as":"forked"}`)
	h.do(agent, "destroy", "default", "")
	h.do(agent, "launch", "later", "")
	h.write("default", "again")
	for _, name := range []string{"launched", "forked", "later", "default"} {
		h.wantReach(name, "a.test")
	}
	h.do(operator, "launch", "operators", "")
	h.wantReach("operators", hosts...)
}

func TestAForksNameDoesNotKeepItsParentsPolicy(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "vault", `,"network":"off"`)
	h.do(operator, "launch", "online", "")
	h.must(agent, "snapshot", `{"action":"fork","computer":"vault"}`)
	h.wantReach("fork-1")
	h.do(agent, "destroy", "fork-1", "")
	h.must(agent, "snapshot", `{"action":"fork","computer":"online"}`)
	h.wantReach("fork-1", hosts...)
}

func TestTheOperatorSetsAllComputersAtOnce(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "one", `,"network":"a.test"`)
	h.do(agent, "launch", "two", "")
	h.must(operator, "network", `{"action":"set","all":true,"rules":"off"}`)
	h.do(agent, "launch", "three", "")
	h.write("default", "new")
	for _, c := range h.All() {
		h.wantReach(c.Name)
	}
	h.must(operator, "network", `{"action":"allow","all":true,"rules":"b.test"}`)
	for _, c := range h.All() {
		h.wantReach(c.Name, "b.test")
	}
}

func TestOnlyAPersonUndoesAPersonsNarrowing(t *testing.T) {
	h := newHome(t)
	h.do(agent, "network", "default", `,"network":"a.test,b.test"`)
	h.do(person, "network", "default", `,"network":"off","narrow":true`)
	for _, policy := range []string{"on", "a.test"} {
		h.refused(action.Denied, agent, "computer", `{"action":"network","network":"`+policy+`"}`)
	}
	h.do(agent, "reset", "default", "")
	h.must(agent, "snapshot", `{"action":"fork","as":"twin"}`)
	h.do(agent, "launch", "other", "")
	for _, c := range h.All() {
		h.wantReach(c.Name)
	}
	if said := h.must(agent, "exec", `{"command":"true"}`).Text(); !strings.Contains(said, "a person") || strings.Contains(said, "network=on") {
		t.Errorf("the refusal reads: %s", said)
	}

	h.do(person, "network", "default", `,"network":"a.test,b.test","narrow":true`)
	h.wantReach("default", "a.test", "b.test")
	h.wantReach("other", hosts...)
	h.do(agent, "network", "default", `,"network":"on"`) // That narrowing was the agent's own.
	h.wantReach("default", hosts...)
}

func TestAnAgentChangesNoMountOfTheOperators(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "work", `,"volumes":["docs:/docs:ro"]`)
	h.do(agent, "stop", "work", "")
	for _, volumes := range []string{`"docs:/docs"`, `"docs:/docs:ro","docs:/again"`, `"other:/docs"`} {
		h.refused(action.Denied, agent, "computer", `{"action":"start","computer":"work","volumes":[`+volumes+`]}`)
	}
	h.refused(action.Denied, agent, "computer", `{"action":"launch","volumes":["docs"]}`)
	docs := action.Mount(backend.Mount{Volume: "docs", Target: "/docs"})
	if mounts := h.do(agent, "start", "work", `,"volumes":["docs:/docs:ro","own"]`).Mounts; len(mounts) != 2 || mounts[0] != docs {
		t.Errorf("the mounts are %v", mounts)
	}
	h.do(agent, "stop", "work", "")
	if mounts := h.do(agent, "start", "work", `,"volumes":["none"]`).Mounts; len(mounts) != 1 || mounts[0] != docs {
		t.Errorf("the mounts are %v", mounts)
	}
	h.do(agent, "launch", "next", `,"volumes":["own"]`)
}

func TestWhatOnlyNarrows(t *testing.T) {
	h := newHome(t)
	h.setNetwork("default", "*.a.test,b.test:443,!x.a.test")
	for rules, want := range map[string]bool{
		"off": true, "b.test:443": true, "y.a.test": true, "*.a.test,!x.a.test": true,
		"on": false, "b.test": false, "x.a.test": false, "*.a.test": false, "10.0.0.1": false,
	} {
		call := &action.Call{Verb: action.Network, Request: &action.NetworkRequest{Action: "set", Rules: rules}, Actor: operator}
		if h.Narrows(call) != want {
			t.Errorf("setting %s narrows: %v", rules, !want)
		}
	}
}
