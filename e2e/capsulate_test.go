package e2e_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	_ "image/jpeg"
	"strconv"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// capsule is a client of the capsulate toolset on a desk's computer.
type capsule struct {
	desk
	client *testbed.Client
	id     string
}

func TestCapsulate(t *testing.T) {
	d := newDesk(t, "CAPSULATE_API_KEY=ignored")
	client := d.bed.MCP("--tools", "capsulate")
	run := func(name string, test func(capsule)) {
		d.run(name, func(d desk) { test(capsule{d, client.With(d.t), "default"}) })
	}
	run("a capsule runs commands from launch to destroy", capsuleLife)
	run("a capsule starts from a snapshot", func(c capsule) {
		c.call("write_file", "path", "kept", "content", "before")
		id := c.at(c.call("snapshot"), "snapshotId")
		c.call("write_file", "path", "kept", "content", "after")
		c.id = ""
		c.id = c.at(c.call("launch", "snapshot", id, "env", testbed.Args{"A": "set"}), "sessionId")
		c.has(c.call("run_code", "code", "cat kept; echo $A").Text, "beforeset")
		c.call("destroy")
	})
	run("input reaches a canvas, and pixels are read", capsuleInput)
	run("elements and windows are found and worked", capsuleElements)
	run("a list of actions edits a file", capsuleActions)
	run("the browser fills a form", capsuleBrowser)
}

func (c capsule) try(tool string, pairs ...any) testbed.Answer {
	c.t.Helper()
	args := argsOf(pairs)
	if c.id != "" {
		args["sessionId"] = c.id
	}
	return c.client.Call("capsulate_"+tool, args)
}

func (c capsule) call(tool string, pairs ...any) testbed.Answer {
	c.t.Helper()
	answer := c.try(tool, pairs...)
	if answer.IsError {
		c.t.Fatalf("%s %v: %s", tool, pairs, answer.Text)
	}
	return answer
}

func (c capsule) fails(code, tool string, pairs ...any) {
	c.t.Helper()
	if answer := c.try(tool, pairs...); !answer.IsError || !strings.HasPrefix(answer.Text, code) {
		c.t.Fatalf("%s %v: want %s, got %s", tool, pairs, code, answer.Text)
	}
}

// at follows a path into the JSON that an answer starts with.
func (c capsule) at(answer testbed.Answer, path string) string {
	c.t.Helper()
	var value any
	if err := json.NewDecoder(strings.NewReader(answer.Text)).Decode(&value); err != nil {
		c.t.Fatalf("%v in %s", err, answer.Text)
	}
	for name := range strings.SplitSeq(path, ".") {
		i, _ := strconv.Atoi(name)
		if list, ok := value.([]any); ok && i < len(list) {
			value = list[i]
		} else {
			object, _ := value.(map[string]any)
			value = object[name]
		}
	}
	return fmt.Sprint(value)
}

// want takes facts of the form PATH=VALUE.
func (c capsule) want(answer testbed.Answer, facts ...string) {
	c.t.Helper()
	for _, fact := range facts {
		if path, value, _ := strings.Cut(fact, "="); c.at(answer, path) != value {
			c.t.Fatalf("%q does not hold of:\n%s", fact, answer.Text)
		}
	}
}

func capsuleLife(c capsule) {
	c.id = ""
	all := c
	c.fails("422 not_found", "launch", "skill", "paint")
	c.fails("400", "exec", "command", []string{"true"})
	template := c.at(c.call("catalog"), "templates.0.id")
	launched := c.call("launch", "template", template, "region", "hel1", "env", testbed.Args{"FIRST": "1"})
	c.want(launched, "status=ACTIVE", "template=desktop", "size=2c4g")
	c.id = c.at(launched, "sessionId")
	c.want(all.call("list"), "0.sessionId="+c.id, "1.sessionId=default")
	c.want(c.call("get"), "sessionId="+c.id, "status=ACTIVE")
	c.call("set_env", "vars", testbed.Args{"SECOND": "two"}, "secret", true)
	c.want(c.call("write_file", "path", "/home/capsulate/new/é.txt", "content", "é\n"), "path=/home/agent/new/é.txt", "bytesWritten=3")
	c.want(c.call("exec", "command", []string{"cat", "é.txt", "nothing"}, "cwd", "/home/capsulate/new"), "stdout=é\n", "exitCode=1")
	c.want(c.call("run_code", "code", "[[ 1 ]] && echo $FIRST $SECOND | tee /home/capsulate/out"), "stdout=1 two\n", "stderr=", "exitCode=0")
	c.want(c.call("run_code", "lang", "python", "code", "import time; time.sleep(9)", "timeoutSec", 0.3), "timedOut=true")
	if got := c.call("read_file", "path", "~/out").Text; got != "1 two\n" {
		c.t.Errorf("the file holds %q", got)
	}
	c.fails("422 not_found", "read_file", "path", "nothing")
	c.want(c.call("destroy"), "status=DESTROYED")
	c.fails("422 not_found", "get")
	c.sh("test ! -e ~/out")
}

