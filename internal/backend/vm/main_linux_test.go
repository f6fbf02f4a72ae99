package vm

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
	"github.com/cubicle-computer/cubicle/internal/backend/local"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// The test binary also plays vminit and a small guest agent.
func TestMain(m *testing.M) {
	for _, reexec := range []func([]string) (int, bool){vminit.Reexec, local.Reexec} {
		if code, handled := reexec(os.Args[1:]); handled {
			os.Exit(code)
		}
	}
	backendtest.PlayAgent()
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func needQEMU(t *testing.T) Host {
	t.Helper()
	if testing.Short() {
		t.Skip("needs QEMU")
	}
	host, err := Examine(t.Context(), true)
	if err != nil {
		testbed.Unavailable(t, err.Error())
	}
	return host
}

// newHome returns what opens backends over one home, whose path is too long for a socket and has what QEMU's options split at.
func newHome(t *testing.T) (open func() *Backend) {
	needQEMU(t)
	cache := os.Getenv("CUBICLE_CACHE")
	if cache == "" {
		dir, _ := os.UserCacheDir()
		cache = filepath.Join(dir, "cubicle")
	}
	must(t, os.MkdirAll(cache, 0o755))
	parent, err := os.MkdirTemp(cache, "test-home-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(parent)) })
	home := filepath.Join(parent, "a home, with: "+strings.Repeat("é", 60))
	agent, err := os.Executable()
	must(t, err)
	return func() *Backend {
		host := backend.HostOptions{Home: home, Cache: cache, Agent: agent, Mirror: os.Getenv("CUBICLE_MIRROR")}
		b, err := New(Options{HostOptions: host, Emulate: true, AsRoot: local.AsRoot(agent)})
		must(t, err)
		return b
	}
}

// create makes a machine that is destroyed with the test. It has the suite's shape, and so the same state.
func create(t *testing.T, b *Backend, name, snapshot string) backend.Spec {
	t.Helper()
	image, err := b.Prepare(t.Context(), "headless", false, nil)
	must(t, err)
	spec := backend.Spec{ID: backend.NewID(), Name: name, Template: "headless", Image: image, Snapshot: snapshot,
		CPUs: 2, MemoryBytes: 2 << 30, MaxProcesses: 700, ScreenWidth: 1280, ScreenHeight: 800}
	must(t, b.Create(t.Context(), spec))
	t.Cleanup(func() { must(t, b.Destroy(context.Background(), spec.ID)) })
	return spec
}

func start(t *testing.T, b *Backend, spec backend.Spec) backend.Machine {
	t.Helper()
	must(t, b.Start(t.Context(), spec))
	m, err := b.Status(t.Context(), spec.ID)
	must(t, err)
	return m
}
