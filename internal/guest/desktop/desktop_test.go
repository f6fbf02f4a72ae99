package desktop

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestATraceVisitsEveryStopInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		stops := make([]image.Point, 2+random.IntN(20))
		for i := range stops {
			stops[i] = image.Pt(random.IntN(1280), random.IntN(800))
		}
		smooth, closed := random.IntN(2) == 0, random.IntN(2) == 0
		rest := trace(stops, smooth, closed)
		if closed {
			stops = append(stops, stops[0])
		}
		for _, stop := range stops {
			i := slices.Index(rest, stop)
			if i < 0 {
				t.Fatalf("%v is missed in %v (smooth %v, closed %v)", stop, stops, smooth, closed)
			}
			rest = rest[i:]
		}
		if rest[len(rest)-1] != stops[len(stops)-1] {
			t.Fatalf("the trace of %v ends at %v", stops, rest[len(rest)-1])
		}
	}
}

func TestWhatGoesOnByItselfIsNoChange(t *testing.T) {
	for name, period := range map[string]time.Duration{"a video": 20 * time.Millisecond, "a block caret": 600 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			var a Activity
			beat := func(times int) {
				for range times {
					time.Sleep(period)
					a.Drawn(image.Rect(100, 100, 140, 140))
				}
			}
			beat(8)
			input := a.markInput()
			beat(3)
			if last := a.lastChange(); last.After(input) {
				t.Errorf("%s counts as a change", name)
			}
			a.Drawn(image.Rect(400, 400, 410, 410))
			if last := a.lastChange(); !last.After(input) {
				t.Errorf("%s hides a change elsewhere", name)
			}
		})
	}
}

func TestAnswersToInputNeverBecomeAmbient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var a Activity
		for round := range 20 {
			input := a.markInput()
			time.Sleep(300 * time.Millisecond)
			a.Drawn(image.Rect(0, 0, 10, 10))
			if last := a.lastChange(); !last.After(input) {
				t.Fatalf("answer %d was overlooked", round)
			}
		}
	})
}

func TestASiteMatchesOnlyItself(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"example.com", "Example.com:8443"}: true, {"example.com", "www.example.com"}: false, {"example.com", "example.com.evil.test"}: false,
		{"*.example.com", "a.b.example.com"}: true, {"*.example.com", "evilexample.com"}: false, {"*example.com", "evilexample.com"}: false,
		{"example.com:8443", "example.com:8443"}: true, {"example.com:8443", "example.com:9"}: false, {"", ""}: false,
	} {
		if siteMatches(pair[0], pair[1]) != want {
			t.Errorf("%q and %q: want %v", pair[0], pair[1], want)
		}
	}
}

func TestThePanelsClockIsNoEffect(t *testing.T) {
	var a Activity
	a.notePanels([]Window{{Kind: Panel, Frame: image.Rect(0, 0, 1280, 33)}})
	a.Drawn(image.Rect(1264, 12, 1271, 21))
	a.Drawn(image.Rect(100, 100, 110, 110))
	if tiles := a.drawnSince(time.Time{}, false); !slices.Equal(tiles, []image.Rectangle{areaOf(image.Pt(3, 3))}) {
		t.Errorf("these tiles count: %v", tiles)
	}
}
