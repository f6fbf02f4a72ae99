package e2e_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// automation is a client of the windows toolset on a desk's computer. It reads results as a capsule does.
type automation struct{ capsule }

func TestWindowsTools(t *testing.T) {
	d := newDesk(t, "WINDOWS_COMPUTER_USE_MCP_ENABLE_KEYLOGGER=on")
	client := d.bed.MCP("--tools", "windows")
	run := func(name string, test func(automation)) {
		d.run(name, func(d desk) { test(automation{capsule{desk: d, client: client.With(d.t)}}) })
	}
	run("the mouse and the keyboard reach a canvas, and its pixels are read", automationInput)
	run("controls and windows are found and worked", automationElements)
	run("an entry's variables hold it back", func(a automation) {
		a.ok("system", "clipboard_set", "text", "kept")
		facts := map[string]string{"DRY_RUN=yes": "data.dry_run=true", "KILL_SWITCH=On": "data.code=halted", "MAX_ACTIONS_PER_MINUTE=0": "data.code=rate_limited"}
		for variable, fact := range facts {
			held := a
			held.client = a.bed.With(a.t, "WINDOWS_COMPUTER_USE_MCP_"+variable).MCP("--tools", "windows")
			held.want(held.send("system", "clipboard_set", "text", "lost"), "status=blocked", fact)
			held.want(held.ok("system", "clipboard_get"), "data.content=kept")
		}
	})
	run("over HTTP", automationOverHTTP)
	run("only a person's yes approves", automationApproval)
	run("telemetry shows the HUD, and the input monitor runs once a person says so", automationWatching)
	run("an entry for another backend does not get this computer", func(a automation) {
		a.client = a.bed.MCP("--tools", "windows", "--backend", "host")
		answer := a.send("mouse", "position")
		a.want(answer, "status=error", "data.code=not_ready")
		a.has(answer.Text, "cubicle launch host --backend host")
	})
}

func (a automation) send(tool, operation string, pairs ...any) testbed.Answer {
	a.t.Helper()
	return a.client.Call("automation_"+tool, testbed.Args{"request": argsOf(append(pairs, "operation", operation))})
}

func (a automation) ok(tool, operation string, pairs ...any) testbed.Answer {
	a.t.Helper()
	answer := a.send(tool, operation, pairs...)
	a.want(answer, "status=success")
	return answer
}

// bearer sends its key with each request.
type bearer string

func (key bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(key))
	return http.DefaultTransport.RoundTrip(r)
}

func automationOverHTTP(a automation) {
	key := strings.TrimSpace(a.bed.Must("token", "create", "remote"))
	var serving struct{ Result struct{ URL string } }
	a.bed.JSON(&serving, "serve", "--status")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "probe"}, nil).Connect(a.t.Context(),
		&mcp.StreamableClientTransport{Endpoint: serving.Result.URL + "/mcp?tools=windows", HTTPClient: &http.Client{Transport: bearer(key)}}, nil)
	if err != nil {
		a.t.Fatal(err)
	}
	defer session.Close()
	a.client = (&testbed.Client{Session: session}).With(a.t)
	a.ok("system", "clipboard_set", "text", "from afar")
	a.has(a.do("clipboard"), "from afar")
}

// start opens a fixture, and returns its window's handle.
func (a automation) start(fixture string) string {
	a.t.Helper()
	started := a.ok("system", "start_app", "app_path", "python3 /home/agent/"+fixture)
	a.has(a.sh("tr '\\0' ' ' </proc/"+a.at(started, "data.process_id")+"/cmdline"), fixture)
	return a.at(started, "data.window_handle")
}

// records waits until the fixture has recorded the last of some events, and wants them all, in order, among what it has.
func (a automation) records(want ...string) {
	a.t.Helper()
	a.sh(fmt.Sprintf("for i in $(seq 300); do grep -qxF %q events 2>/dev/null && break; sleep 0.1; done", want[len(want)-1]))
	got := "\n" + a.events() + "\n"
	rest := got
	for _, event := range want {
		_, after, found := strings.Cut(rest, "\n"+event+"\n")
		if !found {
			a.t.Fatalf("the fixture recorded:%swant, in order: %q", got, want)
		}
		rest = "\n" + after
	}
}

func (a automation) size(picture []byte) string {
	a.t.Helper()
	config, format, err := image.DecodeConfig(bytes.NewReader(picture))
	if err != nil {
		a.t.Fatal(err)
	}
	return fmt.Sprintf("%s %dx%d", format, config.Width, config.Height)
}

