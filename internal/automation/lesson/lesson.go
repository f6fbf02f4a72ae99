// Package lesson records how a job is done, by an agent or by a person on the
// shared screen, and turns a recording, or the end of the journal, into a skill.
package lesson

import (
	"context"
	"database/sql"
	"log/slog"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/screenshare"
)

// Computers is the fleet.
type Computers interface {
	// Born tells a computer from an earlier one of its name. It fails if there is none.
	Born(name string) (time.Time, error)
	Runs(name string) bool
	TakeStock(ctx context.Context, name string) ([]byte, error)
	ChangesSince(ctx context.Context, name string, stock []byte, room int) (*action.Diff, error)
}

// Screens is where people give input, and see that it is recorded.
type Screens interface {
	Observe(computer string, observer screenshare.Observer)
	SetLesson(computer, id string)
	HandedOff(computer string) bool
}

// Journal is the record of all calls.
type Journal interface {
	List(ctx context.Context, computer string, before int64, limit int) ([]action.Entry, error)
}

// Options are the neighbours of [Lessons].
type Options struct {
	Home      string
	Computers Computers
	Screens   Screens
	Publish   func(action.Event)
	Journal   Journal
	// Gate takes every call that a lesson makes.
	Gate action.Handler
	// Made gives the versions of skills that were saved with a lesson's id, by that id.
	Made func(context.Context) (map[string][]action.SkillVersion, error)
	// Scrub takes secrets' values out of an entry's arguments and message.
	Scrub  func(*action.Entry)
	Limits action.Limits
}

// Lessons holds a home's lessons.
type Lessons struct {
	opts Options
	db   *sql.DB
	// broken is why the database could not be opened.
	broken error
	// ctx bounds the work that outlives a call.
	ctx        context.Context
	cancel     context.CancelFunc
	background sync.WaitGroup

	// changing is held while a lesson's record is read, altered and written.
	changing sync.Mutex
	mu       sync.Mutex
	// recorders holds the lessons that record or are paused, by computer.
	recorders map[string]*recorder
}

// Open opens a home's lessons. If that fails, only the calls about lessons do.
func Open(ctx context.Context, opts Options) *Lessons {
	l := &Lessons{opts: opts, recorders: map[string]*recorder{}}
	l.ctx, l.cancel = context.WithCancel(context.WithoutCancel(ctx))
	if l.broken = l.openStore(ctx); l.broken != nil {
		slog.Error("lessons are unusable", "error", l.broken)
	}
	return l
}

// Resume takes up the lessons that an earlier daemon left under way. The gate must be open.
func (l *Lessons) Resume(ctx context.Context) {
	if l.broken != nil {
		return
	}
	all, err := l.records(ctx)
	if err != nil {
		slog.Error("lessons were not taken up again", "error", err)
	}
	for _, r := range all {
		switch r.Status {
		case action.LessonRecording, action.LessonPaused:
			l.attach(r)
		case action.LessonProcessing:
			l.process(r)
		}
	}
}

// Close writes what a person was in the middle of, and ends the work in the background.
func (l *Lessons) Close() error {
	for _, rec := range l.attached() {
		rec.stop()
	}
	l.cancel()
	l.background.Wait()
	if l.broken != nil {
		return nil
	}
	return l.db.Close()
}

// Do answers [action.LessonVerb], once it has passed the gate.
func (l *Lessons) Do(ctx context.Context, call *action.Call) (*action.Reply, error) {
	r := call.Request.(*action.LessonRequest)
	if r.Action == "save" {
		return reply(l.saveRecent(ctx, call, r))
	}
	if l.broken != nil {
		return nil, action.Errorf(action.Unavailable, "lessons cannot be read: %v", l.broken).Then("the operator must mend lessons.db, or move it away and run `cubicle up`")
	}
	l.sweep(ctx)
	switch r.Action {
	case "start":
		return reply(l.start(ctx, call, r))
	case "list":
		return reply(l.list(ctx, call, r))
	case "on":
		return reply(l.on(ctx, action.ComputerOf(r)))
	}
	found, err := l.find(ctx, call, r)
	if err != nil {
		return nil, err
	}
	switch r.Action {
	case "note":
		return reply(l.note(ctx, call, found, r))
	case "pause", "resume":
		return reply(l.pause(ctx, call, found, r.Action == "pause"))
	case "finish":
		return reply(l.finish(ctx, call, found))
	case "discard":
		return reply(l.discard(ctx, call, found))
	case "draft":
		return reply(l.draft(ctx, call, found, r))
	case "frame":
		image, err := l.frame(ctx, found.ID, r.Frame)
		return &action.Reply{Result: &action.LessonResult{Lesson: &found.Lesson}, Image: image}, err
	}
	return reply(l.get(ctx, call, found, r.Offset))
}

func reply(result *action.LessonResult, err error) (*action.Reply, error) {
	if err != nil {
		return nil, err
	}
	return &action.Reply{Result: result}, nil
}

// ask makes a call as someone.
func (l *Lessons) ask(ctx context.Context, actor action.Actor, request action.Request) (*action.Reply, error) {
	return l.opts.Gate(ctx, &action.Call{Verb: action.VerbOf(request), Request: request, Actor: actor})
}

// onlooker makes a lesson's own reads. As a person it takes no late effect away from the agent.
var onlooker = action.Actor{Name: "lesson", Person: "lesson"}

// scrub takes secrets' values out of a text.
func (l *Lessons) scrub(text string) string {
	e := &action.Entry{Message: text}
	l.opts.Scrub(e)
	return e.Message
}
