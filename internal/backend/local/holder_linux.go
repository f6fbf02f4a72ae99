package local

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

type holdRequest struct {
	Spec                   backend.Spec
	IDs                    IDs
	Dir, Base, Agent, Runc string
	Volumes, TimeZone      string
	// AppArmorProfile is the guest's, or empty.
	AppArmorProfile string
	// Scoped is set if systemd has given the holder a cgroup of its own.
	Scoped bool
}

// hold is the life of a holder. It is the first process of a PID namespace and
// has a mount namespace, so the machine and its mounts end when it does, however
// it does. Descriptor 3 has the lock. It closes stderr once the machine has booted.
func hold(r holdRequest) error {
	syscall.CloseOnExec(3)
	// The daemon that reads stderr may be gone. And if it ran under nohup or in
	// the background, the guest must not inherit the signals that it ignored.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE, syscall.SIGHUP, syscall.SIGINT)
	unix.Umask(0o022)
	// Relative paths keep working after the stage has covered /run.
	if err := os.Chdir(r.Dir); err != nil {
		return err
	}
	// /proc is still the host's.
	self, err := os.Readlink("/proc/self")
	if err != nil {
		return err
	}
	record := run{Version: formatVersion}
	record.PID, _ = strconv.Atoi(self)
	record.Birth = birth(record.PID)
	group := planCgroup(r, record.PID)
	record.Cgroups = group.dirs
	if err := atomicfile.WriteJSONUnsynced(runFile, record); err != nil {
		return err
	}
	console, err := openConsole()
	if err != nil {
		return err
	}
	defer console.close()
	// Guest root may then open /dev/stdout, and not only inherit it.
	if err := console.in.Chown(r.IDs.inner()); err != nil {
		return err
	}
	if r.Runc, err = filepath.EvalSymlinks(r.Runc); err != nil {
		return err
	}
	if err := buildStage(r); err != nil {
		return err
	}
	if backend.WritesToHost(r.Spec.Mounts) {
		if err := serveSetID(r.IDs); err != nil {
			return err
		}
	}
	first, err := runGuest(r, group, console.in)
	if err != nil && group.path != "" {
		_, _ = fmt.Fprintln(console.in, "cubicle: trying again without cgroup limits")
		first, err = runGuest(r, cgroup{}, console.in)
	}
	if err != nil {
		return err
	}
	serveRenames(first)
	record.Booted = true
	record.Isolation = append([]string{"user namespace", "network namespace", "seccomp"}, group.enforced(r.Spec)...)
	if err := atomicfile.WriteJSONUnsynced(runFile, record); err != nil {
		return err
	}
	if err := unix.Dup3(int(console.in.Fd()), 2, 0); err != nil {
		return err
	}
	debug.FreeOSMemory()
	for {
		_ = unix.Waitid(unix.P_ALL, 0, nil, unix.WEXITED|unix.WNOWAIT, nil)
		reaping.Lock()
		pid, err := unix.Wait4(-1, nil, unix.WNOHANG, nil)
		reaping.Unlock()
		if pid == first || errors.Is(err, unix.ECHILD) {
			_ = unix.Close(2)
			return nil
		}
	}
}

// reaping is held while the holder runs a program, so that its wait for orphans does not take that one's status.
var reaping sync.Mutex

// runGuest returns the pid of the guest's first process, which becomes the holder's child when runc exits.
func runGuest(r holdRequest, group cgroup, console *os.File) (int, error) {
	config, err := ociConfig(r, group)
	if err != nil {
		return 0, err
	}
	if err := atomicfile.WriteJSONUnsynced(stage+"/config.json", config); err != nil {
		return 0, err
	}
	// With --rootless, runc carries on where it may not make a cgroup.
	rootless := r.IDs.Rootless || group.path == ""
	cmd := exec.Command(r.Runc, "--root", stage+"/runc", "--rootless="+strconv.FormatBool(rootless),
		"run", "--detach", "--bundle", stage, "--pid-file", stage+"/pid", cgroupName(r))
	cmd.Stdout, cmd.Stderr, cmd.Dir = console, console, stage
	if err := cmd.Run(); err != nil {
		return 0, fmt.Errorf("runc: %w", err)
	}
	pid, err := os.ReadFile(stage + "/pid")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(string(pid))
}
