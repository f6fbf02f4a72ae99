package process

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/guest/serial"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// The test binary is also the program that the tests run.
func init() {
	self, _ := os.Executable()
	switch os.Getenv("PART") {
	case "":
		return
	case "args":
		dir, _ := os.Getwd()
		json.NewEncoder(os.Stdout).Encode(append([]string{dir}, os.Args[1:]...))
	case "exit":
		code, _ := strconv.ParseUint(os.Args[1], 0, 32)
		fmt.Fprint(os.Stderr, "é")
		windows.ExitProcess(uint32(code))
	case "cat":
		io.Copy(os.Stdout, os.Stdin)
	case "orphan", "family": // It starts a grandchild, whose parent ends at once.
		cmd := exec.Command(self)
		cmd.Env, cmd.Stdout = append(os.Environ(), "PART=parent"), os.Stdout
		cmd.Run()
		if os.Getenv("PART") == "family" {
			time.Sleep(time.Hour)
		}
	case "parent":
		cmd := exec.Command(self)
		cmd.Env, cmd.Stdout = append(os.Environ(), "PART=echo"), os.Stdout
		ready, _ := cmd.StderrPipe()
		cmd.Start()
		io.ReadAll(ready)
	case "echo":
		l, _ := net.Listen("tcp", "127.0.0.1:0")
		fmt.Println(os.Getpid(), l.Addr().(*net.TCPAddr).Port, "ready")
		for os.Stderr.Close(); ; {
			conn, _ := l.Accept()
			io.Copy(conn, conn)
		}
	case "terminal": // Wine 10 attaches a pseudo console, but leaves the standard handles empty.
		os.Stdin, _ = os.OpenFile("CONIN$", os.O_RDWR, 0)
		os.Stdout, _ = os.OpenFile("CONOUT$", os.O_RDWR, 0)
		var info windows.ConsoleScreenBufferInfo
		windows.GetConsoleScreenBufferInfo(windows.Handle(os.Stdout.Fd()), &info)
		fmt.Printf("width=%d\n", info.Size.X)
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		fmt.Printf("got=%s\n", strings.ToUpper(strings.TrimSpace(line)))
		os.Exit(4)
	}
	os.Exit(0)
}

type bench struct {
	*testing.T
	*Runner
	self string
}

func newBench(t *testing.T) bench {
	self, _ := os.Executable()
	files.Workspace = t.TempDir()
	b := bench{t, NewRunner(os.Environ(), t.TempDir(), serial.Open(filepath.Join(t.TempDir(), "jobs"), 1)), self}
	t.Cleanup(func() {
		b.Close()
		for _, j := range b.jobs {
			<-j.done
			j.release()
		}
	})
	return b
}

func (b bench) run(part string, r action.ExecRequest) *action.Output {
	b.Helper()
	r.Env = append(r.Env, "PART="+part)
	if r.Argv == nil && r.Command == "" {
		r.Argv = []string{b.self}
	}
	out, err := b.Exec(b.Context(), &r, action.Budget{})
	if err != nil {
		b.Fatal(err)
	}
	return out
}

func (b bench) wait(until, value, job string) *action.Output {
	b.Helper()
	result, err := b.Wait(b.Context(), &action.WaitRequest{Until: until, Value: value, Job: job, Timeout: 60}, action.Budget{})
	if err != nil {
		b.Fatal(err)
	}
	return result.Job
}

func (b bench) said(out *action.Output) (words []string) {
	b.Helper()
	if err := json.Unmarshal([]byte(out.Stdout), &words); err != nil {
		b.Fatalf("%v in %+v", err, out)
	}
	return words
}

// grandchild returns the process that has printed text, and its port.
func (b bench) grandchild(text string) (windows.Handle, string) {
	b.Helper()
	var pid uint32
	var port string
	fmt.Sscan(text, &pid, &port)
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE|windows.PROCESS_TERMINATE, false, pid)
	if err != nil {
		b.Fatalf("%q: %v", text, err)
	}
	b.Cleanup(func() { windows.TerminateProcess(handle, 1); ends(handle) })
	return handle, port
}

func ends(process windows.Handle) bool {
	event, _ := windows.WaitForSingleObject(process, 60_000)
	return event == windows.WAIT_OBJECT_0
}

func TestWindowsKeepsArgumentsAsText(t *testing.T) {
	b := newBench(t)
	words := []string{`a "b" c`, "", `C:\end\`, "%PATH% & echo $x", "é日本😀"}
	os.Mkdir(files.Resolve("sub dir"), 0o777)
	got := b.said(b.run("args", action.ExecRequest{Argv: append([]string{b.self}, words...), Cwd: "/workspace/sub dir"}))
	if !slices.Equal(got[1:], words) || got[0] != filepath.Join(files.Workspace, "sub dir") {
		t.Errorf("the program got %q", got)
	}
	if out := b.run("", action.ExecRequest{Argv: []string{"cmd", "/c", `echo "a b"& exit 7`}}); out.Stdout != "\"a b\"\r\n" || out.ExitCode != 7 {
		t.Errorf("cmd: %+v", out)
	}

	os.WriteFile(files.Resolve("my tool.cmd"), []byte(`@"`+b.self+`" %*`), 0o666)
	if got := b.said(b.run("args", action.ExecRequest{Argv: []string{"./my tool", "a&echo b", "c"}})); !slices.Equal(got[1:], []string{"a&echo b", "c"}) {
		t.Errorf("through a batch file it got %q", got)
	}
	for code, argv := range map[action.Code][]string{action.Invalid: {"./my tool.cmd", `" & echo`}, action.NotFound: {`C:\no\such.exe`}} {
		if _, err := b.Exec(t.Context(), &action.ExecRequest{Argv: argv}, action.Budget{}); !action.Is(err, code) {
			t.Errorf("%q: %v", argv, err)
		}
	}
}

