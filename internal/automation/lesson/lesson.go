// Package lesson records how a job is done, by an agent or by a person on the
// shared screen, and turns a recording, or the end of the journal, into a skill.
package lesson

import (
	"context"
	"database/sql"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/journal"
	"github.com/cubicle-computer/cubicle/internal/screenshare"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// Computers is the fleet.
type Computers interface {
	// Born tells a computer from an earlier one of its name. It fails if there is none.
	Born(name string) (time.Time, error)
	Runs(name string) bool
	TakeStock(ctx context.Context, name string) ([]byte, error)
	ChangesSince(ctx context.Context, name string, stock []byte, room int) (*action.Diff, error)
}

// Options are the neighbours of [Lessons].
type Options struct {
	skill.Options
	Jobs      *dispatch.Jobs
	Computers Computers
	Screens   *screenshare.Screens
	Journal   *journal.Journal
	Skills    *skill.Library
}

// Lessons holds a home's lessons.
type Lessons struct {
	opts Options
	db   *sql.DB
	// ctx bounds the work that outlives a call.
	ctx    context.Context
	cancel context.CancelFunc

	// changing is held while a lesson's record is read, altered and written.
	changing sync.Mutex

	// recorders holds a *recorder for each lesson that records or is paused, by computer.
	recorders sync.Map
}

// Open opens a home's lessons. If their database is damaged, only the calls about them fail.
func Open(ctx context.Context, opts Options) *Lessons {
	l := &Lessons{opts: opts}
	l.db = store.OpenSideDatabase(ctx, filepath.Join(opts.Home, "lessons.db"), schema)
	l.ctx, l.cancel = context.WithCancel(context.WithoutCancel(ctx))
	return l
}

// Resume takes up the lessons that an earlier daemon left under way. The gate must be open.
func (l *Lessons) Resume(ctx context.Context) {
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

// Close writes what a person was in the middle of. The next daemon takes up a lesson that was being processed.
func (l *Lessons) Close() error {
	for _, rec := range l.recorders.Range {
		rec.(*recorder).stop()
	}
	l.cancel()
	return l.db.Close()
}

type (
	handler func(context.Context, *action.Call, *action.LessonRequest) (*action.LessonResult, error)
	// recordHandler also gets the lesson that the request is about.
	recordHandler func(context.Context, *action.Call, *record, *action.LessonRequest) (*action.LessonResult, error)
)

// Register gives the mux the handlers of [action.LessonVerb].
func (l *Lessons) Register(mux *dispatch.Mux) {
	handle := func(operation string, serve handler) {
		dispatch.Result(mux, func(ctx context.Context, call *action.Call, r *action.LessonRequest) (*action.LessonResult, error) {
			l.sweep(ctx)
			return serve(ctx, call, r)
		}, operation)
	}
	handle("lesson.save", l.saveRecent)
	handle("lesson.start", l.start)
	handle("lesson.list", l.list)
	handle("lesson.on", l.on)
	handle("lesson.note", l.withRecord(l.note))
	handle("lesson.pause", l.withRecord(l.pause))
	handle("lesson.resume", l.withRecord(l.resume))
	handle("lesson.finish", l.withRecord(l.finish))
	handle("lesson.discard", l.withRecord(l.discard))
	handle("lesson.draft", l.withRecord(l.draft))
	handle("lesson.get", l.withRecord(l.get))
	dispatch.Handle(mux, l.showFrame, "lesson.frame")
}

func (l *Lessons) withRecord(serve recordHandler) handler {
	return func(ctx context.Context, call *action.Call, r *action.LessonRequest) (*action.LessonResult, error) {
		found, err := l.find(ctx, call, r)
		if err != nil {
			return nil, err
		}
		return serve(ctx, call, found, r)
	}
}

// call makes a call as someone.
func (l *Lessons) call(ctx context.Context, actor action.Actor, request action.Request) (*action.Reply, error) {
	return l.opts.Do(ctx, &action.Call{Verb: action.VerbOf(request), Request: request, Actor: actor})
}

// reader makes a lesson's own reads. As a person it takes no late effect away from the agent.
var reader = action.Actor{Name: "lesson", Person: "lesson"}