func capsuleInput(c capsule) {
	c.want(c.call("open", "target", "python3 /home/capsulate/canvas.py", "kind", "app", "waitMs", 20000), "window.title=Canvas", "window.x=100", "window.w=600")
	c.call("click", "x", 200.4, "y", 300)
	c.call("scroll", "x", 200, "y", 300, "dy", -1, "dx", 1)
	c.call("key", "keys", []string{"ctrl", "a"})
	c.call("drag", "path", [][]int{{200, 300}, {250, 350}}, "stepMs", 0)
	c.call("move", "x", 220, "y", 330)
	// Nothing above has waited, and this read must not overtake it.
	events := c.call("read_file", "path", "events").Text
	c.has(events, "press 200 300\nrelease 200 300\nscroll up\nscroll right\ndown Control_L\ndown a\nup a\nup Control_L\npress 200 300\n", "release 250 350")
	c.want(c.call("screen_info"), "width=1280", "height=800", "pointer.x=220", "activeWindow.title=Canvas")
	if len(c.call("type", "text", "w", "screenshot", true).Images) != 1 {
		c.t.Error("there is no screenshot")
	}
	c.want(c.call("ocr", "x", 110, "y", 120, "w", 300, "h", 80), "text=Watermelon", "words.0.text=Watermelon")
	shot := c.call("screenshot", "format", "jpeg", "scale", 0.5, "x", 100, "y", 100, "w", 600, "h", 400)
	if header, format, _ := image.DecodeConfig(bytes.NewReader(shot.Images[0].Data)); format != "jpeg" || header.Width != 300 {
		c.t.Errorf("the screenshot is a %s of %+v", format, header)
	}
	c.has(shot.Text, "x = 100 + px*2")
	c.call("clipboard", "text", "kept")
	c.want(c.call("clipboard"), "text=kept")
}

func capsuleElements(c capsule) {
	c.call("open", "target", "python3 /home/agent/controls3.py", "kind", "app")
	c.want(c.call("wait_for", "condition", "window", "window", "Controls", "timeoutMs", 20000), "met=true", "window.title=Controls")
	c.want(c.call("wait_element", "role", "push button", "name", "subm"), "element.name=Submit", "element.states.0=disabled")
	c.want(c.call("wait_for", "condition", "enabled", "name", "Submit", "timeoutMs", 50), "met=false")
	c.want(c.call("element", "action", "set_value", "name", "Your name", "value", "Ada"), "element.value=Ada")
	c.want(c.call("wait_for", "condition", "text", "text", "ada"), "met=true", "element.name=Your name")
	c.want(c.call("find_element", "name", "Twin"), "count=2")
	c.want(c.call("find_element", "name", "Twi", "exact", true), "count=0")
	c.want(c.call("find_element", "role", "radio button", "state", "checked"), "count=1", "elements.0.name=Small")
	c.call("element", "action", "select", "role", "radio button", "index", 1)
	c.fails("422 not_found", "element", "action", "invoke", "name", "Twin", "index", 2)
	c.fails("422 unsupported", "element", "action", "toggle", "name", "Nothing")
	c.fails("422 not_found", "click_element", "name", "Absent", "waitMs", 0)
	c.call("element", "action", "scroll_into_view", "name", "Far 39")
	c.call("click_element", "name", "Far 39")
	c.call("click_element", "name", "Ask")
	c.call("click_element", "role", "button", "name", "Yes")
	c.want(c.call("wait_for", "condition", "absent", "name", "Sure?"), "met=true")
	c.wantEvents("name Ada", "large True", "clicked Far 39", "clicked Ask", "answer True")
	for _, use := range [][2]string{{"toggle", "Agree"}, {"expand", "More"}, {"invoke", "Inner"}, {"collapse", "More"}, {"focus", "Your name"}} {
		c.call("element", "action", use[0], "name", use[1], "exact", true)
	}
	c.want(c.call("wait_for", "condition", "present", "state", "focused", "name", "Your name"), "met=true", "element.value=Ada")
	c.wantEvents("agree True", "more True", "clicked Inner", "more False")

	tree := c.call("ui_tree", "window", "Controls")
	c.want(tree, "backend=atspi", "truncated=false", "roots.0.name=Controls", "roots.0.children.0.value=Ada")
	some, _ := strconv.Atoi(c.at(tree, "nodeCount"))
	if all, _ := strconv.Atoi(c.at(c.call("ui_tree", "window", "Controls", "interesting", false), "nodeCount")); all <= some {
		c.t.Errorf("%d nodes are interesting, of %d", some, all)
	}
	c.want(c.call("ui_tree", "window", "Controls", "maxDepth", 0), "nodeCount=1")
	c.call("element", "action", "clear", "name", "Your name")
	c.want(c.call("wait_for", "condition", "present", "state", "disabled", "name", "Submit"), "met=true")
	c.want(c.call("wait_for", "condition", "text", "text", "ada", "timeoutMs", 0), "met=false")

	id := c.at(c.call("windows"), "windows.0.id")
	c.want(c.call("window", "action", "move", "id", id, "x", 300, "y", 200), "window.x=300", "window.y=200")
	arrange := func(want string, pairs ...any) {
		c.t.Helper()
		c.call("window", append(pairs, "title", "Contr")...)
		testbed.Soon(c.t, want, func() bool { return strings.Contains(c.do("window", "action", "list"), want) })
	}
	arrange("900x560 at 300,200", "action", "resize", "w", 900, "h", 560)
	arrange("maximized", "action", "maximize")
	arrange("900x560 at 300,200", "action", "restore")
	arrange("minimized", "action", "minimize")
	c.want(c.call("windows", "title", "Contr"), "window.active=true")
	c.call("window", "action", "close", "id", id)
	c.want(c.call("windows"), "windows=[]")
}

