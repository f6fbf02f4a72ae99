package local

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// Snapshots never change, so they share files by hard links. A machine's own files are never linked to a snapshot's.
// Its index says which of them still equal a snapshot's file.

const (
	upperDir  = "upper"
	indexFile = "index"
	// savedDir is made in a machine's folder by a restore. Once that folder is a snapshot's, it takes the place of upperDir.
	savedDir = "saved"
	// maxSources bounds how many deleted snapshots a machine can look past.
	maxSources = 32
)

// copyRequest names the folders of a machine and a snapshot.
type copyRequest struct {
	Machine, Snapshot machine
	// Staged is where a restore makes the machine's next folder.
	Staged machine
	// Waiting says that the machine is held until the copy ends, and has a mappedFile.
	Waiting bool
}

func (r copyRequest) snapshots() string { return filepath.Dir(string(r.Snapshot)) }

func treeCopy(donor string) archive.TreeCopy {
	return archive.TreeCopy{Part: archive.Everything, Eager: true, MaxPath: unix.PathMax, Donor: donor}
}

// sharing copies a machine's layer, and links to a snapshot for each file that is unchanged. others says what to do with the rest.
func (r copyRequest) sharing(old index, next *index, others archive.Source) archive.TreeCopy {
	c := treeCopy(old.donor(r.snapshots()))
	c.Choose = func(own, saved *unix.Stat_t) archive.Source {
		if old.equal(own, saved) {
			return archive.FromDonor
		}
		return others
	}
	c.Made = func(own *unix.Stat_t, inode uint64) { next.Files[own.Ino] = twin{own.Ctim.Nano(), inode} }
	return c
}

// saveLayer is a privileged job, as are the four that follow.
func saveLayer(ctx context.Context, r copyRequest) (int64, error) {
	old := readIndex(string(r.Machine))
	next := old.next(r.Snapshot)
	mapped := r.mappedFiles()
	c := r.sharing(old, &next, archive.Copied)
	c.Eager = !r.Waiting
	folders, pending := r.skipUnchanged(ctx, &c, old, mapped)
	if c.Skip != nil {
		next.Files = old.Files
	}
	used, err := c.Run(ctx, r.Machine.path(upperDir), r.Snapshot.path(upperDir))
	if err == nil {
		err = atomicfile.WriteJSONUnsynced(r.Snapshot.path(foldersFile), folders)
	}
	if err == nil && len(pending.Folders) > 0 {
		err = atomicfile.WriteJSONUnsynced(r.Snapshot.path(pendingFile), pending)
	}
	if err != nil {
		return 0, err
	}
	return used, next.write(string(r.Machine), mapped)
}

// measureLayer returns the room that a save of Machine would take or, without one, a whole copy of Snapshot.
func measureLayer(ctx context.Context, r copyRequest) (int64, error) {
	if r.Machine == "" {
		return treeCopy("").Run(ctx, r.Snapshot.path(upperDir), "")
	}
	old := readIndex(string(r.Machine))
	c := r.sharing(old, nil, archive.Copied)
	c.Made = func(*unix.Stat_t, uint64) {}
	r.skipUnchanged(ctx, &c, old, mappedFiles{})
	return c.Run(ctx, r.Machine.path(upperDir), "")
}

// stageLayer makes in Staged the layer that a machine is to have, and copies only the files that the machine lacks.
// It links to the rest, so it first makes a layer without those files for the snapshot of what is replaced. That copies nothing.
func stageLayer(ctx context.Context, r copyRequest) (int64, error) {
	old := readIndex(string(r.Machine))
	saved := old.next(r.Snapshot)
	if backend.Exists(r.Machine.path(upperDir)) {
		if _, err := r.sharing(old, &saved, archive.FromOriginal).Run(ctx, r.Machine.path(upperDir), r.Machine.path(savedDir)); err != nil {
			return 0, err
		}
	}
	if !backend.Exists(r.Snapshot.path(upperDir)) {
		return 0, nil
	}

	next := old.next(r.Snapshot)
	c := treeCopy(r.Machine.path(upperDir))
	c.Choose = func(wanted, own *unix.Stat_t) archive.Source {
		if saved.equal(own, wanted) {
			return archive.FromDonor
		}
		return archive.Copied
	}
	c.Made = func(wanted *unix.Stat_t, inode uint64) { next.Files[inode] = twin{Inode: wanted.Ino} }
	used, err := c.Run(ctx, r.Snapshot.path(upperDir), r.Staged.path(upperDir))
	if err != nil {
		return 0, err
	}
	return used, next.writeAs(r.Staged.path(indexFile))
}

// sealLayer notes the ctimes of a machine that has just got its layer. Removing a name changes a ctime, so the old layer goes first.
func sealLayer(_ context.Context, r copyRequest) (int64, error) {
	if r.Staged != "" {
		if err := errors.Join(os.RemoveAll(r.Staged.path(upperDir+".old")), os.RemoveAll(r.Staged.path(indexFile))); err != nil {
			return 0, err
		}
	}
	x := readIndex(string(r.Machine))
	eachFile(r.Machine.path(upperDir), func(file *syscall.Stat_t) {
		if t, known := x.Files[file.Ino]; known {
			x.Files[file.Ino] = twin{file.Ctim.Nano(), t.Inode}
		}
	})
	return 0, x.write(string(r.Machine), mappedFiles{})
}

// forkLayer gives a new machine a whole copy.
func forkLayer(ctx context.Context, r copyRequest) (int64, error) {
	// What an earlier try left is no layer to keep.
	if err := os.RemoveAll(r.Machine.path(upperDir)); err != nil {
		return 0, err
	}
	r.Staged = r.Machine
	if _, err := stageLayer(ctx, r); err != nil {
		return 0, err
	}
	return sealLayer(ctx, copyRequest{Machine: r.Machine})
}

// eachFile visits a tree that nothing changes meanwhile, but for its deletion.
func eachFile(dir string, visit func(*syscall.Stat_t)) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			visit(info.Sys().(*syscall.Stat_t))
		}
		return nil
	})
}

var layerJobs = map[string]func(context.Context, copyRequest) (int64, error){
	"save":    saveLayer,
	"measure": measureLayer,
	"stage":   stageLayer,
	"seal":    sealLayer,
	"fork":    forkLayer,
	"link":    linkLayer,
}

// onLayer runs one of the layerJobs. Root needs no process for it, whose start takes as long as a small save.
func (b *Backend) onLayer(ctx context.Context, job string, r copyRequest) (used int64, err error) {
	if os.Geteuid() != 0 {
		err = b.askPrivileged(ctx, "copying the disk", &used, job, encode(r))
		return used, err
	}
	used, err = layerJobs[job](ctx, r)
	if err != nil && ctx.Err() == nil {
		err = action.Errorf(action.Failed, "failed while copying the disk: %v", err).Then("run `cubicle doctor`")
	}
	return used, err
}
