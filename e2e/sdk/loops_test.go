//go:build linux

package sdk_test

import (
	"fmt"
	"image"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"sync/atomic"
)

// cue is what a request to the model must hold, and the model's reply. X and Y in that stand for the
// middle of the red square, in the last screenshot that the model was sent.
type cue struct {
	expect []string
	reply  string
}

// script serves a vendor's API, and fails the test unless every cue is reached.
func (r rig) script(path string, cues ...cue) string {
	var turns atomic.Int32
	r.Cleanup(func() {
		if int(turns.Load()) != len(cues) {
			r.Errorf("the model was asked %d times, and not %d", turns.Load(), len(cues))
		}
	})
	return r.serve(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		turn := int(turns.Add(1)) - 1
		if turn >= len(cues) || req.URL.Path != path {
			http.Error(w, "that is not in the script", http.StatusBadRequest)
			return
		}
		for _, part := range cues[turn].expect {
			if !strings.Contains(brief(body), part) {
				r.Errorf("request %d lacks %s:\n%s", turn+1, part, brief(body))
			}
		}
		reply := cues[turn].reply
		if images := encodedImage.FindAll(body, -1); strings.Contains(reply, "X") && len(images) > 0 {
			red := see(images[len(images)-1]).red
			middle := red.Min.Add(red.Max).Div(2)
			reply = strings.NewReplacer("X", fmt.Sprint(middle.X), "Y", fmt.Sprint(middle.Y)).Replace(reply)
		}
		w.Header().Set("Content-Type", "application/json")
		io.WriteString(w, reply)
	})
}

// hitTheSquare wants one click, within two pixels of the square's middle.
func (r rig) hitTheSquare() {
	r.Helper()
	var at image.Point
	got := r.events()
	fmt.Sscanf(got, "press1 %d,%d", &at.X, &at.Y)
	if !at.In(image.Rect(2204, 1204, 2209, 1209)) || got != clicks(1, fmt.Sprintf("%d,%d", at.X, at.Y), 1) {
		r.Errorf("the screen got: %s", got)
	}
}

func anthropicLoop(r rig) {
	message := func(stop, content string) string {
		return `{"id": "m", "type": "message", "role": "assistant", "model": "scripted", "stop_reason": "` + stop + `", "content": [` + content + `]}`
	}
	const use = `{"type": "tool_use", "toolset_name": "computer", `
	url := r.script("/v1/messages",
		cue{
			[]string{`"tools":[{"type":"computer_toolset_20260801"}]`, "Click the red square"},
			message("tool_use", use+`"id": "u1", "name": "screenshot", "input": {}}`),
		},
		cue{[]string{`"data":"2000x1125"`, `"tool_use_id":"u1","toolset_name":"computer"`},
			message("tool_use", `{"type": "text", "text": "There."}, `+use+`"id": "u2", "name": "left_click", "input": {"coordinate": [X, Y]}}`)},
		cue{[]string{`[{"text":"OK","type":"text"}],"tool_use_id":"u2"`}, message("end_turn", `{"type": "text", "text": "Done."}`)})
	loop := r.typeScript("sdk/typescript/examples/anthropic.ts", "Click the red square")
	loop.Env = append(loop.Env, "ANTHROPIC_BASE_URL="+url, "ANTHROPIC_API_KEY=scripted")
	r.equal(r.must(loop), "There.\nDone.\n")
	r.hitTheSquare()
}

func openAILoop(r rig) {
	response := func(id, item string) string {
		return `{"id": "` + id + `", "object": "response", "output": [` + item + `]}`
	}
	const call = `{"type": "computer_call", "id": "i", "status": "completed", `
	const check = `[{"id":"s1","code":"irrelevant_domain","message":"Is this the right page?"}]`
	loop := func(answer string, cues ...cue) *exec.Cmd {
		cmd := r.typeScript("sdk/typescript/examples/openai.ts", "Click the red square")
		cmd.Env, cmd.Stdin = append(cmd.Env, "OPENAI_BASE_URL="+r.script("/responses", cues...), "OPENAI_API_KEY=scripted"), strings.NewReader(answer)
		return cmd
	}
	first := []string{`"tools":[{"type":"computer"}]`, "Click the red square"}
	r.equal(r.must(loop("y\n",
		cue{first, response("r1", call+`"call_id": "c1", "pending_safety_checks": [], "actions": [{"type": "screenshot"}]}`)},
		cue{[]string{`"previous_response_id":"r1"`, `"call_id":"c1"`, "base64,1600x900"},
			response("r2", call+`"call_id": "c2", "pending_safety_checks": `+check+`, "actions": [{"type": "click", "button": "left", "x": X, "y": Y}]}`)},
		cue{[]string{`"acknowledged_safety_checks":` + check + `,"call_id":"c2"`},
			response("r3", `{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}`)})),
		"Safety check: Is this the right page?\nGo on? [y/N]\nDone.\n")
	r.hitTheSquare()

	out, err := loop("", cue{
		first,
		response("r1", call+`"call_id": "c1", "pending_safety_checks": `+check+`, "actions": [{"type": "type", "text": "no"}]}`),
	}).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "nothing was done, because the safety check") {
		r.Errorf("with no one to ask, the loop ended with %v:\n%s", err, out)
	}
	r.saw()
}
