package inputmonitor

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func newSession(size int) *session {
	return &session{until: time.Now().Add(time.Hour), beat: make(chan struct{}), ring: ring{size: size}}
}

func TestFlushingLosesNothingThatDoesNotFit(t *testing.T) {
	s := newSession(500)
	for i := range 700 {
		fmt.Fprintf(s, `[{"kind":"key",`)
		fmt.Fprintf(s, `"key":"%d"}]`+"\n", i)
	}
	if latest, _ := s.read(2, false, 9000); len(latest) != 2 || latest[0].Key != "698" || latest[1].Key != "699" {
		t.Errorf("the latest two are %v", latest)
	}
	next := 200
	for cut := true; cut; {
		events, more := s.read(1000, true, 2000)
		for _, e := range events {
			if e.Key != fmt.Sprint(next) {
				t.Fatalf("%s came in the place of %d", e.Key, next)
			}
			next++
		}
		cut = more
	}
	if status := s.status(); next != 700 || status.Buffered != 0 || status.Dropped != 200 {
		t.Errorf("read up to %d, and then %+v", next, status)
	}
}

func TestAGuestsLinesAreBoundedAndNeverQuoted(t *testing.T) {
	for _, text := range []string{"hunter2\n", `[{"kind":"hunter2"}]` + "\n", strings.Repeat("hunter2", maxLine)} {
		if _, err := newSession(5).Write([]byte(text)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.20q gave %v", text, err)
		}
	}
}
