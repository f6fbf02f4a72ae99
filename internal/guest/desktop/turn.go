package desktop

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// effectBytes bounds an effect's text, whatever the caller can take.
const effectBytes = 6000

// turn is one input verb under way.
type turn struct {
	*Desktop
	// Input is the desktop's own, or that as it is shown to those who watch.
	Input  Input
	show   func(action.Gesture)
	ctx    context.Context
	budget action.Budget
	reply  *action.Reply
	// before is the desktop before the first input, and latest the newest reading of it.
	before, latest *view
	// began is the time of the first input, and sent of the latest.
	began, sent time.Time
	// settled is when a wait for the desktop to settle last ended.
	settled time.Time
	// echoed is when a field was last seen to hold what was written. The application had taken all input by then.
	echoed time.Time
	// coverage is how much of a page its readings take in.
	coverage Coverage
	// timerBefore is when the active application's next timer was due before the input.
	timerBefore time.Time
	// pending names what the input set off that was still under way when the wait for it ended.
	pending string
	// verify, if set, checks the settled desktop against what the verb promised.
	verify func(after *view) error
	// expectsNothing says that the verb mostly has no effect, so that none is waited for.
	expectsNothing bool
	// scrolled says that a page was scrolled to reach a target. For a verb that presses or writes, that is byTheWay.
	scrolled, byTheWay bool
	// hits are the elements that its targets came to.
	hits []hit
	// signs are what a replayed step expects, within a time. drawn says that one of them saw pixels change.
	signs  []action.Sign
	within time.Duration
	drawn  bool
	// drags says that its press begins a drag.
	drags bool
	// pictured says that the reply has a screenshot.
	pictured bool
	// guarded says that the focus guard applies.
	guarded bool
}

func (d *Desktop) newTurn(ctx context.Context) *turn {
	return &turn{Desktop: d, Input: d.Input, show: func(action.Gesture) {}, ctx: ctx, reply: &action.Reply{}}
}

// act runs an input verb, and reports what it changed.
func (d *Desktop) act(ctx context.Context, call *action.Call, after action.After, do func(*turn) error) (*action.Reply, error) {
	t := d.newTurn(ctx)
	t.budget, t.pictured = call.Budget, after.Screenshot
	t.byTheWay = call.Verb == action.Click || call.Verb == action.Type || call.Verb == action.Fill
	acted := t.guardFocus(call)
	t.present(call)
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
	after.NoWait = after.NoWait && len(after.Effect) == 0
	if !after.NoWait || d.reported.view == nil {
		if _, err := t.look(); err != nil {
			return nil, err
		}
	}
	if err := t.follow(call.Request, after); err != nil {
		return nil, err
	}
	if d.reported.view == nil || d.reported.input.IsZero() && t.before != nil {
		d.reported.view = t.before
	}
	if !after.NoWait {
		t.timerBefore = t.nextTimers(t.before).Loop
		t.reply.Earlier = d.since(t.before, budget/2)
		defer func() {
			// A call that fails has no reply to tell it in.
			if t.reply.Effect == nil && t.reply.Earlier != nil {
				d.reported.news = t.reply.Earlier.Events
			}
		}()
		d.hud.Refresh()
		if err := d.frames.keep(d.Screen); err != nil {
			return nil, err
		}
	}

	t.keepBaseline(call.Request, cmp.Or(t.before, d.reported.view))
	witnessed := t.witness(call.Request)
	err := do(t)
	err = errors.Join(err, d.Input.Flush())
	if !t.sent.IsZero() {
		d.reported.input = time.Now()
		d.reported.pixels = false
		d.reported.unseen = after.NoWait
		d.reported.taken = t.echoed.After(t.sent)
	}
	if err != nil {
		return nil, err
	}
	if done := witnessed(); !after.NoWait {
		if err := t.report(ctx, done, budget); err != nil {
			return nil, err
		}
	}
	acted()
	if after.Screenshot {
		t.reply.Image, err = d.screenshot(d.Screen.Bounds(), &action.LookRequest{})
	}
	return t.reply, err
}

// report waits for the desktop to settle, and puts the difference into the reply.
func (t *turn) report(ctx context.Context, done *performed, budget int) error {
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
	if err := t.confirm(done); err != nil {
		return err
	}
	e := diff(t.before, t.latest, budget)
	news := t.Pages.News(true)
	e.Events = slices.Concat(news, e.Events, t.latest.lateWindows())
	e.Unsettled, e.Pending = !settled, t.pending
	if result, namesTab := t.reply.Result.(*action.BrowserResult); namesTab || len(news) > 0 {
		namePageOnce(e, t.latest, result)
	}
	if t.scrolled && t.byTheWay {
		foldScrolled(e, t.before)
	}
	if dialog := t.latest.siblingDialog(t.latest.active()); dialog != nil && !e.Structural() && !t.expectsNothing {
		t.reply.Notef("The application has the dialog %s open, which may keep input from all its windows.", dialog.item.Label())
	}
	trimLeftPage(t.reply.Earlier, t.before, t.latest)
	if e.Pixels, t.reply.Frame, err = t.frames.advance(t.Screen, t.activity); err != nil {
		return err
	}
	if e.Pixels == nil && !e.Structural() {
		e.Pixels = t.beneathHUD()
	}
	t.reply.Effect = e
	t.reply.Seen.Effect, done.ended = done.signs(t.latest, e.Pixels != nil || t.drawn), t.latest.at
	for _, s := range t.latest.applications() {
		if t.before.byKey[s.item.key] == nil && settled {
			t.reply.Notes = append(t.reply.Notes, t.latest.gaps(s.item)...)
		}
	}
	// What has just opened was painted several times over, which looks like a beat.
	for _, w := range e.Opened {
		t.activity.relearn(w.Bounds.Bounds())
	}
	if done.navigated(t.latest) {
		t.activity.relearn(t.latest.page.area)
	}
	t.reported.view, t.reported.pixels = t.latest, !e.Structural()
	return nil
}

// look returns the desktop as it is, reading it only if input was sent since the last reading.
func (t *turn) look() (*view, error) {
	if t.latest != nil && t.latest.at.After(t.sent) {
		return t.latest, nil
	}
	return t.refresh()
}

func (t *turn) observeCovered(ctx context.Context) (*view, error) {
	return t.observeWith(ctx, t.limits(), t.coverage)
}

func (t *turn) refresh() (*view, error) {
	v, err := t.observeCovered(t.ctx)
	if err != nil {
		return nil, err
	}
	t.latest = v
	if t.before == nil {
		t.before = v
	}
	return v, nil
}

// markInput marks the moment at which input is sent.
func (t *turn) markInput() {
	t.sent = t.activity.markInput()
	if t.began.IsZero() {
		t.began = t.sent
	}
}

// until reads the desktop again at each change, until holds is true of it or the time is up.
func (t *turn) until(limit time.Duration, holds func(*view) bool) (bool, error) {
	if err := t.Input.Flush(); err != nil {
		return false, err
	}
	return t.watch(t.ctx, limit, t.observeCovered, func(v *view) bool {
		t.latest = v
		return holds(v)
	})
}
