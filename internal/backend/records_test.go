package backend

import (
	"os"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestARecordIsMissingDamagedOrTooNew(t *testing.T) {
	records := Records[struct{ Name string }]{Dir: t.TempDir(), Suffix: ".json", Version: 1, Cure: "restore it"}
	if _, err := records.Get("one"); !action.Is(err, action.NotFound) {
		t.Errorf("a missing record gave %v", err)
	}
	for text, want := range map[string]string{
		`{"version":1,"name":"kept"}`: "",
		`{"version":1,"na`:            "restore it",
		// A later format may give a field another type.
		`{"version":2,"name":[]}`: "upgrade Cubicle",
	} {
		if err := os.WriteFile(records.Path("one"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		var next string
		if record, err := records.Get("one"); err != nil {
			next = action.AsError(err).Next
		} else if record.Name != "kept" {
			t.Errorf("the record is %+v", record)
		}
		if next != want {
			t.Errorf("for %s the next step is %q, want %q", text, next, want)
		}
	}
}

func TestAConsolesLastWordsAreKept(t *testing.T) {
	tail := ConsoleTail([]byte(strings.Repeat("x", 5000) + "\nlast\x1b[2Jwords\n"))
	if !strings.HasSuffix(tail, "\nlast [2Jwords") || len(tail) > 1600 {
		t.Errorf("got %q", tail)
	}
}
