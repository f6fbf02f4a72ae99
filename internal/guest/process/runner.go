//go:build linux || windows

package process

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/serial"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// keptJobs bounds the jobs that have ended and can still be read.
const keptJobs = 64

// Runner runs a computer's commands.
type Runner struct {
	baseEnv []string
	outputs *outputFolder
	ids     *serial.Counter

	mu       sync.Mutex
	settings link.Settings
	// jobs holds the commands that have an id, and running holds all that have not ended.
	jobs    []*job
	running map[Family]bool
}

// NewRunner makes a Runner whose commands start from env. Output that is too
// long for a result goes into outputDir.
func NewRunner(env []string, outputDir string, ids *serial.Counter) *Runner {
	return &Runner{
		baseEnv:  env,
		outputs:  newOutputFolder(outputDir),
		ids:      ids,
		running:  map[Family]bool{},
		settings: link.Settings{Limits: action.DefaultLimits},
	}
}

// Configure applies new settings.
func (r *Runner) Configure(s link.Settings) {
	r.ids.Skip(s.LastJob)
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.Halted != r.settings.Halted {
		for family := range r.running {
			family.pause(s.Halted)
		}
	}
	r.settings = s
	limitProcesses(s.MaxProcesses)
}

// Close kills the commands that still run, with their children.
func (r *Runner) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for family := range r.running {
		family.Kill()
	}
}

// env returns the environment of a command.
func (r *Runner) env(extra action.Env) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Concat(r.baseEnv, r.settings.Env, extra)
}

func (r *Runner) limits() action.Limits {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.settings.Limits
}

// track counts a family as running until the function that it returns is called.
func (r *Runner) track(family Family) (forget func()) {
	disown := family.own()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.running[family] = true
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.running, family)
		disown()
	}
}

// Exec runs a command. One that outlasts the call's patience, or its caller, goes on as a job.
func (r *Runner) Exec(ctx context.Context, req *action.ExecRequest, budget action.Budget) (*action.Output, error) {
	if req.Autostart {
		return nil, action.Errorf(action.Unsupported, "only the Linux computers that Cubicle boots have autostart").Then("use background")
	}
	j, err := r.start(req, budget)
	if err != nil {
		return nil, err
	}
	if !req.Background {
		j.await(ctx, budget.Patience)
	}
	if req.Background || j.running() {
		r.register(j, r.nextID())
	}
	if err := ctx.Err(); err != nil && j.running() {
		return nil, err
	}
	return j.read(r.limits().TextBytes(budget)), nil
}

func titleOf(req *action.ExecRequest) string {
	return action.Shorten(cmp.Or(strings.Join(req.Argv, " "), sourceOf(req)), 120)
}

func (r *Runner) newJob(title string, hasSecrets bool) *job {
	keep := r.limits().OutputBytes / 2
	folder := r.outputs
	if hasSecrets {
		folder = nil // Only a reply is scrubbed.
	}
	return &job{
		title:    title,
		pipes:    &pipes{},
		started:  time.Now(),
		oomKills: oomKills(),
		done:     make(chan struct{}),
		printed:  make(chan struct{}),
		stdout:   capture{keep: keep, stream: "stdout", folder: folder},
		stderr:   capture{keep: keep, stream: "stderr", folder: folder},
		status:   action.Output{Running: true},
	}
}

func (r *Runner) start(req *action.ExecRequest, budget action.Budget) (*job, error) {
	cmd, err := commandOf(req, r.env(req.Env))
	if err != nil {
		return nil, err
	}
	j := r.newJob(titleOf(req), len(req.Secrets) > 0)
	family, p, err := startPiped(cmd, req.Background || req.Stdin != "", jobWriter{j, &j.stdout}, jobWriter{j, &j.stderr})
	if err != nil {
		return nil, err
	}
	j.family, j.pipes = family, p
	timeout := req.Timeout.Or(0)
	if budget.Patience == 0 && !req.Background {
		timeout = req.Timeout.Or(time.Duration(r.limits().CommandSeconds) * time.Second)
	}
	if timeout > 0 {
		j.deadline = time.Now().Add(timeout)
	}
	r.watch(j, cmd)
	if req.Stdin != "" {
		go func() {
			_, _ = io.WriteString(j.pipes.stdin, req.Stdin) // A command need not read its input.
			if !req.Background {
				_ = j.pipes.stdin.Close()
			}
		}()
	}
	return j, nil
}

// watch counts a job as running until its command ends.
func (r *Runner) watch(j *job, cmd *exec.Cmd) {
	forget := r.track(j.family)
	go func() {
		defer forget()
		j.watch(cmd)
	}()
}

func (r *Runner) nextID() string { return fmt.Sprint("j", r.ids.Next()) }

// register lists a job, in place of any other with that id.
func (r *Runner) register(j *job, id string) {
	j.mu.Lock()
	j.id = id
	j.mu.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.jobs = append(slices.DeleteFunc(r.jobs, func(old *job) bool { return old.id == id }), j)
	oldest := slices.IndexFunc(r.jobs, func(j *job) bool { return !j.running() && !j.autostart.Load() })
	if oldest >= 0 && len(r.jobs) > keptJobs {
		r.jobs[oldest].release()
		r.jobs = slices.Delete(r.jobs, oldest, oldest+1)
	}
}

func (r *Runner) find(id string) (*job, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, j := range r.jobs {
		if strings.EqualFold(j.id, strings.TrimSpace(id)) {
			return j, nil
		}
	}
	return nil, action.Errorf(action.NotFound, "there is no job %s; only those with autostart outlast a restart", action.Quote(id)).
		Then("process action=list shows the jobs")
}
