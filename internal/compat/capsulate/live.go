package capsulate

import (
	"cmp"
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type consoleLink struct {
	Mode       string  `json:"mode,omitempty" enum:"control,view" doc:"Default: control"`
	TTLMinutes float64 `json:"ttlMinutes,omitempty" doc:"Default 240, at most 1440"`
}

func (o *consoleLink) Plan(action.After) (*alias.Plan, error) {
	if o.TTLMinutes < 0 || o.TTLMinutes > action.MaxLinkLife.Minutes() {
		return nil, action.Errorf(action.Invalid, "ttlMinutes is %v", o.TTLMinutes).Then("give a value up to %v", action.MaxLinkLife.Minutes())
	}
	return alias.Single(&action.ConsoleRequest{Action: "link", Mode: o.Mode, TTL: action.Seconds(60 * o.TTLMinutes)}, func(r *action.ConsoleResult) any {
		return alias.Object{"url": r.Link.URL, "mode": r.Link.Mode, "expiresAt": r.Link.Expires, "localOnly": r.Link.LocalOnly}
	}), nil
}

type control struct {
	Action  string `json:"action,omitempty" enum:"status,take,release,pace,visible,care" doc:"Default: status"`
	Note    string `json:"note,omitempty"`
	Pace    string `json:"pace,omitempty" enum:"fast,natural,presentation"`
	Visible *bool  `json:"visible,omitempty"`
	Care    string `json:"care,omitempty" enum:"quick,balanced,careful"`
}

func (o *control) Plan(action.After) (*alias.Plan, error) {
	visible := "on"
	if o.Visible != nil && !*o.Visible {
		visible = "off"
	}
	mode, takesMode := map[string]string{"pace": o.Pace, "visible": visible, "care": o.Care}[o.Action]
	if takesMode && mode == "" {
		return nil, action.Errorf(action.Invalid, "the action %s needs a value", o.Action).Then("give %s", o.Action)
	}
	return alias.Single(&action.ConsoleRequest{Action: cmp.Or(o.Action, "status"), Note: o.Note, Mode: mode}, func(r *action.ConsoleResult) any {
		s := r.Screen
		status := alias.Object{"state": s.State, "pace": s.Pace, "watchers": s.Watchers}
		if s.Holder != "" {
			status["holder"] = s.Holder
		}
		if s.Handoff != nil {
			status["note"] = s.Handoff.Note
		}
		if s.Visible {
			status["visible"] = true
		}
		if s.Care != "balanced" {
			status["care"] = s.Care
		}
		return status
	}), nil
}

type handback struct {
	WaitSeconds *float64 `json:"waitSeconds,omitempty" doc:"Default 300, at most 900; 0 does not wait"`
}

func (o *handback) Plan(action.After) (*alias.Plan, error) { return o.plan(nil) }

type handoff struct {
	Note string `json:"note" arg:"required" doc:"What the person is to do"`
	handback
}

func (o *handoff) Plan(action.After) (*alias.Plan, error) {
	return o.plan(&action.ConsoleRequest{Action: "handoff", Note: o.Note})
}

// plan waits for the screen to come back, after asking for a hand-off if that is given.
func (o *handback) plan(ask *action.ConsoleRequest) (*alias.Plan, error) {
	seconds := *cmp.Or(o.WaitSeconds, new(300.0))
	if seconds < 0 || seconds > 900 {
		return nil, action.Errorf(action.Invalid, "waitSeconds is %v", seconds).Then("give a value from 0 to 900")
	}
	return &alias.Plan{Run: func(ctx context.Context, c *alias.Caller) (*alias.Outcome, error) {
		answer := alias.Object{"handedBack": false, "state": action.ScreenHuman, "next": "Call capsulate_wait_for_handback to go on waiting."}
		if ask != nil {
			reply, err := c.Call(ctx, ask)
			if err != nil {
				return nil, err
			}
			answer["url"] = reply.Result.(*action.ConsoleResult).Link.URL
		}
		// A time-out of zero would mean the default.
		reply, err := c.Call(ctx, &action.WaitRequest{Until: "job", Job: action.ScreenJob, Timeout: action.Seconds(max(seconds, 0.001))})
		if action.Is(err, action.Timeout) {
			return &alias.Outcome{Value: answer}, nil
		} else if err != nil {
			return nil, err
		}
		back := reply.Result.(*action.WaitResult).Handback
		answer["handedBack"], answer["note"], answer["state"] = back.Done || ask == nil, back.Note, action.ScreenFree
		answer["next"] = "Look at the screen before you go on, since the person may have changed it."
		return &alias.Outcome{Value: answer}, nil
	}}, nil
}

type say struct {
	Text string `json:"text" arg:"required" doc:"Up to 500 characters"`
}

func (o *say) Plan(action.After) (*alias.Plan, error) {
	return alias.Single(&action.SayRequest{Text: o.Text}, func(action.Result) any { return alias.Object{"ok": true} }), nil
}
