package lesson

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/store"
)

var schema = store.Schema{Migrations: []string{`
	CREATE TABLE lessons (id TEXT PRIMARY KEY, record TEXT NOT NULL, stock BLOB) STRICT;
	CREATE TABLE moments (lesson TEXT NOT NULL, n INTEGER NOT NULL, moment TEXT NOT NULL, PRIMARY KEY (lesson, n)) STRICT;
	CREATE TABLE frames (lesson TEXT NOT NULL, n INTEGER NOT NULL, image TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (lesson, n)) STRICT`,
}}

// record is all that is stored of a lesson but its moments and keyframes.
type record struct {
	action.Lesson
	Born        time.Time          `json:"born"`
	Environment action.Environment `json:"environment"`
	// Films says that a video was asked for.
	Films      bool         `json:"films,omitempty"`
	FirstFrame int          `json:"first_frame,omitempty"`
	Changes    *action.Diff `json:"changes,omitempty"`
	Warnings   []string     `json:"warnings,omitempty"`
}

func (r *record) underWay() bool {
	return r.Status == action.LessonRecording || r.Status == action.LessonPaused
}

// records returns the latest first.
func (l *Lessons) records(ctx context.Context) ([]*record, error) {
	return store.Records[record](ctx, l.db, "SELECT record FROM lessons ORDER BY rowid DESC")
}

func (l *Lessons) record(ctx context.Context, id string) (*record, error) {
	found, err := store.Record[record](ctx, l.db, "SELECT record FROM lessons WHERE id = ?", id)
	if found == nil {
		return nil, cmp.Or(err, noLesson(id))
	}
	return found, nil
}

func noLesson(id string) error {
	return action.Errorf(action.NotFound, "there is no lesson %s", action.Quote(action.Shorten(id, 40))).Then("list the lessons")
}

func (l *Lessons) moments(ctx context.Context, id string) ([]*moment, error) {
	return store.Records[moment](ctx, l.db, "SELECT moment FROM moments WHERE lesson = ? ORDER BY n", id)
}

// write runs a statement without its call's context: what has happened is stored even if that is cancelled.
func (l *Lessons) write(statement string, args ...any) error {
	_, err := l.db.ExecContext(context.Background(), statement, args...)
	return err
}

func (l *Lessons) put(r *record) error {
	err := l.write("INSERT INTO lessons (id, record) VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET record = ?2", r.ID, store.JSON(r))
	l.announce(r.Computer, r.ID)
	return err
}

// announce makes consoles read a lesson again. So it follows each change, to the record or to which lesson is on a computer.
func (l *Lessons) announce(computer, id string) {
	l.opts.Events.Publish(action.Event{Kind: action.EventSkill, Computer: computer, Text: id})
}

// change alters a lesson's record, and returns it as it then is.
func (l *Lessons) change(ctx context.Context, id string, alter func(*record) error) (*record, error) {
	l.changing.Lock()
	defer l.changing.Unlock()
	r, err := l.record(context.WithoutCancel(ctx), id)
	if err != nil {
		return nil, err
	}
	if err := alter(r); err != nil {
		return nil, err
	}
	return r, l.put(r)
}

// putFrame returns the keyframe's number.
func (l *Lessons) putFrame(id string, image action.Image) (n int, err error) {
	data := image.Data
	image.Data, image.Source = nil, nil
	err = l.db.QueryRowContext(context.Background(),
		"INSERT INTO frames SELECT ?1, coalesce(max(n), 0) + 1, ?2, ?3 FROM frames WHERE lesson = ?1 RETURNING n", id, store.JSON(image), data).Scan(&n)
	return n, err
}

func (l *Lessons) frame(ctx context.Context, id string, n int) (*action.Image, error) {
	image := &action.Image{}
	err := l.db.QueryRowContext(ctx, "SELECT image, data FROM frames WHERE lesson = ? AND n = ?", id, n).Scan(store.JSON(image), &image.Data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, action.Errorf(action.NotFound, "lesson %s has no keyframe %d", id, n).Then("its digest gives each step's frame")
	}
	return image, err
}

// forget drops all that a lesson has recorded.
func (l *Lessons) forget(ctx context.Context, id string) error {
	_, err := l.db.ExecContext(ctx, `PRAGMA secure_delete = ON; DELETE FROM moments WHERE lesson = ?1; DELETE FROM frames WHERE lesson = ?1;
		UPDATE lessons SET stock = NULL WHERE id = ?1`, id)
	return err
}
