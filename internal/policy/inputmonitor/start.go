package inputmonitor

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const question = "record all the keys that you press there, and your clicks, under a banner that says so"

var errRunning = action.Errorf(action.Exists, "the input monitor is on already").Then("read it, or stop it first")

// start asks a person, and returns once the banner is up and the hook is in.
func (m *Monitors) start(ctx context.Context, call *action.Call, r *action.MonitorRequest) (*session, error) {
	computer := action.ComputerOf(r)
	born, err := m.opts.Computers.Born(computer)
	switch s := m.find(computer); {
	case err != nil:
		return nil, err
	case !m.opts.Computers.Runs(computer):
		return nil, action.Errorf(action.NotReady, "computer %s is not running", computer).Then("start it, or look at it, and call again")
	case s != nil && s.status().Running:
		return nil, errRunning
	}
	permit, until, err := m.opts.Desk.Ask(ctx, call, question, r.Minutes)
	if err != nil {
		return nil, err
	}
	approved, _ := m.opts.Desk.Approved(computer)
	s := &session{born: born, until: until, underApproval: !approved.IsZero(), done: make(chan struct{}), beat: make(chan struct{}),
		ring: ring{size: cmp.Or(r.MaxBuffer, action.MonitorBuffer)}}
	life, end := context.WithCancelCause(permit)
	s.end = end
	begun := s.beat

	m.mu.Lock()
	if earlier := m.sessions[computer]; earlier != nil && earlier.status().Running {
		m.mu.Unlock()
		end(nil)
		return nil, errRunning
	}
	m.sessions[computer] = s
	m.running.Go(func() { m.run(life, s, call.Actor, r) })
	m.mu.Unlock()

	select {
	case <-begun:
		return s, nil
	case <-s.done:
		return nil, s.failure
	case <-ctx.Done():
		end(errors.New("its start was cut short"))
		return nil, context.Cause(ctx)
	}
}

// run holds the guest's call open. The guest removes its hook when that ends, for whatever reason.
func (m *Monitors) run(life context.Context, s *session, actor action.Actor, r *action.MonitorRequest) {
	defer context.AfterFunc(m.life, func() { s.end(context.Cause(m.life)) })()
	call := &action.Call{Verb: link.Monitor, Actor: actor, Streams: &action.Streams{Out: s},
		Request: &link.MonitorRequest{Reading: action.Reading{On: r.On}, Limit: action.Seconds(time.Until(s.until).Seconds()), Releases: r.IncludeRelease}}
	var reply *action.Reply
	// As a call under way, it ends when a private hand-off begins.
	ctx, untrack := m.opts.Calls.Enter(life, dispatch.Running{Call: call, Op: call.Op(), Computer: call.Computer()})
	defer untrack()
	leave, err := m.opts.Screens.Admit(ctx, call)
	if err == nil {
		reply, err = m.opts.Computers.Running(ctx, call)
		leave(nil)
	}
	if life.Err() != nil {
		err = context.Cause(life)
	} else if err == nil {
		err = errors.New(action.Shorten(reply.Result.Text(), 200))
	}
	s.end(err)
	s.finish(err)
}

// why says in a few words what has ended a monitor.
func why(err error) string {
	switch e := action.AsError(err); e.Code {
	case action.ApprovalRequired:
		return "its approval ended"
	case action.Halted, action.Failsafe:
		return "the stop switch was thrown"
	case action.HumanInControl:
		return "a private hand-off began"
	case action.Unavailable:
		return "the link to the computer was lost"
	default:
		return e.Message
	}
}
