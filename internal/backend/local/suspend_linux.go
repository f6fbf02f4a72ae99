package local

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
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

var _ backend.Suspender = (*Backend)(nil)

// suspendFile exists from before a machine's first process is held until after its last is let go.
const suspendFile = "suspend.json"

// suspension is what Resume must know.
type suspension struct {
	Version int `json:"version"`
	// Stopped lists the processes that a signal had stopped before, and that stay so.
	Stopped []int `json:"stopped,omitempty"`
}

// Suspend freezes the machine's cgroup. Without a version 2 cgroup, it stops each process by signal.
func (b *Backend) Suspend(ctx context.Context, id string) error {
	return b.whileRunning(ctx, id, func(m machine, r *run) error {
		if r == nil {
			return action.Errorf(action.Unavailable, "the machine is stopped, so it cannot be suspended").Then("start it first")
		}
		if !backend.Exists(m.path(suspendFile)) {
			s := suspension{Version: formatVersion}
			for _, pid := range r.guests() {
				if state, _ := stateOf("/proc/" + strconv.Itoa(pid)); state == "T" {
					s.Stopped = append(s.Stopped, pid)
				}
			}
			if atomicfile.WriteJSONUnsynced(m.path(suspendFile), s) != nil {
				// A full disk is a reason to suspend, and has room for an empty file.
				if err := os.WriteFile(m.path(suspendFile), nil, 0o600); err != nil {
					return err
				}
			}
		}
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if err := r.hold(ctx); err != nil {
			return errors.Join(err, m.release(r))
		}
		return nil
	})
}

// Resume lets a suspended machine go on.
func (b *Backend) Resume(ctx context.Context, id string) error {
	return b.whileRunning(ctx, id, func(m machine, r *run) error {
		if r == nil {
			return nil
		}
		return m.release(r)
	})
}

// whileRunning keeps starts and stops away. The record is nil if the machine is stopped.
func (b *Backend) whileRunning(ctx context.Context, id string, do func(machine, *run) error) error {
	m, err := b.machine(id)
	if err != nil {
		return err
	}
	if _, err := m.disk(); err != nil {
		return err
	}
	unlock, err := filelock.Lock(ctx, m.path(changeLock))
	if err != nil {
		return err
	}
	defer unlock()
	r, err := m.booted(ctx)
	if err != nil {
		return err
	}
	return do(m, r)
}

// freezer returns the guest's version 2 cgroup, or "". Version 1's is not used, for what it holds cannot be killed.
func (r *run) freezer() string {
	for _, dir := range r.Cgroups {
		if hasEvent(dir, "populated 1") && unix.Access(dir+"/cgroup.freeze", unix.W_OK) == nil {
			return dir
		}
	}
	return ""
}

func hasEvent(cgroup, event string) bool {
	events, _ := os.ReadFile(cgroup + "/cgroup.events")
	return strings.Contains(string(events), event)
}

func (r *run) hold(ctx context.Context) error {
	dir := r.freezer()
	if dir == "" {
		return r.stopGuests(ctx)
	}
	if err := os.WriteFile(dir+"/cgroup.freeze", []byte("1"), 0); err != nil {
		return err
	}
	return poll.Until(ctx, pollInterval, func() (bool, error) { return hasEvent(dir, "frozen 1"), nil })
}

// stopGuests stops parents before their children, so that no shell sees its job stop.
func (r *run) stopGuests(ctx context.Context) error {
	// A process that waits for a stopped child of vfork never stops, and never runs either.
	lenient := time.Now().Add(time.Second)
	for calm := 0; calm < 2; {
		calm++
		for _, pid := range r.guests() {
			threads, _ := filepath.Glob("/proc/" + strconv.Itoa(pid) + "/task/*")
			if !slices.ContainsFunc(threads, func(thread string) bool {
				state, _ := stateOf(thread)
				return state != "" && !strings.ContainsAny(state, "TtZX") && (state != "D" || time.Now().Before(lenient))
			}) {
				continue
			}
			calm = 0
			if err := unix.Kill(pid, unix.SIGSTOP); err != nil && !errors.Is(err, unix.ESRCH) {
				return os.NewSyscallError("stop a guest's process", err)
			}
		}
		if err := poll.Sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
	return nil
}

func (m machine) release(r *run) error {
	var s suspension
	if errors.Is(atomicfile.ReadJSON(m.path(suspendFile), &s), fs.ErrNotExist) {
		return nil
	}
	if dir := r.freezer(); dir != "" {
		if err := os.WriteFile(dir+"/cgroup.freeze", []byte("0"), 0); err != nil {
			return err
		}
	} else {
		for _, pid := range slices.Backward(r.guests()) {
			if !slices.Contains(s.Stopped, pid) {
				_ = unix.Kill(pid, unix.SIGCONT) // It fails only for a process that has gone.
			}
		}
	}
	return os.Remove(m.path(suspendFile))
}

// guests lists the holder's descendants, parents first.
func (r *run) guests() []int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, e := range entries {
		if pid, err := strconv.Atoi(e.Name()); err == nil {
			_, parent := stateOf("/proc/" + e.Name())
			children[parent] = append(children[parent], pid)
		}
	}
	if birth(r.PID) != r.Birth {
		return nil
	}
	all := children[r.PID]
	for i := 0; i < len(all); i++ {
		all = append(all, children[all[i]]...)
	}
	return all
}

// stateOf reads a process's or a thread's folder. The state is "" if it has gone.
func stateOf(dir string) (state string, parent int) {
	stat, _ := os.ReadFile(dir + "/stat")
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) < 2 {
		return "", 0
	}
	parent, _ = strconv.Atoi(fields[1])
	return fields[0], parent
}
