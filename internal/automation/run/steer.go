package run

import (
	"context"
	"fmt"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// decision changes the copy of a waiting run, and returns the outcome for its log, or "".
type decision func(ctx context.Context, rec *record, m *steps.Machine, r *action.SkillRequest) (outcome string, _ error)

// steers returns the handler that applies a decision to a run, and sets it going again. If it refuses, the run is as it was.
func (rs *Runs) steers(decide decision) skill.Handler {
	return func(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
		err := rs.steer(ctx, call.Actor, r, decide)
		if err != nil {
			return nil, err
		}
		return rs.report(ctx, call, r, r.Run, usualWait)
	}
}

func (rs *Runs) steer(ctx context.Context, actor action.Actor, r *action.SkillRequest, decide decision) error {
	rs.steering.Lock()
	defer rs.steering.Unlock()
	stored, _, err := rs.read(ctx, actor, r.Run)
	if err != nil {
		return err
	}
	run, w := &stored.Run, stored.Run.Waiting
	if w == nil {
		return action.Errorf(action.Invalid, "%s needs nothing: its status is %s", run.ID, run.Status).Then("steer only a run that needs input or help")
	}
	o := rs.find(r.Run)
	rec := skill.Clone(o.record)
	if !actor.Operator { // An agent does not get another client's laxer gates by taking over its run.
		rec.Actor.Strict, rec.Actor.Allowed = actor.Strict, actor.Allowed
	}
	if rec.Stages[0].Kind != stepsStage && len(r.Inputs) > 0 {
		return errFixedSteps
	}
	m, err := rs.Steps.Resume(ctx, &rec.Place, rec.Actor, rs.patiently)
	if err != nil {
		return err
	}
	outcome, err := decide(ctx, rec, m, r)
	if err != nil {
		return err
	}

	if outcome != "" {
		rec.log(action.RunStep{At: run.At, Do: fmt.Sprint(w.Step["do"]), What: w.Step.Gist(), Outcome: outcome, Text: "by " + actor.Name})
	}
	rec.noteFrom(actor, r.Note)
	o.record = rec
	rs.enqueue(ctx, o)
	return nil
}

var errFixedSteps = action.Errorf(action.Invalid, "the steps of a rehearsal or a launch cannot be left out or changed").Then("retry or cancel it")

func (rec *record) hasFixedSteps() bool {
	return rec.Stages[0].Kind != stepsStage || rec.Run.Kind == action.KindRehearsal
}

func retryStep(_ context.Context, rec *record, m *steps.Machine, r *action.SkillRequest) (string, error) {
	if rec.Run.Waiting.Reason != action.WaitAsk {
		return "", m.Set(r.Inputs)
	}
	rec.Run.Done++
	return "answered", m.Answer(rec.Run.Waiting, r.Inputs)
}

func skipStep(_ context.Context, rec *record, m *steps.Machine, r *action.SkillRequest) (string, error) {
	if rec.hasFixedSteps() {
		return "", errFixedSteps
	}
	m.Skip()
	rec.Run.Done++
	return "skipped", m.Set(r.Inputs)
}

func continueRun(ctx context.Context, rec *record, m *steps.Machine, r *action.SkillRequest) (string, error) {
	reason := rec.Run.Waiting.Reason
	switch {
	case len(r.Steps) == 0 && (reason == action.WaitAsk || reason == action.WaitHuman):
		return retryStep(ctx, rec, m, r)
	case len(r.Steps) == 0: // A bare continue could be taken for retry or for skip, and one of them would repeat a step.
		return "", action.Errorf(action.Invalid, "%s is stuck on a step, and asks no question", rec.Run.ID).Then("%s", rec.Run.Next())
	case rec.hasFixedSteps():
		return "", errFixedSteps
	}
	err := m.Set(r.Inputs)
	if err != nil {
		return "", err
	}
	return "replaced", m.Replace(ctx, r.Steps)
}

func (rs *Runs) cancelRun(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	err := rs.cancel(ctx, call.Actor, r.Run, r.Note)
	if err != nil {
		return nil, err
	}
	return rs.status(ctx, call, r)
}

func (rs *Runs) kill(ctx context.Context, call *action.Call, r *action.ProcessRequest) (*action.Reply, error) {
	result, err := rs.cancelRun(ctx, call, &action.SkillRequest{Run: r.Job})
	if err != nil {
		return nil, err
	}
	output := &action.Output{Job: r.Job, Running: !result.Run.Ended(), Signal: "kill", Stdout: result.Run.Line()}
	return &action.Reply{Result: &action.ProcessResult{Output: output}}, nil
}

// cancel ends a run. One that has ended is left as it is.
func (rs *Runs) cancel(ctx context.Context, actor action.Actor, id, note string) error {
	rs.steering.Lock()
	defer rs.steering.Unlock()
	for {
		stored, _, err := rs.read(ctx, actor, id)
		o := rs.find(id)
		if err != nil || stored.Run.Ended() || o == nil {
			return err
		}
		job := o.job
		if job == nil {
			o.record.noteFrom(actor, note)
			rs.finish(ctx, o, errCancelled)
			rs.schedule(ctx)
			return nil
		}

		// The run may come to wait for help before it hears, and is then ended in the next round.
		job.Cancel(errCancelled)
		rs.steering.Unlock()
		err = job.Await(ctx, 0, func(string, float64) {})
		rs.steering.Lock()
		if err != nil {
			return err
		}
	}
}
