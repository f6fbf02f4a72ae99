// Package stop is the stop switch. While it is thrown no change is admitted, and throwing it cuts short the calls under way.
package stop

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Latch keeps the switch across restarts.
type Latch interface {
	Halted(context.Context) (bool, error)
	SetHalted(context.Context, bool) error
}

// Questions are those that people have been asked. A stop ends them all.
type Questions interface {
	Halt(cause error)
}

// Guests pauses or resumes the jobs in every computer, and says how that went.
type Guests func(ctx context.Context, halted bool) *action.Reply

// Options are a switch's neighbours.
type Options struct {
	Mux       *dispatch.Mux
	Calls     *dispatch.Calls
	Events    *dispatch.Events
	Latch     Latch
	Questions Questions
}

// Switch is the stop switch.
type Switch struct {
	opts Options
	// flipping keeps the latch, the switch and the guests in step.
	flipping sync.Mutex
	halted   atomic.Bool
	// tripped says that the failsafe threw the switch, and explained that an agent has been told so.
	tripped, explained atomic.Bool
}

// Open makes a switch that stands as the latch has it.
func Open(ctx context.Context, opts Options) (*Switch, error) {
	halted, err := opts.Latch.Halted(ctx)
	if err != nil {
		return nil, err
	}
	s := &Switch{opts: opts}
	s.halted.Store(halted)
	return s, nil
}

// Halted reports whether the switch is thrown.
func (s *Switch) Halted() bool { return s.halted.Load() }

func (s *Switch) set(halted bool) {
	s.halted.Store(halted)
	s.opts.Events.Publish(action.Event{Kind: action.EventHalt, Halted: &halted})
}

// Bars reports whether a thrown switch refuses a call. narrows says that the call only takes network access away.
// A person can still secure the scene: cut a computer off, and save it as it is.
func Bars(call *action.Call, narrows bool) bool {
	op := call.Op()
	secures := (narrows || op.Is(action.Preserves)) && (call.ByHand() || call.Actor.Operator)
	return op.Class != action.Read && !op.Is(action.Stops|action.Overrides) && !secures
}

// Refusal is the error of a call that the switch bars. isReal says that its computer is the operator's own desktop.
func Refusal(call *action.Call, isReal bool) error {
	return errHalted("nothing was done", isReal && !call.Actor.Operator)
}

// Register serves stop_all and resume_all.
func (s *Switch) Register(guests Guests) {
	s.opts.Mux.Handle(func(ctx context.Context, _ *action.Call) (*action.Reply, error) {
		return s.throw(context.WithoutCancel(ctx), guests), nil
	}, "stop_all")
	s.opts.Mux.Handle(func(ctx context.Context, _ *action.Call) (*action.Reply, error) {
		return s.clear(context.WithoutCancel(ctx), guests)
	}, "resume_all")
}

// throw takes hold even if it cannot be stored.
func (s *Switch) throw(ctx context.Context, guests Guests) *action.Reply {
	s.flipping.Lock()
	defer s.flipping.Unlock()
	s.set(true)
	s.opts.Calls.Cancel(cutShort)
	s.opts.Questions.Halt(errHalted("it has ended", true))

	unsaved := s.opts.Latch.SetHalted(ctx, true)
	reply := guests(ctx, true)
	if unsaved != nil {
		reply.Notef("The switch could not be stored, so it lasts only as long as this daemon: %v", unsaved)
	}
	return reply
}

// cutShort ends agents' waits and reads too, but leaves people their view of what is going on.
func cutShort(r *dispatch.Running) error {
	watches := r.Op.Class == action.Read && (r.Op.Is(action.Lasting) || r.Op.Scope == action.ScopeOperator)
	if watches || r.Op.Is(action.Stops|action.Overrides) {
		return nil
	}
	return errHalted("the call was cut short, and may be partly done", r.Real)
}

func (s *Switch) clear(ctx context.Context, guests Guests) (*action.Reply, error) {
	s.flipping.Lock()
	defer s.flipping.Unlock()
	if err := s.opts.Latch.SetHalted(ctx, false); err != nil {
		return nil, action.Errorf(action.Failed, "the stop switch stays thrown, because the store cannot be written: %v", err).
			Then("free disk space, and try again")
	}
	s.tripped.Store(false)
	s.explained.Store(false)
	reply := guests(ctx, false)
	s.set(false)
	return reply, nil
}

// errHalted names the command that undoes it only to an agent that has no keyboard to type it on.
func errHalted(what string, isReal bool) error {
	err := action.Errorf(action.Halted, "the operator has thrown the stop switch, so %s", what)
	if isReal {
		return err.Then("stop work and tell the operator, who alone can undo it")
	}
	return err.Then("stop work and tell the operator, who can undo it with `cubicle resume-all`")
}
