package local

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// stage is where a holder gathers what runc mounts. runc does that as guest
// root, who cannot pass through the operator's home. The stage lies on a tmpfs
// that only its holder sees, so homes cannot collide and nothing is left behind.
const stage = "/run/cubicle"

func mount(source, target, kind string, flags uintptr, data string) error {
	if err := unix.Mount(source, target, kind, flags, data); err != nil {
		return fmt.Errorf("mount %s on %s: %w", kind, target, err)
	}
	return nil
}

// openStage covers /run. Paths under it are out of reach afterwards, so open them first.
func openStage() error {
	// As a slave, this namespace does not keep a volume busy that the host unmounts.
	if err := mount("", "/", "slave", unix.MS_REC|unix.MS_SLAVE, ""); err != nil {
		return err
	}
	if err := mount("proc", "/proc", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, ""); err != nil {
		return err
	}
	if err := mount("tmpfs", "/run", "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "mode=711,size=64m"); err != nil {
		return err
	}
	return os.Mkdir(stage, 0o711)
}

// buildStage runs in the machine's folder.
func buildStage(r holdRequest) error {
	base, err := os.Open(r.Base)
	if err != nil {
		return err
	}
	defer base.Close()
	agent, err := os.Open(r.Agent)
	if err != nil {
		return err
	}
	defer agent.Close()
	dirs, err := openMounts(r)
	if err != nil {
		return err
	}
	if err := openStage(); err != nil {
		return err
	}
	if err := stageMounts(r, dirs); err != nil {
		return err
	}
	if err := mountRoot(base, r.IDs); err != nil {
		return err
	}
	// The operator owns the folder, and only guest root's group may pass through it.
	uid, gid := r.IDs.inner()
	err = errors.Join(os.Chown(linkDir, -1, gid), os.Chmod(linkDir, 0o710),
		os.Mkdir(stage+"/link", 0o711), os.WriteFile(stage+"/agent", nil, 0o600))
	if err != nil {
		return err
	}
	if err := bindReadOnly(linkDir, stage+"/link", unix.MS_NOEXEC); err != nil {
		return err
	}
	if err := bindReadOnly(fdPath(int(agent.Fd())), stage+"/agent", 0); err != nil {
		return err
	}
	name := backend.HostName(r.Spec.Name)
	for file, text := range map[string]string{
		"hostname":   name + "\n",
		"hosts":      backend.HostsFile(name),
		"machine-id": r.Spec.MachineID() + "\n",
	} {
		if err := errors.Join(os.WriteFile(stage+"/"+file, []byte(text), 0o644), os.Chown(stage+"/"+file, uid, gid)); err != nil {
			return err
		}
	}
	return nil
}

func bindReadOnly(source, target string, more uintptr) error {
	if err := mount(source, target, "bind", unix.MS_BIND, ""); err != nil {
		return err
	}
	return mount("", target, "read-only", unix.MS_BIND|unix.MS_REMOUNT|unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV|more, "")
}

// mountRoot lays the current folder's upper layer over base.
func mountRoot(base *os.File, ids IDs) error {
	uid, gid := ids.inner()
	err := errors.Join(os.MkdirAll("work", 0o700), os.Mkdir(stage+"/root", 0o711))
	if err == nil && !backend.Exists("upper") {
		err = errors.Join(os.MkdirAll("upper.new", 0o755), os.Chown("upper.new", uid, gid), os.Rename("upper.new", "upper"))
	}
	if err != nil {
		return err
	}
	lower, err := lowerLayer(base, ids)
	if err != nil {
		return err
	}
	// With these options an upper layer has one form on every host, and a copy of it is valid.
	return mount("overlay", stage+"/root", "overlay", unix.MS_NODEV, "lowerdir="+lower+",upperdir=upper,workdir=work,userxattr,index=off")
}

// lowerLayer returns a path at which base has its owners in the guest's range.
func lowerLayer(base *os.File, ids IDs) (string, error) {
	if ids.Rootless {
		return fdPath(int(base.Fd())), nil
	}
	const lower = stage + "/lower"
	uids := []syscall.SysProcIDMap{{HostID: ids.UID, Size: IDCount}}
	gids := []syscall.SysProcIDMap{{HostID: ids.GID, Size: IDCount}}
	if err := cloneMount(base, lower, 0, unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}, uids, gids); err != nil {
		return "", fmt.Errorf("idmapped mount, which needs Linux 5.19: %w", err)
	}
	return lower, nil
}

// cloneMount shows dir at target with attr, and with its owners mapped if there are maps.
func cloneMount(dir *os.File, target string, flags uint, attr unix.MountAttr, uids, gids []syscall.SysProcIDMap) error {
	if uids != nil {
		ns, err := userNamespace(uids, gids)
		if err != nil {
			return err
		}
		defer ns.Close()
		attr.Attr_set, attr.Userns_fd = attr.Attr_set|unix.MOUNT_ATTR_IDMAP, uint64(ns.Fd())
	}
	tree, err := unix.OpenTree(int(dir.Fd()), "", flags|unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_EMPTY_PATH)
	if err != nil {
		return err
	}
	defer unix.Close(tree)
	if err := errors.Join(unix.MountSetattr(tree, "", flags|unix.AT_EMPTY_PATH, &attr), os.Mkdir(target, 0o700)); err != nil {
		return err
	}
	return unix.MoveMount(tree, "", unix.AT_FDCWD, target, unix.MOVE_MOUNT_F_EMPTY_PATH)
}

// userNamespace makes what the kernel takes a mount's mapping from. Only a process can make one.
func userNamespace(uids, gids []syscall.SysProcIDMap) (*os.File, error) {
	cat := exec.Command("/bin/cat")
	cat.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER, UidMappings: uids, GidMappings: gids}
	if _, err := cat.StdinPipe(); err != nil {
		return nil, err
	}
	if err := cat.Start(); err != nil {
		return nil, err
	}
	defer func() { _, _ = cat.Process.Kill(), cat.Wait() }()
	return os.Open(fmt.Sprintf("/proc/%d/ns/user", cat.Process.Pid))
}
