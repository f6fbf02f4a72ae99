package fleet

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"log/slog"
	"strconv"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// ReadSerials returns how far a computer that is out of use has counted its refs and jobs, so that no old one names something on a new disk.
func (c *Computer) ReadSerials(ctx context.Context) store.Serials {
	// lostCount is passed over when the guest has wrecked a counter. maxCount keeps a false one from overflowing.
	const lostCount, maxCount = 1_000_000, 1 << 30
	record := c.Record()
	b, readable := c.backend().(backend.Snapshotter)
	if !readable {
		return record.Serials
	}
	var group sync.WaitGroup
	for file, floor := range map[string]*int{"refs": &record.Serials.Refs, "jobs": &record.Serials.Jobs} {
		group.Go(func() {
			text, err := ReadFile(ctx, b, backend.Disk{Machine: record.Spec.ID}, link.StateDir+"/"+file, 100)
			count, unreadable := strconv.Atoi(string(text))
			if err != nil || unreadable != nil || count > maxCount {
				slog.Debug("a counter was not read", "counter", file, "error", errors.Join(err, unreadable))
				count = *floor + lostCount
			}
			*floor = max(*floor, count)
		})
	}
	group.Wait()
	return record.Serials
}

// ReadFile returns one file of a disk, if it has at most limit bytes.
func ReadFile(ctx context.Context, b backend.Snapshotter, disk backend.Disk, path string, limit int64) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	packed, pack := io.Pipe()
	var group sync.WaitGroup
	group.Go(func() { pack.CloseWithError(b.Pack(ctx, disk, path, pack)) })
	defer func() {
		cancel()
		_ = packed.Close()
		group.Wait()
	}()
	files := tar.NewReader(packed)
	head, err := files.Next()
	if err != nil {
		return nil, err
	}
	if head.Typeflag != tar.TypeReg || head.Size > limit {
		return nil, action.Errorf(action.LimitExceeded, "%s is no file of at most %d bytes", path, limit)
	}
	return io.ReadAll(files)
}
