package presence

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// longestFile is over the size of any of the library's.
const longestFile = 16 << 20

func packCommand() string { return "`npm pack " + strings.Join(Packages, " ") + "`" }

// Install has the user's own npm download the library, with their registry, proxy and cache. No script of a package runs.
func Install(ctx context.Context, home string) error {
	scratch, err := os.MkdirTemp("", "cubicle-presence-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	npm := exec.CommandContext(ctx, "npm", append([]string{"pack", "--ignore-scripts", "--loglevel=error", "--no-update-notifier"}, Packages...)...)
	npm.Dir = scratch
	said, err := npm.CombinedOutput()
	elsewhere := "run " + packCommand() + " where that works, and give its folder to --from"
	if errors.Is(err, exec.ErrNotFound) {
		return action.Errorf(action.NotReady, "npm is not on PATH").Then("install Node.js; or %s", elsewhere)
	} else if err != nil {
		return action.Errorf(action.Failed, "npm did not fetch the face library (%v):\n%s", err, action.Shorten(strings.TrimSpace(string(said)), 1000)).
			Then("mend that; or %s", elsewhere)
	}
	return InstallFrom(home, scratch)
}

// InstallFrom takes the library from the folder that `npm pack` ran in. It installs nothing unless every file is the pinned one.
func InstallFrom(home, packed string) error {
	found := map[string][]byte{}
	for _, pkg := range Packages {
		archive := strings.NewReplacer("@", "-", "/", "-").Replace(pkg[1:]) + ".tgz"
		if err := unpack(filepath.Join(packed, archive), found); err != nil {
			return action.Errorf(action.Invalid, "nothing was installed, because %s cannot be read: %v", archive, err).
				Then("give the folder in which %s ran", packCommand())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !genuine(name, found[name]) {
			return action.Errorf(action.Invalid, "nothing was installed, because %s is missing from the packages, or is not the file that Cubicle pins", name).
				Then("fetch them again, from a registry that you trust")
		}
	}
	for name, data := range found {
		if err := atomicfile.WritePrivate(libraryFile(home, name), data); err != nil {
			return err
		}
	}
	return nil
}

// unpack adds to found the library's files that an archive has.
func unpack(archive string, found map[string][]byte) error {
	f, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	plain, err := gzip.NewReader(f)
	if err != nil {
		return err
	}
	for entries := tar.NewReader(plain); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if name := strings.TrimPrefix(header.Name, "package/"); files[name] != "" {
			if found[name], err = io.ReadAll(io.LimitReader(entries, longestFile)); err != nil {
				return err
			}
		}
	}
}
