package gate

import (
	"cmp"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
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
	t := terms{computer: computer, isReal: computer != "" && g.opts.Computers.Real(computer), bypass: s.Bypass && !own.NoBypass || actor.Allowed.Bypass,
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
