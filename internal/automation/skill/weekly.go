package skill

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const week = 7 * 24 * time.Hour

func (l *Library) setWeekly(ctx context.Context, actor action.Actor, r *action.SkillRequest) (*action.SkillResult, error) {
	var next *weekly
	summary := r.Name + " is not rehearsed weekly."
	if !r.Off {
		// What would keep it from starting is best heard now.
		current, err := l.Find(ctx, r.Name, 0)
		if err == nil {
			_, err = l.planRehearsal(ctx, actor, &action.SkillRequest{Name: r.Name, Version: current.Version})
		}
		if err != nil {
			return nil, err
		}
		if actor.Operator && actor.Person != "" {
			actor.Grant = nil // The owner's session in a browser ends long before this does.
		}
		actor.Allowed = action.Allowance{} // It would outlast the entry that gave it.
		next = &weekly{Actor: steps.AsAgent(actor), Due: now().Add(week)}
		summary = fmt.Sprintf("The current version of %s is rehearsed every week, first on %s. A failure goes to the inbox.", r.Name, next.Due.Local().Format(time.DateOnly))
	}
	s, err := l.update(ctx, r.Name, func(s *shelf) error {
		s.Weekly = next
		return nil
	})
	if err != nil {
		return nil, err
	}
	return l.about(ctx, s, nil, summary)
}

// rehearseWeekly runs the rehearsals that are due, one at a time, until the daemon leaves.
func (l *Library) rehearseWeekly() {
	for ctx := l.leaving; ctx.Err() == nil; {
		all, err := l.shelves(ctx)
		for _, s := range all {
			if s.Weekly != nil && !s.Archived && s.current() != 0 && now().After(s.Weekly.Due) && err == nil {
				err = l.rehearseDue(ctx, s)
			}
		}
		if err != nil && ctx.Err() == nil {
			slog.Warn("the weekly rehearsals are put off for an hour", "error", err)
		}
		_ = poll.Sleep(ctx, time.Hour)
	}
}

func (l *Library) rehearseDue(ctx context.Context, s *shelf) error {
	version, actor := s.current(), s.Weekly.Actor
	reply, failure := l.call(ctx, actor, &action.SkillRequest{Action: "rehearse", Name: s.Name, Version: version, Wait: new(action.Seconds(0))})
	if action.Is(failure, action.Halted) || failure != nil && ctx.Err() != nil {
		return failure
	}
	_, err := l.update(context.WithoutCancel(ctx), s.Name, func(s *shelf) error {
		if s.Weekly != nil {
			s.Weekly.Due = now().Add(week)
		}
		if failure != nil {
			s.Versions[version-1].Rehearsal = &action.Rehearsal{Time: now(), Problem: "the weekly rehearsal did not start: " + action.AsError(failure).Message}
		}
		return nil
	})
	if err == nil && failure == nil {
		_, err = l.follow(ctx, &action.Call{Actor: actor}, reply.Result.(*action.SkillResult).Run.ID, time.Hour)
	}
	return err
}
