package docker

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// A snapshot is an image that was committed from a machine's container. It is whole once it has a record.

func (s session) snapshotImage(id string) string { return repository(s.name("snapshot")) + ":" + id }

// diskImage is a new name for an image under a machine's container.
func (s session) diskImage(id string) string {
	return repository(s.name("disk")) + ":" + id + "-" + randomHex(4)
}

// Save commits the machine's container.
func (b *Backend) Save(ctx context.Context, id, snapshot string, _ func()) error {
	m, err := b.machine(id)
	if err := cmp.Or(err, checkID(snapshot)); err != nil {
		return err
	}
	if b.checkSnapshot(snapshot) == nil {
		return action.Errorf(action.Exists, "there is a snapshot %s already", snapshot)
	}
	s, err := b.wake(ctx, nil)
	if err == nil {
		err = s.commit(ctx, m, s.snapshotImage(snapshot))
	}
	if err != nil {
		return err
	}
	return write(b.recordPath(snapshotsDir, snapshot), struct{}{})
}

func (b *Backend) checkSnapshot(id string) error {
	if err := checkID(id); err != nil {
		return err
	}
	err := read(b.recordPath(snapshotsDir, id), &struct{}{})
	if errors.Is(err, fs.ErrNotExist) {
		return action.Errorf(action.NotFound, "there is no snapshot %s", id)
	}
	return err
}

// placeSnapshot names the snapshot's image anew, since the engine would not delete the last name of one in use.
func (b *Backend) placeSnapshot(ctx context.Context, s session, spec backend.Spec) error {
	if err := b.checkSnapshot(spec.Snapshot); err != nil {
		return err
	}
	image := s.diskImage(spec.ID)
	if err := s.Do(ctx, "POST /images/"+s.snapshotImage(spec.Snapshot)+"/tag?"+repoAndTag(image), nil, nil); err != nil {
		return err
	}
	return b.place(ctx, s, spec, image)
}

// Restore saves the machine's disk, and then gives the machine a container of the snapshot.
func (b *Backend) Restore(ctx context.Context, spec backend.Spec, replaced string) error {
	if err := b.checkSnapshot(spec.Snapshot); err != nil {
		return err
	}
	if err := b.Save(ctx, spec.ID, replaced, nil); err != nil {
		return err
	}
	s, err := b.find(ctx)
	if err != nil {
		return err
	}
	return b.placeSnapshot(ctx, s, spec)
}

// Snapshots needs no engine.
func (b *Backend) Snapshots(context.Context) ([]string, error) { return b.names(snapshotsDir), nil }

// DeleteSnapshot removes the image's name. The engine keeps the layers that others need.
func (b *Backend) DeleteSnapshot(ctx context.Context, snapshot string) error {
	if checkID(snapshot) != nil || !b.used() {
		return nil
	}
	s, err := b.wake(ctx, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(forget(b.recordPath(snapshotsDir, snapshot)), s.sweep(ctx, snapshot, "", "")); err != nil {
		return err
	}
	return unlessMissing(s.Do(ctx, "DELETE /images/"+s.snapshotImage(snapshot), nil, nil))
}
