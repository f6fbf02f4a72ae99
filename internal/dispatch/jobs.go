package dispatch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// A job's outcome is kept for keepTime, unless keepCount others have ended since.
const (
	keepTime  = 24 * time.Hour
	keepCount = 1024
)

// Jobs runs the daemon's jobs, and keeps their outcomes. Its zero value is ready.
type Jobs struct {
	running sync.WaitGroup

	mu   sync.Mutex
	byID map[string]*Job
	// ended holds the jobs whose outcomes are kept, oldest first.
	ended []*Job
}

// Start runs work as a job, until ctx ends or the job is cancelled. To let it outlast a call, pass a
// context without that call's cancellation. What work returns is the answer to a wait. A panic fails the job alone.
func (js *Jobs) Start(ctx context.Context, spec JobSpec, work func(context.Context, *Job) (*action.WaitResult, error)) *Job {
	ctx, cancel := context.WithCancelCause(ctx)
	j := &Job{JobSpec: spec, cancel: cancel, done: make(chan struct{}), moved: make(chan struct{})}

	js.mu.Lock()
	defer js.mu.Unlock()
	if js.byID == nil {
		js.byID = map[string]*Job{}
	}
	js.byID[spec.ID] = j
	js.running.Go(func() {
		defer js.finish(j)
		defer action.Recover("job "+spec.ID, &j.err)
		j.result, j.err = work(ctx, j)
	})
	return j
}

// finish marks a job as ended, and drops the outcomes that have been kept long enough.
func (js *Jobs) finish(j *Job) {
	j.cancel(nil)
	js.mu.Lock()
	defer js.mu.Unlock()
	j.ended = time.Now()
	close(j.done)
	if js.byID[j.ID] == j {
		js.ended = append(js.ended, j)
	}
	for len(js.ended) > 0 && (len(js.ended) > keepCount || time.Since(js.ended[0].ended) > keepTime) {
		js.forget(js.ended[0])
	}
}

// Get returns the job with an ID, or nil.
func (js *Jobs) Get(id string) *Job {
	js.mu.Lock()
	defer js.mu.Unlock()
	return js.byID[id]
}

// Forget drops a job that nobody will ask for, such as one whose caller has its result. It may be called with nil.
func (js *Jobs) Forget(j *Job) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if j != nil {
		js.forget(j)
	}
}

func (js *Jobs) forget(j *Job) {
	if js.byID[j.ID] == j {
		delete(js.byID, j.ID)
	}
	js.ended = slices.DeleteFunc(js.ended, func(other *Job) bool { return other == j })
}

// Kill cancels every job that callers could kill one by one.
func (js *Jobs) Kill(cause error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	for _, j := range js.byID {
		if j.Killable {
			j.cancel(cause)
		}
	}
}

// Close cancels every job, and waits for them.
func (js *Jobs) Close(cause error) {
	js.mu.Lock()
	for _, j := range js.byID {
		j.cancel(cause)
	}
	js.mu.Unlock()
	js.running.Wait()
}

// Register lets callers wait for jobs, and kill them.
func (js *Jobs) Register(mux *Mux) {
	Handle(mux, js.wait, "wait.host_job")
	Handle(mux, js.kill, "process.kill_host_job")
}

func (js *Jobs) find(actor action.Actor, id string) (*Job, error) {
	j := js.Get(id)
	if j == nil || !j.openTo(actor) {
		return nil, action.Errorf(action.NotFound, "there is no job %s; it may have ended long ago, or with an earlier daemon", action.Quote(action.Shorten(id, 60))).
			Then("check how far it got, and repeat the call that started it if need be")
	}
	return j, nil
}

func (js *Jobs) wait(ctx context.Context, call *action.Call, r *action.WaitRequest) (*action.Reply, error) {
	j, err := js.find(call.Actor, r.JobID())
	if err != nil {
		return nil, err
	}
	began := time.Now()
	err = j.Await(ctx, r.Limit(call.Budget), call.Report)
	if errors.Is(err, ErrOutlasted) {
		return nil, action.Errorf(action.Timeout, "job %s is still running, at %s", j.ID, j.Progress()).Then("wait for it again")
	}
	if err != nil {
		return nil, err
	}

	result := action.WaitResult{Summary: "job " + j.ID + " has ended."}
	if j.result != nil {
		result = *j.result
	}
	result.WaitedMS = time.Since(began).Milliseconds()
	return &action.Reply{Result: &result}, nil
}

func (js *Jobs) kill(ctx context.Context, call *action.Call, r *action.ProcessRequest) (*action.Reply, error) {
	j, err := js.find(call.Actor, r.Job)
	if err != nil {
		return nil, err
	}
	if !j.Killable {
		return nil, action.Errorf(action.Invalid, "job %s is no command, and cannot be killed", j.ID).Then("use wait with until=job")
	}
	j.Cancel(action.Errorf(action.Cancelled, "the job was killed"))
	_ = j.Await(ctx, call.Budget.Patience, call.Report) // The reply says whether it has ended.
	output := &action.Output{Job: j.ID, Running: j.Running(), Signal: "kill", Stdout: "The run got as far as " + j.Progress().Stage + "."}
	return &action.Reply{Result: &action.ProcessResult{Output: output}}, nil
}
