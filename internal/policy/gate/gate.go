// Package gate is the one checkpoint that every call passes.
package gate

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
)

// Journal records calls.
type Journal interface {
	// Begin must succeed before a change is carried out.
	Begin(*action.Entry) error
	Finish(*action.Entry)
}

// Screens knows who holds each screen.
type Screens interface {
	// Admit refuses a call, or gives the context that it runs under and a function for its reply.
	Admit(context.Context, *action.Call) (_ context.Context, leave func(*action.Reply), _ error)
}

// Options are a gate's rules and neighbours.
type Options struct {
	// Next carries out the calls that pass.
	Next    action.Handler
	Journal Journal
	Latch   Latch
	Screens Screens
	Limits  action.Limits
	// Credentials and SnapshotOf, which names the computer that a snapshot is of, serve calls that have a grant.
	Credentials Credentials
	SnapshotOf  func(ctx context.Context, name string) (string, error)
	// DryRun holds back every caller's changes.
	DryRun bool
	// RateLimit is the actions a minute that each computer takes. Zero is no limit; see also [config.AutoRate].
	RateLimit int
	Safety    config.Safety
	Desk      *approval.Desk
	// Real reports whether a computer is the operator's own desktop, and Computers names them all.
	Real      func(computer string) bool
	Computers func() []string
	// Retell sends a guest its guard's settings anew.
	Retell func(ctx context.Context, computer string)
}

// Gate checks, records and passes on calls.
type Gate struct {
	opts Options
	stop stopSwitch
	rate rateLimit
	// tripped says that the failsafe threw the stop switch, and explained that a call has been told so.
	tripped, explained atomic.Bool
}

// New makes a gate, with the stop switch as the latch has it.
func New(ctx context.Context, opts Options) (*Gate, error) {
	halted, err := opts.Latch.Halted(ctx)
	if err != nil {
		return nil, err
	}
	return &Gate{
		opts: opts,
		stop: stopSwitch{halted: halted, calls: map[*action.Call]func(){}},
		rate: rateLimit{recent: map[string][]time.Time{}, totals: map[string]int{}},
	}, nil
}

// Do implements [action.Handler].
func (g *Gate) Do(ctx context.Context, call *action.Call) (*action.Reply, error) {
	entry := &action.Entry{Time: time.Now(), Actor: action.Shorten(call.Actor.Name, 80), Verb: call.Verb.Name}
	var reply *action.Reply
	err := g.check(call, entry)
	if err == nil {
		reply, err = g.granted(ctx, call, func(ctx context.Context, call *action.Call) (*action.Reply, error) { return g.pass(ctx, call, entry) })
	}
	if err == nil {
		g.mark(call.Actor, reply)
	}
	// Every client asks after the daemon, and reading the journal would only fill it.
	if err != nil || !call.Op().Is(action.Quiet) {
		complete(entry, reply, err)
		g.opts.Journal.Finish(entry)
	}
	// A guest is not trusted with the switch unless the operator has given it a failsafe.
	if action.Is(err, action.Failsafe) && g.opts.Safety.Failsafe.For(g.opts.Real(entry.Computer)) {
		return nil, g.trip(ctx, err)
	}
	return reply, g.explain(call, err)
}

