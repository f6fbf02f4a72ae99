package store

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

func TestStateOutlastsReopening(t *testing.T) {
	home := filepath.Join(t.TempDir(), "a home #1 100% é")
	os.Mkdir(home, 0o700)
	s, err := Open(t.Context(), home)
	if err != nil {
		t.Fatal(err)
	}
	kept := Computer{Spec: backend.Spec{ID: "1", Name: "kept"}, Backend: "local", Env: action.Env{"A=';--"}, Created: time.Unix(5, 0).UTC()}
	for _, err := range []error{
		s.Put(t.Context(), Computer{Spec: kept.Spec, Partial: true}), s.Put(t.Context(), kept),
		s.Put(t.Context(), Computer{Spec: backend.Spec{ID: "2", Name: "gone"}}), s.Delete(t.Context(), "2"),
		s.SetHalted(t.Context(), true), s.SetHalted(t.Context(), true),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if s.Put(t.Context(), Computer{Spec: backend.Spec{ID: "3", Name: "kept"}}) == nil {
		t.Error("two computers got one name")
	}
	s.Close()

	if s, err = Open(t.Context(), home); err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	all, _ := s.Computers(t.Context())
	if halted, _ := s.Halted(t.Context()); !halted || !reflect.DeepEqual(all, []Computer{kept}) {
		t.Errorf("halted %v, computers %+v", halted, all)
	}
	if _, err := os.Stat(filepath.Join(home, "state.db-wal")); err != nil {
		t.Errorf("the database is not in the home, in WAL mode: %v", err)
	}
}

func TestMigrations(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	steps := []string{"CREATE TABLE t (a); INSERT INTO t VALUES (7)", "ALTER TABLE t ADD b DEFAULT 8"}
	open := func(steps ...string) (sum int, err error) {
		db, err := OpenDatabase(t.Context(), path, Schema{Migrations: steps})
		if err == nil {
			db.QueryRowContext(t.Context(), "SELECT a + b FROM t").Scan(&sum)
			db.Close()
		}
		return sum, err
	}
	open(steps[0])
	if _, err := open(steps[0], "DELETE FROM t; nonsense"); err == nil {
		t.Error("a broken migration passed")
	}
	if sum, err := open(steps...); sum != 15 {
		t.Errorf("the data did not outlast a failed and a good migration: %d, %v", sum, err)
	}
	if _, err := open(steps[0]); !action.Is(err, action.Unsupported) {
		t.Errorf("a newer database gave %v", err)
	}
}
