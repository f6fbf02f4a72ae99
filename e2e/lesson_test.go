package e2e_test

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

func TestLessons(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.showPage("")
	// They share one browser, which d.run would close.
	for _, c := range []struct {
		name string
		test func(desk)
	}{{"a replay repairs or stops", replayOnChangedPages}, {"save after the fact", saveAfterTheFact}, {"capsulate", capsulateLesson},
		{"a file far down a list", fileFarDown}, {"a person teaches", personTeaches}, {"a command that fails", commandThatFails}} {
		t.Run(c.name, func(t *testing.T) {
			sub := desk{d.With(t), d.bed.With(t), t}
			defer func() {
				if t.Failed() {
					t.Logf("the desktop:\n%s\nthe lesson:\n%s", sub.Call("look", nil).Text, sub.bed.Run("lesson", "get").Stdout)
				}
			}()
			c.test(sub)
		})
	}
}

// showPage shows a page whose buttons say, and keep in the variable pressed, that they were pressed.
func (d desk) showPage(body string) {
	d.t.Helper()
	d.do("write_file", "path", "/tmp/page.html", "content", `<!doctype html><title>Orders</title>`+body+`<p id="said"></p><script>
		var pressed = "";
		for (const b of document.querySelectorAll("button, a")) b.onclick = () => {
			pressed += b.id;
			setTimeout(() => said.textContent = b.dataset.says ?? "Order " + Date.now() + " is stored", b.dataset.after ?? 0);
		};</script>`)
	d.do("browser", "action", "navigate", "url", "file:///tmp/page.html")
}

func (d desk) evaluates(expression, want string) {
	d.t.Helper()
	var reply struct{ Result action.BrowserResult }
	d.bed.JSON(&reply, "do", "browser", "action=eval", "expression="+expression)
	if got := string(reply.Result.Value); got != want {
		d.t.Errorf("%s is %s, want %s", expression, got, want)
	}
}

func (d desk) spec(name string) *action.Spec {
	d.t.Helper()
	var reply struct{ Result action.SkillResult }
	d.bed.JSON(&reply, "do", "skill", "action=get", "name="+name)
	return reply.Result.Content.Spec
}

func replayOnChangedPages(d desk) {
	const save, back = `<button id="save">Save</button>`, `<button id="back">Back</button>`
	row := func(name string) string { return fmt.Sprintf(`<tr><td>%s<td><button id="%[1]s">Ship</button>`, name) }
	d.showPage(save + back)
	d.do("click", "ref", d.ref(d.do("look"), `button "Save"`))
	d.do("skill", "action", "lesson_save", "name", "store", "last", 1)
	d.showPage("<table>" + row("Ada") + row("Bob") + "</table>")
	d.do("click", "selector", "#Bob")
	d.do("skill", "action", "lesson_save", "name", "ship", "last", 1, "inputs", map[string]any{"to": "Bob"})

	for _, c := range []struct{ name, skill, page, pressed, says string }{
		{"moved", "store", "<h1>New</h1>" + back + "<p>" + save, "save", "Ran 1 step"},
		{"a late effect", "store", `<button id="save" data-after="600">Save</button>` + back, "save", "Ran 1 step"},
		{"now a link", "store", `<a href="#" id="save">Save</a>` + back, "save", "Repaired"},
		{"two of them", "store", save + save + back, "", "ambiguous"},
		{"gone, and its neighbour in its place", "store", back, "", "not_found"},
		{"renamed, and swapped", "store", back + `<button id="x">Keep</button>`, "", "disagree"},
		{"something harmful in its place", "store", `<button id="x">Delete</button>` + back, "", "something else"},
		{"the wrong effect", "store", `<button id="save" data-says="Out of stock">Save</button>` + back, "save", "Out of stock"},
		{"its row has moved", "ship", "<table>" + row("Cyd") + row("Ada") + row("Bob") + "</table>", "Cyd", "Ran 1 step"},
		{"its row is gone", "ship", "<table>" + row("Bob") + "</table>", "", "disagree"},
	} {
		d.showPage(c.page)
		text, _ := json.Marshal(d.spec(c.skill).Procedures["main"].Steps[0])
		var step map[string]any
		json.Unmarshal([]byte(strings.ReplaceAll(string(text), "{{to}}", "Cyd")), &step)
		step["within_s"] = 0.5
		if c.says == "Ran 1 step" || c.says == "Repaired" {
			step["within_s"] = 20
		}
		answer := d.Call("run_steps", argsOf([]any{"steps", []any{step}}))
		if !strings.Contains(answer.Text, c.says) || answer.IsError != (step["within_s"] == 0.5) {
			d.t.Errorf("%s: want %q in:\n%s", c.name, c.says, answer.Text)
		}
		d.evaluates("pressed", `"`+c.pressed+`"`)
	}

	d.showPage(`<button id="save">Keep</button>` + back)
	d.has(d.do("skill", "action", "run", "name", "store"), "succeeded")
	d.evaluates("pressed", `"save"`)
	d.has(d.do("skill", "action", "inbox"), "version_proposed")
	d.has(d.do("skill", "action", "get", "name", "store", "version", 2), `"Keep"`)
}

