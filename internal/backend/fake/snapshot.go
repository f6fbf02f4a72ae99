package fake

import (
	"context"
	"io"
	"maps"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// Save implements [backend.Snapshotter].
func (b *Backend) Save(_ context.Context, id, snapshot string, _ func()) error {
	return b.with(id, func(m *machine) { b.snapshots[snapshot] = maps.Clone(m.disk) })
}

// Restore implements [backend.Snapshotter].
func (b *Backend) Restore(_ context.Context, spec backend.Spec, replaced string) error {
	return b.with(spec.ID, func(m *machine) {
		b.snapshots[replaced] = m.disk
		m.disk = disk{}
		maps.Copy(m.disk, b.snapshots[spec.Snapshot])
	})
}

// Snapshots implements [backend.Snapshotter].
func (b *Backend) Snapshots(context.Context) ([]string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Sorted(maps.Keys(b.snapshots)), nil
}

// DeleteSnapshot implements [backend.Snapshotter].
func (b *Backend) DeleteSnapshot(_ context.Context, snapshot string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.snapshots, snapshot)
	return nil
}

// Walk implements [backend.Snapshotter].
func (b *Backend) Walk(_ context.Context, of backend.Disk, visit func(backend.File) error) error {
	b.mu.Lock()
	files := b.snapshots[of.Snapshot]
	if m := b.machines[of.Machine]; m != nil {
		files = maps.Clone(m.disk)
	}
	b.mu.Unlock()

	for path, content := range files {
		err := visit(backend.File{Path: path, Mode: 0o644, Size: int64(len(content))})
		if err != nil {
			return err
		}
	}
	return nil
}

// Pack implements [backend.Snapshotter]. It finds nothing.
func (*Backend) Pack(_ context.Context, _ backend.Disk, path string, _ io.Writer) error {
	return action.Errorf(action.NotFound, "there is no %s", path)
}
