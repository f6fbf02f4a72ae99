package fleet

import (
	"context"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// A suspended computer has no session. So whatever needs it starts it, as if it were stopped, and that resumes it.

func (cfg *Config) suspender(record store.Computer) (backend.Suspender, error) {
	if s, ok := cfg.Backends[record.Backend].(backend.Suspender); ok {
		return s, nil
	}
	return nil, action.Errorf(action.Unsupported, "the %s backend cannot suspend a computer", record.Backend).Then("stop it instead, which keeps its files")
}

func (f *Fleet) suspend(ctx context.Context, call *action.Call, _ *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.target(call)
	if err == nil {
		err = c.Suspend(ctx, nil)
	}
	if err != nil {
		return nil, err
	}
	return c.reply(ctx), nil
}

// Suspend holds the computer still, and ends the calls on it. diskErr is set if that
// is because it fills the disk, and the computer then does not resume until diskErr returns nil.
func (c *Computer) Suspend(ctx context.Context, diskErr func() error) error {
	if _, err := c.fleet.suspender(c.Record()); err != nil {
		return err
	}
	if c.is(planned) {
		return action.Errorf(action.NotReady, "computer %s is still being made", c.Name).Then("wait for it, or stop it")
	}
	return c.WithExclusive(ctx, func(ctx context.Context, session *link.Session) error {
		if diskErr != nil {
			c.diskErr.Store(&diskErr)
			session = nil // There is no time to save anything.
		}
		return c.freeze(ctx, session)
	})
}

// freeze suspends a computer whose session has been taken out of use. The caller holds the computer's lock.
func (c *Computer) freeze(ctx context.Context, session *link.Session) error {
	machine, err := c.Machine(ctx)
	if err != nil || !machine.Running {
		return err
	}
	if session != nil {
		// The browser's sign-ins then outlast a restart of the host.
		LogFailure(c.Checkpoint(ctx, session, controlTime), "a browser's state was not saved")
	}
	if err := c.backend().(backend.Suspender).Suspend(ctx, machine.ID); err != nil {
		return err
	}

	keeper, canFreeMemory := c.backend().(backend.MemoryKeeper)
	if !canFreeMemory || c.DiskErr() != nil {
		return nil
	}
	err = c.fleet.Capacity.CheckDisk(ctx, 0)
	if err == nil {
		err = keeper.Hibernate(ctx, machine.ID)
	}
	if err != nil {
		return Explain("computer "+c.Name+" is suspended, but still takes its memory", err)
	}
	return nil
}

// Checkpoint has a running guest put its browser's state on the disk. Without a session it makes one. The caller holds the computer's lock.
func (c *Computer) Checkpoint(ctx context.Context, session *link.Session, limit time.Duration) (err error) {
	if !c.fleet.HasDesktop(c.Record().Spec.Template) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if session == nil {
		if err := c.connect(ctx); err != nil {
			return err
		}
		if session, err = c.StartedSession(); err != nil {
			return err
		}
	}
	_, err = Control(ctx, session, link.Checkpoint, &link.Nothing{}, limit)
	return err
}

// wake connects to a machine that runs, resuming it if need be. The caller holds the computer's lock.
func (c *Computer) wake(ctx context.Context, machine backend.Machine) error {
	if !machine.Suspended {
		return c.connect(ctx)
	}
	if c.fleet.Halted() {
		return ErrHalted()
	}
	if err := c.DiskErr(); err != nil {
		return err
	}
	c.diskErr.Store(nil)
	if _, freed := c.backend().(backend.MemoryKeeper); freed {
		release, err := c.fleet.Capacity.ReserveMemory(ctx, c.Record())
		if err != nil {
			return err
		}
		defer release()
	}
	if err := c.backend().(backend.Suspender).Resume(ctx, machine.ID); err != nil {
		return err
	}
	return c.connect(ctx)
}

// wakeForShutdown wakes a suspended computer that is about to be stopped, so that its programs can save their state.
func (c *Computer) wakeForShutdown(ctx context.Context) *link.Session {
	ctx, cancel := context.WithTimeout(ctx, controlTime)
	defer cancel()
	if machine, _ := c.Machine(ctx); machine.Suspended {
		_ = c.wake(ctx, machine) // The stop needs nothing from the guest.
	}
	return c.session.Swap(nil)
}

// DiskErr says why the computer must stay suspended for the disk's sake, or is nil.
func (c *Computer) DiskErr() error {
	if diskErr := c.diskErr.Load(); diskErr != nil {
		return (*diskErr)()
	}
	return nil
}
