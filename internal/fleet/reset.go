package fleet

import (
	"context"
	"errors"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// reset gives a computer a new disk from its template, and starts it. The old one is kept. Its name,
// shape, variables and network policy stay, and so does what is in its mounts.
func (f *Fleet) reset(ctx context.Context, call *action.Call, _ *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.target(call)
	if err != nil {
		return nil, err
	}
	if err := c.checkLoss(call.Actor, "reset"); err != nil {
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
	k := c.toKeep(call.Actor, reasonReset)
	if !k.Expired() {
		if err := f.CheckRoom(ctx, c.Record().Backend, backend.Disk{Snapshot: origin.Snapshot}, 1); err != nil {
			return nil, Explain("nothing was reset", err)
		}
	}

	err = c.WithExclusive(ctx, func(ctx context.Context, session *link.Session) error {
		if !c.is(made) || c.Record().Partial {
			return c.errGone()
		}
		err := c.setAside(ctx, session, k, func(record store.Computer) store.Computer {
			record.Spec.ID = backend.NewID()
			record.Reset = &origin
			return record
		})
		if err != nil {
			return Explain("nothing was reset", err)
		}
		return c.makeDisk(ctx)
	})
	var reply *action.Reply
	if err == nil {
		f.Jobs.Forget(f.Jobs.Get(InstallPrefix + c.Name)) // What it did was to the old disk.
		reply, err = c.startAndDescribe(ctx, call, c.Record().Bundles)
	}
	if err != nil {
		if stored, _ := f.Store.FindKept(f.ctx, k.Computer.Spec.ID); stored != nil && !k.Expired() {
			failure := *action.AsError(err)
			failure.Message += "\n" + viewKept(k).Note()
			return nil, &failure
		}
		return nil, err
	}
	f.noteKept(reply, k)
	return reply, nil
}

// makeDisk makes the disk that the record's Reset asks for.
func (c *Computer) makeDisk(ctx context.Context) error {
	spec := c.Record().Spec
	spec.Image, spec.Snapshot = c.Record().Reset.Image, c.Record().Reset.Snapshot
	if err := c.Update(ctx, func(r *store.Computer) { r.Spec = spec }); err != nil {
		return err
	}
	if err := c.backend().Create(ctx, spec); err != nil {
		return err
	}
	return c.Update(ctx, func(r *store.Computer) { r.Reset = nil })
}

// finishReset ends a reset that an earlier daemon left. A disk that is there stays.
func (c *Computer) finishReset(ctx context.Context, statusErr error) error {
	if statusErr == nil {
		return c.Update(ctx, func(r *store.Computer) { r.Reset = nil })
	}
	if !action.Is(statusErr, action.NotFound) {
		return statusErr
	}
	if err := c.backend().Destroy(ctx, c.Record().Spec.ID); err != nil { // A part of the new one may be there.
		return err
	}
	return c.makeDisk(ctx)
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
