package testbed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/image"
)

// To lay an image out in a new home, and to delete it again, takes longer than most tests do. So the first
// home that has done it hands the tree on, and later ones link to it.

func (b *Bed) sharedBases() string { return filepath.Join(b.Cache, "test-bases") }

func (b *Bed) ownBases() string { return filepath.Join(b.Home, "local", "bases") }

// sharesBases is false for a bed that was given another cache or backend.
func (b *Bed) sharesBases() bool {
	given := func(name string) (value string) {
		for _, pair := range b.Env {
			if rest, ok := strings.CutPrefix(pair, name+"="); ok {
				value = rest
			}
		}
		return value
	}
	return given("CUBICLE_CACHE") == b.Cache && cmp.Or(given("CUBICLE_BACKEND"), "local") == "local"
}

// borrowBases only saves time, so it may fail.
func (b *Bed) borrowBases() {
	for _, id := range image.Cache(b.Cache).Images() {
		shared := filepath.Join(b.sharedBases(), string(id))
		if _, err := os.Stat(shared); err == nil && b.sharesBases() && os.MkdirAll(b.ownBases(), 0o700) == nil {
			_ = os.Symlink(shared, filepath.Join(b.ownBases(), string(id)))
		}
	}
}

// handOnBases is for a home whose daemon has gone. A rename fails if another home was first.
func (b *Bed) handOnBases() {
	for _, id := range image.Cache(b.Cache).Images() {
		own := filepath.Join(b.ownBases(), string(id))
		trees, _ := filepath.Glob(filepath.Join(own, "*"))
		info, err := os.Lstat(own)
		whole := err == nil && info.IsDir() && len(trees) == 1 && filepath.Ext(trees[0]) != ".new"
		if whole && b.sharesBases() && os.MkdirAll(b.sharedBases(), 0o700) == nil {
			_ = os.Rename(own, filepath.Join(b.sharedBases(), string(id)))
		}
	}
}

// DropOldBases deletes the shared trees of images that have left the cache.
func (b *Bed) DropOldBases() {
	for _, id := range image.List(b.sharedBases()) {
		if !slices.Contains(image.Cache(b.Cache).Images(), id) {
			_ = removeAll(filepath.Join(b.sharedBases(), string(id)))
		}
	}
}

// removeAll also deletes the trees of an ordinary user's subordinate ids, which takes a user namespace.
func removeAll(path string) error {
	err := os.RemoveAll(path)
	if !errors.Is(err, fs.ErrPermission) {
		return err
	}
	said, err := exec.CommandContext(context.Background(), "unshare", "--map-auto", "--map-root-user", "rm", "-rf", "--", path).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, said)
	}
	return nil
}
