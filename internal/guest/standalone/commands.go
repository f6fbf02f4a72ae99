package standalone

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/network"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Runner runs commands. It is a *process.Runner on every system that has one.
type Runner interface {
	Configure(link.Settings)
	Exec(context.Context, *action.ExecRequest, action.Budget) (*action.Output, error)
	Process(context.Context, *action.ProcessRequest, action.Budget) (*action.ProcessResult, error)
	Wait(context.Context, *action.WaitRequest, action.Budget) (*action.WaitResult, error)
	Attach(context.Context, *action.AttachRequest, *action.Streams) (*action.Output, error)
}

// Commands answers the calls about commands, jobs and ports.
type Commands struct {
	Runner Runner
	// Next gets every other call, and leads to a [Worker].
	Next action.Handler
	// Earlier fetches the late effects of an input, for a call that the worker has not seen.
	Earlier func(context.Context, action.Budget) *action.Effect
}

// Handle implements [action.Handler].
func (c Commands) Handle(ctx context.Context, call *action.Call) (*action.Reply, error) {
	var result action.Result
	var err error
	switch r := call.Request.(type) {
	case *action.PortRequest:
		return network.Forward(ctx, call, r.Port)
	case *action.AttachRequest:
		return replyOf(c.Runner.Attach(ctx, r, call.Streams))
	case *action.ExecRequest:
		result, err = c.Runner.Exec(ctx, r, call.Budget)
	case *action.ProcessRequest:
		result, err = c.Runner.Process(ctx, r, call.Budget)
	case *action.WaitRequest:
		if r.Until != "job" && r.Until != "output" && r.Until != "port" {
			return c.Next(ctx, call)
		}
		result, err = c.Runner.Wait(ctx, r, call.Budget)
	default:
		return c.Next(ctx, call)
	}
	if err != nil {
		return nil, err
	}
	reply := &action.Reply{Result: result}
	if call.Actor.Person == "" { // Late effects are kept for the agent.
		reply.Earlier = c.Earlier(ctx, call.Budget.After(reply))
	}
	return reply, nil
}
