package run

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// finish ends a run, with success if there is no failure. All of it can be done twice.
func (rs *Runs) finish(ctx context.Context, o *openRun, failure error) {
	ctx = context.WithoutCancel(ctx)
	rec, run := o.record, &o.record.Run
	if run.Launched && !run.Keep {
		_, err := rs.call(ctx, rec.Actor, &action.ComputerRequest{Action: "destroy", On: action.On{Computer: run.Computer}})
		if err == nil {
			rec.notef("Its computer is destroyed. keep would have kept it.")
		} else if !action.Is(err, action.NotFound) {
			rec.notef("Its computer %s could not be destroyed: %s", run.Computer, action.AsError(err).Message)
		}
	}
	if err := rs.proposeFixes(ctx, rec); err != nil {
		rec.notef("The mended steps could not be kept as a fix: %s", action.AsError(err).Message)
	}
	run.Waiting = nil
	switch failure {
	case nil:
		run.Status, run.At, run.Outputs = action.RunSucceeded, "", rec.Place.Outputs
	case errCancelled: //nolint:errorlint // It is never wrapped.
		run.Status = action.RunCancelled
	default:
		run.Status, run.Error = action.RunFailed, action.AsError(failure)
	}
	if run.Kind == action.KindRehearsal && run.Status != action.RunCancelled {
		verdict := &action.Rehearsal{Run: run.ID, Passed: failure == nil, Time: skill.Now()}
		if failure != nil {
			verdict.Problem = "at " + run.At + ": " + run.Error.Message
			rs.Scrub(verdict)
			verdict.Problem = action.Shorten(verdict.Problem, 500)
		}
		if err := rs.mark(ctx, run, func(v *action.SkillVersion) { v.Rehearsal = verdict }); err != nil {
			rec.notef("The verdict could not be stored: %s", action.AsError(err).Message)
		}
	}
	if err := rs.save(ctx, o); err != nil {
		slog.Error("the end of a run was not stored", "run", run.ID, "error", err)
	}
}

// mark changes what is known of the version that a run is of.
func (rs *Runs) mark(ctx context.Context, run *action.SkillRun, change func(*action.SkillVersion)) error {
	_, err := rs.Skills.Change(ctx, run.Skill, "", func(s *skill.Record) { change(&s.Versions[run.Version-1]) })
	return err
}

// proposeFixes proposes one version for each that the run has mended.
func (rs *Runs) proposeFixes(ctx context.Context, rec *record) (failure error) {
	byVersion := map[string][]steps.Fix{}
	for _, fix := range rec.Place.Fixes {
		key := fmt.Sprint(fix.Skill, " ", fix.Version)
		byVersion[key] = append(byVersion[key], fix)
	}
	for _, key := range slices.Sorted(maps.Keys(byVersion)) {
		proposed, err := rs.Skills.ProposeFix(ctx, rec.Actor, rec.Run.ID, byVersion[key])
		failure = cmp.Or(failure, err)
		if proposed != nil {
			rec.Run.Fixes = append(rec.Run.Fixes, *proposed)
		}
	}
	return failure
}
