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
	host   *Host
	folder string
	// disk names it in messages.
	disk    string
	reserve int64

	// before is the free room at the previous check, and mark what it was at the latest measure.
	before, mark int64
	// sizes is the latest measure.
	sizes    map[*fleet.Computer]int64
	measured time.Time
}

// check suspends the computer that grows fastest, if the reserve is at risk. measure gives the bytes that each running one has in the folder.
func (w *diskWatch) check(ctx context.Context, measure func() map[*fleet.Computer]int64) {
	free, known := w.host.FreeDisk(w.folder)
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
	sizes := measure()
	var fastest *fleet.Computer
	growth := int64(leastGrowth / 2)
	for c, size := range sizes {
		if old, had := w.sizes[c]; had && size-old > growth {
			fastest, growth = c, size-old
		}
	}
	seconds := time.Since(w.measured).Seconds()
	w.sizes, w.mark, w.measured = sizes, free, time.Now()
	free, _ = w.host.FreeDisk(w.folder)
	if fastest == nil || free-2*fall >= w.reserve {
		return
	}
	slog.Warn("suspending a computer that fills the disk", "computer", fastest.Name, "free", free)
	why := action.Errorf(action.LimitExceeded,
		"computer %s was suspended: it wrote %s in %.1f s, and %s has %s left, with a reserve of %s (disk_reserve)",
		fastest.Name, action.ByteCount(growth), seconds, w.disk, action.ByteCount(free), action.ByteCount(w.reserve)).
		Then("stop it, which ends its programs, and then delete files in it; or destroy it")
	err := fastest.Suspend(ctx, func() error {
		if now, _ := w.host.FreeDisk(w.folder); now > free+w.reserve {
			return nil
		}
		return why
	})
	fleet.LogFailure(err, "a computer that fills the disk was not suspended")
}

// measureHome counts each computer's own disk and its volumes.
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

// checkFolders keeps a watch for each host folder that a computer can write to, since each may lie on another disk.
func (h *Host) checkFolders(ctx context.Context, f *fleet.Fleet, watches map[string]*diskWatch) {
	writers := map[string][]*fleet.Computer{}
	for _, c := range f.All() {
		for _, m := range c.Record().Spec.Mounts {
			if m.Host != "" && m.Writable && c.Session() != nil {
				writers[m.Host] = append(writers[m.Host], c)
			}
		}
	}
	for folder, computers := range writers {
		if watches[folder] == nil {
			// A disk that is smaller than the reserve, such as a stick, stays usable.
			reserve := h.DiskReserve
			if free, known := h.FreeDisk(folder); known {
				reserve = min(reserve, free/2)
			}
			watches[folder] = &diskWatch{host: h, folder: folder, disk: "the disk of its host folder", reserve: reserve}
		}
		watches[folder].check(ctx, func() map[*fleet.Computer]int64 {
			bytes := backend.FolderBytes(folder)
			sizes := map[*fleet.Computer]int64{}
			for _, c := range computers {
				sizes[c] = bytes
			}
			return sizes
		})
	}
}
