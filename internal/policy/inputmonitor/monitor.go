// Package inputmonitor is the daemon's side of the input monitor. It asks a person before each start, ends the
// monitor with their leave, and keeps the events in a ring in memory, which only the verb's read gives out.
package inputmonitor

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
	"github.com/cubicle-computer/cubicle/internal/screenshare"
)

// Computers reaches guests.
type Computers interface {
	// Born tells a computer from an earlier one of its name.
	Born(name string) (time.Time, error)
	Runs(name string) bool
	// Running passes a call to a computer that runs.
	Running(context.Context, *action.Call) (*action.Reply, error)
}

// Options are the monitors' switch and neighbours.
type Options struct {
	Enabled   bool
	Calls     *dispatch.Calls
	Desk      *approval.Desk
	Computers Computers
	// Screens refuses a read during a private hand-off.
	Screens *screenshare.Screens
}

// Monitors holds each computer's latest monitor.
type Monitors struct {
	opts    Options
	life    context.Context
	close   context.CancelCauseFunc
	running sync.WaitGroup

	mu       sync.Mutex
	sessions map[string]*session
}

// New makes Monitors of which none runs.
func New(opts Options) *Monitors {
	m := &Monitors{opts: opts, sessions: map[string]*session{}}
	m.life, m.close = context.WithCancelCause(context.Background())
	return m
}

// Close ends every monitor.
func (m *Monitors) Close() {
	m.close(errors.New("the daemon was shut down"))
	m.running.Wait()
}

// Register serves the verb monitor.
func (m *Monitors) Register(mux *dispatch.Mux) { dispatch.Handle(mux, m.serve) }

func (m *Monitors) serve(ctx context.Context, call *action.Call, r *action.MonitorRequest) (*action.Reply, error) {
	if !m.opts.Enabled && !call.Actor.Allowed.Monitor {
		return nil, action.Errorf(action.Denied, "the input monitor is not enabled").Then("only the operator can enable it, with the setting enable_input_monitor")
	}
	s := m.find(action.ComputerOf(r))
	if r.Action == "start" {
		var err error
		if s, err = m.start(ctx, call, r); err != nil {
			return nil, err
		}
	}
	reply := &action.Reply{Result: &action.MonitorResult{}}
	if s == nil {
		return reply, nil
	}
	var events []action.InputEvent
	switch r.Action {
	case "stop":
		s.catchUp(ctx)
		s.end(errors.New("it was stopped"))
		<-s.done
	case "clear":
		s.catchUp(ctx)
		s.clear()
	case "read":
		s.catchUp(ctx)
		var cut bool
		if events, cut = s.read(cmp.Or(r.Limit, 100), r.Flush, action.DefaultLimits.TextBytes(call.Budget)); cut {
			reply.Notef("[Only %d fit. With flush, read gives the oldest and removes them, so that repeated reads give all.]", len(events))
		}
	}
	result := s.status()
	if until, _ := m.opts.Desk.Approved(action.ComputerOf(r)); result.Running && s.underApproval && until.Before(result.Until) {
		result.Until = until
	}
	result.Events, reply.Result = events, result
	return reply, nil
}

// find returns a computer's monitor, or nil. It forgets those of computers that are gone.
func (m *Monitors) find(computer string) *session {
	m.mu.Lock()
	defer m.mu.Unlock()
	for name, s := range m.sessions {
		if born, err := m.opts.Computers.Born(name); err != nil || !born.Equal(s.born) {
			s.end(errors.New("its computer is gone"))
			delete(m.sessions, name)
		}
	}
	return m.sessions[computer]
}
