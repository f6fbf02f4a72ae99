package screenshare

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// wipeBefore makes sure that a call cannot read what a person pasted during a private hand-off.
// The clipboard is emptied when that ends, but the computer may have been asleep then, or the daemon killed.
func (s *Screens) wipeBefore(ctx context.Context, call *action.Call) error {
	name := call.Computer()
	if !s.needsWipe(name) {
		return nil
	}
	if call.Op().Is(action.Guest) {
		if err := s.wake(ctx, call); err != nil {
			return err
		}
	}
	err := s.wipe(ctx, name)
	if err != nil && call.Op().Is(action.Guest) {
		return action.Errorf(action.Unavailable, "nothing was done: the clipboard could not be emptied after a private hand-off: %s", action.AsError(err).Message).
			Then("call again, or stop and start the computer")
	}
	return nil
}

func (s *Screens) needsWipe(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	sc := s.screens[name]
	return sc != nil && sc.Pasted && !sc.private()
}

// wipe empties the clipboard of a computer that runs, and its browser's list of requests, if that is still to be done.
func (s *Screens) wipe(ctx context.Context, name string) error {
	s.mu.Lock()
	sc := s.screens[name]
	s.mu.Unlock()
	if sc == nil {
		return nil
	}
	// A second wipe could come after the agent has put something of its own there.
	if err := sc.wiping.Lock(ctx); err != nil {
		return err
	}
	defer sc.wiping.Unlock()
	if !s.needsWipe(name) {
		return nil
	}

	request := &action.ClipboardRequest{Text: new(""), On: action.On{Computer: name}}
	// As a person's call, it is not shown on the HUD, and arms no failsafe.
	_, err := s.opts.Computers.Running(ctx, &action.Call{Verb: action.Clipboard, Request: request, Actor: action.Actor{Name: "hand-off", Person: "hand-off"}})
	if err == nil {
		_, err = s.opts.Computers.Running(ctx, &action.Call{Verb: link.Forget, Request: &action.Reading{On: request.On}})
	}
	if err != nil && !action.Is(err, action.Unsupported) { // A headless computer has no clipboard.
		return err
	}
	return s.change(name, func(sc *screen) error {
		sc.Pasted = false
		return nil
	})
}
