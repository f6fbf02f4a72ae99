package lesson

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// changesBytes is the room that a digest has for what changed.
const changesBytes = 2500

// end stops a lesson that is under way, and gives it its next state.
func (l *Lessons) end(ctx context.Context, actor action.Actor, r *record, status string) (*record, error) {
	rec, _ := l.recorderOf(r)
	if rec != nil {
		rec.stop()
		defer l.detach(rec)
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

func (l *Lessons) finish(ctx context.Context, call *action.Call, r *record) (*action.LessonResult, error) {
	if r.Status == action.LessonReady {
		return l.get(ctx, call, r, 0)
	}
	r, err := l.end(ctx, call.Actor, r, action.LessonProcessing)
	if err != nil {
		return nil, err
	}
	waiting := ctx
	if call.Budget.Patience > 0 {
		var cancel context.CancelFunc
		waiting, cancel = context.WithTimeout(ctx, call.Budget.Patience/2)
		defer cancel()
	}
	select {
	case <-l.process(r):
	case <-waiting.Done():
	}
	if r, err = l.record(ctx, r.ID); err != nil {
		return nil, err
	}
	return l.get(ctx, call, r, 0)
}

// process finds what a finished lesson changed. The next daemon takes up one that is cut short.
func (l *Lessons) process(r *record) <-chan struct{} {
	done := make(chan struct{})
	l.background.Go(func() {
		defer close(done)
		var stock []byte
		var changes *action.Diff
		err := l.db.QueryRowContext(l.ctx, "SELECT stock FROM lessons WHERE id = ?", r.ID).Scan(&stock)
		if born, missing := l.opts.Computers.Born(r.Computer); missing != nil || !born.Equal(r.Born) {
			err = errors.New("the computer was destroyed during the lesson")
		} else if err == nil && len(stock) > 0 {
			changes, err = l.opts.Computers.ChangesSince(l.ctx, r.Computer, stock, changesBytes)
		}
		moments, unread := l.moments(l.ctx, r.ID)
		if l.ctx.Err() != nil {
			return
		}
		if _, err := l.change(l.ctx, r.ID, func(r *record) error {
			if r.Status != action.LessonProcessing {
				return nil
			}
			if r.Status, r.Changes = action.LessonReady, l.scrubChanges(changes); err != nil {
				r.Warnings = append(r.Warnings, notCompared(err))
			}
			if unread != nil {
				r.Status, r.Problem = action.LessonFailed, fmt.Sprintf("Its steps cannot be read: %v.", unread)
			} else if len(moments) == 0 {
				r.Status, r.Problem = action.LessonFailed, "Nothing was recorded."
			}
			_, err := l.db.ExecContext(l.ctx, "UPDATE lessons SET stock = NULL WHERE id = ?", r.ID)
			return err
		}); err != nil {
			slog.Error("a lesson was not finished", "lesson", r.ID, "error", err)
		}
	})
	return done
}

func (l *Lessons) scrubChanges(changes *action.Diff) *action.Diff {
	if changes != nil {
		for i, d := range changes.Files {
			changes.Files[i].Name, changes.Files[i].Detail = l.scrub(d.Name), l.scrub(d.Detail)
		}
	}
	return changes
}

func (l *Lessons) discard(ctx context.Context, call *action.Call, r *record) (*action.LessonResult, error) {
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
	for _, rec := range l.attached() {
		if rec.hasComputer() {
			continue
		}
		r := &record{Lesson: action.Lesson{ID: rec.id, Computer: rec.computer}}
		if r, err := l.end(ctx, onlooker, r, action.LessonProcessing); err == nil {
			<-l.process(r)
		}
	}
}
