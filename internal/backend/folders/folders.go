// Package folders keeps snapshots of a machine's home and workspace in the daemon's own home,
// for backends that cannot copy a whole disk.
//
// A snapshot is a file in the format of an export. It is checked when it is saved and whenever it
// is read, and is never unpacked on the host.
package folders

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet/export"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// Store implements [backend.Snapshotter]. A backend that embeds it has the trait HomeSnapshots, and calls
//   - [Store.QueueRestore] in Create, if the spec names a snapshot;
//   - [Store.ApplyRestore] before each boot;
//   - [Store.Forget] in Destroy.
type Store struct {
	// Dir is a private folder, which is made when it is needed.
	Dir string
	// Run runs a program as root, in a machine or beside its disk if it is stopped. It finds sh, find and GNU tar
	// there, and the folders at their usual paths. in may be nil. A failure's error holds what the program said.
	Run func(ctx context.Context, machine string, argv []string, in io.Reader, out io.Writer) error
	// MaxBytes bounds what a guest may send for one folder. Reserve is the room to leave on the host's disk.
	MaxBytes, Reserve int64

	// settling holds a *sync.Mutex for each machine that has had a snapshot queued.
	settling sync.Map
}

var _ backend.Snapshotter = (*Store)(nil)

const (
	snapshotsDir = "snapshots"
	// queuedDir has, under a machine's id, a hard link to the snapshot that its folders must be replaced with.
	queuedDir  = "owed"
	unfinished = ".part"
)

// path places everything under the layout's version.
func (s *Store) path(folder, id string) string { return filepath.Join(s.Dir, "v1", folder, id) }

// Save also works on a machine that runs. A file that is being written may then be caught half way.
func (s *Store) Save(ctx context.Context, machine, snapshot string, _ func()) error {
	if err := backend.CheckIDs(machine, snapshot); err != nil {
		return err
	}
	path := s.path(snapshotsDir, snapshot)
	if _, err := os.Stat(path); err == nil {
		return action.Errorf(action.Exists, "there is a snapshot %s already", snapshot)
	}
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), s.ApplyRestore(ctx, machine)); err != nil {
		return err
	}
	file, err := os.OpenFile(path+unfinished, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
	_, err = export.Write(&sparing{file: file, reserve: s.Reserve}, export.Manifest{Created: time.Now()}, func(folder string, w io.Writer) error {
		return s.packMachine(ctx, machine, folder, w)
	})
	if err != nil {
		return err
	}
	if _, err := check(ctx, file); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return place(file.Name(), path)
}

// Restore takes effect once the snapshot is queued. What is cut off after that, [Store.ApplyRestore] does again.
func (s *Store) Restore(ctx context.Context, spec backend.Spec, replaced string) error {
	if err := s.read(ctx, spec.Snapshot, func(*export.File) error { return nil }); err != nil {
		return err
	}
	if err := s.Save(ctx, spec.ID, replaced, nil); err != nil {
		return err
	}
	if err := s.QueueRestore(spec.ID, spec.Snapshot); err != nil {
		return err
	}
	return s.ApplyRestore(ctx, spec.ID)
}

// QueueRestore notes that a machine's folders must become those of a snapshot, which may be deleted meanwhile.
func (s *Store) QueueRestore(machine, snapshot string) error {
	path := s.path(queuedDir, machine)
	if err := cmp.Or(backend.CheckIDs(machine, snapshot), os.MkdirAll(s.path(queuedDir, ""), 0o700)); err != nil {
		return err
	}
	_ = os.Remove(path + unfinished)
	switch err := os.Link(s.path(snapshotsDir, snapshot), path+unfinished); {
	case errors.Is(err, fs.ErrNotExist):
		return errNoSnapshot(snapshot)
	case err != nil:
		return err
	}
	return place(path+unfinished, path)
}

// ApplyRestore gives a machine the folders that are queued for it, if any. None of its programs may run meanwhile.
func (s *Store) ApplyRestore(ctx context.Context, machine string) error {
	if err := backend.CheckIDs(machine); err != nil {
		return err
	}
	path := s.path(queuedDir, machine)
	if _, err := os.Stat(path); err != nil {
		return unlessMissing(err)
	}
	turn, _ := s.settling.LoadOrStore(machine, new(sync.Mutex))
	turn.(*sync.Mutex).Lock()
	defer turn.(*sync.Mutex).Unlock()
	file, err := os.Open(path)
	if err != nil {
		return unlessMissing(err)
	}
	defer file.Close()
	saved, err := check(ctx, file)
	if err != nil {
		return err
	}
	for _, folder := range saved.Folders {
		if err := s.unpack(ctx, machine, folder); err != nil {
			return err
		}
	}
	// If the note came back after a power cut, it would cost the work done since.
	_ = file.Close()
	return cmp.Or(os.Remove(path), atomicfile.Sync(filepath.Dir(path)))
}

// Forget drops what is queued for a machine that is destroyed.
func (s *Store) Forget(machine string) error {
	s.settling.Delete(machine)
	return s.remove(queuedDir, machine)
}

// Snapshots needs no machine.
func (s *Store) Snapshots(context.Context) ([]string, error) {
	names, err := backend.Names(s.path(snapshotsDir, ""))
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, unfinished) }), err
}

// Usage measures the snapshots.
func (s *Store) Usage(ctx context.Context) (uses []backend.Use, _ error) {
	ids, err := s.Snapshots(ctx)
	for _, id := range ids {
		if info, err := os.Stat(s.path(snapshotsDir, id)); err == nil {
			uses = append(uses, backend.Use{Kind: backend.UseSnapshot, ID: id, Bytes: info.Size()})
		}
	}
	return uses, err
}

// DeleteSnapshot leaves a copy to each machine that it is queued for.
func (s *Store) DeleteSnapshot(_ context.Context, snapshot string) error {
	return s.remove(snapshotsDir, snapshot)
}

func (s *Store) remove(folder, id string) error {
	if !backend.IsID(id) {
		return nil
	}
	return errors.Join(os.RemoveAll(s.path(folder, id)), os.RemoveAll(s.path(folder, id)+unfinished))
}

func errNoSnapshot(id string) error {
	return action.Errorf(action.NotFound, "there is no snapshot %s", id)
}

// place renames a file so that the new name outlasts a power cut.
func place(from, to string) error {
	return cmp.Or(os.Rename(from, to), atomicfile.Sync(filepath.Dir(to)))
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
