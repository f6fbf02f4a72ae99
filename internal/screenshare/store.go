package screenshare

import (
	"context"
	"log/slog"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/internal/store"
)

var schema = store.Schema{Migrations: []string{`CREATE TABLE screens (computer TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT`}}

// load takes up what an earlier daemon stored. If that cannot be read, any screen may have been private,
// so each starts as if a private hand-off had just run out.
func (s *Screens) load(ctx context.Context) {
	s.db = store.OpenSideDatabase(ctx, filepath.Join(s.opts.Home, "screens.db"), schema)
	var all map[string]kept
	err := s.db.QueryRowContext(ctx, "SELECT json_group_object(computer, json(record)) FROM screens").Scan(store.JSON(&all))
	if err != nil {
		slog.Error("hand-offs and holds could not be read", "error", err)
		for _, name := range s.opts.Computers.Names() {
			s.update(name, func(sc *screen) { sc.Pasted = true })
		}
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, k := range all {
		s.settle(s.add(name, k))
	}
}

// store writes what has changed. With a full disk a person can still take the screen, for as long as this daemon lasts.
func (s *Screens) store(sc *screen) {
	now := sc.kept
	if now.Holder.Brief {
		now.Holder = holder{}
	}
	if now == sc.stored {
		return
	}
	sc.stored = now
	_, err := s.db.ExecContext(s.ctx, "INSERT OR REPLACE INTO screens VALUES (?, ?)", sc.name, store.JSON(now))
	if err != nil {
		slog.Error("a screen's state was not stored", "computer", sc.name, "error", err)
	}
}
