package fleet

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// connectTime bounds the wait from a machine's start to a usable desktop.
	connectTime = 2 * time.Minute
	// maxDials allows for an agent that is replaced, and for connections that died in the queue.
	maxDials = 6
	// relinkPause keeps a guest that drops its link at once from spinning the daemon.
	relinkPause = 250 * time.Millisecond
)

// connect opens and configures a session with a machine that runs. The caller holds c.life.
func (f *Fleet) connect(ctx context.Context, c *computer) error {
	bounded, cancel := context.WithTimeout(ctx, connectTime)
	defer cancel()
	record := f.recordOf(c)
	err := f.enforceable(record)
	if err != nil {
		return err
	}
	for range maxDials {
		conn, dialErr := f.opts.Backends[record.Backend].Dial(bounded, record.Spec.ID)
		if dialErr != nil {
			err = dialErr
			break
		}
		var agent link.Agent
		if agent, err = f.agentFor(bounded, record.Backend, record.Spec.ID); err != nil {
			_ = conn.Close()
			break
		}
		keep := context.AfterFunc(bounded, func() { _ = conn.Close() })
		var session *link.Session
		if session, err = link.Greet(conn, agent); err == nil {
			if err = f.adopt(bounded, c, session, keep); err == nil {
				return nil
			}
			lost := isClosed(session)
			_ = session.Close()
			if !lost {
				break // The guest has answered, and says why it is not ready.
			}
		}
		keep()
		if errors.Is(err, link.ErrReplaced) {
			slog.Info("replaced a guest agent", "computer", c.name)
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return action.Errorf(action.Unavailable, "computer %s did not become ready: %s", c.name, boundError(err).Message).
		Then("stop it and try again; `cubicle doctor` checks the host")
}

// adopt sends a new session its settings, and puts it into use. keep takes the
// connection out of ctx's hands.
func (f *Fleet) adopt(ctx context.Context, c *computer, session *link.Session, keep func() bool) error {
	f.serveEgress(c, session)
	if err := c.telling.acquire(ctx); err != nil {
		return err
	}
	defer c.telling.release()
	// The settings can change while the desktop comes up, and the stop switch does not wait for that.
	for sent := (*link.Settings)(nil); sent == nil || sent.Halted != f.halted.Load(); {
		sent = f.settings(c)
		if err := f.configure(ctx, session, sent, connectTime); err != nil {
			return err
		}
	}
	if !keep() {
		return ctx.Err()
	}
	f.use(c)()
	c.session.Store(session)
	f.background.Go(func() { f.attend(c, session) })
	return nil
}

// attend stores a session's frames for as long as it lasts, and then has it replaced.
func (f *Fleet) attend(c *computer, session *link.Session) {
	defer context.AfterFunc(f.ctx, func() { _ = session.Close() })()
	for {
		select {
		case id := <-c.frame:
			f.keepFrame(c, session, id)
		case <-session.Closed():
			// A stop has taken the session out already.
			if c.session.CompareAndSwap(session, nil) {
				f.mu.Lock()
				defer f.mu.Unlock()
				f.relinkLater(c, relinkPause)
			}
			return
		}
	}
}

// relinkLater connects to a machine if it still runs, so that its agent has its
// settings without waiting for a call. It boots nothing. The caller holds f.mu.
func (f *Fleet) relinkLater(c *computer, pause time.Duration) {
	ctx := c.work
	f.background.Go(func() {
		_ = poll.Sleep(ctx, pause)
		if c.life.acquire(ctx) != nil {
			return
		}
		defer c.life.release()
		if c.linked() != nil {
			return
		}
		if err := f.connect(ctx, c); err != nil && ctx.Err() == nil {
			slog.Warn("a link was not restored", "computer", c.name, "error", err)
		}
	})
}

// control makes one of the daemon's own calls to a guest.
func control(ctx context.Context, session *link.Session, verb *action.Verb, r action.Request, limit time.Duration) (*action.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	reply, err := session.Do(ctx, &action.Call{Verb: verb, Request: r})
	if err != nil {
		return nil, boundError(err)
	}
	return reply, nil
}

// runInGuest runs a program of the daemon's own. A guest that claims a dry run gives no result, which is no success.
func runInGuest(ctx context.Context, session *link.Session, streams *action.Streams, argv ...string) (succeeded bool, _ error) {
	reply, err := session.Do(ctx, &action.Call{Verb: action.Attach, Request: &action.AttachRequest{Argv: argv, Cwd: "/"}, Streams: streams})
	if err != nil {
		return false, err
	}
	output, _ := reply.Result.(*action.Output)
	return output != nil && output.ExitCode == 0, nil
}

func isClosed(session *link.Session) bool {
	select {
	case <-session.Closed():
		return true
	default:
		return false
	}
}
