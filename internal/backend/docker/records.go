package docker

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// formatVersion covers the records, and the names and labels in the engine. In format 1 every snapshot is a commit.
const formatVersion = 2

const (
	homeFile     = "home.json"
	machinesDir  = "machines"
	snapshotsDir = "snapshots"
	// imagesDir has a record for each image that this home has asked for.
	imagesDir = "images"
)

type homeRecord struct {
	// ID keeps this home's things in the engine apart from other homes'. It moves with the folder.
	ID     string `json:"id"`
	Engine string `json:"engine"`
}

// machine is the record of one machine, by which it is listed while the engine is stopped.
type machine struct {
	// Container holds the disk. A change that a container cannot take makes another.
	Container string `json:"container"`
	// HostName and Mounts, a digest, are what cannot be changed in that container.
	HostName string `json:"host_name"`
	Mounts   string `json:"mounts"`
	// Isolation is that of the latest boot.
	Isolation []string `json:"isolation,omitempty"`
}

func (b *Backend) path(elem ...string) string {
	return filepath.Join(append([]string{b.opts.Home, "docker"}, elem...)...)
}

func (b *Backend) recordPath(folder, name string) string { return b.path(folder, name+".json") }

// records lists those in a folder, by name.
func (b *Backend) records(folder string) (names []string, _ error) {
	files, err := backend.Names(b.path(folder))
	for _, file := range files {
		if name, ok := strings.CutSuffix(file, ".json"); ok {
			names = append(names, name)
		}
	}
	return names, err
}

// names is records, for a caller that deletes no work on the strength of an empty list.
func (b *Backend) names(folder string) []string {
	names, _ := b.records(folder)
	return names
}

func (b *Backend) machine(id string) (m machine, _ error) {
	if err := backend.CheckIDs(id); err != nil {
		return m, err
	}
	err := read(b.recordPath(machinesDir, id), &m)
	if errors.Is(err, fs.ErrNotExist) {
		err = backend.NoDisk(id)
	}
	return m, err
}

// homeID returns the home's id, and notes the engine that it uses.
func (b *Backend) homeID(address string) (string, error) {
	b.naming.Lock()
	defer b.naming.Unlock()
	var home homeRecord
	switch err := read(b.path(homeFile), &home); {
	case errors.Is(err, fs.ErrNotExist):
		home.ID = randomHex(6)
	case err != nil || home.Engine == address:
		return home.ID, err
	}
	home.Engine = address
	return home.ID, write(b.path(homeFile), home)
}

func randomHex(bytes int) string {
	salt := make([]byte, bytes)
	_, _ = rand.Read(salt)
	return hex.EncodeToString(salt)
}

type versioned struct {
	Version int `json:"version"`
	Record  any `json:"record"`
}

func read(path string, into any) error {
	return backend.ReadRecord(path, formatVersion, &versioned{Record: into}, "restore that file")
}

// write replaces a record in one step, which outlasts a power cut.
func write(path string, record any) error {
	return atomicfile.WriteJSON(path, versioned{formatVersion, record})
}

func forget(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// used reports whether this home has ever reached an engine.
func (b *Backend) used() bool {
	_, err := os.Stat(b.path(homeFile))
	return err == nil
}
