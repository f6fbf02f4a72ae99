package run

import (
	"cmp"
	"context"
	"errors"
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
	switch {
	case rec.Batch != nil:
		rs.releaseBatch(ctx, rec)
	case run.Row > 0 && failure == nil: // The next row goes on there.
	case run.Launched && !run.Keep:
		failure = rs.destroy(ctx, rec, run.Computer, failure)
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
			rs.Skills.Scrub(verdict)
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

// destroy removes a computer that a run has made. It returns the run's failure, if any, with advice that needs no such computer.
func (rs *Runs) destroy(ctx context.Context, rec *record, computer string, failure error) error {
	_, err := rs.call(ctx, rec.Actor, &action.ComputerRequest{Action: "destroy", On: action.On{Computer: computer}})
	switch {
	case action.Is(err, action.NotFound):
		return failure
	case err != nil:
		rec.notef("Its computer %s could not be destroyed: %s", computer, action.AsError(err).Message)
		return failure
	}
	rec.notef("Its computer is destroyed, since the run was not asked to keep it.")
	if failure == nil || errors.Is(failure, errCancelled) || len(rec.Stages) == 0 || rec.Stages[0].Kind != stepsStage {
		return failure
	}
	e := action.AsError(failure)
	return action.Errorf(e.Code, "%s", e.Message).Then("mend the skill; to see the computer as the step left it, start again with keep")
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
		proposed, err := rs.Skills.ProposeFix(ctx, action.Actor{Name: cmp.Or(rec.Mender, rec.Actor.Name)}, rec.Run.ID, byVersion[key])
		failure = cmp.Or(failure, err)
		if proposed != nil {
			rec.Run.Fixes = append(rec.Run.Fixes, *proposed)
		}
	}
	return failure
}
