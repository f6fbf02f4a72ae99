package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Safety carries out the verb of that name, for a call that has passed the gate.
func (g *Gate) Safety(ctx context.Context, call *action.Call, r *action.SafetyRequest) (*action.Reply, error) {
	desk, t := g.opts.Desk, g.terms(call.Actor, action.ComputerOf(r))
	var summary string
	var err error
	switch {
	case r.Action == "revoke":
		if summary = "The approval is given up."; desk.Revoke(t.computer) == 0 {
			summary = "There was no approval to give up."
		}
	case r.Action == "request" && !t.needsApproval():
		summary = "Nobody was asked."
	case r.Action == "request":
		err, summary = desk.Request(ctx, call, r), "A person said yes."
		if most := desk.Minutes(call.Actor, r.Minutes); most < r.Minutes {
			summary += fmt.Sprintf(" One approval lasts at most %s (approval_minutes).", action.Plural(int(most), "minute"))
		}
	case r.Action == "reset_counters":
		err, summary = desk.RequestReset(ctx, call, r, func() { g.rate.reset(t.computer) }), "A person said yes, and the count of the last minute is emptied."
	}
	if err != nil {
		return nil, err
	}
	if r.Wait != nil && *r.Wait == 0 && strings.HasPrefix(summary, "A person") {
		summary = ""
	}
	status := g.status(call.Actor, t.computer)
	status.Summary = summary
	return &action.Reply{Result: &status}, nil
}

func (g *Gate) status(actor action.Actor, computer string) action.SafetyStatus {
	t, set := g.terms(actor, computer), g.opts.Safety
	s := action.SafetyStatus{Computer: computer, Real: t.isReal, Approval: g.approvalOf(t), MaxMinutes: int(g.opts.Desk.Minutes(actor, float64(set.ApprovalMinutes))),
		Halted: t.killed || g.Halted(), Tripped: g.tripped.Load(), DryRun: g.opts.DryRun || actor.DryRun, Bypass: t.bypass,
		Failsafe: set.Failsafe.For(t.isReal) && !t.bypass, HUD: set.HUD.For(t.isReal), RequirePresence: t.presence,
		FaceEnabled: set.EnableFace || actor.Allowed.Face, MonitorEnabled: set.EnableInputMonitor || actor.Allowed.Monitor}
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

// mark adds to each computer in a reply how its approval stands.
func (g *Gate) mark(actor action.Actor, reply *action.Reply) {
	result, ok := reply.Result.(*action.ComputerResult)
	if !ok {
		return
	}
	for i, c := range result.Computers {
		if state := g.approvalOf(g.terms(g.viewer(actor, c.Name), c.Name)); state != action.ApprovalNotNeeded && c.State != action.StateDestroyed {
			result.Computers[i].Approval = state
		}
	}
}

// questions returns those about a computer, or with "" all.
func (g *Gate) questions(computer string) []action.Question {
	return slices.DeleteFunc(g.opts.Desk.Questions(), func(q action.Question) bool { return computer != "" && q.Computer != computer })
}
