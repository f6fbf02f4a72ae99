package process

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	autostartVersion = 1
	maxAutostartJobs = 32
)

// autostartFile is the list of jobs on the computer's own disk, so that it goes with a snapshot.
type autostartFile struct {
	Version int         `json:"version"`
	Jobs    []storedJob `json:"jobs"`
}

type storedJob struct {
	ID string `json:"id"`
	// Request has no variables. They are in Sealed, which only the daemon can open.
	Request action.ExecRequest `json:"request"`
	Sealed  string             `json:"sealed,omitempty"`
}

// Autostart is a [Runner] that also keeps the jobs which start again at each boot.
type Autostart struct {
	*Runner
	path string
	// runDir lasts for one boot. It has a file for each job that was started, which holds the family's mark until the job ends.
	runDir string

	mu   sync.Mutex
	jobs []storedJob
	// unreadable is why the list cannot be read. The file is then left as it is.
	unreadable error
	// warm is set while the machine waits in a pool.
	warm bool
}

// OpenAutostart reads the list in stateDir. The jobs start at the first [Autostart.Start].
func OpenAutostart(runner *Runner, stateDir, runDir string) *Autostart {
	a := &Autostart{Runner: runner, path: filepath.Join(stateDir, "autostart.json"), runDir: runDir}
	a.load()
	return a
}

func (a *Autostart) load() {
	var file autostartFile
	err := atomicfile.ReadJSON(a.path, &file)
	if err == nil && file.Version != autostartVersion {
		err = fmt.Errorf("it has version %d, and this release reads %d", file.Version, autostartVersion)
	}
	a.jobs, a.unreadable = nil, nil
	switch {
	case err == nil:
		a.jobs = file.Jobs
	case !errors.Is(err, fs.ErrNotExist):
		slog.Error("no autostart job was started", "error", err)
		a.unreadable = action.Errorf(action.Failed, "the list of autostart jobs cannot be read: %v", err).
			Then("use the release that wrote it, or start a new list with `sudo rm %s`", a.path)
	}
}

func (a *Autostart) store(jobs []storedJob) error {
	err := atomicfile.WriteJSON(a.path, autostartFile{Version: autostartVersion, Jobs: jobs})
	if err != nil {
		return action.Errorf(action.Failed, "nothing was done, since the list of autostart jobs cannot be written: %v", err).
			Then("free some room on the computer's disk")
	}
	a.jobs = jobs
	return nil
}

// Exec is [Runner.Exec], and puts a job with autostart on the list.
func (a *Autostart) Exec(ctx context.Context, req *action.ExecRequest, budget action.Budget) (*action.Output, error) {
	if !req.Autostart {
		return a.Runner.Exec(ctx, req, budget)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.unreadable != nil {
		a.load()
	}
	if a.unreadable != nil {
		return nil, a.unreadable
	}
	if len(a.jobs) >= maxAutostartJobs {
		return nil, action.Errorf(action.LimitExceeded, "the computer has %d autostart jobs, which is the most", len(a.jobs)).
			Then("kill one with process; action=list shows them")
	}

	stored := storedJob{ID: a.nextID(), Request: *req}
	stored.Request.Env, stored.Request.On = nil, action.On{}
	env, sealed := link.CutSealed(req.Env)
	stored.Sealed = sealed
	before := a.jobs
	if err := a.store(append(slices.Clip(before), stored)); err != nil {
		return nil, err
	}
	j, err := a.run(stored, env)
	if err != nil {
		return nil, errors.Join(err, a.store(before))
	}
	return j.read(a.limits().TextBytes(budget)), nil
}

// Process is [Runner.Process]. A job that is killed leaves the list.
func (a *Autostart) Process(ctx context.Context, req *action.ProcessRequest, budget action.Budget) (*action.ProcessResult, error) {
	if req.Action == "kill" {
		if err := a.remove(strings.ToLower(strings.TrimSpace(req.Job))); err != nil {
			return nil, err
		}
	}
	return a.Runner.Process(ctx, req, budget)
}

func (a *Autostart) remove(id string) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	rest := slices.DeleteFunc(slices.Clone(a.jobs), func(s storedJob) bool { return s.ID == id })
	if len(rest) == len(a.jobs) {
		return nil
	}
	if err := a.store(rest); err != nil {
		return err
	}
	if j, err := a.find(id); err == nil {
		j.autostart.Store(false)
	}
	return nil
}

