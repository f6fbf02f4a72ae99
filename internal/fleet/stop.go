package fleet

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// shutdownTime is what a guest's programs get to save their state.
const shutdownTime = 14 * time.Second

func (f *Fleet) stop(ctx context.Context, call *action.Call, _ *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.target(call)
	if err == nil && f.Traits(c.Record().Backend).Disposable {
		err = c.checkLoss(call.Actor, "stop")
	}
	if err == nil {
		err = c.stop(ctx)
	}
	if err != nil {
		return nil, err
	}
	return c.reply(ctx), nil
}

func (c *Computer) stop(ctx context.Context) error {
	return c.WithExclusive(ctx, func(ctx context.Context, session *link.Session) error {
		if !c.is(made) {
			return nil
		}
		c.shutDownGuest(ctx, session)
		return c.PowerOff(ctx)
	})
}

// shutDownGuest has the guest's programs save their state and end. A suspended computer is woken for that.
func (c *Computer) shutDownGuest(ctx context.Context, session *link.Session) {
	if session == nil {
		session = c.wakeForShutdown(ctx)
	}
	if session == nil {
		return
	}
	defer func() { _ = session.Close() }()
	if _, err := Control(ctx, session, link.Shutdown, &link.Nothing{}, shutdownTime); err != nil {
		slog.Warn("a guest did not shut down in order", "computer", c.Name, "error", err)
	}
}

// PowerOff ends the machine's processes, and needs nothing from the guest. The caller holds the computer's lock.
func (c *Computer) PowerOff(ctx context.Context) error {
	c.diskErr.Store(nil)
	return c.backend().Stop(ctx, c.Record().Spec.ID)
}

func (f *Fleet) destroy(ctx context.Context, call *action.Call, r *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.target(call)
	if err != nil {
		return nil, err
	}
	if err := c.checkLoss(call.Actor, "rm"); err != nil {
		return nil, err
	}
	k := c.toKeep(call.Actor, reasonDestroy)
	if r.Purge {
		if !call.Actor.Operator && c.Record().IsOperators() {
			return nil, action.Errorf(action.Denied, "computer %s is the operator's, so only they may purge it", c.Name).Then("leave purge out")
		}
		k.Until = time.Time{}
	}
	k, err = c.destroy(ctx, call.Actor, k)
	if err == nil && k != nil && r.Purge {
		err = f.Purge(ctx, k)
	}
	if err != nil {
		return nil, err
	}
	reply := c.reply(ctx)
	if k != nil {
		f.noteKept(reply, k)
	}
	return reply, nil
}

// destroy frees the computer's name, and sets its machine aside as k says. It returns k, or nil if no machine is left.
func (c *Computer) destroy(ctx context.Context, actor action.Actor, k *store.Kept) (kept *store.Kept, err error) {
	err = c.WithExclusive(ctx, func(ctx context.Context, session *link.Session) error {
		record := c.Record()
		if !c.is(made) || record.Partial {
			return c.erase(ctx)
		}
		err := c.fleet.leaveBounds(ctx, record)
		if err != nil && !actor.Operator {
			return Explain("nothing was destroyed, since the computer's network policy could not be stored for its name", err)
		}
		err = c.setAside(ctx, session, k, nil)
		switch {
		case err == nil:
			kept = k
			c.release(ctx)
			return nil
		case k.Expired() || !record.IsOperators() && k.Reason == reasonDestroy:
			return c.erase(ctx) // The disk may be full, and this is how it is emptied.
		}
		return Explain("nothing was destroyed, since the computer could not be kept for an undo", err).
			Then("the operator can delete it for good with `cubicle rm --purge %s`", c.Name)
	})
	return kept, err
}

// expire destroys a computer whose time to live has ended, and keeps nothing.
func (c *Computer) expire(ctx context.Context) error {
	k, err := c.destroy(ctx, action.Actor{Operator: true}, &store.Kept{Reason: reasonDestroy})
	if k == nil {
		return err
	}
	return c.fleet.Purge(ctx, k)
}

// Erase deletes a computer that holds nobody's work yet, and keeps nothing.
func (c *Computer) Erase(ctx context.Context) error {
	return c.WithExclusive(ctx, func(ctx context.Context, _ *link.Session) error { return c.erase(ctx) })
}

func (c *Computer) erase(ctx context.Context) error {
	if c.is(made) {
		LogFailure(c.Update(ctx, func(r *store.Computer) { r.Partial = true }), "destroying a computer without a note of it")
		if err := c.fleet.Erase(ctx, c.Record()); err != nil {
			return err
		}
	}
	c.release(ctx)
	return nil
}

// release lets go of all that is known under the computer's name, and frees the name.
func (c *Computer) release(ctx context.Context) {
	f := c.fleet
	if other := f.Get(c.Name); other != nil && other != c {
		return
	}
	f.Destroyed(ctx, c.Name)
	f.Jobs.Forget(f.Jobs.Get(startPrefix + c.Name))
	f.Jobs.Forget(f.Jobs.Get(InstallPrefix + c.Name))
	f.remove(c)
}

// StopComputers stops every computer, and keeps their disks.
func (f *Fleet) StopComputers(ctx context.Context) error {
	return f.each(func(c *Computer) error { return c.stop(ctx) })
}

// each runs do for all computers at once, and joins the errors.
func (f *Fleet) each(do func(*Computer) error) error {
	all := f.All()
	errs := make([]error, len(all))
	var group sync.WaitGroup
	for i, c := range all {
		group.Go(func() {
			if err := do(c); err != nil {
				errs[i] = fmt.Errorf("%s: %s", c.Name, action.AsError(err).Message)
			}
		})
	}
	group.Wait()
	return errors.Join(errs...)
}
