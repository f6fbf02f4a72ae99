//go:build linux

// Package faults_test breaks a running Cubicle in seeded ways, and checks that nothing is lost or left behind.
package faults_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// patience bounds what takes a moment on a quiet machine.
const patience = 2 * time.Minute

// rig is a home with two computers: default, which the faults strike, and the witness.
type rig struct {
	*testbed.Bed
	t      *testing.T
	client *testbed.Client
	*history
}

// history is what a rig's subtests share.
type history struct {
	random  *rand.Rand
	witness *witness
	// files is what default has acknowledged, and snapshots what each snapshot must hold.
	files     contents
	snapshots map[string]contents
	// spans says about how long each kind of command takes.
	spans  map[string]time.Duration
	serial int
	// pool is how many warm machines there may be, which no list shows.
	pool int
}

// fault does some harm, and checks what is particular to it.
type fault struct {
	name string
	do   func(rig)
}

// setting reads CUBICLE_FAULT_SEED or CUBICLE_FAULT_ROUNDS.
func setting(t *testing.T, name string) int {
	n, err := strconv.Atoi(cmp.Or(os.Getenv("CUBICLE_FAULT_"+name), "1"))
	if err != nil || n < 1 {
		t.Fatalf("CUBICLE_FAULT_%s must be a whole number from 1 up", name)
	}
	return n
}

func newBed(t *testing.T, env ...string) *testbed.Bed {
	if testbed.Backend() != "local" && !onDocker() {
		t.Skip("the fault harness knows what the local and docker backends leave behind, and no other")
	}
	return testbed.New(t, append([]string{"CUBICLE_TEMPLATE=headless"}, env...)...)
}

func newRig(t *testing.T, b *testbed.Bed) rig {
	seed := setting(t, "SEED")
	t.Logf("CUBICLE_FAULT_SEED=%d CUBICLE_FAULT_ROUNDS=%d", seed, setting(t, "ROUNDS"))
	b.Start()
	b.Must("launch", "witness", "--template", "headless")
	return rig{b, t, b.MCP(), &history{random: rand.New(rand.NewPCG(uint64(seed), 0)), witness: watch(t, b, "witness"),
		files: contents{}, snapshots: map[string]contents{}, spans: map[string]time.Duration{}}}
}

// play strikes with every fault in each round, in an order of the seed's, and then takes the rig down.
func (r rig) play(faults ...fault) {
	for range setting(r.t, "ROUNDS") {
		r.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		for _, f := range faults {
			r.strike(f)
		}
	}
	r.finish()
}

func (r rig) strike(f fault) {
	passed := r.t.Run(f.name, func(t *testing.T) {
		r := rig{r.With(t), t, r.client.With(t), r.history}
		r.write("default", r.files)
		f.do(r)
		r.witness.check(t)
		r.wantFiles("default", r.files)
		r.wantNoLeak()
	})
	if !passed {
		r.t.FailNow() // The next fault would start from an unknown state.
	}
}

func (r rig) finish() {
	for name, files := range r.snapshots {
		r.wantSnapshot(name, files)
		r.Must("snapshot", "delete", name)
	}
	r.witness.dismiss(r.t)
	r.Must("rm", "--purge", "--all", "--yes")
	r.Must("down")
	r.eventually("a clean host", func() error { return r.leak(0, 0, 0, 0) })
}

func (r rig) name(stem string) string {
	r.serial++
	return fmt.Sprint(stem, "-", r.serial)
}

func (r rig) sh(computer, script string) string {
	r.t.Helper()
	return r.Must("exec", "-c", computer, "--", "bash", "-ec", script)
}

func (r rig) eventually(what string, try func() error) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		err := try()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			r.t.Fatalf("waiting for %s: %v", what, err)
		}
	}
}

// until repeats a tool call until it succeeds with some text in its answer.
func (r rig) until(want, tool string, args testbed.Args) {
	r.t.Helper()
	r.eventually(fmt.Sprintf("%q from %s", want, tool), func() error {
		if answer := r.client.Call(tool, args); answer.IsError || !strings.Contains(answer.Text, want) {
			return fmt.Errorf("%.500s", answer.Text)
		}
		return nil
	})
}

func (r rig) wantIn(text string, anyOf ...string) {
	r.t.Helper()
	if !slices.ContainsFunc(anyOf, func(part string) bool { return strings.Contains(text, part) }) {
		r.t.Fatalf("none of %q is in:\n%.2000s", anyOf, text)
	}
}

// begin makes a tool call, and returns a function that waits for the answer's text.
func (r rig) begin(tool string, args testbed.Args) func() string {
	text := make(chan string, 1)
	go func() {
		answer, err := r.client.Try(r.t.Context(), tool, args)
		if err != nil {
			answer.Text = err.Error()
		}
		text <- answer.Text
	}()
	return func() string { return <-text }
}

func (r rig) computers() map[string]action.Computer {
	var list struct{ Result action.ComputerResult }
	r.JSON(&list, "ls")
	all := map[string]action.Computer{}
	for _, c := range list.Result.Computers {
		all[c.Name] = c
	}
	return all
}

func (r rig) has(computer string) bool { return r.computers()[computer].Name != "" }

func (r rig) snapshotNames() (names []string) {
	var list struct{ Result action.SnapshotResult }
	r.JSON(&list, "snapshot", "list")
	for _, s := range list.Result.Snapshots {
		names = append(names, s.Name)
	}
	return names
}

// daemon returns the process id of this home's daemon, starting one if need be.
func (r rig) daemon() int {
	var status struct{ Result action.DaemonStatus }
	r.JSON(&status, "do", "daemon", "action=status")
	if status.Result.PID <= 1 {
		r.t.Fatalf("the daemon's process id is %d", status.Result.PID)
	}
	return status.Result.PID
}

// kill ends the daemon with no warning, and returns once another answers.
func (r rig) kill(daemon int) {
	defer r.witness.excuse()()
	if err := syscall.Kill(daemon, syscall.SIGKILL); err != nil {
		r.t.Fatalf("the daemon had gone by itself: %v", err)
	}
	r.eventually("the daemon's end", func() error {
		if r.DaemonPID() == daemon {
			return fmt.Errorf("process %d answers", daemon)
		}
		return nil
	})
	r.Must("ls")
}

func digest(data string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(data))) }
