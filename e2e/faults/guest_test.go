//go:build linux

package faults_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// The command lines of the agent's two halves, inside a computer.
const (
	supervisor = "cubicle guest$"
	worker     = "cubicle guest worker$"
)

// killInside kills the oldest process in default whose command line matches, and waits until it has gone.
func (r rig) killInside(pattern string) {
	r.t.Helper()
	pid := strings.TrimSpace(r.Must("exec", "--", "pgrep", "-of", pattern))
	r.Run("exec", "--", "sudo", "kill", "-9", pid) // The answer may die with it.
	r.until("gone", "exec", testbed.Args{"command": "test -e /proc/" + pid + " || echo gone"})
}

func TestAGreedyOrWoundedGuest(t *testing.T) {
	t.Parallel()
	r := newRig(t, newBed(t, "CUBICLE_MEMORY=256MiB", "CUBICLE_CPUS=0.5", "CUBICLE_MAX_PROCESSES=256"))
	r.play(
		fault{"supervisor killed", func(r rig) { killAgent(r, supervisor) }},
		fault{"worker killed", func(r rig) { killAgent(r, worker) }},
		fault{"fork bomb", forkBomb}, fault{"memory hog", memoryHog}, fault{"endless output", endlessOutput},
		fault{"rogue agent", rogueAgent},
	)
}

func killAgent(r rig, half string) {
	r.sh("default", "rm -f begun; setsid sleep 9999 >/dev/null 2>&1 & echo $! >sleeper")
	cut := r.begin("exec", testbed.Args{"command": "echo once >>begun; until [ -e /dev/shm/go ]; do sleep 0.1; done; rm /dev/shm/go; echo ended"})
	r.client.Must("wait", testbed.Args{"until": "file", "value": "begun", "timeout_s": 45})
	r.killInside(half)
	r.sh("default", "touch /dev/shm/go")
	r.wantIn(cut(), map[string]string{supervisor: "outcome_unknown", worker: "ended"}[half], "job j")
	got := r.sh("default", "kill $(cat sleeper); timeout 5 sh -c 'while [ -e /dev/shm/go ]; do sleep 0.1; done' || rm /dev/shm/go; cat begun")
	if got != "once\n" {
		r.t.Fatalf("the command that was under way left %q", got)
	}
	r.until("once", "read_file", testbed.Args{"path": "begun"})
	r.until("agents: 2.", "exec", testbed.Args{"command": "echo agents: $(pgrep -cf 'cubicle guest( worker)?$')."})
}

// confined runs a script that only the computer's limits hold back. The agent must outlast it.
func (r rig) confined(script string, seconds int) string {
	r.t.Helper()
	if !slices.Contains(r.computers()["default"].Isolation, "cgroup limits") {
		testbed.Unavailable(r.t, "this host gives computers no cgroup limits, so the fault would not stay inside one")
	}
	agent := func() string { return r.Must("exec", "--", "pgrep", "-f", "cubicle guest( worker)?$") }
	before := agent()
	r.t.Cleanup(func() {
		if r.t.Failed() {
			r.Run("do", "computer", "action=stop") // This ends the script whatever became of the agent.
		}
	})
	ran := r.Run("do", "exec", "command="+script, fmt.Sprint("timeout_s=", seconds))
	r.until("few", "exec", testbed.Args{"command": "[ $(ps -e | wc -l) -lt 20 ] && echo few"})
	if after := agent(); after != before {
		r.t.Fatalf("the agent was %q and is %q; the script gave %.1000s", before, after, ran.Stdout+ran.Stderr)
	}
	return ran.Stdout + ran.Stderr
}

func forkBomb(r rig) {
	// A bounded run shows first that the limit holds.
	r.wantIn(r.confined(`python3 -c '
import os, signal, time
try:
    for _ in range(300):
        os.posix_spawn("/bin/sleep", ["sleep", "100"], {})
except BlockingIOError:
    print("refused")
os.killpg(0, signal.SIGKILL)'`, 100), "refused")
	// The shell forks only once. A fork that failed would end it, and with it the time-out.
	r.wantIn(strings.ToLower(r.confined(`bomb() { bomb | bomb & }; bomb & while :; do :; done`, 3)), "timed out")
}

func memoryHog(r rig) {
	r.wantIn(r.confined(`exec python3 -c 'held = [b"x" * (8 << 20) for _ in range(128)]'`, 100), "memory ran out")
}

func endlessOutput(r rig) {
	before := r.peakMemory()
	text := r.confined(`head -c 100M /dev/zero | tr '\0' y; yes >&2 & yes`, 3)
	r.wantIn(strings.ToLower(text), "timed out")
	if len(text) > 3<<20 {
		r.t.Fatalf("the answer has %d bytes", len(text))
	}
	r.sh("default", `[ $(du -sm /tmp/cubicle-output | cut -f1) -lt 140 ]; sudo rm -f /tmp/cubicle-output/*`)
	r.wantBoundedMemory(before)
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMemory is the most that the daemon has held, in MiB.
func (r rig) peakMemory() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", r.daemon()))
	peak := peakLine.FindSubmatch(status)
	if peak == nil {
		r.t.Fatalf("the daemon's status is %s", status)
	}
	kib, _ := strconv.Atoi(string(peak[1]))
	return kib >> 10
}

func (r rig) wantBoundedMemory(before int) {
	r.t.Helper()
	if after := r.peakMemory(); after > before+100 {
		r.t.Fatalf("the daemon grew from %d to %d MiB", before, after)
	}
}
