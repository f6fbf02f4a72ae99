// Package steps checks and runs lists of steps. Each step passes the gate by itself.
package steps

import (
	"cmp"
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Runner checks and runs steps.
type Runner struct {
	// Do takes each step's calls through the gate.
	Do   action.Handler
	Jobs *dispatch.Jobs
	// LetGo releases a computer's keys and buttons. It must work when the gate refuses everything.
	LetGo  func(ctx context.Context, computer string)
	Limits action.Limits
	// Skills serves the step use.
	Skills Skills
	// Record adds an entry to the journal.
	Record func(*action.Entry)
}

// Program is a list of steps in which nothing can be seen to be wrong.
type Program struct {
	request *action.StepsRequest
	runner  *Runner
	steps   []*step
	// stored says that the steps are a skill's or a run's.
	stored bool
}

// Compile checks a whole list. Its error names the bad step and field.
func (r *Runner) Compile(ctx context.Context, request *action.StepsRequest) (*Program, error) {
	err := cmp.Or(action.FoldComputer(request), action.RunSteps.CheckChoices(request), request.Validate(), r.Limits.Check(request))
	if err != nil {
		return nil, err
	}
	p := &Program{request: request, runner: r}
	skill, err := r.defaultSkill(ctx, request.Skill)
	if err != nil {
		return nil, err
	}
	if p.steps, _, err = r.checker(false).list(ctx, p, skill, request.Steps, variables{}); err != nil {
		return nil, refused(p.steps, len(request.Steps), err)
	}
	return p, nil
}

// arguments returns a step's arguments with its variables filled in, and in screen pixels.
func (p *Program) arguments(s *step, vars variables) (object, error) {
	args, err := vars.fillStep(s.Do, vars.loosenEmptySigns(s.args))
	if err != nil || s.Frame == "" {
		return args, err
	}
	f, err := frameNamed(s.Frame, p.request.Frames, vars)
	if err != nil {
		return nil, err
	}
	f.place(args)
	return args, nil
}

// About says which part of a step or a spec an error is about. It leaves nil as it is.
func About(part string, err error) error {
	if err == nil {
		return nil
	}
	e := action.AsError(err)
	return &action.Error{Code: e.Code, Message: part + ": " + e.Message, Next: e.Next}
}
