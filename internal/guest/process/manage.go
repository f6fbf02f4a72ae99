//go:build linux || windows

package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// answerTime is how long a write waits for the job's first word in return.
	answerTime = 250 * time.Millisecond
	// graceTime is how long a killed job gets to end by itself.
	graceTime = 2 * time.Second
	// followTime is the longest that a read waits for output. It is under the idle time-outs of common proxies.
	followTime = 30 * time.Second
)

// Process lists, reads, writes to or kills jobs.
func (r *Runner) Process(ctx context.Context, req *action.ProcessRequest, budget action.Budget) (*action.ProcessResult, error) {
	if req.Action == "list" {
		r.mu.Lock()
		jobs := slices.Clone(r.jobs)
		r.mu.Unlock()
		result := &action.ProcessResult{}
		for _, j := range jobs {
			result.Jobs = append(result.Jobs, j.row())
		}
		return result, nil
	}
	j, err := r.find(req.Job)
	if err != nil {
		return nil, err
	}
	textBytes := r.limits().TextBytes(budget)
	switch {
	case req.Follow:
		waiting, cancel := context.WithTimeout(ctx, min(followTime, cmp.Or(budget.Patience, followTime)))
		defer cancel()
		return &action.ProcessResult{Output: j.follow(waiting, textBytes)}, nil
	case req.Action == "write":
		if err := j.write(ctx, req.Text, req.CloseStdin); err != nil {
			return nil, err
		}
	case req.Action == "kill" && j.family.PID != 0: // An autostart job that did not start has no process.
		j.family.askToEnd()
		j.await(ctx, graceTime)
		j.family.Kill()
		j.await(ctx, graceTime)
	}
	return &action.ProcessResult{Output: j.read(textBytes)}, nil
}

func (j *job) write(ctx context.Context, text string, thenClose bool) error {
	j.mu.Lock()
	j.recent = nil
	printed := j.printed
	j.mu.Unlock()
	_ = j.pipes.stdin.SetWriteDeadline(time.Now().Add(10 * time.Second))
	n, err := io.WriteString(j.pipes.stdin, text)
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return action.Errorf(action.Timeout, "job %s took only %d of %d bytes", j.id, n, len(text)).Then("read its output, then write the rest")
	case err != nil:
		return action.Errorf(action.Unsupported, "the input of job %s is closed (%s)", j.id, j.row().Status).
			Then("only a running job that was started with background takes input")
	case thenClose:
		_ = j.pipes.stdin.Close()
		printed = nil // Its answer is to end.
	}
	select {
	case <-printed:
	case <-j.done:
	case <-time.After(answerTime):
	case <-ctx.Done():
	}
	return nil
}

// Wait answers the waits for a job, its output and a port.
func (r *Runner) Wait(ctx context.Context, req *action.WaitRequest, budget action.Budget) (*action.WaitResult, error) {
	start, limit := time.Now(), req.Limit(budget)
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	result := &action.WaitResult{}
	defer func() { result.WaitedMS = time.Since(start).Milliseconds() }()

	if req.Until == "port" {
		port, _ := strconv.Atoi(req.Value)
		for !listening(port) {
			// The kernel announces no new listener.
			if poll.Sleep(bounded, 15*time.Millisecond) != nil {
				return nil, action.Errorf(action.Timeout, "nothing listens on port %d after %v", port, limit).Then("read the server's output with process")
			}
		}
		result.Summary = fmt.Sprintf("port %d is listening.", port)
		return result, nil
	}

	j, err := r.find(req.JobID())
	if err != nil {
		return nil, err
	}
	met := false
	if req.Until == "job" {
		j.await(bounded, 0)
		met, result.Summary = !j.running(), "job "+j.id+" has ended."
	} else {
		met, result.Summary = j.awaitOutput(bounded, req.Value), "job "+j.id+" printed it."
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result.Job = j.read(r.limits().TextBytes(budget))
	switch {
	case met || req.Until == "job" && !result.Job.Running:
		return result, nil
	case !result.Job.Running:
		return nil, action.Errorf(action.Failed, "job %s ended without printing %s:\n%s", j.id, action.Quote(req.Value), result.Job.Text()).
			Then("mend the command and run it again")
	}
	return nil, action.Errorf(action.Timeout, "still waiting after %v. New output:\n%s", limit, result.Job.Text()).Then("wait again, or kill it with process")
}
