package local

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

var _ backend.Warmer = (*Backend)(nil)

// renameFile holds a host name until the holder has applied it.
const renameFile = "rename"

// Rename asks the holder, since guest root may not set the host name.
func (b *Backend) Rename(ctx context.Context, spec backend.Spec) error {
	return b.whileRunning(ctx, spec.ID, func(m machine, r *run) error {
		if r == nil {
			return action.Errorf(action.Unavailable, "the machine has stopped")
		}
		if err := errors.Join(os.WriteFile(m.path(renameFile), []byte(backend.HostName(spec.Name)), 0o600), unix.Kill(r.PID, unix.SIGUSR1)); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeoutCause(ctx, 5*time.Second, action.Errorf(action.Unavailable, "the machine did not take its new name"))
		defer cancel()
		return poll.Until(ctx, pollInterval, func() (bool, error) { return !backend.Exists(m.path(renameFile)), nil })
	})
}

// serveRenames runs in the holder of the guest whose first process is pid.
func serveRenames(pid int) {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, unix.SIGUSR1)
	go func() {
		<-asked
		// This thread enters the guest's namespace, so nothing else may run on it.
		runtime.LockOSThread()
		for ; ; <-asked {
			if name, err := os.ReadFile(renameFile); err == nil && rename(pid, string(name)) == nil {
				_ = os.Remove(renameFile)
			}
		}
	}()
}

func rename(pid int, name string) error {
	ns, err := os.Open("/proc/" + strconv.Itoa(pid) + "/ns/uts")
	if err != nil {
		return err
	}
	defer ns.Close()
	if err := unix.Setns(int(ns.Fd()), unix.CLONE_NEWUTS); err != nil {
		return err
	}
	return errors.Join(unix.Sethostname([]byte(name)),
		os.WriteFile(stage+"/hostname", []byte(name+"\n"), 0o644), os.WriteFile(stage+"/hosts", []byte(backend.HostsFile(name)), 0o644))
}
