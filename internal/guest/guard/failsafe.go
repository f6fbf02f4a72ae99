package guard

import (
	"context"
	"image"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	// cornerSize is the side of the corner, in pixels.
	cornerSize = 11
	// cornerBeat is how often the pointer is looked at, beside before each input.
	cornerBeat = 15 * time.Millisecond
	// armedFor is how long after an agent's call the corner is watched. Later, a person may use it for other things.
	armedFor = 5 * time.Minute
)

func errFailsafe(what string) error {
	return action.Errorf(action.Failsafe, "a person has put the pointer in the top left corner to stop you, so %s", what).
		Then("stop work and tell the operator")
}

// failsafe trips when the pointer is in the corner and the agent has not put it there. It stays tripped until it is disabled.
type failsafe struct {
	input   desktop.Input
	primary func() image.Rectangle
	// stop is called, on a goroutine of its own, when it trips.
	stop func()

	on, tripped atomic.Bool

	// mu keeps a look at the pointer from coming between a move and the note of it.
	mu     sync.Mutex
	corner image.Rectangle
	// own holds the agent's moves since the pointer was last seen outside the corner, of those that were into it.
	own []image.Point
	// until is when the corner is next left alone, and watching says that a goroutine looks at it.
	until    time.Time
	watching bool
	// wake ends the latest wait. It may be nil.
	wake context.CancelFunc
}

func (f *failsafe) enable(on bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.on.Store(on)
	if !on {
		f.tripped.Store(false)
		f.until = time.Time{}
		f.rouse()
	}
}

// rouse ends the wait, if there is one. The caller holds f.mu.
func (f *failsafe) rouse() {
	if f.wake != nil {
		f.wake()
	}
}

// AwaitFailsafe answers [link.Corner], so that the daemon throws the stop switch even while the agent makes no call.
func (g *Guard) AwaitFailsafe(ctx context.Context) error {
	ctx, wake := context.WithCancel(ctx)
	defer wake()
	f := g.failsafe
	f.mu.Lock()
	f.rouse()
	f.wake = wake
	if !f.on.Load() || f.tripped.Load() {
		wake()
	}
	f.mu.Unlock()
	<-ctx.Done()
	if f.tripped.Load() {
		return errFailsafe("all work is stopped")
	}
	return nil
}

// arm has the corner watched from now on, and reports whether the failsafe has tripped.
func (f *failsafe) arm() bool {
	if !f.on.Load() {
		return false
	}
	corner := image.Rect(0, 0, cornerSize, cornerSize).Add(f.primary().Min)
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.watching {
		f.watching = true
		go f.watch()
	}
	f.corner, f.until = corner, time.Now().Add(armedFor)
	return f.look()
}

// prolong keeps the corner watched, if it is.
func (f *failsafe) prolong() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Now().Before(f.until) {
		f.until = time.Now().Add(armedFor)
	}
}

func (f *failsafe) watch() {
	for watching := true; watching; {
		time.Sleep(cornerBeat)
		f.mu.Lock()
		f.watching = time.Now().Before(f.until) && !f.look()
		watching = f.watching
		f.mu.Unlock()
	}
}

// look reports whether the failsafe has tripped, now or before. The caller holds f.mu.
func (f *failsafe) look() bool {
	if !f.on.Load() || f.tripped.Load() {
		return f.tripped.Load()
	}
	switch at, err := f.input.Pointer(); {
	case err != nil: // A display that cannot say takes no input either.
	case !at.In(f.corner):
		f.own = nil
	case !slices.Contains(f.own, at):
		f.tripped.Store(true)
		f.rouse()
		go f.stop()
	}
	return f.tripped.Load()
}

// blocks is asked before each input.
func (f *failsafe) blocks() bool {
	if !f.on.Load() {
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.look()
}

// move moves the pointer, unless that would take it out of a person's hand.
func (f *failsafe) move(to image.Point) error {
	if !f.on.Load() {
		f.input.Move(to)
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.look() {
		return nil
	}
	f.input.Move(to)
	if to.In(f.corner) {
		f.own = append(f.own, to)
	}
	if len(f.own) == 0 {
		return nil
	}
	err := f.input.Flush()
	f.look() // Once the pointer has left, the same place is a person's.
	return err
}
