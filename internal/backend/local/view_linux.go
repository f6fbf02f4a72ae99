package local

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// viewRequest asks for a tar stream of Path or, without one, for a list of all files.
type viewRequest struct {
	Dir, Base, Path string
	IDs             IDs
}

// Walk lists the disk's files through a read-only mount.
func (b *Backend) Walk(ctx context.Context, disk backend.Disk, visit func(backend.File) error) error {
	return b.view(ctx, disk, "", func(out io.Reader) error {
		for files := gob.NewDecoder(out); ; {
			var file backend.File
			if err := files.Decode(&file); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if err := visit(file); err != nil {
				return err
			}
		}
	})
}

// Pack keeps sparse files and attributes, and follows no link on the way to path.
func (b *Backend) Pack(ctx context.Context, disk backend.Disk, file string, w io.Writer) error {
	return backend.PackFrom(file, w, func(file string, read func(io.Reader) error) error { return b.view(ctx, disk, file, read) })
}

func (b *Backend) view(ctx context.Context, disk backend.Disk, file string, read func(io.Reader) error) error {
	m, err := b.machine(disk.Machine)
	if disk.Snapshot != "" {
		m, err = b.wholeSnapshot(ctx, disk.Snapshot)
	}
	if err != nil {
		return err
	}
	d, err := b.bootableDisk(m)
	if err != nil {
		return err
	}
	job, cancel := context.WithCancel(ctx)
	defer cancel()
	var said bytes.Buffer
	cmd := b.privileged(job, "view", encode(viewRequest{Dir: string(m), Base: b.base(d.Image, d.IDs), Path: file, IDs: d.IDs}))
	cmd.Stderr = &said
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if err = read(out); err != nil {
		cancel()
	}
	if failure := cmd.Wait(); failure != nil && err == nil {
		err = action.Errorf(action.Failed, "failed while reading the disk: %v: %.1000s", failure, bytes.TrimSpace(said.Bytes())).Then("run `cubicle doctor`")
	}
	return cmp.Or(ctx.Err(), err)
}

// view is a privileged job. It mounts a disk so that no link on it can be followed, and reads it.
func view(r viewRequest) error {
	base, err := os.Open(r.Base)
	if err != nil {
		return err
	}
	defer base.Close()
	if err := os.Chdir(r.Dir); err != nil {
		return err
	}
	const root, empty = stage + "/root", stage + "/empty"
	if err := errors.Join(openStage(), os.Mkdir(root, 0o711), os.Mkdir(empty, 0o755)); err != nil {
		return err
	}
	upper := upperDir
	if !backend.Exists(upper) {
		upper = empty
	}
	lower, err := lowerLayer(base, r.IDs)
	if err != nil {
		return err
	}
	const flags = unix.MS_RDONLY | unix.MS_NODEV | unix.MS_NOSUID | unix.MS_NOEXEC | unix.MS_NOSYMFOLLOW
	if err := mount("overlay", root, "overlay", flags, "lowerdir="+upper+":"+lower+",userxattr,index=off"); err != nil {
		return err
	}
	if r.Path == "" {
		return listFiles(root, r.IDs)
	}
	return packPath(root+r.Path, r.IDs)
}

func listFiles(root string, ids IDs) error {
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	files := gob.NewEncoder(out)
	uid, gid := ids.inner()
	err := filepath.Walk(root, func(file string, info fs.FileInfo, err error) error {
		// A running guest deletes files, and can make paths that are too long to open.
		if err != nil || file == root {
			return nil //nolint:nilerr // See above.
		}
		owner := info.Sys().(*syscall.Stat_t)
		found := backend.File{
			Path:     file[len(root):],
			Mode:     info.Mode(),
			UID:      int(owner.Uid) - uid,
			GID:      int(owner.Gid) - gid,
			Size:     info.Size(),
			Modified: info.ModTime(),
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			found.Target, _ = os.Readlink(file)
		}
		return files.Encode(found)
	})
	return errors.Join(err, out.Flush())
}

// packPath writes nothing if the path is missing. tar runs as guest root, so it sees the guest's ids.
func packPath(file string, ids IDs) error {
	if !backend.Exists(file) {
		return nil
	}
	tar := exec.Command("tar", "--create", "--file=-", "--format=posix", "--sparse", "--numeric-owner", "--xattrs", "--xattrs-include=*",
		"--warning=no-file-ignored", "--directory", filepath.Dir(file), "--", filepath.Base(file))
	tar.Dir, tar.Env, tar.Stdout, tar.Stderr = "/", []string{"LC_ALL=C.UTF-8"}, os.Stdout, os.Stderr
	tar.SysProcAttr = ids.asGuest(&syscall.Credential{})
	err := tar.Run()
	// Status 1 says that a running guest changed a file meanwhile.
	if tar.ProcessState.ExitCode() == 1 {
		return nil
	}
	return err
}
