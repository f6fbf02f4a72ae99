package local

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

var _ backend.Pruner = (*Backend)(nil)

// Usage measures the disks, snapshots, volumes and images in the home.
func (b *Backend) Usage(ctx context.Context) (all []backend.Use, _ error) {
	if ids, _ := backend.Names(b.path("snapshots")); len(ids) > 0 {
		_ = b.finishLinks(ctx) // Without them some shared files count as their first snapshot's.
		if err := b.askPrivileged(ctx, "measuring the snapshots", &all, "holdings", b.path("snapshots")); err != nil {
			return nil, err
		}
	}
	var dirs []string
	kinds := map[string]string{"machines": backend.UseMachine, "volumes": backend.UseVolume, "bases": backend.UseImage}
	for parent, kind := range kinds {
		entries, _ := os.ReadDir(b.path(parent))
		for _, e := range entries {
			if bytes, known := b.imageBytes.Load(e.Name()); known && kind == backend.UseImage {
				all = append(all, backend.Use{Kind: kind, ID: e.Name(), Bytes: bytes.(int64)})
			} else {
				dirs = append(dirs, b.path(parent, e.Name()))
			}
		}
	}
	if len(dirs) == 0 {
		return all, nil
	}
	// du fails over files that a guest deletes meanwhile, and counts the rest.
	out, err := b.privileged(ctx, append([]string{"run", "du", "--summarize", "--block-size=1", "--null", "--"}, dirs...)...).Output()
	if len(out) == 0 {
		return nil, err
	}
	for line := range strings.SplitSeq(strings.TrimSuffix(string(out), "\x00"), "\x00") {
		size, dir, _ := strings.Cut(line, "\t")
		use := backend.Use{Kind: kinds[filepath.Base(filepath.Dir(dir))], ID: filepath.Base(dir)}
		use.Bytes, _ = strconv.ParseInt(size, 10, 64)
		if partial, _ := filepath.Glob(dir + "/*.new"); use.Kind == backend.UseImage && len(partial) == 0 {
			b.imageBytes.Store(use.ID, use.Bytes)
		}
		all = append(all, use)
	}
	return all, nil
}

// holdings is a privileged job. It gives each snapshot the room that deleting it would free, and counts what several share once.
func holdings(snapshots string) (uses []backend.Use) {
	ids, _ := backend.Names(snapshots)
	shared := len(ids)
	bytes := make([]int64, len(ids)+1)
	holders := map[uint64]int{}
	for i, id := range ids {
		eachFile(filepath.Join(snapshots, id), func(file *syscall.Stat_t) {
			holder, seen := holders[file.Ino]
			switch {
			case !seen:
				holders[file.Ino] = i
				bytes[i] += 512 * file.Blocks
			case holder != i && holder != shared:
				holders[file.Ino] = shared
				bytes[holder] -= 512 * file.Blocks
				bytes[shared] += 512 * file.Blocks
			}
		})
	}
	for i, id := range ids {
		uses = append(uses, backend.Use{Kind: backend.UseSnapshot, ID: id, Bytes: bytes[i]})
	}
	if bytes[shared] > 0 {
		uses = append(uses, backend.Use{Kind: backend.UseShared, ID: "files in several snapshots", Bytes: bytes[shared]})
	}
	return uses
}
