//go:build linux

package sdk_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	_ "image/png"
	"regexp"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/client"
)

// members makes a message of the toolset's calls, each written as its name and its input.
func members(calls ...string) (content []json.RawMessage) {
	for i, call := range calls {
		name, input, _ := strings.Cut(call, " ")
		content = append(content, fmt.Appendf(nil, `{"type": "tool_use", "id": "u%d", "toolset_name": "computer", "name": %q, "input": %s}`, i, name, input))
	}
	return content
}

func computerCall(fields string) json.RawMessage {
	return json.RawMessage(`[{"type": "reasoning", "id": "r"}, {"type": "computer_call", "id": "i", "call_id": "c", "status": "completed", ` + fields + `}]`)
}

var encodedImage = regexp.MustCompile(`iVBOR[A-Za-z0-9+/=]+`)

// sight is an image's size, and where the red square is in it.
type sight struct {
	size image.Point
	red  image.Rectangle
}

func see(encoded []byte) (s sight) {
	data, _ := base64.StdEncoding.AppendDecode(nil, encoded)
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return s
	}
	s.size = img.Bounds().Size()
	for y := range s.size.Y {
		for x := range s.size.X {
			if red, green, _, _ := img.At(x, y).RGBA(); red > 0xf000 && green < 0x8000 {
				s.red = s.red.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return s
}

// brief writes each image as its size.
func brief(items ...json.RawMessage) string {
	var lines []string
	for _, item := range items {
		lines = append(lines, encodedImage.ReplaceAllStringFunc(string(item), func(encoded string) string {
			size, _, _ := image.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
			return fmt.Sprintf("%dx%d", size.Width, size.Height)
		}))
	}
	return strings.Join(lines, "\n")
}

func (r rig) equal(got string, want ...string) {
	r.Helper()
	if got != strings.Join(want, "\n") {
		r.Errorf("got\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

func (r rig) whole(turn *client.Turn, err error) *client.Turn {
	r.Helper()
	r.check(err)
	if turn.Error != nil {
		r.Fatal(turn.Error)
	}
	return turn
}

func clicks(button int, at string, count int) string {
	return strings.TrimSpace(strings.Repeat(fmt.Sprintf("press%d %s release%[1]d %s ", button, at), count))
}

// The model sees 2560x1440 as 2000x1125, so its pixel is 1.28 of the screen's.
func anthropicToolset(r rig) {
	ctx, claude := r.Context(), r.pc.Anthropic(client.AdapterOptions{})
	d := must(claude.Tool(ctx))(r)
	r.equal(fmt.Sprintf("%s %v %dx%d", d.Tool, d.Betas, d.Width, d.Height), `{"type":"computer_toolset_20260801"} [] 2000x1125`)

	turn := r.whole(claude.Run(ctx, members(
		`screenshot {}`, `zoom {"region": [1700, 900, 1800, 1000]}`, `mouse_move {"coordinate": [500, 250]}`, `cursor_position {}`,
		`left_click {"coordinate": null, "text": null}`, `right_click {"coordinate": [1999, 1124]}`, `middle_click {"coordinate": [0, 0]}`,
		`double_click {"coordinate": [100, 100]}`, `triple_click {"coordinate": [200, 100], "text": "ctrl+shift"}`,
		`left_click_drag {"start_coordinate": [300, 100], "coordinate": [400, 200]}`,
		`left_mouse_down {}`, `mouse_move {"coordinate": [600, 300]}`, `left_mouse_up {}`,
		`scroll {"coordinate": [700, 300], "scroll_direction": "down", "scroll_amount": 2}`,
		`scroll {"scroll_direction": "left", "scroll_amount": 1, "text": "ctrl"}`,
		`type {"text": "hi"}`, `key {"text": "Page_Down", "repeat": 2}`, `hold_key {"text": "x", "duration": 0.2}`, `wait {"duration": 0.1}`)))
	r.saw(clicks(1, "640,320", 1), clicks(3, "2559,1439", 1), clicks(2, "0,0", 1), clicks(1, "128,128", 2),
		"+Control_L +Shift_L", clicks(1, "256,128 control shift", 3), "-Shift_L -Control_L",
		"press1 384,128 release1 512,256", "press1 512,256 release1 768,384",
		"down 896,384 down 896,384 +Control_L left 896,384 control -Control_L", "+h -h +i -i +Page_Down -Page_Down +Page_Down -Page_Down +x -x")
	const rest = `,"tool_use_id":"u%d","toolset_name":"computer","type":"tool_result"}`
	r.equal(brief(turn.Results[:4]...),
		fmt.Sprintf(`{"content":[{"source":{"data":"2000x1125","media_type":"image/png","type":"base64"},"type":"image"}]`+rest, 0),
		fmt.Sprintf(`{"content":[{"source":{"data":"1024x1024","media_type":"image/png","type":"base64"},"type":"image"}]`+rest, 1),
		fmt.Sprintf(`{"content":[{"text":"OK","type":"text"}]`+rest, 2),
		fmt.Sprintf(`{"content":[{"text":"X=500,Y=250","type":"text"}]`+rest, 3))
	// The region starts at 2176,1152 on the screen, and is shown 8 times as large.
	if zoomed := see(encodedImage.Find(turn.Results[1])); zoomed.red != image.Rect(192, 384, 288, 480) || len(turn.Results) != 19 {
		r.Errorf("the zoom shows %+v, among %d results", zoomed, len(turn.Results))
	}

	other := json.RawMessage(`{"type": "tool_use", "id": "mine", "name": "type", "input": {"text": "no"}}`)
	turn = must(claude.Run(ctx, append(members(`type {"text": "a"}`, `left_click {"coordinate": [2000, 5]}`, `type {"text": "b"}`), other)))(r)
	r.refused(turn.Error, action.Invalid, "outside the screenshot, which is 2000x1125")
	r.equal(brief(turn.Results[1:]...),
		fmt.Sprintf(`{"content":%q,"is_error":true`+rest, turn.Error, 1),
		fmt.Sprintf(`{"content":"Not executed: an earlier computer action in this turn failed.","is_error":true`+rest, 2))

	// Each action passes the gate, as the token.
	reader := must(client.New(client.Config{URL: r.url, Token: r.bed.Must("token", "create", "reader", "--scope", "read")}))(r)
	turn = must(reader.Computer("default").Anthropic(client.AdapterOptions{}).Run(ctx, members(`cursor_position {}`, `hold_key {"text": "c", "duration": 1}`)))(r)
	r.refused(turn.Error, action.Denied, "scope read")
	r.saw("+a -a")
}

// The model sees 1456x819, or with max_edge 1280x720.
func anthropicSingleTool(r rig) {
	ctx := r.Context()
	for version, want := range map[string]string{
		"computer_20241022": `"name":"computer","type":"computer_20241022"} [computer-use-2024-10-22]`,
		"computer_20250124": `"name":"computer","type":"computer_20250124"} [computer-use-2025-01-24]`,
		"computer_20251124": `"enable_zoom":true,"name":"computer","type":"computer_20251124"} [computer-use-2025-11-24]`,
	} {
		d := must(r.pc.Anthropic(client.AdapterOptions{Version: version}).Tool(ctx))(r)
		r.equal(fmt.Sprintf("%s %v", d.Tool, d.Betas), `{"display_height_px":819,"display_width_px":1456,`+want)
	}
	run := func(maxEdge int, inputs ...string) *client.Turn {
		var content []json.RawMessage
		for _, input := range inputs {
			content = append(content, json.RawMessage(`{"type": "tool_use", "id": "u", "name": "computer", "input": `+input+`}`))
		}
		return r.whole(r.pc.Anthropic(client.AdapterOptions{MaxEdge: maxEdge}).Run(ctx, content))
	}
	r.equal(brief(run(0, `{"action": "left_click", "coordinate": [728, 409], "key": "shift"}`).Results...),
		`{"content":[{"text":"OK","type":"text"},{"source":{"data":"1456x819","media_type":"image/png","type":"base64"},"type":"image"}],`+
			`"tool_use_id":"u","type":"tool_result"}`)
	run(1280, `{"action": "left_click_drag", "coordinate": [100, 200]}`)
	r.saw("+Shift_L", clicks(1, "1280,720 shift", 1), "-Shift_L", "press1 1280,720 release1 201,401")
}

// The model sees 1600x900, so its pixel is 1.6 of the screen's.
func openAIActions(r rig) {
	ctx, openAI := r.Context(), r.pc.OpenAI(client.AdapterOptions{})
	r.equal(string(must(r.pc.OpenAI(client.AdapterOptions{Version: "computer_use_preview"}).Tool(ctx))(r).Tool),
		`{"display_height":900,"display_width":1600,"environment":"linux","type":"computer_use_preview"}`)
	const output = `{"call_id":"c",` +
		`"output":{"detail":"original","image_url":"data:image/png;base64,1600x900","type":"computer_screenshot"},"type":"computer_call_output"}`
	r.equal(brief(r.whole(openAI.Run(ctx, computerCall(`"pending_safety_checks": [], "actions": [
		{"type": "click", "button": "wheel", "x": 100, "y": 100, "keys": null}, {"type": "click", "button": "back", "x": 100, "y": 100, "keys": ["CTRL"]},
		{"type": "double_click", "x": 200, "y": 100}, {"type": "drag", "path": [{"x": 300, "y": 100}, {"x": 350, "y": 300}, {"x": 400, "y": 200}]},
		{"type": "scroll", "x": 500, "y": 100, "scroll_x": 10, "scroll_y": -150}, {"type": "keypress", "keys": ["CTRL", "A"]}, {"type": "keypress", "keys": ["B"]},
		{"type": "type", "text": "ok"}, {"type": "move", "x": 600, "y": 500}, {"type": "screenshot"}]`))).Input...), output)
	r.saw(clicks(2, "160,160", 1), "+Control_L", clicks(8, "160,160 control", 1), "-Control_L", clicks(1, "320,160", 2), "press1 480,160 release1 640,320",
		"up 800,160 up 800,160 right 800,160", "+Control_L +a -a -Control_L +b -b +o -o +k -k")
	r.equal(fmt.Sprint(*must(r.pc.Window(ctx, action.WindowRequest{Action: "list"}))(r).Result.Pointer), "{960 800}")

	turn := must(openAI.Run(ctx, computerCall(`"actions": [{"type": "type", "text": "a"}, {"type": "keypress", "keys": ["WARP"]}, `+
		`{"type": "type", "text": "b"}]`)))(r)
	r.refused(turn.Error, action.Invalid, `no key "warp"`)
	r.equal(brief(turn.Input...), output, fmt.Sprintf(`{"content":%q,"role":"user","type":"message"}`,
		"Action 2 of the computer call c failed, and those after it were not carried out. "+turn.Error.Error()))

	checked := computerCall(`"action": {"type": "type", "text": "c"}, ` +
		`"pending_safety_checks": [{"id": "s1"}, {"id": "s2", "code": "sensitive_domain", "message": "A bank"}]`)
	_, err := openAI.Run(ctx, checked, "s1")
	r.refused(err, action.Denied, `"s2" is pending: "A bank"`)
	r.saw("+a -a")
	r.equal(brief(r.whole(openAI.Run(ctx, checked, "s1", "s2", "s3")).Input...),
		`{"acknowledged_safety_checks":[{"id":"s1"},{"id":"s2","code":"sensitive_domain","message":"A bank"}],`+
			strings.Replace(output[1:], `"detail":"original",`, "", 1))
	r.saw("+c -c")
}
