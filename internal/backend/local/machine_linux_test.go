package local

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const root, agent = 0, link.UserID

// TestMachines shares one home, because an ordinary user may have to copy the image into it.
func TestMachines(t *testing.T) {
	b := newBackend(t, sharedCache())
	backendtest.Run(t, *template, func() backend.Backend { return reopen(t, b, b.opts.Cache) })
	if *template == "desktop" {
		t.Run("desktop", func(t *testing.T) { backendtest.RunDesktop(t, b) })
	}
	for _, test := range []func(*testing.T, *Backend){
		guestRootIsNobodyOnTheHost, filesOutliveAStop, outlivesItsDaemon,
		killedHolderIsTidied, staleRecordKillsNobody, consoleIsBounded, failedStartShowsTheConsole,
		suspendHoldsEveryProcess, mountsSuitTheGuestsUser,
		aRestoreThatDiesLeavesNoSnapshot, snapshotsShareWhatIsUnchanged, sharingMissesNoChange, aSlowDeletionHoldsNobody,
		pendingLinksLoseNothing,
	} {
		t.Run(nameOf(test), func(t *testing.T) { test(t, b) })
	}
}

func nameOf(test any) string {
	return strings.TrimPrefix(filepath.Ext(runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name()), ".")
}

// TestAsOrdinaryUser runs the tests again as a user who exists only in a mount namespace of its own.
func TestAsOrdinaryUser(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("the other tests already run as an ordinary user")
	}
	b := newBackend(t, sharedCache())
	if backend.FindTool("newuidmap") == "" {
		cannotRun(t, "newuidmap is missing")
	}
	// That user cannot write to the cache.
	if built, _ := b.Current(*template); built == "" {
		_, err := b.Prepare(t.Context(), *template, false, nil)
		must(t, err)
	}
	dir := t.TempDir()
	must(t, os.Chmod(filepath.Dir(dir), 0o755))
	cmd := exec.CommandContext(t.Context(), "unshare", "--mount", "sh", "-ec", `
		chmod 755 .; install -m 755 "$1" test; install -d -o 61234 tmp; mkdir cache
		mount --bind -o ro "$2" cache
		{ cat /etc/passwd; echo tester:x:61234:61234::/:/bin/sh; } >passwd
		echo tester:1500000000:65536 >subid; chmod 644 passwd subid
		mount --bind passwd /etc/passwd; mount --bind subid /etc/subuid; mount --bind subid /etc/subgid
		exec setpriv --reuid 61234 --regid 61234 --clear-groups \
			env -i CI=true PATH=/usr/bin:/bin TMPDIR="$PWD/tmp" CUBICLE_CACHE="$PWD/cache" ./test -test.v -test.run 'TestMachines|TestBuild'`,
		"sh", b.opts.Agent, b.opts.Cache)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	t.Logf("%s", out)
	if err != nil || !strings.Contains(string(out), "--- PASS: TestMachines (") {
		t.Fatal("failed as an ordinary user:", err)
	}
}

func guestRootIsNobodyOnTheHost(t *testing.T, b *Backend) {
	spec := create(t, b)
	claimed := slices.Contains(start(t, b, spec).Isolation, IsolationCgroups)
	if expected := len(Limitable()) == 3; claimed != expected {
		t.Errorf("cgroup limits claimed: %v, expected: %v", claimed, expected)
	}
	expect(t, b, spec, root, "touch /mine; touch /.cubicle/link/x 2>&1 | grep -o Read-only", "Read-only")
	ids, err := HostIDs()
	must(t, err)
	info, err := os.Stat(b.path("machines", spec.ID, "upper", "mine"))
	must(t, err)
	if owner := int(info.Sys().(*syscall.Stat_t).Uid); owner != ids.UID || owner == os.Geteuid() {
		t.Errorf("guest root is host uid %d; the range starts at %d, and the operator is %d", owner, ids.UID, os.Geteuid())
	}
}

func filesOutliveAStop(t *testing.T, b *Backend) {
	spec := create(t, b)
	if running(t, b, spec.ID) {
		t.Error("a new machine runs")
	}
	start(t, b, spec)
	expect(t, b, spec, root, `echo kept >/workspace/f; touch /run/gone; rm -r /etc/apt; mkdir /etc/apt; setsid sleep 999 &>/dev/null &`, "")
	before := footprintOf(t, b, spec.ID)
	start(t, b, spec)
	if again := footprintOf(t, b, spec.ID); again.run.PID != before.run.PID {
		t.Error("a second start made a second holder")
	}
	must(t, b.Stop(t.Context(), spec.ID))
	before.checkGone(t)
	if _, err := b.Dial(t.Context(), spec.ID); !action.Is(err, action.Unavailable) || running(t, b, spec.ID) {
		t.Errorf("after a stop, Dial gave %v", err)
	}

	// A backend with an empty cache stands for one whose cache was cleared.
	bare := reopen(t, b, t.TempDir())
	if img, err := bare.Prepare(t.Context(), *template, false, nil); img != spec.Image {
		t.Errorf("without the cache, Prepare gave %q, %v", img, err)
	}
	must(t, errors.Join(bare.discardBases(t.Context(), false), bare.emptyTrash(t.Context())))
	start(t, bare, spec)
	expect(t, bare, spec, root, `cat /workspace/f; ls /etc/apt; test ! -e /run/gone`, "kept")
	before = footprintOf(t, bare, spec.ID)
	must(t, bare.Destroy(t.Context(), spec.ID))
	before.checkGone(t)
	for _, dir := range []string{"machines", "trash"} {
		if backend.Exists(b.path(dir, spec.ID)) {
			t.Errorf("the disk is left in %s", dir)
		}
	}
}

