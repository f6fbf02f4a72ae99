//go:build linux

package e2e_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const headlessDefault = "CUBICLE_TEMPLATE=headless"

// processesOf finds what a bed has started on the host: each names its home on its command line.
func processesOf(b *testbed.Bed) (pids []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); bytes.Contains(line, []byte(b.Home+"/")) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func killDaemon(t *testing.T, b *testbed.Bed) {
	t.Helper()
	pid := b.DaemonPID()
	if pid == 0 {
		t.Fatal("no daemon runs")
	}
	syscall.Kill(pid, syscall.SIGKILL)
	testbed.Soon(t, "the daemon's end", func() bool { return b.DaemonPID() != pid })
}

func TestFilesOutlastDownAndAHostRestart(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	b.Must("do", "computer", "action=set_env", "env=KEPT=yes")
	b.Sh("echo one > a; echo two > ~/b; echo three | sudo tee /etc/c; sudo rm /etc/issue")
	check := func() {
		t.Helper()
		testbed.Has(t, b.Must("ls"), "stopped")
		if got := b.Sh("cat a ~/b /etc/c; echo $KEPT; test ! -e /etc/issue"); got != "one\ntwo\nthree\nyes\n" {
			t.Errorf("the computer holds %q", got)
		}
	}
	b.Must("down")
	testbed.Soon(t, "the end of all its processes", func() bool { return len(processesOf(b)) == 0 })
	check()

	// A restart ends every process at once, and lets none tidy up.
	pids := processesOf(b)
	for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGKILL} {
		for _, pid := range pids {
			syscall.Kill(pid, signal)
		}
	}
	testbed.Soon(t, "the computer's end", func() bool { return b.DaemonPID() == 0 })
	testbed.Soon(t, "the computer's end", func() bool { return strings.Contains(b.Must("ls"), "stopped") })
	check()
}

func TestAComputerOutlastsItsDaemonAndItsClient(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	b.Start()
	first, second := b.MCP(), b.MCP()
	second.Must("computer", testbed.Args{"action": "list"})
	testbed.Has(t, first.Must("exec", testbed.Args{"command": "read word; echo heard $word", "background": true}).Text, "j1")
	first.Server.Process.Kill()

	cut := make(chan testbed.Answer)
	go func() {
		answer, _ := second.Try(t.Context(), "exec", testbed.Args{"command": "echo ran >> count; sleep 600"})
		cut <- answer
	}()
	b.Must("do", "wait", "until=file", "value=count")
	killDaemon(t, b)
	testbed.Has(t, (<-cut).Text, "outcome_unknown")

	second.Must("process", testbed.Args{"action": "write", "job": "j1", "text": "still\n", "close_stdin": true})
	testbed.Has(t, second.Must("wait", testbed.Args{"until": "job", "job": "j1"}).Text, "exit code 0")
	if got := b.Sh("cat count"); got != "ran\n" {
		t.Errorf("the command that was cut off left %q", got)
	}
	testbed.Has(t, b.Must("journal"), "mcp:testbed", "outcome_unknown")

	// down must find the computers of a daemon that is dead.
	killDaemon(t, b)
	b.Must("down")
	testbed.Has(t, b.Must("ls"), "stopped")
}

func TestRacingClientsStartOneDaemon(t *testing.T) {
	t.Parallel()
	b := testbed.Bare(t)
	long := filepath.Join(b.Home, strings.Repeat("a long home ", 12)+"é")
	b = b.With(t, "CUBICLE_HOME="+long)
	t.Cleanup(func() { b.Must("down") })
	answers := make([]testbed.Result, 8)
	var clients sync.WaitGroup
	for i := range answers {
		clients.Go(func() { answers[i] = b.Run("do", "daemon", "action=status") })
	}
	clients.Wait()
	for _, answer := range answers {
		testbed.Has(t, answer.Stdout+answer.Stderr, fmt.Sprintf("pid %d.", b.DaemonPID()))
	}
	if pids := processesOf(b); len(pids) != 1 {
		t.Errorf("these run: %v", pids)
	}
}

