package vm

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/sys/filelock"
)

//go:embed build.sh
var buildScript string

// kernelAge is how long one download of Debian's kernel serves new images.
const kernelAge = 24 * time.Hour

// build makes the recipe's image if need be, and then its bootable form in the cache.
func (b *Backend) build(ctx context.Context, recipe image.Recipe, id image.ID, rebuild bool, progress backend.Progress) (_ image.ID, err error) {
	for _, tool := range []string{"mmdebstrap", "mkfs.ext4", "qemu-img"} {
		if _, err := findTool(tool); err != nil {
			return "", err
		}
	}
	cache := image.Cache(b.opts.Cache)
	if id == "" || rebuild {
		builder := image.Builder{Cache: cache, Mirror: b.opts.Mirror, AsRoot: b.opts.AsRoot}
		if id, err = builder.Build(ctx, recipe, id, func(stage string, done float64) { progress.Report(stage, 0.8*done) }); err != nil {
			return "", err
		}
	}
	work := filepath.Join(filepath.Dir(cache.Unpacked()), "vm1-"+runtime.GOARCH)
	unlock, err := lockFolder(ctx, work)
	if err != nil {
		return "", action.Errorf(action.NotReady, "cannot build a disk in the cache: %v", err).Then("set CUBICLE_CACHE to a folder that you can write")
	}
	defer unlock()
	if backend.Exists(string(b.cached(id))) {
		return id, nil
	}
	boot := disk(filepath.Join(work, "boot"))
	if info, err := os.Stat(string(boot)); err != nil || time.Since(info.ModTime()) > kernelAge {
		progress.Report("fetching Debian's kernel", 0.8)
		if err := b.fetchKernel(ctx, work, boot); err != nil {
			return "", err
		}
	}
	progress.Report("making the disk", 0.9)
	if err := os.MkdirAll(cache.Unpacked(), 0o755); err != nil {
		return "", err
	}
	return id, b.cached(id).make(func(to disk) error {
		return errors.Join(b.script(ctx, work, "disk", cache.Archive(id), to.path(imageFile)), os.Chmod(string(to), 0o755),
			os.Link(boot.path(kernelFile), to.path(kernelFile)), os.Link(boot.path(modulesFile), to.path(modulesFile)))
	})
}

func (b *Backend) fetchKernel(ctx context.Context, work string, boot disk) error {
	keyring := image.Cache(b.opts.Cache).Keyring()
	if keyring == "" {
		return action.Errorf(action.NotReady, "this host lacks the keys that sign Debian %s", image.Suite).Then("run `cubicle up`")
	}
	if err := b.script(ctx, work, "kernel", "linux-image-cloud-"+runtime.GOARCH, keyring, image.Suite, b.opts.Mirror); err != nil {
		return err
	}
	files := filepath.Join(work, "kernel")
	defer os.RemoveAll(files)
	return boot.make(func(to disk) error {
		return errors.Join(os.Rename(filepath.Join(files, "vmlinuz"), to.path(kernelFile)), packModules(files, to.path(modulesFile)))
	})
}

func (b *Backend) script(ctx context.Context, args ...string) error {
	said, err := b.opts.AsRoot(ctx, append([]string{"sh", "-c", buildScript, "build.sh"}, args...)...).CombinedOutput()
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return action.Errorf(action.Failed, "the virtual machine's %s was not made: %s", args[1], lastWords(said, err)).Then("run `cubicle doctor --backend vm`")
}

// lockFolder makes processes that share a cache take turns.
func lockFolder(ctx context.Context, dir string) (unlock func(), _ error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	return filelock.Lock(ctx, filepath.Join(dir, "lock"))
}
