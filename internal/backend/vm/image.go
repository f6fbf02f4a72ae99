//go:build unix

package vm

import (
	"context"
	"os"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// A bootable image is a folder with these files. It is derived from an image in the cache, and pinned in the home.
const (
	// imageFile is a sparse ext4 file system.
	imageFile  = "root.ext4"
	kernelFile = "kernel"
	// modulesFile is the first part of every initramfs.
	modulesFile = "modules.cpio"
)

// cached is where the cache has an image's bootable form. It goes when the cache forgets the image.
func (b *Backend) cached(id image.ID) disk {
	return disk(filepath.Join(image.Cache(b.opts.Cache).Unpacked(), string(id)+".vm1"))
}

// current returns the image that new machines of a recipe get, or "".
func (b *Backend) current(recipe image.Recipe) image.ID {
	newest := image.Cache(b.opts.Cache).Newest(recipe.Key())
	for _, id := range image.List(b.path("images")) {
		if id.Key() == recipe.Key() {
			newest = max(newest, id)
		}
	}
	return newest
}

// Prepare shares the image that the local backend builds, and derives a disk from it.
func (b *Backend) Prepare(ctx context.Context, template string, rebuild bool, progress backend.Progress) (string, error) {
	recipe, err := image.FindRecipe(b.opts.Home, template, b.opts.Packages)
	if template == backend.WindowsTemplate && action.Is(err, action.NotFound) {
		return b.prepareWindows(ctx, rebuild, progress)
	} else if err != nil {
		return "", err
	}
	if _, err := b.examined(ctx); err != nil {
		return "", err
	}
	id := b.current(recipe)
	if id == "" || rebuild || !backend.Exists(b.path("images", string(id))) && !backend.Exists(string(b.cached(id))) {
		if b.opts.AsRoot == nil {
			return "", action.Errorf(action.Unsupported, "the cache has no bootable %s image, and only a Linux host can build one", template).
				Then("run `cubicle image build %s --backend vm` on Linux with this kind of CPU, and copy its cache here", template)
		}
		if id, err = b.build(ctx, recipe, id, rebuild, progress); err != nil {
			return "", err
		}
	}
	return string(id), b.images.Do(ctx, func() error { return b.pin(ctx, string(id)) })
}

// pin makes sure that the home has an image, whatever happens to the cache. The caller holds b.images.
func (b *Backend) pin(ctx context.Context, id string) error {
	if !image.ID(id).Valid() {
		return action.Errorf(action.Invalid, "%q is not an image id", id)
	}
	pinned, from := disk(b.path("images", id)), b.cached(image.ID(id))
	if backend.Exists(string(pinned)) {
		return nil
	}
	if !backend.Exists(string(from)) {
		return action.Errorf(action.NotFound, "the image %s is in neither the home nor the cache", id).Then("launch a new computer")
	}
	return pinned.make(func(to disk) (err error) {
		for _, name := range []string{imageFile, kernelFile, modulesFile} {
			switch {
			case err != nil, os.Link(from.path(name), to.path(name)) == nil:
			case name == imageFile: // A plain copy would fill its holes.
				_, err = output(ctx, "qemu-img", "convert", "-f", "raw", "-O", "raw", from.path(name), to.path(name))
			default:
				err = copyFile(ctx, from.path(name), to.path(name))
			}
		}
		return err
	})
}
