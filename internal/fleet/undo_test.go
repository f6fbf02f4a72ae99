package fleet_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

func TestEachUndoGoesOneStepBackAndLosesNothing(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "work", `,"env":["A=1"]`)
	h.write("work", "first")
	h.must(operator, "snapshot", `{"action":"save","computer":"work"}`)
	reset := h.do(agent, "reset", "work", "")
	if reset.Kept == nil || time.Until(reset.Kept.Until) < 7*24*time.Hour-time.Hour || !strings.Contains(reset.Text(), "cubicle undo work") {
		t.Errorf("the reset said %s", reset.Text())
	}
	h.wantFile("work", "first", false)
	h.write("work", "second")
	h.must(agent, "snapshot", `{"action":"diff","computer":"work"}`) // The snapshot is still its latest.
	if destroyed := h.do(agent, "destroy", "work", ""); destroyed.Kept == nil || destroyed.State != action.StateDestroyed {
		t.Errorf("the destroy said %s", destroyed.Text())
	}
	h.do(agent, "launch", "work", "")
	h.write("work", "third")
	h.restart()

	h.must(operator, "kept", `{"action":"undo","computer":"work"}`)
	h.wantFile("work", "second", true)
	h.must(operator, "kept", `{"action":"undo","computer":"work"}`)
	h.wantFile("work", "first", true)
	if c := h.do(agent, "status", "work", ""); c.State != action.StateRunning || c.ByAgent || fmt.Sprint(c.Env) != "[A]" {
		t.Errorf("it came back as %+v", c)
	}
	h.refused(action.NotFound, operator, "kept", `{"action":"undo","computer":"work"}`)
	h.must(operator, "kept", `{"action":"undo","id":"`+h.kept()[1].ID+`"}`)
	h.wantFile("work", "third", true)
	h.wantMachines(3)
	h.must(operator, "kept", `{"action":"purge","computer":"work"}`)
	h.wantMachines(1)
}

func TestWhatKeepsNothing(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "purged", "")
	h.refused(action.Denied, agent, "computer", `{"action":"destroy","computer":"purged","purge":true}`)
	h.do(operator, "destroy", "purged", `,"purge":true`)
	h.do(agent, "launch", "own", "")
	h.do(agent, "destroy", "own", `,"purge":true`)
	h.do(agent, "launch", "brief", `,"ttl_s":3600`)
	h.do(agent, "reset", "brief", "")
	h.do(agent, "destroy", "brief", "")
	h.must(agent, "computer", `{"action":"launch","ttl_s":1}`)
	h.wantMachines(0)

	// An agent cannot cut the operator's time short.
	expires := h.do(operator, "launch", "lent", `,"ttl_s":3600`).Expires
	if kept := h.do(agent, "destroy", "lent", "").Kept; kept == nil || kept.Until.Sub(expires).Abs() > time.Second {
		t.Errorf("it would have lasted until %v, and is kept as %+v", expires, kept)
	}
}

func TestWhatIsKeptGoesWhenItsTimeIsUp(t *testing.T) {
	h := newHome(t)
	for _, name := range []string{"old", "new"} {
		h.do(operator, "launch", name, "")
		h.do(operator, "destroy", name, "")
	}
	all, _ := h.store.Kept(t.Context())
	all[1].Until = time.Now().Add(-time.Second)
	h.store.UpdateKept(t.Context(), all[1])
	h.refused(action.NotFound, operator, "kept", `{"action":"undo","computer":"old"}`)
	h.restart()
	h.wantMachines(1)
	h.wantKept("new")
}

func TestTheAgentsOldestGivesWayAndTheOperatorsNever(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "mine", "")
	h.do(agent, "start", "default", "")
	for _, name := range []string{"older", "newer"} {
		h.do(agent, "launch", name, "")
	}
	for _, name := range []string{"mine", "default", "older", "newer"} {
		h.do(agent, "destroy", name, "")
	}
	h.leaveFree(reserve + reserve/2 - 1)
	h.wantMachines(3)
	h.wantKept("newer", "default", "mine")
	h.leaveFree(0)
	h.refused(action.LimitExceeded, agent, "computer", `{"action":"launch"}`)
	h.wantKept("default", "mine")
}

func TestARemoteBackendKeepsFewOfTheAgents(t *testing.T) {
	h := newHome(t)
	h.Close()
	h.machines.traits.Remote = true
	h.restart()
	h.do(operator, "launch", "mine", "")
	h.do(agent, "destroy", "mine", "")
	for n := range 7 {
		h.do(agent, "launch", fmt.Sprint("c", n), "")
		h.do(agent, "destroy", fmt.Sprint("c", n), "")
	}
	h.wantMachines(6)
	h.wantKept("c6", "c5", "c4", "c3", "c2", "mine")
}

func TestWhereNothingCanBeKeptTheOperatorsComputerIsTheirsAlone(t *testing.T) {
	h := newHome(t)
	h.Close()
	h.machines.traits.Disposable = true
	h.restart()
	h.do(operator, "launch", "mine", "")
	h.do(agent, "launch", "theirs", "")
	for _, what := range []string{"stop", "reset", "destroy"} {
		h.refused(action.Denied, agent, "computer", `{"action":"`+what+`","computer":"mine"}`)
		if kept := h.do(agent, what, "theirs", "").Kept; kept != nil {
			t.Errorf("%s claims to keep %+v", what, kept)
		}
	}
	h.do(operator, "destroy", "mine", "")
	h.wantMachines(0)
}

