package approval

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// input is an agent's input call on a gated computer, while it is under way.
type input struct {
	computer string
	isReal   bool
	cancel   context.CancelCauseFunc
	left     chan struct{}
}

func errHeld(what string) error {
	return action.Errorf(action.ApprovalRequired, "a person is being asked a question, and agents' input is held until they answer, so %s", what).
		Then("tell the user that Cubicle has a question for them, and call again once it is answered")
}

// Admit refuses an agent's input or change, or gives the context that it runs under. That ends with the approval,
// if the call needs one, and for input as soon as a question opens: about its computer, or on a real desktop about any.
func (d *Desk) Admit(ctx context.Context, call *action.Call, computer string, isReal, needsApproval bool) (_ context.Context, leave func(), _ error) {
	var l *lease
	isInput := call.Op().Class == action.Input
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
	in, unbind := &input{computer, isReal, cancel, make(chan struct{})}, func() bool { return true }
	if l != nil {
		l.unheard, unbind = false, context.AfterFunc(l.life, func() { cancel(context.Cause(l.life)) })
	}
	if isInput {
		if d.inputs[call] = in; isReal {
			d.driven[computer] = struct{}{}
		}
	}
	return ctx, func() {
		d.mu.Lock()
		delete(d.inputs, call)
		d.mu.Unlock()
		close(in.left)
		// The lease's own letting go may have come before this call's last key.
		if cut := !unbind(); cut && isInput {
			d.opts.LetGo(context.WithoutCancel(ctx), computer)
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
	var cut []*input
	d.mu.Lock()
	driven := maps.Clone(d.driven)
	for call, in := range d.inputs {
		if call != asker && (in.isReal || in.computer == action.ComputerOf(asker.Request)) {
			driven[in.computer] = struct{}{}
			in.cancel(errHeld("the call was cut short, and may be partly done"))
			cut = append(cut, in)
		}
	}
	d.mu.Unlock()
	for _, in := range cut {
		select {
		case <-in.left:
		case <-ctx.Done():
		}
	}
	for computer := range driven {
		d.opts.LetGo(ctx, computer)
	}
}