func TestTwoClientsAndTwoComputersDoNotCross(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	names := []string{"left", "right"}
	for _, name := range names {
		b.Must("launch", strings.ToUpper(name), "--env", "SIDE="+name)
	}
	var clients sync.WaitGroup
	for n, client := range []*testbed.Client{b.MCP(), b.MCP()} {
		clients.Go(func() {
			for i := range 25 {
				name := names[(n+i)%2]
				mark := fmt.Sprintf("%s-%d-%d", name, n, i)
				answer, err := client.Try(t.Context(), "exec", testbed.Args{"computer": name, "command": fmt.Sprintf("echo $SIDE-%d-%d | tee -a $HOSTNAME.log", n, i)})
				if err != nil || !strings.HasPrefix(answer.Text, mark+"\n") {
					t.Errorf("%s got %q, %v", mark, answer.Text, err)
				}
			}
		})
	}
	clients.Wait()
	for _, name := range names {
		if got := b.Must("exec", "-c", name, "--", "sh", "-c", "cat *.log"); strings.Count(got, name) != 25 || strings.Count(got, "\n") != 25 {
			t.Errorf("%s holds:\n%s", name, got)
		}
	}
	testbed.Has(t, b.Run("exec", "-c", "middle", "true").Stderr, "not_found", "left, right")
	testbed.Has(t, b.Must("__complete", "rm", "l"), "left\n:")
	if r := b.Run("rm", "left", "rihgt"); r.Code == 0 || !strings.Contains(b.Must("ls"), "left") {
		t.Errorf("rm with a mistyped name gave %+v", r)
	}
}

func TestAnUpgradeReplacesTheAgentAndKeepsTheDesktop(t *testing.T) {
	t.Parallel()
	old := testbed.New(t)
	old.Start()
	client := old.MCP()
	client.Must("exec", testbed.Args{"command": "python3 -m http.server 8000 --bind 127.0.0.1 &"})
	client.Must("exec", testbed.Args{"command": "until read -t 0; do echo tick; [ -e ask ] && touch answer; sleep 0.1; done", "background": true})
	client.Must("exec", testbed.Args{"command": "until [ -e begun ]; do sleep 0.1; done; echo before; echo got $(cat) >&2; exit 7", "background": true})
	client.Must("exec", testbed.Args{"command": "until [ -e begun ]; do sleep 0.1; done; echo over; exit 3", "background": true})
	client.Must("wait", testbed.Args{"until": "port", "value": "8000"})
	client.Must("browser", testbed.Args{"action": "navigate", "url": "http://localhost:8000/"})
	client.Must("browser", testbed.Args{"action": "eval", "expression": "document.cookie = 'session=signed-in'"})
	client.Must("open", testbed.Args{"target": "mousepad"})
	client.Must("type", testbed.Args{"text": "not saved yet"})
	oldDaemon := old.DaemonPID()

	next := old.With(t)
	next.Binary = testbed.Build(t, []string{"CGO_ENABLED=0"}, "-ldflags=-X github.com/cubicle-computer/cubicle/internal/daemon.Release=99.0.0")
	drained := make(chan testbed.Answer)
	go func() {
		answer, _ := client.Try(t.Context(), "exec", testbed.Args{"command": "touch begun; sleep 2; echo finished"})
		drained <- answer
	}()
	old.Must("do", "wait", "until=file", "value=begun")
	next.Must("ls")
	testbed.Has(t, (<-drained).Text, "finished")
	newDaemon := next.DaemonPID()

	testbed.Has(t, client.Must("look", testbed.Args{"window": "mousepad"}).Text, "not saved yet")
	said := client.Must("process", testbed.Args{"action": "write", "job": "j2", "text": "after", "close_stdin": true}).Text
	said += client.Must("wait", testbed.Args{"until": "job", "job": "j2"}).Text
	testbed.Has(t, said, "before", "got after", "exit code 7")
	testbed.Has(t, client.Must("process", testbed.Args{"action": "read", "job": "j3"}).Text, "over", "exit code 3")
	old.Sh("touch ask")
	client.Must("wait", testbed.Args{"until": "file", "value": "answer"})
	client.Must("wait", testbed.Args{"until": "text", "value": "Directory listing", "window": "page"})
	testbed.Has(t, client.Must("browser", testbed.Args{"action": "eval", "expression": "document.cookie"}).Text, "session=signed-in")
	testbed.Has(t, old.Sh("sudo /proc/$(pgrep -of 'cubicle guest$')/exe --version"), "99.0.0")
	if newDaemon == oldDaemon || old.DaemonPID() != newDaemon {
		t.Errorf("the daemon was %d, then %d, and is %d after the lower release called", oldDaemon, newDaemon, old.DaemonPID())
	}
}

