package store

import (
	"cmp"
	"context"
)

// Network is a computer's network policy. A connection must pass every part of it.
type Network struct {
	// Ceiling is the operator's policy.
	Ceiling string `json:"ceiling"`
	// Own says that the operator chose the ceiling, so the setting does not replace it. Forked says that they chose it for another computer.
	Own    bool `json:"own,omitempty"`
	Forked bool `json:"forked,omitempty"`
	// Limit is set if an agent has narrowed the network, and PersonLimit if a person has.
	Limit       string `json:"limit,omitempty"`
	PersonLimit string `json:"person_limit,omitempty"`
	// Inherited holds the bounds that came with data, with the name, or from the default computer.
	Inherited []Bound `json:"inherited,omitempty"`
}

// Bound is a network policy that the operator or a person set on the computer From, and that no agent can lift.
type Bound struct {
	From   string `json:"from"`
	Policy string `json:"policy"`
}

// NameBounds returns the bounds that the last computer of a name has left to the next.
func (s *Store) NameBounds(ctx context.Context, name string) ([]Bound, error) {
	found, err := Record[[]Bound](ctx, s.db, "SELECT bounds FROM names WHERE name = ?", name)
	if found == nil {
		return nil, err
	}
	return *found, nil
}

// SetNameBounds replaces what NameBounds returns.
func (s *Store) SetNameBounds(ctx context.Context, name string, bounds []Bound) error {
	if len(bounds) == 0 {
		return s.exec(ctx, "DELETE FROM names WHERE name = ?", name)
	}
	return s.exec(ctx, "INSERT OR REPLACE INTO names VALUES (?, ?)", name, JSON(bounds))
}

// Volume is what is remembered of a volume. One without a record is the operator's. Its JSON form only grows.
type Volume struct {
	Backend string `json:"backend"`
	Name    string `json:"name"`
	ByAgent bool   `json:"by_agent,omitempty"`
	// Bounds are those of the computers that could write to it.
	Bounds []Bound `json:"bounds,omitempty"`
}

// Volumes returns the volumes that have a record.
func (s *Store) Volumes(ctx context.Context) ([]*Volume, error) {
	return Records[Volume](ctx, s.db, "SELECT record FROM volumes")
}

// Volume returns what is known of a volume.
func (s *Store) Volume(ctx context.Context, backend, name string) (*Volume, error) {
	found, err := Record[Volume](ctx, s.db, "SELECT record FROM volumes WHERE backend = ? AND name = ?", backend, name)
	return cmp.Or(found, &Volume{Backend: backend, Name: name}), err
}

// PutVolume adds or replaces a volume's record.
func (s *Store) PutVolume(ctx context.Context, v *Volume) error {
	return s.exec(ctx, "INSERT OR REPLACE INTO volumes VALUES (?, ?, ?)", v.Backend, v.Name, JSON(v))
}
