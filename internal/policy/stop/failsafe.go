package stop

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
)

// Tripped reports whether it was the failsafe that threw the switch.
func (s *Switch) Tripped() bool { return s.tripped.Load() }

// Trip throws the switch for a guest's failsafe. Moving the pointer out of the corner does not clear it.
func (s *Switch) Trip(ctx context.Context) {
	if s.Halted() {
		return
	}
	s.tripped.Store(true)
	// It goes through the gate so that the journal has it. A stop takes hold whatever else fails.
	call := &action.Call{Verb: action.StopAll, Request: &action.StopAllRequest{}, Actor: action.Actor{Name: "failsafe", Operator: true}}
	_, _ = s.opts.Mux.Do(ctx, call)
}

// TripOn is [Switch.Trip] for a call that the guest has refused itself. It returns that call's error.
func (s *Switch) TripOn(ctx context.Context, refusal error) error {
	s.explained.Store(true)
	s.Trip(ctx)
	return action.Errorf(action.Failsafe, "%s; the stop switch is thrown", action.AsError(refusal).Message).
		Then("stop work and tell the operator, who alone can undo it")
}

// Explain names the failsafe, after a trip, to the first agent's call that the switch refuses, and to all of a person's.
func (s *Switch) Explain(call *action.Call, err error) error {
	if !action.Is(err, action.Halted) || !s.Tripped() {
		return err
	}
	if !call.ByHand() && s.explained.Swap(true) {
		return err
	}
	e := *action.AsError(err)
	e.Code = action.Failsafe
	e.Message = "with the pointer in the top left corner, " + e.Message
	return &e
}
