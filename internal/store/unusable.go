package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"log/slog"

	"github.com/cubicle-computer/cubicle/action"
)

// OpenSideDatabase is [OpenDatabase] for a file that the daemon can do without. If the file
// cannot be opened, it is left as it is, and each use of the database fails with the cause and the cure.
func OpenSideDatabase(ctx context.Context, path string, schema Schema) *sql.DB {
	db, err := OpenDatabase(ctx, path, schema)
	if err == nil {
		return db
	}
	slog.Error("a database is unusable", "error", err)
	return sql.OpenDB(unusable{action.Errorf(action.Unavailable, "%s cannot be read: %s", path, action.AsError(err).Message).
		Then("the operator must put a sound copy there, or move the file away, and then run `cubicle down` and `cubicle up`")})
}

// unusable is a database that refuses every connection.
type unusable struct{ cause error }

func (u unusable) Connect(context.Context) (driver.Conn, error) { return nil, u.cause }
func (u unusable) Open(string) (driver.Conn, error)             { return nil, u.cause }
func (u unusable) Driver() driver.Driver                        { return u }
