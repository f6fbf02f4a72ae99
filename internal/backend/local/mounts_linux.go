package local

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/opencontainers/runtime-spec/specs-go"
	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

var _ backend.Mounter = (*Backend)(nil)

// Volumes lists the volumes.
func (b *Backend) Volumes(context.Context) ([]string, error) {
	return backend.Names(b.path("volumes"))
}

// DeleteVolume deletes a volume and its files.
func (b *Backend) DeleteVolume(ctx context.Context, name string) error {
	if !filepath.IsLocal(name) || filepath.Base(name) != name || name == "." {
		return action.Errorf(action.Invalid, "%q is not a volume's name", name)
	}
	if !backend.Exists(b.path("volumes", name)) {
		return nil
	}
	if err := os.MkdirAll(b.path("trash"), 0o700); err != nil {
		return err
	}
	// The folder is the guest's user's, so an ordinary user cannot move it.
	if err := b.runPrivileged(ctx, "deleting the volume "+name, "run", "mv", "--", b.path("volumes", name), b.path("trash", backend.NewID())); err != nil {
		return err
	}
	return b.cleaner.Do(b.emptyTrash)
}

// prepareMounts does the operator's own part of a start's mounts.
func (b *Backend) prepareMounts(ctx context.Context, mounts []backend.Mount, ids IDs) error {
	for _, m := range mounts {
		if m.Volume != "" {
			if err := os.MkdirAll(b.path("volumes", m.Volume), 0o755); err != nil {
				return err
			}
			continue
		}
		dir, err := openFolder(m.Host)
		if err == nil {
			if ids.Rootless {
				err = share(ctx, dir, ids.UID+link.UserID, m.Writable)
			}
			_ = dir.Close()
		}
		if err != nil {
			return action.Errorf(action.NotReady, "the host folder %s cannot be mounted: %v", m.Host, err).
				Then("the operator can put it back, or leave it out with `cubicle start NAME --folder none`")
		}
	}
	return nil
}

// openFolder follows no link, for a guest that can write to a folder above could have made one.
func openFolder(path string) (*os.File, error) {
	fd, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_DIRECTORY | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), path), nil
}

// openMounts runs in the holder before the stage is opened.
func openMounts(r holdRequest) (dirs []*os.File, _ error) {
	for _, m := range r.Spec.Mounts {
		open, path := openFolder, m.Host
		if m.Volume != "" {
			open, path = os.Open, filepath.Join(r.Volumes, m.Volume)
		}
		dir, err := open(path)
		if uid, gid := r.IDs.inner(); err == nil && m.Volume != "" {
			err = dir.Chown(uid+link.UserID, gid+link.UserID)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		dirs = append(dirs, dir)
	}
	return dirs, nil
}

func stagedMount(i int) string { return stage + "/mount" + strconv.Itoa(i) }

// stageMounts sets each mount's flags here, so that the kernel locks them against the guest's namespace.
func stageMounts(r holdRequest, dirs []*os.File) error {
	for i, m := range r.Spec.Mounts {
		attr, flags := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_NOSUID | unix.MOUNT_ATTR_NODEV}, uint(0)
		if !m.Writable {
			attr.Attr_set |= unix.MOUNT_ATTR_RDONLY
		}
		var uids, gids []syscall.SysProcIDMap
		switch info, err := dirs[i].Stat(); {
		case err != nil:
			return err
		case r.IDs.Rootless:
			flags = unix.AT_RECURSIVE // A user namespace may not uncover what lies under a mount.
		case m.Host != "":
			// The folder's owner is the guest's user, in both directions.
			owner := info.Sys().(*syscall.Stat_t)
			uids = []syscall.SysProcIDMap{{ContainerID: int(owner.Uid), HostID: r.IDs.UID + link.UserID, Size: 1}}
			gids = []syscall.SysProcIDMap{{ContainerID: int(owner.Gid), HostID: r.IDs.GID + link.UserID, Size: 1}}
		}
		if err := cloneMount(dirs[i], stagedMount(i), flags, attr, uids, gids); err != nil {
			return fmt.Errorf("mounting %s, whose file system may lack idmapped mounts: %w", dirs[i].Name(), err)
		}
	}
	return nil
}

func specMounts(spec backend.Spec) (mounts []specs.Mount) {
	for i, m := range spec.Mounts {
		mounts = append(mounts, specs.Mount{Type: "bind", Source: stagedMount(i), Destination: m.Target, Options: []string{"rbind"}})
	}
	return mounts
}