func automationInput(a automation) {
	canvas := a.start("canvas.py")
	a.want(a.ok("system", "info"), "data.info.monitors.0.width=1280", "data.info.computer.name=default")
	a.want(a.ok("system", "status"), "data.ready=true")
	a.ok("mouse", "move", "x", 300, "y", 300, "monitor_index", 0)
	a.ok("mouse", "move_relative", "x", -20, "y", 5)
	a.want(a.ok("mouse", "position"), "data.x=280", "data.y=305")
	a.has(a.sh("xdotool getmouselocation"), "x:280 y:305")
	a.want(a.send("mouse", "click", "x", 1, "y", 1, "monitor_index", 1), "status=error", "data.code=not_found")
	a.ok("mouse", "click")
	a.ok("mouse", "double_click", "x", 320, "y", 330)
	a.ok("mouse", "right_click", "x", 340, "y", 350)
	a.ok("elements", "click", "window_handle", canvas, "x", 10, "y", 20)
	a.ok("elements", "double_click", "window_handle", canvas, "x", 150, "y", 250, "absolute", true)
	a.ok("elements", "hover", "window_handle", canvas, "x", 30, "y", 40)
	a.ok("mouse", "right_click")
	a.ok("mouse", "hover", "x", 400, "y", 400, "hover_duration", 0)
	a.ok("mouse", "scroll", "amount", 2)
	a.ok("mouse", "scroll", "clicks", -1)
	a.ok("mouse", "scroll", "horizontal", true)
	a.ok("mouse", "drag", "x", 200, "y", 200, "x2", 260, "y2", 240)
	a.records("press 280 305", "press 320 330", "press 320 330", "press 340 350", "press 110 120", "press 150 250", "press 150 250", "press 130 140",
		"scroll up", "scroll up", "scroll down", "scroll right", "press 200 200", "release 260 240")

	a.ok("keyboard", "press", "key", "enter", "presses", 2, "window_handle", canvas)
	a.ok("keyboard", "hotkey", "keys", []string{"Ctrl", "a"})
	a.ok("keyboard", "hold", "keys", []string{"ctrlright", "end"})
	a.ok("keyboard", "hold", "keys", []string{"shift"})
	a.ok("mouse", "click", "x", 500, "y", 450)
	a.ok("keyboard", "release", "key", "shift")
	a.records("down Return", "down Return", "down Control_L", "down a", "up Control_L", "down Control_R",
		"down End", "up Control_R", "press 500 450 shift", "up Shift_L")

	a.want(a.ok("visual", "extract_text", "region_left", 120, "region_top", 130, "region_right", 320, "region_bottom", 180), "data.text=Pineapple")
	words := a.client.Must("get_window_state", testbed.Args{"window_handle": canvas, "capture_mode": "vision", "use_ocr": true})
	a.want(words, "data.elements.0.name=Pineapple")
	a.ok("elements", "click", "window_handle", canvas, "snapshot_id", a.at(words, "data.snapshot_id"), "element_index", 0)
	at := a.ok("mouse", "position")
	x, _ := strconv.Atoi(a.at(at, "data.x"))
	y, _ := strconv.Atoi(a.at(at, "data.y"))
	a.records(fmt.Sprint("press ", x, " ", y))
	if !image.Pt(x, y).In(image.Rect(140, 145, 230, 165)) {
		a.t.Errorf("the click at %d,%d missed the word", x, y)
	}
	shot := a.ok("visual", "screenshot", "window_handle", canvas, "region_left", 400, "region_top", 300, "region_right", 410, "region_bottom", 308,
		"return_base64", true, "output_path", "red.png")
	encoded, _ := base64.StdEncoding.DecodeString(a.at(shot, "data.image_b64"))
	picture, _, err := image.Decode(bytes.NewReader(encoded))
	if err != nil || a.size(encoded) != "png 10x8" || a.size([]byte(a.sh("cat red.png"))) != "png 10x8" {
		a.t.Fatalf("%v: %s", err, shot.Text)
	}
	if r, g, _, _ := picture.At(5, 5).RGBA(); r>>8 != 255 || g != 0 {
		a.t.Errorf("the region is not the canvas's red square: %v", picture.At(5, 5))
	}
	a.has(a.size(a.ok("visual", "screenshot", "monitor_index", 0, "format", "JPG").Images[0].Data), "jpeg 1280x800")
}