func TestADestroyDoesNotWaitForTheDeletion(t *testing.T) {
	h := newHome(t)
	deleted := make(chan struct{})
	h.locked(func() { h.on["destroy"] = hang(deleted) })
	h.do(agent, "launch", "big", `,"ttl_s":3600`)
	h.do(agent, "destroy", "big", "")
	h.do(agent, "launch", "big", "")
	h.wantMachines(2)
	close(deleted)
	h.wantMachines(1)
}

func TestAnAgentDeletesOnlyAgentsSnapshots(t *testing.T) {
	h := newHome(t)
	h.must(operator, "snapshot", `{"action":"save","name":"backup"}`)
	h.must(agent, "snapshot", `{"action":"save","name":"try"}`)
	h.must(agent, "snapshot", `{"action":"restore","name":"try"}`)
	h.refused(action.Denied, agent, "snapshot", `{"action":"restore","name":"try","discard":true}`)
	h.refused(action.Denied, agent, "snapshot", `{"action":"delete","name":"backup"}`)
	h.refused(action.Denied, agent, "snapshot", `{"action":"delete","name":"before-restore-1"}`)

	h.must(agent, "snapshot", `{"action":"fork","name":"backup","as":"own"}`)
	h.must(agent, "snapshot", `{"action":"restore","name":"try","computer":"own"}`)
	h.must(agent, "snapshot", `{"action":"delete","name":"before-restore-2"}`)
	h.write("own", "scratch")
	h.must(agent, "snapshot", `{"action":"restore","name":"try","computer":"own","discard":true}`)
	h.wantFile("own", "scratch", false)
	h.must(agent, "snapshot", `{"action":"delete","name":"try"}`)
	if ids, _ := h.machines.Snapshots(t.Context()); len(ids) != 2 {
		t.Errorf("the snapshots are %v, want backup and before-restore-1", ids)
	}
}

func TestAForkGetsAsLongALifeAsItsParent(t *testing.T) {
	h := newHome(t)
	h.do(agent, "launch", "parent", `,"ttl_s":3600`)
	for i, c := range []struct {
		more string
		want time.Duration
	}{{``, time.Hour}, {`,"ttl_s":7200`, 2 * time.Hour}, {`,"ttl_s":0`, 0}} {
		h.must(agent, "snapshot", fmt.Sprintf(`{"action":"fork","computer":"parent","as":"f%d"%s}`, i, c.more))
		fork := h.do(agent, "status", fmt.Sprint("f", i), "")
		if got := max(fork.Expires.Sub(fork.Created), 0).Round(10 * time.Minute); got != c.want {
			t.Errorf("with %q the fork lives %v, want %v", c.more, got, c.want)
		}
	}
}

func TestCopiesCheckForRoomBeforeTheyTouchTheComputer(t *testing.T) {
	h := newHome(t)
	h.must(agent, "snapshot", `{"action":"save","name":"a"}`)
	h.write("default", "later")
	session := h.Get("default").Session()
	h.leaveFree(reserve + diskBytes - 1)
	for _, args := range []string{`{"action":"save"}`, `{"action":"restore"}`, `{"action":"fork","name":"a"}`} {
		h.refused(action.LimitExceeded, agent, "snapshot", args)
	}
	h.leaveFree(reserve + diskBytes)
	h.refused(action.LimitExceeded, agent, "snapshot", `{"action":"fork","name":"a","count":2}`)
	h.wantFile("default", "later", true)
	if all, _ := h.store.Snapshots(t.Context()); len(all) != 1 || h.Get("default").Session() != session || len(h.All()) != 1 {
		t.Errorf("the computer was restarted, or something was made: %+v", all)
	}
}

func TestTheStopSwitchCancelsARestoreOrSaysThatItFinished(t *testing.T) {
	for step, finishes := range map[string]bool{"stage": false, "restore": true} {
		t.Run(step, func(t *testing.T) {
			h := newHome(t)
			h.must(agent, "snapshot", `{"action":"save"}`)
			h.write("default", "later")
			ctx, cancel := context.WithCancelCause(t.Context())
			thrown := make(chan struct{})
			h.locked(func() {
				h.on[step] = func(copying context.Context) error {
					cancel(action.Errorf(action.Halted, "the call was cut short"))
					go func() {
						h.SetHalted(t.Context(), true)
						close(thrown)
					}()
					for !h.Halted() {
						time.Sleep(time.Millisecond)
					}
					if !finishes {
						<-copying.Done()
					}
					return copying.Err()
				}
			})
			_, err := h.try(ctx, agent, "snapshot", `{"action":"restore"}`)
			<-thrown
			all, _ := h.store.Snapshots(t.Context())
			if finishes != (err == nil) || !finishes && !action.Is(err, action.Halted) || finishes != (len(all) == 2) {
				t.Errorf("the restore gave %v, and left %d snapshots", err, len(all))
			}
			h.wantFile("default", "later", !finishes)
		})
	}
}

func TestAnUnreachableMachineIsUnknown(t *testing.T) {
	h := newHome(t)
	h.do(operator, "launch", "far", "")
	h.Close()
	h.locked(func() { h.machines.unreachable = errors.New("no route to the cluster") })
	h.restart()
	for _, c := range []action.Computer{h.List(t.Context(), agent)[0], h.do(agent, "status", "far", "")} {
		if c.State != action.StateUnknown || !strings.Contains(c.Problem, "no route") {
			t.Errorf("it is described as %s", c.Text())
		}
	}
	if said := h.SetHalted(t.Context(), true).Text(); strings.Contains(said, "jobs are paused") || !strings.Contains(said, "far: no route") {
		t.Errorf("the stop switch said: %s", said)
	}

	h.locked(func() { h.machines.unreachable = nil })
	if !poll.Within(t.Context(), time.Minute, time.Millisecond, func() bool { return h.Runs("far") }) {
		t.Error("the machine was not told of the stop switch once it could be reached")
	}
}
