package fleet

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
)

// Halted reports whether the stop switch is thrown.
func (f *Fleet) Halted() bool { return f.halted.Load() }

// ErrHalted is the error of a start under the stop switch.
func ErrHalted() error {
	return action.Errorf(action.Halted, "the operator has thrown the stop switch, so no computer starts").
		Then("stop work and tell the operator, who can undo it with `cubicle resume-all`")
}

// SetHalted is the fleet's part of the stop switch: guests pause their jobs, and nothing boots.
func (f *Fleet) SetHalted(ctx context.Context, halted bool) *action.Reply {
	f.halted.Store(halted)
	unreached := f.each(func(c *Computer) error { return c.pushHalted(ctx, halted) })
	const refused = "input, changes and launches are refused until `cubicle resume-all`"
	var reply action.Reply
	switch {
	case halted && unreached == nil:
		reply.Result = action.Donef("The stop switch is thrown: jobs are paused, and %s.", refused)
	case halted:
		reply.Result = action.Donef("The stop switch is thrown: %s. NOT every computer was reached.", refused)
		reply.Notef("These did not answer, so their jobs may still be running. `cubicle down` tries to stop them:\n%v", unreached)
	case unreached == nil:
		reply.Result = action.Donef("The stop switch is cleared. Paused jobs go on.")
	default:
		reply.Result = action.Donef("The stop switch is cleared.")
		reply.Notef("These did not answer, so their jobs stay paused until they do:\n%v", unreached)
	}
	return &reply
}

// pushHalted tells the guest of the stop switch now, if its machine runs. If that fails, it is tried again later.
func (c *Computer) pushHalted(ctx context.Context, halted bool) error {
	c.mu.Lock()
	if halted && c.starting.Running() {
		c.starting.Cancel(ErrHalted())
	}
	c.mu.Unlock()

	bounded, cancel := context.WithTimeout(ctx, controlTime)
	defer cancel()
	if err := c.reconnect(bounded); err != nil {
		c.reconnectLater(reconnectPause)
		return err
	}
	return c.pushSettings(ctx)
}
