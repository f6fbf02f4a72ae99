package gate

import (
	"cmp"
	"context"
	"regexp"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// terms are the gates that one caller meets on one computer: the stricter of the daemon's settings and its own,
// but for what its entry allows it.
type terms struct {
	computer string
	isReal   bool
	// approval says that the gate is on, whether or not bypass lifts it.
	approval, bypass, presence bool
	killed                     bool
	// rate is the actions a minute, or noLimit.
	rate int
}

func (g *Gate) terms(actor action.Actor, computer string) terms {
	s, own := g.opts.Safety, actor.Strict
	t := terms{computer: computer, isReal: computer != "" && g.opts.Real(computer), bypass: s.Bypass && !own.NoBypass || actor.Allowed.Bypass,
		killed: s.KillSwitch || own.Halted, rate: noLimit}
	t.approval = computer != "" && (s.Approval.For(t.isReal) || own.Approval || own.RealApproval && t.isReal)
	t.presence = t.approval && (s.RequirePresence || own.Presence)
	if t.isReal && (g.opts.RateLimit == config.AutoRate || own.RealRate) {
		t.rate = cmp.Or(actor.Allowed.RateLimit, config.RealRate)
	}
	for _, limit := range []int{g.opts.RateLimit, own.RateLimit} {
		if limit > 0 {
			t.rate = min(t.rate, limit)
		}
	}
	if own.NoActions {
		t.rate = 0
	}
	return t
}

func (t terms) needsApproval() bool { return t.approval && !t.bypass }

// subject names the computer whose gates a call meets, or "" if it touches none.
func subject(request action.Request) string {
	if r, ok := request.(*action.SkillRequest); ok && !r.UsesComputer() {
		return ""
	}
	return action.ComputerOf(request)
}

// byHand reports whether a person makes the call: at the console, or on the command line. A token is a program's, whatever its scope.
func byHand(call *action.Call) bool {
	return call.Verb.Operator || call.Actor.Person != "" || call.Actor.Operator && call.Actor.Grant == nil
}

// ownControls catches an agent that means well and has read the manual. One that hides the words gets past it.
var ownControls = regexp.MustCompile(`(?i)\bcubicle(\.exe)?[\\"', ]+(--\S+[\\"', ]+([^- ]\S* +)?)*(do[\\"', ]+)?(approve|resume[-_]all)\b`)

// approved refuses an agent's change that lacks what a person must give, or gives the context that it runs under.
func (g *Gate) approved(ctx context.Context, call *action.Call, t terms, arguments []byte) (_ context.Context, leave func(), _ error) {
	r, manages := call.Request.(*action.ComputerRequest)
	destroys := manages && r.Action == "destroy"
	switch {
	case call.Verb == action.Safety, call.Op().Is(action.Stops) && !destroys, t.computer == "":
		return ctx, func() {}, nil
	case !byHand(call):
		if g.opts.Desk.NoteBypass(t.computer, call.Actor.Allowed.Bypass) {
			g.opts.Retell(ctx, t.computer)
		}
	case call.Actor.Operator || !t.isReal:
		return ctx, func() {}, nil
	default: // A link needs no approval. But the agent may be the one who has it, so it is held as the agent is.
		t.approval, t.presence = false, false
	}
	if !t.isReal && !t.approval {
		return ctx, func() {}, nil
	}
	if runs := call.Op().Class == action.Input || call.Verb == action.Exec || call.Verb == action.Process; runs && t.isReal && ownControls.Match(arguments) {
		return nil, nil, action.Errorf(action.Denied, "nothing was done: that command is for a person, and may not come from an agent").Then("%s", action.HowToAsk)
	}
	admitted, leave, err := g.opts.Desk.Admit(ctx, call, t.computer, t.isReal, t.needsApproval())
	if err != nil {
		return nil, nil, err
	}
	if t.presence && (g.opts.Desk.Present == nil || !g.opts.Desk.Present(admitted)) {
		leave()
		return nil, nil, action.Errorf(action.ApprovalRequired, "nothing was done: the operator must be present too (require_presence), and has not been seen lately").
			Then("tell the user that Cubicle needs its presence check (`cubicle presence open`), and call again after it")
	}
	if destroys { // That ends the approval, which must not cut it short.
		return ctx, leave, nil
	}
	return admitted, leave, nil
}

// Holds reports whether only the owner's hands may work a screen. Any other link may be in an agent's, and on a
// real desktop could press the console's Allow or Resume.
func (g *Gate) Holds(computer string) bool {
	return (g.Halted() || g.opts.Desk.Asking()) && g.opts.Real(computer)
}

// link makes a link to the console. Whoever holds one counts as a person, and the agent sees it, so
// where the agent needs approval its link lets no one give input for longer than it may itself.
func (g *Gate) link(ctx context.Context, call *action.Call, r *action.ConsoleRequest, t terms) (*action.Reply, error) {
	if byHand(call) || r.Mode == action.LinkView || !t.needsApproval() {
		return g.opts.Next(ctx, call)
	}
	bounded, request := *call, *r
	bounded.Request = &request
	life := g.opts.Desk.Context(t.computer)
	until, _ := g.opts.Desk.Approved(t.computer)
	if life.Err() != nil || until.IsZero() {
		request.Mode = action.LinkView
	} else {
		ctx = access.Within(ctx, life)
		request.TTL = action.Seconds(max(min(r.TTL.Or(action.DefaultLinkLife), time.Until(until)).Seconds(), 0.001))
	}
	reply, err := g.opts.Next(ctx, &bounded)
	if err != nil {
		return nil, err
	}
	if request.Mode == action.LinkView {
		reply.Notef("The link only shows the screen, since %s is not approved.", t.computer)
		return reply, nil
	}
	reply.Notef("The link ends with the approval of %s.", t.computer)
	return reply, nil
}
