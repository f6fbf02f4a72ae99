package desktop

import (
	"image"
	"testing"
)

// An application that has fallen behind draws straight lines between the points at which a stroke waits for it.
func TestAStrokeWaitsOnlyWhereItBends(t *testing.T) {
	square := []image.Point{{100, 100}, {300, 107}, {293, 300}, {100, 300}}
	waits := func(points []image.Point) (at []image.Point) {
		for seen, i := 0, 1; i < len(points); i++ {
			if bends(points[seen : i+1]) {
				seen = i - 1
				at = append(at, points[seen])
			}
		}
		return at
	}
	if got := waits(trace(square, false, true)); len(got) != 3 || got[0] != square[1] || got[1] != square[2] || got[2] != square[3] {
		t.Errorf("a square waits at %v", got)
	}
	if got := waits(trace(square, true, true)); len(got) < 12 || len(got) > 40 {
		t.Errorf("a loop waits at %d points", len(got))
	}
	if got := waits(trace([]image.Point{{0, 0}, {200, 0}, {50, 0}}, false, false)); len(got) != 1 || got[0] != image.Pt(200, 0) {
		t.Errorf("a stroke that turns back waits at %v", got)
	}
}
