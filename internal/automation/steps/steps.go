// Package steps checks and runs lists of steps. It stands above the gate, so that each step passes it by itself.
package steps

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
)

// Options are a runner's limits and neighbours.
type Options struct {
	// Gate carries out each step's calls.
	Gate action.Handler
	// LetGo releases a computer's keys and buttons. It must work when the gate refuses everything.
	LetGo  func(ctx context.Context, computer string)
	Limits action.Limits
	// Skills serves the step use.
	Skills Skills
}

// Runner runs steps, and keeps the runs that outlast their calls.
type Runner struct {
	opts    Options
	running sync.WaitGroup

	mu   sync.Mutex
	jobs []*job
}

// New makes a runner.
func New(opts Options) *Runner { return &Runner{opts: opts} }

// Do implements [action.Handler]. It runs [action.RunSteps], and hands any other call to the gate.
func (r *Runner) Do(ctx context.Context, call *action.Call) (*action.Reply, error) {
	request, ok := call.Request.(*action.StepsRequest)
	if !ok {
		return r.opts.Gate(ctx, call)
	}
	program, err := r.Compile(ctx, request)
	if err != nil {
		return nil, err
	}
	result, err := r.await(ctx, call, program)
	if err != nil {
		return nil, err
	}
	return &action.Reply{Result: result}, nil
}

// Program is a list of steps in which nothing can be seen to be wrong.
type Program struct {
	request *action.StepsRequest
	limits  action.Limits
	steps   []*step
	// stored says that the steps are a skill's or a run's.
	stored bool
}

// Compile checks a whole list. Its error names the bad step and field.
func (r *Runner) Compile(ctx context.Context, request *action.StepsRequest) (*Program, error) {
	limits := r.opts.Limits
	text, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	if len(text) > limits.RequestBytes {
		return nil, action.Errorf(action.LimitExceeded, "the request's size is %d, over the limit of %d (request_bytes)", len(text), limits.RequestBytes).Then("send less in one call")
	}
	for _, err := range []error{action.FoldComputer(request), action.RunSteps.CheckChoices(request), request.Validate(), limits.Check(request)} {
		if err != nil {
			return nil, err
		}
	}
	p := &Program{request: request, limits: limits}
	skill, err := r.defaultSkill(ctx, request.Skill)
	if err != nil {
		return nil, err
	}
	if p.steps, _, _, err = r.checker(false).list(ctx, p, skill, request.Steps, variables{}); err != nil {
		return nil, refused(p.steps, len(request.Steps), err)
	}
	return p, nil
}

// arguments returns a step's arguments with its variables filled in, and in screen pixels.
func (p *Program) arguments(s *step, vars variables) (object, error) {
	args, err := vars.fillStep(s.do, s.args)
	if err != nil || s.frame == "" {
		return args, err
	}
	f, err := frameNamed(s.frame, p.request.Frames, vars)
	if err != nil {
		return nil, err
	}
	f.place(args)
	return args, nil
}

// about says which part of a step an error is about.
func about(part string, err error) error {
	if err == nil {
		return nil
	}
	e := action.AsError(err)
	return &action.Error{Code: e.Code, Message: part + ": " + e.Message, Next: e.Next}
}
