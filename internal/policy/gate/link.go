package gate

import (
	"context"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
	"github.com/cubicle-computer/cubicle/internal/policy/stop"
)

// BoundLink wraps the handler of console.link. Whoever holds a link counts as a person, and the agent
// sees it, so where the agent needs approval its link lets no one give input for longer than it may itself.
func (g *Gate) BoundLink(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		t := g.terms(call.Actor, call.Computer())
		if call.ByHand() || !t.needsApproval() {
			return next(ctx, call)
		}
		request := *call.Request.(*action.ConsoleRequest)
		bounded := *call
		bounded.Request = &request

		note := "The link ends with the approval of %s."
		life := g.opts.Desk.Context(t.computer)
		until, _ := g.opts.Desk.Approved(t.computer)
		if life.Err() != nil || until.IsZero() {
			note = "The link only shows the screen, since %s is not approved."
			request.Mode = action.LinkView
		} else {
			ctx = access.Within(ctx, life)
			request.TTL = action.Seconds(max(min(request.TTL.Or(action.DefaultLinkLife), time.Until(until)).Seconds(), 0.001))
		}
		reply, err := next(ctx, &bounded)
		if err == nil {
			reply.Notef(note, t.computer)
		}
		return reply, err
	}
}

// OwnerOnly returns a function that reports whether only the owner's hands may work a screen. Any other
// link may be in an agent's, and on a real desktop could press the console's Allow or Resume.
func OwnerOnly(stop *stop.Switch, desk *approval.Desk, computers Computers) func(computer string) bool {
	return func(computer string) bool { return (stop.Halted() || desk.Asking()) && computers.Real(computer) }
}
