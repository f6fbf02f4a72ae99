package backend

import (
	"context"
	"sync/atomic"
	"time"
)

// Outage remembers that a remote service is slow to fail, so that not every list of computers waits for it.
type Outage struct{ last atomic.Pointer[failure] }

type failure struct {
	err   error
	until time.Time
}

// Ask gives request limit to finish. After one that took over a second to fail, it repeats that error for the time rest.
func (o *Outage) Ask(ctx context.Context, limit, rest time.Duration, request func(context.Context) error) error {
	if last := o.last.Load(); last != nil && time.Now().Before(last.until) {
		return last.err
	}
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	began := time.Now()
	err := request(bounded)
	if UnlessMissing(err) != nil && ctx.Err() == nil && time.Since(began) > time.Second {
		o.last.Store(&failure{err, time.Now().Add(rest)})
	}
	return err
}

// End notes that the service has answered.
func (o *Outage) End() { o.last.Store(nil) }
