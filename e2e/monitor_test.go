package e2e_test

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func monitorStep(what string, pairs ...any) []testbed.Args {
	return []testbed.Args{argsOf(append(pairs, "do", "monitor", "action", what))}
}

func (d desk) monitor(what string, pairs ...any) string {
	d.t.Helper()
	return d.do("run_steps", "steps", monitorStep(what, pairs...))
}

// askToMonitor returns once the question is open, with a function that gives the person's answer and returns the agent's.
func (d desk) askToMonitor(pairs ...any) (question string, answer func(words ...string) string) {
	d.t.Helper()
	answered := make(chan string, 1)
	go func() {
		got, err := d.Try(context.Background(), "run_steps", testbed.Args{"steps": monitorStep("start", pairs...)})
		answered <- fmt.Sprint(got.Text, err)
	}()
	d.until("a question is open", func() bool {
		if len(answered) > 0 {
			d.t.Fatalf("nobody was asked: %s", <-answered)
		}
		var open struct{ Result action.Approvals }
		d.bed.JSON(&open, "approve", "status", "default")
		if len(open.Result.Computers[0].Questions) > 0 {
			question = open.Result.Computers[0].Questions[0].Text
		}
		return question != ""
	})
	return question, func(words ...string) string {
		d.bed.Must(append([]string{"approve"}, words...)...)
		return <-answered
	}
}

func (d desk) startMonitor(pairs ...any) {
	d.t.Helper()
	_, answer := d.askToMonitor(pairs...)
	d.has(answer(), "monitor is on")
}

// connections counts the worker's sockets. The banner and the hook have their own, to the X server.
func (d desk) connections() int {
	d.t.Helper()
	n, _ := strconv.Atoi(strings.TrimSpace(d.sh(`ss -xH state established | grep -c ' /tmp/.X11-unix/X1 '`)))
	return n
}

func monitorStarts(d desk) {
	idle := d.connections()
	off := func(when string) {
		d.t.Helper()
		if n := d.connections(); n != idle || !d.colour(testbed.BannerColour).Empty() {
			d.t.Fatalf("%s there is a banner, or %d connections where there were %d", when, n, idle)
		}
	}
	dry := d.bed.With(d.t, "CUBICLE_DRY_RUN=1").MCP()
	d.has(dry.Call("run_steps", testbed.Args{"steps": monitorStep("start")}).Text, "DRY RUN")
	off("after a dry run")

	question, answer := d.askToMonitor()
	d.has(question, "record all the keys", "5 minutes")
	off("while a person is asked")
	d.has(answer("deny"), "permission_denied", "said no")
	off("after a no")

	d.startMonitor()
	if d.colour(testbed.BannerColour).Dx() < 400 || d.connections() <= idle {
		d.t.Fatal("the monitor runs with no banner, or the count of connections shows no hook")
	}
	d.lacks(d.do("look"), "monitor", "popup")
	d.refused("already_exists", "run_steps", "steps", monitorStep("start"))
	d.has(d.monitor("stop"), "off: it was stopped")
	d.until("the hook has gone", func() bool { return d.connections() == idle })
	off("after a stop")

	d.has(d.refused("invalid_argument", "run_steps", "steps", monitorStep("start", "max_buffer", 100_001)), "100000")
	d.has(d.refused("invalid_argument", "skill", "action", "save", "name", "listen", "description", "Reads the monitor.", "spec",
		testbed.Args{"procedures": testbed.Args{"main": testbed.Args{"steps": monitorStep("read")}}}), "a skill cannot use monitor")
}

