package approval

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

func errHeld(what string) error {
	return action.Errorf(action.ApprovalRequired, "a person is being asked a question, and agents' input is held until they answer, so %s", what).
		Then("tell the user that Cubicle has a question for them, and call again once it is answered")
}

// Admit refuses an agent's input or change, or gives the context that it runs under. That ends with the approval, if the call needs one.
func (d *Desk) Admit(ctx context.Context, op *action.Op, computer string, isReal, needsApproval bool) (_ context.Context, leave func(), _ error) {
	var l *lease
	isInput := op.Class == action.Input
	if needsApproval {
		l = d.approval(computer)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case isReal && len(d.open) > 0, isInput && slices.ContainsFunc(d.open, func(q *question) bool { return q.Computer == computer }):
		return nil, nil, errHeld("nothing was done")
	case needsApproval && (l == nil || l.life.Err() != nil):
		return nil, nil, errNotApproved(computer)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	unbind := func() bool { return true }
	if l != nil {
		l.unheard, unbind = false, context.AfterFunc(l.life, func() { cancel(context.Cause(l.life)) })
	}
	if isInput && isReal {
		d.driven[computer] = struct{}{}
	}
	return ctx, func() {
		// The lease's own letting go may have come before this call's last key.
		if cut := !unbind(); cut && isInput {
			d.computers.LetGo(context.WithoutCancel(ctx), computer)
		}
		cancel(nil)
	}, nil
}

// Asking reports whether any question is open.
func (d *Desk) Asking() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.open) > 0
}

// holdInput ends the input under way on real desktops and on the computer asked about, but for the call that asks, and lets go of their keys.
// A question is open by now, so no more is admitted.
func (d *Desk) holdInput(ctx context.Context, asker *action.Call) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	d.mu.Lock()
	driven := maps.Clone(d.driven)
	d.mu.Unlock()

	wait := d.opts.Calls.Cancel(func(r *dispatch.Running) error {
		affected := r.Real || r.Computer == action.ComputerOf(asker.Request)
		if r.Call == asker || !r.Supervised || r.Op.Class != action.Input || !affected {
			return nil
		}
		driven[r.Computer] = struct{}{}
		return errHeld("the call was cut short, and may be partly done")
	})
	wait(ctx)
	for computer := range driven {
		d.computers.LetGo(ctx, computer)
	}
}
