//go:build linux

package host_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// The desktop has all that a usual one has, and Cubicle its default settings but for the rate.
func TestTheOperatorsDesktop(t *testing.T) {
	t.Parallel()
	need(t, "openbox", "mousepad", "tesseract", "chromium", "dbus-daemon", "/usr/libexec/at-spi-bus-launcher")
	d := newDesk(t, "-auth", "cookie")
	d.env = append(d.env, "XDG_RUNTIME_DIR="+d.home)
	d.env = append(d.env, "DBUS_SESSION_BUS_ADDRESS="+d.start(true, "dbus-daemon", "--session", "--nofork", "--print-address", "--address=unix:dir="+d.home))
	d.manage()
	d.install("CUBICLE_RATE_LIMIT=0", "CUBICLE_POOL=1")
	d.has(d.bed.Must("doctor"), "1100x700", "isolation: none")
	d.bed.Start()
	d.has(d.do("computer", "action", "status"), "1100x700", "Isolation: none", "Commands are off")
	approval(d)

	d.run("a job", job)
	d.run("commands and files are off", closed)
	d.run("the windows toolset, as its client entry has it", func(d *desk) {
		entry := d.bed.MCP("--tools", "windows", "--backend", "host")
		d.edit("entry.txt")
		entry.Must("automation_keyboard", testbed.Args{"request": testbed.Args{"operation": "type", "text": "Zoë"}})
		entry.Must("automation_keyboard", testbed.Args{"request": testbed.Args{"operation": "hotkey", "keys": []string{"ctrl", "s"}}})
		d.holds("entry.txt", "Zoë")
		d.has(entry.Call("automation_system", testbed.Args{"request": testbed.Args{"operation": "start_app", "app_path": "touch trace"}}).Text,
			`"blocked"`, "host_exec")
	})
	d.run("a person at the console", func(d *desk) {
		d.edit("person.txt")
		d.bed.Browse("e2e/host/person.ts", filepath.Join(d.home, "person.txt"))
	})
	d.run("one computer a desktop", func(d *desk) {
		d.has(d.bed.Run("launch", "second").Stderr, "has only one pointer")
		other := testbed.Bare(d.t, append(append([]string{}, noDesktop...), d.env...)...)
		d.has(other.Run("launch").Stderr, "another Cubicle has a computer on this desktop")
		d.has(other.With(d.t, "XAUTHORITY="+os.DevNull).Run("doctor").Stdout, "FAIL  desktop", "XAUTHORITY")
	})
	d.run("destroy leaves the operator's things", func(d *desk) {
		kept := d.write("documents/kept.txt", "mine")
		folders, _ := filepath.Glob(filepath.Join(d.bed.Home, "host", "*"))
		if len(folders) != 1 {
			d.t.Fatalf("the desktop has a warm computer too: %s", folders)
		}
		if err := os.Symlink(filepath.Dir(kept), filepath.Join(folders[0], "seat", "documents")); err != nil {
			d.t.Fatal(err)
		}
		d.edit("open.txt")
		d.refused("permission_denied", "computer", "action", "destroy", "computer", "default")
		d.has(d.bed.Must("rm", "default"), "as they were")
		d.holds("documents/kept.txt", "mine")
		if _, err := os.Stat(folders[0]); err == nil {
			d.t.Error("the computer's folder is left")
		}
		d.bed.Start() // It could not, if the earlier seat still had the desktop.
		d.has(d.do("window", "action", "list"), "open.txt")
	})
}

// approval has the agent ask, and the operator answer in a terminal.
func approval(d *desk) {
	d.refused("approval_required", "open", "target", "Mousepad")
	answered := make(chan string, 1)
	go func() {
		answer, err := d.agent.Try(d.t.Context(), "computer", testbed.Args{"action": "request_approval", "minutes": 30, "reason": "To write the report"})
		answered <- fmt.Sprint(answer.Text, err)
	}()
	d.eventually("the question", func() bool { return strings.Contains(d.bed.Must("approve", "status"), "To write the report") })
	d.bed.Must("approve")
	d.has(<-answered, "A person said yes")
}

func job(d *desk) {
	const text = "Quarterly figures\nnaïve café 日本語"
	d.write(".local/share/applications/writer.desktop", "[Desktop Entry]\nName=Writer\nExec=mousepad --disable-server\n")
	d.do("open", "target", "Writer") // On Cubicle's own desktops that means LibreOffice.
	d.do("type", "text", text)
	d.has(d.do("look", "show", "ocr", "window", "Untitled"), "Quarterly")
	d.pictured(1100, 700)
	d.do("click", "name", "File", "role", "menu")
	d.do("click", "name", "Save As...")
	d.do("wait", "until", "window", "value", "Save As", "timeout_s", 45)
	d.do("type", "name", "Name", "role", "textbox", "clear", true, "text", filepath.Join(d.home, "report.txt"), "submit", true)
	d.holds("report.txt", text)
	d.do("wait", "until", "window", "value", "report.txt", "timeout_s", 45)
	d.do("window", "action", "close", "window", "report.txt")
}

