// Package presence knows whether the operator was at their camera a moment ago. Their browser turns a face
// into a descriptor, and this compares that with the enrolled ones. It never has a picture.
package presence

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// lasts is how long a match counts.
const lasts = 2 * time.Minute

// Options are the operator's settings.
type Options struct {
	Home string
	// Enabled allows enrolling and checking, and so does Required.
	Enabled, Required bool
	// Events gets an [action.EventPresence] when the status changes.
	Events *dispatch.Events
}

// Check holds the latest sighting, and what an agent has asked for.
type Check struct {
	opts  Options
	faces store
	on    atomic.Bool

	mu sync.Mutex
	// until is when the latest match stops counting.
	until time.Time
	asked *ask
}

// New makes a check, by which the operator is absent.
func New(opts Options) *Check {
	c := &Check{opts: opts, faces: storeIn(opts.Home)}
	c.on.Store(opts.Enabled || opts.Required)
	return c
}

// EnableOnRequest is the [dispatch.Middleware] that switches the check on at the first call of a client whose entry asks for it.
// It stays on, since the owner's console needs it too.
func (c *Check) EnableOnRequest(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if call.Actor.Allowed.Face {
			c.on.Store(true)
		}
		return next(ctx, call)
	}
}

// Enabled reports whether it is on.
func (c *Check) Enabled() bool { return c.on.Load() }

// Present reports whether the latest look was a match, and still counts.
func (c *Check) Present() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Now().Before(c.until)
}

// Register serves presence and face.
func (c *Check) Register(mux *dispatch.Mux) {
	dispatch.Result(mux, c.forAgent)
	dispatch.Result(mux, func(_ context.Context, _ *action.Call, r *action.FaceRequest) (*action.FaceStatus, error) {
		if r.Action != "status" {
			defer c.changed()
		}
		return c.forOperator(r)
	})
}

func (c *Check) changed() { c.opts.Events.Publish(action.Event{Kind: action.EventPresence}) }

func errOff() error {
	return action.Errorf(action.Denied, "the presence check is off in the running daemon").Then("the operator can set enable_face, and run `cubicle up`")
}

func (c *Check) forOperator(r *action.FaceRequest) (*action.FaceStatus, error) {
	if !c.Enabled() && (r.Action == "enrol" || r.Action == "check") {
		return nil, errOff()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	// The face that matched may be about to go, and whatever goes wrong next leaves the operator absent.
	if r.Action != "status" && r.Action != "decline" {
		c.until = time.Time{}
	}
	faces, err := c.faces.read()
	if err != nil {
		return nil, err
	}
	status := &action.FaceStatus{Enabled: c.Enabled(), Required: c.opts.Required, Installed: Installed(c.opts.Home)}
	switch r.Action {
	case "enrol":
		faces, err = c.faces.put(faces, r.Name, r.Descriptor)
		status.Summary = "Enrolled " + action.Quote(r.Name) + "."
	case "delete":
		faces, err = c.faces.remove(faces, r.Name)
		status.Summary = "Deleted " + action.Quote(r.Name) + "."
	}
	if err != nil {
		return nil, err
	}
	distance := nearest(faces, r.Descriptor)
	if r.Action == "check" && distance <= action.FaceTolerance {
		// Without its monotonic reading, the time also passes while the host sleeps.
		c.until = time.Now().Add(lasts).Round(0)
	}
	c.answer(r, distance)
	status.Faces = listed(faces)
	if time.Now().Before(c.until) {
		status.PresentUntil = c.until
	}
	if c.asked != nil {
		status.Asked = new(c.asked.FaceAsk)
	}
	return status, nil
}

// scale makes [action.FaceTolerance] the distance that best parts one person's photographs from other people's.
const scale = 0.8

// nearest returns the distance to the likest face: 0 for the same descriptor, and about 0.9 for a stranger's. With no face it is infinite.
func nearest(faces []face, seen action.Descriptor) float64 {
	best := math.Inf(1)
	point := unit(seen)
	for _, f := range faces {
		if f.Model != model || len(f.Descriptor) != len(point) {
			continue
		}
		var squares float64
		for i, n := range f.Descriptor {
			squares += (n - point[i]) * (n - point[i])
		}
		best = min(best, scale*math.Sqrt(squares))
	}
	return best
}

// unit gives a descriptor the length 1, since its length says more of the light than of the face.
func unit(descriptor []float64) []float64 {
	var length float64
	for _, n := range descriptor {
		length = math.Hypot(length, n)
	}
	scaled := slices.Clone(descriptor)
	for i := range scaled {
		scaled[i] /= length
	}
	return scaled
}
