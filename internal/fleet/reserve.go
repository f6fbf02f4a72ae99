package fleet

import (
	"context"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// bite is the least growth that counts as eating the disk.
const bite = 4 << 20

// diskWatch keeps the disk reserve. Measuring computers is dear, so it
// does that only while the free room is near the reserve and falling.
type diskWatch struct {
	*Fleet
	// before is the free room one tick ago, and mark what it was at the latest measure.
	before, mark int64
	// sizes holds each computer's bytes, with its volumes', from the latest measure.
	sizes    map[*computer]int64
	measured time.Time
}

func (w *diskWatch) look(ctx context.Context) {
	free, known := w.opts.FreeDisk()
	fall := max(w.before-free, 0)
	w.before = free
	// The margin is a few seconds of writing at the present pace.
	if !known || free > 2*w.opts.DiskReserve+16*fall {
		w.sizes = nil
		return
	}
	if w.mark = max(w.mark, free); w.sizes != nil && w.mark-free < bite {
		return
	}
	sizes := w.measure(ctx)
	var glutton *computer
	most := int64(bite / 2)
	for c, size := range sizes {
		if old, had := w.sizes[c]; had && size-old > most {
			glutton, most = c, size-old
		}
	}
	seconds := time.Since(w.measured).Seconds()
	w.sizes, w.mark, w.measured = sizes, free, time.Now()
	if free, _ = w.opts.FreeDisk(); glutton == nil || free-2*fall >= w.opts.DiskReserve {
		return
	}
	why := action.Errorf(action.LimitExceeded, "computer %s was suspended: it wrote %s in %.1f s, and the host's disk has %s left, with a reserve of %s (disk_reserve)",
		glutton.name, action.ByteCount(most), seconds, action.ByteCount(free), action.ByteCount(w.opts.DiskReserve)).
		Then("stop it, which ends its programs, and then delete files in it; or destroy it")
	slog.Warn("suspending a computer that eats the disk reserve", "computer", glutton.name, "free", free)
	if err := w.suspend(ctx, glutton, why); err != nil {
		slog.Error("a computer that eats the disk reserve was not suspended", "computer", glutton.name, "error", err)
	}
}

func (w *diskWatch) measure(ctx context.Context) map[*computer]int64 {
	sizes := map[*computer]int64{}
	all := w.all()
	if len(all) == 0 {
		return sizes
	}
	uses, err := w.uses(ctx)
	if err != nil && ctx.Err() == nil {
		slog.Warn("the computers' disks were not measured", "error", err)
	}
	for _, c := range all {
		spec := w.recordOf(c).Spec
		for _, use := range uses {
			if c.linked() != nil && use.Kind != backend.UseImage && has(spec, use) {
				sizes[c] += use.Bytes
			}
		}
	}
	return sizes
}

// roomOnDisk refuses a new computer while the reserve is all that is left.
func (f *Fleet) roomOnDisk() error {
	if free, known := f.opts.FreeDisk(); known && free < f.opts.DiskReserve {
		return action.Errorf(action.LimitExceeded, "the host's disk has %s free, which is under its reserve of %s (disk_reserve)",
			action.ByteCount(free), action.ByteCount(f.opts.DiskReserve)).Then("destroy a computer, or ask the operator to run `cubicle prune`")
	}
	return nil
}

// mayEatAgain keeps a computer that ate the reserve suspended until there is plenty of room.
func (f *Fleet) mayEatAgain(c *computer) error {
	free, _ := f.opts.FreeDisk()
	f.mu.Lock()
	defer f.mu.Unlock()
	if c.glutton != nil && free > c.starved+f.opts.DiskReserve {
		c.glutton = nil
	}
	return c.glutton
}

// explainCut adds the cause to the error of a call that ended because c ate the reserve.
func (f *Fleet) explainCut(c *computer, err error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil || c.glutton == nil {
		return err
	}
	cut := *action.AsError(c.glutton)
	cut.Code = action.AsError(err).Code
	return &cut
}
