package capacity

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

const (
	// A refill waits for a lull in the calls, but not for ever.
	lull, longestWait = time.Second, 30 * time.Second
	// inspection is how often a full pool is checked against its template.
	inspection = 3 * time.Second
	// spareMemory is what a refill leaves free. With half of it left, the pool shrinks.
	spareMemory = 2 * fleet.DesktopMemory
)

// poolKeeper is the state of the one goroutine that fills the pool.
type poolKeeper struct {
	*Host
	fleet *fleet.Fleet
	// next is the earliest time for more work, and full the latest at which there was none.
	next, full time.Time
}

func (k *poolKeeper) tend(ctx context.Context) {
	if time.Now().Before(k.next) {
		return
	}
	k.next = time.Now().Add(inspection)
	image := k.dropOutdated(ctx)
	free, known := k.FreeMemory()
	known = known && !k.Traits(k.Backend).Remote
	if known && free < spareMemory/2 {
		k.dropOneWarm(ctx)
	}

	k.mu.Lock()
	wanted := image != "" && len(k.warm) < k.Pool && (!known || free-k.reserved >= spareMemory+fleet.DesktopMemory)
	busy := k.reserved > 0
	k.mu.Unlock()
	if !wanted || k.fleet.Halted() || k.diskShort(0) != nil {
		k.full = time.Now()
		return
	}
	k.next = time.Now()
	busy = busy || slices.ContainsFunc(k.fleet.All(), func(c *fleet.Computer) bool { return time.Since(c.LastUsed()) < lull })
	if busy && time.Since(k.full) < longestWait {
		return
	}
	if err := k.refill(ctx, image); err != nil && ctx.Err() == nil {
		slog.Warn("the pool was not refilled", "error", err)
		k.next = time.Now().Add(longestWait)
	}
}

// dropOutdated drops the warm machines that a launch would not take, and returns the image that it would get, or "". The pool never builds one.
func (h *Host) dropOutdated(ctx context.Context) (image string) {
	if warmer, able := h.Backends[h.Backend].(backend.Warmer); able {
		image, _ = warmer.Current(h.Defaults.Template) // A launch says what is wrong with the template.
	}
	h.dropWarm(ctx, func(w store.Computer) bool { return w.Spec.Image != image })
	return image
}

func (h *Host) refill(ctx context.Context, image string) error {
	w := store.Computer{Spec: h.Defaults, Backend: h.Backend, Created: time.Now(), Partial: true}
	w.Spec.ID, w.Spec.Image = backend.NewID(), image
	w.Spec.Name = "~" + w.Spec.ID // No computer can have this name.
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	ended := make(chan struct{})
	defer close(ended)
	h.mu.Lock()
	h.abandonRefill = func() {
		cancel()
		<-ended
	}
	h.mu.Unlock()

	err := h.warmUp(ctx, w)
	h.mu.Lock()
	h.abandonRefill = nil
	ready := err == nil && ctx.Err() == nil
	if ready {
		h.warm = append(h.warm, w)
	}
	h.mu.Unlock()
	if !ready {
		fleet.LogFailure(h.Erase(ctx, w), "a warm computer is left to the next daemon")
	}
	return err
}

// warmUp makes and boots a machine, waits for its desktop, and opens its browser.
func (h *Host) warmUp(ctx context.Context, w store.Computer) error {
	if err := h.Store.Put(ctx, w); err != nil {
		return err
	}
	if err := h.Backends[w.Backend].Create(ctx, w.Spec); err != nil {
		return err
	}
	if _, err := h.Backends[w.Backend].Start(ctx, w.Spec); err != nil {
		return err
	}
	return h.Connect(ctx, w, func(session *link.Session) error {
		_, err := fleet.Control(ctx, session, link.Configure, &link.Settings{Limits: h.Limits, MaxProcesses: w.Spec.MaxProcesses}, fleet.ConnectTime)
		if err == nil && h.HasDesktop(w.Spec.Template) {
			_, err = fleet.Control(ctx, session, action.Open, &action.OpenRequest{Target: "browser"}, fleet.ConnectTime)
		}
		if err == nil {
			_ = session.Close()
		}
		return err
	})
}

// TakeWarm implements [fleet.Capacity].
func (h *Host) TakeWarm(plan store.Computer) (store.Computer, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for i, w := range h.warm {
		sameDisk := w.Backend == plan.Backend && w.Spec.Image == plan.Spec.Image && w.Spec.Snapshot == plan.Spec.Snapshot
		// A browser that runs already would lack the launch's variables.
		if sameDisk && fleet.SameShape(w.Spec, plan.Spec) && !plan.Partial && len(plan.Env) == 0 {
			h.warm = slices.Delete(h.warm, i, i+1)
			return w, true
		}
	}
	return store.Computer{}, false
}

// WarmCount implements [fleet.Capacity].
func (h *Host) WarmCount(template string) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	if template != h.Defaults.Template {
		return 0
	}
	return len(h.warm)
}

// dropOneWarm gives up one warm machine, and reports whether there was one.
func (h *Host) dropOneWarm(ctx context.Context) bool {
	h.mu.Lock()
	abandon, warm := h.abandonRefill, slices.Clone(h.warm)
	h.mu.Unlock()
	if abandon != nil {
		abandon()
	} else if len(warm) > 0 {
		h.dropWarm(ctx, func(w store.Computer) bool { return w.Spec.ID == warm[0].Spec.ID })
	}
	return abandon != nil || len(warm) > 0
}

func (h *Host) dropWarm(ctx context.Context, unwanted func(store.Computer) bool) {
	h.mu.Lock()
	all := slices.Clone(h.warm)
	h.warm = slices.DeleteFunc(h.warm, unwanted)
	h.mu.Unlock()
	for _, w := range all {
		if unwanted(w) {
			fleet.LogFailure(h.Erase(ctx, w), "a warm computer is left to the next daemon")
		}
	}
}
