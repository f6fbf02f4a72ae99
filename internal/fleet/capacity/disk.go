package capacity

import (
	"context"
	"log/slog"

	"github.com/cubicle-computer/cubicle/action"
)

// CheckDisk implements [fleet.Capacity]. What is kept of the agents' computers gives way first.
func (h *Host) CheckDisk(ctx context.Context, bytes int64) error {
	for h.diskShort(bytes) != nil && h.Evict(ctx) {
		slog.Info("a kept computer gave way, since room is short")
	}
	return h.diskShort(bytes)
}

func (h *Host) diskShort(bytes int64) error {
	free, known := h.FreeDisk(h.Home)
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
