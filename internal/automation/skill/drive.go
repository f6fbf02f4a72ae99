package skill

import (
	"cmp"
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

var (
	errCancelled = action.Errorf(action.Cancelled, "the run was cancelled")
	errShutDown  = action.Errorf(action.OutcomeUnknown, "the daemon was shut down during this step, which may be partly done")
)

// proceed queues a run that nothing drives. The caller holds l.steering.
func (l *Library) proceed(ctx context.Context, v *live) {
	run := &v.record.Run
	run.Status, run.Waiting, v.record.Step = action.RunQueued, nil, nil
	// If it cannot be stored, the driver finds that too, and stops before its first step.
	_ = l.keep(ctx, v)
	own, cancel := context.WithCancelCause(l.life)
	l.mu.Lock()
	defer l.mu.Unlock()
	v.cancel = cancel
	before, done := l.last[run.Computer], make(chan struct{})
	l.last[run.Computer] = done
	computer := run.Computer
	l.working.Go(func() {
		defer cancel(nil)
		l.drive(own, v, before)
		if before != nil {
			<-before // A run that was cancelled in the queue must not let the next one jump it.
		}
		close(done)
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.last[computer] == done {
			delete(l.last, computer)
		}
	})
}

// drive takes a run as far as it goes without help, once the one before it on its computer has stopped.
func (l *Library) drive(ctx context.Context, v *live, before <-chan struct{}) {
	rec := v.record
	defer func() {
		if bug := recover(); bug != nil {
			slog.Error("a run panicked", "panic", bug, "stack", string(debug.Stack()))
			l.finish(ctx, v, action.Errorf(action.Failed, "the run hit a bug in Cubicle: %v", bug).Then("please report it"))
		}
	}()
	if before != nil {
		select {
		case <-before:
		case <-ctx.Done():
		}
	}
	m, err := l.opts.Steps.Resume(context.WithoutCancel(ctx), &rec.Place, rec.Actor, l.patiently)
	var waiting *action.Waiting
	for err == nil && waiting == nil && len(rec.Stages) > 0 && ctx.Err() == nil && l.leaving.Err() == nil {
		rec.Run.Status = action.RunRunning
		waiting, err = l.advance(ctx, v, m)
	}
	if m != nil && len(rec.Stages) > 0 && (waiting == nil || waiting.Reason != action.WaitAsk) {
		m.LetGo(ctx)
	}
	if ctx.Err() != nil && waiting != nil && waiting.Step["do"] == "exec" && (!rec.Run.Launched || rec.Run.Keep) {
		rec.Run.Notes = append(rec.Run.Notes, "A command that was under way goes on as a job, which process can list and kill.")
	}
	switch rec.Step = nil; {
	case err == nil && len(rec.Stages) == 0:
		l.finish(ctx, v, nil)
	case context.Cause(ctx) == errCancelled: //nolint:errorlint // It is never wrapped.
		l.finish(ctx, v, errCancelled)
	case err != nil:
		l.finish(ctx, v, err)
	case waiting == nil: // The daemon is leaving, and the next one goes on from here.
		rec.Run.Status = action.RunQueued
		_ = l.keep(ctx, v)
	case rec.Run.Kind == action.KindRehearsal && (waiting.Reason == action.WaitStepFailed || waiting.Reason == action.WaitCheckFailed):
		l.finish(ctx, v, waiting.Error)
	default:
		rec.wait(waiting)
		_ = l.keep(ctx, v) // If that fails, a later daemon finds the run interrupted.
	}
}

// advance does one step. An error ends the run.
func (l *Library) advance(ctx context.Context, v *live, m *steps.Machine) (*action.Waiting, error) {
	rec, stage := v.record, &v.record.Stages[0]
	if stage.Level != nil {
		rec.Place.Levels, stage.Level = []*steps.Level{stage.Level}, nil
		if _, err := l.opts.Steps.Resume(context.WithoutCancel(ctx), &rec.Place, rec.Actor, l.patiently); err != nil {
			return nil, err
		}
	}
	if rec.Run.At, rec.Step = stage.Kind, (action.Step{"do": stage.Kind}); stage.Kind == stepsStage {
		rec.Run.At, rec.Step = m.Next()
	}
	if err := l.keep(ctx, v); err != nil {
		return &action.Waiting{Reason: action.WaitInterrupted, Step: rec.Step, Error: action.Errorf(action.Unavailable, "the step was not begun: %s", action.AsError(err).Message)}, nil
	}
	if stage.Kind != stepsStage {
		return l.prepare(ctx, v, stage.Kind)
	}
	turn := m.Step(ctx)
	if turn.Outcome != "" {
		rec.log(turn.RunStep)
	}
	if turn.Outcome != "" && turn.Waiting == nil {
		rec.Run.Done++
	}
	if len(rec.Place.Levels) == 0 {
		rec.Stages = rec.Stages[1:]
	}
	return turn.Waiting, nil
}

// prepare does a stage that is no list of steps.
func (l *Library) prepare(ctx context.Context, v *live, kind string) (*action.Waiting, error) {
	rec, began, do := v.record, time.Now(), l.launch
	if kind == fingerprintStage {
		do = l.checkFingerprint
	}
	skill, err := l.Find(ctx, rec.Run.Skill, rec.Run.Version)
	if err == nil {
		err = do(ctx, v, skill.Spec.Environment)
	}
	switch {
	case err == nil:
		rec.log(action.RunStep{At: kind, Do: kind, Outcome: "ok", MS: time.Since(began).Milliseconds()})
		rec.Stages = rec.Stages[1:]
	case ctx.Err() != nil, action.Is(err, action.Halted), action.Is(err, action.ApprovalRequired):
		return &action.Waiting{Reason: action.WaitInterrupted, Step: rec.Step, Error: action.AsError(cmp.Or(context.Cause(ctx), err))}, nil
	}
	return nil, err
}

// patiently is the gate, for a run that has time to wait out the rate limit.
func (l *Library) patiently(ctx context.Context, call *action.Call) (*action.Reply, error) {
	for {
		reply, err := l.carryOut(ctx, call)
		if !action.Is(err, action.RateLimited) {
			return reply, err
		}
		if err := poll.Sleep(ctx, 3*time.Second); err != nil {
			return nil, err
		}
	}
}
