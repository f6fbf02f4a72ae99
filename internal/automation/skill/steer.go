package skill

import (
	"context"
	"fmt"

	"github.com/cubicle-computer/cubicle/action"
)

func (l *Library) liveRun(id string) *live {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.open[id]
}

func (rec *record) note(actor action.Actor, text string) {
	if text != "" && len(rec.Run.Notes) < keptLog {
		rec.Run.Notes = append(rec.Run.Notes, fmt.Sprintf("Note from %s: %s", actor.Name, action.Quote(text)))
	}
}

// steer carries out continue, retry and skip. If it refuses, the run is as it was.
func (l *Library) steer(ctx context.Context, actor action.Actor, r *action.SkillRequest) error {
	l.steering.Lock()
	defer l.steering.Unlock()
	stored, _, err := l.stored(ctx, actor, r.Run)
	if err != nil {
		return err
	}
	w, run := stored.Run.Waiting, &stored.Run
	if w == nil {
		return action.Errorf(action.Invalid, "%s needs nothing: its status is %s", run.ID, run.Status).
			Then("steer only a run that needs input or help")
	}
	v := l.liveRun(r.Run)
	rec := copyOf(v.record)
	if !actor.Operator { // An agent does not get another client's laxer gates by taking over its run.
		rec.Actor.Strict, rec.Actor.Allowed = actor.Strict, actor.Allowed
	}
	m, err := l.opts.Steps.Resume(ctx, &rec.Place, rec.Actor, l.patiently)
	if err != nil {
		return err
	}
	asks, replaces, skips := w.Reason == action.WaitAsk, len(r.Steps) > 0, r.Action == "skip"
	line := action.RunStep{At: run.At, Do: fmt.Sprint(w.Step["do"]), What: w.Step.Gist(), Text: "by " + actor.Name}
	switch {
	case rec.Stages[0].Kind != stepsStage && (replaces || skips || len(r.Inputs) > 0), run.Kind == action.KindRehearsal && (replaces || skips):
		err = action.Errorf(action.Invalid, "the steps of a rehearsal or a launch cannot be left out or changed").Then("retry or cancel it")
	case replaces:
		line.Outcome = "replaced"
		if err = m.Set(r.Inputs); err == nil {
			err = m.Replace(ctx, r.Steps)
		}
	case skips:
		m.Skip()
		line.Outcome, err = "skipped", m.Set(r.Inputs)
	case asks:
		line.Outcome, err = "answered", m.Answer(v.record.Run.Waiting, r.Inputs)
	case r.Action == "continue" && w.Reason != action.WaitHuman:
		// A bare continue could be taken for either, and one of them would repeat a step.
		err = action.Errorf(action.Invalid, "%s is stuck on a step, and asks no question", run.ID).Then("%s", run.Next())
	case len(r.Inputs) > 0:
		err = m.Set(r.Inputs)
	}
	if err != nil {
		return err
	}
	if line.Outcome != "" {
		rec.log(line)
	}
	if line.Outcome == "skipped" || line.Outcome == "answered" {
		rec.Run.Done++
	}
	rec.note(actor, r.Note)
	v.record = rec
	l.proceed(ctx, v)
	return nil
}

// cancel ends a run. One that has ended is left as it is.
func (l *Library) cancel(ctx context.Context, actor action.Actor, id, note string) error {
	l.steering.Lock()
	defer l.steering.Unlock()
	for {
		stored, changed, err := l.stored(ctx, actor, id)
		if err != nil || stored.Run.Ended() {
			return err
		}
		v := l.liveRun(id)
		if !stored.Run.Busy() {
			v.record.note(actor, note)
			l.finish(ctx, v, errCancelled)
			return nil
		}
		l.mu.Lock()
		if v != nil && v.cancel != nil {
			v.cancel(errCancelled)
		}
		l.mu.Unlock()
		// The run may come to wait for help before it hears, and is then ended here.
		select {
		case <-changed:
		case <-l.life.Done():
			return action.Errorf(action.Unavailable, "the daemon is being shut down").Then("cancel the run again")
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
