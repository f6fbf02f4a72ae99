// Package screenshare shares computers' screens between agents and people: who may
// drive, hand-offs, the picture, and news of all that happens.
package screenshare

import (
	"context"
	"database/sql"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Computers is the fleet.
type Computers interface {
	// Born tells a computer from an earlier one of its name. It fails if there is none.
	Born(name string) (time.Time, error)
	Runs(name string) bool
	// Running passes a call to a computer that runs, and starts none.
	Running(ctx context.Context, call *action.Call) (*action.Reply, error)
	Names() []string
	LetGo(ctx context.Context, name string)
}

// Credentials are the links and sessions with which people come.
type Credentials interface {
	// Bind returns a context that also ends with a credential. It fails if that has ended.
	Bind(ctx context.Context, id string) (_ context.Context, release func(), _ error)
	End(ctx context.Context, ids ...string)
}

// Options are the neighbours and settings of [Screens].
type Options struct {
	Home        string
	Computers   Computers
	Credentials Credentials
	Calls       *dispatch.Calls
	Events      *dispatch.Events
	// Gate takes the calls that a hand-off makes for its caller: to start the computer, and for a link.
	Gate action.Handler
	// Halted reports whether the stop switch is thrown.
	Halted func() bool
	// Held, if set, reports whether a screen takes input from the owner alone.
	Held func(computer string) bool
	// Webhook, if set, hears of each hand-off.
	Webhook string
}

// Screens holds the state of every computer's screen.
type Screens struct {
	opts Options
	db   *sql.DB
	// ctx bounds the work that outlives a call.
	ctx         context.Context
	cancel      context.CancelFunc
	background  sync.WaitGroup
	unsubscribe func()

	mu      sync.Mutex
	screens map[string]*screen
	readers map[*reader]struct{}
}

// Open loads the hand-offs and holds that an earlier daemon left.
func Open(ctx context.Context, opts Options) *Screens {
	s := &Screens{opts: opts, screens: map[string]*screen{}, readers: map[*reader]struct{}{}}
	s.ctx, s.cancel = context.WithCancel(context.WithoutCancel(ctx))
	s.load(ctx)
	s.unsubscribe = opts.Events.Subscribe(func(e action.Event) {
		if e.Kind == action.EventComputer {
			go s.refresh(e.Computer) // The fleet may hold its lock, and the computer may be gone.
		}
	})
	return s
}

// Close ends the videos and the timers. No call may be under way.
func (s *Screens) Close() error {
	s.unsubscribe()
	s.mu.Lock()
	s.cancel()
	for _, sc := range s.screens {
		sc.timer.Stop()
		sc.unbind()
	}
	s.mu.Unlock()
	s.background.Wait()
	return s.db.Close()
}

// Register serves the operations on a shared screen.
func (s *Screens) Register(mux *dispatch.Mux) {
	dispatch.Result(mux, s.console, "console.status", "console.take", "console.release", "console.pace", "console.visible", "console.care", "console.desktop")
	dispatch.Result(mux, s.handOff, "console.handoff")
	dispatch.Result(mux, s.record, "console.record")
	dispatch.Result(mux, func(_ context.Context, call *action.Call, r *action.ConsoleRequest) (*action.ConsoleResult, error) {
		return &action.ConsoleResult{Summary: s.say(call.Computer(), r.Note)}, nil
	}, "console.say")
	dispatch.Result(mux, func(_ context.Context, call *action.Call, r *action.SayRequest) (*action.Done, error) {
		return &action.Done{Summary: s.say(call.Computer(), r.Text)}, nil
	})
	dispatch.Handle(mux, s.watch)
	dispatch.Handle(mux, s.follow)
	dispatch.Handle(mux, s.awaitHandback, "wait.handoff")
	mux.Handle(s.opts.Computers.Running, "sound", "thumbnail")
}

// console reads or changes the state of a screen.
func (s *Screens) console(ctx context.Context, call *action.Call, r *action.ConsoleRequest) (*action.ConsoleResult, error) {
	name := action.ComputerOf(r)
	if r.Action == "take" {
		// Whoever takes a sleeping computer wants it awake. If that is refused, the hold still counts.
		_ = s.wake(ctx, call)
	}
	result := &action.ConsoleResult{}
	return result, s.change(name, func(sc *screen) (err error) {
		switch r.Action {
		case "take":
			err = s.take(sc, call.Actor, r.Name)
		case "release":
			err = sc.release(call.Actor, r.Note)
		case "desktop":
			sc.Desktop = r.Mode
		case "pace", "visible", "care":
			sc.wish(call.Actor, r.Action, r.Mode)
		}
		result.Screen = sc.state(call.Actor.Person)
		return err
	})
}

// wake starts the computer of a call, unless it runs.
func (s *Screens) wake(ctx context.Context, call *action.Call) error {
	on := action.On{Computer: action.ComputerOf(call.Request)}
	if s.opts.Computers.Runs(on.Computer) {
		return nil
	}
	actor := call.Actor
	if actor.Grant != nil { // A link may not start a computer by itself.
		actor.Grant = &action.Grant{ID: actor.Grant.ID, Scope: action.ScopeUse, Computers: actor.Grant.Computers}
	}
	_, err := s.opts.Gate(ctx, &action.Call{Verb: action.ComputerVerb, Request: &action.ComputerRequest{Action: "start", On: on},
		Actor: actor, Budget: call.Budget, Progress: call.Progress})
	return err
}

func (s *Screens) say(computer, text string) string {
	// Narration needs no computer, and starts none.
	s.update(computer, func(sc *screen) { sc.said = text })
	s.opts.Events.Publish(action.Event{Kind: action.EventSay, Computer: computer, Text: text})
	return "Said " + action.Quote(text) + "."
}

// SetLesson shows that a lesson is being recorded on a computer, or with an empty id that none is.
func (s *Screens) SetLesson(computer, id string) {
	s.update(computer, func(sc *screen) { sc.lesson = id })
}
