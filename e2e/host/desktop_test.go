//go:build linux

package host_test

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// noDesktop keeps a bed from whatever desktop the tests themselves run on.
var noDesktop = []string{
	"CUBICLE_BACKEND=host", "CUBICLE_NETWORK=on", "DISPLAY=", "WAYLAND_DISPLAY=", "XAUTHORITY=", "XDG_SESSION_TYPE=",
	"DBUS_SESSION_BUS_ADDRESS=", "AT_SPI_BUS_ADDRESS=", "SESSION_MANAGER=", "XDG_RUNTIME_DIR=", "XDG_CONFIG_HOME=",
	"XDG_CACHE_HOME=", "XDG_DATA_HOME=", "XDG_DATA_DIRS=/usr/share",
}

// desk is an operator's desktop, with a home of its own.
type desk struct {
	t             *testing.T
	home, display string
	env           []string
	agent         *testbed.Client
	bed           *testbed.Bed
}

func need(t *testing.T, programs ...string) {
	if testing.Short() {
		t.Skip("it needs a desktop, and -short starts none")
	}
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			testbed.Unavailable(t, "it needs "+program+": run `make packages`")
		}
	}
}

// newDesk starts an X server that has the given arguments.
func newDesk(t *testing.T, server ...string) *desk {
	need(t, "Xvfb")
	// The buses' sockets need a short path, and programs may still write here as they end.
	home, err := os.MkdirTemp("", "desk")
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{t: t, home: home}
	t.Cleanup(func() { d.eventually("the home's removal", func() bool { return os.RemoveAll(home) == nil }) })
	for i, arg := range server {
		if arg == "-auth" {
			const anyHost, scheme = "\xff\xff\x00\x00\x00\x00", "\x00\x12MIT-MAGIC-COOKIE-1\x00\x10"
			server[i+1] = d.write(server[i+1], anyHost+scheme+rand.Text()[:16])
			d.env = append(d.env, "XAUTHORITY="+server[i+1])
		}
	}
	// It reaches nothing but loopback, and may run as root.
	browser, _ := exec.LookPath("chromium")
	d.write("bin/chromium", "#!/bin/sh\nexec "+browser+
		` --no-sandbox --disable-gpu --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "$@"`)
	d.env = append(d.env, "HOME="+home, "LANG=C.UTF-8", "LC_ALL=C.UTF-8", "GSETTINGS_BACKEND=memory", "GIO_USE_VFS=local", "GTK_USE_PORTAL=0", "NO_AT_BRIDGE=0")
	d.display = ":" + d.start(true, append([]string{"Xvfb", "-displayfd", "1", "-screen", "0", "1100x700x24", "-nolisten", "tcp", "-noreset"}, server...)...)
	d.env = append(d.env, "DISPLAY="+d.display)
	return d
}

func (d *desk) write(name, content string) (path string) {
	path = filepath.Join(d.home, name)
	os.MkdirAll(filepath.Dir(path), 0o700)
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		d.t.Fatal(err)
	}
	return path
}

func (d *desk) command(argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = d.home, append(append(os.Environ(), noDesktop...), d.env...)
	return cmd
}

// x runs one of the X server's tools.
func (d *desk) x(argv ...string) {
	d.t.Helper()
	if out, err := d.command(argv...).CombinedOutput(); err != nil {
		d.t.Fatalf("%s: %v: %s", argv, err, out)
	}
}

// start runs a program until the test ends, and if asked waits for its first line.
func (d *desk) start(speaks bool, argv ...string) string {
	cmd := d.command(argv...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		defer time.AfterFunc(5*time.Second, func() { cmd.Process.Kill() }).Stop()
		cmd.Wait()
	})
	if !speaks {
		return ""
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		d.t.Fatalf("%s did not start: %v", argv[0], err)
	}
	return strings.TrimSpace(line)
}

// manage starts the window manager, and returns once that has the screen.
func (d *desk) manage() { d.start(true, "openbox", "--sm-disable", "--startup", "echo ready") }

// install gives the desktop its Cubicle, and an agent.
func (d *desk) install(settings ...string) {
	env := append(append(append([]string{}, noDesktop...), d.env...), "PATH="+filepath.Join(d.home, "bin")+":"+os.Getenv("PATH"))
	d.bed = testbed.Bare(d.t, append(env, settings...)...)
	d.agent = d.bed.MCP()
}

func (d *desk) run(name string, test func(*desk)) {
	d.t.Run(name, func(t *testing.T) {
		sub := *d
		sub.t, sub.bed, sub.agent = t, d.bed.With(t), d.agent.With(t)
		defer func() {
			if t.Failed() {
				logs, _ := filepath.Glob(filepath.Join(d.bed.Home, "host", "*", "seat.log"))
				log, _ := os.ReadFile(append(logs, "")[0])
				t.Logf("the desktop:\n%s\nthe seat's log:\n%s", sub.agent.Call("look", nil).Text, log)
			}
		}()
		test(&sub)
	})
}

func argsOf(pairs []any) testbed.Args {
	args := testbed.Args{}
	for ; len(pairs) > 1; pairs = pairs[2:] {
		args[pairs[0].(string)] = pairs[1]
	}
	return args
}

func (d *desk) do(tool string, pairs ...any) string {
	d.t.Helper()
	return d.agent.Must(tool, argsOf(pairs)).Text
}

func (d *desk) refused(why, tool string, pairs ...any) {
	d.t.Helper()
	if answer := d.agent.Call(tool, argsOf(pairs)); !answer.IsError || !strings.Contains(answer.Text, why) {
		d.t.Errorf("%s %v is not refused with %q:\n%s", tool, pairs, why, answer.Text)
	}
}

func (d *desk) has(text string, parts ...string) {
	d.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func (d *desk) eventually(what string, holds func() bool) {
	d.t.Helper()
	testbed.Soon(d.t, what, holds)
}

// holds waits until a file in the operator's home has exactly this content.
func (d *desk) holds(name, want string) {
	d.t.Helper()
	var got []byte
	defer func() {
		if string(got) != want {
			d.t.Logf("it holds %q", got)
		}
	}()
	d.eventually(fmt.Sprintf("%q in %s", want, name), func() bool {
		got, _ = os.ReadFile(filepath.Join(d.home, name))
		return string(got) == want
	})
}

// edit has the operator open a file, and the agent turn to its window.
func (d *desk) edit(name string) {
	d.t.Helper()
	d.start(false, "mousepad", "--disable-server", d.write(name, ""))
	d.do("wait", "until", "window", "value", name, "timeout_s", 45)
	d.do("window", "action", "focus", "window", name)
}

func (d *desk) pictured(width, height int) {
	d.t.Helper()
	shot := d.agent.Must("look", testbed.Args{"show": "screenshot"})
	if picture, err := png.DecodeConfig(bytes.NewReader(shot.Images[0].Data)); err != nil || picture.Width != width || picture.Height != height {
		d.t.Errorf("the screenshot is %+v: %v", picture, err)
	}
}
