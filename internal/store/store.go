package store

import (
	"context"
	"database/sql"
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

func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	_, err := s.db.ExecContext(ctx, statement, args...)
	return err
}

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
	return s.exec(ctx, `INSERT INTO computers VALUES (?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET name = excluded.name, record = excluded.record`, c.Spec.ID, c.Spec.Name, JSON(c))
}

// Delete forgets a computer.
func (s *Store) Delete(ctx context.Context, id string) error {
	return s.exec(ctx, "DELETE FROM computers WHERE id = ?", id)
}

// Computers returns every computer, by name.
func (s *Store) Computers(ctx context.Context) ([]Computer, error) {
	return scanAll(ctx, s.db, "SELECT name, record FROM computers ORDER BY name", nil, func(rows *sql.Rows) (c Computer, _ error) {
		var name string
		err := rows.Scan(&name, JSON(&c))
		if err != nil {
			return c, fmt.Errorf("reading the record of %s: %w", name, err)
		}
		return c, nil
	})
}

// Halted reports whether the stop switch is thrown.
func (s *Store) Halted(ctx context.Context) (halted bool, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT count(*) FROM switches WHERE name = 'halted'").Scan(&halted)
	return halted, err
}

// SetHalted throws or clears the stop switch.
func (s *Store) SetHalted(ctx context.Context, halted bool) error {
	if halted {
		return s.exec(ctx, "INSERT OR IGNORE INTO switches VALUES ('halted')")
	}
	return s.exec(ctx, "DELETE FROM switches WHERE name = 'halted'")
}
