package image

import (
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// Cache is a folder of built images that several homes and users can share.
// Reading it takes no lock and no write access.
type Cache string

// ID names one build for ever: the recipe's key, the time, and a random part.
// The ids of one recipe sort by age.
type ID string

var idForm = regexp.MustCompile(`^(([a-z0-9][a-z0-9_-]*)-[0-9a-f]{12})-(\d{14})-[0-9a-f]{6}$`)

// NewID names a build that ends now.
func NewID(key string) ID {
	return ID(key + "-" + time.Now().UTC().Format("20060102150405") + "-" + backend.NewID()[:6])
}

func (id ID) part(n int) string {
	if m := idForm.FindStringSubmatch(string(id)); m != nil {
		return m[n]
	}
	return ""
}

// Valid reports whether id is well formed, and so safe as a file name.
func (id ID) Valid() bool { return id.Key() != "" }

// Key is the [Recipe.Key] that the image was built from.
func (id ID) Key() string { return id.part(1) }

// path places everything under the format's version.
func (c Cache) path(elem ...string) string {
	return filepath.Join(append([]string{string(c), "v1"}, elem...)...)
}

// Archive is the path of an image's root file system, as an uncompressed tar file.
func (c Cache) Archive(id ID) string { return c.path("images", string(id), "rootfs.tar") }

// Unpacked is the folder in which backends may keep what they derive from images.
func (c Cache) Unpacked() string { return c.path("unpacked") }

// Images lists the builds in the cache.
func (c Cache) Images() []ID { return List(c.path("images")) }

// Newest returns the latest finished build of a recipe, or "".
func (c Cache) Newest(key string) ID {
	var newest ID
	for _, id := range c.Images() {
		if _, err := os.Stat(c.Archive(id)); err == nil && id.Key() == key {
			newest = id
		}
	}
	return newest
}

// List returns the entries of a folder that are named after images, the oldest of each recipe first.
func List(dir string) []ID {
	entries, _ := os.ReadDir(dir)
	var ids []ID
	for _, e := range entries {
		if id := ID(e.Name()); id.Valid() {
			ids = append(ids, id)
		}
	}
	return ids
}
