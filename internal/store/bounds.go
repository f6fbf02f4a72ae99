package store

import "context"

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
	found, err := Records[[]Bound](ctx, s.db, "SELECT bounds FROM names WHERE name = ?", name)
	if len(found) == 0 {
		return nil, err
	}
	return *found[0], err
}

// SetNameBounds replaces what NameBounds returns.
func (s *Store) SetNameBounds(ctx context.Context, name string, bounds []Bound) (err error) {
	if len(bounds) == 0 {
		_, err = s.db.ExecContext(ctx, "DELETE FROM names WHERE name = ?", name)
	} else {
		_, err = s.db.ExecContext(ctx, "INSERT OR REPLACE INTO names VALUES (?, ?)", name, jsonValue{bounds})
	}
	return err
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
	found, err := Records[Volume](ctx, s.db, "SELECT record FROM volumes WHERE backend = ? AND name = ?", backend, name)
	if len(found) == 0 {
		return &Volume{Backend: backend, Name: name}, err
	}
	return found[0], err
}

// PutVolume adds or replaces a volume's record.
func (s *Store) PutVolume(ctx context.Context, v *Volume) error {
	_, err := s.db.ExecContext(ctx, "INSERT OR REPLACE INTO volumes VALUES (?, ?, ?)", v.Backend, v.Name, jsonValue{v})
	return err
}
