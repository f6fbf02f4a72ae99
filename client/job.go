package client

import (
	"context"
	"iter"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
)

// forever is the longest time-out that the daemon takes.
const forever action.Seconds = 365 * 24 * 3600

// Job is work that outlasts its call: a command, a run of steps or of a skill, or a computer's preparation.
type Job struct {
	ID string
	on *Computer
	// first is what came with the reply to Spawn, until Output has yielded it.
	first atomic.Pointer[action.Output]
}

// Job returns a handle on a job that a result has named.
func (c *Computer) Job(id string) *Job { return &Job{ID: id, on: c} }

// Spawn starts a command in the background. It has no time limit unless args gives one.
func (c *Computer) Spawn(ctx context.Context, args action.ExecRequest) (*Job, error) {
	args.Background = true
	action.SetComputer(&args, c.Name())
	reply, err := c.Exec(ctx, args)
	if err != nil {
		return nil, err
	}
	job := c.Job(reply.Result.Job)
	job.first.Store(&reply.Result)
	return job, nil
}

// Wait returns when the job ends, or when a skill's run needs someone. If ctx ends first, the job goes on.
// A command's exit code and unread output are in Result.Job.
func (j *Job) Wait(ctx context.Context) (*Reply[action.WaitResult], error) {
	return j.on.Wait(ctx, action.WaitRequest{Until: "job", Job: j.ID, Timeout: forever})
}

// Output yields a command's output as it is printed. The last part is the only one that is not running, and has the exit code.
func (j *Job) Output(ctx context.Context) iter.Seq2[*action.Output, error] {
	return func(yield func(*action.Output, error) bool) {
		for {
			var err error
			part := j.first.Swap(nil)
			if part == nil {
				part, err = j.process(ctx, action.ProcessRequest{Action: "read", Follow: true})
			}
			if err == nil && part.Running && part.Stdout == "" && part.Stderr == "" {
				continue
			}
			if !yield(part, err) || err != nil || !part.Running {
				return
			}
		}
	}
}

// Read returns how a command stands, and what it has printed since it was last read.
func (j *Job) Read(ctx context.Context) (*action.Output, error) {
	return j.process(ctx, action.ProcessRequest{Action: "read"})
}

// Write sends text to a command's input, and then reads.
func (j *Job) Write(ctx context.Context, text string) (*action.Output, error) {
	return j.process(ctx, action.ProcessRequest{Action: "write", Text: text})
}

// Kill ends a command with its children, or a run.
func (j *Job) Kill(ctx context.Context) (*action.Output, error) {
	return j.process(ctx, action.ProcessRequest{Action: "kill"})
}

func (j *Job) process(ctx context.Context, args action.ProcessRequest) (*action.Output, error) {
	args.Job = j.ID
	reply, err := j.on.Process(ctx, args)
	if err != nil {
		return nil, err
	}
	if reply.Result.Output == nil {
		return nil, action.Errorf(action.Failed, "the daemon did not describe job %s: %s", j.ID, reply.Text)
	}
	return reply.Result.Output, nil
}
