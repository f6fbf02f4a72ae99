// Package gate is the one checkpoint that every call passes. It is a list of checks, which read the row of the call's operation.
package gate

import (
	"context"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
	"github.com/cubicle-computer/cubicle/internal/policy/stop"
)

// Journal records calls.
type Journal interface {
	// Begin must succeed before a change is carried out.
	Begin(*action.Entry) error
	Finish(*action.Entry)
}

// Screens knows who holds each screen.
type Screens interface {
	// Admit refuses a call, or gives a function for its reply.
	Admit(context.Context, *action.Call) (leave func(*action.Reply), _ error)
}

// Credentials knows which grants still hold.
type Credentials interface {
	// Bind returns a context that ends with the credential, or an error if that has ended.
	Bind(ctx context.Context, id string) (_ context.Context, release func(), _ error)
}

// Computers is the fleet.
type Computers interface {
	Names() []string
	// Real reports whether a computer is the operator's own desktop.
	Real(computer string) bool
	// Variables returns those that are set for all of a computer's programs.
	Variables(computer string) action.Env
	// Narrows reports whether a call that sets a network policy would allow nothing that is refused now.
	Narrows(*action.Call) bool
	// PushSettings sends a guest its guard's settings anew.
	PushSettings(ctx context.Context, computer string)
}

// Options are a gate's rules and neighbours.
type Options struct {
	Limits action.Limits
	// DryRun holds back every caller's changes.
	DryRun bool
	// RateLimit is the actions a minute that each computer takes. Zero is no limit; see also [config.AutoRate].
	RateLimit int
	Safety    config.Safety

	Calls       *dispatch.Calls
	Stop        *stop.Switch
	Desk        *approval.Desk
	Journal     Journal
	Screens     Screens
	Credentials Credentials
	Computers   Computers
	// Present reports whether the operator is at their camera. It is asked before each action that needs it, so it must be quick.
	Present func() bool
}

// Gate checks, records and passes on calls.
type Gate struct {
	opts Options
	rate rateLimit
}

// New makes a gate.
func New(opts Options) *Gate {
	return &Gate{opts: opts, rate: rateLimit{recent: map[string][]time.Time{}, totals: map[string]int{}}}
}

// A check refuses a call, or lets it go on to the next.
type check func(*Gate, *admission) error

// checks run in this order.
var checks = []check{
	(*Gate).checkRequest,
	(*Gate).checkCredential,
	(*Gate).checkReach,
	(*Gate).track,
	(*Gate).checkStopSwitch,
	(*Gate).checkScreen,
	(*Gate).checkApproval,
	(*Gate).checkDryRun,
	(*Gate).checkRate,
	(*Gate).beginEntry,
}

// compositeChecks are all that an [action.Composite] operation meets, since each call that it makes meets the others.
var compositeChecks = []check{
	(*Gate).checkRequest,
	(*Gate).checkCredential,
}

// admission is one call on its way through the gate.
type admission struct {
	call *action.Call
	op   *action.Op
	// arguments is the request as JSON.
	arguments []byte
	// ctx is what the call will run under. A check can narrow it.
	ctx   context.Context
	terms terms
	entry *action.Entry
	// credential is the context that ends with the caller's credential, if there is one.
	credential context.Context
	// reply is the call's answer. A check that sets it answers in place of the handler.
	reply *action.Reply
	// cleanups run when the call has ended, last first.
	cleanups []func()
}

func (a *admission) changes() bool { return a.op.Class != action.Read }

// Check is the [dispatch.Middleware] that puts each call through the gate.
func (g *Gate) Check(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		a := &admission{call: call, op: call.Op(), ctx: ctx, entry: newEntry(call)}
		if a.op.Is(action.Composite) {
			return g.run(a, compositeChecks, next)
		}
		reply, err := g.run(a, checks, next)
		g.finishEntry(a, reply, err)

		// A guest is not trusted with the switch unless the operator has given it a failsafe.
		if action.Is(err, action.Failsafe) && g.opts.Safety.Failsafe.For(a.terms.isReal) {
			return nil, g.opts.Stop.TripOn(ctx, err)
		}
		return reply, g.opts.Stop.Explain(call, err)
	}
}

func (g *Gate) run(a *admission, checks []check, next action.Handler) (_ *action.Reply, err error) {
	defer func() {
		for _, cleanup := range slices.Backward(a.cleanups) {
			cleanup()
		}
	}()
	for _, check := range checks {
		if err := check(g, a); err != nil || a.reply != nil {
			return a.reply, err
		}
	}
	a.reply, err = next(a.ctx, a.call)

	// A call that was cut short by the end of its credential says so.
	if a.credential != nil && (err != nil || a.op.Is(action.Lasting)) {
		if cause := context.Cause(a.credential); action.Is(cause, action.Denied) {
			return nil, cause
		}
	}
	return a.reply, err
}
