package windows

import (
	"cmp"
	"context"
	"strconv"

	"github.com/cubicle-computer/cubicle/action"
)

type approve struct {
	Minutes *float64 `json:"duration_minutes,omitempty" doc:"Default 5. The operator sets the most"`
	Reason  string   `json:"reason,omitempty" doc:"What you mean to do, for the person to read"`
}

// answerTime ends a wait for a person before a client would give up. The question stays open.
var answerTime = action.Seconds(action.CoreBudget.Patience.Seconds())

func (o *approve) run(ctx context.Context, c *call) *result {
	request := &action.SafetyRequest{Action: "request", Minutes: *cmp.Or(o.Minutes, new(0.0)), Reason: o.Reason, Wait: &answerTime}
	if o.Minutes != nil && *o.Minutes == 0 {
		request = &action.SafetyRequest{Action: "revoke"}
	}
	s := ask[action.SafetyStatus](ctx, c, request)
	r := success(object{"safe_window_until": epoch(s.ApprovedUntil), "approval": s.Approval}, "%s", s.Text())
	r.beside = true
	return r
}

type safety struct {
	Operation string `json:"operation,omitempty" enum:"status,reset_counters" doc:"Default status"`
}

func (o *safety) run(ctx context.Context, c *call) *result {
	request := &action.SafetyRequest{Action: "status"}
	if o.Operation == "reset_counters" {
		request = &action.SafetyRequest{Action: o.Operation, Wait: &answerTime}
	}
	s := ask[action.SafetyStatus](ctx, c, request)
	// These are the values in force, whichever variable or setting gave them.
	const prefix = "WINDOWS_COMPUTER_USE_MCP_"
	env := object{prefix + "MAX_ACTIONS_PER_MINUTE": nil}
	if s.RateLimit != nil {
		env[prefix+"MAX_ACTIONS_PER_MINUTE"] = strconv.Itoa(*s.RateLimit)
	}
	switches := map[string]bool{
		"KILL_SWITCH":      s.Halted,
		"DRY_RUN":          s.DryRun,
		"BYPASS_HITL":      s.Bypass,
		"ENABLE_FACE":      c.opts.Face,
		"ENABLE_KEYLOGGER": c.opts.InputMonitor,
	}
	for name, on := range switches {
		env[prefix+name] = map[bool]any{true: "1"}[on]
	}
	r := success(object{
		"snapshot": object{"actions_last_60s": s.ActionsLastMinute, "max_actions_per_minute": s.RateLimit, "total_mutations_session": s.ActionsTotal,
			"kill_switch": s.Halted, "dry_run": s.DryRun},
		"hitl": object{"safe_window_until": epoch(s.ApprovedUntil), "approval": s.Approval, "bypass": s.Bypass, "require_presence": s.RequirePresence},
		"env":  env, "face_tool_opt_in": c.opts.Face, "keylogger_tool_opt_in": c.opts.InputMonitor,
	}, "%s", s.Text())
	r.beside = true
	return r
}
