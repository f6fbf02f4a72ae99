package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

var schema = Schema{Durable: true, Migrations: []string{`
	CREATE TABLE computers (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, record TEXT NOT NULL) STRICT;
	CREATE TABLE switches (name TEXT PRIMARY KEY) STRICT`,
	snapshotTables,
	ownerTables,
	poolTable,
}}

// Store holds the computers' records and the stop switch.
type Store struct {
	db *sql.DB

	mu sync.Mutex
	// pins counts, by id, the work that needs a snapshot to stay.
	pins map[string]int
}

// Open opens the store of a home.
func Open(ctx context.Context, home string) (*Store, error) {
	db, err := OpenDatabase(ctx, filepath.Join(home, "state.db"), schema)
	if err != nil {
		return nil, err
	}
	return &Store{db: db, pins: map[string]int{}}, nil
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Computer is what is remembered of one computer. Its JSON form only grows.
type Computer struct {
	Spec    backend.Spec `json:"spec"`
	Backend string       `json:"backend"`
	Env     action.Env   `json:"env,omitempty"`
	Network Network      `json:"network,omitzero"`
	Created time.Time    `json:"created"`
	// ByAgent says that an agent made it. AgentMounts holds the targets of the mounts that agents made.
	ByAgent     bool     `json:"by_agent,omitempty"`
	AgentMounts []string `json:"agent_mounts,omitempty"`
	// Serials is how far it had counted before its disk was last replaced.
	Serials Serials `json:"serials,omitzero"`
	// Bundles names those of its launch, which a reset installs again.
	Bundles string `json:"bundles,omitempty"`
	// Idle is how long it runs unused. Zero leaves that to the setting.
	Idle time.Duration `json:"idle_ns,omitempty"`
	// Expires is when it is destroyed.
	Expires time.Time `json:"expires,omitzero"`
	// Reset is set while its disk is being made anew. If the daemon dies with the old one gone, the next one goes on.
	Reset *Origin `json:"reset,omitempty"`
	// Partial is set while the computer is being made or destroyed. If the daemon
	// dies then, the next one removes what is left.
	Partial bool `json:"partial,omitempty"`
}

// Origin is what a new disk is made from.
type Origin struct {
	Image    string `json:"image"`
	Snapshot string `json:"snapshot,omitempty"`
}

// IsOperators reports whether the computer's files count as the operator's. The default computer's do, whoever used it first.
func (c Computer) IsOperators() bool { return !c.ByAgent || c.Spec.Name == action.DefaultComputer }

// Put adds a computer, or replaces the one with its id.
func (s *Store) Put(ctx context.Context, c Computer) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO computers VALUES (?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET name = excluded.name, record = excluded.record`, c.Spec.ID, c.Spec.Name, jsonValue{c})
	return err
}

// Delete forgets a computer.
func (s *Store) Delete(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM computers WHERE id = ?", id)
	return err
}

// Computers returns every computer, by name.
func (s *Store) Computers(ctx context.Context) ([]Computer, error) {
	rows, err := s.db.QueryContext(ctx, "SELECT name, record FROM computers ORDER BY name")
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var all []Computer
	for rows.Next() {
		var name, record string
		var c Computer
		if err := errors.Join(rows.Scan(&name, &record), json.Unmarshal([]byte(record), &c)); err != nil {
			return nil, fmt.Errorf("reading the record of %s: %w", name, err)
		}
		all = append(all, c)
	}
	return all, rows.Err()
}

// Halted reports whether the stop switch is thrown.
func (s *Store) Halted(ctx context.Context) (halted bool, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT count(*) FROM switches WHERE name = 'halted'").Scan(&halted)
	return halted, err
}

// SetHalted throws or clears the stop switch.
func (s *Store) SetHalted(ctx context.Context, halted bool) error {
	statement := "DELETE FROM switches WHERE name = 'halted'"
	if halted {
		statement = "INSERT OR IGNORE INTO switches VALUES ('halted')"
	}
	_, err := s.db.ExecContext(ctx, statement)
	return err
}
