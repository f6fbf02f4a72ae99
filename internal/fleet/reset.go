package fleet

import (
	"context"
	"errors"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// reset gives a computer a new disk from its template, and starts it. Its name,
// shape, variables and network policy stay, and so does what is in its mounts.
func (f *Fleet) reset(ctx context.Context, call *action.Call, _ *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.target(call)
	if err != nil {
		return nil, err
	}
	// The old disk stays until there is something to make the new one from.
	origin, err := c.templateOrigin(ctx, call)
	if err != nil {
		return nil, err
	}
	unpin, err := f.Store.PinSnapshot(origin.Snapshot)
	if err != nil {
		return nil, err
	}
	defer unpin()
	err = c.WithExclusive(ctx, func(ctx context.Context, _ *link.Session) error {
		if !c.is(made) || c.Record().Partial {
			return c.errGone()
		}
		if err := c.PowerOff(ctx); err != nil {
			return err
		}
		serials := c.ReadSerials(ctx)
		if err := c.Update(ctx, func(r *store.Computer) { r.Serials, r.Reset = serials, &origin }); err != nil {
			return err
		}
		return c.remakeDisk(ctx)
	})
	if err != nil {
		return nil, err
	}
	f.Jobs.Forget(f.Jobs.Get(InstallPrefix + c.Name)) // What it did was to the old disk.
	return c.startAndDescribe(ctx, call, c.Record().Bundles)
}

// remakeDisk replaces a disk, or what is left of one, as the record's Reset says.
func (c *Computer) remakeDisk(ctx context.Context) error {
	if err := c.backend().Destroy(ctx, c.Record().Spec.ID); err != nil {
		return err
	}
	if err := c.Update(ctx, func(r *store.Computer) { r.Spec.Image, r.Spec.Snapshot = r.Reset.Image, r.Reset.Snapshot }); err != nil {
		return err
	}
	if err := c.backend().Create(ctx, c.Record().Spec); err != nil {
		return err
	}
	return c.Update(ctx, func(r *store.Computer) { r.Reset = nil })
}

// finishReset ends a reset that an earlier daemon left. A disk that is there stays, be it the old one or the new.
func (c *Computer) finishReset(ctx context.Context, statusErr error) {
	err := statusErr
	if err == nil {
		err = c.Update(ctx, func(r *store.Computer) { r.Reset = nil })
	} else if action.Is(err, action.NotFound) {
		err = c.remakeDisk(ctx)
	}
	LogFailure(err, "a reset that was cut off was not finished")
}

// templateOrigin returns what the computer's template gives today. For a saved template that is a snapshot.
func (c *Computer) templateOrigin(ctx context.Context, call *action.Call) (origin store.Origin, _ error) {
	if !c.is(made) {
		return origin, action.Errorf(action.NotReady, "computer %s has not been made yet", c.Name).Then("start it instead")
	}
	record := c.Record()
	saved, err := c.fleet.savedTemplates(ctx)
	if err != nil {
		return origin, err
	}
	for _, s := range saved {
		if s.ID == record.Spec.Snapshot {
			return store.Origin{Image: s.Image, Snapshot: s.ID}, nil
		}
	}
	b, _ := c.fleet.build(record.Backend, record.Spec.Template, false)
	switch err := b.Await(ctx, call.Budget.Patience, call.Report); {
	case errors.Is(err, dispatch.ErrOutlasted):
		return origin, action.Errorf(action.NotReady, "nothing was reset: the %s image is being built", record.Spec.Template).
			Then("call wait with until=job and job=%s, then repeat this call", b.ID)
	case err != nil:
		return origin, err
	}
	return store.Origin{Image: b.image}, nil
}
