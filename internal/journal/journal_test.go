package journal

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/store"
)

var roomy = Retention{Age: 24 * time.Hour, Bytes: 1 << 30}

func entry(computer, args string) *action.Entry {
	return &action.Entry{Time: time.Now(), Actor: "cli", Computer: computer, Verb: "click", Arguments: json.RawMessage(args), Outcome: action.OutcomeOK}
}

func list(t *testing.T, j *Journal, computer string) []action.Entry {
	t.Helper()
	entries, err := j.List(t.Context(), computer, 0, 1000)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func picture(size int) func() (*action.Image, error) {
	return func() (*action.Image, error) { return &action.Image{MIME: "image/png", Data: make([]byte, size)}, nil }
}

func TestAnEntryIsBegunThenCompleted(t *testing.T) {
	home := t.TempDir()
	j := Open(t.Context(), home, roomy)
	done, cut := entry("a", `{"ref":"e1"}`), entry("b", `{}`)
	j.Begin(done)
	j.Begin(cut)
	if got := list(t, j, "b"); len(got) != 1 || got[0].Outcome != action.OutcomeStarted {
		t.Errorf("under way: %+v", got)
	}
	done.Outcome, done.Frame, done.Target, done.Effect = action.OutcomeOK, "f1", &action.Element{Name: "Save"}, &action.Effect{Events: []string{"rang"}}
	j.Finish(done)
	j.KeepFrame("a", "f1", picture(3))
	j.KeepFrame("a", "f1", nil) // A stored frame is not fetched again.
	j.Close()

	j = Open(t.Context(), home, roomy)
	defer j.Close()
	j.Finish(entry("a", `{}`))
	got := list(t, j, "")
	if len(got) != 3 || got[0].Target.Name != "Save" || got[0].Effect.Events[0] != "rang" || got[1].Outcome != "outcome_unknown" || got[2].ID != 3 {
		t.Fatalf("after a restart: %+v", got)
	}
	if data, _ := os.ReadFile(got[0].FrameFile); len(data) != 3 {
		t.Errorf("the frame is not at %q", got[0].FrameFile)
	}
	if page, _ := j.List(t.Context(), "", 3, 1); len(page) != 1 || page[0].ID != 2 {
		t.Errorf("a page holds %+v", page)
	}
}

func TestEntriesAreBounded(t *testing.T) {
	j := Open(t.Context(), t.TempDir(), roomy)
	defer j.Close()
	huge := strings.Repeat("é", 1<<20)
	e := entry("a", `{"path":"notes.txt","content":"`+huge+`","env":["TOKEN=hunter2"]}`)
	e.Message, e.Frame, e.Target, e.Effect = huge, huge, &action.Element{Value: huge}, &action.Effect{Events: []string{huge}}
	j.Finish(e)
	text, _ := json.Marshal(list(t, j, "a"))
	if got := string(text); len(got) > 64<<10 || !strings.Contains(got, "notes.txt") || !strings.Contains(got, "TOKEN") || strings.Contains(got, "hunter2") {
		t.Errorf("%d bytes: %.300s", len(got), got)
	}
	if j.KeepFrame("a", "../../x", picture(1)) == nil {
		t.Error("a path passed for a frame's id")
	}
}

func TestRetentionIsForEachComputer(t *testing.T) {
	home := t.TempDir()
	j := Open(t.Context(), home, Retention{Age: time.Hour, Bytes: 40_000})
	defer j.Close()
	j.pruning.Store(true) // The test prunes, when it chooses.
	old := entry("quiet", `{}`)
	old.Time = old.Time.Add(-2 * time.Hour)
	j.Finish(old)
	j.Finish(entry("quiet", `{}`))
	for range 200 {
		j.Finish(entry("busy", `{}`))
	}
	for age, id := range []string{"new", "middle", "old"} {
		j.KeepFrame("busy", id, picture(14_000))
		os.Chtimes(j.FrameFile("busy", id), time.Time{}, time.Now().Add(-time.Duration(age)*time.Minute))
	}
	j.flush()
	if err := j.prune(t.Context(), time.Now()); err != nil {
		t.Fatal(err)
	}
	quiet, busy := list(t, j, "quiet"), list(t, j, "busy")
	if len(quiet) != 1 || quiet[0].ID != 2 || len(busy) > 100 || busy[len(busy)-1].ID != 202 {
		t.Errorf("%d quiet and %d busy entries are left", len(quiet), len(busy))
	}
	if j.FrameFile("busy", "old") != "" || j.FrameFile("busy", "middle") == "" {
		t.Error("the oldest frame was not the one to go")
	}
}

func TestADamagedJournalRefusesChanges(t *testing.T) {
	home := t.TempDir()
	os.WriteFile(filepath.Join(home, "journal.db"), []byte(strings.Repeat("not a database", 99)), 0o600)
	j := Open(t.Context(), home, roomy)
	defer j.Close()
	j.Finish(entry("a", `{}`))
	if err := j.Begin(entry("a", `{}`)); err == nil || !strings.Contains(err.Error(), "journal.db") {
		t.Errorf("Begin gave %v", err)
	}
}

func TestAnEarlierJournalsCommandsGetTheirFields(t *testing.T) {
	home := t.TempDir()
	db, err := store.OpenDatabase(t.Context(), filepath.Join(home, "journal.db"), store.Schema{Migrations: schema.Migrations[:1]})
	if err != nil {
		t.Fatal(err)
	}
	for i, message := range []string{"exit code 0", "exit code 0 j1", "exit code 3", "running j4"} {
		db.Exec("INSERT INTO entries VALUES (?, unixepoch(), 'a', ?)", i+1, `{"verb":"exec","outcome":"ok","message":"`+message+`"}`)
	}
	db.Close()

	j := Open(t.Context(), home, roomy)
	defer j.Close()
	got := list(t, j, "a")
	if len(got) != 4 || got[0].Failed || got[1].Failed || got[1].Job != "" || !got[2].Failed || got[3].Failed || got[3].Job != "j4" {
		t.Errorf("got %+v", got)
	}
}
