// Package journal records every call: who made it, what it asked, and what came of it.
package journal

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"iter"
	"log/slog"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// The journal has a file of its own, so that its loss or damage costs no computer.
// There is no index: each would add a page to every commit, and reading is rare.
var schema = store.Schema{Migrations: []string{`
	CREATE TABLE entries (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, computer TEXT NOT NULL, entry TEXT NOT NULL) STRICT`,
	// Earlier entries said only in their message that a command had failed, or went on as a job.
	`UPDATE entries SET entry = CASE
		WHEN entry ->> 'message' LIKE 'running %' THEN json_set(entry, '$.job', substr(entry ->> 'message', 9))
		ELSE json_set(entry, '$.failed', json('true')) END
	WHERE CASE WHEN json_valid(entry) THEN
		entry ->> 'verb' = 'exec' AND entry ->> 'outcome' = 'ok' AND (entry ->> 'message') || ' ' NOT LIKE 'exit code 0 %' END`,
}}

// Retention bounds what is kept for each computer, frames included.
type Retention struct {
	Age   time.Duration
	Bytes int64
}

// Journal is the record of one home.
type Journal struct {
	frames string
	keep   Retention
	db     *sql.DB
	put    *sql.Stmt
	// broken is why the journal could not be opened.
	broken error
	// firstID is the first id of this run. An earlier entry that is still open never ended.
	firstID int64
	lastID  atomic.Int64

	// tell hears of each finished entry. Only the queue's tasks touch it.
	tell       func(*action.Entry)
	queue      chan func()
	closed     chan struct{}
	background sync.WaitGroup
	// unpruned counts the bytes written since the last pruning, which was at prunedAt.
	unpruned, prunedAt atomic.Int64
	pruning            atomic.Bool
}

// Open opens a home's journal. If that fails it still returns a Journal, whose
// Begin and List give the cause, since computers must be stoppable without one.
func Open(ctx context.Context, home string, keep Retention) *Journal {
	j := &Journal{frames: filepath.Join(home, "frames"), keep: keep, queue: make(chan func(), 256), closed: make(chan struct{})}
	if j.broken = j.open(ctx, filepath.Join(home, "journal.db")); j.broken != nil {
		slog.Error("the journal is unusable, so changes will be refused", "error", j.broken)
		return j
	}
	j.background.Go(j.work)
	return j
}

func (j *Journal) open(ctx context.Context, path string) (err error) {
	if j.db, err = store.OpenDatabase(ctx, path, schema); err != nil {
		return err
	}
	var last int64
	if err = j.db.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM entries").Scan(&last); err == nil {
		j.put, err = j.db.PrepareContext(ctx, "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)")
	}
	if err != nil {
		return errors.Join(err, j.db.Close())
	}
	j.firstID = last + 1
	j.lastID.Store(last)
	return nil
}

// work runs what is queued, in order.
func (j *Journal) work() {
	for {
		select {
		case task := <-j.queue:
			time.Sleep(2 * time.Millisecond) // The call's answer goes first.
			for task(); len(j.queue) > 0; {
				(<-j.queue)()
			}
		case <-j.closed:
			return
		}
	}
}

func (j *Journal) later(task func()) {
	select {
	case j.queue <- task:
	case <-j.closed:
	}
}

func (j *Journal) flush() {
	flushed := make(chan struct{})
	j.later(func() { close(flushed) })
	select {
	case <-flushed:
	case <-j.closed:
	}
}

// Close writes what is queued, and closes the journal.
func (j *Journal) Close() error {
	if j.broken != nil {
		return nil
	}
	j.flush()
	close(j.closed)
	j.background.Wait()
	return errors.Join(j.put.Close(), j.db.Close())
}

// Begin writes the entry of a call that is about to be carried out, and gives it its id.
func (j *Journal) Begin(e *action.Entry) error {
	if j.broken != nil {
		return j.broken
	}
	e.ID, e.Outcome = j.lastID.Add(1), action.OutcomeStarted
	e.Arguments = boundArguments(e.Arguments)
	return j.write(e)
}

