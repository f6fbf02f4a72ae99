package run

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// steering is the copy of a waiting run that a decision changes.
type steering struct {
	*record
	machine *steps.Machine
	by      action.Actor
	request *action.SkillRequest
}

// decision returns the outcome for the run's log, or "".
type decision func(context.Context, *steering) (outcome string, _ error)

// steers returns the handler that applies a decision to a run and sets it going again, or gives a batch's row a status.
// If it refuses, the run is as it was.
func (rs *Runs) steers(decide decision, rowStatus string) skill.Handler {
	return func(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
		if r.Lesson != "" {
			// That waits for the screen to settle, so it is done before the lock is taken.
			_, err := rs.call(ctx, call.Actor, &action.LessonRequest{Action: "finish", Lesson: r.Lesson})
			if err != nil {
				return nil, err
			}
		}
		err := rs.steer(ctx, call.Actor, r, decide, rowStatus)
		if err != nil {
			return nil, err
		}
		if r.Lesson != "" { // Its steps are the run's now.
			_, _ = rs.call(ctx, call.Actor, &action.LessonRequest{Action: "discard", Lesson: r.Lesson}) // At worst it stays in the inbox.
		}
		return rs.report(ctx, call, r, r.Run, usualWait)
	}
}

func (rs *Runs) steer(ctx context.Context, actor action.Actor, r *action.SkillRequest, decide decision, rowStatus string) error {
	rs.steering.Lock()
	defer rs.steering.Unlock()
	stored, _, err := rs.read(ctx, actor, r.Run)
	if err != nil {
		return err
	}
	run, w, o := &stored.Run, stored.Run.Waiting, rs.find(r.Run)
	isAtRows := len(stored.Stages) > 0 && stored.Stages[0].Kind == rowsStage && o.job == nil
	switch {
	case isAtRows && o.record.Batch.cancelling:
		return action.Errorf(action.Invalid, "%s is being cancelled", run.ID).Then("read its status")
	case !isAtRows && (w == nil || run.Busy()):
		return action.Errorf(action.Invalid, "%s needs nothing: its status is %s", run.ID, run.Status).Then("steer only a run that needs input or help")
	case r.At != "" && r.At != run.At:
		return action.Errorf(action.Invalid, "nothing was done: %s has moved on, and waits at %s", run.ID, run.At).Then("read its status first")
	case !isAtRows && r.Row != 0:
		return action.Errorf(action.Invalid, "%s has no rows to decide on", run.ID).Then("leave row out")
	}
	rec := skill.Clone(o.record)
	if !actor.Operator { // An agent does not get another client's laxer gates by taking over its run.
		rec.Actor.Strict, rec.Actor.Allowed = actor.Strict, actor.Allowed
	}
	if isAtRows {
		err = rs.decideRow(ctx, rec, r, rowStatus)
	} else {
		err = rs.decideStep(ctx, &steering{record: rec, by: actor, request: r}, decide)
	}
	if err != nil {
		return err
	}
	rec.noteFrom(actor, r.Note)
	*o.record = *rec
	rs.enqueue(ctx, o)
	return nil
}

func (rs *Runs) decideStep(ctx context.Context, s *steering, decide decision) (err error) {
	if s.Stages[0].Kind != stepsStage && len(s.request.Inputs) > 0 {
		return errFixedSteps
	}
	s.machine, err = rs.Steps.Resume(ctx, &s.Place, s.Actor, rs.patiently)
	if err != nil {
		return err
	}
	outcome, err := decide(ctx, s)
	if err != nil {
		return err
	}
	w := s.Run.Waiting
	if outcome != "" {
		s.log(action.RunStep{At: s.Run.At, Do: fmt.Sprint(w.Step["do"]), What: w.Step.Gist(), Words: w.Words, Outcome: outcome, Text: "by " + s.by.Name})
	}
	for name, value := range s.request.Inputs {
		if s.Run.Inputs[name] != nil {
			s.Run.Inputs[name] = value
		}
	}
	return nil
}

var errFixedSteps = action.Errorf(action.Invalid, "the steps of a rehearsal or a launch cannot be left out or changed").Then("retry or cancel it")

func (rec *record) hasFixedSteps() bool {
	return rec.Stages[0].Kind != stepsStage || rec.Run.Kind == action.KindRehearsal
}

func retryStep(_ context.Context, s *steering) (string, error) {
	if s.Run.Waiting.Reason != action.WaitAsk {
		return "", s.machine.Set(s.request.Inputs)
	}
	s.Run.Done++
	return "answered", s.machine.Answer(s.Run.Waiting, s.request.Inputs)
}

func skipStep(_ context.Context, s *steering) (string, error) {
	if s.hasFixedSteps() {
		return "", errFixedSteps
	}
	s.Run.Done++
	s.Run.Skipped++
	s.notef("%s left out %s: %s", s.by.Name, s.Run.At, s.Run.Waiting.Words)
	if s.request.Remove {
		s.Mender = s.by.Name
		return "removed", cmp.Or(s.machine.Remove(), s.machine.Set(s.request.Inputs))
	}
	s.machine.Skip()
	return "skipped", s.machine.Set(s.request.Inputs)
}

func (rs *Runs) continueRun(ctx context.Context, s *steering) (string, error) {
	r, reason := s.request, s.Run.Waiting.Reason
	replaces := len(r.Steps) > 0 || r.Lesson != ""
	switch {
	case !replaces && (reason == action.WaitAsk || reason == action.WaitHuman):
		return retryStep(ctx, s)
	case !replaces: // A bare continue could be taken for retry or for skip, and one of them would repeat a step.
		return "", action.Errorf(action.Invalid, "%s is stuck on a step, and asks no question", s.Run.ID).Then("%s", s.Run.Next())
	case s.hasFixedSteps():
		return "", errFixedSteps
	}
	s.Mender = s.by.Name
	err := s.machine.Set(r.Inputs)
	if err != nil {
		return "", err
	}
	if r.Lesson == "" {
		return "replaced", s.machine.Replace(ctx, r.Steps)
	}
	shown, err := rs.Lessons.StepsOf(ctx, s.by, r.Lesson, s.Run.Computer, s.machine.Values())
	if err != nil {
		return "", err
	}
	s.Run.Done += len(shown)
	return "replaced", s.machine.ReplaceDone(ctx, shown)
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
	defer rs.schedule(ctx)
	return rs.cancelLocked(ctx, actor, id, note)
}

// cancelLocked is cancel for a caller that holds rs.steering, which is let go while a job ends.
func (rs *Runs) cancelLocked(ctx context.Context, actor action.Actor, id, note string) error {
	for {
		stored, _, err := rs.read(ctx, actor, id)
		o := rs.find(id)
		if err != nil || stored.Run.Ended() || o == nil {
			return err
		}
		job := o.job
		if job == nil {
			err = rs.cancelRows(ctx, o.record)
			if err == nil && !o.record.Run.Ended() {
				o.record.noteFrom(actor, note)
				rs.finish(ctx, o, errCancelled)
			}
			return err
		}

		// The run may come to wait for help before it hears, and is then ended in the next round.
		job.Cancel(errCancelled)
		rs.steering.Unlock()
		err = job.Await(ctx, 0, nil)
		rs.steering.Lock()
		if err != nil {
			return err
		}
	}
}
