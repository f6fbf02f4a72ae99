// Package access keeps the credentials that HTTP takes: tokens, links and browsers' sessions.
package access

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/store"
)

var schema = store.Schema{Durable: true, Migrations: []string{`
	CREATE TABLE credentials (id TEXT PRIMARY KEY, seal BLOB NOT NULL, terms TEXT NOT NULL);
	CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)`,
}}

// Keyring holds the live credentials. Checking one reads only memory.
type Keyring struct {
	db *sql.DB
	// writing keeps changes in order, so that mu is never held while the disk is waited for.
	writing sync.Mutex

	mu  sync.Mutex
	all map[string]*Credential
}

// Open loads a home's credentials. Those that cannot be read let nobody in, and the private socket works without any.
func Open(ctx context.Context, home string) *Keyring {
	k := &Keyring{db: store.OpenSideDatabase(ctx, filepath.Join(home, "access.db"), schema), all: map[string]*Credential{}}
	if err := k.load(ctx); err != nil {
		slog.Error("tokens and links could not be read", "error", err)
	}
	return k
}

func (k *Keyring) load(ctx context.Context) error {
	// In this order, each comes after the one that it depends on.
	rows, err := k.db.QueryContext(ctx, "SELECT seal, terms FROM credentials ORDER BY rowid")
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		c := &Credential{}
		if err := rows.Scan(&c.seal, &c.terms); err != nil {
			return err
		}
		if err := json.Unmarshal(c.terms, c); err != nil {
			return err
		}
		k.add(c)
		if c.Fleeting {
			c.end(errRevoked())
		}
	}
	return rows.Err()
}

// add starts a credential's life, which lies within its parent's.
func (k *Keyring) add(c *Credential) {
	k.mu.Lock()
	defer k.mu.Unlock()
	within, parent := context.Background(), k.all[c.Parent]
	if parent != nil {
		within = parent.life
	}
	c.life, c.end = context.WithCancelCause(within)
	if c.Parent != "" && parent == nil {
		c.end(errRevoked())
	}
	if !c.Expires.IsZero() {
		timer := time.AfterFunc(time.Until(c.Expires), func() { c.end(errExpired()) })
		context.AfterFunc(c.life, func() { timer.Stop() })
	}
	k.all[c.ID] = c
}

// Close closes the database.
func (k *Keyring) Close() error { return k.db.Close() }

// Get returns a credential if it is live, and otherwise nil.
func (k *Keyring) Get(id string) *Credential {
	k.mu.Lock()
	defer k.mu.Unlock()
	if c := k.all[id]; c != nil && c.live() {
		return c
	}
	return nil
}

// List returns the live credentials that match, oldest first.
func (k *Keyring) List(match func(*Credential) bool) (found []*Credential) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, c := range k.all {
		if c.live() && match(c) {
			found = append(found, c)
		}
	}
	slices.SortFunc(found, func(a, b *Credential) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return found
}

// Bind returns a context that also ends when a credential is revoked or expires.
func (k *Keyring) Bind(ctx context.Context, id string) (_ context.Context, release func(), _ error) {
	c := k.Get(id)
	if c == nil {
		return nil, nil, errUnknown()
	}
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(c.life, func() { cancel(context.Cause(c.life)) })
	return ctx, func() { stop(); cancel(nil) }, nil
}

// Revoke ends the credentials that match, and all that depend on them. It returns the former.
// They end at once, even if that cannot be stored.
func (k *Keyring) Revoke(ctx context.Context, match func(*Credential) bool) ([]*Credential, error) {
	k.writing.Lock()
	defer k.writing.Unlock()
	found := k.List(match)
	for _, c := range found {
		c.end(errRevoked())
	}
	if err := k.sweep(context.WithoutCancel(ctx)); err != nil {
		return found, action.Errorf(action.Failed, "it is revoked, but only until the daemon restarts, because access.db cannot be written: %v", err).
			Then("free disk space, and revoke it again")
	}
	return found, nil
}

// End revokes the credentials with those ids.
func (k *Keyring) End(ctx context.Context, ids ...string) {
	if _, err := k.Revoke(ctx, func(c *Credential) bool { return slices.Contains(ids, c.ID) }); err != nil {
		slog.Error("links that have ended may come back", "error", err)
	}
}

// Forget ends the links to a computer that is gone, so that none opens the next one of that name.
func (k *Keyring) Forget(ctx context.Context, computer string) {
	if _, err := k.Revoke(ctx, func(c *Credential) bool { return c.IsLink() && c.Computer() == computer }); err != nil {
		slog.Error("a destroyed computer's links may come back", "computer", computer, "error", err)
	}
}

// sweep deletes the credentials that have ended. The caller holds k.writing.
func (k *Keyring) sweep(ctx context.Context) error {
	var ended []string
	k.mu.Lock()
	for id, c := range k.all {
		if !c.live() {
			ended = append(ended, id)
		}
	}
	k.mu.Unlock()
	if len(ended) == 0 {
		return nil
	}
	_, err := k.db.ExecContext(ctx, "DELETE FROM credentials WHERE id IN (SELECT value FROM json_each(?))", store.JSON(ended))
	if err != nil {
		return err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, id := range ended {
		delete(k.all, id)
	}
	return nil
}

// Recall reads what [Keyring.Remember] stored under a name, and leaves into alone if there is nothing.
func (k *Keyring) Recall(ctx context.Context, name string, into any) error {
	err := k.db.QueryRowContext(ctx, "SELECT value FROM settings WHERE name = ?", name).Scan(store.JSON(into))
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	return err
}

// Remember stores a value as JSON.
func (k *Keyring) Remember(ctx context.Context, name string, value any) error {
	_, err := k.db.ExecContext(ctx, "INSERT OR REPLACE INTO settings VALUES (?, ?)", name, store.JSON(value))
	return err
}
