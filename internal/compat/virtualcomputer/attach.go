package virtualcomputer

import (
	"context"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

const workspace = "/workspace"

// attach makes or starts the computer, and learns how it stands. With patience, it may return while that goes on.
func (c *call) attach(ctx context.Context, patience time.Duration) error {
	// What is said here is for this code, not for the model.
	defer func(replies int) { c.caller.Replies, c.caller.Budget = c.caller.Replies[:replies], action.Budget{} }(len(c.caller.Replies))
	c.caller.Budget.Patience = patience
	err := c.manage(ctx, action.ComputerRequest{Action: "status"})
	if action.Is(err, action.NotFound) || err == nil && c.computer.State == action.StateFailed && c.computer.Created.IsZero() {
		err = c.launch(ctx)
	} else if err == nil && c.computer.State != action.StateStarting {
		err = c.prepare(ctx) // Before it starts, so that nothing in it gets out first.
	}
	if err == nil && c.computer.State != action.StateRunning && (patience == 0 || c.computer.State != action.StateStarting) {
		err = c.manage(ctx, action.ComputerRequest{Action: "start"})
	}
	if err != nil || c.computer.State == action.StateStarting {
		return err
	}
	if err := c.prepare(ctx); err != nil {
		return err
	}
	c.attached.Store(true)
	return c.console(ctx, "status", "")
}

func (c *call) launch(ctx context.Context) error {
	if c.opts.BeforeLaunch != nil {
		if err := c.opts.BeforeLaunch(ctx); err != nil {
			return err
		}
	}
	request := action.ComputerRequest{Action: "launch", Shape: action.Shape{Size: c.opts.Size}}
	if !c.opts.Network {
		request.Network = "off"
	}
	err := c.manage(ctx, request)
	if action.Is(err, action.Exists) { // Another call was quicker.
		return c.manage(ctx, action.ComputerRequest{Action: "status"})
	}
	return err
}

// prepare applies the options, once for each computer that has the name.
func (c *call) prepare(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.prepared.Equal(c.computer.Created) {
		return nil
	}
	if !c.opts.Network && c.computer.Network.Limit != "off" {
		if err := c.manage(ctx, action.ComputerRequest{Action: "network", Network: "off"}); err != nil {
			return err
		}
	}
	status, err := alias.Ask[*action.ConsoleResult](ctx, c.caller, &action.ConsoleRequest{Action: "status"})
	if err == nil && status.Screen != nil && status.Screen.Desktop == "" {
		err = c.console(ctx, "desktop", modeOf(c.opts.Desktop))
	}
	if err != nil {
		return err
	}
	c.prepared = c.computer.Created
	if c.page.Load() == nil {
		// Only a link tells where the console is. Without one, the tools work all the same.
		if link, err := c.link(ctx, action.LinkView); err == nil {
			_, _ = c.caller.Call(ctx, &action.ConsoleRequest{Action: "revoke", Link: link.ID})
		}
		c.caller.DryRun = false // A dry run makes no link, which is no reason to skip the tool's own read.
	}
	return nil
}

func modeOf(desktop bool) string {
	if desktop {
		return action.DesktopReal
	}
	return action.DesktopVirtual
}

func (c *call) manage(ctx context.Context, request action.ComputerRequest) error {
	result, err := alias.Ask[*action.ComputerResult](ctx, c.caller, &request)
	if err == nil && len(result.Computers) == 1 {
		c.computer = result.Computers[0]
	}
	return err
}

// console makes a call that tells the computer's mode.
func (c *call) console(ctx context.Context, what, mode string) error {
	result, err := alias.Ask[*action.ConsoleResult](ctx, c.caller, &action.ConsoleRequest{Action: what, Mode: mode})
	if err == nil && result.Screen != nil {
		c.virtual.Store(result.Screen.Desktop == action.DesktopVirtual)
	}
	return err
}

func (c *call) link(ctx context.Context, mode string) (*action.Link, error) {
	result, err := alias.Ask[*action.ConsoleResult](ctx, c.caller, &action.ConsoleRequest{Action: "link", Mode: mode})
	if err != nil {
		return nil, err
	}
	page, _, _ := strings.Cut(result.Link.URL, "#")
	c.page.Store(&page)
	return result.Link, nil
}

// attachScreen is attach for the tools of the real desktop.
func (c *call) attachScreen(ctx context.Context) error {
	if err := c.attach(ctx, 0); err != nil {
		return err
	}
	if c.virtual.Load() {
		return action.Errorf(action.Unsupported, "the computer shows its virtual desktop, which has no screen tools").
			Then("use terminal_execute and the file tools, or ask the person to click the mug")
	}
	c.add(object{"computer_id": c.opts.ID, "desktop_url": c.desktopURL()})
	return nil
}

func (c *call) desktopURL() any {
	if page := c.page.Load(); page != nil && !c.virtual.Load() {
		return *page
	}
	return nil
}

// addState adds the fields that most results share.
func (c *call) addState() {
	n := c.computer.Network
	c.add(object{"computer_id": c.opts.ID, "desktop_environment": !c.virtual.Load(), "desktop_url": c.desktopURL(),
		"network_access": n.Ceiling != "" && n.Ceiling != "off" && n.Limit != "off"})
}
