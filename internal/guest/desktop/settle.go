package desktop

import (
	"context"
	"time"
)

const (
	// quiet is how long nothing must change for the desktop to count as settled: two frames at 60 Hz.
	quiet = 34 * time.Millisecond
	// firstSign is how long an input that has changed no element gets to do so.
	firstSign = 150 * time.Millisecond
	// settleLimit bounds the wait for an effect.
	settleLimit = 1500 * time.Millisecond
	// loadLimit bounds it instead while a page loads.
	loadLimit = 10 * time.Second
)

// settle waits until what the latest input set off has ended, and reports
// whether it did within the limit. It leaves its last reading in t.latest.
func (t *turn) settle(from *view) (bool, error) {
	if err := t.Input.Flush(); err != nil {
		return false, err
	}
	start := t.activity.provoke()
	deadline, patience := start.Add(settleLimit), firstSign
	if t.expectsNothing {
		patience = quiet
	}
	catchUp, cancel := context.WithDeadline(t.ctx, start.Add(settleLimit/3))
	t.Windows.CatchUp(catchUp)
	cancel()
	for seen := t.sent; ; {
		t.activity.awaitChange(t.ctx, seen, start.Add(patience))
		if loading, _ := t.Pages.Busy(t.sent); loading && t.awaitLoad(start) {
			deadline = time.Now().Add(settleLimit)
		}
		still := t.activity.awaitQuiet(t.ctx, quiet, deadline)
		v, err := t.refresh()
		if err != nil {
			return false, err
		}
		seen = v.at
		last, _ := t.activity.latest()
		switch {
		case !still:
			return false, nil
		case last.After(v.at) || t.atWork(v):
			if pause(t.ctx, quiet/2) != nil || time.Now().After(deadline) {
				return false, t.ctx.Err()
			}
			seen = t.sent
		case time.Since(start) >= patience || len(t.Pages.News(false)) > 0 || diff(from, v, 0).Structural():
			return true, nil
		}
	}
}

// awaitLoad waits for the page that an input has asked for, and reports whether it came in time.
func (t *turn) awaitLoad(start time.Time) bool {
	for time.Since(start) < loadLimit && pause(t.ctx, 4*time.Millisecond) == nil {
		if loading, _ := t.Pages.Busy(t.sent); !loading {
			return true
		}
	}
	return false
}

// atWork reports whether an application is computing something that it has not yet shown.
func (t *turn) atWork(v *view) bool {
	if loading, fetching := t.Pages.Busy(t.sent); loading || fetching {
		return true
	}
	// A new window shows before its application has described it.
	if s := v.active(); s != nil && s.reading.Root == nil && !s.reading.Frozen && t.before != nil && t.before.byKey[s.item.key] == nil && time.Since(t.sent) < settleLimit/2 {
		return true
	}
	// A browser's processes are never all at rest.
	if active := v.active(); active != nil && active.reading.Page != nil {
		return false
	}
	var pids []int
	if _, playing := t.activity.drawnSince(time.Now(), false); !playing { // A video keeps its player busy for ever.
		for _, s := range v.windows {
			if s.Active && !s.reading.Frozen {
				pids = append(pids, s.PID)
			}
		}
	}
	return t.Programs.Busy(pids, t.sent)
}
