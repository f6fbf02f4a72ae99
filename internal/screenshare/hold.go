package screenshare

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Admit is the gate's question: may this call go on, given who holds the screen? If so, leave gets its reply, or nil.
func (s *Screens) Admit(ctx context.Context, call *action.Call) (leave func(*action.Reply), _ error) {
	op, name := call.Op(), call.Computer()
	if name == "" || op.Is(action.Blind) {
		return func(*action.Reply) {}, nil
	}
	var admitted *screen
	var refusal error
	// Whether there is such a computer is for the fleet to say.
	s.update(name, func(sc *screen) {
		admitted, refusal = sc, sc.refuses(op, call.Actor)
		if refusal == nil && drives(op, call.Actor) {
			sc.renew(call.Actor)
			s.present(sc, call)
		}
	})
	if refusal != nil {
		return nil, refusal
	}
	if err := s.wipeBefore(ctx, call); err != nil {
		return nil, err
	}
	return func(reply *action.Reply) {
		if admitted == nil || reply == nil || call.Actor.Person != "" || op.Class == action.Read || call.Verb.Streams {
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		reply.Notes = append(reply.Notes, admitted.news...)
		admitted.news = nil
	}, nil
}

// drives reports whether a call works the screen as an agent does. What a person's link may send, the clipboard, does not.
func drives(op *action.Op, actor action.Actor) bool {
	return op.Class == action.Input && (actor.Person == "" || !op.Is(action.ControlLink))
}

func (sc *screen) refuses(op *action.Op, actor action.Actor) error {
	switch {
	case sc.heldBy(actor.Person):
		return nil
	case sc.private():
		return sc.busy("a private hand-off is under way, so nothing of this computer can be seen or changed")
	case op.Class != action.Input, !drives(op, actor) && sc.Holder.Person == "":
		return nil
	case sc.Handoff != nil:
		return sc.busy("the screen is handed off to a person, so no input was sent; commands and files still work")
	case sc.human():
		return sc.busy(fmt.Sprintf("a person, %s, holds the screen, so no input was sent; commands and files still work", action.Quote(sc.Holder.Name)))
	}
	return nil
}

func (sc *screen) busy(why string) error {
	job := action.ScreenJob
	if sc.Handoff != nil {
		job = sc.Handoff.Job
	}
	return action.Errorf(action.HumanInControl, "%s", why).Then("call wait with until=job and job=%s", job)
}

func (sc *screen) renew(agent action.Actor) {
	if !sc.human() {
		sc.agent, sc.agentUntil = cmp.Or(action.Shorten(agent.Name, 80), "agent"), time.Now().Add(agentHold)
	}
}

// present has a call's input shown to those who watch.
func (s *Screens) present(sc *screen, call *action.Call) {
	if len(sc.viewers) == 0 {
		return
	}
	call.Pace = cmp.Or(sc.Pace, action.PaceFast)
	call.Show = func(g action.Gesture) {
		g.Kind, g.Text = action.Shorten(g.Kind, 20), action.Shorten(g.Text, 2*action.GestureCharacters)
		s.opts.Events.Publish(action.Event{Kind: action.EventGesture, Computer: sc.name, Gesture: &g})
	}
}

// interrupt ends the calls under way that would be refused now, and the agent's hold.
func (s *Screens) interrupt(sc *screen) {
	s.opts.Calls.Cancel(func(r *dispatch.Running) error {
		// A command may be hours of work, and could as well have been started in the background.
		onScreen := !r.Op.Is(action.Blind) && (r.Op.Class == action.Input || r.Op.Class == action.Read)
		if r.Computer != sc.name || !onScreen || sc.refuses(r.Op, r.Call.Actor) == nil {
			return nil
		}
		return sc.busy("a person took the screen during the call, which was cut short and may be partly done")
	})
	if sc.agent != "" && s.ctx.Err() == nil {
		s.background.Go(func() { s.opts.Computers.LetGo(s.ctx, sc.name) })
	}
	sc.agent = ""
}

func (s *Screens) take(sc *screen, actor action.Actor, name string) error {
	if actor.Person == "" {
		if sc.human() {
			return sc.busy("a person holds the screen, and only they can give it up")
		}
		sc.renew(actor)
		return nil
	}
	// One who is there, or has only just lost the connection to a private screen, keeps it.
	if other := sc.Holder; other.Person != "" && other.Person != actor.Person && !actor.Operator && (sc.until.IsZero() || sc.private()) {
		return action.Errorf(action.HumanInControl, "%s holds the screen", action.Quote(other.Name)).
			Then("ask them to hand it back; the owner can take it from anyone")
	}
	if sc.heldBy(actor.Person) {
		name = cmp.Or(name, sc.Holder.Name)
	}
	sc.Holder, sc.until = holderOf(actor, cmp.Or(name, actor.Name)), time.Time{}
	s.interrupt(sc)
	return nil
}

// touch is a person's press of a key or button. It reports whether the screen is theirs.
func (s *Screens) touch(sc *screen, actor action.Actor) bool {
	if !sc.open(actor.Person) {
		return false
	}
	if sc.Holder.Person == "" {
		sc.Holder = holderOf(actor, actor.Name)
		sc.Holder.Brief = sc.Handoff == nil
		s.interrupt(sc)
	}
	if sc.Holder.Brief {
		sc.until = time.Now().Add(touchHold)
	}
	return true
}

// open reports whether a person could use the screen without taking it from anyone.
func (sc *screen) open(person string) bool {
	return sc.heldBy(person) || sc.Holder.Person == "" && sc.agent == ""
}

func (sc *screen) release(actor action.Actor, note string) error {
	switch mayAnswer := actor.Person != "" || actor.Operator; {
	case !sc.human():
		sc.agent = ""
	case mayAnswer && (sc.Holder.Person == "" || sc.heldBy(actor.Person) || actor.Operator):
		by := actor.Name
		if sc.heldBy(actor.Person) {
			by = sc.Holder.Name
		}
		if sc.Handoff == nil && note != "" {
			sc.tell("A person, %s, had the screen, and left a note: %s", action.Quote(by), action.Quote(note))
		}
		sc.free(action.Handback{Done: true, By: by, Note: note})
	case sc.Holder.Person == "": // Nobody has come, so the agent may withdraw its request.
		sc.free(action.Handback{})
	default:
		return sc.busy(action.Quote(sc.Holder.Name) + " holds the screen, and only they or the owner can hand it back")
	}
	return nil
}

// free ends people's hold of the screen.
func (sc *screen) free(back action.Handback) {
	// A touch in passing does not wipe out an answer that the agent has yet to fetch.
	if !sc.Holder.Brief || back.Done {
		sc.Back, sc.BackJob = back, ""
		if sc.Handoff != nil {
			sc.BackJob = sc.Handoff.Job
		}
	}
	sc.Pasted = sc.Pasted || sc.private()
	sc.Holder, sc.Handoff, sc.until = holder{}, nil, time.Time{}
	close(sc.freed)
	sc.freed = make(chan struct{})
}

// wish sets the pace, visible mode or the care.
func (sc *screen) wish(actor action.Actor, what, value string) {
	switch what {
	case "pace":
		sc.Pace = value
		return
	case "visible":
		sc.Visible = value == "on"
	case "care":
		sc.Care = value
	}
	if actor.Person != "" {
		sc.tell("The person who watches has set %s to %s: %s.", what, value, wishes[value])
	}
}

var wishes = map[string]string{
	"on":       "do each step on the screen, not through commands",
	"off":      "use commands again where they are quicker",
	"quick":    "check only what you must",
	"balanced": "check your work as usual",
	"careful":  "check the result of each step before the next",
}

func (sc *screen) tell(format string, args ...any) {
	const most = 4
	sc.news = append(sc.news[max(0, len(sc.news)-most+1):], fmt.Sprintf(format, args...))
}
