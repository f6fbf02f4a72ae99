// Package testbed runs the real binary in a home of its own, for tests and benchmarks.
package testbed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// TB is the part of testing.TB that a bed needs. Fatalf and Skipf must not return.
type TB interface {
	Helper()
	Cleanup(func())
	Logf(format string, args ...any)
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}

// commandTime allows for building an image on a slow machine.
const commandTime = 20 * time.Minute

// Bed is one installation of Cubicle.
type Bed struct {
	// Binary is the program that commands and MCP clients run.
	Binary      string
	Home, Cache string
	// Env is the whole environment of those programs.
	Env []string

	t TB
}

// New makes a fresh home over the shared cache, with extra variables such as
// "CUBICLE_TEMPLATE=headless". The network is off and the pool empty unless they say otherwise.
// It starts no computer. Cleanup destroys them all
// and ends the daemon. It skips under -short, and on a host that cannot run computers.
func New(t TB, env ...string) *Bed {
	t.Helper()
	skipIfShort(t, "it needs a computer")
	return NewOf(t, Binary(t), env...)
}

// NewOf is [New] with another build in the binary's place.
func NewOf(t TB, binary string, env ...string) *Bed {
	t.Helper()
	if Backend() == "docker" {
		Engine(t)
	}
	b := BareOf(t, binary, env...)
	b.borrowBases()
	if problem := b.hostProblem(); problem != "" {
		Unavailable(t, "this host cannot run computers:\n"+problem)
	}
	return b
}

func skipIfShort(t TB, why string) {
	t.Helper()
	if short := flag.Lookup("test.short"); short != nil && short.Value.String() == "true" {
		t.Skipf("%s, which -short does without", why)
	}
}

// Bare is [New] without its skips, for a test that starts no computer.
func Bare(t TB, env ...string) *Bed {
	t.Helper()
	return BareOf(t, Binary(t), env...)
}

// BareOf is [Bare] with another program in the binary's place.
func BareOf(t TB, binary string, env ...string) *Bed {
	t.Helper()
	b := &Bed{Binary: binary, Cache: os.Getenv("CUBICLE_CACHE"), t: t}
	shared, err := os.UserCacheDir()
	if b.Cache == "" {
		if err != nil {
			t.Fatalf("there is no cache folder: %v", err)
		}
		b.Cache = filepath.Join(shared, "cubicle")
	}
	// On the cache's file system, a home can share an image's files instead of copying them.
	if b.Cache, err = filepath.Abs(b.Cache); err == nil {
		if err = os.MkdirAll(b.Cache, 0o755); err == nil {
			b.Home, err = os.MkdirTemp(b.Cache, "test-home-")
		}
	}
	if err != nil {
		t.Fatalf("making a home: %v", err)
	}
	b.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "CUBICLE_") && !strings.HasPrefix(pair, "CUBICLE_MIRROR=")
	})
	b.Env = slices.Concat(b.Env, []string{
		"CUBICLE_HOME=" + b.Home,
		"CUBICLE_CACHE=" + b.Cache,
		"CUBICLE_NETWORK=off",
		"CUBICLE_POOL=0",
		"BROWSER=none",
	}, b.backendEnv(), env)
	t.Cleanup(b.remove)
	return b
}

// Unavailable skips a test that this machine cannot run, or fails it when CI=true.
func Unavailable(t TB, why string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s", why)
	}
	t.Skipf("%s", why)
}

var host struct {
	sync.Once
	problem string
}

func (b *Bed) hostProblem() string {
	host.Do(func() {
		if r := b.Run("doctor"); r.Code != 0 {
			host.problem = r.Stdout + r.Stderr
		}
	})
	return host.problem
}

// With returns the same installation as another test sees it, or with more variables.
func (b *Bed) With(t TB, env ...string) *Bed {
	other := *b
	other.t, other.Env = t, slices.Concat(b.Env, env)
	return &other
}

func (b *Bed) remove() {
	log, err := os.ReadFile(filepath.Join(b.Home, "daemon.log"))
	if t, ok := b.t.(interface{ Failed() bool }); ok && t.Failed() {
		b.t.Logf("the daemon's log ends:\n%s", log[max(0, len(log)-4000):])
	}
	if err == nil {
		last := b.With(b.t, "CUBICLE_DRY_RUN=false")
		var saved struct {
			Result struct{ Snapshots []struct{ Name string } }
		}
		_ = json.Unmarshal([]byte(last.Run("--json", "snapshot", "list").Stdout), &saved) // What is not deleted is reported below.
		for _, s := range saved.Result.Snapshots {
			last.Run("snapshot", "delete", s.Name)
		}
		removed := last.Run("rm", "--all", "--yes", "--purge")
		purged := last.Run("purge", "--all", "--yes")
		if purged.Code != 0 && last.Run("purge", "--help").Code != 0 {
			// The audit also runs releases that keep nothing of a destroyed computer.
			removed, purged = last.Run("rm", "--all", "--yes"), Result{}
		}
		down := last.Run("down")
		if removed.Code != 0 || purged.Code != 0 || down.Code != 0 {
			b.t.Fatalf("cleaning up %s: %s%s%s", b.Home, removed.Stderr, purged.Stderr, down.Stderr)
		}
	}
	b.clearEngine()
	b.handOnBases()
	if err := removeAll(b.Home); err != nil {
		b.t.Fatalf("cleaning up: %v", err)
	}
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Command prepares `cubicle ARGS...`, for a test that needs its own streams or signals.
func (b *Bed) Command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), commandTime)
	time.AfterFunc(commandTime, cancel)
	cmd := exec.CommandContext(ctx, b.Binary, args...)
	cmd.Env = b.Env
	return cmd
}

// Run runs `cubicle ARGS...` with no input.
func (b *Bed) Run(args ...string) Result {
	b.t.Helper()
	return b.Feed(nil, args...)
}

// Feed runs `cubicle ARGS...` on some input.
func (b *Bed) Feed(stdin io.Reader, args ...string) Result {
	b.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := b.Command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		b.t.Fatalf("cubicle %s: %v", strings.Join(args, " "), err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Must runs a command that has to succeed, and returns its standard output.
func (b *Bed) Must(args ...string) string {
	b.t.Helper()
	r := b.Run(args...)
	if r.Code != 0 {
		b.t.Fatalf("cubicle %s: exit code %d\n%s%s", strings.Join(args, " "), r.Code, r.Stdout, r.Stderr)
	}
	return r.Stdout
}

// JSON runs a command that has to succeed with --json, and decodes what it prints.
func (b *Bed) JSON(into any, args ...string) {
	b.t.Helper()
	out := b.Must(append([]string{"--json"}, args...)...)
	if err := json.Unmarshal([]byte(out), into); err != nil {
		b.t.Fatalf("cubicle %s: %v in\n%s", strings.Join(args, " "), err, out)
	}
}

// Start starts the default computer, waiting for its image to be built if need be.
func (b *Bed) Start() {
	b.t.Helper()
	b.Must("do", "computer", "action=start")
}

// Sh runs a bash script in the default computer. It has to succeed.
func (b *Bed) Sh(script string) string {
	b.t.Helper()
	return b.Must("exec", "--", "bash", "-c", script)
}

// DaemonPID returns the process id of the daemon, or 0 if none runs.
func (b *Bed) DaemonPID() int {
	b.t.Helper()
	var version struct{ Daemon struct{ PID int } }
	b.JSON(&version, "version")
	return version.Daemon.PID
}