func reopen(t *testing.T, b *Backend, cache string) *Backend {
	t.Helper()
	opts := b.opts
	opts.Cache = cache
	next, err := New(opts)
	must(t, err)
	t.Cleanup(func() { must(t, next.Close()) })
	return next
}

func outlivesItsDaemon(t *testing.T, b *Backend) {
	spec := create(t, b)
	daemon := exec.Command("nohup", b.opts.Agent, "daemon", encode(b.opts), encode(spec))
	daemon.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	out, err := daemon.StdoutPipe()
	must(t, err)
	must(t, daemon.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	must(t, syscall.Kill(-daemon.Process.Pid, syscall.SIGKILL))
	_ = daemon.Wait()
	if line != "<nil>\n" || !running(t, b, spec.ID) {
		t.Fatalf("the machine is not running; the daemon said %q", line)
	}
	expect(t, b, spec, root, backendtest.IgnoredSignals, "0")
}

func killedHolderIsTidied(t *testing.T, b *Backend) {
	spec := create(t, b)
	start(t, b, spec)
	expect(t, b, spec, root, "echo kept >/f", "")
	before := footprintOf(t, b, spec.ID)
	must(t, syscall.Kill(before.run.PID, syscall.SIGKILL))
	testbed.Soon(t, "it is listed as stopped", func() bool { return !running(t, b, spec.ID) })
	before.checkGone(t)
	start(t, b, spec)
	expect(t, b, spec, root, "cat /f", "kept")
}

// After a host restart, the recorded pid may be anyone's.
func staleRecordKillsNobody(t *testing.T, b *Backend) {
	spec := create(t, b)
	bystander := exec.CommandContext(t.Context(), "sleep", "60")
	must(t, bystander.Start())
	pid := bystander.Process.Pid
	born := birth(pid)
	_, ticks, _ := strings.Cut(born, "/")
	must(t, atomicfile.WriteJSONUnsynced(b.path("machines", spec.ID, runFile), run{Version: 1, PID: pid, Birth: "earlier-boot/" + ticks, Booted: true}))
	start(t, b, spec)
	expect(t, b, spec, root, "echo up", "up")
	if !alive(pid, born) {
		t.Error("the bystander was killed")
	}
}

func consoleIsBounded(t *testing.T, b *Backend) {
	spec := create(t, b)
	start(t, b, spec)
	expect(t, b, spec, root, `{ seq 700000; printf 'last \e[2Jwords\n'; } >/proc/1/fd/1`, "")
	m := machine(b.path("machines", spec.ID))
	testbed.Soon(t, "the log has the last line", func() bool { return strings.HasSuffix(m.consoleTail(), "last  [2Jwords") })
	for _, name := range []string{consoleFile, consoleFile + ".1"} {
		if info, err := os.Stat(m.path(name)); err != nil || info.Size() > consoleLimit {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func failedStartShowsTheConsole(t *testing.T, b *Backend) {
	spec := create(t, b)
	start(t, b, spec)
	expect(t, b, spec, root, "rm /usr/bin/tini", "")
	before := footprintOf(t, b, spec.ID)
	must(t, b.Stop(t.Context(), spec.ID))
	if err := b.Start(t.Context(), spec); !action.Is(err, action.Failed) || !strings.Contains(err.Error(), "/usr/bin/tini") {
		t.Errorf("got %v, want the missing program named", err)
	}
	before.checkGone(t)
}

func TestTwoHomesShareFilesButNotMachines(t *testing.T) {
	t.Parallel()
	first, second := newBackend(t, sharedCache()), newBackend(t, sharedCache())
	spec := create(t, first)
	must(t, second.Create(t.Context(), spec))
	t.Cleanup(func() { must(t, second.Destroy(context.Background(), spec.ID)) })
	for i, b := range []*Backend{first, second} {
		start(t, b, spec)
		expect(t, b, spec, root, fmt.Sprintf("echo %d >>/etc/debian_version; tail -n +2 /etc/debian_version", i), fmt.Sprint(i))
	}
	must(t, first.Destroy(t.Context(), spec.ID))
	must(t, errors.Join(first.discardBases(t.Context(), false), first.emptyTrash(t.Context())))
	if backend.Exists(first.path("bases", spec.Image)) {
		t.Error("an unused base survived Prune")
	}
	expect(t, second, spec, root, "python3 -c 'print(1)'", "1")
}

func TestBadRequests(t *testing.T) {
	b, err := New(Options{Home: t.TempDir(), Cache: t.TempDir(), Agent: "/absent"})
	must(t, err)
	const id = "0123456789ab"
	if err := needTools("no-such-program"); !action.Is(err, action.NotReady) || !strings.Contains(err.Error(), "cubicle up") {
		t.Errorf("a missing tool: %v", err)
	}

	// Format 1, as the first release wrote it, must always open. A later format is refused.
	m := machine(b.path("machines", id))
	must(t, os.MkdirAll(string(m), 0o700))
	must(t, os.WriteFile(m.path(diskFile), []byte(`{"version":1,"image":"i","ids":{"uid":5,"gid":6,"rootless":true}}`), 0o600))
	if d, err := m.disk(); err != nil || d != (disk{Image: "i", IDs: IDs{5, 6, true}}) {
		t.Errorf("format 1 gave %+v, %v", d, err)
	}
	must(t, os.WriteFile(m.path(diskFile), []byte(`{"version":2}`), 0o600))
	if err := b.Start(t.Context(), backend.Spec{ID: id}); !action.Is(err, action.Unsupported) {
		t.Errorf("a later format: %v", err)
	}
}