const signInPage = `<p><label>User <input id="user"></label><p><label>Key <input id="key" type="password"></label>`

func saveAfterTheFact(d desk) {
	d.bed.Feed(strings.NewReader("s3cr3t-value"), "secret", "set", "shop", "--anywhere")
	d.showPage(signInPage)
	d.do("type", "ref", d.ref(d.do("look"), `textbox "User"`), "text", "grace")
	d.refused("not_found", "click", "name", "Nowhere")
	d.do("exec", "command", "exit 3")
	d.do("type", "name", "Key", "secret", "shop")
	d.do("type", "name", "Key", "text", "-typed-out")
	d.do("write_file", "path", "grace.txt", "content", "hello grace")
	d.do("skill", "action", "lesson_save", "name", "sign-in", "last", 4)
	saved := d.do("skill", "action", "get", "name", "sign-in")
	d.lacks(saved, "s3cr3t-value", "typed-out", "Nowhere", "exit 3", `"ref"`)

	d.showPage(`<p><label>Key <input id="key" type="password"></label><p><label>User <input id="user"></label>`)
	d.has(d.do("skill", "action", "run", "name", "sign-in", "inputs", map[string]any{"user": "ken", "key_secret": "shop"}), "succeeded")
	d.evaluates("user.value + ' ' + key.value.length", `"ken 24"`)
	d.has(d.sh("cat ken.txt"), "hello ken")

	d.do("write_file", "path", "long.txt", "content", strings.Repeat("x", 3000))
	d.has(d.refused("unsupported", "skill", "action", "lesson_save", "name", "long", "last", 1), "first 2000 characters of content")
	d.has(d.refused("not_found", "skill", "action", "lesson_save", "name", "many", "last", 2000), "the journal has only")
	d.lacks(d.do("skill", "action", "list"), "long", "many")
}

// commandThatFails replays a command that prints whether it works or not.
func commandThatFails(d desk) {
	d.sh("echo present > ledger")
	d.do("open", "target", "xfce4-terminal")
	d.do("wait", "until", "text", "value", "workspace$", "timeout_s", 40)
	d.do("type", "text", "cat ledger", "submit", true)
	d.do("wait", "until", "text", "value", "present\nagent@", "timeout_s", 40)
	d.do("skill", "action", "lesson_save", "name", "read-ledger", "last", 2)
	d.has(d.do("skill", "action", "run", "name", "read-ledger"), "succeeded")
	d.sh("rm ledger")
	d.has(d.Call("skill", map[string]any{"action": "run", "name": "read-ledger"}).Text, "wrong_effect", "No such file")
}

func fileFarDown(d desk) {
	d.sh("mkdir box; touch box/memo.txt")
	d.do("open", "target", "box")
	d.do("click", "name", "memo.txt", "button", "right")
	d.do("click", "name", "Rename")
	d.do("type", "text", "done")
	d.do("key", "keys", "Return")
	d.do("wait", "until", "file", "value", "box/done.txt", "timeout_s", 40)
	d.do("skill", "action", "lesson_save", "name", "rename", "last", 4, "inputs", map[string]any{"file": "memo.txt", "to": "done"})
	d.sh("cd box; touch f{1..70}.txt; echo z > zebra.txt")
	d.bed.Must("run", "rename", "-i", "file=zebra.txt", "-i", "to=yak")
	d.has(d.sh("cat box/yak.txt"), "z")
	d.do("window", "action", "close", "window", "Thunar")
}

func (s *stream) pointer(buttons uint8, at image.Point) {
	s.send("\x05", buttons, uint16(at.X), uint16(at.Y))
}