func TestWindowsReportsHowACommandEnded(t *testing.T) {
	b := newBench(t)
	for code, want := range map[string]string{"3": "exit code 3", "0xFFFFFFFF": "exit code -1", "0xC0000005": "ended by an access violation (0xC0000005)"} {
		if out := b.run("exit", action.ExecRequest{Argv: []string{b.self, code}}); out.Status() != want || out.Stderr != "é" {
			t.Errorf("%s: %s, %+v", code, out.Status(), out)
		}
	}
	long := strings.Repeat("line é\n", 30_000)
	if out := b.run("cat", action.ExecRequest{Stdin: long}); out.Stdout != long {
		t.Errorf("%d of %d bytes came back", len(out.Stdout), len(long))
	}
}

func TestWindowsJobsTakeInput(t *testing.T) {
	b := newBench(t)
	job := b.run("cat", action.ExecRequest{Background: true}).Job
	result, err := b.Process(t.Context(), &action.ProcessRequest{Action: "write", Job: job, Text: "hello\n", CloseStdin: true}, action.Budget{})
	if err != nil {
		t.Fatal(err)
	}
	if end := b.wait("job", "", job); result.Output.Stdout+end.Stdout != "hello\n" || end.ExitCode != 0 {
		t.Errorf("%+v, then %+v", result.Output, end)
	}
}

func TestWindowsPausesAndKillsAWholeTree(t *testing.T) {
	b := newBench(t)
	first := b.run("family", action.ExecRequest{Background: true})
	process, port := b.grandchild(first.Stdout + b.wait("output", "ready", first.Job).Stdout)
	b.wait("port", port, "")
	conn, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	answers := func(within time.Duration) bool {
		conn.SetReadDeadline(time.Now().Add(within))
		n, _ := conn.Read(make([]byte, 1))
		return n == 1
	}
	b.Configure(link.Settings{Limits: action.DefaultLimits, Halted: true})
	// Windows suspends a thread a moment after it is told to.
	for deadline := time.Now().Add(30 * time.Second); ; {
		conn.Write([]byte{1})
		if !answers(300 * time.Millisecond) {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the grandchild runs on under the stop switch")
		}
	}
	b.Configure(link.Settings{Limits: action.DefaultLimits})
	if !answers(time.Minute) {
		t.Fatal("the grandchild did not go on")
	}
	b.Process(t.Context(), &action.ProcessRequest{Action: "kill", Job: first.Job}, action.Budget{})
	if end := b.wait("job", "", first.Job); !ends(process) || !strings.Contains(end.Status(), "kill") {
		t.Errorf("after a kill: %+v", end)
	}
}

func TestWindowsTimesOutButSparesWhatACommandLeaves(t *testing.T) {
	b := newBench(t)
	if out := b.run("family", action.ExecRequest{Timeout: 0.3}); !out.TimedOut {
		t.Errorf("%+v", out)
	}
	out := b.run("orphan", action.ExecRequest{})
	_, port := b.grandchild(out.Stdout)
	if n, _ := strconv.Atoi(port); out.Running || !listening(n) || listening(1) {
		t.Errorf("the call waited for what the command left, or ended it: %+v", out)
	}
}

// typist answers a program's first line.
type typist struct {
	sync.Mutex
	seen bytes.Buffer
	keys func()
}

func (w *typist) Write(p []byte) (int, error) {
	w.Lock()
	defer w.Unlock()
	w.seen.Write(p)
	if strings.Contains(w.seen.String(), "width=") {
		go w.keys()
	}
	return len(p), nil
}

func TestWindowsAttachesATerminal(t *testing.T) {
	b := newBench(t)
	in, keys := io.Pipe()
	defer keys.Close()
	screen := &typist{keys: sync.OnceFunc(func() { io.WriteString(keys, "hello\r") })}
	out, err := b.Attach(t.Context(), &action.AttachRequest{Argv: []string{b.self}, Env: action.Env{"PART=terminal"}, Timeout: 60,
		Terminal: &action.TerminalSize{Rows: 20, Cols: 93}}, &action.Streams{In: in, Out: screen})
	if text := screen.seen.String(); err != nil || out.ExitCode != 4 || !strings.Contains(text, "width=93") || !strings.Contains(text, "got=HELLO") {
		t.Errorf("%+v, %v, and on the screen %q", out, err, text)
	}
}
