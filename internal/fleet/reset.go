package fleet

import (
	"context"
	"errors"
	"log/slog"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// reset gives a computer a new disk from its template, and starts it. Its name,
// shape, variables and network policy stay, and so does what is in its mounts.
func (f *Fleet) reset(ctx context.Context, call *action.Call, c *computer) (*action.Reply, error) {
	// The old disk stays until there is something to make the new one from.
	image, snapshot, release, err := f.factoryDisk(ctx, call, c)
	if err != nil {
		return nil, err
	}
	defer release()
	err = f.seize(ctx, c, func(ctx context.Context, _ *link.Session) error {
		// A disk that is missing is no obstacle: a reset that failed may leave none.
		record, _, err := f.diskOf(ctx, c)
		if err != nil && !action.Is(err, action.Unavailable) {
			return err
		}
		b := f.opts.Backends[record.Backend]
		if err := b.Stop(ctx, record.Spec.ID); err != nil {
			return err
		}
		if reader, ok := b.(backend.Snapshotter); ok {
			record.Serials = serialsOf(ctx, reader, record) // No old ref may name something new.
		}
		record.Reset = &store.Origin{Image: image, Snapshot: snapshot}
		if err := f.save(ctx, c, record); err != nil {
			return err
		}
		return f.remake(ctx, &record, func(record store.Computer) error { return f.save(ctx, c, record) })
	})
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	c.glutton, c.installing = nil, nil
	j := f.startWithBundles(c, c.record.Bundles)
	f.mu.Unlock()
	return f.describeAfter(ctx, call, c, j)
}

// remake replaces a disk, or what is left of one, as record.Reset says.
func (f *Fleet) remake(ctx context.Context, record *store.Computer, save func(store.Computer) error) error {
	b := f.opts.Backends[record.Backend]
	if err := b.Destroy(ctx, record.Spec.ID); err != nil {
		return err
	}
	record.Spec.Image, record.Spec.Snapshot = record.Reset.Image, record.Reset.Snapshot
	if err := save(*record); err != nil {
		return err
	}
	if err := b.Create(ctx, record.Spec); err != nil {
		return err
	}
	record.Reset = nil
	return save(*record)
}

// settleReset ends a reset that an earlier daemon left. A disk that is there stays, be it the old one or the new.
func (f *Fleet) settleReset(ctx context.Context, record *store.Computer, hasDisk bool) {
	save := func(record store.Computer) error { return f.opts.Store.Put(ctx, record) }
	var err error
	if hasDisk {
		record.Reset = nil
		err = save(*record)
	} else {
		err = f.remake(ctx, record, save)
	}
	if err != nil {
		slog.Error("a reset that was cut off was not finished", "computer", record.Spec.Name, "error", err)
	}
}

// factoryDisk returns what c's template gives today. For a saved template that is a snapshot, kept until release.
func (f *Fleet) factoryDisk(ctx context.Context, call *action.Call, c *computer) (image, snapshot string, release func(), _ error) {
	f.mu.Lock()
	spec, on, made, saved := c.record.Spec, c.record.Backend, c.made, ""
	for name, s := range f.shelf.templates {
		if s.ID == spec.Snapshot {
			saved = name
		}
	}
	f.mu.Unlock()
	if !made {
		return "", "", nil, action.Errorf(action.NotReady, "computer %s has not been made yet", c.name).Then("start it instead")
	}
	if saved != "" {
		s, _, release, err := f.borrow(ctx, saved)
		return s.Image, s.ID, release, err
	}
	build, _ := f.build(on, spec.Template, false)
	switch err := build.await(ctx, call.Budget.Patience, call.Report); {
	case errors.Is(err, errOutlasted):
		return "", "", nil, action.Errorf(action.NotReady, "nothing was reset: the %s image is being built", spec.Template).
			Then("call wait with until=job and job=%s, then repeat this call", build.id)
	case err != nil:
		return "", "", nil, err
	}
	return build.result, "", func() {}, nil
}
