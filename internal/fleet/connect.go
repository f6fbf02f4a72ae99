package fleet

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// ConnectTime bounds the wait from a machine's start to a usable desktop.
	ConnectTime = 2 * time.Minute
	// maxDials allows for an agent that is replaced, and for connections that died in the queue.
	maxDials = 6
	// reconnectPause keeps a guest that drops its link at once from spinning the daemon.
	reconnectPause = 250 * time.Millisecond
)

// Connect opens a session with a machine that runs, and has setUp prepare it. If the link is lost meanwhile, it dials again.
func (cfg *Config) Connect(ctx context.Context, record store.Computer, setUp func(*link.Session) error) (err error) {
	for range maxDials {
		conn, dialErr := cfg.Backends[record.Backend].Dial(ctx, record.Spec.ID)
		if dialErr != nil {
			return dialErr
		}
		agent, agentErr := cfg.AgentFor(ctx, record)
		if agentErr != nil {
			return errors.Join(agentErr, conn.Close())
		}

		var session *link.Session
		greeted := context.AfterFunc(ctx, func() { _ = conn.Close() })
		session, err = link.Greet(conn, agent)
		greeted()
		if err != nil {
			slog.Debug("a guest was not greeted", "computer", record.Spec.Name, "error", err)
			continue
		}
		if err = setUp(session); err == nil {
			return nil
		}
		lost := session.IsClosed()
		_ = session.Close()
		if !lost {
			return err // The guest has answered, and says why it is not ready.
		}
	}
	return err
}

// connect gives the computer a session. The caller holds the computer's lock.
func (c *Computer) connect(ctx context.Context) error {
	if err := c.fleet.enforceable(c.Record()); err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, ConnectTime)
	defer cancel()
	err := c.fleet.Connect(bounded, c.Record(), func(session *link.Session) error {
		c.serveEgress(session)
		return c.configuring.Do(bounded, func() error { return c.adopt(bounded, session) })
	})
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return action.Errorf(action.Unavailable, "computer %s did not become ready: %s", c.Name, boundError(err).Message).
		Then("stop it and try again; `cubicle doctor` checks the host")
}

// adopt sends a new session its settings, and puts it into use.
func (c *Computer) adopt(ctx context.Context, session *link.Session) error {
	// The stop switch can change while the desktop comes up, and does not wait for that.
	var sent *link.Settings
	for sent == nil || sent.Halted != c.fleet.Halted() {
		sent = c.settings()
		if err := c.configure(ctx, session, sent, ConnectTime); err != nil {
			return err
		}
	}
	c.Use()()
	c.session.Store(session)
	c.announce()
	c.fleet.background.Go(func() { c.watchSession(session) })
	return nil
}

// watchSession stores a session's frames for as long as it lasts, and then has it replaced.
func (c *Computer) watchSession(session *link.Session) {
	defer context.AfterFunc(c.fleet.ctx, func() { _ = session.Close() })()
	for {
		select {
		case id := <-c.frame:
			c.keepFrame(session, id)
		case <-session.Closed():
			// A stop has taken the session out already.
			if c.session.CompareAndSwap(session, nil) {
				c.announce()
				c.reconnectLater(reconnectPause)
			}
			return
		}
	}
}

// reconnectLater connects to a machine if it still runs, so that its agent has its settings
// without waiting for a call. It waits for as long as the machine's state is unknown.
func (c *Computer) reconnectLater(pause time.Duration) {
	ctx := c.Work()
	c.fleet.background.Go(func() {
		for poll.Sleep(ctx, pause) == nil && c.Describe(ctx).State == action.StateUnknown {
			pause = min(2*pause+reconnectPause, time.Minute)
		}
		if err := c.reconnect(ctx); err != nil && ctx.Err() == nil {
			slog.Warn("a link was not restored", "computer", c.Name, "error", err)
		}
	})
}

// reconnect connects to the machine if it runs. It boots nothing.
func (c *Computer) reconnect(ctx context.Context) error {
	if c.Session() != nil {
		return nil
	}
	return c.WithLock(ctx, func() error {
		if c.Session() != nil || !c.is(made) {
			return nil
		}
		machine, err := c.backend().Status(ctx, c.Record().Spec.ID)
		if err != nil || !machine.Running || machine.Suspended {
			return cmp.Or(backend.UnlessMissing(err), machine.Unknown)
		}
		return c.connect(ctx)
	})
}
