//go:build linux

package host_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/lease"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// The desktop has two monitors, no session bus and no shared memory, and its operator has opened commands and files.
func TestAnUnusualDesktop(t *testing.T) {
	t.Parallel()
	need(t, "openbox", "mousepad", "tesseract", "setxkbmap", "xrandr", "vpxenc")
	d := newDesk(t, "-extension", "MIT-SHM", "-screen", "0", "2000x700x24")
	d.x("xrandr", "--setmonitor", "left", "1000/260x700/180+0+0", "screen")
	d.x("xrandr", "--setmonitor", "right", "1000/260x700/180+1000+0", "none")
	d.env = append(d.env, "NO_AT_BRIDGE=1", "DBUS_SESSION_BUS_ADDRESS=unix:path="+filepath.Join(d.home, "no-bus"))
	d.manage()
	d.install("CUBICLE_HOST_EXEC=true", "CUBICLE_HOST_FILES=true", "CUBICLE_BYPASS_APPROVAL=true", "CUBICLE_RATE_LIMIT=0")
	d.bed.Start()
	d.has(d.do("computer", "action", "status"), "No accessibility bus")

	d.run("three layouts", layouts)
	d.run("text by OCR", func(d *desk) {
		d.edit("ocr.txt")
		d.do("type", "text", "Harbour lights")
		d.do("wait", "until", "stable", "timeout_s", 45)
		d.has(d.do("look", "show", "ocr", "window", "ocr.txt"), "Harbour", "Search")
	})
	d.run("two monitors, and then one", monitors)
	d.run("commands and files are the operator's", func(d *desk) {
		d.do("write_file", "path", "written.txt", "content", "hello")
		d.holds("written.txt", "hello")
		d.has(d.do("exec", "command", `echo "$(id -u) $PWD [$CUBICLE_BYPASS_APPROVAL]"`), fmt.Sprint(os.Getuid(), " ", d.home, " []"))
		video := filepath.Join(d.home, "film.webm")
		d.do("console", "action", "record", "mode", "start", "path", video)
		d.do("console", "action", "record", "mode", "stop")
		film, _ := os.ReadFile(video)
		d.has(string(film[:min(len(film), 64)]), "webm")
	})
	d.run("the seat outlasts a daemon, comes back, and ends its jobs", func(d *desk) {
		states, _ := filepath.Glob(filepath.Join(d.bed.Home, "host", "*", "seat"))
		first := lease.Read(states[0]).PID
		d.bed.Must("do", "daemon", "action=exit")
		d.eventually("the daemon's end", func() bool { return d.bed.DaemonPID() == 0 })
		d.has(d.bed.Sh("echo $PPID"), fmt.Sprint(first))
		if first == 0 {
			d.t.FailNow()
		}
		syscall.Kill(first, syscall.SIGKILL)
		d.eventually("a new seat", func() bool { return d.bed.Run("do", "look").Code == 0 && lease.Read(states[0]).PID != first })

		d.do("exec", "background", true, "command", "trap 'echo ended > job; exit' TERM; echo began > job; sleep 600 & wait")
		d.holds("job", "began\n")
		d.do("computer", "action", "stop")
		d.holds("job", "ended\n")
		if lease.Held(states[0]) {
			d.t.Error("the seat outlasted a stop")
		}
	})
}

// The desktop has no window manager either.
func TestOnlyTheOperatorChoosesIt(t *testing.T) {
	t.Parallel()
	need(t, "mousepad")
	d := newDesk(t)
	d.env = append(d.env, "NO_AT_BRIDGE=1", "DBUS_SESSION_BUS_ADDRESS=unix:path="+filepath.Join(d.home, "no-bus"))
	d.install("CUBICLE_BACKEND=")
	newComputers := func() string {
		var status struct{ Result action.DaemonStatus }
		d.bed.JSON(&status, "do", "daemon", "action=status")
		return status.Result.Settings["backend"]
	}
	if d.bed.DaemonPID() != 0 {
		t.Fatal("the launch is not what starts the daemon")
	}
	d.has(d.bed.Must("launch", "desk", "--backend", "host"), "on host (none)", "No window manager")
	if got := newComputers(); got != "local" {
		t.Errorf("after one launch, new computers go to %q", got)
	}
	d.refused(`"backend"`, "computer", "action", "launch", "backend", "host")
	d.refused("approval_required", "key", "computer", "desk", "keys", "a")
	d.start(false, "mousepad", "--disable-server", d.write("bare.txt", ""))
	d.do("wait", "computer", "desk", "until", "window", "value", "bare.txt", "timeout_s", 45)

	d.bed.Must("rm", "desk")
	d.has(d.bed.Must("up", "--backend", "host"), "default: running", "on host (none)", `"CUBICLE_HOST_DISPLAY": "`+d.display)
	if got := newComputers(); got != "host" {
		t.Errorf("after up, new computers go to %q", got)
	}
}

