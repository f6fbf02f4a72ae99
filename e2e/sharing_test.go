package e2e_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const tight, raw = 7, 0

func TestSharingTheScreen(t *testing.T) {
	hooked := make(chan map[string]any, 4)
	webhook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var body map[string]any
		json.NewDecoder(r.Body).Decode(&body)
		hooked <- body
	}))
	defer webhook.Close()
	d := newDesk(t, "CUBICLE_HANDOFF_WEBHOOK="+webhook.URL)
	d.run("a view gives no input and gets no clipboard", viewOnly)
	d.run("a person takes over", takeOver)
	d.run("the agent's gestures", gestures)
	d.run("a stalled viewer", stalledViewer)
	d.run("sound and video", soundAndVideo)
	d.run("capsulate's hand-off", func(d desk) { capsulateHandoff(d, hooked) })
	d.run("a paste in private is not the agent's", privatePaste)
}

func (d desk) edit(file string) {
	d.sh("touch " + file)
	d.do("open", "target", "/workspace/"+file)
	d.do("console", "action", "release")
}

func viewOnly(d desk) {
	d.edit("a.txt")
	view, control := d.person("Bo").watch(false, tight, nil), d.person("Ana").watch(true, tight, nil)
	view.write("intruder")
	view.copy("planted")
	view.catchUp()
	d.lacks(d.do("clipboard"), "planted")
	d.do("type", "text", "mine")
	d.do("key", "keys", "ctrl+a ctrl+c")
	control.await("\x00\x00\x00\x04mine")
	view.catchUp()
	if strings.Contains(view.text(), "\x00\x00\x00\x04mine") {
		d.t.Error("the clipboard reached a view")
	}
	if got := d.saved("a.txt"); got != "mine" {
		d.t.Errorf("the file holds %q", got)
	}
}

// It has more letters than the key map has free keys.
const russian = "бвгдежзийклмнопрстуфхцчшщ"

func takeOver(d desk) {
	d.edit("b.txt")
	d.do("type", "text", "agent 美国 ")
	ana := d.person("Ana")
	screen := ana.watch(true, tight, nil)
	screen.write("dropped")
	screen.catchUp()
	ana.call(&action.ConsoleRequest{Action: "take"})
	defer d.bed.Run("control", "release")
	d.has(d.refused("human_in_control", "type", "text", "refused"), `"Ana"`, "job=handoff")
	d.has(d.do("exec", "command", "echo still works"), "still works")

	// A lock stays with the person's keyboard, and a key that they leave down comes up.
	const capsLock, control = 0xffe5, 0xffe3
	screen.write(string(rune(capsLock)) + "ÑA")
	for _, c := range russian {
		screen.key(0x1000000+c, true)
		screen.key(0x1000000+c, false)
		d.do("wait", "until", "text", "value", string(c), "window", "b.txt")
	}
	screen.key(control, true)
	screen.catchUp()
	screen.leave()
	ana.call(&action.ConsoleRequest{Action: "release", Note: "Over to you"})
	ana.stream(&action.EventsRequest{}, nil).await(`"watchers":0`)
	d.has(d.do("type", "text", " again"), `left a note: "Over to you"`)
	if got := d.saved("b.txt"); got != "agent 美国 ÑA"+russian+" again" {
		d.t.Errorf("the file holds %q", got)
	}
}

func privatePaste(d desk) {
	d.edit("p.txt")
	d.do("console", "action", "handoff", "note", "Sign in", "private", true)
	ana := d.person("Ana")
	ana.call(&action.ConsoleRequest{Action: "take"})
	screen := ana.watch(true, tight, nil)
	screen.copy("zq-pasted")
	screen.catchUp()
	d.until("the person's text is on the clipboard", func() bool { return strings.Contains(ana.call(&action.ClipboardRequest{}).Text(), "zq-pasted") })
	ana.call(&action.ConsoleRequest{Action: "release"})

	d.lacks(d.do("clipboard"), "zq-pasted")
	d.do("type", "text", "before")
	d.do("key", "keys", "ctrl+v")
	if got := d.saved("p.txt"); got != "before" {
		d.t.Errorf("after a paste the file holds %q", got)
	}
	screen.leave()
}

func gestures(d desk) {
	d.edit("c.txt")
	d.bed.Feed(strings.NewReader("hunter2-dummy"), "secret", "set", "pin", "--anywhere")
	ana := d.person("Ana")
	ana.watch(false, tight, nil)
	events := ana.stream(&action.EventsRequest{ScreenOnly: true}, nil)
	events.await(`"state":"free"`)
	d.bed.Must("control", "pace", "natural")
	defer d.bed.Must("control", "pace", "fast")
	d.do("console", "action", "say", "note", "Writing <b>")
	d.do("type", "text", "Привет 😀 ")
	d.do("type", "secret", "pin")
	d.do("click", "x", 600, "y", 400)
	d.do("key", "keys", "ctrl+End")
	events.await("End")
	d.has(events.text(), `"text":"Writing \u003cb\u003e"`, `"state":"agent"`, `"text":"Привет 😀 "`, `"text":"`+action.Hidden+`"`,
		`{"kind":"move","x":600,"y":400,"glide_ms":350}`, `{"kind":"press","x":600,"y":400,"text":"left"}`)
	d.lacks(events.text(), "hunter2", `"entry"`)
	if got := d.saved("c.txt"); got != "Привет 😀 hunter2-dummy" {
		d.t.Errorf("at the natural pace the file holds %q", got)
	}
}

type stall struct{ context.Context }

func (s stall) Write([]byte) (int, error) {
	<-s.Done()
	return 0, io.ErrClosedPipe
}

