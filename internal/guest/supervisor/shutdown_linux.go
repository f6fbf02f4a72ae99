package supervisor

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// browserTime is what the browser gets to close, and termTime what all other programs then get to end.
	browserTime = 10 * time.Second
	termTime    = 3 * time.Second
)

// shutDown closes the browser, sends the other programs SIGTERM, and waits briefly for them to end.
// Under the stop switch they must do nothing more, so they are left for the power cut.
func (s *supervisor) shutDown(ctx context.Context, _ *action.Call) (*action.Reply, error) {
	reply, err := s.closeBrowser(ctx)
	if s.halted.Load() {
		return reply, err
	}

	ending := programs()
	for _, pid := range ending {
		_ = unix.Kill(pid, unix.SIGTERM) // It may have ended.
	}
	ending = slices.DeleteFunc(ending, ignoresTerm)
	poll.Within(ctx, termTime, 2*time.Millisecond, func() bool {
		return !slices.ContainsFunc(process.All(), func(p process.Stat) bool { return p.State != 'Z' && slices.Contains(ending, p.PID) })
	})
	return reply, err
}

func (s *supervisor) closeBrowser(ctx context.Context) (*action.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, browserTime)
	defer cancel()
	return s.worker.do(ctx, &action.Call{Verb: link.Shutdown, Request: &link.Nothing{}})
}

// programs lists every process but the kernel's, the agent's with their ancestors, and the desktop's services, which programs need as they end.
func programs() []int {
	parents := map[int]int{}
	for _, p := range process.All() {
		parents[p.PID] = p.Parent
	}
	spared := map[int]bool{}
	for pid := range parents {
		command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		name, _, _ := strings.Cut(string(command), "\x00")
		spared[pid] = spared[pid] || name == ""
		if name == os.Args[0] || strings.HasPrefix(name, "/.cubicle/") {
			for ancestor := pid; ancestor != 0; ancestor = parents[ancestor] {
				spared[ancestor] = true
			}
		}
	}
	pidFiles, _ := filepath.Glob(filepath.Join(link.RunDir, "*.pid"))
	for _, file := range pidFiles {
		text, _ := os.ReadFile(file)
		pid, _ := strconv.Atoi(string(text))
		spared[pid] = true
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(parents)), func(pid int) bool { return spared[pid] })
}

var ignoredSignals = regexp.MustCompile(`SigIgn:\s*([0-9a-f]+)`)

// ignoresTerm is true of an interactive shell, for one.
func ignoresTerm(pid int) bool {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	found := ignoredSignals.FindSubmatch(status)
	if found == nil {
		return false
	}
	mask, _ := strconv.ParseUint(string(found[1]), 16, 64)
	return mask&(1<<(unix.SIGTERM-1)) != 0
}
