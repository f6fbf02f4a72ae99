package local

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/ctxlock"
	"github.com/cubicle-computer/cubicle/internal/sys/filelock"
)

// Backend implements [backend.Backend]. All its state is on the disk, so a new
// one finds the machines of the last.
type Backend struct {
	opts Options

	mu        sync.Mutex
	listeners map[string]*net.UnixListener
	// imageBytes remembers the size of each base, which never changes.
	imageBytes sync.Map

	cleaner backend.Cleaner
	// emptying is held to empty the trash.
	emptying ctxlock.Mutex
	// linking is held to make a snapshot's pending links, and to delete a snapshot.
	linking ctxlock.Mutex
	// resumed is done once this process has taken up the trash and the links that the last one left.
	resumed sync.Once
}

var _ backend.Backend = (*Backend)(nil)

// New returns a backend without examining the host.
func New(opts Options) (*Backend, error) {
	return &Backend{opts: opts, listeners: map[string]*net.UnixListener{}}, nil
}

func (b *Backend) path(elem ...string) string {
	return filepath.Join(append([]string{b.opts.Home, "local"}, elem...)...)
}

// Create makes an empty upper layer over the image, or copies a snapshot's. For a machine that exists it does nothing.
func (b *Backend) Create(ctx context.Context, spec backend.Spec) error {
	m, err := b.machine(spec.ID)
	if err != nil {
		return err
	}
	if _, err := m.disk(); !action.Is(err, action.NotFound) {
		return err
	}
	if spec.Snapshot != "" {
		return b.createFromSnapshot(ctx, m, spec.Snapshot)
	}
	ids, err := HostIDs()
	if err != nil {
		return err
	}
	return b.withBases(ctx, func() error {
		if err := b.pin(ctx, spec.Image, ids, ""); err != nil {
			return err
		}
		return m.putDisk(disk{Image: spec.Image, IDs: ids})
	})
}

// Stop kills the machine's processes. A machine that is stopped or unknown is no error.
func (b *Backend) Stop(ctx context.Context, id string) error {
	return b.whileStopped(ctx, id, func(machine) error { return nil })
}

// Destroy stops the machine and deletes its disk, and then any image that nothing needs.
func (b *Backend) Destroy(ctx context.Context, id string) error {
	err := b.whileStopped(ctx, id, func(m machine) error { return b.discard(string(m)) })
	if err != nil {
		return err
	}
	return b.collect(ctx)
}

func (b *Backend) whileStopped(ctx context.Context, id string, then func(machine) error) error {
	m, err := b.machine(id)
	if err != nil {
		return nil //nolint:nilerr // No machine has a malformed id, so there is nothing to stop.
	}
	unlock, err := filelock.Lock(ctx, m.path(changeLock))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer unlock()
	if err := m.halt(ctx); err != nil {
		return err
	}
	b.hangUp(id)
	return then(m)
}

// Status also clears away what a machine that has died left behind.
func (b *Backend) Status(ctx context.Context, id string) (backend.Machine, error) {
	found := backend.Machine{ID: id}
	m, err := b.machine(id)
	if err != nil || !backend.Exists(m.path(diskFile)) {
		return found, backend.NoDisk(id)
	}
	run, err := m.booted(ctx)
	switch {
	case err != nil:
		found.Running = true
		found.Unknown = err
	case run != nil:
		found.Running = true
		found.Suspended = backend.Exists(m.path(suspendFile))
		found.Isolation = run.Isolation
	default:
		m.tidy(ctx)
	}
	return found, ctx.Err()
}

// List also deletes, in the background, what an earlier process left in the trash.
func (b *Backend) List(ctx context.Context) ([]backend.Machine, error) {
	ids, err := backend.Names(b.path("machines"))
	if err != nil {
		return nil, err
	}
	b.resumed.Do(func() {
		b.cleaner.Start(b.emptyTrash)
		b.cleaner.Start(func(ctx context.Context) error { return b.finishLinks(ctx) })
	})
	return backend.Describe(ctx, ids, b.Status)
}

// Damaged implements [backend.RecordKeeper].
func (b *Backend) Damaged() []error {
	return slices.Concat(disks(b.path("machines")).Damaged(), disks(b.path("snapshots")).Damaged())
}

// Close stops listening for guests. Machines keep running.
func (b *Backend) Close() error {
	b.cleaner.Close()
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, l := range b.listeners {
		_ = l.Close()
	}
	b.listeners = nil
	return nil
}
