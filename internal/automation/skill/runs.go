package skill

import (
	"context"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/store"
)

const (
	// keptRuns bounds the runs that have ended, and openRuns those that have not.
	keptRuns, openRuns = 500, 100
	listedRuns         = 100
	keptLog            = 200
)

// record is all that a run needs in order to go on.
type record struct {
	Run   action.SkillRun `json:"run"`
	Actor action.Actor    `json:"actor"`
	// Stages holds what is left to do. The first may be under way.
	Stages []stage     `json:"stages,omitempty"`
	Place  steps.Place `json:"place"`
	// Step is stored before it is begun, so that no later daemon does it again by itself.
	Step action.Step `json:"step,omitempty"`
}

// stage is a part of a run.
type stage struct {
	Kind string `json:"kind"`
	// Level holds its steps, until they are begun.
	Level *steps.Level `json:"level,omitempty"`
}

const launchStage, fingerprintStage, stepsStage = "launch", "fingerprint", "steps"

// live is a run that has not ended.
type live struct {
	// record belongs to the goroutine that drives the run while cancel is set, and otherwise to whoever holds Library.steering.
	// Only it may hold the value of a secret.
	record *record
	// launch holds a caller's own arguments for the run's computer, which are not stored.
	launch *action.Call

	// Library.mu guards the rest.
	stored *record
	cancel context.CancelCauseFunc
}

// keep stores a run, and tells those who follow it. They hear of it even if it cannot be stored.
func (l *Library) keep(ctx context.Context, v *live) error {
	ctx = context.WithoutCancel(ctx)
	v.record.Run.Updated = now()
	stored := copyOf(v.record)
	l.opts.Scrub(stored)
	run := &stored.Run
	if run.Ended() {
		stored.Stages, stored.Place, stored.Step = nil, steps.Place{}, nil
	}
	_, err := l.db.ExecContext(ctx, "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?)", run.ID, run.Ended(), run.Created.UnixMilli(), encode(stored))
	if err == nil && run.Ended() {
		_, _ = l.db.ExecContext(ctx, "DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE ended AND id != ? ORDER BY created DESC LIMIT -1 OFFSET ?)", run.ID, keptRuns)
	}
	l.mu.Lock()
	if v.stored, l.open[run.ID] = stored, v; !run.Busy() {
		v.cancel = nil
	}
	if run.Ended() && err == nil {
		delete(l.open, run.ID)
	}
	close(l.changed)
	l.changed = make(chan struct{})
	l.mu.Unlock()
	l.announce(run.ID, run.Computer)
	if err != nil {
		return action.Errorf(action.Unavailable, "the run cannot be stored: %v", err).Then("free disk space")
	}
	return nil
}

// recover takes up the runs that an earlier daemon left.
func (l *Library) recover(ctx context.Context) error {
	left, err := store.Records[record](ctx, l.db, "SELECT record FROM runs WHERE NOT ended ORDER BY created")
	for _, rec := range left {
		v := &live{record: rec, stored: copyOf(rec)}
		l.open[rec.Run.ID] = v
		// Neither use nor ask does anything by itself.
		if do := rec.Step["do"]; rec.Run.Busy() && do != nil && do != "use" && do != "ask" {
			rec.wait(&action.Waiting{Reason: action.WaitInterrupted, Step: rec.Step,
				Error: action.Errorf(action.OutcomeUnknown, "the daemon ended during this step, which may be done, partly done, still going on, or not begun")})
			_ = l.keep(ctx, v) // If that fails, the next daemon comes to the same conclusion.
		}
	}
	return err
}

func (rec *record) wait(w *action.Waiting) {
	rec.Run.Status, rec.Run.Waiting = action.RunNeedsHelp, w
	if w.Reason == action.WaitAsk {
		rec.Run.Status = action.RunNeedsInput
	}
}

func (rec *record) log(line action.RunStep) {
	rec.Run.Log = append(rec.Run.Log[max(len(rec.Run.Log)-keptLog+1, 0):], line)
}

// stored returns a run as it is stored, which no one may change, and a channel that is closed when any run has changed.
func (l *Library) stored(ctx context.Context, actor action.Actor, id string) (rec *record, changed <-chan struct{}, _ error) {
	l.mu.Lock()
	if changed = l.changed; l.open[id] != nil {
		rec = l.open[id].stored
	}
	l.mu.Unlock()
	if rec == nil {
		found, err := store.Records[record](ctx, l.db, "SELECT record FROM runs WHERE id = ?", id)
		if err != nil {
			return nil, nil, err
		}
		if len(found) > 0 {
			rec = found[0]
		}
	}
	if rec == nil || !actor.Follows(rec.Actor) {
		return nil, nil, action.Errorf(action.NotFound, "there is no run %s", action.Quote(action.Shorten(id, 60))).Then("list the runs; the last %d that ended are kept", keptRuns)
	}
	return rec, changed, nil
}

// follow returns a run once it has ended or needs someone, or as it stands after limit.
func (l *Library) follow(ctx context.Context, call *action.Call, id string, limit time.Duration) (*action.SkillRun, error) {
	if call.Budget.Patience > 0 {
		limit = min(limit, call.Budget.Patience)
	}
	enough := time.After(limit)
	for at, over := "", limit == 0; ; {
		rec, changed, err := l.stored(ctx, call.Actor, id)
		if err != nil {
			return nil, err
		}
		if over || !rec.Run.Busy() {
			return copyOf(&rec.Run), nil
		}
		if rec.Run.At != at {
			at = rec.Run.At
			call.Report(at, float64(rec.Run.Done)/float64(rec.Run.Done+10))
		}
		select {
		case <-changed:
		case <-enough:
			over = true
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// unended returns the runs that have not ended, newest first.
func (l *Library) unended() (all []*record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, v := range l.open {
		all = append(all, v.stored)
	}
	slices.SortFunc(all, func(a, b *record) int { return b.Run.Created.Compare(a.Run.Created) })
	return all
}

func (l *Library) runs(ctx context.Context, actor action.Actor, r *action.SkillRequest) (*action.SkillResult, error) {
	all := l.unended()
	ended, err := store.Records[record](ctx, l.db, "SELECT json_remove(record, '$.run.log', '$.run.outputs') FROM runs WHERE ended ORDER BY created DESC")
	result, listed := &action.SkillResult{}, map[string]bool{}
	for _, rec := range append(all, ended...) {
		run := rec.Run
		if len(result.Runs) < listedRuns && !listed[run.ID] && actor.Follows(rec.Actor) && (r.Name == "" || r.Name == run.Skill) && (r.Status == "" || r.Status == run.Status) {
			run.Log, listed[run.ID] = nil, true
			result.Runs = append(result.Runs, *copyOf(&run))
		}
	}
	if len(result.Runs) == 0 {
		result.Summary = "There are no such runs."
	}
	return result, err
}
