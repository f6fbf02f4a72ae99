package capacity

import (
	"cmp"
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

// warm is a machine that was started for whoever launches or forks next. Its record stays
// partial, so the next daemon removes it. It has no link while it waits, and so no network.
type warm struct {
	store.Computer
	pool string
}

// fits reports whether the machine is just what a plan would get. Programs that run already have its variables.
func (w warm) fits(plan store.Computer) bool {
	sameDisk := w.Backend == plan.Backend && w.Spec.Image == plan.Spec.Image && w.Spec.Snapshot == plan.Spec.Snapshot
	return sameDisk && fleet.SameShape(w.Spec, plan.Spec) && slices.Equal(w.Env, plan.Env)
}

// poolKeeper is the state of the one goroutine that fills the pool.
type poolKeeper struct {
	*Host
	fleet *fleet.Fleet
	// next is the earliest time for more work, and full the latest at which there was none.
	next, full time.Time
}

func (k *poolKeeper) tend(ctx context.Context) {
	if !k.poolsChanged.Swap(false) && time.Now().Before(k.next) {
		return
	}
	k.next = time.Now().Add(inspection)
	pools, _ := k.dropOutdated(ctx) // Listing the pools says what is wrong.
	if free, known := k.FreeMemory(); known && !k.Traits(k.Backend).Remote && free < spareMemory/2 {
		k.dropOneWarm(ctx)
	}
	pools = slices.DeleteFunc(pools, func(p pool) bool { return k.WarmCount(p.Name) >= p.Count || k.refillProblem(p) != nil })
	if len(pools) == 0 || k.fleet.Halted() {
		k.full = time.Now()
		return
	}

	k.next = time.Now()
	k.mu.Lock()
	busy := k.reserved > 0
	k.mu.Unlock()
	busy = busy || slices.ContainsFunc(k.fleet.All(), func(c *fleet.Computer) bool { return time.Since(c.LastUsed()) < lull })
	// The default template's pool is a guess at what is needed, so it gives way to calls. The operator has asked for the others.
	pools = slices.DeleteFunc(pools, func(p pool) bool { return p.Name == k.Defaults.Template && busy && time.Since(k.full) < longestWait })
	for _, p := range pools {
		if err := k.refill(ctx, p); err != nil && ctx.Err() == nil {
			slog.Warn("a pool was not refilled", "pool", p.Name, "error", err)
			k.next = time.Now().Add(longestWait)
		}
	}
}

// refillProblem says why a pool can get no further machine now.
func (h *Host) refillProblem(p pool) error {
	free, known := h.FreeMemory()
	h.mu.Lock()
	free -= h.reserved
	h.mu.Unlock()
	if known && !h.Traits(p.model.Backend).Remote && free < spareMemory+fleet.DesktopMemory {
		return action.Errorf(action.LimitExceeded, "the host has only %s of memory free", action.ByteCount(max(free, 0))).Then("stop other computers")
	}
	return cmp.Or(p.problem, h.diskShort(0))
}

// dropOutdated drops the warm machines that are no longer what their pool needs, or are too many, and returns the pools.
func (h *Host) dropOutdated(ctx context.Context) ([]pool, error) {
	pools, err := h.pools(ctx)
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	h.dropWarm(ctx, func(w warm) bool {
		i := slices.IndexFunc(pools, func(p pool) bool { return p.Name == w.pool && w.fits(p.model) })
		if i >= 0 {
			counts[w.pool]++
		}
		return i < 0 || counts[w.pool] > pools[i].Count
	})
	return pools, nil
}

func (k *poolKeeper) refill(ctx context.Context, p pool) error {
	if err := k.refillProblem(p); err != nil {
		return err
	}
	w := warm{p.model, p.Name}
	w.Partial, w.Created = true, time.Now()
	w.Spec.ID = backend.NewID()
	w.Spec.Name = "~" + w.Spec.ID // No computer can have this name.
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	ended := make(chan struct{})
	defer close(ended)
	k.mu.Lock()
	k.abandonRefill = func() {
		cancel()
		<-ended
	}
	k.mu.Unlock()

	err := k.warmUp(ctx, w.Computer)
	k.mu.Lock()
	k.abandonRefill = nil
	ready := err == nil && ctx.Err() == nil
	if ready {
		k.warm = append(k.warm, w)
	}
	k.mu.Unlock()
	if !ready {
		fleet.LogFailure(k.Erase(ctx, w.Computer), "a warm computer is left to the next daemon")
	}
	return err
}

// warmUp makes and boots a machine, waits for its desktop, and opens its browser.
func (k *poolKeeper) warmUp(ctx context.Context, w store.Computer) error {
	unpin, err := k.Store.PinSnapshot(w.Spec.Snapshot)
	if err != nil {
		return err
	}
	defer unpin()
	if err := k.fleet.CheckRoom(ctx, w.Backend, backend.Disk{Snapshot: w.Spec.Snapshot}, 1); err != nil {
		return err
	}
	if err := k.Store.Put(ctx, w); err != nil {
		return err
	}
	if err := k.Backends[w.Backend].Create(ctx, w.Spec); err != nil {
		return err
	}
	if err := k.Backends[w.Backend].Start(ctx, w.Spec); err != nil {
		return err
	}
	return k.Connect(ctx, w, func(session *link.Session) error {
		settings := link.Settings{Env: w.Env, Limits: k.Limits, MaxProcesses: w.Spec.MaxProcesses, Warm: true}
		err := k.Configure(ctx, session, settings, fleet.ConnectTime)
		// A snapshot's browser opens by itself, if it had tabs.
		if err == nil && w.Spec.Snapshot == "" && k.HasDesktop(w.Spec.Template) {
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
		if w.fits(plan) && !plan.Partial {
			h.warm = slices.Delete(h.warm, i, i+1)
			h.poolsChanged.Store(true)
			return w.Computer, true
		}
	}
	return store.Computer{}, false
}

// WarmCount implements [fleet.Capacity].
func (h *Host) WarmCount(template string) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(h.warm), func(w warm) bool { return w.pool != template }))
}

// dropOneWarm gives up one warm machine, and reports whether there was one.
func (h *Host) dropOneWarm(ctx context.Context) bool {
	h.mu.Lock()
	abandon, all := h.abandonRefill, slices.Clone(h.warm)
	h.mu.Unlock()
	if abandon != nil {
		abandon()
	} else if len(all) > 0 {
		h.dropWarm(ctx, func(w warm) bool { return w.Spec.ID == all[0].Spec.ID })
	}
	return abandon != nil || len(all) > 0
}

// dropWarm calls unwanted once for each warm machine, and removes those that it names.
func (h *Host) dropWarm(ctx context.Context, unwanted func(warm) bool) {
	var staying, dropped []warm
	h.mu.Lock()
	for _, w := range h.warm {
		if unwanted(w) {
			dropped = append(dropped, w)
		} else {
			staying = append(staying, w)
		}
	}
	h.warm = staying
	h.mu.Unlock()
	for _, w := range dropped {
		fleet.LogFailure(h.Erase(ctx, w.Computer), "a warm computer is left to the next daemon")
	}
}