func (s *stream) click(at image.Point) {
	s.pointer(1, at)
	s.pointer(0, at)
	s.catchUp()
}

// middle returns where an element is on the screen.
func (d desk) middle(role, name string) image.Point {
	d.t.Helper()
	var reply struct{ Result action.FindResult }
	d.bed.JSON(&reply, "do", "find", "role="+role, "name="+name, "until=present", "timeout_s=30")
	if len(reply.Result.Elements) == 0 {
		d.t.Fatalf("there is no %s %q in:\n%s", role, name, d.do("look"))
	}
	box := reply.Result.Elements[0].Bounds.Bounds()
	return box.Min.Add(box.Max).Div(2)
}

func personTeaches(d desk) {
	const enter, tab, backSpace, control = "\uff0d", "\uff09", "\uff08", 0xffe3
	const page = signInPage + `<p><label>Note <input id="note"></label><p><label>Size <select id="size"><option>Small<option>Large</select></label>
		<p><label>Level <input id="level" type="range" value="50" step="50"></label><p><button id="twice" ondblclick="pressed += '!'">Open</button>`
	d.showPage(page)
	d.has(d.refused("unsupported", "skill", "action", "lesson_start", "voice", true), "voice")
	d.do("skill", "action", "lesson_start", "title", "Order a thing", "mode", "human", "video", true)
	d.has(d.do("console", "action", "status"), "Lesson lesson-")
	ana := d.person("Ana")
	hands := ana.watch(true, tight, nil)
	// Control goes down while the screen is still free.
	hands.key(control, true)
	hands.write("l")
	hands.key(control, false)
	hands.write("file:///tmp/page.html?again" + enter)
	hands.catchUp()
	d.do("wait", "until", "text", "value", "html?again", "timeout_s", 40)
	hands.click(d.middle("textbox", "User"))
	hands.write("Zoex" + backSpace + tab + "hunter2-in-field" + tab)
	hands.copy("from outside")
	hands.key(control, true)
	hands.write("v")
	hands.key(control, false)
	hands.catchUp()
	d.do("skill", "action", "lesson_note", "text", "Mind the size", "screenshot", true)

	d.do("skill", "action", "lesson_pause")
	d.lacks(d.do("console", "action", "status"), "Lesson")
	hands.write("while-paused")
	hands.catchUp()
	d.do("skill", "action", "lesson_resume")
	hands.leave()
	d.bed.Must("do", "daemon", "action=exit")
	for was := d.bed.DaemonPID(); was != 0; was = d.bed.DaemonPID() {
		time.Sleep(50 * time.Millisecond)
	}
	d.has(d.do("console", "action", "status"), "Lesson lesson-")
	d.do("look") // It waits for the link to the computer.
	ana = d.person("Ana")
	hands = ana.watch(true, tight, nil)

	hands.click(d.middle("combobox", "Size"))
	d.middle("option", "Large")
	hands.write("\uff54" + enter)
	level := d.middle("slider", "Level")
	hands.pointer(1, level)
	hands.pointer(1, level.Add(image.Pt(30, 0)))
	hands.pointer(1, level.Add(image.Pt(55, 0)))
	hands.pointer(0, level.Add(image.Pt(55, 0)))
	for range 3 {
		hands.pointer(16, level)
		hands.pointer(0, level)
	}
	open := d.middle("button", "Open")
	hands.pointer(1, open)
	hands.pointer(0, open)
	hands.click(open)
	d.do("wait", "until", "text", "value", "is stored", "timeout_s", 40)
	digest := d.do("skill", "action", "lesson_finish") + d.do("skill", "action", "lesson_get", "offset", 5)
	d.has(digest, `1. Go to "file:///tmp/page.html?again"`, `Type "Zoe" into the text field "User"`, `a password (not recorded) into the password field "Key"`,
		`Type "from outside" into`, `Note: "Mind the size"`, `Choose "Large" in the drop-down "Size"`,
		`The slider "Level" shows "100"`, `"amount":3`, `Double-click the button "Open"`)
	d.has(d.sh("head -c 40 videos/lesson-*-1.webm | tr -cd a-z"), "webm")
	d.has(d.do("skill", "action", "inbox"), "lesson_ready")
	if picture := d.Must("skill", argsOf([]any{"action", "lesson_frame", "frame", 2})); len(picture.Images) != 1 {
		d.t.Error("there is no second keyframe")
	}
	d.do("skill", "action", "lesson_draft")
	d.lacks(d.do("skill", "action", "inbox"), "lesson_ready")
	ana.call(&action.ConsoleRequest{Action: "release"})
	d.bed.Feed(strings.NewReader("s3cr3t-value"), "secret", "set", "shop", "--anywhere")
	inputs := map[string]any{"user": "Ken", "key_secret": "shop", "note": "from outside", "size": "Large"}
	d.has(d.do("skill", "action", "run", "name", "order-a-thing", "version", 1, "inputs", inputs), "succeeded")
	d.evaluates(`[user.value, key.value.length, note.value, size.value, level.value, pressed].join()`, `"Ken,12,from outside,Large,100,twicetwice!"`)

	// A terminal that does not echo, and a hand-off.
	d.do("open", "target", "xfce4-terminal")
	d.do("skill", "action", "lesson_start", "mode", "human")
	hands.write("read -sp Key: k; echo ${#k} > length" + enter)
	hands.catchUp()
	d.do("wait", "until", "text", "value", "length\nKey:", "timeout_s", 40)
	hands.write("hunter2-unechoed" + enter)
	hands.catchUp()
	d.do("wait", "until", "file", "value", "length", "timeout_s", 40)
	ana.call(&action.ConsoleRequest{Action: "release"})
	d.do("console", "action", "handoff", "note", "Sign in")
	hands.write("true hunter2-handed-off" + enter)
	hands.catchUp()
	ana.call(&action.ConsoleRequest{Action: "release"})
	d.has(d.do("skill", "action", "lesson_finish"),
		`Type "read -sp Key: k;`, "a password (not recorded) into the terminal", `"do":"ask"`, `added "/workspace/length"`)
	d.do("window", "action", "close", "window", "Terminal")
	stores, _ := filepath.Glob(filepath.Join(d.bed.Home, "lessons.db*"))
	skills, _ := filepath.Glob(filepath.Join(d.bed.Home, "skills.db*"))
	var stored []byte
	for _, path := range append(stores, skills...) {
		data, _ := os.ReadFile(path)
		stored = append(stored, data...)
	}
	for text, want := range map[string]bool{"Mind the size": true, "hunter2": false, "while-paused": false} {
		if strings.Contains(string(stored), text) != want {
			d.t.Errorf("%q is stored: %v", text, !want)
		}
	}
}

