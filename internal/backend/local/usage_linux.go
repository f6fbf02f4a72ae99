package local

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

var _ backend.Pruner = (*Backend)(nil)

// Usage measures the disks, snapshots, volumes and images in the home.
func (b *Backend) Usage(ctx context.Context) (all []backend.Use, _ error) {
	var dirs []string
	kinds := map[string]string{"machines": backend.UseMachine, "snapshots": backend.UseSnapshot, "volumes": backend.UseVolume, "bases": backend.UseImage}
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
