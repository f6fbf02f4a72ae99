package steps

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	jobPrefix = "steps-"
	// keptJobs bounds the reports of runs that have ended.
	keptJobs = 32
)

// job is a run, which can go on when its call has returned.
type job struct {
	id      string
	program *Program
	starter action.Actor
	cancel  context.CancelCauseFunc
	// at is the index of the step under way.
	at   atomic.Int64
	done chan struct{}
	// result and err may be read once done is closed.
	result *action.StepsResult
	err    error
}

func (j *job) ended() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

func (j *job) stage() string {
	at := j.at.Load()
	return fmt.Sprintf("step %d of %d (%s)", at+1, len(j.program.steps), j.program.steps[at].do)
}

// follow reports a job's progress until it or ctx ends, or until a patience that is not zero has run out.
func (j *job) follow(ctx context.Context, call *action.Call, patience time.Duration) {
	if patience > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	for {
		select {
		case <-j.done:
			return
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			call.Report(j.stage(), float64(j.at.Load())/float64(len(j.program.steps)))
		}
	}
}

// await runs a program for as long as its caller can wait. A caller that leaves before that cancels it.
func (r *Runner) await(ctx context.Context, call *action.Call, p *Program) (*action.StepsResult, error) {
	// The id must not be one that an earlier daemon gave out.
	j := &job{id: jobPrefix + strings.ToLower(rand.Text()[:6]), program: p, starter: call.Actor, done: make(chan struct{})}
	var own context.Context
	own, j.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	r.running.Go(func() {
		defer close(j.done)
		defer j.cancel(nil)
		defer func() {
			if bug := recover(); bug != nil {
				slog.Error("a run panicked", "panic", bug, "stack", string(debug.Stack()))
				j.err = action.Errorf(action.Failed, "%s hit a bug in Cubicle: %v", j.stage(), bug).Then("please report it")
			}
		}()
		j.result = r.execute(own, call, p, func(i int) { j.at.Store(int64(i)) })
	})
	j.follow(ctx, call, call.Budget.Patience)
	if ctx.Err() != nil {
		j.cancel(context.Cause(ctx))
		<-j.done
	}
	if j.ended() {
		return j.result, j.err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if oldest := slices.IndexFunc(r.jobs, (*job).ended); len(r.jobs) >= keptJobs && oldest >= 0 {
		r.jobs = slices.Delete(r.jobs, oldest, oldest+1)
	}
	r.jobs = append(r.jobs, j)
	return &action.StepsResult{Job: j.id, Completed: int(j.at.Load()), Total: len(p.steps)}, nil
}

// Close cancels the runs that go on as jobs, and waits for them. No call may be under way.
func (r *Runner) Close() {
	r.Cancel()
	r.running.Wait()
}

// Cancel stops the runs that go on as jobs.
func (r *Runner) Cancel() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, j := range r.jobs {
		j.cancel(action.Errorf(action.Cancelled, "the daemon was shut down"))
	}
}

// JobOf returns the id of the run that a request is about, or "" if it is about none.
func JobOf(request action.Request) (id string) {
	switch r := request.(type) {
	case *action.WaitRequest:
		id = r.JobID()
	case *action.ProcessRequest:
		id = r.Job
	}
	if !strings.HasPrefix(id, jobPrefix) {
		return ""
	}
	return id
}

// Job answers a call that has passed the gate, and for which [JobOf] gives an id.
func (r *Runner) Job(ctx context.Context, call *action.Call) (*action.Reply, error) {
	id := JobOf(call.Request)
	var j *job
	r.mu.Lock()
	if i := slices.IndexFunc(r.jobs, func(j *job) bool { return j.id == id && call.Actor.Follows(j.starter) }); i >= 0 {
		j = r.jobs[i]
	}
	r.mu.Unlock()
	if j == nil {
		return nil, action.Errorf(action.NotFound, "there is no job %s; it may have ended with an earlier daemon", action.Quote(action.Shorten(id, 60))).
			Then("look, to see how far it got")
	}
	if process, ok := call.Request.(*action.ProcessRequest); ok && process.Action == "kill" {
		j.cancel(action.Errorf(action.Cancelled, "the run was killed"))
		j.follow(ctx, call, call.Budget.Patience)
		return &action.Reply{Result: &action.ProcessResult{Output: &action.Output{Job: id, Running: !j.ended(), Signal: "kill", Stdout: "The run got as far as " + j.stage() + "."}}}, nil
	}
	wait, ok := call.Request.(*action.WaitRequest)
	if !ok || wait.Until != "job" {
		return nil, action.Errorf(action.Invalid, "job %s is a run of steps, and no command", id).Then("use wait with until=job, or kill it")
	}
	began := time.Now()
	j.follow(ctx, call, wait.Limit(call.Budget))
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case !j.ended():
		return nil, action.Errorf(action.Timeout, "job %s is still running, at %s", id, j.stage()).Then("wait for it again")
	case j.err != nil:
		return nil, j.err
	}
	return &action.Reply{Result: &action.WaitResult{WaitedMS: time.Since(began).Milliseconds(), Summary: "job " + id + " has ended.", Run: j.result}}, nil
}
