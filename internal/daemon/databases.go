package daemon

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/internal/doctor"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// holdings says what is lost with each database.
var holdings = map[string]string{
	"state.db":   "the records of computers and snapshots",
	"journal.db": "the journal",
	"access.db":  "tokens, links and the settings of `cubicle serve`",
	"screens.db": "open hand-offs, and who holds each screen",
	"skills.db":  "skills and their runs",
	"lessons.db": "lessons",
}

// CheckDatabases reports each of a home's databases that is damaged. Only state.db keeps the daemon from starting.
func CheckDatabases(ctx context.Context, home string) (damaged []doctor.Finding) {
	entries, _ := os.ReadDir(home) // A new home has none.
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(home, entry.Name())
		if filepath.Ext(name) != ".db" {
			continue
		}
		err := store.Check(ctx, path)
		if err == nil {
			continue
		}
		damaged = append(damaged, doctor.Finding{
			Name:     name,
			Blocking: name == "state.db",
			Detail:   fmt.Sprintf("%s cannot be read: %v", path, err),
			Cure: fmt.Sprintf("Run `cubicle down`. Put a sound copy there, or move it away with its -wal and -shm files, which loses %s. Then run `cubicle up`.",
				cmp.Or(holdings[name], "what it holds")),
		})
	}
	return damaged
}
