package local

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

var (
	_ backend.Snapshotter = (*Backend)(nil)
	_ backend.CopySizer   = (*Backend)(nil)
	_ backend.Stager      = (*Backend)(nil)
)

// A snapshot's folder is laid out as a stopped machine's, so that a restore can swap the two.

func (b *Backend) snapshot(id string) (machine, error) {
	if err := backend.CheckIDs(id); err != nil {
		return "", err
	}
	return machine(b.path("snapshots", id)), nil
}

// wholeSnapshot finds a snapshot, and makes it ready to be read.
func (b *Backend) wholeSnapshot(ctx context.Context, id string) (machine, error) {
	s, err := b.savedSnapshot(id)
	if err != nil {
		return "", err
	}
	return s, b.finishLinks(ctx, id)
}

// savedSnapshot finds a snapshot whose save has ended.
func (b *Backend) savedSnapshot(id string) (machine, error) {
	s, err := b.snapshot(id)
	if err != nil {
		return "", err
	}
	d, err := s.disk()
	if action.Is(err, action.NotFound) || d.StagedAs == id {
		return "", action.Errorf(action.NotFound, "the files of snapshot %s are missing", id).Then("put %s back, or delete the snapshot", s)
	}
	return s, cmp.Or(err, b.adoptSaved(s))
}

// adoptSaved gives a folder that a restore has turned into a snapshot the layer that was made for it.
func (b *Backend) adoptSaved(s machine) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !backend.Exists(s.path(savedDir)) {
		return nil
	}
	if err := os.Rename(s.path(upperDir), s.path(upperDir+".old")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(s.path(savedDir), s.path(upperDir))
}

// Save copies the files that have changed since the machine's last snapshot, and links to that one's for the rest.
func (b *Backend) Save(ctx context.Context, id, snapshot string, copied func()) error {
	m, err := b.machine(id)
	if err != nil {
		return err
	}
	s, err := b.snapshot(snapshot)
	if err != nil {
		return err
	}
	_ = b.finishLinks(ctx, id) // Without them this save shares less.
	err = b.clone(m, s, "", func() error {
		if backend.Exists(m.path(upperDir)) { // A machine that has never run has no layer.
			r := copyRequest{Machine: m, Snapshot: s, Waiting: m.held()}
			defer os.Remove(m.path(mappedFile))
			if r.Waiting && m.noteMapped() != nil {
				_ = os.Remove(m.path(mappedFile)) // The next save copies every file.
			}
			if err := b.saveLinked(ctx, r); err != nil {
				return err
			}
		}
		if copied != nil {
			copied()
		}
		return nil
	})
	if err == nil {
		b.cleaner.Start(func(ctx context.Context) error { return b.finishLinks(ctx, snapshot) })
	}
	return err
}

func (b *Backend) createFromSnapshot(ctx context.Context, m machine, snapshot string) error {
	from, err := b.wholeSnapshot(ctx, snapshot)
	if err != nil {
		return err
	}
	return b.clone(from, m, "", func() error {
		_, err := b.onLayer(ctx, "fork", copyRequest{Machine: m, Snapshot: from})
		return err
	})
}

// clone makes a new folder for a copy of a disk, and has fill make its layer. The copy counts once it has its disk file, which comes last.
func (b *Backend) clone(from, to machine, stagedAs string, fill func() error) error {
	d, err := b.bootableDisk(from)
	if err != nil {
		return err
	}
	if backend.Exists(to.path(diskFile)) {
		return action.Errorf(action.Exists, "%s holds a disk already", to)
	}
	if err := os.MkdirAll(string(to), 0o700); err != nil {
		return err
	}
	if err := fill(); err != nil {
		return err
	}
	if err := archive.SyncAll(string(to)); err != nil {
		return err
	}
	d.StagedAs = stagedAs
	return to.putDisk(d)
}

