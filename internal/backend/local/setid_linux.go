package local

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A guest that can write to a host folder may not make a setuid or setgid file there, but apt must go on making them on
// the guest's own disk. A seccomp filter cannot tell files apart, so it hands each such chmod to the holder. The holder
// carries the call out itself: if it only let the call go on, the guest could swap the file meanwhile.

// setIDSocket is where runc sends the filter's descriptor.
const setIDSocket = stage + "/setid.sock"

// notification is the kernel's seccomp_notif, and response its seccomp_notif_resp.
type (
	notification struct {
		id     uint64
		pid, _ uint32
		call   int32
		arch   uint32
		_      uint64
		args   [6]uint64
	}
	response struct {
		id    uint64
		_     int64
		errno int32
		_     uint32
	}
)

// serveSetID runs in the holder, before runc.
func serveSetID(ids IDs) error {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: setIDSocket})
	if err != nil {
		return err
	}
	go func() {
		for {
			conn, err := listener.AcceptUnix()
			if err != nil {
				return
			}
			_ = takeFilter(conn, ids) // Without it, each such call fails.
		}
	}()
	return nil
}

// takeFilter starts to answer the filter that runc sends.
func takeFilter(conn *net.UnixConn, ids IDs) error {
	defer conn.Close()
	control := make([]byte, unix.CmsgSpace(4))
	_, size, _, _, err := conn.ReadMsgUnix(make([]byte, 64<<10), control)
	if err != nil {
		return err
	}
	messages, err := unix.ParseSocketControlMessage(control[:size])
	for _, message := range messages {
		fds, _ := unix.ParseUnixRights(&message)
		for _, fd := range fds {
			go answerChmods(fd, ids)
		}
	}
	return err
}

func ioctl[T any](fd int, request uintptr, argument *T) syscall.Errno {
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(unsafe.Pointer(argument)))
	return errno
}

// answerChmods returns when the guest has ended. Once the descriptor is closed, each such call fails.
func answerChmods(filter int, ids IDs) {
	defer unix.Close(filter)
	for {
		ready := []unix.PollFd{{Fd: int32(filter), Events: unix.POLLIN}}
		_, _ = unix.Poll(ready, -1)
		if ready[0].Revents&(unix.POLLHUP|unix.POLLERR) != 0 {
			return
		}
		var n notification
		if ready[0].Revents == 0 || ioctl(filter, unix.SECCOMP_IOCTL_NOTIF_RECV, &n) != 0 {
			continue // A signal came, or the caller has gone.
		}
		answer := response{id: n.id}
		if err := n.chmod(ids); err != nil {
			errno, _ := errors.AsType[syscall.Errno](err)
			answer.errno = -int32(cmp.Or(errno, unix.EPERM))
		}
		_ = ioctl(filter, unix.SECCOMP_IOCTL_NOTIF_SEND, &answer) // The caller may have gone.
	}
}

func (n notification) proc(name string) string { return fmt.Sprintf("/proc/%d/%s", n.pid, name) }

// chmod allows the bits on folders, where they give no power, and on the guest's own disk.
func (n notification) chmod(ids IDs) error {
	fd, mode, err := n.target()
	if err != nil {
		return err
	}
	file := os.NewFile(uintptr(fd), "")
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.IsDir() && !n.onOwnDisk(fd) {
		return unix.EPERM
	}

	// The kernel judges the rest, for a process with no more than the caller's own ids.
	caller, err := n.credential(ids)
	if err != nil {
		return err
	}
	cmd := exec.Command("chmod", fmt.Sprintf("%05o", mode&0o7777), fdPath(3))
	cmd.Dir = "/"
	cmd.ExtraFiles = []*os.File{file}
	cmd.SysProcAttr = ids.asGuest(caller)
	reaping.Lock()
	defer reaping.Unlock()
	return cmd.Run()
}

