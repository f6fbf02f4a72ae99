//go:build linux || windows

package process

import (
	"bytes"
	"context"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// recentBytes is how far back a wait for output looks.
const recentBytes = 256 << 10

// killedStatus is how a command ends that SIGKILL has hit, or whose shell reports that of its last program.
const killedStatus = 137

// job is a command whose output is kept until it is read.
type job struct {
	title   string
	started time.Time
	// deadline is when it is killed, or zero.
	deadline time.Time
	family   Family
	pipes    *pipes
	done     chan struct{}
	// oomKills is the kernel's count when the command began.
	oomKills int
	// autostart is set while the job is on the list of those that start at each boot.
	autostart atomic.Bool

	mu sync.Mutex
	// id is set once the command outlives its call.
	id             string
	stdout, stderr capture
	// recent is the output since the last input or the last match.
	recent []byte
	// printed is closed, and replaced, at every output.
	printed chan struct{}
	status  action.Output
	ended   time.Time
}

type jobWriter struct {
	job *job
	to  *capture
}

func (w jobWriter) Write(p []byte) (int, error) {
	j := w.job
	j.mu.Lock()
	defer j.mu.Unlock()
	w.to.add(p)
	if j.recent = append(j.recent, p...); len(j.recent) > 2*recentBytes {
		j.recent = j.recent[:copy(j.recent, j.recent[len(j.recent)-recentBytes:])]
	}
	close(j.printed)
	j.printed = make(chan struct{})
	return len(p), nil
}

// watch waits for the command's end, and brings it about at its deadline.
func (j *job) watch(cmd *exec.Cmd) {
	var timeout time.Duration
	if !j.deadline.IsZero() {
		timeout = max(time.Until(j.deadline), time.Nanosecond)
	}
	timedOut := waitOrKill(context.Background(), cmd, j.family, timeout)
	j.pipes.finish()
	j.mu.Lock()
	j.status, j.ended = Status(cmd.ProcessState), time.Now()
	j.status.TimedOut = timedOut
	j.status.OutOfMemory = !timedOut && j.status.ExitCode == killedStatus && oomKills() > j.oomKills
	j.mu.Unlock()
	close(j.done)
}

// waitOrKill waits for cmd. It kills the whole family when ctx ends or a timeout that is not zero passes.
func waitOrKill(ctx context.Context, cmd *exec.Cmd, family Family, timeout time.Duration) (killed bool) {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	finished := make(chan struct{})
	spare := context.AfterFunc(ctx, func() {
		family.Kill()
		close(finished)
	})
	_ = cmd.Wait() // The caller reads the status from cmd.
	if spare() {
		return false
	}
	<-finished
	return true
}

func (j *job) running() bool {
	select {
	case <-j.done:
		return false
	default:
		return true
	}
}

// follow waits until there is output or the job has ended, and returns the next part of it.
// The job counts as running until its last part.
func (j *job) follow(ctx context.Context, budget int) *action.Output {
	for {
		j.mu.Lock()
		out, printed := j.status, j.printed
		out.Job = j.id
		out.Stdout = j.stdout.takeNext(budget/2, !out.Running)
		out.Stderr = j.stderr.takeNext(budget/2, !out.Running)
		if j.stdout.pending()+j.stderr.pending() > 0 {
			out = action.Output{Job: out.Job, Running: true, Stdout: out.Stdout, Stderr: out.Stderr}
		}
		j.mu.Unlock()
		if !out.Running {
			j.release()
		}
		if !out.Running || out.Stdout != "" || out.Stderr != "" {
			return &out
		}
		select {
		case <-printed:
		case <-j.done:
		case <-ctx.Done():
			return &out
		}
	}
}

// read returns the job's state and its new output, in about budget bytes.
func (j *job) read(budget int) *action.Output {
	j.mu.Lock()
	defer j.mu.Unlock()
	out := j.status
	out.Job = j.id
	// Each stream gets half, and whatever the other does not need.
	budget -= min(budget/4, 400)
	forErr := max(int64(budget/2), int64(budget)-j.stdout.pending())
	forOut := int64(budget) - min(forErr, j.stderr.pending())
	out.Stdout, out.Stderr = j.stdout.take(int(forOut), !out.Running), j.stderr.take(int(forErr), !out.Running)
	if !out.Running {
		j.stdout.release()
		j.stderr.release()
	}
	return &out
}

// awaitOutput reports whether the job printed text before it or ctx ended.
func (j *job) awaitOutput(ctx context.Context, text string) bool {
	for {
		running := j.running()
		j.mu.Lock()
		_, rest, found := bytes.Cut(j.recent, []byte(text))
		if found {
			j.recent = rest
		}
		printed := j.printed
		j.mu.Unlock()
		if found || !running {
			return found
		}
		select {
		case <-printed:
		case <-j.done:
		case <-ctx.Done():
			return false
		}
	}
}

// await waits for the job's end, for at most limit if that is not zero.
func (j *job) await(ctx context.Context, limit time.Duration) {
	var expired <-chan time.Time
	if limit > 0 {
		expired = time.After(limit)
	}
	select {
	case <-j.done:
	case <-expired:
	case <-ctx.Done():
	}
}

func (j *job) row() action.Job {
	j.mu.Lock()
	defer j.mu.Unlock()
	end := j.ended
	if j.status.Running {
		end = time.Now()
	}
	return action.Job{
		ID:        j.id,
		PID:       j.family.PID,
		Command:   j.title,
		Status:    j.status.Status(),
		Seconds:   int(end.Sub(j.started).Seconds()),
		Autostart: j.autostart.Load(),
	}
}

// release gives up the files of a job that will not be read again.
func (j *job) release() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.stdout.release()
	j.stderr.release()
}
