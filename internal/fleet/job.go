package fleet

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// The daemon's jobs are named for what they prepare. A guest's are j1, j2 and so on.
const (
	startPrefix    = "start-"
	buildPrefix    = "build-"
	snapshotPrefix = "snapshot-"
	installPrefix  = "install-"
)

func isOwnJob(id string) bool {
	return strings.HasPrefix(id, startPrefix) || strings.HasPrefix(id, buildPrefix) || strings.HasPrefix(id, snapshotPrefix) || strings.HasPrefix(id, installPrefix)
}

// job is work of the daemon's that goes on when its caller leaves.
type job struct {
	id     string
	cancel context.CancelCauseFunc
	done   chan struct{}
	// starter is set for the work on a snapshot.
	starter action.Actor
	// result and err may be read once done is closed.
	result string
	err    error

	mu       sync.Mutex
	progress action.Progress
	// moved is closed, and replaced, at each report.
	moved chan struct{}
}

// run starts a job. The caller holds f.mu.
func (f *Fleet) run(ctx context.Context, id string, work func(context.Context, *job) (string, error)) *job {
	ctx, cancel := context.WithCancelCause(ctx)
	j := &job{id: id, cancel: cancel, done: make(chan struct{}), moved: make(chan struct{})}
	f.jobs[id] = j
	f.background.Go(func() {
		defer close(j.done)
		defer cancel(nil)
		j.result, j.err = work(ctx, j)
	})
	return j
}

// forgetJobLater keeps the outcome of a job that has an id of its own for a day.
func (f *Fleet) forgetJobLater(j *job) {
	<-j.done
	if poll.Sleep(f.ctx, 24*time.Hour) == nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.jobs, j.id)
	}
}

func (j *job) report(stage string, done float64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.progress = action.Progress{Stage: stage, Done: done}
	close(j.moved)
	j.moved = make(chan struct{})
}

func (j *job) latest() (action.Progress, <-chan struct{}) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.progress, j.moved
}

// openTo keeps a caller that is limited to some computers from the jobs of others.
func (j *job) openTo(actor action.Actor) bool {
	if kind, computer, _ := strings.Cut(j.id, "-"); kind+"-" == startPrefix || kind+"-" == installPrefix {
		return actor.Reaches(computer)
	}
	return actor.Follows(j.starter)
}

// running may be called on nil.
func (j *job) running() bool {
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

// failure returns the error of a job that has ended. It may be called on nil.
func (j *job) failure() error {
	if j == nil || j.running() {
		return nil
	}
	return j.err
}

// errOutlasted says that a job goes on after its caller's patience has run out.
var errOutlasted = errors.New("the job is still running")

// await passes on a job's progress until it ends. A patience of zero has no bound.
func (j *job) await(ctx context.Context, patience time.Duration, report func(stage string, done float64)) error {
	var expired <-chan time.Time
	if patience > 0 {
		expired = time.After(patience)
	}
	for {
		progress, moved := j.latest()
		if progress.Stage != "" && j.running() {
			report(progress.Stage, progress.Done)
		}
		select {
		case <-j.done:
			return j.err
		case <-moved:
		case <-expired:
			return errOutlasted
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (f *Fleet) waitForJob(ctx context.Context, call *action.Call, r *action.WaitRequest) (*action.Reply, error) {
	f.mu.Lock()
	j := f.jobs[r.JobID()]
	f.mu.Unlock()
	switch {
	case j == nil || !j.openTo(call.Actor):
		return nil, action.Errorf(action.NotFound, "there is no job %s; it may have ended long ago, or with an earlier daemon", action.Quote(action.Shorten(r.JobID(), 60))).
			Then("repeat the call that started it")
	case r.Until != "job":
		return nil, action.Errorf(action.Invalid, "job %s prepares a computer, and prints nothing", j.id).Then("use until=job")
	}
	began := time.Now()
	err := j.await(ctx, r.Limit(call.Budget), call.Report)
	if errors.Is(err, errOutlasted) {
		progress, _ := j.latest()
		return nil, action.Errorf(action.Timeout, "job %s is still running, at %s", j.id, progress).Then("wait for it again")
	}
	if err != nil {
		return nil, err
	}
	summary := "the image is built."
	if name, starts := strings.CutPrefix(j.id, startPrefix); starts {
		summary = "computer " + name + " is ready."
	} else if strings.HasPrefix(j.id, snapshotPrefix) || strings.HasPrefix(j.id, installPrefix) {
		summary = j.result
	}
	return &action.Reply{Result: &action.WaitResult{WaitedMS: time.Since(began).Milliseconds(), Summary: summary}}, nil
}