func closed(d *desk) {
	private, trace := d.write("private.txt", "private"), filepath.Join(d.home, "trace")
	// Neither the daemon nor the seat may run these.
	d.write("bin/tool", "#!/bin/sh\ntouch "+trace)
	d.write(".local/share/applications/shell.desktop", "[Desktop Entry]\nName=Shell\nExec=tool\nCategories=System;TerminalEmulator;\n")
	for _, target := range []string{"tool", "touch trace", "Shell", "private.txt", private} {
		d.refused("host_exec", "open", "target", target)
	}
	d.refused("host_exec", "exec", "command", "tool")
	d.refused("host_exec", "run_steps", "steps", []any{testbed.Args{"do": "exec", "command": "tool"}})
	d.refused("host_exec", "computer", "action", "set_env", "env", []string{"A=b"})
	d.refused("host_files", "read_file", "path", private)
	d.refused("host_files", "write_file", "path", trace, "content", "x")
	d.refused("host_files", "look", "save_to", trace)
	d.refused("host_files", "browser", "action", "navigate", "url", "file://"+private)
	d.refused("host_files", "console", "action", "record", "path", trace+".webm")
	d.refused("host_files", "console", "action", "share", "path", private)
	ports(d)
	d.do("skill", "action", "save", "name", "tooling", "description", "Runs the tool.",
		"spec", testbed.Args{"procedures": testbed.Args{"main": testbed.Args{"steps": []any{testbed.Args{"do": "exec", "command": "tool"}}}}})
	stuck := d.agent.Call("skill", testbed.Args{"action": "run", "name": "tooling", "version": 1}).Text
	d.has(stuck, "commands are off")
	d.bed.Must("runs", "cancel", regexp.MustCompile(`run-\w+`).FindString(stuck)) // It would keep the computer from later runs.
	d.refused("has no snapshots", "snapshot", "action", "save")
	d.refused("has no snapshots", "snapshot", "action", "fork")
	d.refused("cannot be suspended", "computer", "action", "suspend")
	d.refused("unsupported", "computer", "action", "install", "bundle", "dev")
	d.refused("cannot be cut", "computer", "action", "network", "network", "off")
	d.has(d.bed.Run("exec", "--", "tool").Stderr, "host_exec")
	d.has(d.bed.Run("shell", "--", "tool").Stderr, "host_exec")
	d.has(d.bed.Run("cp", "default:"+private, trace).Stderr, "host_files")
	d.has(d.bed.Run("cp", private, "default:"+trace).Stderr, "host_files")

	d.do("open", "target", `data:text/html,<a href="data:text/plain,x" download="trace">Fetch</a>`)
	said := d.do("click", "name", "Fetch")
	d.eventually("the download's refusal", func() bool {
		said += d.do("look")
		return strings.Contains(said, "was refused: files are off")
	})
	if profiles, _ := filepath.Glob(filepath.Join(d.bed.Home, "host", "*", "seat", "browser", "Default")); len(profiles) != 1 {
		d.t.Error("the browser has no profile of its own")
	}
	d.do("browser", "action", "close_tab")
	for _, pattern := range []string{"trace*", "Downloads/*", ".config/chromium/Default"} {
		if found, _ := filepath.Glob(filepath.Join(d.home, pattern)); found != nil {
			d.t.Errorf("there is %s", found)
		}
	}
}

// ports shows that a link does not lead to what the operator serves on their own loopback.
func ports(d *desk) {
	own := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { d.t.Error("the operator's server was reached") }))
	defer own.Close()
	port := own.Listener.Addr().(*net.TCPAddr).Port
	d.refused("host_exec", "wait", "until", "port", "value", fmt.Sprint(port))
	jar, _ := cookiejar.New(nil)
	response, err := (&http.Client{Jar: jar}).Get(regexp.MustCompile(`http://\S+`).FindString(d.do("console", "action", "share", "port", port)))
	if err != nil {
		d.t.Fatal(err)
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	d.has(string(page), "commands are off")
}

func TestWithoutADesktop(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it builds the binary")
	}
	d := &desk{t: t, bed: testbed.Bare(t, noDesktop...)}
	d.has(d.bed.Run("doctor").Stdout, "FAIL", "DISPLAY and host_display are not set")
	d.has(d.bed.With(t, "WAYLAND_DISPLAY=wayland-none").Run("doctor").Stdout, "FAIL", "Wayland session")
	d.has(d.bed.With(t, "DISPLAY="+t.TempDir()+"/gone:0").Run("doctor").Stdout, "FAIL", "cannot be used")
	d.has(d.bed.Run("launch").Stderr, "DISPLAY and host_display are not set")
	d.has(d.bed.Run("launch", "--network", "off").Stderr, "cannot be cut")
	d.has(d.bed.Run("launch", "--template", "headless").Stderr, "template=desktop")
}
