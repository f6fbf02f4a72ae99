package models

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// openAILimits is the larger of the two sizes that OpenAI advises shrinking to.
var openAILimits = limits{width: 1600, height: 900}

// OpenAIToolRequest holds the arguments of [OpenAITool].
type OpenAIToolRequest struct {
	Version     string `json:"version,omitempty" enum:"computer,computer_use_preview" doc:"Default computer"`
	Environment string `json:"environment,omitempty" enum:"linux,ubuntu,windows,mac,browser" doc:"For computer_use_preview. Default linux"`
	Display
}

// OpenAITool declares a computer to OpenAI's Responses API.
func OpenAITool(ctx context.Context, do action.Handler, r *OpenAIToolRequest) (*Definition, error) {
	h, err := reach(ctx, do, r.Display, openAILimits)
	if err != nil {
		return nil, err
	}
	d := h.define(action.Values{"type": cmp.Or(r.Version, "computer")})
	if r.Version == "computer_use_preview" {
		d.Tool["display_width"], d.Tool["display_height"], d.Tool["environment"] = d.Width, d.Height, cmp.Or(r.Environment, "linux")
	}
	return d, nil
}

// OpenAIRunRequest holds the arguments of [OpenAIRun].
type OpenAIRunRequest struct {
	Output       []action.Values `json:"output" arg:"required" doc:"The items of a response. All but computer_call are passed over"`
	Acknowledged []string        `json:"acknowledged,omitempty" doc:"The ids of the pending safety checks that a person has accepted"`
	Display
}

// OpenAITurn answers one response.
type OpenAITurn struct {
	Input []action.Values `json:"input" doc:"For the next request: a computer_call_output for each call, and after a failure a message that tells of it"`
	Outcome
}

type computerCall struct {
	ID      string          `json:"call_id"`
	Status  string          `json:"status"`
	Action  action.Values   `json:"action"`
	Actions []action.Values `json:"actions"`
	Pending []safetyCheck   `json:"pending_safety_checks"`
}

type safetyCheck struct {
	ID      string `json:"id"`
	Code    string `json:"code,omitempty"`
	Message string `json:"message,omitempty"`
}

func (c *computerCall) actions() []action.Values {
	if len(c.Actions) == 0 && c.Action != nil {
		return []action.Values{c.Action}
	}
	return c.Actions
}

// OpenAIRun carries out a response's actions in order, and none after one that fails.
// It does nothing at all while a pending safety check is not acknowledged.
func OpenAIRun(ctx context.Context, do action.Handler, r *OpenAIRunRequest) (*OpenAITurn, error) {
	calls, err := computerCalls(r)
	if err != nil {
		return nil, err
	}
	turn := &OpenAITurn{Input: []action.Values{}}
	if len(calls) == 0 {
		return turn, nil
	}
	h, err := reach(ctx, do, r.Display, openAILimits)
	if err != nil {
		return nil, err
	}
	done, report := 0, ""
	for _, call := range calls {
		for i, written := range call.actions() {
			if turn.Error != nil {
				break
			}
			if err := h.act(ctx, written); err != nil {
				turn.fail(err)
				report = fmt.Sprintf("Action %d of the computer call %s failed, and those after it were not carried out. %s", i+1, call.ID, inOurWords(err))
			} else {
				done++
			}
		}
		img, err := h.screenshot(ctx)
		if err != nil {
			e := action.AsError(err)
			return nil, action.Errorf(e.Code, "after %s, there is no screenshot to answer with: %s", action.Plural(done, "action"), e.Message).Then("%s", e.Next)
		}
		turn.Input = append(turn.Input, call.output(img))
	}
	// An output has no field for an error.
	if report != "" {
		turn.Input = append(turn.Input, action.Values{"type": "message", "role": "user", "content": report})
	}
	return turn, nil
}

func computerCalls(r *OpenAIRunRequest) (calls []computerCall, _ error) {
	const asSent = "give the items as the API sent them"
	actions := 0
	for i, item := range r.Output {
		if item["type"] != "computer_call" {
			continue
		}
		var call computerCall
		err := json.Unmarshal([]byte(action.JSON(item)), &call)
		switch {
		case err != nil:
			return nil, action.Errorf(action.Invalid, "output[%d] is no computer call: %v", i, err).Then(asSent)
		case call.ID == "":
			return nil, action.Errorf(action.Invalid, "output[%d] lacks its call_id", i).Then(asSent)
		case call.Status == "incomplete":
			return nil, action.Errorf(action.Invalid, "output[%d] is incomplete, so nothing was done", i).Then("ask the model again, with room for more output")
		}
		for _, check := range call.Pending {
			if check.ID == "" || !slices.Contains(r.Acknowledged, check.ID) {
				return nil, action.Errorf(action.Denied, "nothing was done, because the safety check %s is pending: %s",
					action.Quote(action.Shorten(check.ID, 100)), action.Quote(action.Shorten(cmp.Or(check.Message, check.Code), 500))).
					Then("show it to a person and, if they accept it, call again with its id in acknowledged")
			}
		}
		calls, actions = append(calls, call), actions+max(len(call.actions()), 1)
	}
	return calls, tooMany(actions)
}

func (c *computerCall) output(img *action.Image) action.Values {
	shot := action.Values{"type": "computer_screenshot", "image_url": "data:" + img.MIME + ";base64," + base64.StdEncoding.EncodeToString(img.Data)}
	if len(c.Actions) > 0 { // The preview, which sends one action, does not know this field.
		shot["detail"] = "original"
	}
	output := action.Values{"type": "computer_call_output", "call_id": c.ID, "output": shot}
	if len(c.Pending) > 0 {
		output["acknowledged_safety_checks"] = c.Pending
	}
	return output
}

// inOurWords describes a failure for a message in the user's role, which must carry no text of a guest's.
func inOurWords(err error) string {
	e := action.AsError(err)
	if !errors.As(err, new(fromVerb)) {
		return e.Error()
	}
	for _, known := range action.Codes {
		if known.Code == e.Code && e.Code != action.Failed {
			return fmt.Sprintf("The error is %s.", e.Code)
		}
	}
	return "The computer could not do it."
}
