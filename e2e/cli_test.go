//go:build linux

package e2e_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/creack/pty"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestCommandLine(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	b.Start()
	for name, test := range map[string]func(*testing.T, *testbed.Bed){
		"exec": cliExec, "interrupt": cliInterrupt, "shell": cliShell, "cp": cliCopy, "escapes": cliEscapes, "broken config": cliBrokenConfig,
	} {
		t.Run(name, func(t *testing.T) { test(t, b.With(t)) })
	}
}

func randomBytes(n int) []byte {
	data := make([]byte, n)
	rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func cliExec(t *testing.T, b *testbed.Bed) {
	data := randomBytes(5 << 20)
	r := b.Feed(bytes.NewReader(data), "exec", "--", "sh", "-c", "cat; echo oops >&2; exit 7")
	if r.Stdout != string(data) || r.Stderr != "oops\n" || r.Code != 7 {
		t.Errorf("got %d of %d bytes, stderr %q, code %d", len(r.Stdout), len(data), r.Stderr, r.Code)
	}
	if got := b.Must("exec", "--cwd", "/tmp", "-e", "A=b c", "sh", "-c", `echo "$PWD $A $0"`, "--json"); got != "/tmp b c --json\n" {
		t.Errorf("got %q", got)
	}
	var reply struct{ Result action.Output }
	b.JSON(&reply, "exec", "echo", "美国")
	if reply.Result.Stdout != "美国\n" {
		t.Errorf("with --json: %+v", reply)
	}
	if r := b.Run("exec", "--timeout", "200ms", "sleep", "600"); r.Code != 124 {
		t.Errorf("a time-out with its unit: %+v", r)
	}
	if r := b.Run("exec", "--timeout", "0.2", "sleep", "600"); r.Code != 124 {
		t.Errorf("a time-out gave %+v", r)
	}
}

// The program reads none of its endless input, and must end all the same.
func cliInterrupt(t *testing.T, b *testbed.Bed) {
	cmd := b.Command("exec", "sleep", "4321")
	zeros, _ := os.Open("/dev/zero")
	defer zeros.Close()
	cmd.Stdin = zeros
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	sleeping := func() bool { return b.Run("exec", "pgrep", "-fx", "sleep 4321").Code == 0 }
	testbed.Soon(t, "the program's start", sleeping)
	cmd.Process.Signal(os.Interrupt)
	cmd.Wait()
	if cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
	testbed.Soon(t, "the program's end", func() bool { return !sleeping() })
}

// transcript is what a terminal has shown.
type transcript struct {
	sync.Mutex
	text []byte
}

func (s *transcript) Write(p []byte) (int, error) {
	s.Lock()
	defer s.Unlock()
	s.text = append(s.text, p...)
	return len(p), nil
}

func (s *transcript) shows(want string) bool {
	s.Lock()
	defer s.Unlock()
	return bytes.Contains(s.text, []byte(want))
}

func cliShell(t *testing.T, b *testbed.Bed) {
	cmd := b.Command("shell")
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 31, Cols: 101})
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	var screen transcript
	go io.Copy(&screen, terminal)
	enter := func(keys, want string) {
		t.Helper()
		io.WriteString(terminal, keys)
		testbed.Soon(t, fmt.Sprintf("%q after %q", want, keys), func() bool { return screen.shows(want) })
	}
	enter("", "agent@default")
	enter("stty size; tty\r", "31 101\r\n/dev/pts/")
	pty.Setsize(terminal, &pty.Winsize{Rows: 40, Cols: 120})
	enter("until stty size | grep 120; do sleep 0.1; done\r", "40 ")
	enter("sh -c 'echo $((6*7))-asleep; exec sleep 600'\r", "42-asleep")
	enter("\x03", "^C")
	enter("echo code=$?\r", "code=130")
	io.WriteString(terminal, "exit 9\r")
	cmd.Wait()
	if cmd.ProcessState.ExitCode() != 9 {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
}

func cliCopy(t *testing.T, b *testbed.Bed) {
	here := t.TempDir()
	project, big := filepath.Join(here, "my 项目"), randomBytes(70<<20)
	os.MkdirAll(project+"/sub", 0o755)
	os.WriteFile(project+"/sub/big", big, 0o750)
	os.Symlink("sub/big", project+"/link")
	b.Must("cp", project, "default:")
	testbed.Has(t, b.Sh("cd my*; sha256sum link; stat -c '%U %a' sub/big"), fmt.Sprintf("%x", sha256.Sum256(big)), "agent 750")

	b.Must("cp", "default:my 项目", here+"/back")
	if data, _ := os.ReadFile(here + "/back/link"); !bytes.Equal(data, big) {
		t.Errorf("%d bytes came back", len(data))
	}
	b.Sh("echo note > ~/note.txt")
	b.Must("cp", ":~/note.txt", here)
	testbed.Has(t, b.Run("cp", "default:missing", here+"/note.txt").Stderr, "not_found")
	if data, _ := os.ReadFile(here + "/note.txt"); string(data) != "note\n" {
		t.Errorf("the note holds %q", data)
	}
	testbed.Has(t, b.Run("cp", here+"/missing", "default:").Stderr, "not_found", "on this host")
	testbed.Has(t, b.Run("cp", project, "default:/usr/").Stderr, "permission_denied")
}

func cliEscapes(t *testing.T, b *testbed.Bed) {
	const title = "\x1b]0;title\a\u009b2J"
	b.Must("do", "write_file", "path=loud", "content="+title)
	b.Run("do", "read_file", "path="+title)
	for _, args := range [][]string{{"do", "read_file", "path=loud"}, {"journal"}, {"do", "read_file", "path=" + title}} {
		if r := b.Run(args...); strings.ContainsAny(r.Stdout+r.Stderr, "\x1b\a\u009b") || !strings.Contains(r.Stdout+r.Stderr, "title") {
			t.Errorf("%q printed %q", args, r.Stdout+r.Stderr)
		}
	}
}

func cliBrokenConfig(t *testing.T, b *testbed.Bed) {
	file := filepath.Join(b.Home, "cubicle.conf")
	os.WriteFile(file, []byte("rate_limt = 5\r\n"), 0o600)
	defer os.Remove(file)
	testbed.Has(t, b.MCP().Call("exec", testbed.Args{"command": "true"}).Text, `did you mean "rate_limit"`)
	testbed.Has(t, b.Must("stop-all"), "thrown")
	os.WriteFile(file, []byte("rate_limit = 5\r\n"), 0o600)
	testbed.Has(t, b.Run("resume-all").Stderr, "`cubicle up` applies the new value")
}
