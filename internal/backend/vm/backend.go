//go:build unix

package vm

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/ctxlock"
)

// Backend implements [backend.Backend]. All its state is on the disk, so a new one finds
// the machines of the last. Only one at a time may work on a home.
type Backend struct {
	opts Options
	// images is held to pin an image, and to delete those that nothing needs. booting is held to make a template's state.
	images, booting ctxlock.Mutex
	// installing is held to install Windows.
	installing ctxlock.Mutex
	freeDisk   func(dir string) (int64, bool)

	// host is as it was when it first passed.
	host atomic.Pointer[Host]
	// machines holds a *machine for each id that this process has used.
	machines sync.Map
}

var (
	_ backend.Backend      = (*Backend)(nil)
	_ backend.Foreign      = (*Backend)(nil)
	_ backend.MemoryKeeper = (*Backend)(nil)
	_ backend.ImageReader  = (*Backend)(nil)
	_ backend.WindowsMaker = (*Backend)(nil)
	_ backend.Pruner       = (*Backend)(nil)
)

// New returns a backend without examining the host.
func New(opts Options) (*Backend, error) {
	return &Backend{opts: opts, freeDisk: backend.FreeDisk}, nil
}

func (b *Backend) path(elem ...string) string {
	return filepath.Join(append([]string{b.opts.Home, "vm"}, elem...)...)
}

// Traits implements what [backend.TraitsOf] asks for.
func (*Backend) Traits() backend.Traits { return backend.Traits{OwnKernel: true} }

// GuestAgent returns the Linux build of the agent.
func (b *Backend) GuestAgent(context.Context) (string, error) {
	return backend.AgentFor(b.opts.Agent, "linux", runtime.GOARCH)
}

func (b *Backend) examined(ctx context.Context) (Host, error) {
	if known := b.host.Load(); known != nil {
		return *known, nil
	}
	host, err := Examine(ctx, b.opts.Emulate)
	if err == nil {
		b.host.Store(&host)
	}
	return host, err
}

// Create records the image, or copies a snapshot. For a machine that exists it does nothing.
func (b *Backend) Create(ctx context.Context, spec backend.Spec) error {
	m, err := b.machine(spec.ID)
	if err != nil {
		return err
	}
	if _, err := shapeOf(spec); err != nil {
		return err
	}
	return m.change.Do(ctx, func() error {
		if _, err := m.record(); !action.Is(err, action.NotFound) {
			return err
		}
		if spec.Snapshot != "" {
			from, err := b.snapshot(spec.Snapshot)
			if err != nil {
				return err
			}
			return m.replaceDisk(func(d disk) error { return from.copyTo(ctx, d) }, "")
		}
		return b.images.Do(ctx, func() error {
			if err := b.pin(ctx, spec.Image); err != nil {
				return err
			}
			return m.replaceDisk(func(d disk) error {
				if b.isWindowsImage(spec.Image) {
					return b.fillWindows(ctx, d, spec.Image)
				}
				return atomicfile.WriteJSONUnsynced(d.path(diskRecordFile), diskRecord{Version: formatVersion, Image: spec.Image})
			}, "")
		})
	})
}

// Destroy ends the machine and deletes its disk, and then any image that nothing needs.
func (b *Backend) Destroy(ctx context.Context, id string) error {
	m, err := b.machine(id)
	if err != nil {
		return nil //nolint:nilerr // No machine has a malformed id.
	}
	err = m.change.Do(ctx, func() error {
		if err := m.kill(ctx); err != nil {
			return err
		}
		return errors.Join(disk(m.path(nextDisk)).remove(), m.disk().remove(), os.RemoveAll(m.dir))
	})
	if err != nil {
		return err
	}
	b.machines.Delete(id)
	return b.collectImages(ctx)
}

// Status also ends a machine whose start a dead daemon left half done.
func (b *Backend) Status(ctx context.Context, id string) (backend.Machine, error) {
	m, err := b.machine(id)
	if err != nil {
		return backend.Machine{ID: id}, backend.NoDisk(id)
	}
	m.change.TryDo(func() {
		m.settleDisk()
		if !m.status().Running {
			_ = m.kill(ctx) // The next start tries again.
		}
	})
	if !backend.Exists(m.disk().path(diskRecordFile)) && !backend.Exists(m.path(nextDisk)) {
		return backend.Machine{ID: id}, backend.NoDisk(id)
	}
	return m.status(), nil
}

// List also clears a template's boot, or an installation, that a dead daemon left.
func (b *Backend) List(ctx context.Context) ([]backend.Machine, error) {
	ids, err := backend.Names(b.path("machines"))
	if err != nil {
		return nil, err
	}
	b.booting.TryDo(func() { _ = b.bootMachine().discard(ctx) })
	b.installing.TryDo(func() { _ = b.installMachine().discard(ctx) })
	return backend.Describe(ctx, ids, b.Status)
}

// Damaged implements [backend.RecordKeeper].
func (b *Backend) Damaged() (damaged []error) {
	for _, d := range b.disks() {
		if _, err := d.record(); backend.UnlessMissing(err) != nil {
			damaged = append(damaged, err)
		}
	}
	return damaged
}

// disks lists the folders of snapshots' and machines' disks. Some may be missing.
func (b *Backend) disks() []disk {
	disks := b.folders("snapshots")
	for _, d := range b.folders("machines") {
		disks = append(disks, disk(d.path(nextDisk)), disk(d.path(ownDisk)))
	}
	return disks
}

// Close drops this process's links. Machines keep running.
func (b *Backend) Close() error {
	for _, m := range b.machines.Range {
		m.(*machine).hangUp()
	}
	return nil
}
