package alias

import (
	"cmp"
	"context"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// WaitFor waits until a condition holds on the desktop.
type WaitFor struct {
	Condition string `json:"condition" arg:"required" enum:"present,absent,enabled,text,window,screen_stable"`
	Selector
	TimeoutMS *int `json:"timeoutMs,omitempty" doc:"Default 10000, at most 120000"`
	StableMS  int  `json:"stableMs,omitempty" doc:"How long the screen must be still. Default 600, at most 10000"`
}

type waited struct {
	Met      bool     `json:"met"`
	WaitedMS int64    `json:"waitedMs"`
	Element  *element `json:"element,omitempty"`
	Window   *window  `json:"window,omitempty"`
}

// Plan implements [Op].
func (o *WaitFor) Plan(action.After) (*Plan, error) {
	wait, err := milliseconds("timeoutMs", o.TimeoutMS, 10_000, longestWait)
	var request action.Request
	switch {
	case o.Condition == "text" && o.Text == "", o.Condition == "window" && o.Window == "":
		return nil, action.Errorf(action.Invalid, "the condition %s does not say what to wait for", o.Condition).Then("give %s", o.Condition)
	case o.Condition == "window":
		request = &action.WaitRequest{Until: "window", Value: o.Window, Timeout: wait}
	case o.Condition == "screen_stable":
		request = &action.WaitRequest{Until: "stable", StableMS: o.StableMS, Timeout: wait}
	case o.Condition == "text":
		request = o.find("present", 1, wait)
	default:
		request = o.find(o.Condition, 1, wait)
	}
	return &Plan{request, func(ctx context.Context, c *Caller) (*Outcome, error) {
		began := time.Now()
		reply, err := c.Call(ctx, request)
		if err != nil && (!action.Is(err, action.Timeout) || ctx.Err() != nil) {
			return nil, err
		}
		value := &waited{WaitedMS: time.Since(began).Milliseconds()}
		out := &Outcome{Value: value, Text: "It holds."}
		if err == nil {
			switch r := reply.Result.(type) {
			case *action.FindResult:
				value.Met = r.Met
				if len(r.Elements) > 0 {
					value.Element, out.Text = elementOf(r.Elements[0]), "There is "+r.Elements[0].Line()
				}
			case *action.WaitResult:
				value.Met, out.Text = true, r.Text()
				if r.Window != nil {
					value.Window = windowOf(*r.Window)
				}
			}
		}
		if !value.Met {
			out.Unmet = action.Errorf(action.Timeout, "the condition %s did not hold for %s within %v", o.Condition, o.Selector, wait.Or(0)).
				Then("read the screen, to see where things stand")
			if value.Element == nil {
				out.Text = ""
			}
		}
		return out, nil
	}}, cmp.Or(err, InRange("stableMs", &o.StableMS, 0, 10_000))
}
