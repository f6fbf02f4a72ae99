package desktop

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// Desktop answers the verbs that concern the screen.
type Desktop struct {
	Platform
	mux      *dispatch.Mux
	activity *Activity
	refs     refs
	encoder  picture.Encoder
	limit    atomic.Pointer[action.Limits]
	lastView atomic.Pointer[view]
	listed   atomic.Pointer[listing]
	baseline atomic.Pointer[baseline]
	scans    scans

	// turn is held for the whole of an input verb, and guards reported.
	turn     chan struct{}
	reported reported
	// last is the latest action, whose signs may be yet to come. turn guards it too.
	last *performed
	// lastPress is the latest press, which went down at pressedAt. turn guards them too.
	lastPress buttonPress
	pressedAt time.Time

	patches patches
	browser browserParts
	// frames keeps the pixels after the last effect.
	frames frames
	focus  focusGuard
	hud    HUD
	ahead  ahead
	// sessionOverdue is when AwaitSession gave up, if it did. It is set before any call is served.
	sessionOverdue time.Time
}

// New makes a Desktop over a platform that reports to activity. nextRef gives numbers that never repeat.
func New(p Platform, activity *Activity, nextRef func() int) *Desktop {
	d := &Desktop{Platform: p, activity: activity, refs: refs{next: nextRef}, turn: make(chan struct{}, 1), hud: noHUD{}}
	d.mux = d.routes()
	d.mux.Start()
	d.SetLimits(action.DefaultLimits)
	return d
}

// SetLimits applies the operator's limits.
func (d *Desktop) SetLimits(l action.Limits) { d.limit.Store(&l) }

func (d *Desktop) limits() action.Limits { return *d.limit.Load() }

// Handle implements [action.Handler] for the desktop's verbs.
func (d *Desktop) Handle(ctx context.Context, call *action.Call) (*action.Reply, error) {
	looked := d.looking(call)
	reply, err := d.mux.Do(ctx, call)
	if err != nil && call.Op().Class == action.Input {
		return nil, d.withFrame(explain(err))
	}
	if err != nil {
		return nil, explain(err)
	}
	looked()
	return reply, nil
}

// explain gives the errors of a [Handle] their codes.
func explain(err error) error {
	switch {
	case errors.Is(err, ErrFrozen):
		return action.Errorf(action.Unavailable, "%v", err).Then("wait for it, or use a screenshot and x and y")
	case errors.Is(err, ErrGone):
		return action.Errorf(action.StaleRef, "%v", err).Then("look again for fresh refs")
	}
	return err
}

// LetGo releases every key and button, once the input verb under way has ended.
func (d *Desktop) LetGo(ctx context.Context) error {
	if err := d.takeTurn(ctx); err != nil {
		return err
	}
	defer d.endTurn()
	return d.Input.Release()
}

func (d *Desktop) takeTurn(ctx context.Context) error {
	select {
	case d.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// tryTurn takes the turn only if it is free.
func (d *Desktop) tryTurn() bool {
	select {
	case d.turn <- struct{}{}:
		return true
	default:
		return false
	}
}

func (d *Desktop) endTurn() { <-d.turn }

func (d *Desktop) clipboard(ctx context.Context, r *action.ClipboardRequest, budget int) (*action.Reply, error) {
	if r.Text != nil {
		if err := d.takeTurn(ctx); err != nil {
			return nil, err
		}
		defer d.endTurn()
		return &action.Reply{Result: &action.ClipboardResult{Set: true}}, d.Clipboard.WriteClipboard(*r.Text)
	}
	text, err := d.Clipboard.ReadClipboard(ctx, budget+1)
	if err != nil {
		return nil, err
	}
	reply := &action.Reply{Result: &action.ClipboardResult{Content: clip(text, budget)}}
	if len(text) > budget {
		reply.Notef("[Cut after %d bytes. For the whole, paste it into an editor and save it.]", budget)
	}
	return reply, nil
}

// AwaitSession waits until a session that is starting shows its panel and its
// background. It gives up after limit, since a user may have removed them.
func (d *Desktop) AwaitSession(ctx context.Context, limit time.Duration) error {
	for deadline := time.Now().Add(limit); time.Now().Before(deadline); {
		seen := time.Now()
		windows, err := d.Windows.List()
		has := func(k Kind) bool { return slices.ContainsFunc(windows, func(w Window) bool { return w.Kind == k }) }
		if err != nil || has(Panel) && has(Background) {
			return err
		}
		d.activity.awaitChange(ctx, seen, seen.Add(lookAgain/4))
	}
	d.sessionOverdue = time.Now()
	return nil
}
