package cli

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/compat/windows"
)

// windowsEntry returns the windows toolset as the settings have it. Its tools name no computer, so --backend chooses one.
func (a *app) windowsEntry() (mcpserver.Toolset, action.Handler) {
	set := windows.Options{Face: a.cfg.Safety.EnableFace, InputMonitor: a.cfg.Safety.EnableInputMonitor}.Toolset()
	if *a.flags["backend"] == "" {
		return set, a.client.Do
	}
	var chosen atomic.Pointer[string]
	return set, func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if action.ComputerOf(call.Request) == "" {
			return a.client.Do(ctx, call)
		}
		if chosen.Load() == nil {
			name, err := a.computerOn(ctx, a.cfg.Backend, call.Actor)
			if err != nil {
				return nil, err
			}
			chosen.Store(&name)
		}
		action.SetComputer(call.Request, *chosen.Load())
		return a.client.Do(ctx, call)
	}
}

// computerOn names the computer on a backend: the default one, or else the one that is called like the backend.
// A daemon that was started for another backend must not pass its own computer off as that.
func (a *app) computerOn(ctx context.Context, backend string, actor action.Actor) (string, error) {
	reply, err := a.client.Do(ctx, &action.Call{Verb: action.ComputerVerb, Request: &action.ComputerRequest{Action: "list"}, Actor: actor})
	if err != nil {
		return "", err
	}
	all := reply.Result.(*action.ComputerResult).Computers
	for _, name := range []string{action.DefaultComputer, backend} {
		if slices.ContainsFunc(all, func(c action.Computer) bool { return c.Name == name && c.Backend == backend }) {
			return name, nil
		}
	}
	taken := slices.ContainsFunc(all, func(c action.Computer) bool { return c.Name == action.DefaultComputer })
	if status := a.client.Status(ctx); !taken && status != nil && status.Settings["backend"] == backend {
		return action.DefaultComputer, nil
	}
	return "", action.Errorf(action.NotReady, "this entry asks for the backend %s, and the default computer is on another", backend).
		Then("the operator can run `cubicle launch %[1]s --backend %[1]s` once", backend)
}