func capsuleActions(c capsule) {
	actions := func(text string) testbed.Answer {
		c.t.Helper()
		args := c.jsonArgs(text)
		return c.try("run_actions", "steps", args["steps"], "observe", args["observe"])
	}
	report := actions(`{"observe": "ui_tree", "steps": [
		{"do": "write_file", "path": "/home/capsulate/note.txt", "contentB64": "aGkK"},
		{"do": "exec", "cmd": ["sh", "-c", "printf $W; exit 2"], "env": {"W": "there"}, "save": {"word": "stdout", "all": ""}},
		{"do": "open", "target": "/home/capsulate/note.txt", "waitMs": 20000, "expect": {"selector": {"role": "text", "text": "hi"}}},
		{"do": "clipboard_set", "text": "{{word}}"},
		{"do": "window_focus", "title": "note.txt"},
		{"do": "key", "keys": ["ctrl+End", "ctrl", "v"], "expect": {"selector": {"text": "there"}}},
		{"do": "type", "text": " {{all.exitCode}}"},
		{"do": "key", "keys": ["ctrl+s"]},
		{"do": "check", "file": "/home/capsulate/note.txt", "contains": "there 2", "timeoutMs": 5000},
		{"do": "read_file", "path": "/home/capsulate/note.txt", "maxBytes": 2},
		{"do": "wait_for", "condition": "present", "selector": {"name": "Absent"}, "timeoutMs": 0, "optional": true},
		{"do": "screenshot", "scale": 0.1}, {"do": "screenshot", "scale": 0.1}, {"do": "screenshot", "scale": 0.1}, {"do": "screenshot", "scale": 0.1}]}`)
	c.want(report, "ok=true", "completed=15", "total=15", "variables.word=there", "steps.1.result.exitCode=2", "steps.2.expect.met=true",
		"steps.9.result.content=hi", "steps.9.result.truncated=true", "steps.10.ok=false", "observation.backend=atspi")
	if got := c.sh("cat ~/note.txt"); strings.TrimSpace(got) != "hi\nthere 2" || len(report.Images) != 3 || report.IsError {
		c.t.Errorf("the file holds %q, and the report has %d images", got, len(report.Images))
	}
	c.has(c.call("menus").Text, "File", "Save As")

	report = actions(`{"steps": [{"do": "screen"}, {"do": "click_element", "selector": {"name": "Absent"}, "waitMs": 0}, ` +
		`{"do": "exec", "cmd": ["touch", "late"]}]}`)
	c.want(report, "ok=false", "completed=1", "stoppedAt=1", "stopReason=step_failed", "steps.1.i=1", "steps.1.status=422", "steps.1.code=not_found")
	c.sh("test ! -e late")
	if !report.IsError {
		c.t.Error("a run that stopped passes for success")
	}
}

