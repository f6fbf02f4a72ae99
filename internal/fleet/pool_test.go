package fleet_test

import (
	"context"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

func (m *machines) Current(string) (string, error) { return "image", nil }

func (m *machines) Rename(ctx context.Context, _ backend.Spec) error {
	return m.r.step(ctx, "rename", func() {})
}

func (h *home) awaitPool(want string) {
	h.t.Helper()
	listed := func() string { return h.must(operator, "pool", `{"action":"list"}`).Text() }
	if !poll.Within(h.t.Context(), time.Minute, 10*time.Millisecond, func() bool { return listed() == want }) {
		h.t.Fatalf("the pools are %q, want %q", listed(), want)
	}
}

func TestAForkTakesAWarmComputerOfItsOwnSnapshot(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "vault", `,"network":"a.test","env":["A=1"],"size":"1c1g"`)
	h.write("vault", "saved")
	h.must(operator, "snapshot", `{"action":"save","computer":"vault","name":"ready"}`)
	h.refused(action.NotFound, operator, "pool", `{"action":"set","name":"redy","count":2}`)
	h.must(operator, "pool", `{"action":"set","name":"Ready","count":2}`)
	h.restart()
	h.awaitPool("ready: 2 of 2 started")
	h.happened()

	h.do(agent, "launch", "plain", `,"env":["A=1"],"size":"1c1g"`)
	h.wantFile("plain", "saved", false)
	h.expect("")
	h.must(agent, "snapshot", `{"action":"fork","name":"ready","as":"twin"}`)
	h.expect("rename")
	h.wantFile("twin", "saved", true)
	h.wantReach("twin", "a.test")
	h.awaitPool("ready: 2 of 2 started")

	h.must(operator, "pool", `{"action":"set","name":"ready","count":1}`)
	h.wantMachines(4)
	h.must(operator, "snapshot", `{"action":"delete","name":"ready"}`)
	h.must(agent, "snapshot", `{"action":"save","computer":"plain","name":"ready"}`)
	h.wantMachines(3)
	h.awaitPool("There are no pools.")
}

func TestALaunchTakesAWarmComputerOfItsTemplate(t *testing.T) {
	h := newHome(t)
	h.write("default", "saved")
	h.must(operator, "save_template", `{"name":"base"}`)
	h.must(operator, "pool", `{"action":"set","name":"base","count":1}`)
	h.must(operator, "pool", `{"action":"set","name":"headless","count":1}`)
	h.awaitPool("base: 1 of 1 started\nheadless: 1 of 1 started")
	h.do(agent, "launch", "a", `,"template":"base"`)
	if b := h.do(agent, "launch", "b", `,"template":"headless"`); b.Template != "headless" {
		t.Errorf("b is %s", b.Text())
	}
	h.expect("rename rename")
	h.wantFile("a", "saved", true)
	h.wantFile("b", "saved", false)
}
