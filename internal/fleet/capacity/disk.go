package capacity

import (
	"context"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet"
)

// leastGrowth is the least fall in the free room that has the computers measured again.
const leastGrowth = 4 << 20

// CheckDisk implements [fleet.Capacity]. What is kept of the agents' computers gives way first.
func (h *Host) CheckDisk(ctx context.Context, bytes int64) error {
	for h.diskShort(bytes) != nil && h.Evict(ctx) {
		slog.Info("a kept computer gave way, since room is short")
	}
	return h.diskShort(bytes)
}

func (h *Host) diskShort(bytes int64) error {
	free, known := h.FreeDisk()
	if !known || free-bytes >= h.DiskReserve {
		return nil
	}
	problem := "which is under its reserve"
	if free >= h.DiskReserve {
		problem = "which does not hold a copy of " + action.ByteCount(bytes) + " beside its reserve"
	}
	return action.Errorf(action.LimitExceeded, "the host's disk has %s free, %s of %s (disk_reserve)",
		action.ByteCount(free), problem, action.ByteCount(h.DiskReserve)).
		Then("delete a snapshot or destroy a computer, or ask the operator to run `cubicle prune` and `cubicle purge`")
}

// diskWatch keeps the disk reserve. Measuring computers is slow, so it
// does that only while the free room is near the reserve and falling.
type diskWatch struct {
	*Host
	fleet *fleet.Fleet
	// before is the free room at the previous check, and mark what it was at the latest measure.
	before, mark int64
	// sizes holds each running computer's bytes, with its volumes', from the latest measure.
	sizes    map[*fleet.Computer]int64
	measured time.Time
}

func (w *diskWatch) check(ctx context.Context) {
	free, known := w.FreeDisk()
	fall := max(w.before-free, 0)
	w.before = free
	// The margin is a few seconds of writing at the present pace.
	if !known || free > 2*w.DiskReserve+16*fall {
		w.sizes = nil
		return
	}
	w.mark = max(w.mark, free)
	if w.sizes != nil && w.mark-free < leastGrowth {
		return
	}

	sizes := w.measure(ctx)
	var fastest *fleet.Computer
	growth := int64(leastGrowth / 2)
	for c, size := range sizes {
		if old, had := w.sizes[c]; had && size-old > growth {
			fastest, growth = c, size-old
		}
	}
	seconds := time.Since(w.measured).Seconds()
	w.sizes, w.mark, w.measured = sizes, free, time.Now()
	free, _ = w.FreeDisk()
	if fastest == nil || free-2*fall >= w.DiskReserve {
		return
	}

	slog.Warn("suspending a computer that fills the disk", "computer", fastest.Name, "free", free)
	why := action.Errorf(action.LimitExceeded,
		"computer %s was suspended: it wrote %s in %.1f s, and the host's disk has %s left, with a reserve of %s (disk_reserve)",
		fastest.Name, action.ByteCount(growth), seconds, action.ByteCount(free), action.ByteCount(w.DiskReserve)).
		Then("stop it, which ends its programs, and then delete files in it; or destroy it")
	err := fastest.Suspend(ctx, func() error {
		if now, _ := w.FreeDisk(); now > free+w.DiskReserve {
			return nil
		}
		return why
	})
	fleet.LogFailure(err, "a computer that fills the disk was not suspended")
}

func (w *diskWatch) measure(ctx context.Context) map[*fleet.Computer]int64 {
	sizes := map[*fleet.Computer]int64{}
	all := w.fleet.All()
	if len(all) == 0 {
		return sizes
	}
	uses, err := backendUses(ctx, w.fleet)
	if err != nil && ctx.Err() == nil {
		slog.Warn("the computers' disks were not measured", "error", err)
	}
	for _, c := range all {
		spec := c.Record().Spec
		for _, use := range uses {
			if c.Session() != nil && use.Kind != backend.UseImage && has(spec, use) {
				sizes[c] += use.Bytes
			}
		}
	}
	return sizes
}
