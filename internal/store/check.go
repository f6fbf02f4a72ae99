package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
)

// maxCheckedBytes keeps [Check] quick. Of a larger file it reads only the list of tables.
const maxCheckedBytes = 64 << 20

// Check says what is wrong with a database's file. It changes nothing, and works while a daemon has the file open.
func Check(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	source := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: "mode=ro&_pragma=busy_timeout(2000)"}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()

	query := "PRAGMA quick_check(1)"
	if info.Size() > maxCheckedBytes {
		query = "SELECT 'ok' FROM (SELECT count(*) FROM sqlite_schema)"
	}
	var verdict string
	err = db.QueryRowContext(ctx, query).Scan(&verdict)
	if err == nil && verdict != "ok" {
		return errors.New(verdict)
	}
	return err
}
