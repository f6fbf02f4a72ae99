package scale_test

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/daemon"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// With -v this prints the figures in docs/internals/performance.md. It asserts none of them.
func TestOneDaemonHoldsAThousandComputers(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a while")
	}
	count, err := strconv.Atoi(cmp.Or(os.Getenv("CUBICLE_TEST_COMPUTERS"), "1000"))
	self, unread := daemon.Self()
	world := simulated(t.TempDir())
	guests, unheard := net.Listen("unix", world.path("socket"))
	if err := cmp.Or(err, unread, unheard); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = guests.Close() })
	var links atomic.Int64
	go func() {
		for conn, err := guests.Accept(); err == nil; conn, err = guests.Accept() {
			go world.serveGuest(conn, self.Build, func() { links.Add(1) })
		}
	}()
	bed := testbed.Bare(t, worldVariable+"="+string(world), "CUBICLE_BACKEND=simulated", "CUBICLE_TEMPLATE=headless")
	bed.Binary, _ = os.Executable()
	client := bed.MCP()

	// each makes calls, some at once, and prints how long they took.
	each := func(what string, calls, together int, call func(i int) (tool string, args testbed.Args, want string)) {
		t.Helper()
		took, began := make([]time.Duration, calls), time.Now()
		var group errgroup.Group
		group.SetLimit(together)
		for i := range calls {
			group.Go(func() error {
				tool, args, want := call(i)
				from := time.Now()
				answer, err := client.Try(t.Context(), tool, args)
				took[i] = time.Since(from)
				if err != nil || answer.IsError || !strings.Contains(answer.Text, want) {
					return fmt.Errorf("%s %v gave %q (%w), want %q", tool, args, answer.Text, err, want)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
		slices.Sort(took)
		t.Logf("%s: median %v, 99th percentile %v, %.0f a second", what, took[calls/2].Round(10*time.Microsecond),
			took[calls*99/100].Round(10*time.Microsecond), float64(calls)/time.Since(began).Seconds())
	}
	name := func(i int) string { return fmt.Sprint("c", i) }
	launch := func(from int) func(int) (string, testbed.Args, string) {
		return func(i int) (string, testbed.Args, string) {
			return "computer", testbed.Args{"action": "launch", "computer": name(from + i)}, "running"
		}
	}
	command := func(among int) func(int) (string, testbed.Args, string) {
		return func(i int) (string, testbed.Args, string) {
			return "exec", testbed.Args{"computer": name(i % among), "command": fmt.Sprint("job", i)}, fmt.Sprintf("%s ran job%d\n", name(i%among), i)
		}
	}
	status := func(int) (string, testbed.Args, string) {
		return "computer", testbed.Args{"action": "status", "computer": name(0)}, "running"
	}
	measure := func(among int) {
		t.Helper()
		each(fmt.Sprint(among, " computers, exec"), count, 1, command(among))
		each(fmt.Sprint(among, " computers, status"), 100, 1, status)
		facts, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", bed.DaemonPID()))
		for line := range strings.Lines(string(facts)) {
			if strings.HasPrefix(line, "RssAnon") {
				t.Log(among, "computers, the daemon's private memory:", strings.Join(strings.Fields(line)[1:], " "))
			}
		}
	}
	each("the first launch", 1, 1, launch(0))
	measure(1)
	each("launches, 8 at once", count-1, 8, launch(1))
	measure(count)
	each("exec, 100 at once", count, 100, command(count))
	if list := client.Must("computer", testbed.Args{"action": "list"}).Text; len(list) > 10<<10 || count >= 1000 && !strings.Contains(list, "more are left out") {
		t.Errorf("an agent's list has %d bytes", len(list))
	}

	bed.Must("do", "daemon", "action=exit")
	links.Store(0)
	began := time.Now()
	var listed struct{ Result action.ComputerResult }
	bed.JSON(&listed, "ls")
	for ; links.Load() < int64(count); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > 5*time.Minute {
			t.Fatalf("a new daemon linked to %d computers", links.Load())
		}
	}
	t.Logf("a new daemon has linked to all after %v", time.Since(began).Round(10*time.Millisecond))
	if running := slices.DeleteFunc(listed.Result.Computers, func(c action.Computer) bool { return c.State != action.StateRunning }); len(running) != count {
		t.Errorf("%d computers are listed as running", len(running))
	}
	each("exec after that", count, 100, command(count))
}