func TestTheStopSwitch(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	b.Start()
	client := b.MCP()
	client.Must("exec", testbed.Args{"command": "while :; do echo >> ticks; sleep 0.02; done", "background": true})
	ticking := func() bool {
		size := func() string { return b.Must("do", "read_file", "path=ticks", "encoding=base64") }
		before := size()
		time.Sleep(400 * time.Millisecond)
		return size() != before
	}
	cut := make(chan testbed.Answer)
	go func() {
		answer, _ := client.Try(context.Background(), "exec", testbed.Args{"command": "touch begun; sleep 600"})
		cut <- answer
	}()
	b.Must("do", "wait", "until=file", "value=begun")

	b.Must("stop-all")
	testbed.Has(t, (<-cut).Text, "halted")
	killDaemon(t, b)
	testbed.Has(t, client.Call("write_file", testbed.Args{"path": "refused", "content": "x"}).Text, "halted", "cubicle resume-all")
	testbed.Has(t, client.Call("computer", testbed.Args{"action": "launch"}).Text, "halted")
	if ticking() {
		t.Error("a job runs on under the stop switch")
	}

	b.Must("resume-all")
	testbed.Soon(t, "the job's going on", ticking)
	b.Sh("test ! -e refused")
}

func TestDryRunAndRateLimit(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault, "CUBICLE_RATE_LIMIT=4")
	dry := b.With(t, "CUBICLE_DRY_RUN=1")
	dry.Must("ls") // The daemon that this starts must not stay dry for others.
	b.Start()
	client := b.MCP()
	if answer := dry.MCP().Call("write_file", testbed.Args{"path": "dry", "content": "x"}); !answer.IsError || !strings.HasPrefix(answer.Text, "DRY RUN") {
		t.Errorf("a dry tool call gave %+v", answer)
	}
	for _, args := range [][]string{{"exec", "touch", "dry"}, {"rm", "default"}, {"launch", "other"}} {
		if r := dry.Run(args...); r.Code == 0 || !strings.Contains(r.Stdout+r.Stderr, "DRY RUN") {
			t.Errorf("dry %v gave %+v", args, r)
		}
	}
	var last testbed.Answer
	for i := range 6 {
		last = client.Call("write_file", testbed.Args{"path": fmt.Sprint("file", i), "content": "x"})
	}
	testbed.Has(t, last.Text, "rate_limited", "call again in")
	// The start counts too, unless building the image took it out of the minute.
	files := client.Must("read_file", testbed.Args{"path": "/workspace"}).Text
	if !strings.Contains(files, "file2") || strings.Contains(files, "file4") || strings.Contains(files, "dry") {
		t.Errorf("the workspace holds:\n%s", files)
	}
	testbed.Has(t, b.Must("journal", "default"), "dry_run", "rate_limited")
}

func TestComputersCanBeRemovedWithoutTheJournal(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	b.Start()
	b.Must("down")
	os.WriteFile(filepath.Join(b.Home, "journal.db"), bytes.Repeat([]byte("damage"), 1000), 0o600)
	testbed.Has(t, b.Run("exec", "touch", "unrecorded").Stderr, "the journal cannot be written")
	testbed.Has(t, b.Run("do", "read_file", "path=unrecorded").Stderr, "not_found")
	b.Must("rm", "default")
	testbed.Has(t, b.Must("ls"), "no computers")
}
