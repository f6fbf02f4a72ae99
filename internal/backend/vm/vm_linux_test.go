package vm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// One home serves all, so that its template is booted once.
func TestMachines(t *testing.T) {
	open := newHome(t)
	t.Run("conformance", func(t *testing.T) { backendtest.Run(t, "headless", func() backend.Backend { return open() }) })
	t.Run("memory outlasts QEMU and the backend", func(t *testing.T) { hibernation(t, open) })
	t.Run("memory that cannot be loaded gives way to the disk", func(t *testing.T) { fallBack(t, open()) })
	t.Run("a killed machine's journal is read", func(t *testing.T) { crash(t, open()) })
}

const (
	leaveTraces = `echo memory >/run/kept; echo disk >/workspace/kept; setsid sleep 999 &>/dev/null &`
	findTraces  = `cat /workspace/kept; cat /run/kept 2>/dev/null && pgrep -c sleep || :`
)

func hibernation(t *testing.T, open func() *Backend) {
	b, ctx := open(), t.Context()
	spec := create(t, b, "sleeper", "")
	if m := start(t, b, spec); m.Notice != "" || !slices.Contains(m.Isolation, IsolationEmulated) {
		t.Errorf("a new machine is %+v", m)
	}
	// Like a new agent, this is sent just before a hang-up, and must arrive whole.
	conn, err := b.Dial(ctx, spec.ID)
	must(t, err)
	_, err = fmt.Fprintf(conn, `%s{"Script": %q}`, bytes.Repeat([]byte(" "), 2<<20), leaveTraces)
	must(t, errors.Join(err, conn.Close()))
	backendtest.Expect(t, b, spec.ID, backendtest.Root, "cat /run/kept", "memory")
	m, _ := b.machine(spec.ID)
	qemu := m.pid()
	must(t, b.Suspend(ctx, spec.ID))
	must(t, b.Hibernate(ctx, spec.ID))
	if statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", qemu)); qemu == 0 || len(statm) > 0 && !strings.HasPrefix(string(statm), "0 0 ") {
		t.Errorf("QEMU %d still has memory: %s", qemu, statm)
	}
	var saved memoryRecord
	must(t, atomicfile.ReadJSON(m.disk().path(memoryRecordFile), &saved))
	if h := saved.Hardware; !strings.Contains(h.Machine, thisArch.machine+"-") || h.CPU != thisArch.emulatedCPU || saved.QEMU != needQEMU(t).Version {
		t.Errorf("the memory's record is %+v", saved)
	}
	must(t, b.Close())

	b = open()
	if list, err := b.List(ctx); err != nil || len(list) != 1 || !list[0].Running || !list[0].Suspended {
		t.Errorf("a hibernated machine is listed as %+v (%v)", list, err)
	}
	must(t, b.Resume(ctx, spec.ID))
	backendtest.Expect(t, b, spec.ID, backendtest.Root, findTraces, "disk\nmemory\n1")
	if m.disk().hasMemory() {
		t.Error("memory that no longer matches the disk was kept")
	}
}

func fallBack(t *testing.T, b *Backend) {
	ctx, spec, snapshot := t.Context(), create(t, b, "first", ""), backend.NewID()
	t.Cleanup(func() { must(t, b.DeleteSnapshot(context.Background(), snapshot)) })
	start(t, b, spec)
	backendtest.Expect(t, b, spec.ID, backendtest.Root, leaveTraces, "")
	must(t, b.Suspend(ctx, spec.ID))
	must(t, b.Save(ctx, spec.ID, snapshot, func() {}))
	must(t, b.Stop(ctx, spec.ID))

	// Booting takes long, so only one cause goes all the way.
	fork := create(t, b, "fork", snapshot)
	m, _ := b.machine(fork.ID)
	host, _ := b.examined(ctx)
	var saved memoryRecord
	must(t, atomicfile.ReadJSON(m.disk().path(memoryRecordFile), &saved))
	for want, change := range map[string]func(*memoryRecord){
		"size":      func(r *memoryRecord) { r.Hardware.MemoryMiB /= 2 },
		"under kvm": func(r *memoryRecord) { r.Hardware.Accelerator = "kvm" },
		"newer":     func(r *memoryRecord) { r.Version++ },
		"damaged":   func(r *memoryRecord) { r.CRC32C++ },
	} {
		changed := saved
		change(&changed)
		must(t, atomicfile.WriteJSONUnsynced(m.disk().path(memoryRecordFile), changed))
		_, err := m.disk().fits(host, saved.Hardware.shape)
		if err == nil {
			err = m.load(ctx, host, fork.Image, changed)
			must(t, m.kill(ctx))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	saved.Hardware.Machine += "999"
	must(t, atomicfile.WriteJSONUnsynced(m.disk().path(memoryRecordFile), saved))
	if got := start(t, b, fork); !strings.Contains(got.Notice, "disk was booted") || !strings.Contains(got.Notice, saved.Hardware.Machine) {
		t.Errorf("the fork is %+v", got)
	}
	backendtest.Expect(t, b, fork.ID, backendtest.Root, findTraces, "disk")
	if !b.HoldsMemory(snapshot) {
		t.Error("the snapshot lost its memory")
	}
}

func crash(t *testing.T, b *Backend) {
	ctx, spec := t.Context(), create(t, b, "crash", "")
	start(t, b, spec)
	// fsync commits to the journal, and leaves the folders and inodes where they were.
	backendtest.Expect(t, b, spec.ID, backendtest.Root,
		`cd /workspace; mkdir gone new; touch gone/{1..300}; sync new; rm -r gone; seq 3000 >new/f; sync new/f`, "")
	m, _ := b.machine(spec.ID)
	must(t, m.endQEMU(ctx))
	if list, err := b.List(ctx); err != nil || len(list) != 1 || list[0].Running {
		t.Errorf("a killed machine is listed as %+v (%v)", list, err)
	}
	var found []string
	must(t, b.Walk(ctx, backend.Disk{Machine: spec.ID}, func(f backend.File) error {
		if strings.HasPrefix(f.Path, "/workspace/") {
			found = append(found, fmt.Sprint(f.Path, " ", f.Size))
		}
		return nil
	}))
	if want := []string{"/workspace/new 4096", "/workspace/new/f 13893"}; !slices.Equal(found, want) {
		t.Errorf("the disk has %q, want %q", found, want)
	}
}

func TestATrialTellsWhatRuns(t *testing.T) {
	host := needQEMU(t)
	must(t, trial(t.Context(), host.QEMU, host.Platform))
	host.Accelerator = "hvf"
	if err := trial(t.Context(), host.QEMU, host.Platform); err == nil || !strings.Contains(err.Error(), "invalid accelerator") {
		t.Errorf("macOS's accelerator on Linux gave %v", err)
	}
}

func TestWhatCannotBeEnforcedIsRefused(t *testing.T) {
	b, err := New(Options{HostOptions: backend.HostOptions{Home: t.TempDir(), Cache: t.TempDir(), Agent: "none"}})
	must(t, err)
	for want, spec := range map[string]backend.Spec{
		"0.5 CPUs":     {CPUs: 0.5, MemoryBytes: 1 << 30},
		"128 MiB":      {CPUs: 1, MemoryBytes: 128 << 20},
		"host folders": {CPUs: 1, MemoryBytes: 1 << 30, Mounts: []backend.Mount{{Volume: "v", Target: "/v"}}},
	} {
		spec.ID = backend.NewID()
		if err := b.Create(t.Context(), spec); !action.Is(err, action.Unsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q refused", err, want)
		}
	}
}
