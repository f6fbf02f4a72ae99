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

// diskWatch keeps a reserve on the disk of one folder. Measuring computers is slow, so it
// does that only while the free room is near the reserve and falling.
type diskWatch struct {
	// disk names it in messages.
	disk    string
	reserve int64
	free    func() (bytes int64, known bool)
	// measure gives the bytes that each running computer has in the folder.
	measure func(context.Context) map[*fleet.Computer]int64

	// before is the free room at the previous check, and mark what it was at the latest measure.
	before, mark int64
	// sizes is the latest measure.
	sizes    map[*fleet.Computer]int64
	measured time.Time
}

func (w *diskWatch) check(ctx context.Context) {
	free, known := w.free()
	fall := max(w.before-free, 0)
	w.before = free
	// The margin is a few seconds of writing at the present pace.
	if !known || free > 2*w.reserve+16*fall {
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
	free, _ = w.free()
	if fastest == nil || free-2*fall >= w.reserve {
		return
	}
	slog.Warn("suspending a computer that fills the disk", "computer", fastest.Name, "free", free)
	why := action.Errorf(action.LimitExceeded,
		"computer %s was suspended: it wrote %s in %.1f s, and %s has %s left, with a reserve of %s (disk_reserve)",
		fastest.Name, action.ByteCount(growth), seconds, w.disk, action.ByteCount(free), action.ByteCount(w.reserve)).
		Then("stop it, which ends its programs, and then delete files in it; or destroy it")
	err := fastest.Suspend(ctx, func() error {
		if now, _ := w.free(); now > free+w.reserve {
			return nil
		}
		return why
	})
	fleet.LogFailure(err, "a computer that fills the disk was not suspended")
}

// watchHome counts each computer's own disk and its volumes.
func (h *Host) watchHome(f *fleet.Fleet) *diskWatch {
	return &diskWatch{
		disk:    "the host's disk",
		reserve: h.DiskReserve,
		free:    func() (int64, bool) { return h.FreeDisk(h.Home) },
		measure: func(ctx context.Context) map[*fleet.Computer]int64 { return measureHome(ctx, f) },
	}
}

func measureHome(ctx context.Context, f *fleet.Fleet) map[*fleet.Computer]int64 {
	sizes := map[*fleet.Computer]int64{}
	all := f.All()
	if len(all) == 0 {
		return sizes
	}
	uses, err := backendUses(ctx, f)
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

// folderWatches has a watch for each host folder that a computer can write to, since each may lie on another disk.
type folderWatches struct {
	*Host
	fleet    *fleet.Fleet
	byFolder map[string]*diskWatch
	// writers are each folder's running computers, at the latest check.
	writers map[string][]*fleet.Computer
}

func (w *folderWatches) check(ctx context.Context) {
	w.writers = map[string][]*fleet.Computer{}
	for _, c := range w.fleet.All() {
		for _, m := range c.Record().Spec.Mounts {
			if m.Host != "" && m.Writable && c.Session() != nil {
				w.writers[m.Host] = append(w.writers[m.Host], c)
			}
		}
	}
	for folder := range w.writers {
		if w.byFolder[folder] == nil {
			w.byFolder[folder] = w.watch(folder)
		}
		w.byFolder[folder].check(ctx)
	}
}

func (w *folderWatches) watch(folder string) *diskWatch {
	// A disk that is smaller than the reserve, such as a stick, stays usable.
	reserve := w.DiskReserve
	if free, known := w.FreeDisk(folder); known {
		reserve = min(reserve, free/2)
	}
	return &diskWatch{
		disk:    "the disk of its host folder",
		reserve: reserve,
		free:    func() (int64, bool) { return w.FreeDisk(folder) },
		measure: func(context.Context) map[*fleet.Computer]int64 {
			bytes := backend.FolderBytes(folder)
			sizes := map[*fleet.Computer]int64{}
			for _, c := range w.writers[folder] {
				sizes[c] = bytes
			}
			return sizes
		},
	}
}
