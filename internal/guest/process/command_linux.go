package process

import (
	"errors"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	shellLanguage = "bash"
	python        = "python3"
)

func loginShell([]string) []string { return []string{"bash", "--login"} }

// adapt has nothing to do, since Linux takes a command's arguments as they are.
func adapt(*exec.Cmd) error { return nil }

var userGroups = sync.OnceValue(func() (groups []uint32) {
	ids, _ := (&user.User{Username: link.User, Gid: strconv.Itoa(link.UserID)}).GroupIds()
	for _, id := range ids {
		if n, err := strconv.ParseUint(id, 10, 32); err == nil {
			groups = append(groups, uint32(n))
		}
	}
	return groups
})

func startError(cmd *exec.Cmd, err error) error {
	e := action.Errorf(action.Failed, "%s did not start: %v", action.Quote(cmd.Args[0]), errors.Unwrap(err))
	switch {
	case errors.Is(err, unix.E2BIG):
		e.Code = action.LimitExceeded
		return e.Then("an argument holds 128 KiB at most: save it with write_file, and run that file")
	case errors.Is(err, unix.EAGAIN):
		e.Code = action.LimitExceeded
		return e.Then("the computer is at its limit of processes: kill a job")
	case errors.Is(err, os.ErrNotExist):
		e.Code = action.NotFound
		return e.Then("check its path, and that a script's first line does not end in a carriage return")
	}
	return e.Then("check that it is a program, and that the user agent may run it")
}

// Status describes how a process ended.
func Status(state *os.ProcessState) action.Output {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return action.Output{ExitCode: 128 + int(status.Signal()), Signal: unix.SignalName(status.Signal())}
	}
	return action.Output{ExitCode: state.ExitCode()}
}

// oomKills counts the processes that the kernel has ended for want of memory. A guest sees no cgroup, so other computers' count too.
func oomKills() int {
	counters, _ := os.ReadFile("/proc/vmstat")
	_, rest, _ := strings.Cut(string(counters), "\noom_kill ")
	number, _, _ := strings.Cut(rest, "\n")
	count, _ := strconv.Atoi(number)
	return count
}

func unread(f *os.File) (n int) {
	if raw, err := f.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) })
	}
	return n
}

// PipeFromChild makes a pipe whose reading end is ours, and obeys deadlines.
func PipeFromChild() (r, w *os.File, err error) {
	// A pipe belongs to its maker, and a program that opens /dev/stdout opens it anew.
	if r, w, err = os.Pipe(); err == nil {
		handOver(r)
	}
	return r, w, err
}

// PipeToChild makes a pipe whose writing end is ours, and obeys deadlines.
func PipeToChild() (r, w *os.File, err error) { return PipeFromChild() }

// handOver gives a file to the user that commands run as.
func handOver(f *os.File) {
	_ = f.Chown(owner, owner)
}

func limitProcesses(most int) {
	// Commands inherit this limit. The desktop has started without it, and the worker lifts its own.
	var limit unix.Rlimit
	if most > 0 && owner >= 0 && os.Getenv(link.SharedIDsVariable) == "" && unix.Getrlimit(unix.RLIMIT_NPROC, &limit) == nil {
		limit.Cur = min(uint64(most), limit.Max) / 8 * 7
		_ = unix.Setrlimit(unix.RLIMIT_NPROC, &limit)
	}
}
