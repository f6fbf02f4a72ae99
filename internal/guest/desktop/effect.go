package desktop

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// quiet is how long nothing must change for the desktop to count as settled: two frames at 60 Hz.
	quiet = 34 * time.Millisecond
	// firstSign is how long an input that has changed no element gets to do so.
	firstSign = 150 * time.Millisecond
	// settleLimit bounds the wait for an effect.
	settleLimit = 1500 * time.Millisecond
	// loadLimit bounds it instead while a page loads.
	loadLimit = 10 * time.Second
	// LateLimit is how long after an input a change is still reported unasked.
	LateLimit = 30 * time.Second
	// effectBytes bounds an effect's text, whatever the caller can take.
	effectBytes = 6000
)

// told is what the caller knows of the desktop.
type told struct {
	view *view
	// input is the time of the last input, until all that it can have caused is reported.
	input time.Time
	// pixels says that no effect of that input has been reported, so that even pixels are news.
	pixels bool
	// unseen says that the last input's call did not wait for its effect.
	unseen bool
	// news holds the events that were taken from the browser and not passed on.
	news []string
}

// turn is one input verb under way.
type turn struct {
	*Desktop
	ctx    context.Context
	budget action.Budget
	reply  *action.Reply
	// before is the desktop before the first input, and latest the newest reading of it.
	before, latest *view
	// sent is the time of the latest input.
	sent time.Time
	// verify, if set, checks the settled desktop against what the verb promised.
	verify func(after *view) error
	// expectsNothing says that the verb mostly has no effect, so that none is waited for.
	expectsNothing bool
}

// act runs an input verb, and reports what it changed.
func (d *Desktop) act(ctx context.Context, call *action.Call, after action.After, do func(*turn) error) (*action.Reply, error) {
	t := &turn{Desktop: d, ctx: ctx, budget: call.Budget, reply: &action.Reply{}}
	if call.Budget.Patience > 0 {
		var cancel context.CancelFunc
		t.ctx, cancel = context.WithTimeout(ctx, call.Budget.Patience)
		defer cancel()
	}
	if err := d.takeTurn(t.ctx); err != nil {
		return nil, err
	}
	defer d.endTurn()

	budget := min(d.limits().TextBytes(call.Budget)*2/3, effectBytes)
	if !after.NoWait || d.told.view == nil {
		if _, err := t.look(); err != nil {
			return nil, err
		}
	}
	if d.told.view == nil || d.told.input.IsZero() && t.before != nil {
		d.told.view = t.before
	}
	if !after.NoWait {
		t.reply.Earlier = d.since(t.before, budget/2)
		defer func() {
			// A call that fails has no reply to tell it in.
			if t.reply.Effect == nil && t.reply.Earlier != nil {
				d.told.news = t.reply.Earlier.Events
			}
		}()
		if err := d.frames.keep(d.Screen); err != nil {
			return nil, err
		}
	}

	err := do(t)
	if err = errors.Join(err, d.Input.Flush()); !t.sent.IsZero() {
		d.told.input, d.told.pixels, d.told.unseen = time.Now(), false, after.NoWait
	}
	if err != nil {
		return nil, err
	}
	if !after.NoWait {
		if err := t.report(ctx, budget); err != nil {
			return nil, err
		}
	}
	if after.Screenshot {
		t.reply.Image, err = d.screenshot(d.Screen.Bounds(), &action.LookRequest{})
	}
	return t.reply, err
}

// report waits for the desktop to settle, and puts the difference into the reply.
func (t *turn) report(ctx context.Context, budget int) error {
	t.ctx = ctx // The input is sent, so it is reported even past the call's patience.
	settled, err := t.settle(t.before)
	if err != nil {
		return err
	}
	if t.verify != nil {
		if err := t.verify(t.latest); err != nil {
			return err
		}
	}
	e := diff(t.before, t.latest, budget)
	e.Unsettled, e.Events = !settled, append(e.Events, t.Pages.News(true)...)
	if e.Pixels, t.reply.Frame, err = t.frames.advance(t.Screen, t.activity); err != nil {
		return err
	}
	t.reply.Effect = e
	t.told.view, t.told.pixels = t.latest, !e.Structural()
	return nil
}

// look returns the desktop as it is, reading it only if input was sent since the last reading.
func (t *turn) look() (*view, error) {
	if t.latest != nil && t.latest.at.After(t.sent) {
		return t.latest, nil
	}
	return t.refresh()
}

