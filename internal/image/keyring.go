package image

import (
	"bytes"
	"embed"
	"io/fs"
	"os"
	"path/filepath"
)

// HostKeyring is where the package debian-archive-keyring puts Debian's keys.
const HostKeyring = "/usr/share/keyrings/debian-archive-keyring.gpg"

// keys holds Debian's public archive keys for [Suite], as debian-archive-keyring ships them.
//
//go:embed keys
var keys embed.FS

func bundledKeys() [][]byte {
	names, _ := fs.Glob(keys, "keys/*.gpg")
	all := make([][]byte, len(names))
	for i, name := range names {
		all[i], _ = keys.ReadFile(name)
	}
	return all
}

// KnowsSuite reports whether the keyring at path has the keys that sign [Suite].
func KnowsSuite(path string) bool {
	ring, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	for _, key := range bundledKeys() {
		// A key starts with its creation time and its public numbers. Signatures
		// follow, and they differ between releases of the keyring.
		if !bytes.Contains(ring, key[3:48]) {
			return false
		}
	}
	return true
}

// Keyring returns the keyring that builds check signatures with, or "" if none is new enough.
func (c Cache) Keyring() string {
	for _, path := range []string{HostKeyring, c.ownKeyring()} {
		if KnowsSuite(path) {
			return path
		}
	}
	return ""
}

func (c Cache) ownKeyring() string { return c.path("debian-keyring.gpg") }

// TrustBundledKeys lets builds in this cache use the Debian keys that Cubicle
// carries, and returns the file that it wrote. The host's own apt is not affected.
func (c Cache) TrustBundledKeys() (string, error) {
	path := c.ownKeyring()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, bytes.Join(bundledKeys(), nil), 0o644)
}
