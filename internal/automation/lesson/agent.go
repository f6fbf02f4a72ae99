package lesson

import (
	"context"
	"encoding/json"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Record returns a handler that records, in full, the actions on computers that have a lesson.
// It belongs behind the gate, and before secrets are filled in.
func (l *Lessons) Record(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		rec := l.recorderOn(action.ComputerOf(call.Request))
		if rec == nil || !replayable(call.Request) || !rec.ready(call) {
			return next(ctx, call)
		}
		entry := &action.Entry{Time: time.Now(), Verb: call.Verb.Name}
		entry.Arguments, _ = json.Marshal(call.Request) // The gate has encoded it already.
		l.opts.Scrub(&entry.Arguments)
		// An effect that is not waited for would leave the step with nothing to check.
		if after := action.AfterOf(call.Request); after != nil && call.Verb != action.Open {
			after.NoWait = false
		}
		reply, err := next(ctx, call)
		rec.recordCall(call, entry, reply, err)
		return reply, err
	}
}

// ready reports whether a call is to be recorded. One that is not on the screen ends what can be put down to the action before.
func (r *recorder) ready(call *action.Call) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.recording || !r.hasComputer() || r.onlyWatches(call) {
		return false
	}
	r.endTyping()
	if call.Op().Class != action.Read && (action.AfterOf(call.Request) == nil || r.last != nil && r.last.By == byPerson) {
		r.conclude(false)
		r.last = nil
	}
	return true
}

// onlyWatches reports whether a call is a wait while a person is at work. It is no step of theirs, and must not cut their text in two.
func (r *recorder) onlyWatches(call *action.Call) bool {
	return call.Verb == action.Wait && (r.person.typing != nil || r.person.press != nil || r.last != nil && r.last.By == byPerson)
}

func (r *recorder) recordCall(call *action.Call, entry *action.Entry, reply *action.Reply, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	onScreen := action.AfterOf(call.Request) != nil
	if err != nil || !r.recording || r.onlyWatches(call) {
		if onScreen {
			r.last = nil
		}
		return
	}
	entry.Target, entry.Effect, entry.Network = reply.Target, reply.Effect, reply.Network
	if reply.Seen != nil {
		entry.Seen = new(*reply.Seen)
		if r.last != nil && len(reply.Seen.Earlier) > 0 {
			r.last.amend(reply.Seen.Earlier)
			r.store(r.lastIndex, r.last)
		}
	}
	if output, ok := reply.Result.(*action.Output); ok {
		entry.SetOutput(output)
	}
	if m := momentOf(entry); m != nil {
		if onScreen {
			ctx, cancel := context.WithTimeout(r.ctx, lookLimit)
			defer cancel()
			m.Frame = r.keyframe(ctx)
		}
		for _, step := range m.recordable(reply) {
			r.add(step, onScreen && step.Note == "")
		}
	}
}
