package gate

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Register serves the verbs that show and answer what the gate asks of a caller.
func (g *Gate) Register(mux *dispatch.Mux) {
	dispatch.Handle(mux, g.safety)
	dispatch.Handle(mux, g.approve)
}

func (g *Gate) safety(ctx context.Context, call *action.Call, r *action.SafetyRequest) (*action.Reply, error) {
	desk, t := g.opts.Desk, g.terms(call.Actor, action.ComputerOf(r))
	var summary string
	var asked bool
	var err error
	switch {
	case r.Action == "revoke":
		summary = "The approval is given up."
		revoked := desk.Revoke(t.computer)
		if revoked == 0 {
			summary = "There was no approval to give up."
		}
	case r.Action == "request" && !t.needsApproval():
		summary = "Nobody was asked."
	case r.Action == "request":
		asked, summary = true, "A person said yes."
		err = desk.Request(ctx, call, r)
		if most := desk.Minutes(call.Actor, r.Minutes); most < r.Minutes {
			summary += fmt.Sprintf(" One approval lasts at most %s (approval_minutes).", action.Plural(int(most), "minute"))
		}
	case r.Action == "reset_counters":
		asked, summary = true, "A person said yes, and the count of the last minute is emptied."
		err = desk.RequestReset(ctx, call, r, func() { g.rate.reset(t.computer) })
	}
	if err != nil {
		return nil, err
	}
	if asked && r.Wait != nil && *r.Wait == 0 {
		summary = "" // Nobody has answered yet.
	}
	status := g.status(call.Actor, t.computer)
	status.Summary = summary
	return &action.Reply{Result: &status}, nil
}

func (g *Gate) status(actor action.Actor, computer string) action.SafetyStatus {
	t, set := g.terms(actor, computer), g.opts.Safety
	s := action.SafetyStatus{
		Computer:        computer,
		Real:            t.isReal,
		Approval:        g.approvalOf(t),
		MaxMinutes:      int(g.opts.Desk.Minutes(actor, float64(set.ApprovalMinutes))),
		Halted:          t.killed || g.opts.Stop.Halted(),
		Tripped:         g.opts.Stop.Tripped(),
		DryRun:          g.opts.DryRun || actor.DryRun,
		Bypass:          t.bypass,
		Failsafe:        set.Failsafe.For(t.isReal) && !t.bypass,
		HUD:             set.HUD.For(t.isReal),
		RequirePresence: t.presence,
		FaceEnabled:     set.EnableFace || actor.Allowed.Face,
		MonitorEnabled:  set.EnableInputMonitor || actor.Allowed.Monitor,
	}
	if s.ApprovedUntil, s.ApprovedBy = g.opts.Desk.Approved(computer); !s.ApprovedUntil.IsZero() {
		s.SecondsLeft = time.Until(s.ApprovedUntil).Round(time.Millisecond).Seconds()
	}
	if t.rate != noLimit {
		s.RateLimit = &t.rate
	}
	s.ActionsLastMinute, s.ActionsTotal = g.rate.counts(computer, time.Now())
	s.Questions = g.questions(computer)
	return s
}

func (g *Gate) approvalOf(t terms) string {
	switch until, _ := g.opts.Desk.Approved(t.computer); {
	case t.approval && t.bypass:
		return action.ApprovalBypassed
	case !until.IsZero():
		return action.ApprovalGranted
	case t.approval:
		return action.ApprovalNeeded
	}
	return action.ApprovalNotNeeded
}

// bypassShown is how long after an agent's last action the operator is shown its own bypass.
const bypassShown = 10 * time.Minute

// viewer is an actor as it is to be told how things stand. The operator is to see a bypass that their own shell lacks.
func (g *Gate) viewer(actor action.Actor, computer string) action.Actor {
	if actor.Operator {
		actor.Strict = action.Strictness{}
		actor.Allowed.Bypass = actor.Allowed.Bypass || time.Since(g.opts.Desk.Bypassed(computer)) < bypassShown
	}
	return actor
}

// ShowApprovals is the [dispatch.Middleware] that adds to each computer in a reply how its approval stands.
func (g *Gate) ShowApprovals(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		reply, err := next(ctx, call)
		if err != nil {
			return nil, err
		}
		result, ok := reply.Result.(*action.ComputerResult)
		if !ok {
			return reply, nil
		}
		for i, c := range result.Computers {
			state := g.approvalOf(g.terms(g.viewer(call.Actor, c.Name), c.Name))
			if state != action.ApprovalNotNeeded && c.State != action.StateDestroyed {
				result.Computers[i].Approval = state
			}
		}
		return reply, nil
	}
}

// questions returns those about a computer, or with "" all.
func (g *Gate) questions(computer string) []action.Question {
	return slices.DeleteFunc(g.opts.Desk.Questions(), func(q action.Question) bool { return computer != "" && q.Computer != computer })
}
