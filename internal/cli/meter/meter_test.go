package meter

import (
	"testing"
	"time"
)

func TestTimeLeftCountsFromWhereTheWorkWasJoined(t *testing.T) {
	var p pace
	for _, report := range []struct {
		second int64
		done   float64
		want   string
	}{{0, 0, ""}, {30, 0.25, ""}, {32, 0.375, ""}, {90, 0.5, ", about 2 min left"}, {130, 0.875, ", about 20 s left"}, {150, 1, ""}} {
		got := p.left(time.Unix(report.second, 0), report.done)
		if got != report.want {
			t.Errorf("%+v gave %q", report, got)
		}
	}
}
