package local

import (
	"cmp"
	"context"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

var (
	_ backend.Snapshotter = (*Backend)(nil)
	_ backend.Stager      = (*Backend)(nil)
)

// A snapshot's folder is laid out as a stopped machine's, so that a restore can swap the two.

func (b *Backend) snapshot(id string) (machine, error) {
	if err := backend.CheckIDs(id); err != nil {
		return "", err
	}
	return machine(b.path("snapshots", id)), nil
}

// wholeSnapshot finds a snapshot that can be read.
func (b *Backend) wholeSnapshot(id string) (machine, error) {
	s, err := b.snapshot(id)
	if err != nil {
		return "", err
	}
	d, err := s.disk()
	if action.Is(err, action.NotFound) || d.StagedAs == id {
		return "", action.Errorf(action.NotFound, "the files of snapshot %s are missing", id).Then("put %s back, or delete the snapshot", s)
	}
	return s, err
}

// Save copies the machine's upper layer.
func (b *Backend) Save(ctx context.Context, id, snapshot string, copied func()) error {
	m, err := b.machine(id)
	if err != nil {
		return err
	}
	s, err := b.snapshot(snapshot)
	if err != nil {
		return err
	}
	return b.clone(ctx, m, s, "", copied)
}

// Stage copies the snapshot to where the replaced disk is to lie.
func (b *Backend) Stage(ctx context.Context, spec backend.Spec, replaced string) error {
	from, err := b.wholeSnapshot(spec.Snapshot)
	if err != nil {
		return err
	}
	staged, err := b.snapshot(replaced)
	if err != nil {
		return err
	}
	if d, err := staged.disk(); err == nil && d.StagedAs == replaced {
		return nil
	}
	return b.clone(ctx, from, staged, replaced, nil)
}

// Restore swaps the staged folder with the machine's.
func (b *Backend) Restore(ctx context.Context, spec backend.Spec, replaced string) error {
	m, err := b.machine(spec.ID)
	if err != nil {
		return err
	}
	if _, err := m.disk(); err != nil {
		return err
	}
	if err := b.Stage(ctx, spec, replaced); err != nil {
		return err
	}
	staged := b.path("snapshots", replaced)
	return b.whileStopped(ctx, spec.ID, func(m machine) error {
		if err := unix.Renameat2(unix.AT_FDCWD, staged, unix.AT_FDCWD, string(m), unix.RENAME_EXCHANGE); err != nil {
			return os.NewSyscallError("swap the disks", err)
		}
		return syncAll(string(m))
	})
}

func (b *Backend) createFromSnapshot(ctx context.Context, m machine, snapshot string) error {
	from, err := b.wholeSnapshot(snapshot)
	if err != nil {
		return err
	}
	return b.clone(ctx, from, m, "", nil)
}

// clone copies a disk to a new folder. The copy counts once it has its disk file, which comes last.
func (b *Backend) clone(ctx context.Context, from, to machine, stagedAs string, copied func()) error {
	d, err := from.disk()
	if err != nil {
		return err
	}
	if err := b.canBoot(d); err != nil {
		return err
	}
	if backend.Exists(to.path(diskFile)) {
		return action.Errorf(action.Exists, "%s holds a disk already", to)
	}
	if err := os.MkdirAll(string(to), 0o700); err != nil {
		return err
	}
	// A machine that has never run has no layer.
	if backend.Exists(from.path("upper")) {
		copying, done := context.WithCancel(ctx)
		var syncing errgroup.Group
		// Writing would slow the copy, and so lengthen the pause of a machine that waits for it.
		if copied == nil {
			syncing.Go(func() error { return keepSyncing(copying, string(to)) })
		}
		err := b.copyUpper(ctx, copyRequest{From: from.path("upper"), To: string(to)}, d.IDs)
		done()
		if err := cmp.Or(err, syncing.Wait()); err != nil {
			return err
		}
	}
	if copied != nil {
		copied()
	}
	if err := syncAll(string(to)); err != nil {
		return err
	}
	d.StagedAs = stagedAs
	return to.putDisk(d)
}

// keepSyncing has the disk write a copy while it is being made, which leaves less for the end.
func keepSyncing(ctx context.Context, path string) (err error) {
	for err == nil && poll.Sleep(ctx, 20*time.Millisecond) == nil {
		err = syncAll(path)
	}
	return err
}

// syncAll flushes the file system that holds path.
func syncAll(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return os.NewSyscallError("syncfs", unix.Syncfs(int(dir.Fd())))
}

// Snapshots counts one that cannot be read as whole, since it may hold someone's work.
func (b *Backend) Snapshots(context.Context) ([]string, error) {
	names, err := backend.Names(b.path("snapshots"))
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, id := range names {
		if _, err := b.wholeSnapshot(id); !action.Is(err, action.NotFound) && !action.Is(err, action.Invalid) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// DeleteSnapshot deletes the snapshot, and then any image that nothing needs.
func (b *Backend) DeleteSnapshot(ctx context.Context, id string) error {
	s, err := b.snapshot(id)
	if err != nil {
		return nil //nolint:nilerr // No snapshot has a malformed id.
	}
	// With the lock, a count of the bases in use finds either the snapshot or its forks.
	unlock, err := b.lockBases(ctx)
	if err != nil {
		return err
	}
	err = b.discard(string(s))
	unlock()
	if err != nil {
		return err
	}
	return b.collect(ctx)
}