func capsulateLesson(d desk) {
	d.showPage(signInPage + `<button id="go">Go</button>`)
	c := desk{d.bed.MCP("--tools", "capsulate"), d.bed, d.t}
	var started struct{ LessonID string }
	json.NewDecoder(strings.NewReader(c.do("capsulate_lesson", "action", "start", "sessionId", "default", "title", "Go on"))).Decode(&started)
	c.has(c.do("capsulate_lesson", "action", "on", "sessionId", "default"), started.LessonID, "recording")
	at := d.middle("button", "Go")
	c.do("capsulate_browser_fill", "sessionId", "default", "text", "Key", "value", "by-the-agent")
	c.do("capsulate_click", "sessionId", "default", "x", at.X, "y", at.Y)
	c.do("capsulate_write_file", "sessionId", "default", "path", "whole.txt", "content", strings.Repeat("y", 3000))
	c.do("capsulate_lesson", "action", "pause", "lessonId", started.LessonID)
	c.do("capsulate_run_code", "sessionId", "default", "code", "echo while-paused")
	c.do("capsulate_lesson", "action", "resume", "lessonId", started.LessonID)
	c.do("capsulate_run_code", "sessionId", "default", "code", "echo once-resumed")
	c.do("capsulate_lesson", "action", "note", "lessonId", started.LessonID, "text", "Mind the gap")
	digest := c.do("capsulate_lesson", "action", "finish", "lessonId", started.LessonID)
	c.has(digest, `Click the button "Go"`, "is stored", strings.Repeat("y", 3000), `added "/workspace/whole.txt"`, "once-resumed", `Note: "Mind the gap"`)
	c.lacks(digest, "by-the-agent", "while-paused")
	c.has(c.do("capsulate_lesson", "action", "draft", "lessonId", started.LessonID), `"skill": "go-on"`, `"state": "draft"`)
	c.do("capsulate_lesson", "action", "discard", "lessonId", started.LessonID)
	c.lacks(c.do("capsulate_lesson", "action", "list"), started.LessonID)
	c.lacks(c.do("capsulate_lesson", "action", "get", "lessonId", started.LessonID), "Click")
}