func stalledViewer(d desk) {
	d.edit("d.txt")
	stuck := d.person("Bo").watch(false, raw, stall{d.t.Context()})
	for range 5 {
		stuck.send("\x03\x00\x00\x00\x00\x00", uint16(1280), uint16(800))
	}
	ana := d.person("Ana")
	other := ana.watch(false, tight, nil)
	before := ana.call(&action.ThumbnailRequest{Width: 320})
	d.do("type", "text", "on we go")
	other.catchUp()
	if got := d.saved("d.txt"); got != "on we go" {
		d.t.Errorf("the file holds %q", got)
	}
	if after := ana.call(&action.ThumbnailRequest{Width: 320, Unless: before.Frame}); after.Image == nil || after.Image.Width != 320 || after.Image.Height != 200 {
		d.t.Errorf("the thumbnail after typing: %+v", after.Image)
	}
}

// The page reports the video's size, and the colour in the middle of its last frame.
const player = `<video muted></video><script type=module>
const v = document.querySelector("video")
v.onloadeddata = () => { v.currentTime = v.duration - 0.05 }
v.onseeked = () => {
	const c = new OffscreenCanvas(1280, 800).getContext("2d")
	c.drawImage(v, 0, 0)
	const [r, g, b] = c.getImageData(640, 400, 1, 1).data
	document.title = "played " + v.videoWidth + "x" + v.videoHeight + (r > 235 && g < 20 && b < 20 ? " red" : " " + [r, g, b])
}
v.src = URL.createObjectURL(await (await fetch("film.webm")).blob())
</script>`

func soundAndVideo(d desk) {
	sound := d.person("Ana").stream(&action.SoundRequest{}, nil)
	d.do("exec", "background", true, "command", `python3 -c 'import math, struct, sys
while True: sys.stdout.buffer.write(b"".join(struct.pack("<h", int(20000 * math.sin(i / 10))) for i in range(44100)))' | timeout 20 pacat --channels=1`)
	sound.until("tone", loud)
	sound.leave()

	d.do("write_file", "path", "red.html", "content", "<body bgcolor=red>")
	d.do("write_file", "path", "play.html", "content", player)
	d.refused("not_found", "console", "action", "record", "mode", "stop")
	d.do("console", "action", "record", "mode", "start", "path", "film.webm")
	d.refused("already_exists", "console", "action", "record", "mode", "start")
	d.has(d.do("console", "action", "status"), "/workspace/film.webm")
	d.do("open", "target", "file:///workspace/red.html")
	d.do("run_steps", "steps", []testbed.Args{{"do": "check", "pixel": testbed.Args{"x": 640, "y": 400, "color": "#ff0000"}, "timeoutMs": 20000}})
	d.has(d.bed.Must("record", "stop"), "Recorded")
	d.refused("already_exists", "console", "action", "record", "path", "film.webm")
	d.do("exec", "background", true, "command", "timeout 60 python3 -m http.server -b 127.0.0.1 8123")
	d.do("wait", "until", "port", "value", "8123")
	d.do("open", "target", "http://localhost:8123/play.html")
	d.has(d.do("wait", "until", "window", "value", "played", "timeout_s", 30), "played 1280x800 red")
}

func capsulateHandoff(d desk, hooked <-chan map[string]any) {
	client := d.bed.MCP("--tools", "capsulate")
	call := func(tool string, pairs ...any) testbed.Answer {
		return client.Call("capsulate_"+tool, argsOf(append(pairs, "sessionId", "default")))
	}
	d.has(call("control", "action", "visible", "visible", true).Text, `"visible": true`)
	events := d.person("Ana").stream(&action.EventsRequest{ScreenOnly: true}, nil)
	events.await(`"visible":true`)
	call("control", "action", "care", "care", "careful")
	events.await(`"care":"careful"`)
	call("control", "action", "pace", "pace", "presentation")
	events.await(`"pace":"presentation"`)
	call("control", "action", "take")
	d.has(d.do("console", "action", "status"), "The agent")
	call("control", "action", "release")
	d.has(d.do("console", "action", "status"), "The screen is free")
	call("say", "text", "Opening the form")
	events.await(`"text":"Opening the form"`)
	var link struct{ URL string }
	json.NewDecoder(strings.NewReader(call("console_link", "mode", "view").Text)).Decode(&link)
	base, key, _ := strings.Cut(link.URL, "/c/default#k=")
	for verb, want := range map[string]int{"thumbnail": http.StatusOK, "clipboard": http.StatusForbidden} {
		request, _ := http.NewRequestWithContext(d.t.Context(), http.MethodPost, base+"/api/v1/verbs/"+verb, strings.NewReader("{}"))
		request.Header.Set("Authorization", "Bearer "+key)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			d.t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			d.t.Errorf("%s with a view link: %s", verb, response.Status)
		}
	}
	d.has(call("handoff", "note", "Sign in <!here>", "waitSeconds", 0).Text, `"handedBack": false`, `"state": "human"`)
	if hook := <-hooked; hook["note"] != "Sign in <!here>" || !strings.Contains(hook["text"].(string), "&lt;!here&gt;\n"+hook["url"].(string)) {
		d.t.Errorf("the webhook got %v", hook)
	}
	d.has(call("click", "x", 5, "y", 5).Text, "409 human_in_control")
	d.has(call("run_actions", "steps", []any{map[string]any{"do": "click", "x": 5, "y": 5}}).Text, `"stopReason": "human_in_control"`)
	d.bed.Must("control", "release", "--note", "Signed in")
	d.has(call("wait_for_handback").Text, `"handedBack": true`, `"note": "Signed in"`)
}
