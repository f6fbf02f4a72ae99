//go:build unix

package vm

import (
	"context"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// CopyBytes implements [backend.CopySizer]. The memory that a save adds is not counted, since most of it is usually empty.
func (b *Backend) CopyBytes(_ context.Context, from backend.Disk) (int64, error) {
	if from.Snapshot != "" {
		d, err := b.snapshot(from.Snapshot)
		return backend.FolderBytes(string(d)), err
	}
	m, err := b.machine(from.Machine)
	if err != nil {
		return 0, err
	}
	return backend.FolderBytes(string(m.disk())), nil
}
