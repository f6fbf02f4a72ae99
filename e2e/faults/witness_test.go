//go:build linux

package faults_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// witness keeps calling a computer that no fault is aimed at. It appends numbered lines to a file,
// and reads a mark in the computer's memory, which a restart would lose.
type witness struct {
	client         *testbed.Client
	computer, file string
	stop           func()

	// excuses is odd while calls may fail. A call that overlaps such a time is not judged.
	excuses atomic.Int64
	// readOnly holds while the disk has no room for lines.
	readOnly atomic.Bool
	turns    atomic.Int64
	// busy is held for each turn. Whoever else holds it makes a lull.
	busy sync.Mutex

	mu       sync.Mutex
	acked    []string
	failures []string
}

var witnesses atomic.Int64

func watch(t *testing.T, b *testbed.Bed, computer string) *witness {
	w := &witness{client: b.MCP(), computer: computer, file: fmt.Sprint("lines-", witnesses.Add(1))}
	w.client.Must("write_file", testbed.Args{"computer": computer, "path": "/dev/shm/" + w.file, "content": "awake"})
	var leave atomic.Bool
	var calls sync.WaitGroup
	calls.Go(func() {
		for ; !leave.Load(); time.Sleep(50 * time.Millisecond) {
			w.turn()
		}
	})
	w.stop = func() { leave.Store(true); calls.Wait() }
	t.Cleanup(w.stop)
	return w
}

func (w *witness) turn() {
	w.busy.Lock()
	defer w.busy.Unlock()
	line := fmt.Sprint(w.turns.Add(1))
	w.call("awake", "read_file", testbed.Args{"path": "/dev/shm/" + w.file})
	if !w.readOnly.Load() && w.call("exit code 0", "exec", testbed.Args{"command": "echo " + line + " >>" + w.file}) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.acked = append(w.acked, line)
	}
}

func (w *witness) call(want, tool string, args testbed.Args) bool {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	args["computer"] = w.computer
	before := w.excuses.Load()
	answer, err := w.client.Try(ctx, tool, args)
	answered := err == nil && !answer.IsError && strings.Contains(strings.ToLower(answer.Text), want)
	if !answered && before%2 == 0 && before == w.excuses.Load() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.failures = append(w.failures, fmt.Sprintf("%s: %s (%v)", tool, answer.Text, err))
	}
	return answered
}

func (w *witness) excuse() (end func()) {
	w.excuses.Add(1)
	return func() { w.excuses.Add(1) }
}

// check waits for one whole turn more, and reports the calls that have failed.
func (w *witness) check(t *testing.T) {
	t.Helper()
	for next := w.turns.Load() + 2; w.turns.Load() < next; {
		time.Sleep(10 * time.Millisecond)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.failures) > 0 {
		t.Fatalf("%d calls to %s failed, the first with %s", len(w.failures), w.computer, w.failures[0])
	}
}

// dismiss ends the calls. Each acknowledged line must be there, and no line twice.
func (w *witness) dismiss(t *testing.T) {
	t.Helper()
	w.check(t)
	w.stop()
	ask := func(script string) string {
		return w.client.With(t).Must("exec", testbed.Args{"computer": w.computer, "command": script, "stdin": strings.Join(w.acked, "\n") + "\n"}).Text
	}
	text := ask(fmt.Sprintf(`echo lost $(grep -cvxFf %s), repeated $(sort %[1]s | uniq -d | wc -l).`, w.file))
	if len(w.acked) == 0 || !strings.Contains(text, "lost 0, repeated 0.") {
		t.Fatalf("of %d lines that %s acknowledged: %s", len(w.acked), w.computer, text)
	}
}
