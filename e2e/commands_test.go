package e2e_test

import (
	"encoding/base64"
	"regexp"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func newHeadless(t *testing.T) desk {
	t.Helper()
	bed := testbed.New(t, "CUBICLE_TEMPLATE=headless")
	bed.Start()
	return desk{bed.MCP(), bed, t}
}

func (d desk) job(text string) string {
	d.t.Helper()
	match := regexp.MustCompile(`job (j\d+)`).FindStringSubmatch(text)
	if match == nil {
		d.t.Fatalf("there is no job in:\n%s", text)
	}
	return match[1]
}

func TestExec(t *testing.T) {
	t.Parallel()
	d := newHeadless(t)
	d.has(d.do("exec", "command", "cat"), "[exit code 0]")
	d.has(d.do("exec", "command", "cat; whoami; pwd; sudo whoami; echo bad >/dev/stderr; exit 3", "stdin", "in\n"),
		"in\nagent\n/workspace\nroot\n[stderr]\nbad\n[exit code 3]")
	d.has(d.do("exec", "argv", []string{"echo", "$HOME; `id`"}), "$HOME; `id`")
	d.has(d.do("exec", "code", "import os; print(os.environ['A'], os.getcwd())", "language", "Python", "env", map[string]any{"A": "é=1"}, "cwd", "~"),
		"é=1 /home/agent")
	d.has(d.do("exec", "code", "console.log(6 * 7)", "language", "node"), "42")
	d.has(d.do("exec", "code", "\uFEFFa=(x y)\r\necho ${a[1]}z\r\n", "language", "bash"), "yz\n")
	d.do("computer", "action", "set_env", "env", []string{"KEPT=yes"})
	d.has(d.do("exec", "command", "echo $KEPT; kill -SEGV $$"), "yes", "SIGSEGV")
	d.refused("not_found", "exec", "argv", []string{"ls -l"})
	d.refused("not_found", "exec", "command", "true", "cwd", "/nowhere")
	d.has(d.refused("unsupported", "look"), "headless")

	t.Run("a time-out keeps the output and leaves no child", func(t *testing.T) {
		d := desk{d.With(t), d.bed.With(t), t}
		d.has(d.do("exec", "timeout_s", 1, "command",
			"echo partial; sleep 901 & (setsid env -i /bin/sleep 902 &); sudo sleep 903 & sleep 904"), "partial", "timed out")
		d.lacks(d.sh("ps -eo args"), "sleep 90")
	})

	t.Run("long output keeps its ends, and the whole is in a file", func(t *testing.T) {
		d := desk{d.With(t), d.bed.With(t), t}
		text := d.do("exec", "command", "seq 1000000")
		d.has(text, "1\n2\n3\n", "999999\n1000000\n")
		path := regexp.MustCompile(`The whole is in (\S+)\]`).FindStringSubmatch(text)
		if len(text) > 10_000 || path == nil {
			t.Fatalf("%d bytes, and no file", len(text))
		}
		d.sh("seq 1000000 | cmp - " + path[1])
	})

	t.Run("a job is written to, waited for and killed", func(t *testing.T) {
		d := desk{d.With(t), d.bed.With(t), t}
		reader := d.job(d.do("exec", "command", `while read -r n; do echo "twice $((2*n))"; done; touch ended`, "background", true))
		d.has(d.do("process", "action", "write", "job", reader, "text", "21\n")+d.do("wait", "until", "output", "job", reader, "value", "twice 42"), "twice 42")
		d.refused("timeout", "wait", "until", "job", "job", reader, "timeout_s", 0.1)
		d.do("process", "action", "write", "job", reader, "close_stdin", true)
		d.has(d.do("wait", "until", "job", "job", reader), "[exit code 0]")
		d.do("wait", "until", "file", "value", "ended")
		d.refused("failed", "wait", "until", "output", "job", reader, "value", "never")

		server := d.job(d.do("exec", "command", "python3 -m http.server -b 127.0.0.1 8123", "background", true))
		d.do("wait", "until", "port", "value", 8123)
		d.has(d.sh("curl -s http://127.0.0.1:8123/"), "ended")
		d.has(d.do("process", "action", "list"), server+" (pid", "running", reader+" (pid")
		d.do("process", "action", "kill", "job", server)
		d.refused("timeout", "wait", "until", "port", "value", 8123, "timeout_s", 0.1)
		d.refused("not_found", "process", "action", "read", "job", "j999")
	})
}

func TestFiles(t *testing.T) {
	t.Parallel()
	d := newHeadless(t)
	d.do("write_file", "path", "new/dir/a.txt", "content", "one\ntwo\n")
	d.do("write_file", "path", "new/dir/a.txt", "content", "two\n", "append", true)
	d.has(d.sh("stat -c '%U %a' new/dir new/dir/a.txt"), "agent 755\nagent 644\n")
	d.has(d.do("read_file", "path", "/workspace/new/dir/a.txt", "offset", 2, "limit", 1), "two\n", "offset=3")
	if got := d.do("read_file", "path", "new/dir/a.txt"); got != "one\ntwo\ntwo\n" {
		t.Fatalf("the file reads as %q", got)
	}
	d.has(d.do("read_file", "path", "new/dir"), "a.txt (12 bytes)")
	d.has(d.refused("ambiguous", "edit_file", "path", "new/dir/a.txt", "old_text", "two", "new_text", "2"), "lines 2, 3")
	d.has(d.refused("not_found", "read_file", "path", "new/dir/A.text"), `"a.txt"`)

	d.sh("chmod 750 new/dir/a.txt; ln -s new/dir/a.txt link; mkfifo pipe")
	d.do("edit_file", "path", "link", "old_text", "two", "new_text", "$1", "replace_all", true)
	d.has(d.sh("test -L link; cat new/dir/a.txt; stat -c %a new/dir/a.txt"), "one\n$1\n$1\n750")
	d.refused("unsupported", "read_file", "path", "pipe")
	d.has(d.refused("permission_denied", "write_file", "path", "/etc/passwd", "content", "x"), "sudo")
	d.has(d.refused("limit_exceeded", "write_file", "path", "big", "content", strings.Repeat("x", 8<<20+1)), "file_bytes")

	binary := base64.StdEncoding.EncodeToString([]byte{0, 1, 254, 255})
	d.do("write_file", "path", "bin", "content", binary, "encoding", "base64")
	d.has(d.sh("od -An -tx1 bin"), "00 01 fe ff")
	d.refused("unsupported", "read_file", "path", "bin")
	d.has(d.do("read_file", "path", "bin", "encoding", "base64"), binary)
}
