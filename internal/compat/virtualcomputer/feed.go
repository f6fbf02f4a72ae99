package virtualcomputer

import (
	"slices"
	"sync"
	"time"
)

const feedLength = 64

// feed remembers the latest commands and file calls, without what they held.
type feed struct {
	mu       sync.Mutex
	revision int
	events   []object
}

func (f *feed) add(operation string, result object) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.revision++
	event := object{"revision": f.revision, "operation": operation, "time": time.Now(), "ok": result["error"] == nil}
	for _, key := range []string{"exit_code", "exec_duration_ms", "size_bytes"} {
		if value, has := result[key]; has {
			event[key] = value
		}
	}
	f.events = append(f.events[max(len(f.events)+1-feedLength, 0):], event)
}

func (f *feed) after(revision int) object {
	f.mu.Lock()
	defer f.mu.Unlock()
	events := slices.DeleteFunc(append([]object{}, f.events...), func(e object) bool { return e["revision"].(int) <= revision })
	return object{"revision": f.revision, "events": events}
}
