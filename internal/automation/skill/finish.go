package skill

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// finish ends a run, with success if there is no failure. All of it can be done twice.
func (l *Library) finish(ctx context.Context, v *live, failure error) {
	ctx = context.WithoutCancel(ctx)
	rec, run := v.record, &v.record.Run
	notef := func(format string, args ...any) { run.Notes = append(run.Notes, fmt.Sprintf(format, args...)) }
	if run.Launched && !run.Keep {
		_, err := l.call(ctx, rec.Actor, &action.ComputerRequest{Action: "destroy", On: action.On{Computer: run.Computer}})
		if err == nil {
			notef("Its computer is destroyed. keep would have kept it.")
		} else if !action.Is(err, action.NotFound) {
			notef("Its computer %s could not be destroyed: %s", run.Computer, action.AsError(err).Message)
		}
	}
	if err := l.proposeFixes(ctx, rec); err != nil {
		notef("The mended steps could not be kept as a fix: %s", action.AsError(err).Message)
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
		verdict := &action.Rehearsal{Run: run.ID, Passed: failure == nil, Time: now()}
		if failure != nil {
			verdict.Problem = action.Shorten(l.scrubbed("at "+run.At+": "+run.Error.Message), 500)
		}
		if err := l.mark(ctx, run.Skill, run.Version, func(v *action.SkillVersion) { v.Rehearsal = verdict }); err != nil {
			notef("The verdict could not be stored: %s", action.AsError(err).Message)
		}
	}
	if err := l.keep(ctx, v); err != nil {
		slog.Error("the end of a run was not stored", "run", run.ID, "error", err)
	}
}

// mark changes what is known of a version.
func (l *Library) mark(ctx context.Context, name string, version int, change func(*action.SkillVersion)) error {
	_, err := l.update(ctx, name, func(s *shelf) error {
		change(&s.Versions[version-1])
		return nil
	})
	return err
}

// proposeFixes proposes one version for each that the run has mended.
func (l *Library) proposeFixes(ctx context.Context, rec *record) (failure error) {
	for i, fix := range rec.Place.Fixes {
		mended, first := map[string][]action.Step{}, true
		for j, other := range rec.Place.Fixes {
			if other.Skill == fix.Skill && other.Version == fix.Version {
				mended[other.Procedure], first = other.Steps, first && j >= i
			}
		}
		if !first {
			continue
		}
		proposed, err := l.proposeFix(ctx, rec.Actor, fix.Skill, fix.Version, mended, rec.Run.ID)
		if failure = cmp.Or(failure, err); proposed != nil {
			rec.Run.Fixes = append(rec.Run.Fixes, *proposed)
		}
	}
	return failure
}

// proposeFix saves a version in which some procedures of one version have other steps.
// If a version with that content exists, it returns that one, or nil if it was rejected.
func (l *Library) proposeFix(ctx context.Context, actor action.Actor, name string, version int, mended map[string][]action.Step, run string) (*action.SkillVersion, error) {
	s, err := l.shelf(ctx, name)
	if err != nil {
		return nil, err
	}
	want, err := l.content(ctx, name, version)
	if err != nil {
		return nil, err
	}
	for procedure, p := range want.Spec.Procedures {
		if mended[procedure] != nil {
			p.Steps = mended[procedure]
			want.Spec.Procedures[procedure] = p
		}
	}
	wanted := encode(copyOf(want))
	for _, v := range s.Versions[version-1:] {
		switch other, err := l.content(ctx, name, v.Version); {
		case err != nil:
			return nil, err
		case encode(other) != wanted:
		case v.Version == version || v.State == action.VersionRejected:
			return nil, nil
		default:
			return &v, nil
		}
	}
	return l.Save(ctx, steps.AsAgent(actor), Draft{Name: name, Base: version, Spec: want.Spec, State: action.VersionProposed, Source: action.SourceFix, Run: run,
		Note: "Mends the steps of " + strings.Join(slices.Sorted(maps.Keys(mended)), ", ") + "."})
}
