package screenshare

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// backlog is how many events may wait for one reader.
const backlog = 4096

// workVerbs are those whose entries a link with the mode work may follow.
var workVerbs = []string{action.Exec.Name, action.WriteFile.Name, action.EditFile.Name, action.Upload.Name}

// reader is one call of [action.Events].
type reader struct {
	only       string
	screenOnly bool
	work       bool
	actor      action.Actor
	queue      chan action.Event
	cancel     context.CancelCauseFunc
}

// wants reports whether the reader has asked for an event, and may know of it.
func (r *reader) wants(e action.Event) bool {
	switch {
	case e.Kind == action.EventHalt:
		return true
	case r.only != "" && e.Computer != r.only, !r.actor.Reaches(e.Computer):
		return false
	case e.Kind == action.EventPresence: // Its pace would tell when the camera is on.
		return r.actor.Operator
	case e.Kind == action.EventSkill:
		return !r.screenOnly
	case e.Kind != action.EventEntry:
		return true
	case r.screenOnly:
		return r.work && e.Entry != nil && slices.Contains(workVerbs, e.Entry.Verb)
	}
	verb, err := action.Lookup(e.Entry.Verb)
	return r.actor.Operator || err != nil || !verb.Operator
}

// send never waits.
func (r *reader) send(e action.Event) {
	if !r.wants(e) {
		return
	}
	e.Time = time.Now()
	select {
	case r.queue <- e:
	default:
		r.cancel(action.Errorf(action.LimitExceeded, "the reader fell %d events behind", backlog).Then("connect again"))
	}
}

// sendHalt sends how the stop switch stands. It sends again if the switch has moved meanwhile, since that event may have come first.
func (r *reader) sendHalt(halted func() bool) {
	for {
		state := halted()
		r.send(action.Event{Kind: action.EventHalt, Halted: &state})
		if halted() == state {
			return
		}
	}
}

func (r *reader) sendScreen(sc *screen) {
	r.send(action.Event{Kind: action.EventScreen, Computer: sc.name, Screen: sc.state(r.actor.Person)})
}

func (s *Screens) follow(ctx context.Context, call *action.Call, request *action.EventsRequest) (*action.Reply, error) {
	r := &reader{
		only:       strings.ToLower(strings.TrimSpace(request.Only)),
		screenOnly: request.ScreenOnly,
		work:       request.Work,
		actor:      call.Actor,
		queue:      make(chan action.Event, backlog),
	}
	ctx, r.cancel = context.WithCancelCause(ctx)
	defer r.cancel(nil)
	unsubscribe := s.opts.Events.Subscribe(r.send)
	defer unsubscribe()
	s.mu.Lock()
	s.readers[r] = struct{}{}
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.readers, r)
	}()
	for _, name := range s.opts.Computers.Names() {
		if r.only == "" || r.only == name {
			// One that has just gone has an event of its own.
			s.update(name, r.sendScreen)
		}
	}
	r.sendHalt(s.opts.Halted)
	for out := json.NewEncoder(call.Streams.Out); ; {
		select {
		case e := <-r.queue:
			if err := out.Encode(e); err != nil {
				return nil, err
			}
		case <-ctx.Done():
			return ended(ctx)
		}
	}
}

// ended answers a stream whose context has ended. For one, its caller's leaving is no failure.
func ended(ctx context.Context) (*action.Reply, error) {
	if cause := context.Cause(ctx); !action.Is(cause, action.Cancelled) {
		return nil, cause
	}
	return &action.Reply{Result: action.Donef("The stream has ended.")}, nil
}
