// Package run drives skills in the background. A run is stored before each step, waits for
// help when it is stuck, and does all that it does through the gate, as the one who started it.
package run

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

const (
	// graceTime is what a step gets to finish when the daemon leaves.
	graceTime = 5 * time.Second
	// usualWait is how long a call that sets a run going waits for it, unless it says otherwise.
	usualWait = 40 * time.Second
)

// Options are the neighbours of [Runs].
type Options struct {
	Jobs   *dispatch.Jobs
	Skills *skill.Library
	Steps  *steps.Runner
	// Lessons gives the steps with which someone has shown how a stuck one is done.
	Lessons interface {
		StepsOf(ctx context.Context, actor action.Actor, id, computer string, values action.Values) ([]action.Step, error)
	}
}

// Runs holds the runs of one home.
type Runs struct {
	Options

	// Once leaving has ended, no step is begun. The end of life cuts short those that are under way.
	leaving, life context.Context
	leave         context.CancelFunc
	end           context.CancelCauseFunc

	// steering is held to start a run or its job, and to change a run that has no job.
	steering sync.Mutex

	mu sync.Mutex
	// open holds the runs that have not ended, oldest first.
	open []*openRun
	// changed is closed, and replaced, when any run is stored.
	changed chan struct{}
}

// Open reads the runs that an earlier daemon left. One whose step was under way now needs help.
func Open(ctx context.Context, opts Options) *Runs {
	rs := &Runs{Options: opts, changed: make(chan struct{})}
	rs.life, rs.end = context.WithCancelCause(context.WithoutCancel(ctx))
	rs.leaving, rs.leave = context.WithCancel(rs.life)
	err := rs.load(ctx)
	if err != nil {
		slog.Error("the unfinished runs cannot be read", "error", err)
	}
	return rs
}

// Start goes on with the runs that were between two steps, and begins the weekly rehearsals.
func (rs *Runs) Start(ctx context.Context) {
	rs.steering.Lock()
	defer rs.steering.Unlock()
	rs.schedule(ctx)
	rs.Jobs.Start(rs.leaving, dispatch.JobSpec{ID: "weekly-rehearsals"}, rs.rehearseWeekly) //nolint:contextcheck // It lasts as long as the daemon.
}

// Interrupt stops all runs at once. Those with a step under way then need help.
func (rs *Runs) Interrupt() {
	rs.end(errShutDown)
	rs.awaitJobs()
}

// Close gives the steps under way a moment to finish. No call may be under way.
func (rs *Runs) Close() {
	rs.leave()
	timer := time.AfterFunc(graceTime, rs.Interrupt)
	rs.awaitJobs()
	timer.Stop()
	rs.end(errShutDown)
}

func (rs *Runs) awaitJobs() {
	var jobs []*dispatch.Job
	rs.steering.Lock()
	for _, o := range rs.unended() {
		jobs = append(jobs, o.job)
	}
	rs.steering.Unlock()
	for _, job := range jobs {
		if job != nil {
			<-job.Done()
		}
	}
}

// Register gives the mux the handlers that start, follow and steer runs.
func (rs *Runs) Register(mux *dispatch.Mux) {
	rs.Skills.Handle(mux, rs.starts(rs.planRun), "skill.run", "skill.run_fresh")
	rs.Skills.Handle(mux, rs.starts(rs.planRehearsal), "skill.rehearse", "skill.rehearse_fresh")
	rs.Skills.Handle(mux, rs.steers(rs.continueRun, ""), "skill.continue")
	rs.Skills.Handle(mux, rs.steers(retryStep, action.RunQueued), "skill.retry")
	rs.Skills.Handle(mux, rs.steers(skipStep, action.RowSkipped), "skill.skip")
	rs.Skills.Handle(mux, rs.cancelRun, "skill.cancel")
	rs.Skills.Handle(mux, rs.status, "skill.status")
	rs.Skills.Handle(mux, rs.list, "skill.runs")
	rs.Skills.Handle(mux, rs.setWeekly, "skill.weekly")
	rs.Skills.Handle(mux, rs.saveEnvironment, "skill.environment")
	dispatch.Handle(mux, rs.launchWith, "computer.launch_skill")
	dispatch.Handle(mux, rs.wait, "wait.skill_run")
	dispatch.Handle(mux, rs.kill, "process.kill_skill_run")
}

// unended returns the runs that have not ended, oldest first.
func (rs *Runs) unended() []*openRun {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return slices.Clone(rs.open)
}

// find returns a run that has not ended, or nil.
func (rs *Runs) find(id string) *openRun {
	for _, o := range rs.unended() {
		if o.stored.Load().Run.ID == id {
			return o
		}
	}
	return nil
}

// call makes a call through the gate, which must be carried out.
func (rs *Runs) call(ctx context.Context, actor action.Actor, request action.Request) (*action.Reply, error) {
	return rs.Skills.Call(ctx, &action.Call{Request: request, Actor: actor})
}
