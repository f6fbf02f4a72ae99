package e2e_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// TestGuard runs the failsafe, the focus guard, the HUD and the input monitor on one computer. xdotool is the person.
func TestGuard(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "CUBICLE_FAILSAFE=on", "CUBICLE_HUD=on")
	d.run("the failsafe", failsafe)
	d.run("the focus guard", focusGuard)
	d.run("the HUD", hud)
	d.has(d.refused("permission_denied", "run_steps", "steps", monitorStep("start")), "enable_input_monitor")

	d = d.under("CUBICLE_FAILSAFE=on", "CUBICLE_HUD=off", "CUBICLE_ENABLE_INPUT_MONITOR=1", "CUBICLE_BYPASS_APPROVAL=1")
	d.run("the bypass lifts the failsafe", func(d desk) {
		d.do("key", "keys", "shift", "no_wait", true)
		d.sh("xdotool mousemove 0 0")
		d.do("key", "keys", "shift", "no_wait", true)
		d.sh("xdotool mousemove 300 300")
	})
	d.run("the monitor starts only with leave", monitorStarts)
	d.run("the monitor tells, masks and stores nothing", monitorTells)
	d.run("the monitor ends", monitorEnds)
}

// under returns the same computer under a new daemon with other settings.
func (d desk) under(env ...string) desk {
	d.Session.Close()
	d.bed.Must("do", "daemon", `{"action":"exit"}`)
	bed := d.bed.With(d.t, env...)
	bed.Start()
	return desk{bed.MCP(), bed, d.t}
}

func (d desk) until(what string, holds func() bool) {
	d.t.Helper()
	testbed.Soon(d.t, what, holds)
}

// meanwhile has the person run a script once the fixtures have recorded a line.
func (d desk) meanwhile(line, script string) {
	d.t.Helper()
	d.do("exec", "background", true, "command", fmt.Sprintf("until grep -qs '%s' events; do sleep 0.02; done; %s", line, script))
}

// colour bounds the pixels of a colour on the screen, as a person sees it.
func (d desk) colour(rgb uint32) image.Rectangle {
	d.t.Helper()
	data, _ := base64.StdEncoding.DecodeString(d.sh("scrot -o -q 90 /tmp/seen.png && base64 -w0 /tmp/seen.png"))
	return colourIn(d.t, data, rgb)
}

func colourIn(t *testing.T, data []byte, rgb uint32) image.Rectangle {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return testbed.Patches(img, rgb)
}

// muchText takes far longer to type than a person needs to step in.
const muchText = 90_000

func failsafe(d desk) {
	d.fixture("canvas.py")
	// latched checks that the gate has taken over, and clears it.
	latched := func() {
		d.t.Helper()
		d.refused("halted", "key", "keys", "z")
		d.bed.Must("resume-all")
		d.sh("xdotool mousemove 300 300")
	}

	d.do("click", "x", 0, "y", 0, "count", 0)
	d.do("key", "keys", "a")
	d.do("click", "x", 300, "y", 300, "count", 0)
	d.wantEvents("down a", "up a")

	// Between calls it needs none to take hold, and it lets go of the agent's keys.
	d.do("key", "keys", "shift", "hold", "press")
	d.bed.Run("exec", "--", "xdotool", "mousemove", "0", "0") // The stop switch may cut it short.
	d.until("the stop switch is thrown", func() bool {
		var status struct{ Result action.Approvals }
		d.bed.JSON(&status, "approve", "status")
		return status.Result.Halted
	})
	d.has(d.refused("failsafe", "exec", "command", "touch ran"), "top left corner", "nothing was done")
	latched()
	d.sh("test ! -e ran")
	d.wantEvents("down Shift_L", "up Shift_L")

	d.meanwhile("up c", "xdotool mousemove 3 3")
	d.has(d.refused("failsafe", "type", "text", strings.Repeat("c", muchText)), "cut short")
	latched()
	d.do("key", "keys", "d")
	d.until("the fixture has caught up", func() bool { return strings.HasSuffix(d.sh("tail -n1 events"), "up d\n") })
	if typed := strings.Count(d.events(), "down c"); typed == 0 || typed > muchText/2 {
		d.t.Fatalf("%d of %d characters were typed", typed, muchText)
	}

	path := make([]testbed.Args, 900)
	for i := range path {
		path[i] = testbed.Args{"x": 200 + i%2*20, "y": 300}
	}
	// The drag's next move can undo one push, as it would a hand's.
	d.meanwhile("move", "until grep -q release events; do xdotool mousemove 0 0; sleep 0.1; done; touch pushed")
	d.refused("failsafe", "drag", "path", append(path, testbed.Args{"x": 555, "y": 300}), "step_ms", 40, "modifiers", "ctrl")
	d.refused("halted", "key", "keys", "z")
	d.bed.Must("resume-all")
	d.sh("until [ -e pushed ] && grep -q 'up Control_L' events; do sleep 0.02; done; xdotool mousemove 300 300")
	got := d.events()
	d.has(got, "release")
	d.lacks(got, "move 555", "down z")

	// With monitors above and left of the primary one, only its own corner counts.
	d.sh("xrandr --setmonitor above 1280/300x400/100+0+0 VNC-0 && xrandr --setmonitor '*main' 640/150x400/100+640+400 none")
	defer d.sh("xrandr --delmonitor main; xrandr --delmonitor above")
	for _, at := range []string{"0 0", "640 390", "630 400"} {
		d.sh("xdotool mousemove " + at)
		d.do("key", "keys", "e", "no_wait", true)
	}
	d.bed.Run("exec", "--", "xdotool", "mousemove", "642", "402")
	d.refused("failsafe", "key", "keys", "f")
	latched()
}