func automationElements(a automation) {
	w := a.start("controls3.py")
	element := func(operation string, pairs ...any) testbed.Answer {
		a.t.Helper()
		return a.send("elements", operation, append(pairs, "window_handle", w)...)
	}
	a.want(a.ok("system", "wait_for_window", "title", "contr"), "data.window_handle="+w, "data.window_title=Controls")
	a.want(a.send("system", "wait_for_window", "title", "contr", "exact_match", true, "timeout", 0), "status=error", "data.code=timeout")
	a.want(a.ok("windows", "find", "title", "CONTROLS"), "data.count=1", "data.windows.0.handle="+w)
	a.want(a.ok("windows", "find", "title", "CONTROLS", "partial", false), "data.count=0")
	a.want(a.ok("windows", "get_active"), "data.window.title=Controls")

	a.want(element("enabled", "title", "Submit"), "data.enabled=false")
	a.want(element("get_text", "title", "Your name", "control_type", "Edit"), "data.text=")
	a.want(element("set_text", "title", "Your name", "control_type", "Edit", "text", "Zoë", "verify", true, "verify_text", "Zoë", "timeout", 60), "status=success")
	a.want(element("click", "title", "Your name"), "status=success")
	a.ok("keyboard", "press", "key", "end")
	a.ok("keyboard", "type", "text", " 日本")
	a.records("name Zoë", "name Zoë 日本")
	a.want(element("get_text", "title", "Your name"), "data.text=Zoë 日本")
	a.want(element("verify_text", "title", "Your name", "expected_text", "zoë"), "status=success")
	a.want(element("verify_text", "title", "Your name", "expected_text", "Zoë", "exact_match", true), "status=error", "data.actual=Zoë 日本")
	a.want(element("exists", "title", "Absent"), "status=success", "data.exists=false")
	a.want(element("visible", "title", "Agree"), "data.visible=true")
	a.want(element("visible", "title", "Far 39"), "data.visible=false")
	a.want(element("click", "title", "Twin"), "status=error", "data.code=ambiguous")
	a.want(element("click", "title", "Nothing", "dispatch", "background"), "status=blocked")
	a.want(element("click", "title", "Submit", "verify_text", "Never shown", "timeout", 0.1), "status=blocked", "data.verify.verify=text_not_found")
	a.want(element("click", "title", "Slow"), "status=success")
	a.want(element("wait", "title", "Finished late", "timeout", 30), "data.control_type=Text")
	listed := element("list")
	a.want(listed, "data.elements.0.name=Your name", "data.elements.0.control_type=Edit")
	a.want(element("info", "control_id", a.at(listed, "data.elements.0.control_id")), "data.text=Zoë 日本")
	a.want(element("rect", "title", "Your name"), "data.left="+a.at(listed, "data.elements.0.x"))

	state := a.client.Must("get_window_state", testbed.Args{"request": testbed.Args{"window_handle": w}})
	indexed := func(name string) []any {
		for i := range 40 {
			if a.at(state, fmt.Sprint("data.elements.", i, ".name")) == name {
				return []any{"snapshot_id", a.at(state, "data.snapshot_id"), "element_index", i}
			}
		}
		a.t.Fatalf("there is no %s in %s", name, state.Text)
		return nil
	}
	rect := a.ok("windows", "rect", "handle", w)
	a.has(a.size(state.Images[0].Data), a.at(rect, "data.width")+"x"+a.at(rect, "data.height"))
	a.want(element("click", indexed("Agree")...), "status=success")
	a.want(element("click", indexed("Replace")...), "status=success")
	a.records("clicked Submit", "clicked Slow", "agree True", "clicked Replace")
	a.want(element("click", indexed("Victim")...), "status=error", "data.code=stale_ref")

	holds := func(state string, wanted bool) {
		a.t.Helper()
		test := `xprop -id "$(xdotool search --name '^Controls$' | tail -1)" _NET_WM_STATE | grep -c ` + state
		a.sh(fmt.Sprintf(`for i in $(seq 300); do [ "$(%s)" = %d ] && exit; sleep 0.1; done; exit 1`, test, map[bool]int{true: 1}[wanted]))
	}
	a.ok("windows", "position", "handle", w, "x", 50, "y", 60, "width", 1100, "height", 600)
	a.until("the window has its place", func() bool {
		return strings.Contains(a.ok("windows", "rect", "handle", w).Text, `"bottom":660,"height":600,"left":50,"right":1150`)
	})
	a.ok("windows", "maximize", "handle", w)
	holds("MAXIMIZED", true)
	a.ok("windows", "restore", "handle", w)
	holds("MAXIMIZED", false)
	a.ok("windows", "manage", "handle", w, "action", "minimize")
	holds("HIDDEN", true)
	a.want(a.ok("windows", "state", "handle", w), "data.is_minimized=true", "data.is_visible=false")
	a.ok("windows", "activate", "handle", w)
	holds("HIDDEN", false)
	a.want(a.ok("windows", "title", "handle", w), "data.title=Controls")
	a.ok("windows", "close", "handle", w)
	a.do("wait", "until", "gone", "role", "window", "timeout_s", 30)
	a.want(a.ok("windows", "list"), "data.count=0")
	a.want(element("exists", "title", "Agree"), "status=error", "data.code=not_found")
}