func TestWhatTheDoctorFinds(t *testing.T) {
	t.Parallel()
	for server, want := range map[string][]string{
		"-extension XTEST":      {"FAIL", "lacks the extension XTEST"},
		"-extension DAMAGE":     {"FAIL", "lacks the extension DAMAGE"},
		"-screen 0 800x600x16":  {"FAIL", "8 bits for each colour"},
		"-screen 0 1024x768x24": {"1024x768", "window manager", "accessibility bus"},
	} {
		d := newDesk(t, strings.Fields(server)...)
		d.has(testbed.Bare(t, slices.Concat(noDesktop, d.env)...).Run("doctor").Stdout, want...)
	}
}

func monitors(d *desk) {
	d.edit("right.txt")
	d.do("window", "action", "move", "window", "right.txt", "x", 1200, "y", 100)
	d.edit("left.txt")
	d.do("window", "action", "move", "window", "left.txt", "x", 100, "y", 100)
	d.do("click", "x", 1500, "y", 350)
	d.do("type", "text", "far right")
	d.do("key", "keys", "ctrl+s")
	d.holds("right.txt", "far right")
	d.has(d.do("window", "action", "list"), "Screen 2000x700")
	d.x("xrandr", "--delmonitor", "right", "--output", "screen", "--off", "--fb", "1000x700")
	d.eventually("the smaller screen", func() bool { return strings.Contains(d.do("window", "action", "list"), "Screen 1000x700") })
	d.pictured(1000, 700)
}

func layouts(d *desk) {
	x, err := xgb.NewConnDisplay(d.display)
	if err != nil {
		d.t.Fatal(err)
	}
	defer x.Close()
	xtest.Init(x)
	tap := func(code byte) {
		xtest.FakeInput(x, xproto.KeyPress, code, 0, 0, 0, 0, 0)
		xtest.FakeInputChecked(x, xproto.KeyRelease, code, 0, 0, 0, 0, 0).Check()
	}
	const shift, capsLock = 50, 66
	tap(shift) // The server takes its map from the keyboard that was used last.
	// Georgian has keysyms from Unicode on its own keys, like those that Cubicle lends a meaning.
	d.x("setxkbmap", "-layout", "ge,de,ru", "-option", "grp:caps_toggle")
	keyboard := func() string {
		reply, _ := xproto.GetKeyboardMapping(x, 8, 248).Reply()
		var all strings.Builder
		for syms := range slices.Chunk(reply.Keysyms, int(reply.KeysymsPerKeycode)) {
			fmt.Fprintln(&all, slices.DeleteFunc(syms, func(sym xproto.Keysym) bool { return sym == 0 }))
		}
		state, _ := xproto.QueryPointer(x, xproto.Setup(x).DefaultScreen(x).Root).Reply()
		return fmt.Sprint(all.String(), state.Mask)
	}
	d.edit("layouts.txt")
	before, want := strings.TrimRight(keyboard(), "0123456789"), ""
	for layout := range 3 {
		if layout > 0 {
			tap(capsLock)
		}
		line := fmt.Sprintf("%d Zany @{^} ß ქართული Жук 日本\n", layout)
		d.do("type", "text", line, "pace_ms", 1) // Real keys, which the layout bears on.
		d.do("key", "keys", "ctrl+s")
		want += line
		d.holds("layouts.txt", want)
	}
	d.eventually("the key map as it was, in the third layout", func() bool { return keyboard() == fmt.Sprint(before, 2<<13) })
	tap(capsLock)
}
