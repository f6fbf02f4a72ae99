//go:build unix

package vm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// QEMU runs in the machine's folder, and has these there.
const (
	// pidFile is locked by QEMU for as long as it runs.
	pidFile       = "qemu.pid"
	logFile       = "qemu.log"
	initrdFile    = "initrd"
	monitorSocket = "monitor.sock"
	controlSocket = "control.sock"
	linkSocket    = "link.sock"
	consoleSocket = "console.sock"
	memorySocket  = "memory.sock"
)

func (p Platform) arguments() []string {
	return []string{"-accel", p.Accelerator, "-machine", p.Machine + thisArch.options, "-cpu", p.CPU,
		"-nodefaults", "-no-user-config", "-display", "none", "-nic", "none", "-no-reboot"}
}

// arguments must go on giving the same devices, or saved memory no longer loads.
// Paths are relative, so that a home may be long, hold commas, and move.
func (h hardware) arguments(image string) []string {
	if h.Windows {
		return h.windowsArguments(image)
	}
	images := "../../images/" + image + "/"
	listen := func(id, socket string) string { return "socket,server=on,wait=off,id=" + id + ",path=" + socket }
	cpus, options := h.CPUs, "console="+thisArch.console+" quiet panic=-1 no_timer_check cryptomgr.notests"
	if h.Accelerator == emulation {
		// With several emulated CPUs, QEMU now and then crashes a kernel that patches its own code.
		// The mitigations are for flaws of the real CPU that it plays, and make each system call dear.
		cpus, options = 1, options+" mitigations=off"
	}
	args := append(h.Platform.arguments(), "-smp", strconv.Itoa(cpus), "-m", fmt.Sprint(h.MemoryMiB), "-pidfile", pidFile,
		"-kernel", images+kernelFile,
		"-append", options+" -- "+vminit.Command+" serve",
		"-blockdev", "raw,node-name=image,read-only=on,file.driver=file,file.locking=off,file.filename="+images+imageFile,
		"-blockdev", "qcow2,node-name=disk,backing=image,discard=unmap,file.driver=file,file.locking=off,file.filename="+ownDisk+"/"+changesFile,
		"-device", "virtio-blk-pci,drive=disk,num-queues=1",
		"-device", "virtio-balloon-pci,free-page-reporting=on",
		"-device", "virtio-serial-pci,max_ports=4",
		"-chardev", listen("control", controlSocket), "-device", fmt.Sprint("virtserialport,chardev=control,nr=", vminit.ControlPort),
		"-chardev", listen("link", linkSocket), "-device", fmt.Sprint("virtserialport,chardev=link,nr=", vminit.LinkPort),
		"-chardev", listen("console", consoleSocket), "-serial", "chardev:console",
		"-chardev", listen("monitor", monitorSocket), "-mon", "monitor,mode=control")
	return append(args, confinement()...)
}

// confinement puts QEMU under its own seccomp filter.
func confinement() []string {
	if runtime.GOOS != "linux" {
		return nil
	}
	return []string{"-sandbox", "on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny"}
}

// launch starts a QEMU that outlives this process, and returns its monitor.
func (m *machine) launch(ctx context.Context, qemu string, h hardware, image string, more ...string) (*qmp, error) {
	log, err := os.Create(m.path(logFile))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.Command(qemu, slices.Concat(h.arguments(image), more)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = m.dir, []string{"LC_ALL=C"}, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for {
		if mon, err := m.openQMP(ctx); err == nil {
			if h.Windows {
				err = m.notePort(mon)
			}
			if err != nil {
				mon.close()
				return nil, m.complaint(err)
			}
			return mon, nil
		}
		select {
		case err := <-ended:
			return nil, m.complaint(err)
		case <-ctx.Done():
			_ = cmd.Process.Kill() // It may not have locked its pid file yet.
			return nil, ctx.Err()
		case <-time.After(2 * time.Millisecond):
		}
	}
}

// complaint prefers what QEMU has said to err.
func (m *machine) complaint(err error) error {
	said, _ := os.ReadFile(m.path(logFile))
	return errors.New(lastWords(said, err))
}

// pid returns that of the machine's QEMU, or 0. It comes from a lock, so it is never a later process's.
func (m *machine) pid() int {
	f, err := os.Open(m.path(pidFile))
	if err != nil {
		return 0
	}
	defer f.Close()
	lock := unix.Flock_t{Type: unix.F_WRLCK}
	if unix.FcntlFlock(f.Fd(), unix.F_GETLK, &lock) != nil || lock.Type == unix.F_UNLCK {
		return 0
	}
	return int(lock.Pid)
}

// endQEMU returns once it has gone.
func (m *machine) endQEMU(ctx context.Context) error {
	m.hangUp()
	return poll.Until(ctx, pollInterval, func() (bool, error) {
		pid := m.pid()
		if pid <= 0 {
			return true, nil
		}
		if err := unix.Kill(pid, unix.SIGKILL); !errors.Is(err, unix.ESRCH) {
			return false, os.NewSyscallError("ending QEMU", err)
		}
		return false, nil
	})
}

// kill ends the machine's run, if it has one. A stop and a crash take this one path.
func (m *machine) kill(ctx context.Context) error {
	if err := m.endQEMU(ctx); err != nil {
		return err
	}
	// Without a run, memory is that of a restore or a fork, and waits for the start.
	var err error
	if backend.Exists(m.path(pausedFile)) {
		err = m.disk().forgetMemory()
	}
	for _, name := range []string{runningFile, pausedFile, initrdFile} {
		err = cmp.Or(err, os.RemoveAll(m.path(name)))
	}
	return err
}

// discard ends a machine that is no computer, and deletes its folder.
func (m *machine) discard(ctx context.Context) error {
	if err := m.kill(ctx); err != nil {
		return err
	}
	return os.RemoveAll(m.dir)
}

// atSocket gives use a name for one of the machine's sockets. A name may have about 100 bytes, which a home can exceed.
func atSocket[T any](m *machine, socket string, use func(network, name string) (T, error)) (none T, _ error) {
	if runtime.GOOS != "linux" {
		return use("unix", m.path(socket))
	}
	dir, err := os.Open(m.dir)
	if err != nil {
		return none, err
	}
	defer dir.Close()
	return use("unix", fmt.Sprintf("/proc/self/fd/%d/%s", dir.Fd(), socket))
}

// connect returns a connection that ends with ctx, and the function that closes it.
func (m *machine) connect(ctx context.Context, socket string) (net.Conn, func(), error) {
	var conn net.Conn
	var err error
	// QEMU's queue is one or two connections long, and it may not have cleared those that have closed.
	poll.Within(ctx, wakeTime, pollInterval, func() bool {
		conn, err = atSocket(m, socket, net.Dial)
		return !errors.Is(err, syscall.EAGAIN)
	})
	if err != nil {
		return nil, nil, err
	}
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	return conn, func() { stop(); _ = conn.Close() }, nil
}

const pollInterval = 3 * time.Millisecond
