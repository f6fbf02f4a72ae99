package image

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// downloads are the cache's folders of packages.
var downloads = []string{"debs", "bundles"}

// Usage returns the bytes of each image's archive by its id, and of all packages as "downloads".
func (c Cache) Usage() map[string]int64 {
	use := map[string]int64{}
	for _, id := range c.Images() {
		use[string(id)] = backend.FolderBytes(filepath.Dir(c.Archive(id)))
	}
	for _, dir := range downloads {
		if bytes := backend.FolderBytes(c.path(dir)); bytes > 0 {
			use["downloads"] += bytes
		}
	}
	return use
}

// Prune deletes the downloads, and every image but the newest of each recipe in keep.
func (c Cache) Prune(keep []Recipe) error {
	var current []ID
	for _, r := range keep {
		current = append(current, c.Newest(r.Key()))
	}
	for _, id := range c.Images() {
		if !slices.Contains(current, id) {
			c.forget(id)
		}
	}
	var errs []error
	for _, dir := range downloads {
		// The folders stay, for a build that is under way.
		files, _ := os.ReadDir(c.path(dir))
		for _, file := range files {
			if !strings.HasPrefix(file.Name(), "partial-") {
				errs = append(errs, os.Remove(c.path(dir, file.Name())))
			}
		}
	}
	return errors.Join(errs...)
}

// forget frees the room of a superseded image. Homes that use it have their own links to its files.
func (c Cache) forget(id ID) {
	_ = os.RemoveAll(filepath.Dir(c.Archive(id)))
	derived, _ := os.ReadDir(c.Unpacked())
	for _, d := range derived {
		if strings.HasPrefix(d.Name(), string(id)) {
			_ = os.RemoveAll(filepath.Join(c.Unpacked(), d.Name()))
		}
	}
}

// Recipes returns the recipe of every usable template of a home.
func Recipes(home string, extra []string) (all []Recipe) {
	for _, t := range AllTemplates(home) {
		if r, err := FindRecipe(home, t.Name, extra); err == nil {
			all = append(all, r)
		}
	}
	return all
}
