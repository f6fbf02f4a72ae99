package store

import (
	"path/filepath"
	"testing"
)

func TestAllThatFormat2DescribesIsTheOperators(t *testing.T) {
	const computer = `{"spec":{"id":"00000000000a","name":"work","mounts":[{"volume":"notes","target":"/mnt/notes","writable":true}]},` +
		`"backend":"local","network":{"ceiling":"a.test,b.test","limit":"a.test","own":true},"created":"2026-01-02T03:04:05.678+01:00"}`
	ctx, home := t.Context(), t.TempDir()
	old, err := OpenDatabase(ctx, filepath.Join(home, "state.db"), Schema{Migrations: schema.Migrations[:2]})
	if err != nil {
		t.Fatal(err)
	}
	_, err = old.Exec(`INSERT INTO computers VALUES ('00000000000a', 'work', ?1);
		INSERT INTO snapshots VALUES ('00000000000b', 'backup', '{"id":"00000000000b","name":"backup"}', '00000000000a', ?1)`, computer)
	old.Close()
	if err != nil {
		t.Fatal(err)
	}

	s, err := Open(ctx, home)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	computers, _ := s.Computers(ctx)
	work := computers[0]
	if n := work.Network; !work.IsOperators() || len(work.AgentMounts) > 0 || n.Ceiling != "a.test,b.test" || n.Limit != "a.test" || !n.Own {
		t.Errorf("the computer is %+v", work)
	}
	if volume, err := s.Volume(ctx, "local", "notes"); err != nil || volume.ByAgent {
		t.Errorf("the volume is %+v (%v)", volume, err)
	}

	// Its snapshot follows it through a reset, and on to a later policy.
	next := work
	next.Spec.ID = "00000000000c"
	if err := s.Swap(ctx, &Kept{Computer: work}, &next); err != nil {
		t.Fatal(err)
	}
	next.Network.Ceiling = "off"
	if err := s.Put(ctx, next); err != nil {
		t.Fatal(err)
	}
	if snapshots, _ := s.Snapshots(ctx); snapshots[0].ByAgent || snapshots[0].Source.Network.Ceiling != "off" {
		t.Errorf("the snapshot is %+v", snapshots[0])
	}
}