// onOwnDisk reports whether a file lies on the guest's overlay. The guest can mount nothing, so its table of mounts is true.
func (n notification) onOwnDisk(fd int) bool {
	var file unix.Statx_t
	var disk unix.Stat_t
	mounts, err := os.ReadFile(n.proc("mountinfo"))
	err = errors.Join(err, unix.Statx(fd, "", unix.AT_EMPTY_PATH, unix.STATX_MNT_ID, &file), unix.Stat(stage+"/root", &disk))
	// A line starts with the mount's id, its parent's, and its device.
	line := fmt.Sprintf(`(?m)^%d \d+ %d:%d `, file.Mnt_id, unix.Major(disk.Dev), unix.Minor(disk.Dev))
	return err == nil && regexp.MustCompile(line).Match(mounts)
}

// target opens the file that a call names, as the guest sees it.
func (n notification) target() (fd int, mode uint64, _ error) {
	dir, address, flags := int32(unix.AT_FDCWD), n.args[0], uint64(unix.O_PATH|unix.O_CLOEXEC)
	switch {
	case n.arch != nativeArch[runtime.GOARCH]:
		return -1, 0, unix.EPERM
	case n.call == unix.SYS_FCHMOD:
		fd, err := unix.Open(n.proc(fmt.Sprint("fd/", int32(n.args[0]))), int(flags), 0)
		return fd, n.args[1], err
	case n.call == unix.SYS_FCHMODAT:
		dir, address, mode = int32(n.args[0]), n.args[1], n.args[2]
	case n.call == unix.SYS_FCHMODAT2:
		return -1, 0, unix.ENOSYS // The C library does without it.
	default:
		mode = n.args[1]
	}

	name, err := n.readString(address)
	if err != nil {
		return -1, 0, err
	}
	// This is how the C library changes a file without following a link.
	if own, ok := strings.CutPrefix(name, "/proc/self/fd/"); ok && strings.Trim(own, "0123456789") == "" {
		fd, err := unix.Open(n.proc("fd/"+own), int(flags), 0)
		return fd, mode, err
	}
	if name, err = n.absolute(dir, name); err != nil {
		return -1, 0, err
	}
	root, err := os.OpenFile(n.proc("root"), unix.O_PATH, 0)
	if err != nil {
		return -1, 0, err
	}
	defer root.Close()
	fd, err = unix.Openat2(int(root.Fd()), name, &unix.OpenHow{Flags: flags, Resolve: unix.RESOLVE_IN_ROOT | unix.RESOLVE_NO_MAGICLINKS})
	return fd, mode, err
}

var nativeArch = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

func (n notification) readString(address uint64) (string, error) {
	memory, err := os.Open(n.proc("mem"))
	if err != nil {
		return "", err
	}
	defer memory.Close()
	text := make([]byte, unix.PathMax)
	size, _ := memory.ReadAt(text, int64(address)) // It may end with a mapping.
	name, _, whole := bytes.Cut(text[:size], []byte{0})
	if !whole || len(name) == 0 {
		return "", unix.ENOENT
	}
	return string(name), nil
}

// absolute gives a name from the caller's root.
func (n notification) absolute(dir int32, name string) (string, error) {
	if path.IsAbs(name) {
		return name, nil
	}
	from := "cwd"
	if dir != unix.AT_FDCWD {
		from = fmt.Sprint("fd/", dir)
	}
	folder, err := os.Readlink(n.proc(from))
	root, rootErr := os.Readlink(n.proc("root"))
	return strings.TrimPrefix(folder, root) + "/" + name, cmp.Or(err, rootErr)
}

// credential reads the caller's ids for files, as the guest numbers them.
func (n notification) credential(ids IDs) (*syscall.Credential, error) {
	status, err := os.ReadFile(n.proc("status"))
	if err != nil {
		return nil, err
	}
	numbers := func(key string, first int) (all []uint32) {
		_, rest, _ := strings.Cut(string(status), "\n"+key+":")
		line, _, _ := strings.Cut(rest, "\n")
		for word := range strings.FieldsSeq(line) {
			if id, _ := strconv.Atoi(word); id >= first && id < first+IDCount {
				all = append(all, uint32(id-first))
			}
		}
		return all
	}
	uid, gid := ids.inner()
	uids, gids := numbers("Uid", uid), numbers("Gid", gid)
	if len(uids) != 4 || len(gids) != 4 {
		return nil, unix.EPERM
	}
	return &syscall.Credential{Uid: uids[3], Gid: gids[3], Groups: numbers("Groups", gid)}, nil
}
