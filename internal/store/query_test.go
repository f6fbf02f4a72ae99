package store_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/store"
)

func TestATransactionIsStoredWholeOrNotAtAll(t *testing.T) {
	schema := store.Schema{Migrations: []string{"CREATE TABLE lists (name TEXT PRIMARY KEY, list TEXT NOT NULL) STRICT"}}
	db, err := store.OpenDatabase(t.Context(), filepath.Join(t.TempDir(), "lists.db"), schema)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	add := func(names ...string) error {
		return store.Transact(t.Context(), db, func(exec func(string, ...any)) {
			for _, name := range names {
				exec("INSERT INTO lists VALUES (?, ?)", name, store.JSON(names))
			}
		})
	}
	if err := add("a", "b"); err != nil {
		t.Fatal(err)
	}
	if add("c", "a", "d") == nil {
		t.Error("a name was stored twice")
	}

	const query = "SELECT list FROM lists WHERE name = ?"
	list, err := store.Record[[]string](t.Context(), db, query, "a")
	if err != nil || list == nil || !slices.Equal(*list, []string{"a", "b"}) {
		t.Errorf("a has %v: %v", list, err)
	}
	for _, name := range []string{"c", "d"} {
		list, err := store.Record[[]string](t.Context(), db, query, name)
		if list != nil || err != nil {
			t.Errorf("%s has %v: %v", name, list, err)
		}
	}
}
