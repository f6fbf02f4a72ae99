package windows

import (
	"context"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// desktop lists the windows, the monitors and the pointer.
func (c *call) desktop(ctx context.Context) *action.WindowResult {
	d := ask[action.WindowResult](ctx, c, &action.WindowRequest{Action: "list"})
	if d.Screen == nil || d.Pointer == nil {
		c.fail(action.Errorf(action.Failed, "the computer did not describe its screen"))
		return &action.WindowResult{Screen: &action.Rect{}, Pointer: &action.Point{}}
	}
	if len(d.Monitors) == 0 {
		d.Monitors = []action.Rect{*d.Screen}
	}
	return d
}

// handleOf is the number of a window's ref, which unlike an HWND is never given to another window.
func handleOf(ref string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(ref, "e"))
	return n
}

// window returns the open window that has a handle.
func (c *call) window(ctx context.Context, handle int) action.Window {
	for _, w := range c.desktop(ctx).Windows {
		if handleOf(w.Ref) == handle {
			return w
		}
	}
	c.fail(action.Errorf(action.NotFound, "no open window has the handle %d", handle).Then("get one from automation_windows, with list or find"))
	return action.Window{}
}

// monitorArea returns a monitor's place on the screen. With no index it is empty, at the screen's origin.
func (c *call) monitorArea(ctx context.Context, index *int) action.Rect {
	if index == nil {
		return action.Rect{}
	}
	monitors := c.desktop(ctx).Monitors
	if *index < 0 || *index >= len(monitors) {
		c.fail(action.Errorf(action.NotFound, "monitor_index is %d, and the desktop has %s", *index, action.Plural(len(monitors), "monitor")).
			Then("give 0 to %d, or leave it out", len(monitors)-1))
		return action.Rect{}
	}
	return monitors[*index]
}

// pointIn is the target x, y, measured from an area's corner.
func pointIn(area action.Rect, x, y int) action.Target {
	return action.Target{X: new(area.X + x), Y: new(area.Y + y)}
}
