package backend

import "context"

// CopySizer is a [Snapshotter] whose copies take room on the home's disk.
type CopySizer interface {
	// CopyBytes returns the most room that a Save of a machine takes, or a Restore or a Create from a snapshot.
	CopyBytes(ctx context.Context, from Disk) (int64, error)
}
