package e2e_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func says(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if rest, lacks := strings.CutPrefix(want, "NOT "); strings.Contains(text, rest) == lacks {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func TestNetwork(t *testing.T) {
	t.Parallel()
	o := newOutside(t)
	bed := testbed.New(t, testbed.Toolkits)
	// An image that has to be built needs the host's real proxy, so the fixture comes with a second daemon.
	bed.Start()
	bed.Must("do", "daemon", "action=exit")
	bed = bed.With(t, o.env()...)
	bed.Must("ls")
	client := bed.MCP()
	mock := fmt.Sprint("host.cubicle.internal:", o.web.Listener.Addr().(*net.TCPAddr).Port)
	run := func(name, policy string, test func(t *testing.T, b *testbed.Bed, c *testbed.Client, sh func(string) string)) {
		t.Run(name, func(t *testing.T) {
			b, c := bed.With(t), client.With(t)
			b.Must("network", "default", "set", policy)
			test(t, b, c, func(script string) string { return c.Call("exec", testbed.Args{"command": script}).Text })
		})
	}

	run("allow a mock, then deny it", "off", func(t *testing.T, b *testbed.Bed, _ *testbed.Client, sh func(string) string) {
		fetch := "curl -sS -m 20 " + mock
		refusal := sh(fetch)
		says(t, refusal, mock+" was refused: the network is off", "NOT exit code 0", "NOT timed out")
		command := regexp.MustCompile("`cubicle (.*)`").FindStringSubmatch(refusal)
		if command == nil {
			t.Fatal("the refusal has no command")
		}
		b.Must(strings.Fields(command[1])...)
		says(t, sh(fetch), "hello from "+mock, "NOT Network")
		b.Must("network", "deny", mock)
		says(t, b.Run("exec", "--", "sh", "-c", fetch).Stderr, mock+" was refused")
		says(t, strings.Join(strings.Fields(b.Must("network", "default")), " "), mock+" allowed 1", mock+" refused 2")
		says(t, b.Must("journal"), "connect", "the network is off")
	})

	run("programs need no set-up", "*.allowed.test,2001:db8::7,192.0.2.7", func(t *testing.T, _ *testbed.Bed, _ *testbed.Client, sh func(string) string) {
		says(t, sh("curl -sS a.allowed.test; curl -sSk https://b.allowed.test; curl -sS '[2001:db8::7]'; curl -sS 192.0.2.7:81; env"),
			"from a.allowed.test", "from b.allowed.test", "from [2001:db8::7]", "from 192.0.2.7:81", "NOT _proxy")
		says(t, sh("git clone -q http://git.allowed.test/files/repo.git /tmp/r && cat /tmp/r/file"), "committed")
		says(t, sh("ssh -v -o BatchMode=yes ssh.allowed.test 2>&1"), "remote software version Fixture")
		says(t, sh(`echo 'deb [trusted=yes] http://apt.allowed.test/files ./' >/tmp/f.list
			apt="sudo apt-get -qq -o Dir::Etc::SourceList=/tmp/f.list -o Dir::Etc::SourceParts=-"
			$apt update && $apt install -y fixture >/dev/null && cat /opt/fixture`), "packaged")
		says(t, sh(`python3 -c 'import socket
s = socket.create_connection(("count.allowed.test", 7)); s.sendall(b"x" * 3000000); s.shutdown(socket.SHUT_WR); print(s.makefile().read())
u = socket.socket(type=socket.SOCK_DGRAM); u.settimeout(10); u.connect(("count.allowed.test", 7)); u.send(b"x"); u.recv(1)'`),
			"3000000 bytes for count.allowed.test:7", "Error: [Errno", "NOT timed out")
		says(t, sh(`CUBICLE_BROWSER=1 chromium --headless --user-data-dir=/tmp/p --dump-dom http://web.allowed.test/page 2>/dev/null`),
			"online: true", "tracker.test:80 was refused: it is not on the allow-list")
		if o.wasAsked("tracker.test") {
			t.Error("a refused name left the daemon")
		}
	})

	run("a change closes connections, and a tool stays under the ceiling", "*.allowed.test",
		func(t *testing.T, b *testbed.Bed, c *testbed.Client, sh func(string) string) {
			started := c.Must("exec", testbed.Args{"command": "curl -sS a.allowed.test/stream", "background": true}).Text
			<-o.streaming
			narrow := func(policy string) string {
				return c.Call("computer", testbed.Args{"action": "network", "network": policy}).Text
			}
			says(t, narrow("b.allowed.test"), "b.allowed.test (narrowed")
			says(t, c.Must("wait", testbed.Args{"until": "job", "job": regexp.MustCompile(`j\d+`).FindString(started)}).Text,
				"reset by peer", "a.allowed.test:80 was refused", "network=on")
			says(t, narrow("other.test"), "permission_denied", "cubicle network default allow other.test")
			says(t, c.Call("computer", testbed.Args{"action": "launch", "network": "on"}).Text, "permission_denied")
			says(t, narrow("on"), "Network: *.allowed.test", "NOT narrowed")
			says(t, sh("curl -sS a.allowed.test other.test"), "hello from a.allowed.test", "other.test:80 was refused")
			says(t, c.Call("wait", testbed.Args{"until": "file", "value": "never", "timeout_s": 0.01}).Text, "timeout", "NOT Network")
			says(t, b.Must("ls"), "*.allowed.test", "NOT computer-1")
		})

	run("a new daemon serves a computer that nobody calls", "a.allowed.test", func(t *testing.T, b *testbed.Bed, _ *testbed.Client, sh func(string) string) {
		sh("(while [ ! -e /tmp/enough ]; do curl -s a.allowed.test/stream; sleep 0.1; done) >/dev/null 2>&1 &")
		<-o.streaming
		b.Must("do", "daemon", "action=exit")
		b.Must("ls")
		<-o.streaming
		sh("touch /tmp/enough")
	})

	run("port", "off", func(t *testing.T, b *testbed.Bed, c *testbed.Client, _ func(string) string) {
		c.Must("exec", testbed.Args{"background": true, "language": "python", "code": `import socket
l = socket.create_server(("127.0.0.1", 5000))
while True:
    s, _ = l.accept()
    try: s.sendall(s.makefile("rb").read().upper())
    except OSError: pass
    s.close()`})
		c.Must("wait", testbed.Args{"until": "port", "value": "5000"})
		cmd := b.Command("--json", "port", "0:5000")
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		defer cmd.Wait()
		defer cmd.Process.Kill()
		var forward struct{ Address string }
		json.NewDecoder(bufio.NewReader(out)).Decode(&forward)
		conn, err := net.Dial("tcp", forward.Address)
		if err != nil || !strings.HasPrefix(forward.Address, "127.0.0.1:") {
			t.Fatal(forward, err)
		}
		defer conn.Close()
		io.WriteString(conn, strings.Repeat("a", 1<<20))
		conn.(*net.TCPConn).CloseWrite()
		if got, err := io.ReadAll(conn); err != nil || string(got) != strings.Repeat("A", 1<<20) {
			t.Errorf("%d bytes came back: %v", len(got), err)
		}
	})

	run("root cannot lift the policy", "a.allowed.test", func(t *testing.T, _ *testbed.Bed, _ *testbed.Client, sh func(string) string) {
		says(t, sh(fmt.Sprintf("curl -s a.allowed.test; sudo nft flush ruleset && echo flushed; sudo curl -s -m 1 %s %s", mock, o.web.URL)),
			"hello from a.allowed.test", "flushed", "NOT hello from host", "NOT hello from 127")
	})

	run("without nftables, programs get a proxy", "a.allowed.test", func(t *testing.T, b *testbed.Bed, _ *testbed.Client, sh func(string) string) {
		sh("sudo rm /usr/sbin/nft")
		b.Must("do", "computer", "action=stop")
		says(t, sh("echo ' posted' | sudo curl -sS -T - a.allowed.test; curl -sSk https://a.allowed.test:443; curl -sS other.test"),
			"hello from a.allowed.test posted", "hello from a.allowed.test\n", "Cubicle: other.test:80 was refused")
	})
}
