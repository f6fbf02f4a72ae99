package fleet

import (
	"context"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// tick is how often the fleet looks at its timers, its pool and the disk.
const tick = 250 * time.Millisecond

func (f *Fleet) startTimers() {
	f.every(f.runTimers)
	if f.opts.Pool > 0 {
		// The call that started the daemon goes first.
		f.every((&poolKeeper{Fleet: f, next: time.Now().Add(lull), full: time.Now()}).tend)
	}
	if f.opts.DiskReserve > 0 {
		f.every((&diskWatch{Fleet: f}).look)
	}
}

// every runs a step in the background, time and again, until the fleet closes.
func (f *Fleet) every(step func(context.Context)) {
	f.background.Go(func() {
		for {
			select {
			case <-f.ctx.Done():
				return
			case <-time.After(tick):
				step(f.ctx)
			}
		}
	})
}

// runTimers destroys the computers whose time is up, and suspends the idle ones.
func (f *Fleet) runTimers(ctx context.Context) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, c := range f.computers {
		var what string
		var step func(context.Context, *computer) error
		switch expires := c.record.Expires; {
		case c.timing:
			continue
		// A wall clock, which goes on while the host sleeps. The stop switch keeps all as it is.
		case !expires.IsZero() && !time.Now().Before(expires.Round(0)) && !f.halted.Load():
			what, step = "its time to live has ended", f.destroy
		case f.idle(c):
			what, step = "it is idle", f.doze
		default:
			continue
		}
		c.timing = true
		f.background.Go(func() {
			slog.Debug("a computer's timer has run out", "computer", c.name, "why", what)
			if err := step(ctx, c); err != nil && ctx.Err() == nil {
				slog.Warn("a timer's work failed", "computer", c.name, "why", what, "error", err)
				_ = poll.Sleep(ctx, time.Minute)
			}
			f.mu.Lock()
			defer f.mu.Unlock()
			c.timing = false
		})
	}
}
