package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func toolkits(d desk) {
	for _, app := range []struct{ file, title, button string }{
		{"controls4.py", "Four", "Two"}, {"controlsqt.py", "Six", "Two"}, {"controls3.py", "Controls", "Nothing"},
	} {
		d.has(d.fixture(app.file), `Opened: `, `checkbox "Agree"`, `textbox "Your name"`)
		d.has(d.do("look", "window", app.title), `button "`+app.button+`"`)
		d.has(d.do("window", "action", "move", "x", 300, "y", 200), " at 300,200")
		d.events()
		d.do("click", "name", app.button, "role", "push button")
		d.has(d.do("element", "action", "toggle", "name", "agree"), `checkbox "Agree" (`, "checked")
		d.wantEvents("clicked "+app.button, "agree True")
		d.has(d.do("type", "name", "Your name", "text", "Zoë 美"), `= "Zoë 美"`)
		d.has(d.events(), "name Zoë 美")
		if app.title == "Six" {
			d.do("element", "action", "select", "role", "combobox", "value", "Blue")
			d.do("click", "name", "File > Export")
			d.wantEvents("colour Blue", "export")
			d.do("type", "role", "spinbutton", "text", "12", "clear", true, "submit", true)
			d.wantEvents("copies 12")
			// Qt calls the current tab focused, wherever the focus is.
			d.has(d.do("look", "window", "Six"), `tab "Paper" (selected)`)
		}
		d.has(d.do("window", "action", "close"), "Closed: ")
	}
}

func elementActions(d desk) {
	d.fixture("controls3.py")
	d.events()
	act := func(action, name string, more ...any) string {
		d.t.Helper()
		return d.do("element", append([]any{"action", action, "name", name}, more...)...)
	}
	d.has(act("set_value", "Your name", "value", "Ada"), `button "Submit"; was disabled`)
	act("invoke", "Submit")
	act("clear", "Your name")
	d.wantEvents("name Ada", "clicked Submit", "name")

	act("toggle", "Agree", "value", true)
	act("toggle", "Agree", "value", true)
	act("toggle", "Agree")
	act("select", "Large")
	d.has(act("select", "Colour", "value", "blue"), `combobox "Colour" = "Blue"`)
	act("set_value", "Volume", "value", 42)
	d.has(act("expand", "More"), `button "Inner"`)
	act("collapse", "More")
	act("select", "Row 2")
	d.wantEvents("agree True", "agree False", "large True", "colour Blue", "volume 42", "more True", "more False", "row Row 2")

	d.has(d.refused("invalid_argument", "element", "action", "set_value", "name", "Volume", "value", 500), "0 to 100")
	d.has(d.refused("not_found", "element", "action", "select", "name", "Colour", "value", "Pink"), "Green")
	d.refused("unsupported", "element", "action", "toggle", "name", "Nothing")
	d.wantEvents()

	act("focus", "Password")
	d.lacks(d.do("type", "text", "hunter2")+d.do("look")+d.do("look", "show", "text"), "hunter2")
	d.do("type", "name", "Your name", "text", "one")
	d.do("click", "name", "Nothing")
	d.has(d.do("type", "name", "Your name", "text", " two"), `= "one two"`)
	d.events()
	d.do("type", "name", "Your name", "text", "x", "clear", true, "submit", true)
	d.has(d.events(), "name x\nentered")
}

func scrolledAway(d desk) {
	outline := d.fixture("controls3.py")
	d.has(outline, `button "Far 0"`, `cell "Row 0" = "0 kB"`)
	d.lacks(outline, "Far 30", "Row 30")
	first := d.ref(outline, `button "Far 0"`)
	d.events()
	d.has(d.do("element", "action", "scroll_into_view", "name", "Far 20"), `button "Far 20"`)
	d.do("click", "name", "Far 39")
	d.do("click", "ref", first)
	d.wantEvents("clicked Far 39", "clicked Far 0")

	d.do("click", "name", "Row 1")
	d.has(d.do("key", "keys", "End"), `cell "Row 4999"`)
	d.has(d.do("scroll", "direction", "up", "amount", 10, "name", "Row 4998"), "New:", `cell "Row 49`)
}

func staleRefs(d desk) {
	outline := d.fixture("controls3.py")
	victim, replace := d.ref(outline, `button "Victim"`), d.ref(outline, `button "Replace"`)
	d.events()
	successor := d.ref(strings.SplitAfter(d.do("click", "ref", replace), "New:")[1], `button "Victim"`)
	d.refused("stale_ref", "click", "ref", victim)
	d.wantEvents("clicked Replace")
	d.do("click", "ref", successor)
	d.wantEvents("clicked Victim")
	if again := d.ref(d.do("look"), `button "Replace"`); again != replace {
		d.t.Fatalf("one element had the refs %s and %s", replace, again)
	}

	// A file manager reuses its entries for other files.
	d.sh("mkdir -p one two; touch one/a.txt two/b.txt")
	file := d.ref(d.do("open", "target", "one")+d.do("wait", "until", "element", "value", "a.txt"), `cell "a.txt"`)
	d.do("key", "keys", "ctrl+l")
	d.do("type", "text", "/workspace/two", "submit", true)
	d.do("wait", "until", "element", "value", "b.txt")
	d.refused("stale_ref", "click", "ref", file)
}

