package alias

import (
	"cmp"
	"context"

	"github.com/cubicle-computer/cubicle/action"
)

// Which names a window.
type Which struct {
	ID    string `json:"id,omitempty" doc:"From the list of windows"`
	Title string `json:"title,omitempty" doc:"A part of its title"`
}

// Windows lists the windows, or focuses one.
type Windows struct{ Which }

// Plan implements [Op].
func (o *Windows) Plan(after action.After) (*Plan, error) {
	if o.Which != (Which{}) {
		return (&windowFocus{o.Which}).Plan(after)
	}
	return Single(&action.WindowRequest{Action: "list"}, func(r *action.WindowResult) any {
		return Object{"windows": Each(r.Windows, windowOf)}
	}), nil
}

type windowFocus struct{ Which }

func (o *windowFocus) Plan(after action.After) (*Plan, error) {
	return (&Window{Action: "focus", Which: o.Which}).Plan(after)
}

// Window arranges a window.
type Window struct {
	Action string `json:"action" arg:"required" enum:"minimize,maximize,restore,close,move,resize,focus"`
	Which
	X *int `json:"x,omitempty"`
	Y *int `json:"y,omitempty"`
	W *int `json:"w,omitempty" doc:"At least 50"`
	H *int `json:"h,omitempty" doc:"At least 50"`
}

// Plan implements [Op].
func (o *Window) Plan(after action.After) (*Plan, error) {
	switch {
	case o.Which == Which{}:
		return nil, action.Errorf(action.Invalid, "no window was named").Then("give id or title")
	case o.Action == "resize" && (o.W == nil || o.H == nil):
		return nil, action.Errorf(action.Invalid, "resize needs w and h").Then("give both")
	}
	r := &action.WindowRequest{Action: o.Action, Window: cmp.Or(o.ID, o.Title), X: o.X, Y: o.Y, Width: o.W, Height: o.H, After: after}
	return Single(r, func(r *action.WindowResult) any {
		if len(r.Windows) == 0 {
			return Object{"ok": true}
		}
		return Object{"ok": true, "window": windowOf(r.Windows[0])}
	}), nil
}

// Open opens a URL, a file or an application.
type Open struct {
	Target string `json:"target" arg:"required"`
	Kind   string `json:"kind,omitempty" enum:"url,file,app" doc:"Default: told from the target's form"`
	WaitMS int    `json:"waitMs,omitempty" doc:"Wait up to this long for its window, at most 30000"`
}

// Plan implements [Op].
func (o *Open) Plan(after action.After) (*Plan, error) {
	r := &action.OpenRequest{Target: atHome(o.Target), Kind: o.Kind, Timeout: action.Seconds(o.WaitMS) / 1000}
	r.NoWait = after.NoWait && o.WaitMS == 0
	return &Plan{r, func(ctx context.Context, c *Caller) (*Outcome, error) {
		value := Object{"ok": true}
		reply, err := c.Call(ctx, r)
		if action.Is(err, action.Timeout) && ctx.Err() == nil { // It runs, and has no window yet.
			return &Outcome{Value: value, Text: action.AsError(err).Message}, nil
		}
		if err != nil {
			return nil, err
		}
		if t := reply.Target; t != nil {
			value["window"] = windowOf(action.Window{Ref: t.Ref, Title: t.Name, Bounds: t.Bounds, States: t.States})
		}
		return &Outcome{Value: value, Text: reply.Result.Text()}, nil
	}}, InRange("waitMs", &o.WaitMS, 0, 30_000)
}