// CopyBytes implements [backend.CopySizer].
func (b *Backend) CopyBytes(ctx context.Context, from backend.Disk) (int64, error) {
	disk, err := b.machine(from.Machine)
	r := copyRequest{Machine: disk, Snapshot: machine(b.path("snapshots", "next"))}
	if from.Snapshot != "" {
		disk, err = b.wholeSnapshot(ctx, from.Snapshot)
		r = copyRequest{Snapshot: disk}
	} else {
		_ = b.finishLinks(ctx, from.Machine) // Without them the save shares less.
	}
	if err != nil || !backend.Exists(disk.path(upperDir)) {
		return 0, err
	}
	return b.onLayer(ctx, "measure", r)
}

// Stage makes the machine's next folder where the replaced disk is to lie. It has to wait until the machine's files are still.
func (b *Backend) Stage(ctx context.Context, spec backend.Spec, replaced string) error {
	from, err := b.wholeSnapshot(ctx, spec.Snapshot)
	if err != nil {
		return err
	}
	m, err := b.machine(spec.ID)
	if err != nil {
		return err
	}
	staged, err := b.snapshot(replaced)
	if err != nil {
		return err
	}
	_ = b.finishLinks(ctx, spec.ID) // Without them what is replaced shares less.
	if !poll.Within(ctx, patience, pollInterval, func() bool { return !m.held() }) {
		return cmp.Or[error](ctx.Err(), action.Errorf(action.Unavailable, "the machine has not stopped").Then("stop the computer, and try again"))
	}
	if d, err := staged.disk(); err == nil && d.StagedAs == replaced {
		// A boot removes the saved layer, since it makes both out of date.
		if backend.Exists(m.path(savedDir)) {
			return nil
		}
		if err := b.discard(string(staged)); err != nil {
			return err
		}
	}
	return b.clone(from, staged, replaced, func() error {
		_, err := b.onLayer(ctx, "stage", copyRequest{Machine: m, Snapshot: from, Staged: staged})
		return err
	})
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
	staged := machine(b.path("snapshots", replaced))
	return b.whileStopped(ctx, spec.ID, func(m machine) error {
		if err := unix.Renameat2(unix.AT_FDCWD, string(staged), unix.AT_FDCWD, string(m), unix.RENAME_EXCHANGE); err != nil {
			return os.NewSyscallError("swap the disks", err)
		}
		if err := errors.Join(atomicfile.Sync(b.path("machines")), atomicfile.Sync(b.path("snapshots")), b.adoptSaved(staged)); err != nil {
			return err
		}
		if _, err := b.onLayer(context.WithoutCancel(ctx), "seal", copyRequest{Machine: m, Staged: staged}); err != nil {
			slog.Warn("the next save will copy every file", "machine", m.id(), "error", err)
		}
		return nil
	})
}

// Snapshots counts one that cannot be read as whole, since it may hold someone's work.
func (b *Backend) Snapshots(context.Context) ([]string, error) {
	names, err := backend.Names(b.path("snapshots"))
	return slices.DeleteFunc(names, func(id string) bool {
		_, err := b.savedSnapshot(id)
		return action.Is(err, action.NotFound) || action.Is(err, action.Invalid)
	}), err
}

// DeleteSnapshot deletes the snapshot, and then any image that nothing needs.
func (b *Backend) DeleteSnapshot(ctx context.Context, id string) error {
	s, err := b.snapshot(id)
	if err != nil {
		return nil //nolint:nilerr // No snapshot has a malformed id.
	}
	err = b.linking.Do(ctx, func() error {
		dependents := b.pendingSnapshots(func(_ string, pending pendingLinks) bool { return pending.Donor == id })
		if err := b.link(ctx, dependents); err != nil {
			return action.Errorf(action.Failed, "the snapshot's files stay, since the next one still needs them: %s", action.AsError(err).Message).
				Then("free some room or delete the computer's next snapshot, and delete this one again")
		}
		// With the lock, a count of the bases in use finds either the snapshot or its forks.
		return b.withBases(ctx, func() error { return b.discard(string(s)) })
	})
	if err != nil {
		return err
	}
	return b.collect(ctx)
}
