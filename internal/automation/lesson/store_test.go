package lesson

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/journal"
)

func TestALessonReadsBackAsItWasStored(t *testing.T) {
	l := Open(t.Context(), Options{Options: skill.Options{Home: t.TempDir(), Events: &dispatch.Events{}}})
	defer l.Close()
	lesson := &record{Lesson: action.Lesson{ID: "lesson-a", Title: "<a> & b"}}
	if err := l.put(lesson); err != nil {
		t.Fatal(err)
	}
	found, err := l.record(t.Context(), lesson.ID)
	if err != nil || found.Title != lesson.Title {
		t.Errorf("the record is %+v: %v", found, err)
	}
	_, err = l.record(t.Context(), "lesson-b")
	if !action.Is(err, action.NotFound) {
		t.Errorf("an unknown lesson gave %v", err)
	}

	(&recorder{Lessons: l, id: lesson.ID}).store(1, &moment{Note: "first"})
	moments, err := l.moments(t.Context(), lesson.ID)
	if err != nil || len(moments) != 1 || moments[0].Note != "first" {
		t.Errorf("the moments are %+v: %v", moments, err)
	}

	picture := action.Image{MIME: "image/png", Width: 2, Height: 1, Data: []byte{0, 255}}
	n, err := l.putFrame(lesson.ID, picture)
	if err != nil {
		t.Fatal(err)
	}
	frame, err := l.frame(t.Context(), lesson.ID, n)
	if err != nil || !reflect.DeepEqual(*frame, picture) {
		t.Errorf("the keyframe is %+v: %v", frame, err)
	}
}

type stoppedComputer struct {
	Computers
	born time.Time
}

func (c stoppedComputer) Born(string) (time.Time, error) { return c.born, nil }
func (stoppedComputer) Runs(string) bool                 { return false }

func TestRecentActionsGoBackToTheComputersBirth(t *testing.T) {
	j := journal.Open(t.Context(), t.TempDir(), journal.Retention{Age: time.Hour, Bytes: 1 << 30})
	defer j.Close()
	born := time.Now()
	add := func(after time.Duration, verb, arguments string) {
		j.Finish(&action.Entry{Time: born.Add(after), Computer: "a", Verb: verb, Arguments: json.RawMessage(arguments), Outcome: action.OutcomeOK})
	}
	add(-time.Minute, "key", `{"keys":"x"}`)
	for i := range 3 {
		add(time.Second, "key", fmt.Sprintf(`{"keys":"%d"}`, i))
		for range 150 { // The actions lie on different pages.
			add(time.Second, "look", "{}")
		}
	}

	l := &Lessons{opts: Options{Journal: j, Computers: stoppedComputer{born: born}}}
	moments, err := l.recent(t.Context(), "a", 3)
	if err != nil || len(moments) != 3 || moments[0].text("keys") != "0" || moments[2].text("keys") != "2" {
		t.Errorf("the last three are %+v: %v", moments, err)
	}
	_, err = l.recent(t.Context(), "a", 4)
	if !action.Is(err, action.NotFound) {
		t.Errorf("an action of an earlier computer gave %v", err)
	}
}
