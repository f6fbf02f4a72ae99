package models

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// maxActions bounds one turn.
const maxActions = 200

// Outcome tells the program what the results tell only the model.
type Outcome struct {
	Error  *action.Error `json:"error,omitempty" doc:"Why the turn's actions stopped early"`
	DryRun bool          `json:"dry_run,omitempty" doc:"They stopped at the first change, because the daemon is in a dry run"`
}

var errDryRun = action.Errorf(action.Denied, "DRY RUN: nothing was done. The operator has switched on dry run.")

func (o *Outcome) fail(err error) {
	o.Error, o.DryRun = action.AsError(err), errors.Is(err, errDryRun)
}

// fromVerb marks an error whose words a guest may have written.
type fromVerb struct{ error }

func (e fromVerb) Unwrap() error { return e.error }

// hands works one computer's screen, in the pixels of a model's view.
type hands struct {
	view
	do      action.Handler
	display Display
}

// reach measures a computer's screen.
func reach(ctx context.Context, do action.Handler, d Display, l limits) (*hands, error) {
	if d.MaxEdge != 0 && d.MaxEdge < leastEdge {
		return nil, action.Errorf(action.Invalid, "max_edge is %d", d.MaxEdge).Then("give %d or more", leastEdge)
	}
	h := &hands{do: do, display: d}
	desktop, err := h.desktop(ctx)
	if err != nil {
		return nil, err
	}
	h.view = newView(desktop.Screen.Bounds().Size(), l.within(d.MaxEdge))
	return h, nil
}

func (h *hands) call(ctx context.Context, r action.Request) (*action.Reply, error) {
	action.SetComputer(r, h.display.Computer)
	if err := r.Validate(); err != nil {
		return nil, err
	}
	reply, err := h.do(ctx, &action.Call{Verb: action.VerbOf(r), Request: r})
	if err != nil {
		return nil, fromVerb{err}
	}
	run := reply.Run()
	switch {
	case !reply.Failed():
		return reply, nil
	case reply.DryRun || run.DryRun:
		return nil, errDryRun
	}
	for _, step := range run.Steps {
		if step.Error != nil {
			return nil, fromVerb{step.Error}
		}
	}
	return nil, action.Errorf(action.Failed, "the action was cut short (%s)", run.StopReason)
}

// send makes an input call, which returns once the desktop has settled.
func (h *hands) send(ctx context.Context, r action.Request) error {
	_, err := h.call(ctx, r)
	return err
}

func (h *hands) desktop(ctx context.Context) (*action.WindowResult, error) {
	reply, err := h.call(ctx, &action.WindowRequest{Action: "list"})
	if err != nil {
		return nil, err
	}
	const mostPixels = 1 << 16
	r, ok := reply.Result.(*action.WindowResult)
	if !ok || r.Pointer == nil || r.Screen == nil || min(r.Screen.Width, r.Screen.Height) < 1 || max(r.Screen.Width, r.Screen.Height) > mostPixels {
		return nil, action.Errorf(action.Failed, "the computer did not describe its screen").Then("stop it, and try again")
	}
	return r, nil
}

// place returns where a model's point is on the screen or, for want of one, where the pointer is.
func (h *hands) place(ctx context.Context, p *action.Point) (action.Point, error) {
	if p != nil {
		return h.toScreen(*p)
	}
	desktop, err := h.desktop(ctx)
	if err != nil {
		return action.Point{}, err
	}
	return *desktop.Pointer, nil
}

// click with a count of 0 only moves.
func (h *hands) click(ctx context.Context, p *action.Point, r action.ClickRequest) error {
	at, err := h.place(ctx, p)
	if err != nil {
		return err
	}
	r.X, r.Y = &at.X, &at.Y
	return h.send(ctx, &r)
}

func (h *hands) scroll(ctx context.Context, p *action.Point, direction string, clicks int, held action.Keys) error {
	if clicks == 0 { // The verb would take that for its default.
		return h.click(ctx, p, action.ClickRequest{Count: new(0)})
	}
	at, err := h.place(ctx, p)
	if err != nil {
		return err
	}
	return h.send(ctx, &action.ScrollRequest{Target: action.Target{X: &at.X, Y: &at.Y}, Direction: direction, Amount: clicks, Modifiers: held})
}

func (h *hands) drag(ctx context.Context, path []*action.Point, held action.Keys) error {
	if len(path) < 2 {
		return action.Errorf(action.Invalid, "a drag needs a start and an end").Then("give a path of two points or more")
	}
	r := &action.DragRequest{Modifiers: held}
	for _, p := range path {
		at, err := h.place(ctx, p)
		if err != nil {
			return err
		}
		r.Path = append(r.Path, at)
	}
	return h.send(ctx, r)
}

func (h *hands) write(ctx context.Context, text string) error {
	if text == "" {
		return nil
	}
	return h.send(ctx, &action.TypeRequest{Text: text})
}

// hold is a run of steps, which lets go of the keys even if the gate refuses the release.
func (h *hands) hold(ctx context.Context, keys action.Keys, d time.Duration) error {
	const longestPause = 10 * time.Second
	if err := (&action.KeyRequest{Keys: keys}).Validate(); err != nil {
		return err
	}
	steps := []action.Step{{"do": "key", "keys": string(keys), "hold": "press", "no_wait": true}}
	for ; d >= time.Millisecond; d -= longestPause {
		steps = append(steps, action.Step{"do": "pause", "ms": min(d, longestPause).Milliseconds()})
	}
	return h.send(ctx, &action.StepsRequest{Steps: append(steps, action.Step{"do": "key", "keys": string(keys), "hold": "release"})})
}

func (h *hands) screenshot(ctx context.Context) (*action.Image, error) {
	return h.picture(ctx, image.Rectangle{Max: h.screen}, 1)
}

// picture shows an area of the screen as large as the limits allow. Look shrinks an image that has too many bytes,
// which would shift the model's clicks, so such a one is taken again at a lower quality.
func (h *hands) picture(ctx context.Context, area image.Rectangle, most float64) (*action.Image, error) {
	scale, size := h.limits.fit(area.Size(), most)
	for _, quality := range []int{0, 30, 5} {
		r := &action.LookRequest{Show: "screenshot", Region: new(action.RectOf(area)), Scale: max(scale, leastZoom), Quality: quality}
		reply, err := h.call(ctx, r)
		if err != nil {
			return nil, err
		}
		if img := reply.Image; img != nil && image.Pt(img.Width, img.Height) == size {
			return img, nil
		}
	}
	return nil, action.Errorf(action.Failed, "the screen cannot be shown at %dx%d, or has changed its size", size.X, size.Y).Then("take another screenshot")
}

func tooMany(actions int) error {
	if actions > maxActions {
		return action.Errorf(action.LimitExceeded, "the turn has %d actions, over the limit of %d", actions, maxActions).Then("send them in several calls")
	}
	return nil
}
