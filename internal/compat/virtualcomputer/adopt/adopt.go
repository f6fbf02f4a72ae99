// Package adopt copies the files of an mcp-virtual-computer container into a computer. It only reads the container.
package adopt

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	containerPrefix = "kilntainer-"
	oldHome         = "/home/computer"
)

// ID takes a computer's id, or its container's name.
func ID(text string) string {
	return strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), containerPrefix)
}

// Plan is one adoption.
type Plan struct {
	Engine       *engine.Client
	ID, Computer string
	// Merge allows a computer that exists. Its own files win.
	Merge bool
	Call  func(context.Context, action.Request, *action.Streams) (*action.Reply, error)
}

// folder is one that is brought over.
type folder struct {
	from, to string
	// skip holds what belongs to the old desktop, and would upset the new one.
	skip []string
}

// Run carries the plan out. If it fails, it leaves no new computer.
func (p Plan) Run(ctx context.Context) (*action.Reply, error) {
	container, workspace, err := p.find(ctx)
	if err != nil {
		return nil, err
	}
	on := action.On{Computer: p.Computer}
	reply, err := p.Call(ctx, &action.ComputerRequest{Action: "launch", On: on}, nil)
	fresh := err == nil
	switch {
	case action.Is(err, action.Exists) && !p.Merge:
		return nil, action.AsError(err).Then("add --merge, which keeps the files that it has")
	case fresh && reply.DryRun, !fresh && !action.Is(err, action.Exists):
		return reply, err
	}
	var lines []string
	for _, f := range []folder{
		{from: workspace, to: link.Workspace},
		{from: oldHome, to: link.UserHome, skip: strings.Fields(".Xauthority .ICEauthority .dbus .cache/sessions .config/xfce4 .config/pulse .config/mimeapps.list")},
		// The original ran the agent's commands as root.
		{from: "/root", to: link.UserHome + "/root"},
	} {
		line, err := p.copy(ctx, container, f, fresh)
		if err != nil {
			if fresh {
				_, _ = p.Call(context.WithoutCancel(ctx), &action.ComputerRequest{Action: "destroy", On: on}, nil) // err is the news.
			}
			return nil, err
		}
		lines = append(lines, line)
	}
	// Scripts, links and virtual environments hold the old home's path.
	keepPath := &action.ExecRequest{Command: fmt.Sprintf("test -e %s || sudo ln -s %s %[1]s", oldHome, link.UserHome), On: on}
	if reply, err = p.Call(ctx, keepPath, nil); err != nil || reply.DryRun {
		return reply, err
	}
	return &action.Reply{
		Result: action.Donef("%s now has the files of %s, which is as it was.\n%s", p.Computer, containerPrefix+p.ID, strings.Join(lines, "\n")),
	}, nil
}

// find returns the container's id, and its workspace.
func (p Plan) find(ctx context.Context) (container, workspace string, _ error) {
	var all []struct {
		ID     string `json:"Id"`
		Names  []string
		Labels map[string]string
	}
	if err := p.Engine.Do(ctx, "GET /containers/json?all=1&filters="+url.QueryEscape(`{"label":["kilntainers=true"]}`), nil, &all); err != nil {
		return "", "", err
	}
	var others []string
	for _, c := range all {
		if slices.Contains(c.Names, "/"+containerPrefix+p.ID) {
			if workspace = c.Labels["mcp-virtual-computer.workspace"]; !strings.HasPrefix(workspace, "/") {
				workspace = link.Workspace
			}
			return c.ID, workspace, nil
		}
		others = append(others, ID(strings.TrimPrefix(strings.Join(c.Names, " "), "/")))
	}
	missing := action.Errorf(action.NotFound, "the engine at %s has no container %s of mcp-virtual-computer", p.Engine.Address, containerPrefix+p.ID)
	if len(others) > 0 {
		return "", "", missing.Then("give one of: %s", strings.Join(others, ", "))
	}
	return "", "", missing.Then("set DOCKER_HOST to the engine that has it")
}
