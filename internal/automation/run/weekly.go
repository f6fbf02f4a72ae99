package run

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const week = 7 * 24 * time.Hour

func (rs *Runs) setWeekly(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	actor := call.Actor
	var next *skill.Weekly
	summary := r.Name + " is not rehearsed weekly."
	if !r.Off {
		// What would keep it from starting is best heard now.
		current, err := rs.Skills.Find(ctx, r.Name, 0)
		if err == nil {
			_, err = rs.planRehearsal(ctx, actor, &action.SkillRequest{Name: r.Name, Version: current.Version})
		}
		if err != nil {
			return nil, err
		}
		if actor.Operator && actor.Person != "" {
			actor.Grant = nil // The owner's session in a browser ends long before this does.
		}
		actor.Allowed = action.Allowance{} // It would outlast the entry that gave it.
		next = &skill.Weekly{Actor: steps.AsAgent(actor), Due: skill.Now().Add(week)}
		summary = fmt.Sprintf("The current version of %s is rehearsed every week, first on %s. A failure goes to the inbox.",
			r.Name, next.Due.Local().Format(time.DateOnly))
	}
	return rs.Skills.Change(ctx, r.Name, summary, func(s *skill.Record) { s.Weekly = next })
}

// rehearseWeekly runs the rehearsals that are due, one at a time, until the daemon leaves.
func (rs *Runs) rehearseWeekly(ctx context.Context, _ *dispatch.Job) (*action.WaitResult, error) {
	for ctx.Err() == nil {
		all, err := rs.Skills.Records(ctx)
		for _, s := range all {
			if s.Weekly != nil && !s.Archived && s.Current() != 0 && skill.Now().After(s.Weekly.Due) && err == nil {
				err = rs.rehearseDue(ctx, s)
			}
		}
		if err != nil && ctx.Err() == nil {
			slog.Warn("the weekly rehearsals are put off for an hour", "error", err)
		}
		_ = poll.Sleep(ctx, time.Hour)
	}
	return nil, nil
}

func (rs *Runs) rehearseDue(ctx context.Context, s *skill.Record) error {
	version, actor := s.Current(), s.Weekly.Actor
	reply, failure := rs.call(ctx, actor, &action.SkillRequest{Action: "rehearse", Name: s.Name, Version: version, Wait: new(action.Seconds(0))})
	if action.Is(failure, action.Halted) || failure != nil && ctx.Err() != nil {
		return failure
	}
	_, err := rs.Skills.Change(context.WithoutCancel(ctx), s.Name, "", func(s *skill.Record) {
		if s.Weekly != nil {
			s.Weekly.Due = skill.Now().Add(week)
		}
		if failure != nil {
			problem := "the weekly rehearsal did not start: " + action.AsError(failure).Message
			s.Versions[version-1].Rehearsal = &action.Rehearsal{Time: skill.Now(), Problem: problem}
		}
	})
	if err == nil && failure == nil {
		_, err = rs.follow(ctx, &action.Call{Actor: actor}, reply.Result.(*action.SkillResult).Run.ID, time.Hour)
	}
	return err
}
