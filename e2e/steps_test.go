package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestSteps(t *testing.T) {
	d := newDesk(t)
	d.run("tools and aliases fill one form", stepsFillAForm)
	d.run("a bad list runs nothing, and a failure stops the rest", stepsStop)
	d.run("frames place strokes and checks", stepsInFrames)
	d.run("a run that ends early leaves nothing down", stepsLetGo)
	d.run("each step passes the gate", stepsPassTheGate)
}

// jsonArgs reads arguments that are easier to write as JSON.
func (d desk) jsonArgs(text string) (args testbed.Args) {
	d.t.Helper()
	if err := json.Unmarshal([]byte(text), &args); err != nil {
		d.t.Fatalf("%v in %s", err, text)
	}
	return args
}

func (d desk) steps(text string) testbed.Answer {
	d.t.Helper()
	return d.Must("run_steps", d.jsonArgs(text))
}

func (d desk) stepsFail(text string, parts ...string) {
	d.t.Helper()
	answer := d.Call("run_steps", d.jsonArgs(text))
	if !answer.IsError {
		d.t.Fatalf("the run succeeded:\n%s", answer.Text)
	}
	d.has(answer.Text, parts...)
}

func stepsFillAForm(d desk) {
	answer := d.steps(`{"observe": "screenshot", "steps": [
		{"do": "open", "target": "python3 /home/capsulate/controls3.py", "kind": "app", "waitMs": 20000},
		{"do": "exec", "command": "printf Zoë", "save": {"who": "stdout"}},
		{"do": "element", "action": "set_value", "name": "Your name", "value": "{{who}} {{other}}", "expect": {"until": "enabled", "value": "Submit"}},
		{"do": "element", "action": "select", "selector": {"role": "combo box"}, "value": "Blue"},
		{"do": "find_element", "selector": {"name": "agr"}, "save": {"box": "elements.0", "x": "cx"}},
		{"do": "click", "x": "{{x}}", "y": "{{box.cy}}"},
		{"do": "check", "element": {"name": "Agree", "state": "checked"}},
		{"do": "click", "name": "No such button", "optional": true},
		{"do": "click_element", "selector": {"name": "Slow"}, "expect": {"selector": {"text": "finished late"}, "timeoutMs": 5000}},
		{"do": "say", "text": "Nearly there"},
		{"do": "click", "name": "Ask"},
		{"do": "click", "name": "Yes", "expect": {"condition": "absent", "window": "Question"}},
		{"do": "check", "file": "events", "contains": "answer True", "timeoutMs": 3000}]}`)
	d.wantEvents("name Zoë {{other}}", "colour Blue", "agree True", "clicked Slow", "clicked Ask", "answer True")
	d.has(answer.Text, "Ran 13 steps", "8. click: Failed, but optional: not_found")
	if len(answer.Images) != 1 {
		d.t.Errorf("there are %d images", len(answer.Images))
	}
	d.has(d.bed.Must("do", "journal", "--json"), "Nearly there")
	d.t.Log(answer.Text)
	help := d.steps(`{"steps": [{"do": "help"}]}`).Text
	d.has(help, "check(", "pause(")
	d.lacks(help, "click_element")
}

func stepsStop(d desk) {
	const first = `{"do": "write_file", "path": "first", "content": "1"}`
	d.stepsFail(`{"steps": [`+first+`, {"do": "click", "x": 1, "y": 1, "buton": "left"}]}`, "step 2 of 2 (click)", `"buton"`, `"button"`)
	d.sh("test ! -e first")
	d.stepsFail(`{"steps": [`+first+`, {"do": "exec", "command": "echo why; exit 3"}, {"do": "exec", "command": "touch third"}]}`,
		"Stopped at step 2 of 3", "exit code 3", "why")
	d.stepsFail(`{"steps": [{"do": "exec", "cmd": ["false"], "expect": {"until": "file", "value": "never", "timeout_s": 0.1}}, `+
		`{"do": "exec", "command": "touch third"}]}`, "expectation_not_met")
	d.stepsFail(`{"steps": [{"do": "check", "exec": ["cat", "first"], "contains": "2"}, {"do": "exec", "command": "touch third"}]}`, "does not hold")
	d.sh("test -e first -a ! -e third")
	if got := d.bed.Run("do", "run_steps", `{"steps": [{"do": "check", "file": "third"}]}`); got.Code != 1 {
		d.t.Errorf("the command line gave %+v", got)
	}
}

