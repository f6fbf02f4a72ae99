package run

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// keptRuns bounds the runs that have ended, and openRuns those that have not. keptLog bounds a run's log and its notes.
const keptRuns, openRuns, keptLog = 500, 100, 200

// The values of the column ended. Rows are counted apart, so that a long batch does not push other runs out.
const (
	isOpen = iota
	hasEnded
	rowHasEnded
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
	// Mender names who last changed its steps.
	Mender string `json:"mender,omitempty"`
	// Batch is set for a batch. Snapshot, which its computer is forked from, and Screen are for the run of a row.
	Batch    *batch  `json:"batch,omitempty"`
	Snapshot string  `json:"snapshot,omitempty"`
	Screen   *screen `json:"screen,omitempty"`
}

// stage is a part of a run.
type stage struct {
	Kind string `json:"kind"`
	// Level holds its steps, until they are begun.
	Level *steps.Level `json:"level,omitempty"`
}

// The kinds of [stage].
const (
	launchStage      = "launch"
	fingerprintStage = "fingerprint"
	snapshotStage    = "snapshot"
	screenStage      = "screen"
	stepsStage       = "steps"
	// rowsStage has no job of its own: [Runs.schedule] moves it on.
	rowsStage = "rows"
)

// openRun is a run that has not ended.
type openRun struct {
	// record belongs to the run's job while that keeps it busy, and otherwise to whoever holds Runs.steering.
	// Only it may hold the value of a secret.
	record *record
	// job drives the run, if anything does. Runs.steering guards it.
	job *dispatch.Job
	// launch holds a caller's own arguments for the run's computer, which are not stored.
	launch *action.Call
	// stored is the record as it was last stored. No one may change it.
	stored atomic.Pointer[record]
}

// save stores a run, and tells those who follow it. They hear of it even if it cannot be stored.
func (rs *Runs) save(ctx context.Context, o *openRun) error {
	ctx = context.WithoutCancel(ctx)
	o.record.Run.Updated = skill.Now()
	stored := skill.Clone(o.record)
	rs.Skills.Scrub(stored)
	run := &stored.Run
	state := isOpen
	if run.Ended() {
		state = hasEnded
		stored = &record{Run: *run, Actor: stored.Actor}
	}
	if run.Ended() && run.Row > 0 {
		state = rowHasEnded
	}
	_, err := rs.Skills.DB.ExecContext(ctx, "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?)", run.ID, state, run.Created.UnixMilli(), action.JSON(stored))
	if err == nil && run.Ended() {
		const prune = "DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE ended = ? AND id != ? ORDER BY created DESC LIMIT -1 OFFSET ?)"
		_, _ = rs.Skills.DB.ExecContext(ctx, prune, state, run.ID, keptRuns)
	}

	rs.mu.Lock()
	if o.stored.Swap(stored) == nil {
		rs.open = append(rs.open, o)
	}
	if run.Ended() && err == nil {
		rs.open = slices.DeleteFunc(rs.open, func(other *openRun) bool { return other == o })
	}
	close(rs.changed)
	rs.changed = make(chan struct{})
	rs.mu.Unlock()
	rs.Skills.Events.Publish(action.Event{Kind: action.EventSkill, Text: run.ID, Computer: run.Computer})
	if err != nil {
		return action.Errorf(action.Unavailable, "the run cannot be stored: %s", action.AsError(err).Message).Then("free disk space")
	}
	return nil
}

// load takes up the runs that an earlier daemon left.
func (rs *Runs) load(ctx context.Context) error {
	left, err := store.Records[record](ctx, rs.Skills.DB, "SELECT record FROM runs WHERE NOT ended ORDER BY created")
	for _, rec := range left {
		// Neither use nor ask does anything by itself.
		do := rec.Step["do"]
		if rec.Run.Busy() && do != nil && do != "use" && do != "ask" {
			cause := action.Errorf(action.OutcomeUnknown, "the daemon ended during this step, which may be done, partly done, still going on, or not begun")
			rec.wait(&action.Waiting{Reason: action.WaitInterrupted, Step: rec.Step, Error: cause})
		}
		if rec.Run.Row > 0 && isCutShort(rec.Run.Waiting) {
			rec.Run.Status = action.RunQueued // Its job sets it aside, so that the other rows go on.
		}
		_ = rs.save(ctx, &openRun{record: rec}) // If that fails, the next daemon comes to the same conclusion.
	}
	return err
}

// isCutShort reports whether a run waits at a step of which it is not known how far it got.
func isCutShort(w *action.Waiting) bool {
	return w != nil && w.Error != nil && w.Error.Code == action.OutcomeUnknown
}

// read returns a run as it is stored, which no one may change, and a channel that is closed when any run has changed.
func (rs *Runs) read(ctx context.Context, actor action.Actor, id string) (_ *record, changed <-chan struct{}, err error) {
	rs.mu.Lock()
	changed = rs.changed
	rs.mu.Unlock()
	var found *record
	if o := rs.find(id); o != nil {
		found = o.stored.Load()
	} else {
		found, err = store.Record[record](ctx, rs.Skills.DB, "SELECT record FROM runs WHERE id = ?", id)
	}
	if err != nil {
		return nil, nil, err
	}
	if found == nil || !actor.Follows(found.Actor) {
		return nil, nil, action.Errorf(action.NotFound, "there is no run %s", action.Quote(action.Shorten(id, 60))).
			Then("list the runs; the last %d that ended are kept", keptRuns)
	}
	return found, changed, nil
}

func (rec *record) wait(w *action.Waiting) {
	rec.Run.Status, rec.Run.Waiting = action.RunNeedsHelp, w
	if w.Words == "" && w.Step != nil {
		w.Words = w.Step.Words()
	}
	if w.Reason == action.WaitAsk {
		rec.Run.Status = action.RunNeedsInput
	}
}

func (rec *record) log(line action.RunStep) {
	rec.Run.Log = append(rec.Run.Log[max(len(rec.Run.Log)-keptLog+1, 0):], line)
}

func (rec *record) notef(format string, args ...any) {
	if len(rec.Run.Notes) < keptLog {
		rec.Run.Notes = append(rec.Run.Notes, fmt.Sprintf(format, args...))
	}
}

// noteFrom adds a caller's own note, if there is one.
func (rec *record) noteFrom(actor action.Actor, text string) {
	if text != "" {
		rec.notef("Note from %s: %s", actor.Name, action.Quote(text))
	}
}
