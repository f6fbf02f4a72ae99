package action

import (
	"cmp"
	"fmt"
	"time"
)

// Safety is an agent's side of the gates. No argument of it can carry a person's answer.
var Safety = Define[SafetyRequest, SafetyStatus](Verb{Name: "safety",
	Summary: "status: how the gates stand on a computer. " +
		"request: ask a person to approve your input and changes there for some minutes, and wait for the answer. " +
		"revoke: give that up. reset_counters: ask a person to empty the rate limit's minute."})

// SafetyRequest holds the arguments of [Safety].
type SafetyRequest struct {
	Action  string   `json:"action" arg:"required" enum:"status,request,revoke,reset_counters"`
	Minutes float64  `json:"minutes,omitempty" doc:"For request. Default 5; more than approval_minutes is cut to that"`
	Reason  string   `json:"reason,omitempty" doc:"Shown to the person. Up to 200 characters"`
	Wait    *Seconds `json:"wait_s,omitempty" doc:"How long to wait for the answer. With 0 the question is opened, and the status comes back at once"`
	On
}

// DefaultApprovalMinutes is how long an approval lasts if nobody says.
const DefaultApprovalMinutes = 5

// HowToAsk is the next step of a call that lacks approval. A toolset with a tool for asking names that instead.
const HowToAsk = `ask a person, with the step {"do": "safety", "action": "request", "minutes": 5, "reason": "..."}`

// Validate implements [Request].
func (r *SafetyRequest) Validate() error {
	if r.Minutes != 0 && r.Action != "request" {
		return Errorf(Invalid, "minutes does not go with %s", r.Action).Then("leave it out, or use request")
	}
	return cmp.Or(optional("wait_s", r.Wait, 0, maxSeconds), between("minutes", r.Minutes, 0, 1e6),
		lengthBetween("reason", r.Reason, 0, 200))
}

// The values of [SafetyStatus.Approval] and [Computer.Approval].
const (
	ApprovalNotNeeded = "not_needed"
	ApprovalNeeded    = "needed"
	ApprovalGranted   = "granted"
	ApprovalBypassed  = "bypassed"
)

// SafetyStatus says how the gates stand on one computer, for one caller.
type SafetyStatus struct {
	// Summary says what the call did, if it did anything.
	Summary  string `json:"summary,omitempty"`
	Computer string `json:"computer"`
	// Real marks the operator's own desktop.
	Real bool `json:"real"`
	// Approval is one of the Approval constants. The next three are set while a person's approval lasts.
	Approval      string    `json:"approval"`
	ApprovedUntil time.Time `json:"approved_until,omitzero"`
	SecondsLeft   float64   `json:"seconds_left,omitempty"`
	ApprovedBy    string    `json:"approved_by,omitempty"`
	MaxMinutes    int       `json:"max_minutes"`
	// Questions holds those about this computer that wait for a person.
	Questions []Question `json:"questions,omitempty"`
	// Halted says that the stop switch or kill_switch refuses changes, and Tripped that the failsafe threw the switch.
	Halted  bool `json:"halted"`
	Tripped bool `json:"tripped,omitempty"`
	DryRun  bool `json:"dry_run"`
	Bypass  bool `json:"bypass"`
	// RateLimit is the actions a minute. It is nil for no limit; zero lets none through.
	RateLimit         *int `json:"rate_limit,omitempty"`
	ActionsLastMinute int  `json:"actions_last_minute"`
	// ActionsTotal counts from the daemon's start. A reset leaves it.
	ActionsTotal    int  `json:"actions_total"`
	Failsafe        bool `json:"failsafe"`
	HUD             bool `json:"hud"`
	RequirePresence bool `json:"require_presence"`
	// FaceEnabled and MonitorEnabled are enable_face and enable_input_monitor.
	FaceEnabled    bool `json:"face_enabled"`
	MonitorEnabled bool `json:"monitor_enabled"`
}

// Text implements [Result].
func (s *SafetyStatus) Text() string {
	out := lines{}
	out.add(s.Summary)
	name := s.Computer
	if s.Real {
		name += " (the operator's own desktop)"
	}
	switch s.Approval {
	case ApprovalGranted:
		out.addf("%s: approved for another %v, until %s.", name, Seconds(s.SecondsLeft).Or(0).Round(time.Second), s.ApprovedUntil.Local().Format(time.TimeOnly))
	case ApprovalNeeded:
		out.addf("%s: not approved. Input and changes need a person's approval, for up to %s at a time.", name, Plural(s.MaxMinutes, "minute"))
	case ApprovalBypassed:
		out.addf("%s: approval is BYPASSED (bypass_approval, or BYPASS_HITL in a client's entry).", name)
	default:
		out.addf("%s: needs no approval.", name)
	}
	for _, q := range s.Questions {
		out.add(indent("Waiting for a person (" + q.ID + "): " + q.Prompt()))
	}
	if s.Tripped {
		out.add("  The failsafe has thrown the stop switch.")
	} else if s.Halted {
		out.add("  The stop switch is thrown.")
	}
	limit := "no limit"
	if s.RateLimit != nil {
		limit = fmt.Sprint("limit ", *s.RateLimit)
	}
	out.addf("  %s in the last minute (%s), %d in all.", Plural(s.ActionsLastMinute, "action"), limit, s.ActionsTotal)
	state := map[bool]string{true: "on", false: "off"}
	out.addf("  Failsafe %s, HUD %s, dry run %s, bypass %s, presence check %s.",
		state[s.Failsafe], state[s.HUD], state[s.DryRun], state[s.Bypass], state[s.RequirePresence])
	return out.String()
}

// Strictness is what a client's own settings add to the daemon's. It can only tighten.
type Strictness struct {
	// Halted refuses changes as the stop switch does, and NoActions as a rate limit of zero would.
	Halted    bool `json:"halted,omitempty"`
	NoActions bool `json:"no_actions,omitempty"`
	// RateLimit and MaxMinutes count unless they are zero.
	RateLimit  int `json:"rate_limit,omitempty"`
	MaxMinutes int `json:"max_minutes,omitempty"`
	// RealRate keeps the default limit on real desktops.
	RealRate bool `json:"real_rate,omitempty"`
	// Approval asks for it on every computer, and RealApproval on real desktops.
	Approval     bool `json:"approval,omitempty"`
	RealApproval bool `json:"real_approval,omitempty"`
	NoBypass     bool `json:"no_bypass,omitempty"`
	Presence     bool `json:"presence,omitempty"`
}

// Allowance is what the WINDOWS_COMPUTER_USE_MCP_* variables of one client allow it, whatever started the daemon.
type Allowance struct {
	Bypass  bool `json:"bypass,omitempty"`
	Face    bool `json:"face,omitempty"`
	Monitor bool `json:"monitor,omitempty"`
	// RateLimit, unless it is zero, takes the place of the default limit on real desktops.
	RateLimit int `json:"rate_limit,omitempty"`
}
