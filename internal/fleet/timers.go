package fleet

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// Every runs a step in the background four times a second, until the fleet closes.
func (f *Fleet) Every(step func(context.Context)) {
	f.background.Go(func() {
		for poll.Sleep(f.ctx, 250*time.Millisecond) == nil {
			step(f.ctx)
		}
	})
}

// runTimers destroys the computers whose time is up, and suspends the idle ones.
func (f *Fleet) runTimers(ctx context.Context) {
	for _, c := range f.All() {
		switch expires := c.Record().Expires; {
		// A wall clock, which goes on while the host sleeps. The stop switch keeps all as it is.
		case !expires.IsZero() && !time.Now().Before(expires.Round(0)) && !f.Halted():
			c.runTimer(ctx, "its time to live has ended", c.expire)
		case c.idle():
			c.runTimer(ctx, "it is idle", c.suspendIfIdle)
		}
	}
}

func (c *Computer) runTimer(ctx context.Context, why string, step func(context.Context) error) {
	if c.timerBusy.Swap(true) {
		return
	}
	c.fleet.background.Go(func() {
		defer c.timerBusy.Store(false)
		if err := step(ctx); err != nil && ctx.Err() == nil {
			slog.Warn("a timer's work failed", "computer", c.Name, "why", why, "error", err)
			_ = poll.Sleep(ctx, time.Minute)
		}
	})
}

// Use keeps the computer from idling until done is called.
func (c *Computer) Use() (done func()) {
	count := func(n int) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.users += n
		c.used = time.Now()
	}
	count(1)
	return func() { count(-1) }
}

// LastUsed is when a call on the computer last began or ended.
func (c *Computer) LastUsed() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.used
}

// idleLimit is zero for a computer that never idles.
func (c *Computer) idleLimit() time.Duration {
	if _, able := c.backend().(backend.Suspender); !able {
		return 0
	}
	return cmp.Or(c.Record().Idle, c.fleet.IdleSuspend)
}

// idle reports whether nobody has used a running computer for its idle time.
func (c *Computer) idle() bool {
	limit := c.idleLimit()
	c.mu.Lock()
	defer c.mu.Unlock()
	return limit > 0 && c.phase == made && c.users == 0 && c.Session() != nil && time.Since(c.used) >= limit
}

// suspendIfIdle suspends the computer, unless it runs a job or someone wants it meanwhile.
func (c *Computer) suspendIfIdle(ctx context.Context) error {
	return c.WithLock(ctx, func() error {
		session := c.Session()
		if session == nil {
			return nil
		}
		reply, err := Control(ctx, session, action.Process, &action.ProcessRequest{Action: "list"}, controlTime)
		if err != nil || runsJob(reply) {
			c.Use()()
			return err
		}
		// A call counts itself before it takes the session, so it is either seen here or finds no session.
		limit := c.idleLimit()
		c.mu.Lock()
		taken := c.users == 0 && time.Since(c.used) >= limit && c.session.CompareAndSwap(session, nil)
		c.mu.Unlock()
		if !taken {
			return nil
		}
		defer func() { _ = session.Close() }()
		defer c.announce()
		return c.freeze(ctx, session)
	})
}

func runsJob(reply *action.Reply) bool {
	list, _ := reply.Result.(*action.ProcessResult)
	return list != nil && slices.ContainsFunc(list.Jobs, func(j action.Job) bool { return j.Status == "running" })
}
