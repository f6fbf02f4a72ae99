package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// The trigger keeps a snapshot's source up to date, so that a fork never gets
// back a right that its computer has lost since, even once that computer is gone.
const snapshotTables = `
	CREATE TABLE snapshots (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, record TEXT NOT NULL, source_id TEXT NOT NULL, source TEXT NOT NULL) STRICT;
	CREATE TRIGGER snapshots_follow AFTER UPDATE ON computers BEGIN
		UPDATE snapshots SET source = new.record WHERE source_id = new.id;
	END`

// The states of a [Snapshot] that is not whole. If the daemon dies in one, the next settles it.
const (
	Saving   = "saving"
	Deleting = "deleting"
)

// Snapshot is what is remembered of one snapshot. Its JSON form only grows.
type Snapshot struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
	// Template and Image are what the disk was made from.
	Template string `json:"template"`
	Image    string `json:"image"`
	State    string `json:"state,omitempty"`
	// Holds is set while the save may have its computer suspended.
	Holds bool `json:"holds,omitempty"`
	// Replaced marks a snapshot that a restore made.
	Replaced   bool `json:"replaced,omitempty"`
	IsTemplate bool `json:"is_template,omitempty"`
	// ByAgent says that it is an agent's, so agents may delete it.
	ByAgent bool `json:"by_agent,omitempty"`
	// HasMemory is set once it is whole, if it holds running programs.
	HasMemory bool `json:"has_memory,omitempty"`
	// Source is the latest record of the computer that it was taken of.
	Source Computer `json:"-"`
}

// ApplyTo makes a spec that of a machine whose disk starts as a copy of the snapshot.
func (s Snapshot) ApplyTo(spec *backend.Spec) {
	spec.Template = s.Template
	spec.Image = s.Image
	spec.Snapshot = s.ID
}

// Serials are numbers that a computer's refs and job ids must stay above.
type Serials struct {
	Refs int `json:"refs"`
	Jobs int `json:"jobs"`
}

// AddSnapshot stores a new snapshot of the stored computer s.Source.
func (s *Store) AddSnapshot(ctx context.Context, snapshot Snapshot) error {
	return s.exec(ctx, "INSERT INTO snapshots VALUES (?1, ?2, ?3, ?4, (SELECT record FROM computers WHERE id = ?4))",
		snapshot.ID, snapshot.Name, JSON(snapshot), snapshot.Source.Spec.ID)
}

// UpdateSnapshot stores all but a snapshot's name and source.
func (s *Store) UpdateSnapshot(ctx context.Context, snapshot Snapshot) error {
	return s.exec(ctx, "UPDATE snapshots SET record = ? WHERE id = ?", JSON(snapshot), snapshot.ID)
}

// DeleteSnapshot forgets a snapshot.
func (s *Store) DeleteSnapshot(ctx context.Context, id string) error {
	return s.exec(ctx, "DELETE FROM snapshots WHERE id = ?", id)
}

// Snapshots returns every snapshot, oldest first.
func (s *Store) Snapshots(ctx context.Context) ([]Snapshot, error) {
	return scanAll(ctx, s.db, "SELECT name, record, source FROM snapshots ORDER BY rowid", nil, func(rows *sql.Rows) (snapshot Snapshot, _ error) {
		var name string
		err := rows.Scan(&name, JSON(&snapshot), JSON(&snapshot.Source))
		if err != nil {
			return snapshot, fmt.Errorf("reading the record of snapshot %s: %w", name, err)
		}
		return snapshot, nil
	})
}

// WholeSnapshots returns those that can be used, oldest first.
func (s *Store) WholeSnapshots(ctx context.Context) ([]Snapshot, error) {
	all, err := s.Snapshots(ctx)
	return slices.DeleteFunc(all, func(snapshot Snapshot) bool { return snapshot.State != "" }), err
}

// retired is the count of pins on a snapshot that is being deleted, or has been.
const retired = -1

// PinSnapshot keeps a snapshot from being deleted until unpin.
func (s *Store) PinSnapshot(id string) (unpin func(), _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pins[id] == retired {
		return nil, action.Errorf(action.NotFound, "the snapshot has just been deleted").Then("use another")
	}
	s.pins[id]++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.pins[id]--
	}, nil
}

// RetireSnapshot refuses all later pins of a snapshot. It reports false, and does nothing, if the snapshot is pinned now.
func (s *Store) RetireSnapshot(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pins[id] > 0 {
		return false
	}
	s.pins[id] = retired
	return true
}
