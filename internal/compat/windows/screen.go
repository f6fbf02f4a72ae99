package windows

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

// desktop lists the windows, the monitors and the pointer.
func (c *call) desktop(ctx context.Context) (*action.WindowResult, error) {
	d, err := alias.Ask[*action.WindowResult](ctx, c.caller, &action.WindowRequest{Action: "list"})
	if err != nil {
		return nil, err
	}
	if d.Screen == nil || d.Pointer == nil {
		return nil, action.Errorf(action.Failed, "the computer did not describe its screen")
	}
	if len(d.Monitors) == 0 {
		d.Monitors = []action.Rect{*d.Screen}
	}
	return d, nil
}

// handleOf is the number of a window's ref, which unlike an HWND is never given to another window.
func handleOf(ref string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(ref, "e"))
	return n
}

// window returns the open window that has a handle.
func (c *call) window(ctx context.Context, handle int) (action.Window, error) {
	d, err := c.desktop(ctx)
	if err != nil {
		return action.Window{}, err
	}
	i := slices.IndexFunc(d.Windows, func(w action.Window) bool { return handleOf(w.Ref) == handle })
	if i < 0 {
		return action.Window{}, action.Errorf(action.NotFound, "no open window has the handle %d", handle).Then("get one from automation_windows, with list or find")
	}
	return d.Windows[i], nil
}

// monitorArea returns a monitor's place on the screen. With no index it is empty, at the screen's origin.
func (c *call) monitorArea(ctx context.Context, index *int) (action.Rect, error) {
	if index == nil {
		return action.Rect{}, nil
	}
	d, err := c.desktop(ctx)
	if err != nil {
		return action.Rect{}, err
	}
	if *index < 0 || *index >= len(d.Monitors) {
		return action.Rect{}, action.Errorf(action.NotFound, "monitor_index is %d, and the desktop has %s", *index, action.Plural(len(d.Monitors), "monitor")).
			Then("give 0 to %d, or leave it out", len(d.Monitors)-1)
	}
	return d.Monitors[*index], nil
}

// pointIn is the target x, y, measured from an area's corner.
func pointIn(area action.Rect, x, y int) action.Target {
	return action.Target{X: new(area.X + x), Y: new(area.Y + y)}
}
