package fleet

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Born returns when a computer was made, which tells it from an earlier one of its name.
func (f *Fleet) Born(name string) (time.Time, error) {
	c := f.Get(name)
	if c == nil {
		return time.Time{}, action.Errorf(action.NotFound, "there is no computer %q", name).Then("launch it, or use one that `cubicle ls` lists")
	}
	return c.Record().Created, nil
}

// Runs reports whether a computer can take a call at once.
func (f *Fleet) Runs(name string) bool {
	c := f.Get(name)
	return c != nil && c.Session() != nil
}

// Real reports whether a computer is the operator's own desktop. One that is yet to be made goes by the default backend.
func (f *Fleet) Real(name string) bool {
	if c := f.Get(name); c != nil {
		return f.Traits(c.Record().Backend).Real
	}
	return f.Traits(f.Backend).Real
}

// Variables returns those that are set for all of a computer's programs.
func (f *Fleet) Variables(name string) action.Env {
	if c := f.Get(name); c != nil {
		return c.Record().Env
	}
	return nil
}

// Names returns those of all the computers, sorted.
func (f *Fleet) Names() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Sorted(maps.Keys(f.computers))
}

// Running passes a call to a computer that runs. It starts none, or a viewer who
// reconnects would undo a stop. A stream keeps the computer from idling, and a single call does not.
func (f *Fleet) Running(ctx context.Context, call *action.Call) (*action.Reply, error) {
	c, err := f.target(call)
	if err != nil {
		return nil, err
	}
	session := c.Session()
	if session == nil {
		return nil, action.Errorf(action.NotReady, "computer %s is not running", c.Name).Then("start it, or wait until it has started")
	}
	if call.Verb.Streams {
		defer c.Use()()
	}
	return callGuest(ctx, session, *call, f.Limits)
}

// LetGo releases the keys and buttons that are held down on a computer. It starts
// none: a guest that has lost its link has let go by itself.
func (f *Fleet) LetGo(ctx context.Context, name string) {
	c := f.Get(name)
	if c == nil {
		return
	}
	if session := c.Session(); session != nil {
		_, err := Control(ctx, session, link.LetGo, &link.Nothing{}, 3*time.Second)
		LogFailure(err, "keys or buttons may still be down")
	}
}
