package gate

import (
	"context"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
)

// Latch keeps the stop switch across restarts.
type Latch interface {
	Halted(context.Context) (bool, error)
	SetHalted(context.Context, bool) error
}

// stopSwitch knows the calls under way, so that it can end them.
type stopSwitch struct {
	// flipping keeps the latch, the gate and the guests in step.
	flipping sync.Mutex

	mu     sync.Mutex
	halted bool
	calls  map[*action.Call]func()
}

// errHalted names the command that undoes it only to an agent that has no keyboard to type it on.
func errHalted(what string, isReal bool) error {
	err := action.Errorf(action.Halted, "the operator has thrown the stop switch, so %s", what)
	if isReal {
		return err.Then("stop work and tell the operator, who alone can undo it")
	}
	return err.Then("stop work and tell the operator, who can undo it with `cubicle resume-all`")
}

// enter admits a call, under a context that ends when the switch is thrown.
func (s *stopSwitch) enter(ctx context.Context, call *action.Call, changes, isReal bool) (_ context.Context, leave func(), _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.halted && changes {
		return nil, nil, errHalted("nothing was done", isReal && !call.Actor.Operator)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	s.calls[call] = func() { cancel(errHalted("the call was cut short, and may be partly done", isReal)) }
	return ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.calls, call)
		cancel(nil)
	}, nil
}

func (s *stopSwitch) set(halted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.halted = halted; halted {
		for _, cut := range s.calls {
			cut()
		}
	}
}

// Halted reports whether the stop switch is thrown.
func (g *Gate) Halted() bool {
	g.stop.mu.Lock()
	defer g.stop.mu.Unlock()
	return g.stop.halted
}

// flip throws or clears the switch, then passes the call on so that guests hear of
// it. A stop takes hold even if it cannot be stored; resuming does not.
func (g *Gate) flip(ctx context.Context, call *action.Call) (*action.Reply, error) {
	ctx = context.WithoutCancel(ctx)
	g.stop.flipping.Lock()
	defer g.stop.flipping.Unlock()
	halted := call.Verb == action.StopAll
	if halted {
		g.stop.set(true)
		g.opts.Desk.Halt(errHalted("it has ended", true))
	}
	unsaved := g.opts.Latch.SetHalted(ctx, halted)
	if !halted {
		if unsaved != nil {
			return nil, action.Errorf(action.Failed, "the stop switch stays thrown, because the store cannot be written: %v", unsaved).
				Then("free disk space, and try again")
		}
		g.tripped.Store(false)
		g.explained.Store(false)
		defer g.stop.set(false)
	}
	reply, err := g.opts.Next(ctx, call)
	if err == nil && unsaved != nil {
		reply.Notef("The switch could not be stored, so it lasts only as long as this daemon: %v", unsaved)
	}
	return reply, err
}

// Trip throws the switch for a guest's failsafe. Moving the pointer out of the corner does not clear it.
func (g *Gate) Trip(ctx context.Context) {
	if g.Halted() {
		return
	}
	g.tripped.Store(true)
	// A stop takes hold whatever else fails.
	_, _ = g.Do(context.WithoutCancel(ctx), &action.Call{Verb: action.StopAll, Request: &action.StopAllRequest{}, Actor: action.Actor{Name: "failsafe", Operator: true}})
}

// trip is [Gate.Trip] for a call that the guest has refused itself.
func (g *Gate) trip(ctx context.Context, cause error) error {
	g.explained.Store(true)
	g.Trip(ctx)
	return action.Errorf(action.Failsafe, "%s; the stop switch is thrown", action.AsError(cause).Message).Then("stop work and tell the operator, who alone can undo it")
}

// explain names the failsafe, after a trip, to the first agent's call that the switch refuses, and to all of a person's.
func (g *Gate) explain(call *action.Call, err error) error {
	if !action.Is(err, action.Halted) || !g.tripped.Load() || !byHand(call) && g.explained.Swap(true) {
		return err
	}
	e := *action.AsError(err)
	e.Code, e.Message = action.Failsafe, "with the pointer in the top left corner, "+e.Message
	return &e
}
