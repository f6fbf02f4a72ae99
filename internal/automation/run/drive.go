package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

var (
	errCancelled = action.Errorf(action.Cancelled, "the run was cancelled")
	errShutDown  = action.Errorf(action.OutcomeUnknown, "the daemon was shut down during this step, which may be partly done")
)

// enqueue lets a run go on when its turn comes. The caller holds rs.steering.
func (rs *Runs) enqueue(ctx context.Context, o *openRun) {
	o.record.Run.Status = action.RunQueued
	o.record.Run.Waiting = nil
	o.record.Step = nil
	_ = rs.save(ctx, o) // If that fails, so does the save before the first step.
	rs.schedule(ctx)
}

// schedule gives a job to each run whose turn has come. A run keeps its computer until it ends, so
// that no other changes the screen that it is stuck on. The caller holds rs.steering.
func (rs *Runs) schedule(ctx context.Context) {
	if rs.leaving.Err() != nil {
		return
	}
	for _, o := range rs.inTurn() {
		if o.job == nil && o.record.Batch != nil && len(o.record.Stages) > 0 && o.record.Stages[0].Kind == rowsStage {
			rs.advanceBatch(ctx, o)
		}
	}
	for _, o := range rs.inTurn() {
		if o.job == nil && o.record.Run.Busy() && (len(o.record.Stages) == 0 || o.record.Stages[0].Kind != rowsStage) {
			rs.startJob(o)
		}
	}
}

// inTurn returns the oldest run of each computer, and the runs of rows, which share their batch's turn.
func (rs *Runs) inTurn() []*openRun {
	taken := map[string]bool{}
	return slices.DeleteFunc(rs.unended(), func(o *openRun) bool {
		run := &o.stored.Load().Run
		waits := run.Ended() || taken[run.Computer] && run.Row == 0
		taken[run.Computer] = taken[run.Computer] || !run.Ended()
		return waits
	})
}

func (rs *Runs) startJob(o *openRun) {
	spec := dispatch.JobSpec{ID: o.record.Run.ID, Starter: o.record.Actor}
	o.job = rs.Jobs.Start(rs.life, spec, func(ctx context.Context, job *dispatch.Job) (*action.WaitResult, error) {
		rs.drive(ctx, o)
		rs.steering.Lock()
		defer rs.steering.Unlock()
		rs.Jobs.Forget(job)
		o.job = nil
		rs.schedule(ctx)
		return nil, nil
	})
}

// drive takes a run as far as it goes without help, and stores how it then stands.
func (rs *Runs) drive(ctx context.Context, o *openRun) {
	rec := o.record
	waiting, err := rs.runStages(ctx, o)
	if ctx.Err() != nil && waiting != nil && waiting.Step["do"] == "exec" && (!rec.Run.Launched || rec.Run.Keep) {
		rec.notef("A command that was under way goes on as a job, which process can list and kill.")
	}
	rec.Step = nil
	switch {
	case err == nil && len(rec.Stages) == 0:
		rs.finish(ctx, o, nil)
	case errors.Is(context.Cause(ctx), errCancelled):
		rs.finish(ctx, o, errCancelled)
	case err != nil:
		rs.finish(ctx, o, err)
	case waiting == nil: // A batch has come to its rows; or the daemon is leaving, and the next one goes on from here.
		rec.Run.Status = action.RunQueued
		_ = rs.save(ctx, o)
	case rec.Run.Kind == action.KindRehearsal && (waiting.Reason == action.WaitStepFailed || waiting.Reason == action.WaitCheckFailed):
		rs.finish(ctx, o, waiting.Error)
	case rs.setsAside(ctx, rec, waiting):
		rs.finish(ctx, o, waiting.Error)
	default:
		rec.wait(waiting)
		_ = rs.save(ctx, o) // If that fails, a later daemon finds the run interrupted.
	}
}

// setsAside reports whether a stuck run is a row that can end there, leaving nothing for the next row to begin on.
func (rs *Runs) setsAside(ctx context.Context, rec *record, w *action.Waiting) bool {
	isStuck := w.Reason == action.WaitStepFailed || w.Reason == action.WaitCheckFailed || isCutShort(w)
	return rec.Run.Row > 0 && isStuck && ctx.Err() == nil && (rec.Run.Launched || rs.clearScreen(ctx, rec, isCutShort(w)))
}

