package local

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/filelock"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// run is what a holder records of one boot.
type run struct {
	Version int `json:"version"`
	// PID is the holder's. Birth tells it from a later process with that number.
	PID   int    `json:"pid"`
	Birth string `json:"birth"`
	// Cgroups are the folders that runc may make.
	Cgroups   []string `json:"cgroups"`
	Booted    bool     `json:"booted"`
	Isolation []string `json:"isolation"`
}

// patience bounds a wait for a holder to boot or to die.
const patience = 2 * time.Minute

// birth identifies a process among all that have ever had its pid, or returns "".
func birth(pid int) string {
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	const startTime = 19
	if len(fields) <= startTime {
		return ""
	}
	return strings.TrimSpace(string(boot)) + "/" + fields[startTime]
}

// booted returns the record of a running machine, or nil. It waits out a boot that is under way.
func (m machine) booted(ctx context.Context) (found *run, _ error) {
	stuck := action.Errorf(action.Unavailable, "machine %s is stuck while starting", m.id()).Then("stop it, and start it again")
	ctx, cancel := context.WithTimeoutCause(ctx, patience, stuck)
	defer cancel()
	err := poll.Until(ctx, pollInterval, func() (bool, error) {
		if !m.held() {
			return true, nil
		}
		var r run
		if atomicfile.ReadJSON(m.path(runFile), &r) == nil && r.Booted {
			found = &r
		}
		return found != nil, nil
	})
	return found, err
}

// halt ends the machine, if it runs, and removes what its last boot left. A stop
// and a crash thus take one path. The caller holds the change lock.
func (m machine) halt(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := poll.Until(ctx, pollInterval, func() (bool, error) {
		held := m.held()
		var r run
		if atomicfile.ReadJSON(m.path(runFile), &r) == nil {
			if err := r.kill(ctx); err != nil {
				return false, err
			}
			removeCgroups(ctx, r.Cgroups)
		}
		return !held, nil
	})
	if err != nil {
		return err
	}
	_ = os.Remove(m.path(suspendFile))
	return os.RemoveAll(m.path(runFile))
}

// tidy cleans up after a machine that has ended by itself, unless someone is at work on it.
func (m machine) tidy(ctx context.Context) {
	if !backend.Exists(m.path(runFile)) {
		return
	}
	unlock, err := filelock.TryLock(m.path(changeLock))
	if err != nil {
		return
	}
	defer unlock()
	if !m.held() {
		_ = m.halt(ctx)
	}
}

// kill returns when the holder is gone. The kernel lets the first process of a
// PID namespace end only after all the others, and the mounts go with them.
func (r run) kill(ctx context.Context) error {
	fd, err := unix.PidfdOpen(r.PID, 0)
	if err == nil {
		defer unix.Close(fd)
	}
	if r.Birth == "" || birth(r.PID) != r.Birth || errors.Is(err, unix.ESRCH) {
		return nil
	}
	if err == nil {
		err = unix.PidfdSendSignal(fd, unix.SIGKILL, nil, 0)
	}
	if err != nil && !errors.Is(err, unix.ESRCH) {
		return os.NewSyscallError("kill the holder", err)
	}
	for ctx.Err() == nil {
		if n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 100); n > 0 {
			return nil
		}
	}
	return ctx.Err()
}
