package fleet_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/store"
)

func fail(context.Context) error { return errors.New("out of cheese") }

func hang(release <-chan struct{}) func(context.Context) error {
	return func(ctx context.Context) error {
		select {
		case <-release:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func TestTheDefaultIsMadeOnceAndStartedOnUse(t *testing.T) {
	r := newRig(t)
	var racers sync.WaitGroup
	for range 4 {
		racers.Go(func() { r.says("look", `{}`, "answered") })
	}
	racers.Wait()
	r.expect("prepare create start _configure look look look look")
	r.says("computer", `{"action":"stop"}`, "default: stopped")
	r.expect("_shutdown stop")
	r.says("look", `{}`, "answered")
	r.expect("start _configure look")
	r.says("computer", `{"action":"destroy","computer":"default"}`, "destroyed")
	r.expect("_shutdown stop")
	r.says("kept", `{"action":"purge","computer":"default"}`, "Purged 1")
	r.expect("destroy")
}

func TestNames(t *testing.T) {
	r := newRig(t)
	r.says("computer", `{"action":"launch"}`, "computer-1: running, desktop")
	r.says("computer", `{"action":"launch","template":"Headless"}`, "computer-2: running, headless")
	r.says("computer", `{"action":"launch","computer":"computer-1"}`, "already_exists")
	r.says("computer", `{"action":"launch","template":"ubuntu"}`, "use one of: headless, desktop")
	r.says("look", `{"computer":"typo"}`, "use one of: computer-1, computer-2")
	r.says("computer", `{"action":"start","computer":"computer-2","template":"desktop"}`, "keeps that")
}

func TestAFailedLaunchLeavesNothing(t *testing.T) {
	for _, step := range []string{"create", "start", "_configure"} {
		r := newRig(t)
		r.on[step] = fail
		r.says("computer", `{"action":"launch","computer":"a"}`, "out of cheese")
		r.says("computer", `{"action":"status","computer":"a"}`, "its launch failed")
		if records, _ := r.store.Computers(t.Context()); len(records)+len(r.running) > 0 {
			t.Errorf("a failure in %s left %v and %v", step, records, r.running)
		}
		delete(r.on, step)
		r.says("computer", `{"action":"launch","computer":"a"}`, "a: running")
	}
}

func TestAFailedRestartKeepsTheDisk(t *testing.T) {
	r := newRig(t)
	r.says("look", `{}`, "answered")
	r.says("computer", `{"action":"stop"}`, "stopped")
	r.happened()
	r.on["_configure"] = fail
	r.says("look", `{}`, "out of cheese")
	r.expect("start _configure stop")
	r.says("computer", `{"action":"status"}`, "out of cheese")
}

func TestAFailedBuildRunsOnce(t *testing.T) {
	r := newRig(t)
	r.on["prepare"] = fail
	for range 3 {
		r.says("look", `{}`, "out of cheese")
		r.says("computer", `{"action":"status"}`, "default: failed")
		r.says("computer", `{"action":"list"}`, "out of cheese")
	}
	r.expect("prepare")
	delete(r.on, "prepare")
	r.says("build_image", `{}`, "ready")
	r.says("look", `{}`, "answered")
}

func TestSlowWorkBecomesAJob(t *testing.T) {
	r, release := newRig(t), make(chan struct{})
	r.on["prepare"] = hang(release)
	for _, c := range [][3]string{
		{"exec", `{"command":"true"}`, "not_ready: exec was not carried out"},
		{"look", `{}`, "job=start-default"},
		{"computer", `{"action":"launch","computer":"b"}`, "Job start-b is at"},
		{"build_image", `{}`, "job build-desktop"},
		{"wait", `{"until":"job","job":"start-default"}`, "timeout: job start-default is still running, at 38%: installing"},
	} {
		if text, _ := r.within(action.Budget{Patience: 100 * time.Millisecond}, c[0], c[1]); !strings.Contains(text, c[2]) {
			t.Errorf("%s gave %s\nwant %s", c[0], text, c[2])
		}
	}
	r.expect("prepare")
	close(release)
	r.says("wait", `{"until":"job","job":"start-default"}`, "computer default is ready")
	r.says("wait", `{"until":"job","value":"start-b"}`, "computer b is ready")
	if events := r.happened(); strings.Contains(events, "exec") {
		t.Errorf("a call that was refused ran later: %s", events)
	}
}

func TestPatienceSpentOnStartingIsTakenOff(t *testing.T) {
	r := newRig(t)
	r.on["start"] = func(context.Context) error { time.Sleep(50 * time.Millisecond); return nil }
	r.guest = func(_ context.Context, call *action.Call) (*action.Reply, error) {
		if call.Budget.Patience > action.CoreBudget.Patience-50*time.Millisecond || call.Budget.Patience <= 0 {
			t.Errorf("the guest got %v", call.Budget.Patience)
		}
		return &action.Reply{}, nil
	}
	if _, err := r.within(action.CoreBudget, "look", `{}`); err != nil {
		t.Error(err)
	}
}

func TestDestroyEndsALaunch(t *testing.T) {
	r := newRig(t)
	r.on["_configure"] = hang(nil)
	var launch sync.WaitGroup
	launch.Go(func() { r.says("computer", `{"action":"launch","computer":"a"}`, "cancelled") })
	r.until("_configure")
	r.says("computer", `{"action":"destroy","computer":"a"}`, "destroyed")
	launch.Wait()
	r.expect("prepare create start _configure stop destroy")
}

func TestShortMemoryRefusesALaunch(t *testing.T) {
	r := newRig(t)
	r.memory = 300 << 20
	r.says("computer", `{"action":"launch"}`, "the host has 300 MiB of memory free, and a desktop computer needs 512")
	r.says("computer", `{"action":"launch","template":"headless"}`, "running")
}

func TestEnvIsStoredAndSent(t *testing.T) {
	r := newRig(t)
	r.says("computer", `{"action":"launch","computer":"a","env":["A=1","AB=2"]}`, "Variables: A, AB")
	r.says("computer", `{"action":"set_env","computer":"a","env":["A=","C=x=y"]}`, "Variables: AB, C")
	for range 2 {
		r.locked(func() {
			if got := fmt.Sprint(r.settings.Env); got != "[AB=2 C=x=y]" {
				t.Errorf("the guest has %s", got)
			}
			r.settings.Env = nil
		})
		r.restart()
		r.says("look", `{"computer":"a"}`, "answered")
	}
}

func TestALostLinkRepeatsAReadButNeverAChange(t *testing.T) {
	r := newRig(t)
	r.says("look", `{}`, "answered")
	r.happened()
	for _, verb := range []string{"exec", "look"} {
		var once sync.Once
		r.on[verb] = func(context.Context) error {
			once.Do(func() { r.locked(func() { r.session.Close() }) })
			return nil
		}
	}
	r.says("exec", `{"command":"true"}`, "outcome_unknown")
	r.until("_configure")
	r.expect("exec _configure")
	r.says("look", `{}`, "answered")
	r.expect("look _configure look")
}

func TestReconcile(t *testing.T) {
	r := newRig(t)
	r.says("look", `{}`, "answered")
	r.store.Put(t.Context(), store.Computer{Spec: backend.Spec{ID: "1", Name: "half"}, Backend: "fake", Partial: true})
	r.store.Put(t.Context(), store.Computer{Spec: backend.Spec{ID: "2", Name: "diskless"}, Backend: "fake"})
	r.locked(func() { r.running["1"], r.running["stranger"] = true, false })
	r.happened()
	r.restart()
	r.until("_configure")
	r.expect("destroy _configure")
	r.says("computer", `{"action":"status","computer":"half"}`, "not_found")
	r.says("look", `{"computer":"diskless"}`, "the disk of computer diskless is missing")
	if _, kept := r.running["stranger"]; !kept {
		t.Error("a disk with no record was deleted")
	}
}

func TestTheStopSwitchReachesGuestsAndBarsBooting(t *testing.T) {
	r := newRig(t)
	r.says("computer", `{"action":"launch","computer":"a"}`, "running")
	r.restart()
	r.says("stop_all", `{}`, "thrown")
	r.locked(func() {})
	if !r.settings.Halted {
		t.Error("a guest that had no link yet was not told")
	}
	r.says("look", `{"computer":"a"}`, "answered")
	r.says("look", `{}`, "halted")
	r.says("resume_all", `{}`, "cleared")
	r.locked(func() {})
	if r.settings.Halted {
		t.Error("the guest was not told to go on")
	}
}

func TestWhatAGuestSendsIsBounded(t *testing.T) {
	r := newRig(t)
	picture := func(width int) *action.Reply {
		var data bytes.Buffer
		png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 1)))
		return &action.Reply{Image: &action.Image{Width: 1, Height: 1, Data: data.Bytes()}, Notes: []string{"a picture"}, Frame: "f1"}
	}
	long := strings.Repeat("x", 1<<20)
	for _, c := range []struct {
		reply *action.Reply
		err   error
		want  string
	}{
		{&action.Reply{Notes: []string{long}}, nil, "was dropped"},
		{&action.Reply{DryRun: true}, nil, "was dropped"},
		{nil, action.Errorf("all_fine", "%s", long), "failed: xxx"},
		{picture(2001), nil, "it has 2001x1 pixels"},
		{&action.Reply{Image: &action.Image{Data: []byte("<svg>")}}, nil, "cannot be read"},
		{picture(2000), nil, "a picture"},
	} {
		r.locked(func() { r.guest = func(context.Context, *action.Call) (*action.Reply, error) { return c.reply, c.err } })
		text, _ := r.within(action.CoreBudget, "look", `{}`)
		if !strings.Contains(text, c.want) || len(text) > 10_000 || c.want == "a picture" && text != c.want {
			t.Errorf("got %d bytes: %.200s\nwant %s", len(text), text, c.want)
		}
	}
	r.until("_frame")
	r.locked(func() { r.on["exec"] = hang(nil) })
	if _, err := r.within(action.Budget{Patience: time.Millisecond}, "exec", `{"command":"true"}`); !action.Is(err, action.OutcomeUnknown) {
		t.Errorf("a silent guest gave %v", err)
	}
}

func TestRacingLifecyclesLeakNothing(t *testing.T) {
	r := newRig(t)
	var racers sync.WaitGroup
	for seed := range uint64(4) {
		racers.Go(func() {
			dice := rand.New(rand.NewPCG(seed, 0))
			for range 60 {
				what := []string{"launch", "start", "stop", "destroy", "status"}[dice.IntN(5)]
				r.within(action.Budget{}, "computer", `{"computer":"default","action":"`+what+`"}`)
				if dice.IntN(2) == 0 {
					r.within(action.Budget{}, "look", `{}`)
				}
			}
		})
	}
	racers.Wait()
	r.says("look", `{}`, "answered")
	r.says("computer", `{"action":"destroy","computer":"default"}`, "destroyed")
	r.says("kept", `{"action":"purge","all":true}`, "Purged")
	if records, _ := r.store.Computers(t.Context()); len(records)+len(r.running) > 0 {
		t.Errorf("%v and %v are left", records, r.running)
	}
}
