package action

import (
	"cmp"
	"strings"
	"time"
)

// The kinds of [Question].
const (
	// AskApproval is for a computer's approval.
	AskApproval = "approval"
	// AskReset is for emptying the rate limit's minute.
	AskReset = "reset_counters"
	// AskPermit is for one thing that needs a yes each time.
	AskPermit = "permit"
)

// Question is something that only a person may say yes to.
type Question struct {
	// ID is no secret: knowing it gives no power to answer.
	ID       string `json:"id"`
	Kind     string `json:"kind"`
	Computer string `json:"computer"`
	// Text is the whole question, in Cubicle's words. Reason is in the agent's, and is not checked.
	Text    string    `json:"text"`
	Reason  string    `json:"reason,omitempty"`
	Minutes float64   `json:"minutes,omitempty"`
	Expires time.Time `json:"expires"`
	// Closed tells a [Call.Prompt] that the question needs its answer no longer.
	Closed bool `json:"closed,omitempty"`
}

// Prompt is the question with its reason.
func (q Question) Prompt() string {
	if q.Reason == "" {
		return q.Text
	}
	return q.Text + "\nThe agent's own words: " + Quote(q.Reason)
}

// Approve is the person's side of the gates.
var Approve = Define[ApproveRequest, Approvals](Verb{Name: "approve", Operator: true,
	Summary: "Answer a question with grant or deny; approve a computer unasked; revoke approvals; empty the rate limit's minute; or list how the gates stand."})

// ApproveRequest holds the arguments of [Approve].
type ApproveRequest struct {
	Action  string  `json:"action" arg:"required" enum:"status,grant,deny,revoke,reset_counters"`
	Only    string  `json:"computer,omitempty" doc:"Default: all; for grant, the one that is asked about or needs approval"`
	ID      string  `json:"id,omitempty" doc:"For grant and deny: the question"`
	Minutes float64 `json:"minutes,omitempty" doc:"For grant. Default: as asked, or 5"`
}

// Validate implements [Request]. It puts the names in lower case.
func (r *ApproveRequest) Validate() error {
	switch {
	case r.Minutes != 0 && r.Action != "grant":
		return Errorf(Invalid, "minutes does not go with %s", r.Action).Then("leave it out")
	case r.ID != "" && r.Action != "grant" && r.Action != "deny":
		return Errorf(Invalid, "id does not go with %s", r.Action).Then("leave it out")
	}
	var err error
	r.ID = strings.ToLower(strings.TrimSpace(r.ID))
	if r.Only != "" {
		err = foldGiven("computer", &r.Only)
	}
	return cmp.Or(err, between("minutes", r.Minutes, 0, 1e6))
}

// Approvals holds the computers that have a gate on, or a question open.
type Approvals struct {
	Summary   string         `json:"summary,omitempty"`
	Computers []SafetyStatus `json:"computers"`
	Halted    bool           `json:"halted"`
	Bypass    bool           `json:"bypass"`
}

// Text implements [Result].
func (a *Approvals) Text() string {
	var out lines
	out.add(a.Summary)
	for _, s := range a.Computers {
		out.add(s.Text())
	}
	return cmp.Or(out.String(), "No computer needs approval, and no question is open.")
}