const capsulePage = `<!doctype html><title>Order</title><h2>Your order</h2>
<form action="done.html"><label>Name <input name="who" value="old"></label>
<label>Size <select name="size"><option value="s">Small<option value="l">Large</select></label>
<label><input type="checkbox" name="gift"> Gift</label></form>
<p>Press Add to add one.</p><button onclick="out.textContent += 'A'">Add</button><button onclick="out.textContent += 'B'">Add more</button>
<button id="late" onclick="setTimeout(() => { this.remove(); note.textContent = 'All saved' }, 300)">Later</button>
<div id="out"></div><div id="note"></div><div style="height: 3000px"></div><a href="done.html?far">Far link</a>`

func capsuleBrowser(c capsule) {
	c.call("write_file", "path", "index.html", "content", capsulePage)
	c.call("write_file", "path", "done.html", "content", "<title>Done</title><p>Thank you")
	c.do("exec", "command", "exec python3 -m http.server -b 127.0.0.1 8123", "background", true)
	c.do("wait", "until", "port", "value", "8123")
	const site = "http://localhost:8123/"
	value := func(expression, want string) {
		c.t.Helper()
		c.want(c.call("browser_eval", "expression", expression), "value="+want)
	}

	c.call("browser_open")
	testbed.Soon(c.t, "the browser's window", func() bool { return strings.Contains(c.do("window", "action", "list"), "Chromium") })
	c.want(c.call("browser_navigate", "url", site), "title=Order", "url="+site)
	outline := c.call("browser_snapshot").Text
	c.t.Log(outline)
	c.has(outline, `"Order" `+site+"\n", `heading "Your order" (level 2)`, `link "Far link" (off-screen)`)
	c.lacks(c.call("browser_snapshot", "interactive", true).Text, "heading")
	c.has(c.call("browser_snapshot", "max", 1).Text, "Left out")
	c.call("browser_click", "text", "add")
	c.call("browser_click", "selector", "button")
	c.call("browser_click", "ref", c.ref(outline, `button "Add more"`))
	if got := c.call("browser_text", "selector", "#out").Text; got != "AAB" {
		c.t.Errorf("the clicks gave %q", got)
	}
	c.fails("422 not_found", "browser_click", "text", "Absent")
	c.call("browser_click", "selector", "#late")
	c.call("browser_wait", "selector", "#late", "state", "hidden")
	c.call("browser_wait", "text", "All saved")
	c.fails("422", "browser_wait", "text", "Absent", "timeoutMs", 50)
	c.call("browser_scroll", "dy", 500)
	value("Promise.resolve(scrollY)", "500")
	c.call("browser_scroll", "text", "Far link")
	value("scrollY > 2000", "true")
	value("document.documentElement.style.background = 'lime'", "lime")
	testbed.Soon(c.t, "a picture with the page's colour in its corner", func() bool {
		picture, _, err := image.Decode(bytes.NewReader(c.call("browser_screenshot").Images[0].Data))
		if err != nil {
			c.t.Fatal(err)
		}
		r, g, b, _ := picture.At(2, 2).RGBA()
		return g > 0xe000 && max(r, b) < 0x2000
	})

	c.call("browser_select", "text", "Size", "option", "l")
	c.call("browser_fill", "text", "Name", "value", "Zoë")
	c.call("browser_press", "keys", []string{"Tab", "Tab", " "})
	c.call("browser_fill", "selector", "[name=who]", "value", "Ada", "submit", true)
	c.call("browser_wait")
	value("location.search", "?who=Ada&size=l&gift=on")
	c.has(c.call("browser_text").Text, "Thank you")

	tabs := c.call("browser_tabs", "action", "new", "url", site)
	c.want(tabs, "tabs.0.title=Done", "tabs.1.active=true")
	c.has(c.call("browser_snapshot", "tab", c.at(tabs, "tabs.0.id")).Text, `"Done"`, "Thank you")
	c.want(c.call("browser_tabs", "action", "close", "tab", c.at(tabs, "tabs.0.id")), "tabs.0.title=Order", "tabs.1=<nil>")

	report := c.call("run_actions", "observe", "browser_snapshot", "steps", c.jsonArgs(`{"steps": [
		{"do": "browser_eval", "expression": "6 * 7", "save": {"n": "value"}},
		{"do": "browser_fill", "text": "Name", "value": "{{n}}", "submit": true, "expect": {"text": "Thank you"}}]}`)["steps"])
	c.has(c.at(report, "observation"), "who=42")
	c.steps(`{"steps": [{"do": "browser", "action": "back"}, {"do": "browser_click", "text": "Far link", "expect": {"selector": "p"}}]}`)
	value("location.search", "?far")
}
