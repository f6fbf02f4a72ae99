package screenshare

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// backlog is how many events may wait for one reader.
	backlog = 4096
)

// reader is one call of [action.Events].
type reader struct {
	only       string
	screenOnly bool
	work       bool
	actor      action.Actor
	queue      chan action.Event
	cancel     context.CancelCauseFunc
}

// send never waits.
func (r *reader) send(e action.Event) {
	work := r.work && e.Entry != nil && slices.Contains([]string{action.Exec.Name, action.WriteFile.Name, action.EditFile.Name}, e.Entry.Verb)
	if r.only != "" && e.Computer != r.only || r.screenOnly && !work && (e.Kind == action.EventEntry || e.Kind == action.EventSkill) {
		return
	}
	if e.Kind == action.EventPresence && !r.actor.Operator { // Its pace would tell when the camera is on.
		return
	}
	if e.Entry != nil && !r.actor.Operator {
		if verb, err := action.Lookup(e.Entry.Verb); err == nil && verb.Operator {
			return
		}
	}
	e.Time = time.Now()
	select {
	case r.queue <- e:
	default:
		r.cancel(action.Errorf(action.LimitExceeded, "the reader fell %d events behind", backlog).Then("connect again"))
	}
}

func (r *reader) sendScreen(sc *screen) {
	r.send(action.Event{Kind: action.EventScreen, Computer: sc.name, Screen: sc.state(r.actor.Person)})
}

// Publish tells the readers of an event. The caller must leave what it points to alone afterwards.
func (s *Screens) Publish(e action.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for r := range s.readers {
		r.send(e)
	}
}

func (s *Screens) follow(ctx context.Context, call *action.Call, request *action.EventsRequest) (*action.Reply, error) {
	r := &reader{only: strings.ToLower(strings.TrimSpace(request.Only)), screenOnly: request.ScreenOnly, work: request.Work, actor: call.Actor, queue: make(chan action.Event, backlog)}
	ctx, r.cancel = context.WithCancelCause(ctx)
	defer r.cancel(nil)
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
			_ = s.change(name, func(sc *screen) error {
				r.sendScreen(sc)
				return nil
			})
		}
	}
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
