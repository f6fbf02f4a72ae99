package local

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/sys/filelock"
)

// A base is an image unpacked under the home, where machines use it as their lower layer.

func (b *Backend) base(id string, ids IDs) string { return b.path("bases", id, ids.key()) }

// withBases runs work with the lock on bases.
func (b *Backend) withBases(ctx context.Context, work func() error) error {
	// The trash is made now, so that Destroy works on a full disk.
	if err := errors.Join(os.MkdirAll(b.path("bases"), 0o700), os.MkdirAll(b.path("trash"), 0o700)); err != nil {
		return err
	}
	unlock, err := filelock.Lock(ctx, b.path("bases.lock"))
	if err != nil {
		return err
	}
	defer unlock()
	return work()
}

// Current returns the image that a new machine of the template would get, or "" if it must be built first.
func (b *Backend) Current(template string) (string, error) {
	recipe, err := image.FindRecipe(b.opts.Home, template, b.opts.Packages)
	if err != nil {
		return "", err
	}
	ids, err := HostIDs()
	if err != nil {
		return "", err
	}
	key := recipe.Key()
	newest := image.Cache(b.opts.Cache).Newest(key)
	for _, id := range image.List(b.path("bases")) {
		if id.Key() == key && id > newest && backend.Exists(b.base(string(id), ids)) {
			newest = id
		}
	}
	return string(newest), nil
}

// Prepare finds or builds the template's image, and unpacks it under the home.
func (b *Backend) Prepare(ctx context.Context, template string, rebuild bool, progress backend.Progress) (string, error) {
	id, err := b.Current(template)
	if err != nil {
		return "", err
	}
	ids, err := HostIDs()
	if err != nil {
		return "", err
	}
	const buildShare = 0.95
	if id == "" || rebuild {
		id, err = b.build(ctx, template, id, ids, func(stage string, done float64) { progress.Report(stage, done*buildShare) })
		if err != nil {
			return "", err
		}
	}
	if !backend.Exists(b.base(id, ids)) {
		progress.Report("unpacking the image", buildShare)
		if err := b.lockAndPin(ctx, id, ids, ""); err != nil {
			return "", err
		}
		progress.Report("ready", 1)
	}
	return id, nil
}

func (b *Backend) lockAndPin(ctx context.Context, id string, ids IDs, built string) error {
	return b.withBases(ctx, func() error { return b.pin(ctx, id, ids, built) })
}

func (b *Backend) build(ctx context.Context, template, after string, ids IDs, progress backend.Progress) (string, error) {
	recipe, err := image.FindRecipe(b.opts.Home, template, b.opts.Packages)
	if err != nil {
		return "", err
	}
	if err := needTools(); err != nil {
		return "", err
	}
	builder := image.Builder{
		Cache:  image.Cache(b.opts.Cache),
		Mirror: b.opts.Mirror,
		AsRoot: AsRoot(b.opts.Agent),
		// After a failure, Prepare unpacks the archive.
		Built: func(id image.ID, root string) { _ = b.lockAndPin(ctx, string(id), ids, root) },
	}
	if backend.FindTool("mmdebstrap") == "" {
		builder.Base = cmp.Or(b.opts.Base, image.DockerBase)
	}
	id, err := builder.Build(ctx, recipe, image.ID(after), progress)
	return string(id), err
}

// AsRoot returns that of an [image.Builder]. agent is a binary that calls [Reexec].
func AsRoot(agent string) func(context.Context, ...string) *exec.Cmd {
	b := &Backend{opts: Options{Agent: agent}}
	return func(ctx context.Context, argv ...string) *exec.Cmd {
		return b.privileged(ctx, append([]string{"run"}, argv...)...)
	}
}

// pin makes sure that the home has the base. The caller holds the lock on bases.
func (b *Backend) pin(ctx context.Context, id string, ids IDs, built string) error {
	cache := image.Cache(b.opts.Cache)
	if !image.ID(id).Valid() {
		return action.Errorf(action.Invalid, "%q is not an image id", id)
	}
	if backend.Exists(b.base(id, ids)) {
		return nil
	}
	if !backend.Exists(cache.Archive(image.ID(id))) {
		return action.Errorf(action.NotFound, "the image %s is in neither the home nor the cache", id).Then("launch a new computer")
	}
	return b.runPrivileged(ctx, "unpacking the image", "unpack", encode(unpackRequest{
		Archive: cache.Archive(image.ID(id)),
		Pool:    filepath.Join(cache.Unpacked(), id+"."+ids.key()),
		Target:  b.base(id, ids),
		Built:   built,
		Shift:   ids.baseShift(),
	}))
}

// ReadImage reads files of a base.
func (b *Backend) ReadImage(_ context.Context, id string, paths ...string) (map[string]string, error) {
	ids, err := HostIDs()
	if err != nil {
		return nil, err
	}
	if !image.ID(id).Valid() || !backend.Exists(b.base(id, ids)) {
		return nil, action.Errorf(action.NotFound, "the home has no image %q", id)
	}
	base, err := os.OpenRoot(b.base(id, ids))
	if err != nil {
		return nil, err
	}
	defer base.Close()
	files := map[string]string{}
	for _, path := range paths {
		if info, err := base.Lstat("." + path); err != nil || !info.Mode().IsRegular() || info.Size() > backend.SmallFile {
			continue
		}
		text, err := base.ReadFile("." + path)
		if err != nil {
			return nil, err
		}
		files[path] = string(text)
	}
	return files, nil
}

// basesInUse is not known if a disk cannot be read, and then every base must stay.
func (b *Backend) basesInUse() (used map[string]bool, known bool) {
	used, known = map[string]bool{}, true
	// Machines come first, since a restore moves a disk from there to the snapshots.
	for _, kind := range []string{"machines", "snapshots"} {
		entries, err := os.ReadDir(b.path(kind))
		known = known && (err == nil || errors.Is(err, fs.ErrNotExist))
		for _, e := range entries {
			d, err := machine(b.path(kind, e.Name())).disk()
			if e.IsDir() && err != nil && !action.Is(err, action.NotFound) {
				known = false
			}
			used[d.Image] = true
		}
	}
	return used, known
}