func focusGuard(d desk) {
	d.fixture("canvas.py")
	d.sh("xdotool search --name '^Canvas$' windowmove 670 40")
	d.fixture("controls3.py")
	person := func(title string) string {
		return fmt.Sprintf(`w=$(xdotool search --onlyvisible --name '^%s$'); xdotool windowactivate --sync $w`, title)
	}
	d.do("type", "name", "Your name", "role", "textbox", "text", "a")
	d.sh(person("Canvas") + "; rm events")
	d.has(d.refused("focus_moved", "type", "text", "b"), `from window "Controls" to window "Canvas"`, "nothing was typed", "Next:")
	d.refused("focus_moved", "key", "keys", "ctrl+w")
	d.refused("focus_moved", "key", "keys", "shift", "hold", "press")
	d.do("look")
	d.do("key", "keys", "c")
	d.wantEvents("down c", "up c")

	// Naming the window is as good as a look, and the agent's own moves need neither, waited for or not.
	d.sh(person("Controls"))
	d.do("key", "keys", "d", "window", "Canvas")
	d.do("click", "name", "Your name", "role", "textbox", "no_wait", true)
	d.do("type", "text", "e", "clear", true)
	d.do("click", "name", "Ask", "no_wait", true)
	d.sh("xdotool search --sync --onlyvisible --name '^Question$' >/dev/null; " +
		"until [ \"$(xdotool getactivewindow getwindowname)\" = Question ]; do sleep 0.02; done")
	d.do("key", "keys", "alt+y")
	// GTK shows a button as pressed for a while before it acts on its mnemonic.
	d.until("the dialog is answered", func() bool { return strings.Contains(d.sh("cat events"), "answer") })
	d.has(d.events(), "down d", "name e", "answer True")

	d.do("window", "action", "focus", "window", "Canvas")
	d.meanwhile("up f", person("Controls"))
	stopped := regexp.MustCompile(`"Canvas" to .*typing stopped after (\d+) of`).
		FindStringSubmatch(d.refused("focus_moved", "type", "text", strings.Repeat("f", muchText)))
	if stopped == nil {
		d.t.Fatal("the error does not say how far the typing came")
	}
	d.do("key", "keys", "g", "window", "Canvas")
	d.until("the fixture has caught up", func() bool { return strings.Contains(d.sh("tail events"), "up g") })
	// The keys that are on their way while the window manager moves the focus cannot be called back.
	if sent, _ := strconv.Atoi(stopped[1]); sent > muchText/2 || strings.Count(d.events(), "down f") > sent {
		d.t.Fatalf("it says that %d of %d were typed", sent, muchText)
	}
}

