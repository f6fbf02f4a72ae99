package action

import (
	"cmp"
	"fmt"
	"strconv"
	"time"
)

// Wait blocks until a condition holds.
var Wait = Define[WaitRequest, WaitResult](Verb{Name: "wait", Core: true, Guest: true,
	Summary: "Wait until: text (value is on screen), element, gone or enabled (by ref, or name in value, and role), window (title holds value), " +
		"stable (the screen is still), job (it ends), output (the job prints value), port (value listens), " +
		"file (value exists), download (one ends), load (of the page). Fails on time-out."})

// WaitRequest holds the arguments of [Wait].
type WaitRequest struct {
	Until      string  `json:"until" arg:"required" enum:"text,element,gone,enabled,window,stable,job,output,port,file,download,load"`
	Value      string  `json:"value,omitempty"`
	Ref        string  `json:"ref,omitempty"`
	Role       string  `json:"role,omitempty"`
	Window     string  `json:"window,omitempty"`
	Selector   string  `json:"selector,omitempty" arg:"extra" doc:"CSS, for an element of the page"`
	Job        string  `json:"job,omitempty"`
	Timeout    Seconds `json:"timeout_s,omitempty" doc:"Default 10; for a job 45"`
	StableMS   int     `json:"stable_ms,omitempty" arg:"extra" doc:"How long the screen must be still. Default 600"`
	SinceInput bool    `json:"since_input,omitempty" arg:"extra" doc:"Only a text or element that came after the latest input"`
	On
}

// Validate implements [Request].
func (r *WaitRequest) Validate() error {
	port, err := strconv.ParseUint(r.Value, 10, 16)
	ofElement := r.Until == "element" || r.Until == "enabled" || r.Until == "gone" && r.Window == ""
	missing := ""
	switch {
	case ofElement && r.Value+r.Ref+r.Role+r.Selector == "":
		missing = "ref, or a name in value"
	case r.Until == "window" && r.Value+r.Window == "":
		missing = "a part of the title in value"
	case r.Until == "job" && r.JobID() == "":
		missing = "job"
	case r.Until == "output" && (r.Job == "" || r.Value == ""):
		missing = "job, and the text in value"
	case r.Until == "port" && (err != nil || port == 0):
		missing = "a port number in value"
	case (r.Until == "text" || r.Until == "file") && r.Value == "":
		missing = "value"
	}
	if missing != "" {
		return Errorf(Invalid, "until=%s does not say what to wait for", r.Until).Then("give %s", missing)
	}
	if r.Until == "output" && jobKind(r.Job) != "" {
		return errNoCommand(r.Job)
	}
	return cmp.Or(r.Timeout.check("timeout_s"), between("stable_ms", r.StableMS, 0, 60_000))
}

// JobID returns the job that is waited for, which until=job also takes from value.
func (r *WaitRequest) JobID() string {
	if r.Job == "" && r.Until == "job" {
		return r.Value
	}
	return r.Job
}

// Limit returns how long the wait may last within a budget.
func (r *WaitRequest) Limit(b Budget) time.Duration {
	limit := r.Timeout.Or(10 * time.Second)
	if r.Until == "job" {
		limit = r.Timeout.Or(CoreBudget.Patience)
	}
	if b.Patience > 0 {
		return min(limit, b.Patience)
	}
	return limit
}

// WaitResult says what met the condition.
type WaitResult struct {
	WaitedMS int64  `json:"waited_ms"`
	Summary  string `json:"summary"`
	// One of these may hold the match.
	Element *Element `json:"element,omitempty"`
	Window  *Window  `json:"window,omitempty"`
	Job     *Output  `json:"job,omitempty"`
	// Run is the report of a run of steps that went on as a job.
	Run *StepsResult `json:"run,omitempty"`
	// Handback says how a person's hold of the screen ended.
	Handback *Handback `json:"handback,omitempty"`
	// SkillRun is a skill's run that has ended, or needs someone. Summary describes it.
	SkillRun *SkillRun `json:"skill_run,omitempty"`
	// Path is where a download is.
	Path string `json:"path,omitempty"`
}

// Text implements [Result].
func (r *WaitResult) Text() string {
	out := lines{fmt.Sprintf("After %.1f s: %s", float64(r.WaitedMS)/1000, r.Summary)}
	out.add(textOf(r.Job))
	out.add(textOf(r.Run))
	return out.String()
}
