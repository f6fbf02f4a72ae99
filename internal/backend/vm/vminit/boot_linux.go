package vminit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// vminit's own folders. The guest does not see them.
const (
	root       = "/disk"
	names      = "/names"
	linkDir    = "/link"
	cgroups    = "/cgroup"
	guestGroup = cgroups + "/guest"
	self       = "/init"
)

func (s *server) boot(r Request) (desktop bool, err error) {
	const device = "/dev/vda"
	poll.Within(context.Background(), time.Minute, pollInterval, func() bool { return unix.Access(device, unix.F_OK) == nil })
	err = errors.Join(os.MkdirAll(names, 0o755), refresh(r), loopbackUp(), mount(device, root, "ext4", unix.MS_NOATIME, "discard,noinit_itable"))
	if err != nil {
		return false, err
	}
	if s.disk, err = os.Open(root); err != nil {
		return false, err
	}
	guest, complaint, err := startGuest(r)
	if err != nil {
		return false, err
	}
	ended := make(chan error, 1)
	go func() { ended <- guest.Wait() }()
	select {
	case err := <-ended:
		text, _ := io.ReadAll(complaint)
		return false, fmt.Errorf("the guest ended at once (%v): %s", err, bytes.TrimSpace(text))
	case <-s.relay.called:
	}
	go func() {
		fmt.Fprintln(os.Stderr, "the guest has ended:", <-ended)
		unix.Sync()
		_ = unix.Reboot(unix.LINUX_REBOOT_CMD_RESTART) // QEMU ends instead.
	}()
	return unix.Access(root+link.SessionPath, unix.F_OK) == nil, nil
}

// startGuest runs [enter] in the namespaces and the cgroup that are the guest's.
func startGuest(r Request) (guest *exec.Cmd, complaint io.Reader, err error) {
	err = errors.Join(os.WriteFile(cgroups+"/cgroup.subtree_control", []byte("+pids"), 0), os.Mkdir(guestGroup, 0o755))
	if r.MaxProcesses > 0 {
		err = errors.Join(err, os.WriteFile(guestGroup+"/pids.max", []byte(strconv.Itoa(r.MaxProcesses)), 0),
			unix.Setrlimit(unix.RLIMIT_NPROC, &unix.Rlimit{Cur: uint64(r.MaxProcesses), Max: uint64(r.MaxProcesses)}))
	}
	group, groupErr := os.Open(guestGroup)
	said, says, pipeErr := os.Pipe()
	if err := errors.Join(err, groupErr, pipeErr); err != nil {
		return nil, nil, err
	}
	defer group.Close()
	defer says.Close()
	guest = &exec.Cmd{Path: self, Args: []string{self, Command, "enter"}, Env: r.Env, Stderr: says, SysProcAttr: &syscall.SysProcAttr{
		Setsid: true, Cloneflags: unix.CLONE_NEWNS | unix.CLONE_NEWPID, UseCgroupFD: true, CgroupFD: int(group.Fd()),
	}}
	return guest, said, guest.Start()
}

// enter makes the disk the root, and becomes the guest's first process.
func enter() error {
	for _, m := range []struct{ kind, target, options string }{
		{"proc", "/proc", ""}, {"sysfs", "/sys", ""}, {"devtmpfs", "/dev", ""},
		{"devpts", "/dev/pts", "ptmxmode=0666,mode=0620,gid=5"}, {"mqueue", "/dev/mqueue", ""}, {"tmpfs", "/dev/shm", "mode=1777"},
		{"tmpfs", "/run", "mode=755"}, {"tmpfs", "/run/lock", "mode=1777,size=1m"}, {"tmpfs", "/tmp/.X11-unix", "mode=1777,size=1m"},
	} {
		if err := mount(m.kind, root+m.target, m.kind, unix.MS_NOSUID, m.options); err != nil {
			return err
		}
	}
	for name, target := range map[string]string{"fd": "", "stdin": "/0", "stdout": "/1", "stderr": "/2"} {
		_ = os.Symlink("/proc/self/fd"+target, "/dev/"+name)
	}
	_ = os.Chmod("/dev/fuse", 0o666)
	err := errors.Join(bind(names+"/hostname", "/etc/hostname", 0), bind(names+"/hosts", "/etc/hosts", 0), bind(names+"/machine-id", "/etc/machine-id", 0),
		bind(self, link.AgentPath, unix.MS_RDONLY), bind(linkDir, path.Dir(link.SocketPath), unix.MS_RDONLY))
	if err != nil {
		return err
	}
	// A plain chroot would keep Chromium from making its user namespace, and an initramfs cannot be pivoted.
	err = errors.Join(os.Chdir(root), unix.Mount(".", "/", "", unix.MS_MOVE, ""), unix.Chroot("."), os.Chdir("/"),
		syscall.Setrlimit(unix.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 65536, Max: 65536}))
	if err != nil {
		return err
	}
	// Nobody reads the complaints once the guest has started.
	complaints, err := unix.FcntlInt(2, unix.F_DUPFD_CLOEXEC, 3)
	if err := errors.Join(err, unix.Dup3(1, 2, 0)); err != nil {
		return err
	}
	err = syscall.Exec(link.Init[0], link.Init, os.Environ())
	return errors.Join(fmt.Errorf("%s: %w", link.Init[0], err), unix.Dup3(complaints, 2, 0))
}

func bind(source, target string, flags uintptr) error {
	target = root + target
	if _, err := os.Stat(target); err != nil {
		// The mount says if this has failed.
		_ = os.MkdirAll(path.Dir(target), 0o755)
		if source == linkDir {
			_ = os.Mkdir(target, 0o755)
		} else {
			_ = os.WriteFile(target, nil, 0o644)
		}
	}
	if err := errors.Join(unix.Mount(source, target, "", unix.MS_BIND, ""), unix.Mount("", target, "", unix.MS_BIND|unix.MS_REMOUNT|flags, "")); err != nil {
		return fmt.Errorf("mounting %s: %w", target[len(root):], err)
	}
	return nil
}

func loopbackUp() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
