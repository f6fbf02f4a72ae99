package store

import "context"

const poolTable = `CREATE TABLE pools (name TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT`

// Pool is the operator's wish to have Count computers of a template or a snapshot started. Its JSON form only grows.
type Pool struct {
	Name string `json:"name"`
	// Snapshot is the id of the snapshot of that name, or empty for a template.
	Snapshot string `json:"snapshot,omitempty"`
	Count    int    `json:"count"`
}

// Pools returns the pools, by name.
func (s *Store) Pools(ctx context.Context) ([]*Pool, error) {
	return Records[Pool](ctx, s.db, "SELECT record FROM pools ORDER BY name")
}

// PutPool adds a pool, or replaces the one of its name.
func (s *Store) PutPool(ctx context.Context, p Pool) error {
	return s.exec(ctx, "INSERT OR REPLACE INTO pools VALUES (?, ?)", p.Name, JSON(p))
}