func (g *Gate) pass(ctx context.Context, call *action.Call, entry *action.Entry) (reply *action.Reply, _ error) {
	changes, stops := call.Op().Class != action.Read, call.Op().Is(action.Stops)
	// The operator's controls work whatever else is refused.
	control := call.Verb.Operator && (stops || !changes || call.Verb == action.ResumeAll || call.Verb == action.Approve)
	// Asking is no action, and is real in a dry run, which needs approval as the real thing would.
	asks := call.Verb == action.Safety
	t := g.terms(call.Actor, subject(call.Request))
	if t.killed && changes && !stops && !control {
		return nil, action.Errorf(action.Halted, "the operator has set the kill switch (kill_switch), so nothing was done").Then("stop work and tell the operator")
	}
	// The stop switch leaves people their view of what is going on.
	if !stops && !control && (changes || !call.Op().Is(action.Lasting)) {
		var leave func()
		var err error
		if ctx, leave, err = g.stop.enter(ctx, call, changes, t.isReal); err != nil {
			return nil, err
		}
		defer leave()
	}
	ctx, leave, err := g.opts.Screens.Admit(ctx, call)
	if err != nil {
		return nil, err
	}
	defer func() { leave(reply) }()
	if !changes {
		return g.opts.Next(ctx, call)
	}
	ctx, done, err := g.approved(ctx, call, t, entry.Arguments)
	if err != nil {
		return nil, err
	}
	defer done()
	if !control && !asks && (g.opts.DryRun || call.Actor.DryRun) {
		return &action.Reply{DryRun: true}, nil
	}
	if !stops && !control && !asks {
		if err := g.rate.take(t.computer, t.rate, entry.Time); err != nil {
			return nil, err
		}
	}
	if err := g.opts.Journal.Begin(entry); err != nil {
		// Snapshots may be what has filled the disk.
		r, ok := call.Request.(*action.SnapshotRequest)
		if frees := ok && r.Action == "delete" && call.Actor.Operator; !stops && !frees {
			return nil, action.Errorf(action.Unavailable, "nothing was done, because the journal cannot be written: %v", err).
				Then("the operator must free disk space, or move journal.db away and run `cubicle up`; stop, destroy and `cubicle snapshot delete` still work")
		}
		slog.Error("going on without the journal", "verb", call.Verb.Name, "error", err)
	}
	if call.Verb == action.StopAll || call.Verb == action.ResumeAll {
		return g.flip(ctx, call)
	}
	if r, ok := call.Request.(*action.ConsoleRequest); ok && r.Action == "link" {
		return g.link(ctx, call, r, t)
	}
	return g.opts.Next(ctx, call)
}

// check refuses what is wrong whatever the state of things, and notes the request in the entry.
func (g *Gate) check(call *action.Call, entry *action.Entry) (err error) {
	if entry.Arguments, err = json.Marshal(call.Request); err != nil {
		return err
	}
	if err := action.FoldComputer(call.Request); err != nil {
		return err
	}
	entry.Computer = action.ComputerOf(call.Request)
	if r, ok := call.Request.(*action.ComputerRequest); ok && (r.Action == "list" || r.Action == "catalog" || r.Action == "launch") {
		entry.Computer = r.Computer
	}
	if r, ok := call.Request.(*action.SkillRequest); ok && !r.UsesComputer() {
		entry.Computer = ""
	}
	switch size, limit := len(entry.Arguments), g.opts.Limits.RequestBytes; {
	case !slices.Contains(action.Verbs, call.Verb):
		return action.Errorf(action.Invalid, "there is no verb %q", call.Verb.Name)
	case call.Verb.Operator && !call.Actor.Operator:
		return action.Errorf(action.Denied, "only the operator may call %s", call.Verb.Name).Then("ask the person who runs Cubicle")
	case call.Verb.Streams && call.Streams == nil:
		return action.Errorf(action.Invalid, "%s needs streams", call.Verb.Name).Then("use `cubicle exec`, `shell` or `cp`")
	case size > limit:
		return action.Errorf(action.LimitExceeded, "the request's size is %d, over the limit of %d (request_bytes)", size, limit).
			Then("send less in one call, or use `cubicle cp`")
	}
	if err := call.Verb.CheckChoices(call.Request); err != nil {
		return err
	}
	if err := call.Request.Validate(); err != nil {
		return err
	}
	return g.opts.Limits.Check(call.Request)
}

func complete(entry *action.Entry, reply *action.Reply, err error) {
	entry.DurationMS = float64(time.Since(entry.Time).Microseconds()) / 1000
	switch {
	case err != nil:
		failure := action.AsError(err)
		entry.Outcome, entry.Message = string(failure.Code), failure.Message
		return
	case reply.DryRun:
		entry.Outcome = action.OutcomeDryRun
		return
	}
	entry.Outcome, entry.Target, entry.Effect, entry.Frame = action.OutcomeOK, reply.Target, reply.Effect, reply.Frame
	entry.Network = reply.Network
	entry.Seen = reply.Seen
	switch result := reply.Result.(type) {
	case *action.Output:
		entry.Message = strings.TrimSpace(result.Status() + " " + result.Job)
	case *action.ComputerResult:
		if entry.ID != 0 && len(result.Computers) == 1 {
			entry.Computer = result.Computers[0].Name // A launch may have picked it.
		}
	}
}
