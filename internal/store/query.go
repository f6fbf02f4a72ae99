package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// JSONColumn is a value that a column holds as JSON text.
type JSONColumn struct{ value any }

// JSON wraps a statement's argument or, given a pointer, a destination of Scan.
func JSON(value any) JSONColumn { return JSONColumn{value} }

// Value implements [driver.Valuer].
func (c JSONColumn) Value() (driver.Value, error) {
	text, err := json.Marshal(c.value)
	return string(text), err
}

// Scan implements [sql.Scanner].
func (c JSONColumn) Scan(text any) error {
	return json.Unmarshal(fmt.Appendf(nil, "%s", text), c.value)
}

// Record decodes the JSON in a query's one row and column. It returns nil if there is no row.
func Record[T any](ctx context.Context, db *sql.DB, query string, args ...any) (*T, error) {
	found, err := Records[T](ctx, db, query, args...)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// Records decodes the JSON in a query's one column.
func Records[T any](ctx context.Context, db *sql.DB, query string, args ...any) ([]*T, error) {
	return scanAll(ctx, db, query, args, func(rows *sql.Rows) (*T, error) {
		record := new(T)
		return record, rows.Scan(JSON(record))
	})
}

func scanAll[T any](ctx context.Context, db *sql.DB, query string, args []any, scan func(*sql.Rows) (T, error)) (all []T, _ error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		record, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, record)
	}
	return all, rows.Err()
}

// Transact commits the statements that write gives to exec, or none of them if one fails.
func Transact(ctx context.Context, db *sql.DB, write func(exec func(statement string, args ...any))) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	write(func(statement string, args ...any) {
		if err == nil {
			_, err = tx.ExecContext(ctx, statement, args...)
		}
	})
	if err != nil {
		return err
	}
	return tx.Commit()
}
