package desktop

import (
	"cmp"
	"context"
	"image"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

func (d *Desktop) listWindows(ctx context.Context) (*action.Reply, error) {
	v, err := d.observe(ctx)
	if err != nil {
		return nil, err
	}
	p, err := d.Input.Pointer()
	result := &action.WindowResult{Windows: []action.Window{}, Screen: new(action.RectOf(d.Screen.Bounds())), Pointer: &action.Point{X: p.X, Y: p.Y}}
	result.Monitors = d.monitors()
	for _, s := range v.applications() {
		w := s.describe()
		w.PID = s.PID
		result.Windows = append(result.Windows, w)
	}
	return &action.Reply{Result: result}, err
}

func (t *turn) windowOrActive(name string) (*item, error) {
	v, err := t.look()
	if err != nil {
		return nil, err
	}
	if name != "" {
		return t.window(v, name)
	}
	if active := v.active(); active != nil {
		return active.item, nil
	}
	return nil, action.Errorf(action.NotFound, "no window is active").Then("name one in window; window action=list shows them")
}

func (t *turn) arrange(r *action.WindowRequest) error {
	it, err := t.windowOrActive(r.Window)
	if err != nil {
		return err
	}
	s := it.window
	if s.Kind != Application {
		return action.Errorf(action.Unsupported, "%s is a part of the desktop", it.Label()).Then("choose an application's window")
	}
	t.reply.Target = &it.Element
	result := &action.WindowResult{Summary: "Asked " + it.Label() + " to " + r.Action + "."}
	t.reply.Result = result

	if s.Maximized && (r.Action == "move" || r.Action == "resize") {
		// Its borders, and the size that it keeps in a move, are those that it has once restored.
		t.markInput()
		if err := t.Windows.Arrange(s.Window, "restore", s.Frame); err != nil {
			return err
		}
		restored := func(v *view) bool { return v.byKey[it.key] == nil || !v.byKey[it.key].window.Maximized }
		if _, err := t.until(reactLimit, restored); err != nil {
			return err
		}
		if _, err := t.settle(t.before); err != nil {
			return err
		}
		s = cmp.Or(t.latest.byKey[it.key], it).window
	}
	frame := s.Frame
	if r.X != nil && r.Y != nil {
		frame = frame.Add(image.Pt(*r.X, *r.Y).Sub(frame.Min))
	}
	if r.Width != nil && r.Height != nil {
		frame.Max = frame.Min.Add(image.Pt(*r.Width, *r.Height))
	}
	done := func(now *surface) bool {
		return map[string]bool{
			"focus": now.Active && !now.Minimized, "minimize": now.Minimized, "maximize": now.Maximized && !now.Minimized,
			"restore": !now.Minimized && (s.Minimized || !now.Maximized), "move": now.Frame == frame, "resize": now.Frame == frame,
		}[r.Action]
	}
	if r.Action == "focus" {
		err = t.raise(s)
	} else {
		t.markInput()
		err = t.Windows.Arrange(s.Window, r.Action, frame)
	}
	if err != nil {
		return err
	}
	// An application may bend a size to its own steps, or ask before it closes. Any other
	// request fails if it is not met, so a busy window manager is given more time for it.
	patience := 5 * time.Second
	if r.Action == "move" || r.Action == "resize" || r.Action == "close" {
		patience = 400 * time.Millisecond
	}
	if _, err := t.until(patience, func(v *view) bool {
		now := v.byKey[it.key]
		return now == nil || done(now.window) || len(v.applications()) > len(t.before.applications())
	}); err != nil {
		return err
	}
	t.verify = func(after *view) error {
		now := after.byKey[it.key]
		result.Windows = nil
		if now == nil {
			return nil
		}
		result.Windows = []action.Window{now.window.describe()}
		switch {
		case done(now.window):
		case r.Action == "close":
			result.Summary += " It is still open."
		case r.Action == "move" || r.Action == "resize":
			result.Summary += " The nearest that it allows is " + now.Bounds.String() + "."
		default:
			return action.Errorf(action.Failed, "%s did not %s", now.Line(), r.Action).Then("a dialog or a window of fixed size may not allow it")
		}
		return nil
	}
	if r.NoWait {
		return t.verify(t.latest)
	}
	return nil
}
