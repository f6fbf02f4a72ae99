package backend

import (
	"context"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Snapshotter is a backend that can keep copies of disks. A snapshot's id has the
// form of a machine's. It never changes, outlives its machine, and keeps its image.
// Such a backend's Create honours [Spec.Snapshot].
//
// If the process dies in any method, each disk and snapshot is whole or absent.
type Snapshotter interface {
	// Save copies the disk of a machine that is stopped or suspended, and returns
	// once the copy would outlast a power cut. It may call copied earlier, to say
	// that the machine can go on.
	Save(ctx context.Context, machine, snapshot string, copied func()) error
	// Restore gives the stopped machine spec.ID a copy of spec.Snapshot for its disk.
	// The disk that it had becomes the snapshot replaced, no later than it is taken away.
	Restore(ctx context.Context, spec Spec, replaced string) error
	// Snapshots returns the ids of the snapshots that are whole.
	Snapshots(ctx context.Context) ([]string, error)
	// DeleteSnapshot also clears what an unfinished one left. Machines that were
	// made from it keep working. An unknown id is no error.
	DeleteSnapshot(ctx context.Context, snapshot string) error
	// Walk visits every file of a disk, the image's included, in any order.
	Walk(ctx context.Context, disk Disk, visit func(File) error) error
	// Pack writes the file or folder at an absolute path as a tar stream, with the guest's
	// numeric owners. Names start with the path's last part. A missing path is action.NotFound.
	Pack(ctx context.Context, disk Disk, path string, w io.Writer) error
}

// PackPath cleans the path that a Pack is given, and refuses one that has no last part to start the names with.
func PackPath(file string) (string, error) {
	if !path.IsAbs(file) || path.Clean(file) == "/" {
		return "", action.Errorf(action.Invalid, "%q is not an absolute path below the root", file)
	}
	return path.Clean(file), nil
}

// PackFrom is a Pack for a program that writes nothing if the path is missing. run gets the clean path, and hands the program's output to read.
func PackFrom(file string, w io.Writer, run func(file string, read func(io.Reader) error) error) error {
	file, err := PackPath(file)
	if err != nil {
		return err
	}

	var size int64
	err = run(file, func(packed io.Reader) (err error) {
		size, err = io.Copy(w, packed)
		return err
	})
	if err == nil && size == 0 {
		return action.Errorf(action.NotFound, "the disk has no %s", file)
	}
	return err
}

// Stager is a [Snapshotter] that can begin a restore, and read a machine's disk, while the machine stops.
type Stager interface {
	// Stage makes the copy for a Restore with the same arguments, and may wait for the stop.
	// DeleteSnapshot of replaced clears one that goes unused.
	Stage(ctx context.Context, spec Spec, replaced string) error
}

// MemoryKeeper is a backend whose snapshot of a suspended machine holds its memory too. A machine that gets
// such a snapshot's disk goes on from there at its next Start, with the right time and an identity and
// entropy of its own. If that memory cannot be loaded, the disk is booted, and [Machine.Notice] says so.
type MemoryKeeper interface {
	Snapshotter
	Suspender
	// HoldsMemory reports whether a snapshot has memory.
	HoldsMemory(snapshot string) bool
	// Hibernate frees the host's memory that a suspended machine takes. Its connections end, and it stays suspended.
	Hibernate(ctx context.Context, id string) error
}

// Disk names a snapshot, or else a machine's disk as it is now. Reading one needs nothing from the guest.
type Disk struct {
	Snapshot, Machine string
}

// File is one entry of a disk.
type File struct {
	// Path is absolute, as the guest sees it.
	Path     string
	Mode     fs.FileMode
	UID, GID int
	Size     int64
	Modified time.Time
	// Target is where a symbolic link points.
	Target string
}

// SameTime reports whether two files were last written at one time. Some engines keep times only to the second.
func (f File) SameTime(other File) bool {
	if f.Modified.Nanosecond() == 0 || other.Modified.Nanosecond() == 0 {
		return f.Modified.Unix() == other.Modified.Unix()
	}
	return f.Modified.Equal(other.Modified)
}

// CopySizer is a [Snapshotter] whose copies take room on the home's disk.
type CopySizer interface {
	// CopyBytes returns the most room that a Save of a machine takes, or a Restore or a Create from a snapshot.
	CopyBytes(ctx context.Context, from Disk) (int64, error)
}
