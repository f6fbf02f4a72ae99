package windows

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

type mouse struct {
	Operation     string   `json:"operation" arg:"required" enum:"move,move_relative,click,double_click,right_click,scroll,drag,hover,position,telemetry"`
	X             *int     `json:"x,omitempty"`
	Y             *int     `json:"y,omitempty"`
	Monitor       *int     `json:"monitor_index,omitempty" doc:"Measure points from this monitor's corner"`
	TargetX       *int     `json:"target_x,omitempty" doc:"Where a drag ends"`
	TargetY       *int     `json:"target_y,omitempty"`
	X2            *int     `json:"x2,omitempty" doc:"The same as target_x"`
	Y2            *int     `json:"y2,omitempty"`
	Button        string   `json:"button,omitempty" enum:"left,right,middle"`
	Amount        *int     `json:"amount,omitempty" doc:"Clicks, or notches of the wheel: above 0 is up or right. Default 1"`
	Clicks        *int     `json:"clicks,omitempty" doc:"The same as amount"`
	Horizontal    bool     `json:"horizontal,omitempty"`
	Duration      float64  `json:"duration,omitempty" doc:"Has no effect"`
	HoverDuration *float64 `json:"hover_duration,omitempty" doc:"Seconds. Default 0.5"`
	HUDDuration   *float64 `json:"telemetry_duration,omitempty" doc:"Seconds. Default 10"`
	CaptureKeys   bool     `json:"capture_keys,omitempty" doc:"Has no effect: the display shows your own input only"`
}

// amount takes whichever of the two fields is not at its default.
func (o *mouse) amount() int {
	for _, n := range []*int{o.Amount, o.Clicks} {
		if n != nil && *n != 1 {
			return *n
		}
	}
	return 1
}

func (o *mouse) run(ctx context.Context, c *call) *result {
	switch o.Operation {
	case "position":
		return o.position(ctx, c)
	case "telemetry":
		c.ignore(o.CaptureKeys, "capture_keys", "the display shows your own input, and never a person's keys")
		done := ask[action.Done](ctx, c, &action.HUDRequest{Duration: action.Seconds(*cmp.Or(o.HUDDuration, new(10.0)))})
		return success(nil, "%s", done.Summary)
	}
	c.ignore(o.Duration != 0, "duration", "the pointer goes at the pace that a watcher has set")
	rest := c.span("hover_duration", o.HoverDuration, 0.5)
	area := c.monitorArea(ctx, o.Monitor)
	at := o.start(ctx, c, area)
	request, err := o.request(area, at)
	if err != nil {
		return failure(err)
	}
	done := ask[action.Done](ctx, c, request)
	if o.Operation == "hover" {
		c.sleep(ctx, rest)
	}
	return success(object{"x": at.X, "y": at.Y}, "%s", done.Summary)
}

// start returns the point of the operation, or where a drag begins.
func (o *mouse) start(ctx context.Context, c *call, area action.Rect) action.Target {
	given := o.X != nil && o.Y != nil
	switch {
	case !given && slices.Contains([]string{"move", "move_relative", "hover", "drag"}, o.Operation):
		c.fail(missing(o.Operation, "x and y"))
	case (o.X == nil) != (o.Y == nil):
		c.fail(missing(o.Operation, "both x and y, or neither"))
	case !given || o.Operation == "move_relative":
		pointer := c.desktop(ctx).Pointer
		area = action.Rect{X: pointer.X, Y: pointer.Y}
	}
	return pointIn(area, *cmp.Or(o.X, new(0)), *cmp.Or(o.Y, new(0)))
}

func (o *mouse) request(area action.Rect, at action.Target) (action.Request, error) {
	switch amount := o.amount(); o.Operation {
	case "drag":
		x, y := cmp.Or(o.TargetX, o.X2), cmp.Or(o.TargetY, o.Y2)
		if x == nil || y == nil {
			return nil, missing("drag", "target_x and target_y")
		}
		to := pointIn(area, *x, *y)
		return &action.DragRequest{X: at.X, Y: at.Y, ToX: to.X, ToY: to.Y, Button: o.Button, After: atOnce}, nil
	case "scroll":
		if amount == 0 {
			return nil, missing("scroll", "an amount other than 0")
		}
		forward, back := "up", "down"
		if o.Horizontal {
			forward, back = "right", "left"
		}
		if amount < 0 {
			forward, amount = back, -amount
		}
		return &action.ScrollRequest{Direction: forward, Amount: amount, Target: at, After: atOnce}, nil
	default:
		return clickOf(o.Operation, o.Button, amount, at), nil
	}
}

// clickOf maps the operations that the mouse and the elements share. Any other than a click only moves the pointer.
func clickOf(operation, button string, clicks int, at action.Target) *action.ClickRequest {
	request := &action.ClickRequest{Target: at, Button: button, Count: new(0), After: atOnce}
	switch operation {
	case "click":
		request.Count = new(max(clicks, 1))
	case "double_click":
		request.Count = new(2)
	case "right_click":
		request.Count, request.Button = new(1), "right"
	}
	return request
}

func (o *mouse) position(ctx context.Context, c *call) *result {
	d := c.desktop(ctx)
	metadata := object{"screen_resolution": fmt.Sprintf("%dx%d", d.Screen.Width, d.Screen.Height), "timestamp": epoch(time.Now())}
	return success(object{"x": d.Pointer.X, "y": d.Pointer.Y, "metadata": metadata}, "The pointer is at %d,%d.", d.Pointer.X, d.Pointer.Y)
}