func stepsInFrames(d desk) {
	d.fixture("canvas.py")
	d.steps(`{"frames": {"paper": {"origin": ["{{left}}", 100], "scale": 100, "clamp": [[0, 0], [5, 3.5]]}}, "steps": [
		{"do": "window", "action": "list", "save": {"left": "windows.0.x"}},
		{"do": "click", "x": 0.5, "y": 1.25, "frame": "paper"},
		{"do": "drag", "path": [[1, 2], [9, 9]], "stepMs": 0, "frame": "paper"},
		{"do": "key", "keys": ["ctrl", "a"]},
		{"do": "check", "pixel": {"x": 4.05, "y": 3.05, "color": "#F80000", "tolerance": 8}, "frame": "paper"}]}`)
	d.has(d.events(), "press 150 225\nrelease 150 225\npress 200 300\n", "release 600 450\ndown Control_L\ndown a\nup a\nup Control_L")
	d.stepsFail(`{"steps": [{"do": "check", "pixel": {"x": 505, "y": 405, "color": "#f80000"}}]}`, "is #ff0000")
}

func stepsLetGo(d desk) {
	d.fixture("canvas.py")
	const hold = `{"do": "click", "x": 300, "y": 300, "hold": "press"}, {"do": "key", "keys": "shift", "hold": "press"}`
	released := func() {
		d.t.Helper()
		d.steps(`{"steps": [{"do": "check", "file": "events", "contains": "up Shift_L", "timeoutMs": 5000},
			{"do": "check", "file": "events", "contains": "release 300 300", "timeoutMs": 5000}]}`)
		d.events()
	}
	d.stepsFail(`{"steps": [`+hold+`, {"do": "read_file", "path": "missing"}]}`, "step_failed")
	released()
	d.stepsFail(`{"timeout_s": 2, "steps": [`+hold+`, {"do": "pause", "ms": 9000, "optional": true}]}`, "time_budget")
	released()

	ctx, cancel := context.WithCancel(d.t.Context())
	defer cancel()
	args := d.jsonArgs(`{"steps": [` + hold + `, {"do": "exec", "command": "touch holding; sleep 30"}, {"do": "exec", "command": "touch late"}]}`)
	go d.Try(ctx, "run_steps", args)
	d.do("wait", "until", "file", "value", "holding")
	d.lacks(d.sh("cat events"), "up Shift_L", "release")
	cancel()
	released()
	d.sh("test ! -e late")
}

func stepsPassTheGate(d desk) {
	dry := desk{d.bed.With(d.t, "CUBICLE_DRY_RUN=1").MCP(), d.bed, d.t}
	dry.stepsFail(`{"steps": [{"do": "exec", "command": "touch dry", "save": {"out": "stdout"}, "expect": {"until": "file", "value": "dry"}},
		{"do": "write_file", "path": "dry", "content": "{{out}}"}, {"do": "write_file", "path": "dry", "content": "third step"}]}`, "DRY RUN")
	d.sh("test ! -e dry")
	d.has(d.bed.Must("do", "journal", "--json"), "third step", "mcp:testbed")

	ended := make(chan string)
	args := d.jsonArgs(`{"steps": [{"do": "exec", "command": "touch begun"}, ` +
		`{"do": "wait", "until": "file", "value": "never", "timeout_s": 30, "optional": true}, {"do": "exec", "command": "touch after"}]}`)
	go func() {
		answer, err := d.Try(context.Background(), "run_steps", args)
		ended <- fmt.Sprint(answer.Text, err)
	}()
	d.do("wait", "until", "file", "value", "begun")
	d.bed.Must("stop-all")
	select {
	case text := <-ended:
		if !strings.Contains(text, "halted") {
			d.t.Errorf("the run answered:\n%s", text)
		}
	case <-time.After(40 * time.Second):
		d.t.Error("the run went on")
	}
	d.bed.Must("resume-all")
	d.sh("test ! -e after")
}
