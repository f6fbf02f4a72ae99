// Package guard looks after the person who sits at a desktop that an agent drives: it gives them
// the corner failsafe, the HUD, and the banner without which the input monitor does not run.
package guard

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Guard stands round a desktop.
type Guard struct {
	// Desktop has guarded input, and a screen without the HUD. An agent's calls go through [Guard.Handle].
	Desktop *desktop.Desktop

	bare     desktop.Platform
	failsafe *failsafe
	hud      *hud
	// calls are those that may be sending input.
	calls dispatch.Calls

	mu       sync.Mutex
	settings *link.Settings
	// endMonitor is set while the monitor runs.
	endMonitor context.CancelCauseFunc
	// worked is when the latest of the calls ended, and hid the latest that typed a secret.
	worked, hid time.Time
}

// New makes a desktop as [desktop.New] does, with a guard that watches for nothing yet.
func New(p desktop.Platform, activity *desktop.Activity, nextRef func() int) *Guard {
	g := &Guard{bare: p, settings: &link.Settings{}}
	g.hud = &hud{Screen: p.Screen, platform: p, activity: activity}
	g.failsafe = &failsafe{input: p.Input, primary: g.hud.primary, stop: g.stop}
	p.Screen, p.Input = g.hud, &input{Input: p.Input, failsafe: g.failsafe, hud: g.hud}
	g.Desktop = desktop.New(p, activity, nextRef)
	g.Desktop.SetHUD(g.hud)
	return g
}

// Configure applies the latest settings, if they are new. It fetches them itself, so that a slow caller cannot bring back older ones.
func (g *Guard) Configure(latest func() *link.Settings) {
	g.mu.Lock()
	defer g.mu.Unlock()
	s := latest()
	if s == g.settings {
		return
	}
	if g.settings.Halted && !s.Halted {
		g.hud.resumed()
	}
	g.settings = s
	g.Desktop.SetLimits(s.Limits)
	g.Desktop.GuardFocus(s.Guard.Focus)
	// Once the stop switch is thrown it does the refusing, and after it the failsafe starts afresh.
	g.failsafe.enable(s.Guard.Failsafe && !s.Halted)
	if s.Halted && g.endMonitor != nil {
		g.endMonitor(errStopSwitch)
	}
}

// Handle implements [action.Handler] for the desktop's verbs and [action.HUD].
func (g *Guard) Handle(ctx context.Context, call *action.Call) (*action.Reply, error) {
	if r, ok := call.Request.(*action.HUDRequest); ok {
		span := r.Duration.Or(10 * time.Second)
		if err := g.hud.showFor(span); err != nil {
			return nil, action.Errorf(action.Unsupported, "the HUD cannot be shown: %v", err).Then("go on without it")
		}
		return &action.Reply{Result: action.Donef("The HUD is on the screen for %.4g s. Screenshots leave it out.", span.Seconds())}, nil
	}
	g.mu.Lock()
	watch := g.settings.Guard
	g.mu.Unlock()
	switch {
	case call.Actor.Person != "":
		return g.Desktop.Handle(ctx, call)
	case call.Op().Class == action.Read:
		g.failsafe.prolong()
		return g.Desktop.Handle(ctx, call)
	}
	ctx, leave := g.enter(ctx, call)
	defer leave()
	if g.failsafe.arm() {
		return nil, errFailsafe("nothing was done")
	}
	if watch.HUD {
		defer g.hud.work(watch.Failsafe)()
	}
	reply, err := g.Desktop.Handle(ctx, call)
	g.failsafe.prolong()
	if g.failsafe.tripped.Load() || action.Is(context.Cause(ctx), action.Failsafe) {
		g.letGo()
		return nil, errFailsafe("the call was cut short, and may be partly done")
	}
	return reply, err
}

func (g *Guard) enter(ctx context.Context, call *action.Call) (context.Context, func()) {
	ctx, leave := g.calls.Enter(ctx, dispatch.Running{Call: call})
	return ctx, func() {
		defer leave() // Last, so that activeSince finds either the call or its end.
		g.mu.Lock()
		defer g.mu.Unlock()
		g.worked = time.Now()
		if hides(call) {
			g.hid = g.worked
		}
	}
}
func hides(call *action.Call) bool {
	r, ok := call.Request.(*action.TypeRequest)
	return ok && r.Hide
}

// activeSince reports whether the agent has had an input call under way since a time, and whether one that typed a secret.
func (g *Guard) activeSince(since time.Time) (active, hiding bool) {
	running := g.calls.All()
	hiding = slices.ContainsFunc(running, func(r *dispatch.Running) bool { return hides(r.Call) })

	g.mu.Lock()
	defer g.mu.Unlock()
	return len(running) > 0 || g.worked.After(since), hiding || g.hid.After(since)
}

// stop is what the failsafe does when it trips.
func (g *Guard) stop() {
	g.calls.Cancel(func(*dispatch.Running) error { return errFailsafe("the call was cut short") })

	g.mu.Lock()
	if g.endMonitor != nil {
		g.endMonitor(errCorner)
	}
	announce := g.settings.Guard.HUD
	g.mu.Unlock()
	g.letGo()
	if announce {
		g.hud.stopped()
	}
}

func (g *Guard) letGo() {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	_ = g.Desktop.LetGo(ctx) // The stop switch tries again.
}
