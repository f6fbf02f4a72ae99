package standalone

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/atspi"
)

// retryAfter is the least time between two searches for the accessibility bus, and searchLimit the most that one takes.
const retryAfter, searchLimit = 3 * time.Second, 10 * time.Second

// trees implements [desktop.Tree] on a desktop whose accessibility bus may be missing, or come and go.
type trees struct {
	announced func() string
	activity  *desktop.Activity

	mu    sync.Mutex
	bus   *atspi.Bus
	tried time.Time
}

func (t *trees) Read(ctx context.Context, windows []desktop.Window, limits action.Limits) map[uint64]desktop.Reading {
	if bus := t.connect(ctx); bus != nil {
		return bus.Read(ctx, windows, limits)
	}
	return nil
}

// connect returns the bus, or nil.
func (t *trees) connect(ctx context.Context) *atspi.Bus {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.bus != nil {
		select {
		case <-t.bus.Lost():
			t.bus = nil
		default:
		}
	}
	if t.bus != nil || time.Since(t.tried) < retryAfter {
		return t.bus
	}
	ctx, cancel := context.WithTimeout(ctx, searchLimit)
	defer cancel()
	// Applications look in the same order. Why a place fails changes nothing.
	if address := t.announced(); address != "" {
		t.bus, _ = atspi.Join(ctx, address, t.activity)
	}
	if address := sessionBus(); t.bus == nil && address != "" {
		t.bus, _ = atspi.Connect(ctx, address, t.activity)
	}
	t.tried = time.Now()
	return t.bus
}

func sessionBus() string {
	if address := os.Getenv("DBUS_SESSION_BUS_ADDRESS"); address != "" {
		return address
	}
	if dir := os.Getenv("XDG_RUNTIME_DIR"); dir != "" {
		return "unix:path=" + filepath.Join(dir, "bus")
	}
	return ""
}
