package fleet_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/fleet/capacity"
)

// smallHost is the rig's backend on a host that runs out of memory or disk on cue.
type smallHost struct {
	fakeBackend
	// The rig's lock guards these.
	suspended map[string]bool
	written   map[string]int64
	// ram is what is free with no machine running, and disk with nothing written.
	ram, disk int64
}

func onSmallHost(t *testing.T, change func(*capacity.Options)) (*rig, *smallHost) {
	r := newRig(t)
	h := &smallHost{fakeBackend{r}, map[string]bool{}, map[string]int64{}, 3 * fleet.DesktopMemory, 1 << 30}
	r.backend = h
	r.room.FreeMemory = func() (free int64, _ bool) {
		r.locked(func() { free = h.ram - int64(len(r.running))*fleet.DesktopMemory })
		return free, true
	}
	r.room.FreeDisk = func(string) (free int64, _ bool) {
		r.locked(func() {
			free = h.disk
			for _, bytes := range h.written {
				free -= bytes
			}
		})
		return free, true
	}
	change(&r.room)
	r.restart()
	return r, h
}

func (h *smallHost) Current(string) (string, error) { return "image", nil }
func (h *smallHost) Prune(context.Context) error    { return nil }
func (h *smallHost) Rename(ctx context.Context, _ backend.Spec) error {
	return h.step(ctx, "rename", func() {})
}

func (h *smallHost) Suspend(ctx context.Context, id string) error {
	return h.step(ctx, "suspend", func() { h.suspended[id] = true })
}

func (h *smallHost) Resume(ctx context.Context, id string) error {
	return h.step(ctx, "resume", func() { h.suspended[id] = false })
}

func (h *smallHost) List(ctx context.Context) ([]backend.Machine, error) {
	all, err := h.fakeBackend.List(ctx)
	h.locked(func() {
		for i, m := range all {
			all[i].Suspended = m.Running && h.suspended[m.ID]
		}
	})
	return all, err
}

func (h *smallHost) Status(ctx context.Context, id string) (backend.Machine, error) {
	m, err := h.fakeBackend.Status(ctx, id)
	h.locked(func() { m.Suspended = m.Running && h.suspended[id] })
	return m, err
}

func (h *smallHost) Usage(context.Context) (uses []backend.Use, _ error) {
	h.locked(func() {
		for id := range h.running {
			uses = append(uses, backend.Use{Kind: backend.UseMachine, ID: id, Bytes: h.written[id]})
		}
	})
	return uses, nil
}

func (r *rig) untilItSays(args, want string, meanwhile func()) {
	r.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		text, _ := r.within(action.Budget{}, "computer", args)
		if strings.Contains(text, want) {
			return
		}
		meanwhile()
		if time.Now().After(deadline) {
			r.t.Fatalf("%q never came; the last answer was %s", want, text)
		}
	}
}

func TestThePoolYieldsItsMemoryToALaunch(t *testing.T) {
	t.Parallel()
	r, h := onSmallHost(t, func(o *capacity.Options) { o.Pool = 2 })
	r.untilItSays(`{"action":"catalog"}`, "1 warm", func() {})
	r.expect("create start _configure open")
	r.says("computer", `{"action":"launch","computer":"a","size":"1c1g"}`, "a: running")
	r.locked(func() { h.ram = 2 * fleet.DesktopMemory })
	r.says("computer", `{"action":"launch","computer":"b","size":"1c1g"}`, "b: running")
	r.expect("prepare create start _configure prepare destroy create start _configure")
	r.says("computer", `{"action":"launch","computer":"c"}`, "the host has 0 MiB of memory free")
}

func TestADeadWarmComputerCostsOnlyAColdStart(t *testing.T) {
	t.Parallel()
	r, _ := onSmallHost(t, func(o *capacity.Options) { o.Pool = 1 })
	r.untilItSays(`{"action":"catalog"}`, "1 warm", func() {})
	r.happened()
	r.locked(func() {
		for id := range r.running {
			r.running[id] = false
		}
	})
	r.says("computer", `{"action":"launch","computer":"a"}`, "a: running")
	r.expect("prepare rename destroy create start _configure")
	if records, _ := r.store.Computers(t.Context()); len(records) != 1 || records[0].Partial || records[0].Spec.Name != "a" {
		t.Errorf("the records are %+v", records)
	}
}

func TestTheComputerThatEatsTheReserveIsSuspended(t *testing.T) {
	t.Parallel()
	r, h := onSmallHost(t, func(o *capacity.Options) { o.DiskReserve = 200 << 20 })
	ids := map[string]string{}
	for _, name := range []string{"large", "eater"} {
		r.says("computer", `{"action":"launch","computer":"`+name+`"}`, "running")
	}
	for _, c := range r.All() {
		ids[c.Name] = c.Record().Spec.ID
	}
	r.locked(func() { h.written[ids["large"]] = 700 << 20 })
	r.untilItSays(`{"action":"status","computer":"eater"}`, "was suspended: it wrote", func() {
		r.locked(func() { h.written[ids["eater"]] += 2 << 20 })
	})
	r.says("exec", `{"command":"true","computer":"large"}`, "answered")
	r.says("exec", `{"command":"true","computer":"eater"}`, "disk_reserve")
	r.locked(func() { h.disk -= 100 << 20 })
	r.says("computer", `{"action":"launch"}`, "under its reserve")
	r.happened()
	r.says("computer", `{"action":"stop","computer":"eater"}`, "stopped")
	r.expect("stop")
	r.says("exec", `{"command":"rm big","computer":"eater"}`, "answered")
}