func (t *turn) refresh() (*view, error) {
	v, err := t.observe(t.ctx)
	if err != nil {
		return nil, err
	}
	if t.latest = v; t.before == nil {
		t.before = v
	}
	return v, nil
}

// provoke marks the moment at which input is sent.
func (t *turn) provoke() { t.sent = t.activity.provoke() }

// settle waits until what the latest input set off has ended, and reports
// whether it did within the limit. It leaves its last reading in t.latest.
func (t *turn) settle(from *view) (bool, error) {
	if err := t.Input.Flush(); err != nil {
		return false, err
	}
	start := t.activity.provoke()
	deadline, patience := start.Add(settleLimit), firstSign
	if t.expectsNothing {
		patience = quiet
	}
	catchUp, cancel := context.WithDeadline(t.ctx, start.Add(settleLimit/3))
	t.Windows.CatchUp(catchUp)
	cancel()
	for seen := t.sent; ; {
		t.activity.awaitChange(t.ctx, seen, start.Add(patience))
		if loading, _ := t.Pages.Busy(t.sent); loading && t.awaitLoad(start) {
			deadline = time.Now().Add(settleLimit)
		}
		still := t.activity.awaitQuiet(t.ctx, quiet, deadline)
		v, err := t.refresh()
		if err != nil {
			return false, err
		}
		seen = v.at
		last, _ := t.activity.latest()
		switch {
		case !still:
			return false, nil
		case last.After(v.at) || t.atWork(v):
			if pause(t.ctx, quiet/2) != nil || time.Now().After(deadline) {
				return false, t.ctx.Err()
			}
			seen = t.sent
		case time.Since(start) >= patience || len(t.Pages.News(false)) > 0 || diff(from, v, 0).Structural():
			return true, nil
		}
	}
}

// awaitLoad waits for the page that an input has asked for, and reports whether it came in time.
func (t *turn) awaitLoad(start time.Time) bool {
	for time.Since(start) < loadLimit && pause(t.ctx, 4*time.Millisecond) == nil {
		if loading, _ := t.Pages.Busy(t.sent); !loading {
			return true
		}
	}
	return false
}

// atWork reports whether an application is computing something that it has not yet shown.
func (t *turn) atWork(v *view) bool {
	if loading, fetching := t.Pages.Busy(t.sent); loading || fetching {
		return true
	}
	// A browser's processes are never all at rest.
	if active := v.active(); active != nil && active.reading.Page != nil {
		return false
	}
	var pids []int
	if _, playing := t.activity.drawnSince(time.Now(), false); !playing { // A video keeps its player busy for ever.
		for _, s := range v.windows {
			if s.Active && !s.reading.Frozen {
				pids = append(pids, s.PID)
			}
		}
	}
	return t.Programs.Busy(pids, t.sent)
}

// until reads the desktop again at each change, until holds is true of it or the time is up.
func (t *turn) until(limit time.Duration, holds func(*view) bool) (bool, error) {
	if err := t.Input.Flush(); err != nil {
		return false, err
	}
	return t.watch(t.ctx, limit, func(v *view) bool {
		t.latest = v
		return holds(v)
	})
}

// since returns what has happened, unreported, between the last reply and now. The caller holds the turn.
func (d *Desktop) since(now *view, budget int) *action.Effect {
	e := &action.Effect{}
	if !d.told.input.IsZero() {
		e = diff(d.told.view, now, budget)
	}
	e.Events, d.told.news = slices.Concat(e.Events, d.told.news, d.Pages.News(true)), nil
	if d.told.pixels && !e.Structural() {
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
	select {
	case d.turn <- struct{}{}:
		defer d.endTurn()
	default:
		return nil
	}
	var e *action.Effect
	if last, _ := d.activity.latest(); len(d.told.news)+len(d.Pages.News(false)) > 0 || !d.told.input.IsZero() && last.After(d.told.view.at) {
		now, err := d.observe(ctx)
		if err != nil {
			return nil
		}
		if e = d.since(now, min(d.limits().TextBytes(budget)*2/3, effectBytes)); e != nil {
			d.told.pixels = false
		}
		d.told.view = now
	}
	if time.Since(d.told.input) > LateLimit {
		d.told.input, d.told.pixels = time.Time{}, false
	}
	return e
}