// runStages does steps until the run ends, needs someone or is stopped.
func (rs *Runs) runStages(ctx context.Context, o *openRun) (waiting *action.Waiting, err error) {
	defer action.Recover("the run", &err)
	rec := o.record
	m, err := rs.Steps.Resume(context.WithoutCancel(ctx), &rec.Place, rec.Actor, func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		reply, err := rs.patiently(ctx, call)
		rec.Screen.note(call, reply)
		return reply, err
	})
	if err != nil {
		return nil, err
	}
	if rec.Run.Waiting != nil && rec.Stages[0].Kind == stepsStage { // A row that an earlier daemon cut short. Any other stage can be done twice.
		waiting = rec.Run.Waiting
	}
	rec.Run.Waiting = nil
	for err == nil && waiting == nil && len(rec.Stages) > 0 && rec.Stages[0].Kind != rowsStage && ctx.Err() == nil && rs.leaving.Err() == nil {
		rec.Run.Status = action.RunRunning
		waiting, err = rs.advance(ctx, o, m)
	}
	if len(rec.Stages) > 0 && (waiting == nil || waiting.Reason != action.WaitAsk) {
		m.LetGo(ctx)
	}
	return waiting, err
}

// advance does one step. An error ends the run.
func (rs *Runs) advance(ctx context.Context, o *openRun, m *steps.Machine) (*action.Waiting, error) {
	rec, stage := o.record, &o.record.Stages[0]
	if stage.Level != nil {
		rec.Place.Levels, stage.Level = []*steps.Level{stage.Level}, nil
		if _, err := rs.Steps.Resume(context.WithoutCancel(ctx), &rec.Place, rec.Actor, rs.patiently); err != nil {
			return nil, err
		}
	}
	rec.Run.At, rec.Step = stage.Kind, action.Step{"do": stage.Kind}
	if stage.Kind == stepsStage {
		rec.Run.At, rec.Step = m.Next()
	}
	if err := rs.save(ctx, o); err != nil {
		cause := action.Errorf(action.Unavailable, "the step was not begun: %s", action.AsError(err).Message)
		return &action.Waiting{Reason: action.WaitInterrupted, Step: rec.Step, Error: cause}, nil
	}
	if stage.Kind != stepsStage {
		return rs.prepare(ctx, o, stage.Kind)
	}
	turn := m.Step(ctx)
	if turn.Outcome != "" {
		rec.log(turn.RunStep)
	}
	if turn.Waiting != nil {
		turn.Waiting.Words = turn.Words
	} else if turn.Outcome != "" {
		rec.Run.Done++
	}
	if len(rec.Place.Levels) == 0 {
		rec.Stages = rec.Stages[1:]
	}
	return turn.Waiting, nil
}

// prepare does a stage that is no list of steps.
func (rs *Runs) prepare(ctx context.Context, o *openRun, kind string) (*action.Waiting, error) {
	rec, began := o.record, time.Now()
	do := map[string]func(context.Context, *openRun) error{
		launchStage:      rs.launch,
		fingerprintStage: rs.checkFingerprint,
		snapshotStage:    rs.saveSnapshot,
		screenStage:      rs.noteScreen,
	}[kind]
	err := do(ctx, o)
	switch {
	case err == nil:
		rec.log(action.RunStep{At: kind, Do: kind, Outcome: "ok", MS: time.Since(began).Milliseconds()})
		rec.Stages = rec.Stages[1:]
	case action.Is(err, action.HumanInControl):
		return &action.Waiting{Reason: action.WaitHuman, Step: rec.Step, Error: action.AsError(err)}, nil
	case ctx.Err() != nil, action.Is(err, action.Halted), action.Is(err, action.ApprovalRequired):
		return &action.Waiting{Reason: action.WaitInterrupted, Step: rec.Step, Error: action.AsError(cmp.Or(context.Cause(ctx), err))}, nil
	}
	return nil, err
}

// patiently is the gate, for a run that has time to wait out the rate limit.
func (rs *Runs) patiently(ctx context.Context, call *action.Call) (*action.Reply, error) {
	for {
		reply, err := rs.Skills.Call(ctx, call)
		if !action.Is(err, action.RateLimited) {
			return reply, err
		}
		if err := poll.Sleep(ctx, 3*time.Second); err != nil {
			return nil, err
		}
	}
}
