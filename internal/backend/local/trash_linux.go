package local

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// What is deleted first moves to the trash, in one step. The trash is emptied without a lock on anything else.

// Prune deletes every base that nothing uses and that new machines would not get, and what interrupted builds have left.
func (b *Backend) Prune(ctx context.Context) error {
	image.Builder{Cache: image.Cache(b.opts.Cache), AsRoot: AsRoot(b.opts.Agent)}.DropInterrupted(ctx)
	if err := b.discardBases(ctx, true); err != nil {
		return err
	}
	return b.emptyTrash(ctx)
}

// collect is Prune, but does not hold its caller for a disk with many files.
func (b *Backend) collect(ctx context.Context) error {
	if err := b.discardBases(ctx, true); err != nil {
		return err
	}
	return b.cleaner.Do(b.emptyTrash)
}

// discard moves a folder to the trash. One that is missing is no error.
func (b *Backend) discard(dir string) error {
	if err := os.MkdirAll(b.path("trash"), 0o700); err != nil {
		return err
	}
	err := os.Rename(dir, b.path("trash", backend.NewID()))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// discardBases takes those that no disk uses. With keepCurrent it spares those that new machines would get.
func (b *Backend) discardBases(ctx context.Context, keepCurrent bool) error {
	return b.withBases(ctx, func() (err error) {
		used, known := b.basesInUse()
		for _, t := range image.AllTemplates(b.opts.Home) {
			if id, _ := b.Current(t.Name); keepCurrent {
				used[id] = true
			}
		}
		for _, id := range image.List(b.path("bases")) {
			if known && !used[string(id)] {
				err = errors.Join(err, b.discard(b.path("bases", string(id))))
			}
		}
		return err
	})
}

func (b *Backend) emptyTrash(ctx context.Context) error {
	return b.emptying.Do(ctx, func() error {
		paths, err := backend.Names(b.path("trash"))
		if len(paths) == 0 {
			return err
		}
		for i, name := range paths {
			paths[i] = b.path("trash", name)
		}
		// rm copes with trees of any depth, and follows no link.
		return b.runPrivileged(ctx, "deleting "+strings.Join(paths, ", "), append([]string{"run", "rm", "-rf", "--"}, paths...)...)
	})
}
