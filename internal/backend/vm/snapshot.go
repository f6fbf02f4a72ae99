//go:build unix

package vm

import (
	"context"
	"os"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// snapshot returns one that is whole.
func (b *Backend) snapshot(id string) (disk, error) {
	d := disk(b.path("snapshots", id))
	if !backend.IsID(id) || !backend.Exists(string(d)) {
		return "", action.Errorf(action.NotFound, "the vm backend has no snapshot %q", id)
	}
	return d, nil
}

// Save keeps the memory too, if the machine is suspended or has not been started since it got some.
func (b *Backend) Save(ctx context.Context, id, snapshot string, copied func()) error {
	if err := backend.CheckIDs(snapshot); err != nil {
		return err
	}
	return disk(b.path("snapshots", snapshot)).make(func(to disk) error {
		err := b.withMachine(ctx, id, func(m *machine, _ diskRecord) error {
			r, _, _ := m.run()
			if now := m.status(); now.Suspended {
				if err := m.dump(ctx, r.Hardware); err != nil {
					return err
				}
			} else if now.Running {
				return action.Errorf(action.Invalid, "a machine cannot be saved while it runs")
			} else if err := m.kill(ctx); err != nil {
				return err
			}
			return m.disk().copyTo(ctx, to)
		})
		if err == nil {
			copied()
		}
		return err
	})
}

// HoldsMemory implements [backend.MemoryKeeper].
func (b *Backend) HoldsMemory(snapshot string) bool {
	d, err := b.snapshot(snapshot)
	return err == nil && d.hasMemory()
}

// Restore implements [backend.Snapshotter]. The next Start loads the snapshot's memory.
func (b *Backend) Restore(ctx context.Context, spec backend.Spec, replaced string) error {
	from, err := b.snapshot(spec.Snapshot)
	if err != nil {
		return err
	}
	if err := backend.CheckIDs(replaced); err != nil {
		return err
	}
	return b.withMachine(ctx, spec.ID, func(m *machine, _ diskRecord) error {
		if m.status().Running {
			return action.Errorf(action.Invalid, "a machine cannot be restored while it runs")
		}
		if err := m.kill(ctx); err != nil {
			return err
		}
		// A disk that is on its way between two folders would not be seen to need its image.
		return b.images.Do(ctx, func() error {
			return m.replaceDisk(func(to disk) error { return from.copyTo(ctx, to) }, b.path("snapshots", replaced))
		})
	})
}

// Snapshots implements [backend.Snapshotter].
func (b *Backend) Snapshots(context.Context) ([]string, error) {
	names, err := backend.Names(b.path("snapshots"))
	return slices.DeleteFunc(names, func(name string) bool { return !backend.IsID(name) }), err
}

// DeleteSnapshot implements [backend.Snapshotter].
func (b *Backend) DeleteSnapshot(ctx context.Context, snapshot string) error {
	if !backend.IsID(snapshot) {
		return nil
	}
	if err := disk(b.path("snapshots", snapshot)).remove(); err != nil {
		return err
	}
	return b.collectImages(ctx)
}

// folders lists one of the backend's own.
func (b *Backend) folders(kind string) (all []disk) {
	entries, _ := os.ReadDir(b.path(kind))
	for _, e := range entries {
		all = append(all, disk(b.path(kind, e.Name())))
	}
	return all
}

// CopyBytes implements [backend.CopySizer]. The memory that a save adds is not counted, since most of it is usually empty.
func (b *Backend) CopyBytes(_ context.Context, from backend.Disk) (int64, error) {
	if from.Snapshot != "" {
		d, err := b.snapshot(from.Snapshot)
		return backend.FolderBytes(string(d)), err
	}
	m, err := b.machine(from.Machine)
	if err != nil {
		return 0, err
	}
	return backend.FolderBytes(string(m.disk())), nil
}
