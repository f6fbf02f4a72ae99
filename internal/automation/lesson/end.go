package lesson

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// changesBytes is the room that a digest has for what changed.
const changesBytes = 2500

// end stops a lesson that is under way, and gives it its next state.
func (l *Lessons) end(ctx context.Context, actor action.Actor, r *record, status string) (*record, error) {
	rec, _ := l.recorderOf(r)
	if rec != nil {
		rec.stop()
		defer l.detach(rec)
		l.handBack(ctx, actor, r)
	}
	return l.change(ctx, r.ID, func(r *record) error {
		if r.Status == action.LessonRecording {
			l.stopFilm(ctx, actor, r)
		}
		if r.underWay() {
			r.Ended, r.Problem = time.Now(), ""
		} else if status != action.LessonDiscarded {
			return ended(r)
		}
		r.Status = status
		return nil
	})
}

// handBack frees the screen that a person took to teach, if one who may do that has ended the lesson.
func (l *Lessons) handBack(ctx context.Context, actor action.Actor, r *record) {
	if r.Mode != "human" || actor.Person == "" && !actor.Operator || l.opts.Screens.HandedOff(r.Computer) {
		return
	}
	// Another person's hold stays, unless the owner asks.
	_, _ = l.call(ctx, actor, &action.ConsoleRequest{Action: "release", On: action.On{Computer: r.Computer}})
}

func (l *Lessons) finish(ctx context.Context, call *action.Call, r *record, request *action.LessonRequest) (*action.LessonResult, error) {
	if r.Status == action.LessonReady {
		return l.get(ctx, call, r, request)
	}
	r, err := l.end(ctx, call.Actor, r, action.LessonProcessing)
	if err != nil {
		return nil, err
	}
	_ = l.process(r).Await(ctx, call.Budget.Patience/2, call.Report) // The lesson's status says how far it has got.
	r, err = l.record(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	return l.get(ctx, call, r, request)
}

// process starts the job that finds what a finished lesson changed. The next daemon takes up one that is cut short.
func (l *Lessons) process(r *record) *dispatch.Job {
	return l.opts.Jobs.Start(l.ctx, dispatch.JobSpec{ID: r.ID, Computer: r.Computer}, func(ctx context.Context, _ *dispatch.Job) (*action.WaitResult, error) {
		changes, uncompared := l.changesOf(ctx, r)
		moments, unread := l.moments(ctx, r.ID)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		_, err := l.change(ctx, r.ID, func(r *record) error {
			if r.Status != action.LessonProcessing {
				return nil
			}
			r.Status, r.Changes = action.LessonReady, l.scrubChanges(changes)
			if uncompared != nil {
				r.Warnings = append(r.Warnings, notCompared(uncompared))
			}
			if unread != nil {
				r.Status, r.Problem = action.LessonFailed, fmt.Sprintf("Its steps cannot be read: %v.", unread)
			} else if len(moments) == 0 {
				r.Status, r.Problem = action.LessonFailed, "Nothing was recorded."
			}
			return l.write("UPDATE lessons SET stock = NULL WHERE id = ?", r.ID)
		})
		if err != nil {
			slog.Error("a lesson was not finished", "lesson", r.ID, "error", err)
		}
		return nil, err
	})
}

// changesOf compares a lesson's computer with what it held at the start. It returns nil if that was not recorded.
func (l *Lessons) changesOf(ctx context.Context, r *record) (*action.Diff, error) {
	born, err := l.opts.Computers.Born(r.Computer)
	if err != nil || !born.Equal(r.Born) {
		return nil, errors.New("the computer was destroyed during the lesson")
	}
	var stock []byte
	err = l.db.QueryRowContext(ctx, "SELECT stock FROM lessons WHERE id = ?", r.ID).Scan(&stock)
	if err != nil || len(stock) == 0 {
		return nil, err
	}
	return l.opts.Computers.ChangesSince(ctx, r.Computer, stock, changesBytes)
}

func (l *Lessons) scrubChanges(changes *action.Diff) *action.Diff {
	if changes != nil {
		for i, d := range changes.Files {
			changes.Files[i].Name, changes.Files[i].Detail = l.opts.Scrubbed(d.Name), l.opts.Scrubbed(d.Detail)
		}
	}
	return changes
}

func (l *Lessons) discard(ctx context.Context, call *action.Call, r *record, _ *action.LessonRequest) (*action.LessonResult, error) {
	r, err := l.end(ctx, call.Actor, r, action.LessonDiscarded)
	if err != nil {
		return nil, err
	}
	result := &action.LessonResult{Lesson: &r.Lesson, Summary: "Its steps, notes and keyframes are deleted."}
	if len(r.Videos) > 0 {
		result.Summary += " Its video stays in the computer: " + strings.Join(r.Videos, ", ") + "."
	}
	return result, l.forget(ctx, r.ID)
}

// sweep finishes the lessons whose computers are gone.
func (l *Lessons) sweep(ctx context.Context) {
	for _, found := range l.recorders.Range {
		rec := found.(*recorder)
		if rec.hasComputer() {
			continue
		}
		r := &record{Lesson: action.Lesson{ID: rec.id, Computer: rec.computer}}
		if r, err := l.end(ctx, reader, r, action.LessonProcessing); err == nil {
			<-l.process(r).Done()
		}
	}
}
