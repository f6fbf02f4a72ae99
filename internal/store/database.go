// Package store keeps the daemon's state in SQLite.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // The driver.

	"github.com/cubicle-computer/cubicle/action"
)

// Schema describes one database.
type Schema struct {
	// Migrations only grow: a database's version is the number that it has had.
	Migrations []string
	// Durable makes each commit outlast a power cut, at the cost of waiting for the
	// disk. Without it a commit still outlasts the process, and the file stays sound.
	Durable bool
}

// OpenDatabase opens or makes a database, and brings it up to date.
func OpenDatabase(ctx context.Context, path string, schema Schema) (*sql.DB, error) {
	// SQLite would make it readable by all, and gives its side files the same mode.
	if f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = f.Close()
	}
	synchronous := "synchronous(NORMAL)"
	if schema.Durable {
		synchronous = "synchronous(FULL)"
	}
	pragmas := url.Values{"_pragma": {"busy_timeout(2000)", "journal_mode(WAL)", synchronous, "cache_size(-1024)"}}
	source := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: pragmas.Encode()}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if err := migrate(ctx, db, path, schema.Migrations); err != nil {
		return nil, errors.Join(fmt.Errorf("opening %s: %w", path, err), db.Close())
	}
	return db, nil
}

func migrate(ctx context.Context, db *sql.DB, path string, migrations []string) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	var version int
	if err := tx.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version > len(migrations) {
		return action.Errorf(action.Unsupported, "%s was written by a newer Cubicle: its format is %d, and this release reads up to %d",
			path, version, len(migrations)).
			Then("use that newer release; nothing was changed")
	}
	for ; version < len(migrations); version++ {
		if _, err := tx.ExecContext(ctx, fmt.Sprintf("%s; PRAGMA user_version = %d", migrations[version], version+1)); err != nil {
			return fmt.Errorf("moving to format %d: %w", version+1, err)
		}
	}
	return tx.Commit()
}
