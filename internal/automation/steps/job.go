package steps

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Register gives the mux the handler of [action.RunSteps].
func (r *Runner) Register(mux *dispatch.Mux) { dispatch.Handle(mux, r.runSteps) }

// runSteps runs a list for as long as its caller can wait, and then lets it go on as a job. A caller that leaves before that cancels it.
func (r *Runner) runSteps(ctx context.Context, call *action.Call, request *action.StepsRequest) (*action.Reply, error) {
	program, err := r.Compile(ctx, request)
	if err != nil {
		return nil, err
	}
	total := len(program.steps)
	var completed atomic.Int64
	// The id must not be one that an earlier daemon gave out.
	spec := dispatch.JobSpec{ID: "steps-" + strings.ToLower(rand.Text()[:6]), Starter: call.Actor, Killable: true}
	job := r.Jobs.Start(context.WithoutCancel(ctx), spec, func(ctx context.Context, job *dispatch.Job) (*action.WaitResult, error) {
		result := r.execute(ctx, call, program, func(i int) {
			completed.Store(int64(i))
			job.Report(fmt.Sprintf("step %d of %d (%s)", i+1, total, program.steps[i].Do), float64(i)/float64(total))
		})
		return &action.WaitResult{Summary: "job " + job.ID + " has ended.", Run: result}, nil
	})

	err = job.Await(ctx, call.Budget.Patience, call.Report)
	if errors.Is(err, dispatch.ErrOutlasted) {
		return &action.Reply{Result: &action.StepsResult{Job: job.ID, Completed: int(completed.Load()), Total: total}}, nil
	}
	job.Cancel(context.Cause(ctx))
	<-job.Done()
	r.Jobs.Forget(job)
	if job.Err() != nil {
		return nil, job.Err()
	}
	return &action.Reply{Result: job.Result().Run}, nil
}
