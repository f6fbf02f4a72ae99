package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/store"
)

const listedRuns = 100

// follow returns a run once it has ended or needs someone, or as it stands after limit.
func (rs *Runs) follow(ctx context.Context, call *action.Call, id string, limit time.Duration) (*action.SkillRun, error) {
	if call.Budget.Patience > 0 {
		limit = min(limit, call.Budget.Patience)
	}
	expired := time.After(limit)
	for at, over := "", limit == 0; ; {
		rec, changed, err := rs.read(ctx, call.Actor, id)
		if err != nil {
			return nil, err
		}
		if over || !rec.Run.Busy() {
			return rs.describe(call.Actor, rec), nil
		}
		stage, total := rec.Run.At, rec.Run.Done+10
		if rec.Run.Rows != nil {
			stage, total = fmt.Sprintf("%d of %d rows", rec.Run.Done, len(rec.Run.Rows)), len(rec.Run.Rows)
		}
		if stage != at {
			at = stage
			call.Report(at, float64(rec.Run.Done)/float64(total))
		}
		select {
		case <-changed:
		case <-expired:
			over = true
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// holder returns the earlier run that keeps a queued one from its computer, or nil.
func (rs *Runs) holder(run *action.SkillRun) *record {
	for _, o := range rs.unended() {
		first := o.stored.Load()
		if first.Run.ID == run.ID || run.Row > 0 || run.Status != action.RunQueued {
			return nil
		}
		if first.Run.Computer == run.Computer {
			return first
		}
	}
	return nil
}

// describe returns a copy of a run, which says what it is queued behind.
func (rs *Runs) describe(actor action.Actor, rec *record) *action.SkillRun {
	run := skill.Clone(&rec.Run)
	holder := rs.holder(run)
	if holder != nil && actor.Follows(holder.Actor) {
		run.Notes = append(run.Notes, "It begins when this run has ended, or is cancelled: "+holder.Run.Line()+".")
	}
	return run
}

// report follows a run for as long as a request says, or else for usual.
func (rs *Runs) report(ctx context.Context, call *action.Call, r *action.SkillRequest, id string, usual time.Duration) (*action.SkillResult, error) {
	if r.Wait != nil {
		usual = r.Wait.Or(0)
	}
	run, err := rs.follow(ctx, call, id, usual)
	return &action.SkillResult{Run: run}, err
}

func (rs *Runs) status(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	result, err := rs.report(ctx, call, r, r.Run, 0)
	if err == nil && r.Part == "table" {
		result.Table = result.Run.CSV()
	}
	return result, err
}

func (rs *Runs) wait(ctx context.Context, call *action.Call, r *action.WaitRequest) (*action.Reply, error) {
	began := time.Now()
	run, err := rs.follow(ctx, call, r.JobID(), r.Limit(call.Budget))
	if err != nil {
		return nil, err
	}
	if run.Busy() {
		return nil, action.Errorf(action.Timeout, "%s", run.Line()).Then("wait for it again")
	}
	shown, summary := &action.SkillResult{Run: run}, "the run needs you."
	if run.Ended() {
		summary = "the run has ended."
	}
	rs.Skills.Paginate(shown, 0, call.Budget)
	return &action.Reply{Result: &action.WaitResult{WaitedMS: time.Since(began).Milliseconds(), Summary: summary + "\n" + shown.Text(), SkillRun: run}}, nil
}

func (rs *Runs) list(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	all := rs.visibleTo(call.Actor)
	const query = "SELECT json_remove(record, '$.run.log', '$.run.outputs') FROM runs WHERE ended = ? ORDER BY created DESC"
	ended, err := store.Records[record](ctx, rs.Skills.DB, query, hasEnded)
	result, listed := &action.SkillResult{}, map[string]bool{}
	for _, rec := range append(all, ended...) {
		run := rec.Run
		matches := cmp.Or(r.Name, run.Skill) == run.Skill && cmp.Or(r.Status, run.Status) == run.Status
		if matches && len(result.Runs) < listedRuns && !listed[run.ID] && call.Actor.Follows(rec.Actor) {
			run.Log, run.Rows = nil, statusesOf(run.Rows)
			listed[run.ID] = true
			result.Runs = append(result.Runs, *skill.Clone(&run))
		}
	}
	if len(result.Runs) == 0 {
		result.Summary = "There are no such runs."
	}
	return result, err
}

// statusesOf keeps what a list shows of rows.
func statusesOf(rows []action.RunRow) (short []action.RunRow) {
	for _, row := range rows {
		short = append(short, action.RunRow{Row: row.Row, Line: row.Line, Status: row.Status})
	}
	return short
}

// visibleTo returns the runs that have not ended and that a caller may know of, newest first.
func (rs *Runs) visibleTo(actor action.Actor) (all []*record) {
	for _, o := range slices.Backward(rs.unended()) {
		if rec := o.stored.Load(); actor.Follows(rec.Actor) {
			all = append(all, rec)
		}
	}
	return all
}

// Inbox lists the runs that wait for someone.
func (rs *Runs) Inbox(actor action.Actor) (items []action.InboxItem) {
	for _, rec := range rs.visibleTo(actor) {
		run, w := &rec.Run, rec.Run.Waiting
		item := action.InboxItem{Skill: run.Skill, Version: run.Version, Run: run.ID, Computer: run.Computer, Next: run.Next(), Time: run.Updated}
		switch {
		case w == nil:
			continue
		case w.Reason == action.WaitRows:
			item.Kind, item.Title = action.InboxNeedsHelp, fmt.Sprintf("In the %s, %s", run.Title(), w.Error.Message)
		case w.Reason == action.WaitAsk:
			item.Kind = action.InboxNeedsInput
			item.Title = fmt.Sprintf("%s asks: %s", run.Title(), action.Quote(action.Shorten(w.Question, 300)))
		default:
			item.Kind = action.InboxNeedsHelp
			item.Title = fmt.Sprintf("%s is stuck at %s: %s", run.Title(), run.At, action.Shorten(w.Error.Message, 200))
		}
		items = append(items, item)
	}
	return items
}
