package fleet_test

import (
	"context"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// keeper is a fake backend with snapshots.
type keeper struct {
	fakeBackend
	backend.Snapshotter
	whole map[string]bool
}

func (k *keeper) Suspend(ctx context.Context, _ string) error {
	return k.step(ctx, "suspend", func() {})
}
func (k *keeper) Resume(ctx context.Context, _ string) error { return k.step(ctx, "resume", func() {}) }

func (k *keeper) Save(ctx context.Context, _, id string, _ func()) error {
	return k.step(ctx, "save", func() { k.whole[id] = true })
}

func (k *keeper) Restore(ctx context.Context, _ backend.Spec, replaced string) error {
	return k.step(ctx, "restore", func() { k.whole[replaced] = true })
}

func (k *keeper) DeleteSnapshot(ctx context.Context, id string) error {
	return k.step(ctx, "delete", func() { delete(k.whole, id) })
}

func (k *keeper) Snapshots(context.Context) (ids []string, _ error) {
	k.locked(func() { ids = slices.Collect(maps.Keys(k.whole)) })
	return ids, nil
}

func (k *keeper) Pack(context.Context, backend.Disk, string, io.Writer) error {
	return action.Errorf(action.NotFound, "no such file")
}

func newKeeper(t *testing.T) *keeper {
	k := &keeper{fakeBackend: fakeBackend{newRig(t)}, whole: map[string]bool{}}
	k.rig.backend = k
	k.restart()
	k.says("computer", `{"action":"start"}`, "running")
	k.happened()
	return k
}

func (k *keeper) failing(step string, do func(context.Context) error) {
	k.locked(func() { k.on[step] = do })
}

func fullDisk(context.Context) error { return errors.New("cp: No space left on device") }

func TestAFailedCopyLeavesTheComputerRunning(t *testing.T) {
	k := newKeeper(t)
	k.failing("save", fullDisk)
	k.says("snapshot", `{"action":"save","name":"a"}`, "Next: free disk space")
	k.expect("_checkpoint suspend save resume delete")

	k.failing("save", nil)
	k.failing("_checkpoint", func(context.Context) error { return errors.New("stuck") })
	k.says("snapshot", `{"action":"save","name":"a"}`, "sign-ins and tabs may be missing")

	k.failing("restore", fullDisk)
	k.says("snapshot", `{"action":"restore"}`, "nothing was restored")
	k.says("computer", `{"action":"status"}`, "running")
	if all, _ := k.store.Snapshots(t.Context()); len(all) != 1 {
		t.Errorf("the records are %+v", all)
	}
}

func TestForksAreMadeAllOrNone(t *testing.T) {
	k := newKeeper(t)
	k.memory = 2 * fleet.DesktopMemory
	k.says("snapshot", `{"action":"fork","count":3}`, "holds 2 more desktop computers, not 3")
	k.expect("")

	var starts atomic.Int32
	k.failing("start", func(ctx context.Context) error {
		if starts.Add(1) == 2 {
			return fullDisk(ctx)
		}
		return nil
	})
	k.says("snapshot", `{"action":"fork","count":2}`, "no computer was made")
	if machines, _ := k.List(t.Context()); len(machines) != 1 || len(k.All()) != 1 {
		t.Errorf("the machines are %v", machines)
	}
	k.says("snapshot", `{"action":"fork","count":2}`, "fork-1, fork-2")
}

func TestALongForkBecomesAJobAndKeepsItsSnapshot(t *testing.T) {
	k := newKeeper(t)
	k.says("snapshot", `{"action":"save","name":"a"}`, "Saved")
	copied := make(chan struct{})
	k.failing("create", func(context.Context) error { <-copied; return nil })
	text, _ := k.within(action.Budget{Patience: time.Millisecond}, "snapshot", `{"action":"fork","name":"a"}`)
	k.until("create")
	k.says("snapshot", `{"action":"delete","name":"a"}`, "is being read")
	close(copied)
	k.says("wait", `{"until":"job","job":"`+regexp.MustCompile(`snapshot-\w+`).FindString(text)+`"}`, "fork-1")
	k.says("snapshot", `{"action":"delete","name":"a"}`, "Deleted")
}

func TestDestroyDoesNotWaitForASave(t *testing.T) {
	k := newKeeper(t)
	k.failing("save", func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() })
	text, _ := k.within(action.Budget{Patience: time.Millisecond}, "snapshot", `{"action":"save"}`)
	k.until("save")
	k.says("computer", `{"action":"destroy","computer":"default"}`, "destroyed")
	k.says("wait", `{"until":"job","job":"`+regexp.MustCompile(`snapshot-\w+`).FindString(text)+`"}`, "was stopped meanwhile")
}

func TestTheNextDaemonSettlesSnapshots(t *testing.T) {
	k := newKeeper(t)
	for _, s := range []store.Snapshot{
		{ID: "copied", Name: "copied", State: store.Saving},
		{ID: "cut", Name: "cut", State: store.Saving, Holds: true},
		{ID: "doomed", Name: "doomed", State: store.Deleting},
	} {
		s.Source = k.All()[0].Record()
		if err := k.store.AddSnapshot(t.Context(), s); err != nil {
			t.Fatal(err)
		}
	}
	k.whole = map[string]bool{"copied": true, "doomed": true, "unrecorded": true}
	k.restart()
	all, _ := k.store.Snapshots(t.Context())
	if events := k.happened(); !strings.HasPrefix(events, "resume delete delete") || len(all) != 1 || all[0].State != "" ||
		!maps.Equal(k.whole, map[string]bool{"copied": true, "unrecorded": true}) {
		t.Errorf("after %s the records are %+v, and the backend has %v", events, all, k.whole)
	}
}
