package desktop

import (
	"context"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// LateLimit is how long after an input a change is still reported unasked.
const LateLimit = 30 * time.Second

// reported is what the caller knows of the desktop.
type reported struct {
	view *view
	// input is the time of the last input, until all that it can have caused is reported.
	input time.Time
	// pixels says that no effect of that input has been reported, so that even pixels are news.
	pixels bool
	// unseen says that the last input's call did not wait for its effect.
	unseen bool
	// taken says that its text was read back, and no input followed.
	taken bool
	// news holds the events that were taken from the browser and not passed on.
	news []string
}

// since returns what has happened, unreported, between the last reply and now. The caller holds the turn.
func (d *Desktop) since(now *view, budget int) *action.Effect {
	e := &action.Effect{}
	if !d.reported.input.IsZero() {
		e = diff(d.reported.view, now, budget)
	}
	e.Events, d.reported.news = slices.Concat(e.Events, d.reported.news, d.Pages.News(true)), nil
	if d.reported.pixels && !e.Structural() {
		e.Pixels, _, _ = d.frames.advance(d.Screen, d.activity) // A screen that fails is the next verb's error.
	}
	if !e.Structural() && e.Pixels == nil {
		return nil
	}
	return e
}

// Earlier returns the effects that came after the last reply, once, or nil.
// It never waits for an input verb, which will report them itself.
func (d *Desktop) Earlier(ctx context.Context, budget action.Budget) *action.Effect {
	listed := d.listed.Swap(nil)
	if !d.tryTurn() {
		return nil
	}
	defer d.endTurn()
	var e *action.Effect
	last := d.activity.lastChange()
	hasNews := len(d.reported.news)+len(d.Pages.News(false)) > 0
	if hasNews || !d.reported.input.IsZero() && last.After(d.reported.view.at) {
		now, err := d.viewToTell(ctx, listed)
		if err != nil {
			return nil
		}
		if e = d.since(now, min(d.limits().TextBytes(budget)*2/3, effectBytes)); e != nil {
			d.reported.pixels = false
		}
		d.reported.view = now
	}
	if time.Since(d.reported.input) > LateLimit {
		d.reported.input, d.reported.pixels = time.Time{}, false
	}
	return e
}

// listing is the view that a look has answered with, and when.
type listing struct {
	*view
	answered time.Time
}

// viewToTell returns the view of a look that is just answering, or else a new one.
// A newer one could tell of changes that the outline in the same reply does not have.
func (d *Desktop) viewToTell(ctx context.Context, l *listing) (*view, error) {
	const sameCall = 100 * time.Millisecond
	if l == nil || time.Since(l.answered) > sameCall || d.reported.view != nil && l.at.Before(d.reported.view.at) {
		return d.observe(ctx)
	}
	// Effects are of what is near the view.
	if slices.ContainsFunc(l.windows, func(s *surface) bool { return s.reading.Folded > 0 }) {
		return d.observe(ctx)
	}
	return l.view, nil
}
