package dispatch

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
)

// Calls is the set of calls under way. Its zero value is ready.
//
// A call is in the set before any rule looks at it. So whoever changes what a rule
// allows, and then calls [Calls.Cancel], misses no call: it is either refused or cancelled.
type Calls struct {
	mu      sync.Mutex
	running map[*Running]struct{}
}

// Running describes a call under way, as it was when it came in.
type Running struct {
	// Call tells it from other calls. Its handler may be changing the request.
	Call     *action.Call
	Op       *action.Op
	Computer string
	// Real says that the computer is the operator's own desktop.
	Real bool
	// Supervised says that a question to a person holds the call up.
	Supervised bool

	cancel context.CancelCauseFunc
	done   chan struct{}
}

// Enter puts a call in the set until leave is called. The call must run under the context returned.
func (c *Calls) Enter(ctx context.Context, r Running) (_ context.Context, leave func()) {
	ctx, r.cancel = context.WithCancelCause(ctx)
	r.done = make(chan struct{})

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running == nil {
		c.running = map[*Running]struct{}{}
	}
	c.running[&r] = struct{}{}
	return ctx, func() {
		c.mu.Lock()
		delete(c.running, &r)
		c.mu.Unlock()
		r.cancel(nil)
		close(r.done)
	}
}

// All returns the calls that are under way now.
func (c *Calls) All() []*Running {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Keys(c.running))
}

// Cancel ends each call for which why returns a cause. It returns a function that waits until those have left, or its context ends.
func (c *Calls) Cancel(why func(*Running) error) (wait func(context.Context)) {
	var cancelled []*Running
	for _, r := range c.All() {
		if cause := why(r); cause != nil {
			r.cancel(cause)
			cancelled = append(cancelled, r)
		}
	}
	return func(ctx context.Context) {
		for _, r := range cancelled {
			select {
			case <-r.done:
			case <-ctx.Done():
			}
		}
	}
}