// The pauses put the second key, and then the look, before, into and after the reading that the first key starts.
func readAhead(d desk) {
	d.fixture("controls3.py")
	d.do("click", "name", "Your name")
	typed, random := "", rand.New(rand.NewPCG(1, 2))
	for range 12 {
		typed += "ab"
		d.sh(fmt.Sprintf(`xdotool key --delay 0 a sleep %.3f key --delay 0 b; until grep -qsx 'name %s' events; do sleep 0.002; done; sleep %.3f`,
			random.Float64()/10, typed, random.Float64()/10))
		d.has(d.do("look"), `"Your name" = "`+typed+`"`)
	}
	// The move starts a picture, and the small mark after it does not.
	for i := range 6 {
		d.Must("look", testbed.Args{"show": "screenshot"})
		d.sh(fmt.Sprintf(`xdotool search --name '^Controls$' windowmove --sync %d 100 sleep %.3f; python3 -c '
import ctypes
x = ctypes.CDLL("libX11.so.6"); p = ctypes.c_void_p
x.XOpenDisplay.restype = x.XDefaultGC.restype = p
d = p(x.XOpenDisplay(None)); gc = p(x.XDefaultGC(d, 0))
x.XSetSubwindowMode(d, gc, 1); x.XSetForeground(d, gc, %d); x.XFillRectangle(d, x.XDefaultRootWindow(d), gc, 1200, 790, 50, 2); x.XSync(d, 0)'`,
			200+50*i, random.Float64()/5, 0xfe0100+i))
		if mark := colourIn(d.t, d.Must("look", testbed.Args{"show": "screenshot"}).Images[0].Data, uint32(0xfe0100+i)); mark.Empty() {
			d.t.Fatalf("screenshot %d lacks the mark that was drawn before it", i)
		}
	}
}

func wrongTargets(d desk) {
	d.fixture("controls3.py")
	d.events()
	if text := d.refused("ambiguous", "click", "name", "Twin"); strings.Count(text, `button "Twin"`) != 2 {
		d.t.Fatalf("the candidates are missing from:\n%s", text)
	}
	d.has(d.refused("not_found", "click", "name", "place"), `"Replace"`)
	d.refused("disabled", "click", "name", "Submit")
	d.refused("unsupported", "type", "name", "Nothing", "text", "a")
	d.refused("invalid_argument", "click", "x", 5000, "y", 10)
	d.refused("stale_ref", "click", "ref", "e999999")
	d.wantEvents()

	d.has(d.do("element", "action", "invoke", "name", "Ask"), `window "Question"`, "modal", `button "Yes"`)
	d.has(d.do("look"), `"Sure?"`, `button "Nothing"`)
	d.has(d.refused("covered", "click", "name", "Nothing"), `"Question"`)
	d.has(d.do("click", "name", "Yes"), "Closed: ")
	d.wantEvents("clicked Ask", "answer True")

	d.do("element", "action", "expand", "name", "Colour")
	d.refused("covered", "click", "name", "Nothing")
	d.do("key", "keys", "esc")

	// A window that merely lies behind another is brought forward.
	d.do("open", "target", "mousepad")
	d.do("window", "action", "maximize")
	d.do("click", "name", "Nothing")
	d.wantEvents("clicked Nothing")
}

func frozenApplication(d desk) {
	d.fixture("controls3.py")
	d.do("open", "target", "mousepad")
	pid := strings.TrimSpace(d.sh("xdotool search --name '^Controls$' getwindowpid"))
	d.sh("kill -STOP " + pid)
	d.has(d.do("look"), `window "Controls" (not responding)`, `"Controls3.py" is not responding`, `menu "File"`)
	if shot := d.Must("look", argsOf([]any{"show", "screenshot"})); len(shot.Images) != 1 {
		d.t.Fatalf("no screenshot: %s", shot.Text)
	}
	d.has(d.do("type", "text", "still here"), `= "still here"`)
	d.sh("kill -CONT " + pid)
	d.do("wait", "until", "element", "value", "Nothing")

	if opened := d.fixture("canvas.py stall"); strings.Contains(opened, "not responding") && !strings.Contains(opened, "still starting") {
		d.t.Fatalf("open did not wait for the application to answer:\n%s", opened)
	}
}

