package local

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

var template = flag.String("template", "desktop", "the template of the tests' machines")

// The test binary also plays the holder, a daemon that gets killed, and a small guest agent.
func TestMain(m *testing.M) {
	if code, handled := Reexec(os.Args[1:]); handled {
		os.Exit(code)
	}
	backendtest.PlayAgent()
	if len(os.Args) == 4 && os.Args[1] == "daemon" {
		standInDaemon(os.Args[2], os.Args[3])
	}
	m.Run()
}

func standInDaemon(options, machine string) {
	var opts Options
	var spec backend.Spec
	_ = json.Unmarshal([]byte(options), &opts)
	_ = json.Unmarshal([]byte(machine), &spec)
	b, _ := New(opts)
	err := b.Start(context.Background(), spec)
	fmt.Println(err)
	time.Sleep(time.Minute)
}

func cannotRun(t *testing.T, why any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s cannot run here: %v", t.Name(), why)
	}
	t.Skipf("%s cannot run here: %v", t.Name(), why)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sharedCache() string {
	if cache := os.Getenv("CUBICLE_CACHE"); cache != "" {
		return cache
	}
	dir, _ := os.UserCacheDir()
	return filepath.Join(dir, "cubicle")
}

// newBackend has a home whose path is too long for a socket, and has the characters that mount options split at.
func newBackend(t *testing.T, cache string) *Backend {
	t.Helper()
	if testing.Short() {
		t.Skip("needs namespaces")
	}
	self, err := os.Executable()
	must(t, err)
	home := filepath.Join(t.TempDir(), "a home, with: "+strings.Repeat("é", 60))
	must(t, os.Mkdir(home, 0o700))
	b, err := New(Options{Home: home, Cache: cache, Agent: self})
	must(t, err)
	if err := needTools("runc", "mmdebstrap"); err != nil {
		cannotRun(t, err)
	}
	if err := b.probeDisk(t.Context()); err != nil {
		cannotRun(t, err)
	}
	t.Cleanup(func() {
		must(t, errors.Join(b.discardBases(context.Background(), false), b.emptyTrash(context.Background())))
		must(t, b.Close())
	})
	return b
}

// create makes a machine that is destroyed with the test.
func create(t *testing.T, b *Backend) backend.Spec {
	t.Helper()
	img, err := b.Prepare(t.Context(), *template, false, nil)
	must(t, err)
	id := make([]byte, 6)
	_, _ = rand.Read(id)
	spec := backend.Spec{
		ID: hex.EncodeToString(id), Name: "My_box", Template: *template, Image: img,
		CPUs: 2, MemoryBytes: 2 << 30, MaxProcesses: 700, ScreenWidth: 1280, ScreenHeight: 800,
	}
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

// expect runs a script in the guest, which must succeed and print want.
func expect(t *testing.T, b *Backend, spec backend.Spec, user uint32, script, want string) {
	t.Helper()
	backendtest.Expect(t, b, spec.ID, user, script, want)
}

func running(t *testing.T, b *Backend, id string) bool {
	t.Helper()
	list, err := b.List(t.Context())
	must(t, err)
	for _, m := range list {
		if m.ID == id {
			return m.Running
		}
	}
	t.Fatalf("%s is not listed", id)
	return false
}

// footprint is what a running machine has on the host.
type footprint struct {
	run    run
	births map[int]string
}

func descendants(pid int, into map[int]string) map[int]string {
	into[pid] = birth(pid)
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for _, word := range strings.Fields(string(text)) {
			child, _ := strconv.Atoi(word)
			descendants(child, into)
		}
	}
	return into
}

func footprintOf(t *testing.T, b *Backend, id string) footprint {
	t.Helper()
	var f footprint
	must(t, atomicfile.ReadJSON(b.path("machines", id, runFile), &f.run))
	if f.births = descendants(f.run.PID, map[int]string{}); len(f.births) < 2 {
		t.Fatalf("the holder has no guest: %v", f.births)
	}
	return f
}

func alive(pid int, born string) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return born != "" && birth(pid) == born && !strings.Contains(string(stat), ") Z ")
}

func (f footprint) checkGone(t *testing.T) {
	t.Helper()
	for pid, born := range f.births {
		if alive(pid, born) {
			t.Errorf("process %d is left", pid)
		}
	}
	for _, dir := range f.run.Cgroups {
		if backend.Exists(dir) {
			t.Errorf("cgroup %s is left", dir)
		}
	}
	if mounts, _ := os.ReadFile("/proc/self/mountinfo"); strings.Contains(string(mounts), stage) {
		t.Errorf("a mount reached the host:\n%s", mounts)
	}
}
