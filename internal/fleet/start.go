package fleet

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// A computer's name follows these in the ids of its jobs.
const (
	startPrefix   = "start-"
	InstallPrefix = "install-"
)

// Start returns the job that makes, boots and connects the computer, as far as each is needed. It joins one that is under way.
func (c *Computer) Start() *dispatch.Job {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.starting.Running() {
		return c.starting
	}
	c.buildErr.Store(nil)
	spec := dispatch.JobSpec{ID: startPrefix + c.Name, Computer: c.Name}
	c.starting = c.fleet.StartJob(c.work, spec, func(ctx context.Context, job *dispatch.Job) (*action.WaitResult, error) {
		job.Report("starting", 0)
		c.announce()
		c.fleet.background.Go(func() {
			<-job.Done()
			c.announce()
		})
		err := c.WithLock(ctx, func() error { return c.bringUp(ctx, job) })
		if err == nil {
			return &action.WaitResult{Summary: "computer " + c.Name + " is ready."}, nil
		}
		err = cmp.Or(context.Cause(ctx), err)
		slog.Error("a computer did not start", "computer", c.Name, "error", err)
		if c.is(planned) && c.buildErr.Load() == nil {
			c.fleet.remove(c)
		}
		return nil, err
	})
	return c.starting
}

// Make waits until the computer has a disk, for which a new one is started.
func (c *Computer) Make(ctx context.Context) error {
	if c.is(made) {
		return nil
	}
	return c.Start().Await(ctx, 0, nil)
}

func (c *Computer) bringUp(ctx context.Context, job *dispatch.Job) error {
	if c.Session() != nil {
		return nil
	}
	if err := c.fleet.enforceable(c.Record()); err != nil {
		return err
	}
	if c.is(planned) {
		return c.create(ctx, job)
	}
	if c.is(made) && c.Record().Partial {
		return action.Errorf(action.Unavailable, "computer %s is half destroyed", c.Name).Then("destroy it again")
	}
	machine, err := c.Machine(ctx)
	switch {
	case err != nil:
		return err
	case machine.Running:
		return c.wake(ctx, machine)
	case c.fleet.Halted():
		return ErrHalted()
	}

	release, err := c.fleet.Capacity.ReserveMemory(ctx, c.Record())
	if err != nil {
		return err
	}
	defer release()
	job.Report("starting", 0.95)
	c.rebooted.Store(backend.TraitsOf(c.backend()).FreshRoot)
	return c.boot(ctx, func() error { return nil })
}

// create gives a planned computer a machine, and boots it. A failure leaves nothing behind.
func (c *Computer) create(ctx context.Context, job *dispatch.Job) error {
	f, plan := c.fleet, c.Record()
	if f.Halted() {
		return ErrHalted()
	}
	if err := c.inheritAtLaunch(ctx); err != nil {
		return err
	}
	unpin, err := f.Store.PinSnapshot(plan.Spec.Snapshot)
	if err != nil {
		return err
	}
	defer unpin()
	if plan.Spec.Snapshot == "" {
		plan.Spec.Image, err = c.awaitImage(ctx, job)
	}
	if err != nil || c.claimWarm(ctx, plan) {
		return err
	}
	if err := f.CheckRoom(ctx, plan.Backend, backend.Disk{Snapshot: plan.Spec.Snapshot}, 1); err != nil {
		return err
	}
	release, err := f.Capacity.ReserveMemory(ctx, plan)
	if err != nil {
		return err
	}
	defer release()

	job.Report("starting", 0.95)
	err = c.Update(ctx, func(r *store.Computer) { r.Spec, r.Partial = plan.Spec, true })
	if err == nil {
		err = c.backend().Create(ctx, plan.Spec)
	}
	if err == nil {
		// The record is whole before any call can reach the guest and leave work there. An import keeps it partial for longer.
		err = c.boot(ctx, func() error { return c.Update(ctx, func(r *store.Computer) { r.Partial = plan.Partial }) })
	}
	if err != nil {
		LogFailure(f.Erase(ctx, plan), "a failed start was not undone")
		return err
	}
	return c.markMade(ctx)
}

// CheckRoom refuses copies of a disk that would eat into the host's reserve. With no disk named, it checks the reserve alone.
func (f *Fleet) CheckRoom(ctx context.Context, on string, of backend.Disk, copies int) error {
	var bytes int64
	if sizer, able := f.Backends[on].(backend.CopySizer); able && of != (backend.Disk{}) {
		var err error
		if bytes, err = sizer.CopyBytes(ctx, of); err != nil {
			return err
		}
	}
	return f.Capacity.CheckDisk(ctx, bytes*int64(copies))
}

// boot starts the machine, runs booted and connects. If any of them fails, it stops the machine.
func (c *Computer) boot(ctx context.Context, booted func() error) error {
	spec := c.Record().Spec
	err := c.backend().Start(ctx, spec)
	if err == nil {
		err = booted()
	}
	if err == nil {
		err = c.connect(ctx)
	}
	if err != nil {
		ctx, cancel := Detach(ctx)
		defer cancel()
		LogFailure(c.backend().Stop(ctx, spec.ID), "a failed start was not undone")
	}
	return err
}

// claimWarm gives a planned computer a warm machine, and reports whether it did.
func (c *Computer) claimWarm(ctx context.Context, plan store.Computer) bool {
	warm, found := c.fleet.Capacity.TakeWarm(plan)
	if !found {
		return false
	}
	spec := plan.Spec
	spec.ID = warm.Spec.ID
	err := c.backend().(backend.Warmer).Rename(ctx, spec)
	if err == nil {
		err = c.Update(ctx, func(r *store.Computer) { r.Spec = spec })
	}
	if err == nil {
		err = c.connect(ctx)
	}
	if err != nil {
		slog.Warn("a warm computer was of no use", "error", err)
		LogFailure(c.fleet.Erase(ctx, warm), "a warm computer was not removed")
		return false
	}
	LogFailure(c.markMade(ctx), "a network policy was not stored")
	return true
}

// LogFailure logs an error that no caller can be told of, if there is one.
func LogFailure(err error, what string) {
	if err != nil {
		slog.Error(what, "error", err)
	}
}
