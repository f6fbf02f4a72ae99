package desktop

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// NextTimers gives the first timer that is yet to come, as a main loop does.
func (s *stage) NextTimers(int) (due DueTimes) {
	for _, at := range s.timers {
		if at.After(time.Now()) && (due.Loop.IsZero() || at.Before(due.Loop)) {
			due.Loop = at
		}
	}
	return due
}

func (s *stage) setTimer(span time.Duration) { s.timers = append(s.timers, time.Now().Add(span)) }

func (s *stage) showText(text string) {
	s.show(false, &Node{Role: "text", Name: text})
	s.activity.Stirred(text)
}

func TestAnEffectFollowsTheApplicationsTimers(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		// old was set before the input. Each of chain is set when the one before it is due, and the last brings the change.
		old      time.Duration
		chain    []time.Duration
		reported bool
	}{
		"one timer":                    {chain: []time.Duration{300 * ms}, reported: true},
		"behind a caret's":             {old: 150 * ms, chain: []time.Duration{300 * ms}, reported: true},
		"one that sets the next":       {chain: []time.Duration{120 * ms, 300 * ms, 20 * ms, 20 * ms}, reported: true},
		"as far off as a caret's next": {chain: []time.Duration{600 * ms}},
	} {
		onStage(t, func(s *stage, do func(action.Request) string) {
			s.setTimer(c.old)
			s.onKey = func() {
				time.Sleep(time.Millisecond)
				s.showText("Pressed")
				var sum time.Duration
				for _, span := range c.chain {
					sum += span
					s.setTimer(sum)
				}
				end := time.Now().Add(sum)
				s.onRead = func() {
					if time.Now().After(end) {
						s.onRead = nil
						s.showText("Late")
					}
				}
			}
			if got := do(&action.KeyRequest{Keys: "F1"}); strings.Contains(got, "Late") != c.reported {
				t.Errorf("%s: %s", name, got)
			}
		})
	}
}

func TestOnlyAScreenThatGoesOnIsStillChanging(t *testing.T) {
	for _, goesOn := range []bool{false, true} {
		onStage(t, func(s *stage, do func(action.Request) string) {
			readings := 0
			s.onKey = func() {
				s.showText("Pressed")
				// Each reading is slow, and is overtaken by something new.
				s.onRead = func() {
					time.Sleep(1500 * time.Millisecond)
					readings++
					if goesOn {
						s.showText(fmt.Sprint("Step ", readings))
					} else {
						s.activity.Stirred(fmt.Sprint("caret ", readings))
					}
				}
			}
			if got := do(&action.KeyRequest{Keys: "F1"}); strings.Contains(got, "still changing") != goesOn {
				t.Errorf("goes on: %v, after %d readings: %s", goesOn, readings, got)
			}
		})
	}
}

func TestLateEffectsAreNoNewerThanTheOutlineBesideThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, d := newStage()
		do := func(r action.Request) {
			if _, err := d.Handle(t.Context(), &action.Call{Verb: action.VerbOf(r), Request: r}); err != nil {
				t.Fatal(err)
			}
		}
		s.onKey = func() { s.showText("Pressed") }
		do(&action.KeyRequest{Keys: "F1"})
		s.onRead = func() {
			s.onRead = nil
			s.showText("Late")
		}
		do(&action.LookRequest{})
		if e := d.Earlier(t.Context(), action.Budget{}); e != nil {
			t.Errorf("beside an outline that lacks it: %s", e.Text())
		}
		if e := d.Earlier(t.Context(), action.Budget{}); e == nil || !strings.Contains(e.Text(), "Late") {
			t.Errorf("with the next call: %v", e)
		}
	})
}
