package alias

import (
	"cmp"
	"context"
	"math"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// Shot asks for a screenshot after input.
type Shot struct {
	Screenshot bool `json:"screenshot,omitempty" doc:"Also return the screen afterwards"`
	DelayMS    int  `json:"screenshotDelayMs,omitempty" doc:"Wait this long before it, up to 10000"`
}

// plan sends the requests in order, and then takes the screenshot.
func (s Shot) plan(requests ...action.Request) (*Plan, error) {
	return &Plan{requests[0], func(ctx context.Context, c *Caller) (*Outcome, error) {
		out := &Outcome{Value: Object{"ok": true}}
		for _, r := range requests {
			reply, err := c.Call(ctx, r)
			if err != nil {
				return nil, err
			}
			out.Text = strings.TrimSpace(out.Text + " " + reply.Result.Text())
		}
		if !s.Screenshot {
			return out, nil
		}
		if err := poll.Sleep(ctx, time.Duration(s.DelayMS)*time.Millisecond); err != nil {
			return nil, err
		}
		reply, err := c.Call(ctx, &action.LookRequest{Show: "screenshot"})
		if err != nil {
			return nil, action.Errorf(action.AsError(err).Code, "the input was sent, but the screenshot failed: %s", action.AsError(err).Message).
				Then("take one by itself")
		}
		out.Image = reply.Image
		return out, nil
	}}, InRange("screenshotDelayMs", &s.DelayMS, 0, 10_000)
}

// At is a point on the screen.
type At struct {
	X int `json:"x" arg:"required"`
	Y int `json:"y" arg:"required"`
}

func (a At) target() action.Target { return action.Target{X: &a.X, Y: &a.Y} }

// Click clicks a point.
type Click struct {
	At
	Button string `json:"button,omitempty" enum:"left,right,middle"`
	Count  int    `json:"count,omitempty" doc:"2 double-clicks"`
	Shot
}

// Plan implements [Op].
func (o *Click) Plan(after action.After) (*Plan, error) {
	return o.plan(&action.ClickRequest{Target: o.target(), Button: o.Button, Count: new(cmp.Or(o.Count, 1)), After: after})
}

// Move moves the pointer.
type Move struct {
	At
	Shot
}

// Plan implements [Op].
func (o *Move) Plan(after action.After) (*Plan, error) {
	return o.plan(&action.ClickRequest{Target: o.target(), Count: new(0), After: after})
}

// Type types where the focus is.
type Type struct {
	Text string `json:"text" arg:"required"`
	Shot
}

// Plan implements [Op].
func (o *Type) Plan(after action.After) (*Plan, error) {
	return o.plan(&action.TypeRequest{Text: o.Text, After: after})
}

// Key presses keys.
type Key struct {
	Keys []string `json:"keys" arg:"required" doc:"Keys or chords, such as Return or ctrl+s"`
	Shot
}

// Plan implements [Op].
func (o *Key) Plan(after action.After) (*Plan, error) {
	return o.plan(&action.KeyRequest{Keys: joinKeys(o.Keys), After: after})
}

// joinKeys makes one chord of a modifier that stands alone and the key after it.
func joinKeys(keys []string) action.Keys {
	var joined strings.Builder
	for i, key := range keys {
		if key == " " {
			key = "space"
		}
		joined.WriteString(strings.TrimSpace(key))
		chords, _ := action.Keys(key).Chords() // The request's own check names a bad key.
		if i+1 < len(keys) && len(chords) == 1 && action.IsModifier(chords[0][len(chords[0])-1]) {
			joined.WriteString("+")
		} else {
			joined.WriteString(" ")
		}
	}
	return action.Keys(strings.TrimSpace(joined.String()))
}

// Scroll turns the wheel over a point.
type Scroll struct {
	At
	DX int `json:"dx,omitempty" doc:"Wheel clicks; above 0 is right"`
	DY int `json:"dy,omitempty" doc:"Wheel clicks; above 0 is down"`
	Shot
}

// Plan implements [Op].
func (o *Scroll) Plan(after action.After) (*Plan, error) {
	var requests []action.Request
	turn := func(clicks int, back, forward string) {
		if clicks < 0 {
			clicks, forward = -clicks, back
		}
		if clicks > 0 {
			requests = append(requests, &action.ScrollRequest{Direction: forward, Amount: clicks, Target: o.target(), After: after})
		}
	}
	turn(o.DY, "up", "down")
	turn(o.DX, "left", "right")
	if err := cmp.Or(InRange("dx", &o.DX, -1000, 1000), InRange("dy", &o.DY, -1000, 1000)); err != nil {
		return nil, err
	}
	if requests == nil {
		return nil, action.Errorf(action.Invalid, "nothing says how far to scroll").Then("give dx or dy, in wheel clicks")
	}
	return o.plan(requests...)
}

// Drag drags from one point to another, or along a path.
type Drag struct {
	X1     *int        `json:"x1,omitempty"`
	Y1     *int        `json:"y1,omitempty"`
	X2     *int        `json:"x2,omitempty"`
	Y2     *int        `json:"y2,omitempty"`
	Path   [][]float64 `json:"path,omitempty" doc:"2 to 1000 points, each [x, y]"`
	Smooth bool        `json:"smooth,omitempty" doc:"Curve through the points"`
	Closed bool        `json:"closed,omitempty" doc:"End at the start"`
	StepMS *int        `json:"stepMs,omitempty" doc:"Pause between points, 0 to 100. Default 8"`
	Button string      `json:"button,omitempty" enum:"left,right,middle"`
	Shot
}

// Plan implements [Op].
func (o *Drag) Plan(after action.After) (*Plan, error) {
	r := &action.DragRequest{Smooth: o.Smooth, Closed: o.Closed, StepMS: o.StepMS, Button: o.Button, After: after}
	for i, p := range o.Path {
		if len(p) != 2 {
			return nil, action.Errorf(action.Invalid, "path[%d] is not a point", i).Then("give [x, y]")
		}
		r.Path = append(r.Path, action.Point{X: int(math.Round(p[0])), Y: int(math.Round(p[1]))})
	}
	if len(r.Path) == 0 {
		r.X, r.Y, r.ToX, r.ToY = o.X1, o.Y1, o.X2, o.Y2
	}
	if len(r.Path) < 2 && (r.X == nil || r.Y == nil || r.ToX == nil || r.ToY == nil) {
		return nil, action.Errorf(action.Invalid, "a drag needs a start and an end").Then("give x1, y1, x2 and y2, or a path of two points or more")
	}
	if err := InRange("stepMs", o.StepMS, 0, 100); err != nil {
		return nil, err
	}
	return o.plan(r)
}

// Clipboard reads the clipboard, or sets it.
type Clipboard struct {
	Text *string `json:"text,omitempty" doc:"Leave it out to read"`
}

// Plan implements [Op].
func (o *Clipboard) Plan(action.After) (*Plan, error) {
	if o.Text != nil {
		return done(&action.ClipboardRequest{Text: o.Text}), nil
	}
	return Single(&action.ClipboardRequest{}, func(r *action.ClipboardResult) any { return Object{"text": r.Content} }), nil
}

type clipboardSet struct {
	Text string `json:"text" arg:"required"`
}

func (o *clipboardSet) Plan(after action.After) (*Plan, error) {
	return (&Clipboard{&o.Text}).Plan(after)
}

type pause struct {
	MS int `json:"ms" arg:"required"`
}

// Plan caps the pause, where other spans are refused.
func (o *pause) Plan(action.After) (*Plan, error) {
	ms := min(o.MS, 10_000)
	return &Plan{Run: func(ctx context.Context, _ *Caller) (*Outcome, error) {
		span := time.Duration(ms) * time.Millisecond
		return &Outcome{Value: Object{"ms": ms}, Text: span.String()}, poll.Sleep(ctx, span)
	}}, InRange("ms", &ms, 0, 10_000)
}
