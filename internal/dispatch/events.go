package dispatch

import (
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Events passes news from the part that has it to those that follow it. Its zero value is ready.
type Events struct {
	mu sync.Mutex
	// subscribers is replaced, never changed, so that Publish can use it without the lock.
	subscribers []*func(action.Event)
}

// Publish calls every subscriber before it returns. The caller must leave what the event points to alone afterwards.
func (e *Events) Publish(event action.Event) {
	event.Time = time.Now()
	e.mu.Lock()
	subscribers := e.subscribers
	e.mu.Unlock()
	for _, receive := range subscribers {
		(*receive)(event)
	}
}

// Subscribe has receive called with each event, on the publisher's goroutine. The publisher may hold its own locks.
func (e *Events) Subscribe(receive func(action.Event)) (unsubscribe func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.subscribers = append(slices.Clip(e.subscribers), &receive)
	return func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.subscribers = slices.DeleteFunc(slices.Clone(e.subscribers), func(other *func(action.Event)) bool { return other == &receive })
	}
}
