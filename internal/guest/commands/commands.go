// Package commands serves the operations on commands, jobs and ports.
package commands

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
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

// Register serves the operations. earlier fetches the late effects of an input, which the agent gets with its next reply.
func Register(mux *dispatch.Mux, runner Runner, earlier func(context.Context, action.Budget) *action.Effect) {
	answer := func(ctx context.Context, call *action.Call, result action.Result, err error) (*action.Reply, error) {
		reply, err := dispatch.Reply(result, err)
		if err == nil && call.Actor.Person == "" {
			reply.Earlier = earlier(ctx, call.Budget.After(reply))
		}
		return reply, err
	}
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.ExecRequest) (*action.Reply, error) {
		result, err := runner.Exec(ctx, r, call.Budget)
		return answer(ctx, call, result, err)
	})
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.ProcessRequest) (*action.Reply, error) {
		result, err := runner.Process(ctx, r, call.Budget)
		return answer(ctx, call, result, err)
	}, "process.list", "process.read", "process.write", "process.kill")
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.WaitRequest) (*action.Reply, error) {
		result, err := runner.Wait(ctx, r, call.Budget)
		return answer(ctx, call, result, err)
	}, "wait.job", "wait.output", "wait.port")
	dispatch.Result(mux, func(ctx context.Context, call *action.Call, r *action.AttachRequest) (*action.Output, error) {
		return runner.Attach(ctx, r, call.Streams)
	})
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.PortRequest) (*action.Reply, error) {
		return network.Forward(ctx, call, r.Port)
	})
}
