package virtualcomputer

import (
	"context"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

// reportTime is how long a tool that reports progress waits for the computer.
const reportTime = 10 * time.Second

func (c *call) addLife() {
	c.addState()
	c.add(object{"operation": "idle", "workspace_directory": workspace, "lifecycle_tools_exposed": true, "lifecycle_tools_model_visible": c.opts.Lifecycle})
}

// addRuntime says how far the start has come, in four steps.
func (c *call) addRuntime(err error) {
	const steps = 4
	state, message, done, problem := "ready", "The computer is ready.", steps, ""
	switch {
	case err != nil:
		state, message, done, problem = "failed", "The computer did not start.", 0, explain(err)
	case c.computer.State == action.StateStarting:
		state, message, done = "working", "The computer is starting.", 0
		if p := c.computer.Progress; p != nil {
			message, done = p.String(), min(int(p.Done*steps), steps-1)
		}
	}
	c.addLife()
	c.add(object{"runtime_state": state, "runtime_phase": state, "runtime_message": message, "runtime_progress": done, "runtime_total": steps,
		"downloaded_bytes": nil, "download_total_bytes": nil, "runtime_error": alias.OrNull(problem), "computer_attached": state == "ready"})
}

type runtimeStatus struct{}

func (*runtimeStatus) run(ctx context.Context, c *call) error {
	err := c.attach(ctx, reportTime)
	c.addRuntime(err)
	return err
}

type openPage struct{}

func (*openPage) run(ctx context.Context, c *call) error {
	c.add(object{"url": nil, "dashboard_url": nil, "resource_uri": pageURI})
	if err := c.attach(ctx, reportTime); err != nil {
		return err
	}
	link, err := c.link(ctx, action.LinkWork)
	if err != nil {
		return err
	}
	url := link.URL + "&view=desk"
	c.addRuntime(nil)
	c.add(object{"url": url, "dashboard_url": url})
	return nil
}

type setNetwork struct {
	Enabled bool `json:"enabled" arg:"required"`
}

func (o *setNetwork) run(ctx context.Context, c *call) error {
	policy := "off"
	if o.Enabled {
		policy = "on"
	}
	if err := c.manage(ctx, action.ComputerRequest{Action: "network", Network: policy}); err != nil {
		return err
	}
	if o.Enabled && c.computer.Network.Ceiling == "off" {
		return action.Errorf(action.Denied, "the operator's network policy is off, so the computer still reaches nothing").
			Then("ask the operator to run `cubicle network %s on`", c.name)
	}
	c.addLife()
	return nil
}

type setDesktop struct {
	Enabled bool `json:"enabled" arg:"required"`
}

func (o *setDesktop) run(ctx context.Context, c *call) error {
	if err := c.console(ctx, "desktop", modeOf(o.Enabled)); err != nil {
		return err
	}
	c.addLife()
	return nil
}
