package inputmonitor

import (
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// ring keeps the latest events.
type ring struct {
	size int
	// events come oldest first. Taking from the front leaves room that append gives back when it next grows them.
	events  []action.InputEvent
	dropped int
}

func (r *ring) add(e action.InputEvent) {
	if len(r.events) == r.size {
		r.remove(1)
		r.dropped++
	}
	r.events = append(r.events, e)
}

func (r *ring) remove(n int) {
	clear(r.events[:n])
	r.events = r.events[n:]
}

// read returns the latest events or, with flush, removes the oldest. It says whether room, in bytes of text, made them fewer than limit.
func (r *ring) read(limit int, flush bool, room int) (events []action.InputEvent, cut bool) {
	const statusBytes = 400
	order := slices.Backward(r.events)
	if flush {
		order = slices.All(r.events)
	}
	for _, e := range order {
		if len(events) == limit {
			break
		}
		room -= len(e.Line()) + 3
		if room < statusBytes && len(events) > 0 {
			cut = true
			break
		}
		events = append(events, e)
	}
	if flush {
		r.remove(len(events))
	} else {
		slices.Reverse(events)
	}
	return events, cut
}
