package dispatch

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// JobSpec says what a job is, and who may follow it.
type JobSpec struct {
	// ID must hold a hyphen, which tells it from a guest's. A job takes the place of an earlier one with its ID.
	ID string
	// Computer, if set, opens the job to every caller who may use that computer.
	// Otherwise it is open to those who may use all that Starter may.
	Computer string
	Starter  action.Actor
	// Killable lets a caller cancel the job with the verb process.
	Killable bool
}

// Job is work of the daemon's that can go on when its caller has left.
type Job struct {
	JobSpec
	cancel context.CancelCauseFunc
	done   chan struct{}
	// result, err and ended may be read once done is closed.
	result *action.WaitResult
	err    error
	ended  time.Time

	mu       sync.Mutex
	progress action.Progress
	// moved is closed, and replaced, at each report.
	moved chan struct{}
}

// ErrOutlasted says that a job goes on after its caller's patience has run out.
var ErrOutlasted = errors.New("the job is still running")

// Report tells those who wait how far the work has got. done runs from 0 to 1.
func (j *Job) Report(stage string, done float64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.progress = action.Progress{Stage: stage, Done: done}
	close(j.moved)
	j.moved = make(chan struct{})
}

// Progress returns the latest report.
func (j *Job) Progress() action.Progress {
	progress, _ := j.latest()
	return progress
}

func (j *Job) latest() (action.Progress, <-chan struct{}) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.progress, j.moved
}

// Cancel ends the work's context. It does not wait.
func (j *Job) Cancel(cause error) { j.cancel(cause) }

// Done is closed when the work has returned.
func (j *Job) Done() <-chan struct{} { return j.done }

// Running may be called on nil, which does not run.
func (j *Job) Running() bool {
	if j == nil {
		return false
	}
	select {
	case <-j.done:
		return false
	default:
		return true
	}
}

// Err returns the error of a job that has ended. It may be called on nil.
func (j *Job) Err() error {
	if j == nil || j.Running() {
		return nil
	}
	return j.err
}

// Result returns what the work returned, or nil while it runs.
func (j *Job) Result() *action.WaitResult {
	if j.Running() {
		return nil
	}
	return j.result
}

// Await passes on the job's progress until it ends, and returns its error. If patience
// is not zero and runs out first, it returns [ErrOutlasted]. The job goes on if ctx ends.
func (j *Job) Await(ctx context.Context, patience time.Duration, report func(stage string, done float64)) error {
	var expired <-chan time.Time
	if patience > 0 {
		expired = time.After(patience)
	}
	for {
		progress, moved := j.latest()
		if report != nil && progress.Stage != "" && j.Running() {
			report(progress.Stage, progress.Done)
		}
		select {
		case <-j.done:
			return j.err
		case <-moved:
		case <-expired:
			return ErrOutlasted
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (j *Job) openTo(actor action.Actor) bool {
	if j.Computer != "" {
		return actor.Reaches(j.Computer)
	}
	return actor.Follows(j.Starter)
}