func monitorTells(d desk) {
	d.fixture("canvas.py")
	d.fixture("controls3.py")
	d.do("click", "name", "Your name", "role", "textbox")
	d.bed.Feed(strings.NewReader("walrus"), "secret", "set", "animal", "--anywhere")
	d.startMonitor("max_buffer", 60)
	defer d.monitor("stop")
	// keys gives the keys since the last time, with the agent's in brackets.
	var text string
	keys := func() (got string) {
		text = d.monitor("read", "flush", true)
		for _, m := range regexp.MustCompile(`(agent|other) key "(.*)"`).FindAllStringSubmatch(text, -1) {
			if m[1] == "agent" {
				m[2] = "[" + m[2] + "]"
			}
			got += m[2] + " "
		}
		return got
	}
	next := func(n int) (got string) {
		d.t.Helper()
		d.until(fmt.Sprint(n, " keys come"), func() bool {
			got += keys()
			return strings.Count(got, " ") >= n
		})
		return strings.TrimSpace(got)
	}
	want := func(parts ...string) {
		d.t.Helper()
		if got := next(len(parts)); got != strings.Join(parts, " ") {
			d.t.Fatalf("the monitor told %s, want %s\n%s", got, parts, text)
		}
	}
	// A character is told only once its field has been seen at rest, and is masked whenever the application is slow to say so.
	atRest := func() {
		d.until("characters are told", func() bool { d.sh("xdotool key x"); return next(1) == "x" })
	}
	d.until("plain text is told", func() bool {
		atRest()
		d.sh("xdotool type hi")
		d.do("type", "text", "ok")
		d.sh("xdotool key ctrl+a")
		got := next(6)
		if got != "h i [o] [k] ctrl ctrl+a" && !strings.Contains(got, "•") {
			d.t.Fatalf("the monitor told %s", got)
		}
		return !strings.Contains(got, "•")
	})

	// In and out of the password field, faster than the focus can be read.
	atRest()
	d.sh("xdotool key --delay 1 Tab p w shift+Tab")
	if got := next(4); !regexp.MustCompile(`^(Tab|•) • • (shift\+Tab|•)$`).MatchString(got) {
		d.t.Fatalf("a quick password was told as %s", got)
	}
	d.sh("xdotool key Tab")
	d.until("the focus is in the password field", func() bool { keys(); return strings.Contains(text, `focus "Controls", in "password"`) })
	d.sh("xdotool key P w Left ctrl+v")
	want("•", "•", "•", "•", "•")

	d.do("click", "name", "Your name", "role", "textbox")
	d.until("the click is told", func() bool { keys(); return strings.Contains(text, `agent button "left" at`) })
	atRest()
	d.do("type", "secret", "animal")
	want("[•]", "[•]", "[•]", "[•]", "[•]", "[•]")

	// A canvas does not say what it does with keys.
	d.sh("xdotool mousemove 110 110 click 1")
	d.until("the click is told", func() bool { keys(); return strings.Contains(text, `other button "left" at 110,110`) })
	d.sh("xdotool key q F5 ctrl+q")
	want("•", "F5", "ctrl", "ctrl+q")

	d.sh("xdotool key --delay 0 --repeat 70 F7")
	d.until("the ring is full", func() bool {
		return strings.Contains(d.monitor("status"), "holds 60 events. Its ring of 60 has dropped 1")
	})
	if n := strings.Count(d.monitor("read", "limit", 7), `key "F7"`); n != 7 {
		d.t.Fatalf("a read of 7 gave %d", n)
	}
	d.has(d.monitor("stop"), "holds 60 events")
	var stored []byte
	filepath.WalkDir(d.bed.Home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{"local", "images", "bases", "agents", "bin"}, entry.Name()) {
			return fs.SkipDir
		}
		if err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(path)
			stored = append(stored, data...)
		}
		return nil
	})
	// The journal has the command that pressed the keys, but no event, as a line or as JSON.
	for marker, want := range map[string]bool{"--repeat 70 F7": true, `other key`: false, `"kind":"key"`: false, `"F7"`: false, `"F7\"`: false} {
		if bytes.Contains(stored, []byte(marker)) != want {
			d.t.Errorf("the home's holding %s is not %t", marker, want)
		}
	}
	d.lacks(d.sh("cat /tmp/cubicle-*.log"), "F7")
	d.has(d.monitor("clear"), "holds 0 events")
}

func monitorEnds(d desk) {
	const banner = "$(xdotool search --name 'Cubicle input monitor')"
	idle := d.connections()
	gone := func() {
		d.t.Helper()
		d.until("the banner and the hook have gone", func() bool { return d.connections() == idle && d.colour(testbed.BannerColour).Empty() })
	}
	cover := `import gi; gi.require_version("Gtk", "3.0"); from gi.repository import Gtk, GLib
w = Gtk.Window(type=Gtk.WindowType.POPUP); w.move(0, 0); w.resize(1280, 100); w.show_all()
GLib.timeout_add(5, lambda: w.get_window().raise_() or True); Gtk.main()`
	for _, c := range []struct {
		why  string
		do   func()
		undo func()
	}{
		{why: "Stop button", do: func() {
			at := d.colour(testbed.BannerColour)
			d.sh(fmt.Sprintf("xdotool mousemove %d %d click 1", at.Max.X+70, at.Min.Y+45))
		}},
		{why: "closed or hidden", do: func() { d.sh("xdotool windowunmap " + banner) }},
		{why: "closed or hidden", do: func() { d.sh("xdotool windowkill " + banner) }},
		{
			why:  "its banner",
			do:   func() { d.do("exec", "background", true, "command", "echo $$ >pid; exec python3 -c '"+cover+"'") },
			undo: func() { d.sh("kill $(cat pid)") },
		},
		{why: "approval ended", do: func() { d.bed.Must("approve", "revoke") }},
		{why: "private hand-off", do: func() {
			d.do("console", "action", "handoff", "note", "Sign in", "private", true)
			d.do("console", "action", "release")
		}},
		{why: "stop switch", do: func() { d.bed.Must("stop-all") }, undo: func() { d.bed.Must("resume-all") }},
	} {
		d.startMonitor()
		c.do()
		var status string
		d.until("the monitor has ended: "+c.why, func() bool {
			status = d.bed.Must("do", "monitor", `{"action":"status"}`)
			return strings.Contains(status, "is off")
		})
		d.has(status, c.why)
		if c.undo != nil {
			c.undo()
		}
		gone()
	}

	_, answer := d.askToMonitor("minutes", 0.02)
	answer() // A slow machine may not get it started in that time.
	d.until("its time is up", func() bool { return strings.Contains(d.monitor("status"), "is off") })
	gone()

	d.startMonitor()
	daemon, _ := os.FindProcess(d.bed.DaemonPID())
	daemon.Kill()
	d.until("there is a new daemon", func() bool { return d.bed.Run("exec", "--", "true").Code == 0 })
	gone()
	d.has(d.monitor("status"), "is off. It holds 0 events")

	d.startMonitor()
	d.bed.Must("do", "daemon", `{"action":"exit"}`)
	d.bed.Start()
	gone()
}
