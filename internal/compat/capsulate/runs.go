package capsulate

import (
	"cmp"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

const usualWaitMS, longestWaitMS = 20_000, 25_000

type skillRun struct {
	Action         string        `json:"action" arg:"required" enum:"start,get,continue,cancel,list"`
	RunID          string        `json:"runId,omitempty"`
	SessionID      string        `json:"sessionId,omitempty"`
	Skill          string        `json:"skill,omitempty"`
	Procedure      string        `json:"procedure,omitempty" doc:"Default main"`
	Inputs         action.Values `json:"inputs,omitempty"`
	Steps          []action.Step `json:"steps,omitempty" doc:"For start: in place of a procedure. For continue: in place of the stuck step"`
	Frames         action.Values `json:"frames,omitempty"`
	Version        int           `json:"version,omitempty"`
	Launch         bool          `json:"launch,omitempty" doc:"Run on a new capsule from the skill's environment"`
	Keep           bool          `json:"keep,omitempty" doc:"Keep that capsule afterwards"`
	Values         action.Values `json:"values,omitempty" doc:"The answers, by the names in waiting.gives"`
	ContinueAction string        `json:"continueAction,omitempty" enum:"retry,skip"`
	Note           string        `json:"note,omitempty"`
	Status         string        `json:"status,omitempty" doc:"For list"`
	WaitMS         *int          `json:"waitMs,omitempty" doc:"Up to 25000. Default 20000; for get 0"`
}

func (o *skillRun) Plan(action.After) (*alias.Plan, error) {
	wait := usualWaitMS
	if o.Action == "get" {
		wait = 0
	}
	if o.WaitMS != nil {
		wait = min(max(*o.WaitMS, 0), longestWaitMS)
	}
	r := &action.SkillRequest{Action: o.Action, Run: o.RunID, Wait: new(action.Seconds(wait) / 1000), Note: o.Note}
	switch {
	case o.Action == "list":
		request := &action.SkillRequest{Action: "runs", Name: o.Skill, Status: o.Status}
		return alias.Single(request, func(r *action.SkillResult) any { return alias.Each(r.Runs, runOf) }), nil
	case o.Action == "start" && o.SessionID == "" && !o.Launch:
		return nil, action.Errorf(action.Invalid, "start does not say where to run").Then("give %s, or launch: true", sessionID)
	case o.Action == "start":
		r.Action, r.Run, r.Name, r.Version, r.Computer, r.Launch, r.Keep = "run", "", o.Skill, o.Version, o.SessionID, o.Launch, o.Keep
		r.Procedure, r.Inputs, r.Steps, r.Frames, r.Dialect = o.Procedure, o.Inputs, o.Steps, o.Frames, "capsulate"
	case o.RunID == "":
		return nil, action.Errorf(action.Invalid, "%s needs runId", o.Action).Then("give the one that start gave, or see list")
	case o.Action == "get":
		r.Action, r.Note = "status", ""
	case o.Action == "continue":
		r.Action, r.Inputs, r.Steps = cmp.Or(o.ContinueAction, o.Action), o.Values, o.Steps
	default:
		r.Wait = nil
	}
	return alias.Single(r, func(r *action.SkillResult) any { return runOf(*r.Run) }), nil
}

type run struct {
	RunID     string           `json:"runId"`
	Kind      string           `json:"kind"`
	Status    string           `json:"status"`
	SessionID string           `json:"sessionId"`
	Skill     string           `json:"skill,omitempty"`
	Version   int              `json:"version,omitempty"`
	Procedure string           `json:"procedure,omitempty"`
	Inputs    action.Values    `json:"inputs,omitempty"`
	Completed int              `json:"completed"`
	At        string           `json:"at,omitempty"`
	Waiting   *waiting         `json:"waiting,omitempty"`
	Error     string           `json:"error,omitempty"`
	Variables action.Values    `json:"variables,omitempty"`
	Log       []action.RunStep `json:"log,omitempty"`
	Fixes     []alias.Object   `json:"proposedFixes,omitempty"`
	Notes     []string         `json:"notes,omitempty"`
	Next      string           `json:"next,omitempty"`
	CreatedAt time.Time        `json:"createdAt"`
	UpdatedAt time.Time        `json:"updatedAt"`
}

type waiting struct {
	action.Waiting
	Error string `json:"error,omitempty"`
}

func runOf(r action.SkillRun) run {
	const logged = 10
	out := run{RunID: r.ID, Kind: r.Kind, Status: r.Status, SessionID: r.Computer, Skill: r.Skill, Version: r.Version, Procedure: r.Procedure, Inputs: r.Inputs,
		Completed: r.Done, At: r.At, Variables: r.Outputs, Log: r.Log[max(len(r.Log)-logged, 0):], Notes: r.Notes, CreatedAt: r.Created, UpdatedAt: r.Updated,
		Fixes: alias.Each(r.Fixes, func(v action.SkillVersion) alias.Object { return alias.Object{"skill": v.Skill, "version": v.Version} })}
	if r.Error != nil {
		out.Error = explain(r.Error)
	}
	switch w := r.Waiting; {
	case r.Busy():
		out.Next = "call capsulate_skill_run with get and waitMs"
	case w == nil:
	case w.Error == nil:
		out.Waiting, out.Next = &waiting{Waiting: *w}, "call capsulate_skill_run with continue and values"
	default:
		out.Waiting, out.Next = &waiting{*w, w.Error.Message}, r.Next()+" (retry and skip are the continueAction of continue)"
	}
	return out
}

type inbox struct{}

type inboxItem struct {
	Kind      string    `json:"kind"`
	Title     string    `json:"title"`
	Skill     string    `json:"skill,omitempty"`
	Version   int       `json:"version,omitempty"`
	RunID     string    `json:"runId,omitempty"`
	LessonID  string    `json:"lessonId,omitempty"`
	SessionID string    `json:"sessionId,omitempty"`
	Next      string    `json:"next"`
	At        time.Time `json:"at"`
}

func (*inbox) Plan(action.After) (*alias.Plan, error) {
	return alias.Single(&action.SkillRequest{Action: "inbox"}, func(r *action.SkillResult) any {
		return alias.Each(r.Inbox, func(i action.InboxItem) inboxItem {
			return inboxItem{i.Kind, i.Title, i.Skill, i.Version, i.Run, i.Lesson, i.Computer, i.Next, i.Time}
		})
	}), nil
}