func hud(d desk) {
	d.fixture("controls3.py")
	// It stays for the whole case, however slow the machine is.
	d.do("run_steps", "steps", []testbed.Args{{"do": "hud", "duration_s": 600}})
	reads := func() string {
		at := d.colour(testbed.PanelColour)
		return d.sh(fmt.Sprintf("scrot -o -a %d,%d,%d,%d /tmp/hud.png && OMP_THREAD_LIMIT=1 tesseract /tmp/hud.png - --psm 6 2>/dev/null",
			at.Min.X, at.Min.Y, at.Dx(), at.Dy()))
	}
	d.bed.Feed(strings.NewReader("walrus"), "secret", "set", "animal", "--anywhere")
	d.do("type", "name", "Password", "role", "password", "text", "penguin")
	d.do("type", "name", "Your name", "role", "textbox", "secret", "animal")
	d.sh("xdotool type zebra")
	d.do("type", "text", "hello", "clear", true)
	d.until("the HUD shows the agent's text", func() bool { return strings.Contains(reads(), "hello") })
	d.lacks(reads(), "zebra")
	for _, masked := range [][]any{{"secret", "animal"}, {"name", "Password", "role", "password", "text", "penguin"}} {
		d.do("key", "keys", "Home")
		d.do("type", masked...)
		d.do("key", "keys", "End")
		var shown string
		d.until("the HUD shows the last key", func() bool {
			shown = reads()
			return regexp.MustCompile(`pointer.*\s+key\s+End`).MatchString(shown)
		})
		d.lacks(shown, "walrus", "penguin")
	}
	d.bed.Must("secret", "rm", "animal")
	d.sh("xdotool search --name '^Controls$' windowkill")

	// The canvas's word, at 40,60, goes beneath the HUD.
	d.fixture("canvas.py")
	d.do("click", "x", 110, "y", 110, "count", 0)
	var at image.Rectangle
	d.until("the HUD tells the person to step back", func() bool {
		d.do("key", "keys", "a", "no_wait", true)
		at = d.colour(testbed.WorkingColour)
		return !at.Empty()
	})
	d.sh(fmt.Sprintf("xdotool search --name '^Canvas$' windowmove --sync %d %d", at.Min.X, at.Min.Y))
	d.lacks(d.do("look"), "HUD", "popup")
	beneath := testbed.Args{"x": at.Min.X, "y": at.Min.Y, "width": 320, "height": 160}
	d.until("OCR reads what lies beneath", func() bool {
		text := d.do("look", "show", "ocr", "region", beneath)
		d.lacks(text, "Agent", "pointer")
		return strings.Contains(text, "Pineapple")
	})
	if shot := d.Must("look", testbed.Args{"show": "screenshot"}).Images[0].Data; !colourIn(d.t, shot, testbed.PanelColour).Empty() {
		d.t.Fatal("the HUD is in a screenshot")
	}
	// Each key changes the HUD. A window that is slow to repaint beneath it may count as an effect.
	d.until("the HUD is no effect", func() bool { return strings.Contains(d.do("key", "keys", "b"), "No visible effect") })
	d.do("key", "keys", "w")
	d.until("a change beneath it is read", func() bool {
		return strings.Contains(d.do("look", "show", "ocr", "region", beneath), "Watermelon")
	})
	d.has(d.sh("xdotool getwindowfocus getwindowname"), "Canvas")

	// It is out of the way of the agent's pointer, and a person's click that is quicker than it goes through.
	d.events()
	x, y := at.Min.X+100, at.Min.Y+100
	d.sh(fmt.Sprintf("xdotool mousemove %d %d click 1 mousemove 640 100; until grep -qs release events; do sleep 0.02; done", x, y))
	d.has(d.events(), fmt.Sprint("press ", x, y))
	d.do("click", "x", x, "y", y)
	d.until("the HUD has moved away", func() bool {
		now := d.colour(testbed.PanelColour)
		return !now.Empty() && !image.Pt(x, y).In(now)
	})

	d.do("run_steps", "steps", []testbed.Args{{"do": "hud", "duration_s": 0.1}})
	d.until("the HUD has gone", func() bool { return d.sh("xdotool search --name 'Cubicle HUD' || true") == "" })
	if !d.colour(testbed.PanelColour).Empty() {
		d.t.Fatal("its pixels are still there")
	}
}
