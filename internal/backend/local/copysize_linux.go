package local

import (
	"context"
	"fmt"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

var _ backend.CopySizer = (*Backend)(nil)

// CopyBytes measures a disk's upper layer.
func (b *Backend) CopyBytes(ctx context.Context, from backend.Disk) (bytes int64, _ error) {
	m, err := b.machine(from.Machine)
	if from.Snapshot != "" {
		m, err = b.wholeSnapshot(from.Snapshot)
	}
	if err != nil || !backend.Exists(m.path("upper")) {
		return 0, err
	}
	// du fails over files that a guest deletes meanwhile, and counts the rest.
	out, err := b.privileged(ctx, "run", "du", "--summarize", "--block-size=1", "--", m.path("upper")).Output()
	if len(out) == 0 {
		return 0, fmt.Errorf("measuring the disk: %w", err)
	}
	_, err = fmt.Sscan(string(out), &bytes)
	return bytes, err
}