// Start starts the jobs that are due. If one needs variables that the settings lack, it starts none, and returns what the daemon must open.
func (a *Autostart) Start(ctx context.Context, s *link.Settings) (sealed []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if s.Halted {
		return nil
	}
	// A machine in a pool has no network, so a job that failed there gets another try when the machine is taken.
	taken := a.warm && !s.Warm
	due := slices.DeleteFunc(slices.Clone(a.jobs), func(stored storedJob) bool {
		j, err := a.find(stored.ID)
		return err == nil && (!taken || !j.failed())
	})
	for _, stored := range due {
		if stored.Sealed != "" && s.Unsealed == nil {
			sealed = append(sealed, stored.Sealed)
		}
	}
	if len(sealed) > 0 {
		return sealed
	}

	a.warm = s.Warm
	for _, stored := range due {
		a.startAgain(ctx, stored, s.Unsealed[stored.Sealed], taken)
	}
	return nil
}

// startAgain starts a stored job. One that cannot start is listed as failed, with the cause as its output.
func (a *Autostart) startAgain(ctx context.Context, stored storedJob, variables link.Unsealed, retry bool) {
	text, err := os.ReadFile(a.markFile(stored))
	if err == nil && len(text) == 0 && !retry {
		a.listEnded(stored, 0, "It ended before the guest agent restarted. Its output and exit code are lost.")
		return
	}
	// An earlier agent of this boot may have started it. Nobody reads that one's output, so it would die at its next write.
	if mark, err := strconv.ParseUint(string(text), 10, 64); err == nil {
		orphan := Family{PID: -1, mark: mark}
		orphan.askToEnd()
		poll.Within(ctx, graceTime/2, 5*time.Millisecond, func() bool { return len(orphan.members()) == 0 })
		orphan.Kill()
	}

	problem := variables.Problem
	if problem == "" {
		_, err := a.run(stored, variables.Env)
		if err == nil {
			return
		}
		problem = err.Error()
	}
	const cannotRun = 126 // As a shell has it.
	a.listEnded(stored, cannotRun, "It was not started: "+problem)
}

func (a *Autostart) markFile(stored storedJob) string {
	return filepath.Join(a.runDir, "autostart-"+filepath.Base(stored.ID))
}

func (a *Autostart) run(stored storedJob, env action.Env) (*job, error) {
	req := stored.Request
	req.Env, req.Background = env, true
	if err := req.Validate(); err != nil {
		return nil, err
	}
	j, err := a.start(&req, action.Budget{})
	if err != nil {
		return nil, err
	}
	j.autostart.Store(true)
	a.register(j, stored.ID)

	// Without the file, an agent that restarts takes the job for one that has not been started.
	file, err := os.Create(a.markFile(stored))
	if err == nil {
		_, _ = file.WriteString(strconv.FormatUint(j.family.mark, 10))
		go func() {
			<-j.done
			_ = file.Truncate(0)
			_ = file.Close()
		}()
	}
	return j, nil
}

// listEnded lists a job that has no process.
func (a *Autostart) listEnded(stored storedJob, exitCode int, why string) {
	j := a.newJob(titleOf(&stored.Request), false)
	j.stderr.add([]byte(why + "\n"))
	j.status = action.Output{ExitCode: exitCode}
	j.ended = j.started
	j.autostart.Store(true)
	close(j.done)
	a.register(j, stored.ID)
}

func (j *job) failed() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return !j.status.Running && j.status.ExitCode != 0
}
