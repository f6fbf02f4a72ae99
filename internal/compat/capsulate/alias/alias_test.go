package alias

import (
	"context"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/cubicle-computer/cubicle/action"
)

// runStep runs one of capsulate's steps against a handler, and returns the calls that it made.
func runStep(t *testing.T, do, args string, answer func(*action.Call) (action.Result, error)) (calls string, _ *Outcome, _ error) {
	op := reflect.New(Steps[do]).Interface().(Op)
	err := action.DecodeInto([]byte(args), op)
	if err != nil {
		return "", nil, err
	}
	plan, err := op.Plan(action.After{})
	if err == nil && plan.Request != nil {
		err = plan.Request.Validate()
	}
	if err != nil {
		return "", nil, err
	}
	var made []string
	caller := &Caller{Backlog: &Backlog{}, Do: func(_ context.Context, call *action.Call) (*action.Reply, error) {
		made = append(made, call.Verb.Name+" "+action.JSON(call.Request))
		result, err := answer(call)
		return &action.Reply{Result: result, Effect: &action.Effect{}}, err
	}}
	out, err := plan.Run(t.Context(), caller)
	return strings.Join(made, "; "), out, err
}

func emptyResult(call *action.Call) (action.Result, error) { return call.Verb.NewResult(), nil }

func TestStepsBecomeCalls(t *testing.T) {
	for _, c := range []struct{ do, args, want string }{
		{"click", `{"x":1,"y":2,"button":"right"}`, `"x":1,"y":2,"button":"right"`},
		{"key", `{"keys":["ctrl","s"]}`, `key {"keys":"ctrl+s"}`},
		{"exec", `{"cmd":["ls","/home/capsulate/a","/home/capsulate2"],"env":{"B":"2","A":"1"}}`, `["ls","/home/agent/a","/home/capsulate2"],"env":["A=1","B=2"]`},
		{"write_file", `{"path":"a","contentB64":"AA=="}`, `write_file {"path":"a","content":"AA==","encoding":"base64"}`},
		{"browser_navigate", `{"url":"http://a.test/"}`, `"action":"navigate","url":"http://a.test/"`},
		{"browser_fill", `{"selector":"#a","value":"b"}`, `"selector":"#a"`},
	} {
		calls, _, err := runStep(t, c.do, c.args, emptyResult)
		if err != nil || !strings.Contains(calls, c.want) {
			t.Errorf("%s %s made %s, %v; want %s", c.do, c.args, calls, err, c.want)
		}
	}
}

func TestABadStepMakesNoCall(t *testing.T) {
	for _, c := range [][2]string{
		{"exec", `{"cmd":[]}`}, {"write_file", `{"path":"a"}`}, {"check", `{"file":"a","exitCode":1}`}, {"check", `{"window":"a","contains":"b"}`},
		{"check", `{"file":"a","timeoutMs":-1}`}, {"pause", `{}`}, {"click_element", `{}`},
	} {
		calls, _, err := runStep(t, c[0], c[1], emptyResult)
		if !action.Is(err, action.Invalid) || calls != "" {
			t.Errorf("%s made %s, %v", c, calls, err)
		}
	}
}

func TestACheckWaitsAndReadsAWholeFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		missing := 3
		inTwoParts := func(call *action.Call) (action.Result, error) {
			if missing > 0 {
				missing--
				return nil, action.Errorf(action.NotFound, "there is no file")
			}
			if call.Request.(*action.ReadFileRequest).Offset == 0 {
				return &action.ReadFileResult{Content: "Total:\r\n4", Next: 9}, nil
			}
			return &action.ReadFileResult{Content: "2 items"}, nil
		}
		_, out, err := runStep(t, "check", `{"file":"a","contains":"Total:\n42","timeoutMs":5000}`, inTwoParts)
		if err != nil || out.Unmet != nil {
			t.Errorf("a text across two parts gave %+v, %v", out, err)
		}
		_, out, err = runStep(t, "check", `{"file":"a","contains":"43","timeoutMs":5000}`, inTwoParts)
		if err != nil || out.Unmet == nil {
			t.Errorf("a text that is not there gave %+v, %v", out, err)
		}
	})
}

func TestAnExitCodeIsAResult(t *testing.T) {
	_, out, err := runStep(t, "exec", `{"cmd":["false"]}`, func(*action.Call) (action.Result, error) { return &action.Output{ExitCode: 3}, nil })
	if err != nil || out.Unmet != nil || out.Value.(output).ExitCode != 3 {
		t.Errorf("got %+v, %v", out, err)
	}
}
