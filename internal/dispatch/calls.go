package dispatch

import (
	"context"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
)

// Calls is the set of calls under way. Its zero value is ready.
//
// A call is in the set before any rule looks at it. So whoever changes what a rule
// allows, and then calls [Calls.Cancel], misses no call: it is either refused or cancelled.
type Calls struct {
	mu      sync.Mutex
	running map[*runningCall]struct{}
}

type runningCall struct {
	call   *action.Call
	cancel context.CancelCauseFunc
	done   chan struct{}
}

// Track is the [Middleware] that keeps each call in the set while it runs.
func (c *Calls) Track(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		r := &runningCall{call: call, cancel: cancel, done: make(chan struct{})}

		c.mu.Lock()
		if c.running == nil {
			c.running = map[*runningCall]struct{}{}
		}
		c.running[r] = struct{}{}
		c.mu.Unlock()

		defer func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			delete(c.running, r)
			close(r.done)
		}()
		return next(ctx, call)
	}
}

// Cancel ends each call for which why returns a cause. It returns a function that waits until those have returned, or its context ends.
func (c *Calls) Cancel(why func(*action.Call) error) (wait func(context.Context)) {
	c.mu.Lock()
	all := make([]*runningCall, 0, len(c.running))
	for r := range c.running {
		all = append(all, r)
	}
	c.mu.Unlock()

	var cancelled []*runningCall
	for _, r := range all {
		if cause := why(r.call); cause != nil {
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
