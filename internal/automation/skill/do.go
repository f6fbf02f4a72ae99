package skill

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// usualWait is how long a call that sets a run going waits for it, unless it says otherwise.
const usualWait = 40 * time.Second

// Serves reports whether a request is one for [Library.Do].
func Serves(request action.Request) bool {
	switch r := request.(type) {
	case *action.SkillRequest:
		return true
	case *action.ComputerRequest:
		return r.Skill != ""
	case *action.WaitRequest:
		return strings.HasPrefix(r.JobID(), action.RunPrefix)
	case *action.ProcessRequest:
		return strings.HasPrefix(r.Job, action.RunPrefix)
	}
	return false
}

// Do carries out a call that has passed the gate, and that it [Serves].
func (l *Library) Do(ctx context.Context, call *action.Call) (*action.Reply, error) {
	var result action.Result
	var err error
	switch r := call.Request.(type) {
	case *action.SkillRequest:
		var own *action.SkillResult
		if own, err = l.act(ctx, call, r); err == nil && (call.Budget.TextBytes > 0 || r.Offset > 0) {
			fit(own, r.Offset, l.opts.Limits.TextBytes(call.Budget))
		}
		result = own
	case *action.ComputerRequest:
		result, err = l.launchWith(ctx, call, r)
	default:
		result, err = l.job(ctx, call)
	}
	if err != nil {
		return nil, err
	}
	return &action.Reply{Result: result}, nil
}

func (l *Library) act(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	if handle := map[string]func(context.Context, action.Actor, *action.SkillRequest) (*action.SkillResult, error){
		"help": help, "list": l.list, "get": l.get, "save": l.save, "versions": l.versions, "approve": l.decide, "reject": l.decide, "rollback": l.decide,
		"archive": l.archive, "unarchive": l.archive, "weekly": l.setWeekly, "import": l.importSkill, "export": l.export, "runs": l.runs, "inbox": l.inbox,
	}[r.Action]; handle != nil {
		return handle(ctx, call.Actor, r)
	}
	id, wait := r.Run, usualWait
	var err error
	switch r.Action {
	case "environment":
		return l.saveEnvironment(ctx, call, r)
	case "run", "rehearse":
		makePlan := l.planRun
		if r.Action == "rehearse" {
			makePlan = l.planRehearsal
		}
		var p *plan
		if p, err = makePlan(ctx, call.Actor, r); err == nil {
			id = p.Run.ID
			p.note(call.Actor, r.Note)
			err = l.start(ctx, p, nil)
		}
	case "status":
		wait = 0
	case "cancel":
		err = l.cancel(ctx, call.Actor, id, r.Note)
	default:
		err = l.steer(ctx, call.Actor, r)
	}
	if err != nil {
		return nil, err
	}
	if r.Wait != nil {
		wait = r.Wait.Or(0)
	}
	run, err := l.follow(ctx, call, id, wait)
	return &action.SkillResult{Run: run}, err
}

// job serves wait and process for a run.
func (l *Library) job(ctx context.Context, call *action.Call) (action.Result, error) {
	if r, ok := call.Request.(*action.ProcessRequest); ok && r.Action == "kill" {
		err := l.cancel(ctx, call.Actor, r.Job, "")
		run, unread := l.follow(ctx, call, r.Job, usualWait)
		if err := cmp.Or(err, unread); err != nil {
			return nil, err
		}
		return &action.ProcessResult{Output: &action.Output{Job: r.Job, Running: !run.Ended(), Signal: "kill", Stdout: run.Line()}}, nil
	}
	r, ok := call.Request.(*action.WaitRequest)
	if !ok || r.Until != "job" {
		return nil, action.Errorf(action.Invalid, "that job is a skill's run, and no command").Then("use wait with until=job, or the skill tool")
	}
	began := time.Now()
	run, err := l.follow(ctx, call, r.JobID(), r.Limit(call.Budget))
	switch {
	case err != nil:
		return nil, err
	case run.Busy():
		return nil, action.Errorf(action.Timeout, "%s", run.Line()).Then("wait for it again")
	}
	shown, summary := &action.SkillResult{Run: run}, "the run needs you."
	if fit(shown, 0, l.opts.Limits.TextBytes(call.Budget)-100); run.Ended() {
		summary = "the run has ended."
	}
	return &action.WaitResult{WaitedMS: time.Since(began).Milliseconds(), Summary: summary + "\n" + shown.Text(), SkillRun: run}, nil
}