func menus(d desk) {
	d.do("open", "target", "Text Editor")
	d.has(d.do("look", "show", "menus"), "File\n", " Save As... (", "shift+", " Word Wrap", "  Unix (LF)", "(disabled)")
	d.lacks(d.do("look"), "menuitem")
	d.do("type", "text", "a\nb")
	d.do("click", "name", "Document > Line Ending > DOS / Windows (CR LF)")
	d.has(d.do("click", "name", "Save As"), `window "Save As"`)
	d.do("type", "text", "dos.txt", "submit", true)
	d.do("wait", "until", "window", "value", "dos.txt")
	if got := d.sh("cat dos.txt"); got != "a\r\nb" {
		d.t.Fatalf("the file holds %q", got)
	}
	d.has(d.refused("not_found", "click", "name", "File > Explode"), `"New Window"`)
	d.lacks(d.do("look"), "menuitem")
}

func windows(d desk) {
	d.do("open", "target", "thunar")
	editor := d.ref(d.do("open", "target", "mousepad"), "window")
	geometry := func() string {
		return d.sh(`eval $(xdotool search --onlyvisible --name Mousepad getwindowgeometry --shell); echo $WIDTH`)
	}
	d.do("window", "action", "maximize")
	d.has(d.do("window", "action", "resize", "width", 500, "height", 300), "500x300")
	small := geometry()
	d.has(d.do("window", "action", "maximize", "window", editor), "maximized")
	d.has(geometry(), "1280")
	d.do("window", "action", "restore")
	d.has(geometry(), small)
	d.has(d.do("window", "action", "minimize"), "minimized", "Active: ")
	d.has(d.sh("xdotool getactivewindow getwindowname"), "Thunar")
	d.do("window", "action", "focus", "window", "MOUSEPAD")
	d.has(d.sh("xdotool getactivewindow getwindowname"), "Mousepad")
	d.has(d.do("window", "action", "list"), "Screen 1280x800", "2 windows")
	d.has(d.refused("not_found", "window", "action", "close", "window", "gimp"), "Thunar")

	d.do("type", "text", "unsaved")
	d.has(d.do("window", "action", "close"), "It is still open", `button "Don't Save"`)
	d.has(d.do("click", "name", "don’t save"), "Closed: ["+editor+"]")
	d.refused("stale_ref", "window", "action", "focus", "window", editor)
}

func opening(d desk) {
	d.has(d.refused("not_found", "open", "target", "photoshop"), "Mousepad")
	d.has(d.refused("not_found", "open", "target", "/workspace/none.txt"), "none.txt")
	d.do("write_file", "path", "crash.py", "content", "raise SystemExit('no licence file')")
	d.has(d.refused("failed", "open", "target", "python3 crash.py"), "exit code 1", "no licence file")

	// A written file is the user's own, so an editor can save it. Its name stays a name.
	const name = "a $(touch oops) 'b'.txt"
	d.do("write_file", "path", name, "content", "first\n")
	d.has(d.do("open", "target", name), `= "first\n"`)
	d.do("key", "keys", "CTRL+End")
	d.do("type", "text", "second")
	d.do("key", "keys", "CTRL+S")
	d.has(d.sh("cat a*.txt; stat -c ' %U %a' a*.txt; test ! -e oops"), "first\nsecond agent 644\n")

	d.has(d.do("exec", "command", "xfce4-terminal --title Spawned &"), "[exit code 0]")
	d.do("wait", "until", "window", "value", "Spawned")
	d.do("type", "window", "Spawned", "text", "echo $((6*7)) | tee answer", "submit", true)
	d.do("wait", "until", "text", "value", "42", "window", "Spawned")
	d.has(d.sh("cat answer"), "42")
	d.do("type", "text", "echo $((7*8))x", "submit", true)
	d.do("wait", "until", "text", "value", "56x", "window", "Spawned")
	d.lacks(d.do("type", "text", "echo more", "submit", true), "tee answer")
}

func restarts(d desk) {
	editor := d.ref(d.do("open", "target", "mousepad"), "textbox")
	d.do("type", "text", "kept")
	// The command's parent is the supervisor.
	d.refused("outcome_unknown", "exec", "command", "sudo kill -9 $PPID; sleep 5")
	d.has(d.do("look"), `= "kept"`)
	d.refused("stale_ref", "type", "ref", editor, "text", "x")

	d.sh(`x=$(cat /run/cubicle/x.pid); kill -9 $x; while [ $(cat /run/cubicle/x.pid) = $x ]; do sleep 0.05; done`)
	d.has(d.do("open", "target", "mousepad"), `menu "File"`)
	d.has(d.do("type", "text", "anew"), `= "anew"`)
}

func namelessControls(d desk) {
	d.has(d.fixture("nameless.py"), `button "Crop Tool"`, `textbox "Width:"?`, "] canvas 300x150")
	d.do("click", "name", "Crop Tool")
	d.do("type", "name", "Width", "text", "640", "submit", true)
	d.wantEvents("crop", "width 640")
}
