package lesson

import (
	"context"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/screenshare"
)

// runningComputer is a fleet with one computer, for lessons and for screens.
type runningComputer struct{ screenshare.Computers }

func (runningComputer) Born(string) (time.Time, error)                    { return time.Unix(1, 0), nil }
func (runningComputer) Runs(string) bool                                  { return true }
func (runningComputer) TakeStock(context.Context, string) ([]byte, error) { return nil, nil }

func (runningComputer) ChangesSince(context.Context, string, []byte, int) (*action.Diff, error) {
	return nil, nil
}

func TestAConsoleThatReadsAtEachEventSeesALessonComeAndGo(t *testing.T) {
	ctx, home, events := t.Context(), t.TempDir(), &dispatch.Events{}
	screens := screenshare.Open(ctx, screenshare.Options{Home: home, Computers: runningComputer{}, Events: events})
	defer screens.Close()
	do := func(context.Context, *action.Call) (*action.Reply, error) {
		return &action.Reply{Result: &action.ComputerResult{Computers: []action.Computer{{Name: "a"}}}}, nil
	}
	shared := skill.Options{Home: home, Do: do, Events: events, Scrub: func(any) []string { return nil }}
	l := Open(ctx, Options{Options: shared, Computers: runningComputer{}, Screens: screens})
	defer l.Close()

	call, request := &action.Call{}, &action.LessonRequest{On: action.On{Computer: "a"}}
	var shown *action.Lesson
	events.Subscribe(func(e action.Event) {
		if e.Kind != action.EventSkill || e.Computer != "a" {
			return
		}
		result, err := l.on(ctx, call, request)
		if err != nil {
			t.Fatal(err)
		}
		shown = result.Lesson
	})

	started, err := l.start(ctx, call, request)
	if err != nil {
		t.Fatal(err)
	}
	if shown == nil || shown.ID != started.Lesson.ID {
		t.Errorf("after the start of %s, the console shows %+v", started.Lesson.ID, shown)
	}

	_, err = l.withRecord(l.discard)(ctx, call, request)
	if err != nil {
		t.Fatal(err)
	}
	if shown != nil {
		t.Errorf("after the discard, the console still shows %+v", shown)
	}
}
