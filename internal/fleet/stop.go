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
const shutdownTime = 10 * time.Second

// change finds a call's computer, does something to it, and describes it.
func (f *Fleet) change(ctx context.Context, call *action.Call, do func(*Computer, context.Context) error) (*action.Reply, error) {
	c, err := f.target(call)
	if err != nil {
		return nil, err
	}
	if err := do(c, ctx); err != nil {
		return nil, err
	}
	return c.reply(ctx), nil
}

func (f *Fleet) stop(ctx context.Context, call *action.Call, _ *action.ComputerRequest) (*action.Reply, error) {
	return f.change(ctx, call, (*Computer).stop)
}

func (f *Fleet) destroy(ctx context.Context, call *action.Call, _ *action.ComputerRequest) (*action.Reply, error) {
	return f.change(ctx, call, (*Computer).Erase)
}

func (c *Computer) stop(ctx context.Context) error {
	return c.WithExclusive(ctx, func(ctx context.Context, session *link.Session) error {
		if !c.is(made) {
			return nil
		}
		if session == nil {
			session = c.wakeForShutdown(ctx)
		}
		if session != nil {
			defer func() { _ = session.Close() }()
			if _, err := Control(ctx, session, link.Shutdown, &link.Nothing{}, shutdownTime); err != nil {
				slog.Warn("a guest did not shut down in order", "computer", c.Name, "error", err)
			}
		}
		return c.PowerOff(ctx)
	})
}

// PowerOff ends the machine's processes, and needs nothing from the guest. The caller holds the computer's lock.
func (c *Computer) PowerOff(ctx context.Context) error {
	c.setDiskErr(nil)
	return c.backend().Stop(ctx, c.Record().Spec.ID)
}

// Erase deletes the computer with its disk.
func (c *Computer) Erase(ctx context.Context) error {
	return c.WithExclusive(ctx, func(ctx context.Context, _ *link.Session) error {
		if c.is(made) {
			// The disk may be full, and this is how it is emptied.
			LogFailure(c.Update(ctx, func(r *store.Computer) { r.Partial = true }), "destroying a computer without a note of it")
			if err := c.fleet.Erase(ctx, c.Record()); err != nil {
				return err
			}
		}
		c.release(ctx)
		return nil
	})
}

// release lets go of all that is known under the computer's name, and frees the name.
func (c *Computer) release(ctx context.Context) {
	f := c.fleet
	if other := f.Get(c.Name); other != nil && other != c {
		return
	}
	if f.Destroyed != nil {
		f.Destroyed(ctx, c.Name)
	}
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
