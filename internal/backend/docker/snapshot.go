package docker

import (
	"context"
	"errors"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

// A snapshot is a name for a machine's image, and a volume with a copy of its layer. Where the engine
// shows no layer, it is an image that was committed from the container. It is whole once it has a record.
type snapshotRecord struct {
	Layer bool `json:"layer,omitempty"`
	// Bytes is the room that the layer takes. A commit may lack it.
	Bytes int64 `json:"bytes,omitempty"`
}

func (s session) snapshotImage(id string) string { return repository(s.name("snapshot")) + ":" + id }

// diskImage is a new name for an image under a machine's container.
func (s session) diskImage(id string) string {
	return repository(s.name("disk")) + ":" + id + "-" + backend.NewID()[:8]
}

// Save copies the machine's layer, or else commits its container.
func (b *Backend) Save(ctx context.Context, id, snapshot string, copied func()) error {
	if err := backend.CheckIDs(id, snapshot); err != nil {
		return err
	}
	if _, err := b.snapshot(snapshot); err == nil {
		return action.Errorf(action.Exists, "there is a snapshot %s already", snapshot)
	}
	s, m, c, err := b.reach(ctx, id, b.wake)
	if err != nil {
		return err
	}
	var record snapshotRecord
	record.Bytes, err = b.copyLayer(ctx, s, snapshot, c.layer(), s.snapshotLayer(snapshot), archive.Everything, copied)
	if record.Layer = err == nil; record.Layer {
		err = s.tag(ctx, c.Image, s.snapshotImage(snapshot))
	} else if errors.Is(err, errNoLayer) {
		// A commit keeps times to the second. The machine stays paused until that is over, so that any later write shows in a diff.
		nextSecond := time.After(time.Second)
		record.Bytes, err = b.commit(ctx, s, id, snapshot, m, s.snapshotImage(snapshot))
		<-nextSecond
	}
	if err != nil {
		return err
	}
	return b.snapshots.Put(snapshot, record)
}

func (b *Backend) snapshot(id string) (snapshotRecord, error) {
	if err := backend.CheckIDs(id); err != nil {
		return snapshotRecord{}, err
	}
	return b.snapshots.Get(id)
}

// snapshotFiles refuses a snapshot whose volume has gone, which the engine would make anew, empty.
func (b *Backend) snapshotFiles(ctx context.Context, s session, id string) (files, error) {
	record, err := b.snapshot(id)
	found := files{image: s.snapshotImage(id)}
	if err == nil && record.Layer {
		found.layer = s.snapshotLayer(id)
		if err = s.Do(ctx, "GET /volumes/"+s.name("snapshot-"+id), nil, nil); action.Is(err, action.NotFound) {
			err = action.Errorf(action.NotFound, "the engine no longer has the volume of snapshot %s", id).Then("delete the snapshot")
		}
	}
	return found, err
}

// placeSnapshot names the snapshot's image anew, since the engine would not delete the last name of one in use.
func (b *Backend) placeSnapshot(ctx context.Context, s session, spec backend.Spec) error {
	from, err := b.snapshotFiles(ctx, s, spec.Snapshot)
	if err != nil {
		return err
	}
	image := s.diskImage(spec.ID)
	if err := s.tag(ctx, from.image, image); err != nil {
		return err
	}
	return b.place(ctx, s, spec, files{image, from.layer})
}

// Restore saves the machine's disk, and then gives the machine a container of the snapshot.
func (b *Backend) Restore(ctx context.Context, spec backend.Spec, replaced string) error {
	s, err := b.wake(ctx)
	if err == nil {
		_, err = b.snapshotFiles(ctx, s, spec.Snapshot)
	}
	if err == nil {
		err = b.Save(ctx, spec.ID, replaced, nil)
	}
	if err != nil {
		return err
	}
	return b.placeSnapshot(ctx, s, spec)
}

// Snapshots needs no engine.
func (b *Backend) Snapshots(context.Context) ([]string, error) { return b.snapshots.Names() }

// DeleteSnapshot removes the volume and the image's name. The engine keeps the layers that others need.
func (b *Backend) DeleteSnapshot(ctx context.Context, snapshot string) error {
	if !backend.IsID(snapshot) || !b.used() {
		return nil
	}
	s, err := b.wake(ctx)
	if err != nil {
		return err
	}
	if err := errors.Join(b.snapshots.Delete(snapshot), s.sweep(ctx, snapshot, "", "")); err != nil {
		return err
	}
	defer b.dropAgent(ctx, s)
	return errors.Join(backend.UnlessMissing(s.Do(ctx, "DELETE /volumes/"+s.name("snapshot-"+snapshot), nil, nil)),
		backend.UnlessMissing(s.Do(ctx, "DELETE /images/"+s.snapshotImage(snapshot), nil, nil)))
}
