package daemon

import (
	"context"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
)

const (
	// drainTime lets any call from an MCP client finish.
	drainTime = 55 * time.Second
	// exitTime bounds the wait for a daemon that is leaving.
	exitTime = drainTime + 35*time.Second
)

// drain lets the daemon leave in order: it turns clients' new calls away, and waits for those under way.
type drain struct {
	// closed ends when no more calls are taken. evicted ends the calls that do more than stop things, and expired all.
	closed, evicted, expired context.Context
	evict, expire            context.CancelFunc

	// mu keeps a call from being counted once closed has ended.
	mu         sync.Mutex
	stopTaking context.CancelFunc
	// finishing counts the calls that are waited for. One that is cancelled may be
	// stuck on a client that does not read, so it counts no longer.
	finishing sync.WaitGroup
}

func newDrain() *drain {
	d := &drain{}
	d.closed, d.stopTaking = context.WithCancel(context.Background())
	d.expired, d.expire = context.WithCancel(context.Background())
	d.evicted, d.evict = context.WithCancel(d.expired)
	return d
}

// close turns new calls away.
func (d *drain) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.stopTaking()
}

// admit wraps the handler of the calls that come from clients.
func (d *drain) admit(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		ctx, cancel := context.WithCancelCause(approval.Carry(ctx, call))
		defer cancel(nil)
		op := call.Op()
		if !d.count(ctx, op) {
			return nil, action.Errorf(action.Unavailable, "the daemon is leaving").Then("call again")
		}

		ends := d.evicted
		if op.Is(action.Stops) {
			ends = d.expired
		}
		stop := context.AfterFunc(ends, func() { cancel(errEvicted(op)) })
		defer stop()
		return next(ctx, call)
	}
}

// count has the drain wait until ctx ends. It reports false if no more calls are taken.
func (d *drain) count(ctx context.Context, op *action.Op) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed.Err() != nil {
		return false
	}
	if !op.Is(action.Lasting) {
		d.finishing.Add(1)
		context.AfterFunc(ctx, d.finishing.Done)
	}
	return true
}

// wait gives the calls under way drainTime to finish, and then cancels the rest.
func (d *drain) wait() {
	timer := time.AfterFunc(drainTime, d.expire)
	defer timer.Stop()
	d.finishing.Wait()
	d.expire()
}

func errEvicted(op *action.Op) error {
	if op.Class == action.Read {
		return action.Errorf(action.Cancelled, "the operator shut the daemon down during the call").Then("call again to start it")
	}
	return action.Errorf(action.OutcomeUnknown, "the daemon was shut down during %s, which may be partly done", op.Verb()).
		Then("check the computer's state before you repeat it")
}