// Finish records how a call ended, whether or not Begin was called for it. It
// does not wait for the write, and the caller must leave e alone afterwards.
func (j *Journal) Finish(e *action.Entry) {
	if j.broken != nil {
		return
	}
	if e.ID == 0 {
		e.ID = j.lastID.Add(1)
	}
	j.later(func() {
		e.Arguments = boundArguments(e.Arguments)
		boundOutcome(e)
		j.keepPicture(e)
		if err := j.write(e); err != nil {
			slog.Error("an entry was not written to the journal", "verb", e.Verb, "error", err)
		}
		if j.tell != nil {
			j.tell(e)
		}
		j.pruneIfDue()
	})
}

// Follow has tell hear of each entry that is finished from now on. It must neither wait, nor change the entry.
func (j *Journal) Follow(tell func(*action.Entry)) {
	if j.broken == nil {
		j.later(func() { j.tell = tell })
	}
}

// storedEntry adds what an entry's own JSON leaves out.
type storedEntry struct {
	action.Entry
	Text  string `json:"observation,omitempty"`
	Image string `json:"screenshot,omitempty"`
}

func (j *Journal) write(e *action.Entry) error {
	text, err := json.Marshal(storedEntry{*e, e.Observation, e.Screenshot})
	if err != nil {
		return err
	}
	j.unpruned.Add(int64(len(text)))
	// A call that is cancelled is recorded all the same.
	_, err = j.put.ExecContext(context.Background(), e.ID, e.Time.Unix(), e.Computer, string(text))
	return err
}

// Register serves the verb journal.
func (j *Journal) Register(mux *dispatch.Mux) {
	dispatch.Result(mux, func(ctx context.Context, _ *action.Call, r *action.JournalRequest) (*action.JournalResult, error) {
		entries, err := j.List(ctx, strings.ToLower(strings.TrimSpace(r.Only)), r.Before, cmp.Or(r.Limit, 50))
		return &action.JournalResult{Entries: entries}, err
	})
}

const entriesBefore = "SELECT entry FROM entries WHERE id < ?1 AND ?2 IN ('', computer) ORDER BY id DESC LIMIT ?3"

// List returns the latest entries before an id, oldest first. An empty computer
// means all, and a before of zero means no bound.
func (j *Journal) List(ctx context.Context, computer string, before int64, limit int) ([]action.Entry, error) {
	entries, err := j.query(ctx, entriesBefore, cmp.Or(before, math.MaxInt64), computer, limit)
	slices.Reverse(entries)
	return entries, err
}

const pageSize = 200

// Backward gives a computer's entries before an id, newest first. A before of zero means no bound.
func (j *Journal) Backward(ctx context.Context, computer string, before int64) iter.Seq2[action.Entry, error] {
	return j.pages(ctx, entriesBefore, cmp.Or(before, math.MaxInt64), computer, pageSize)
}

// All gives the entries that a computer has now, oldest first.
func (j *Journal) All(ctx context.Context, computer string) iter.Seq2[action.Entry, error] {
	const entriesAfter = "SELECT entry FROM entries WHERE id > ?1 AND id <= ?2 AND computer = ?3 ORDER BY id LIMIT ?4"
	return j.pages(ctx, entriesAfter, 0, j.lastID.Load(), computer, pageSize)
}

// pages reads a page at a time, so a slow reader holds up no write. The statement's first argument is the id to go on from.
func (j *Journal) pages(ctx context.Context, statement string, start int64, args ...any) iter.Seq2[action.Entry, error] {
	return func(yield func(action.Entry, error) bool) {
		for from := start; ; {
			entries, err := j.query(ctx, statement, append([]any{from}, args...)...)
			if err != nil {
				yield(action.Entry{}, err)
			}
			if err != nil || len(entries) == 0 {
				return
			}
			for _, e := range entries {
				if !yield(e, nil) {
					return
				}
				from = e.ID
			}
		}
	}
}

func (j *Journal) query(ctx context.Context, statement string, args ...any) ([]action.Entry, error) {
	if j.broken != nil {
		return nil, j.broken
	}
	j.flush()
	found, err := store.Records[storedEntry](ctx, j.db, statement, args...)
	entries := []action.Entry{}
	for _, stored := range found {
		e := stored.Entry
		e.Observation, e.Screenshot = stored.Text, stored.Image
		if e.Outcome == action.OutcomeStarted && e.ID < j.firstID {
			e.Outcome, e.Message = string(action.OutcomeUnknown), "the daemon ended during the call"
		}
		e.FrameFile = j.FrameFile(e.Computer, e.Frame)
		entries = append(entries, e)
	}
	return entries, err
}
