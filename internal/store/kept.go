package store

import (
	"context"
	"time"
)

// Records of earlier formats have no by_agent and no row in volumes, so all that they describe is the operator's.
const ownerTables = `
	CREATE TABLE kept (id TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;
	CREATE TABLE names (name TEXT PRIMARY KEY, bounds TEXT NOT NULL) STRICT;
	CREATE TABLE volumes (backend TEXT NOT NULL, name TEXT NOT NULL, record TEXT NOT NULL, PRIMARY KEY (backend, name)) STRICT`

// Kept is a stopped machine that a reset, a destroy or an undo has set aside, with the record that it had. Its JSON form only grows.
type Kept struct {
	Computer Computer  `json:"computer"`
	Reason   string    `json:"reason"`
	By       string    `json:"by"`
	Time     time.Time `json:"time"`
	// Until is when it is deleted. Once that has passed, its disk may be half gone.
	Until time.Time `json:"until"`
}

// Expired reports whether the machine only waits to be deleted.
func (k *Kept) Expired() bool { return !time.Now().Before(k.Until) }

// Swap does two things in one step: it sets the computer out aside, and makes in, which
// may be a kept machine, the computer of its name. Either may be nil.
func (s *Store) Swap(ctx context.Context, out *Kept, in *Computer) error {
	return Transact(ctx, s.db, func(exec func(string, ...any)) {
		if out != nil {
			exec("DELETE FROM computers WHERE id = ?", out.Computer.Spec.ID)
			exec("INSERT OR REPLACE INTO kept VALUES (?, ?)", out.Computer.Spec.ID, JSON(out))
		}
		if in != nil {
			exec("DELETE FROM kept WHERE id = ?", in.Spec.ID)
			exec("INSERT INTO computers VALUES (?, ?, ?)", in.Spec.ID, in.Spec.Name, JSON(in))
			// The computer's snapshots follow it to its new machine.
			exec(`UPDATE snapshots SET source_id = ?1, source = ?2
			WHERE source ->> '$.spec.name' = ?2 ->> '$.spec.name' AND source ->> '$.created' = ?2 ->> '$.created'`, in.Spec.ID, JSON(in))
		}
	})
}

// Kept returns the machines that are set aside, newest first.
func (s *Store) Kept(ctx context.Context) ([]*Kept, error) {
	return Records[Kept](ctx, s.db, "SELECT record FROM kept ORDER BY rowid DESC")
}

// FindKept returns one machine that is set aside, or nil.
func (s *Store) FindKept(ctx context.Context, id string) (*Kept, error) {
	return Record[Kept](ctx, s.db, "SELECT record FROM kept WHERE id = ?", id)
}

// UpdateKept stores a change to a machine that is set aside.
func (s *Store) UpdateKept(ctx context.Context, k *Kept) error {
	return s.exec(ctx, "UPDATE kept SET record = ? WHERE id = ?", JSON(k), k.Computer.Spec.ID)
}

// DeleteKept forgets a machine that was set aside.
func (s *Store) DeleteKept(ctx context.Context, id string) error {
	return s.exec(ctx, "DELETE FROM kept WHERE id = ?", id)
}
