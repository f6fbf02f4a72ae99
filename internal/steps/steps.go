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
	program, err := Compile(request, r.opts.Limits)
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
}

// Compile checks a whole list. Its error names the bad step and field.
func Compile(request *action.StepsRequest, limits action.Limits) (*Program, error) {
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
	saved := variables{}
	for i, written := range request.Steps {
		s, err := parse(written)
		if err == nil {
			err = p.check(s, saved)
		}
		if err != nil {
			e, name := action.AsError(err), ""
			if s != nil {
				name = " (" + s.do + ")"
			}
			return nil, action.Errorf(e.Code, "no step was run, because of step %d of %d%s: %s", i+1, len(request.Steps), name, e.Message).Then("%s", e.Next)
		}
		p.steps = append(p.steps, s)
	}
	return p, nil
}

// check refuses what is wrong with a step whatever its variables come to hold, and adds those that it saves.
func (p *Program) check(s *step, saved variables) error {
	args, err := p.arguments(s, saved)
	if err != nil {
		return err
	}
	if _, _, err := p.plan(s.do, args); err != nil {
		return err
	}
	for name := range s.save {
		saved[name] = unknown{}
	}
	if s.expect == nil {
		return nil
	}
	do, args, err := s.expectation(saved)
	if err == nil {
		_, _, err = p.plan(do, args)
	}
	return about("expect", err)
}

// arguments returns a step's arguments with its variables filled in, and in screen pixels.
func (p *Program) arguments(s *step, vars variables) (object, error) {
	args, err := vars.fill(s.args)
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
