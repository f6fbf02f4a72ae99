package local

import (
	"path/filepath"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// formatVersion covers disk.json, run.json and the layout of a machine's folder.
const formatVersion = 1

// The files in a machine's folder.
const (
	diskFile    = "disk.json"
	runFile     = "run.json"
	consoleFile = "console.log"
	linkDir     = "link"
	// holdLock is held by the holder, for as long as the disk is mounted.
	holdLock = "hold.lock"
	// changeLock is held by whoever starts, stops or tidies the machine.
	changeLock = "change.lock"
)

// machine is the folder of one machine.
type machine string

// disk says what a machine's upper layer is valid over.
type disk struct {
	Image string `json:"image"`
	IDs   IDs    `json:"ids"`
	// StagedAs is set by a restore. While this disk lies in the folder of that snapshot, it is not yet swapped in, and no snapshot.
	StagedAs string `json:"staged_as,omitempty"`
}

func (b *Backend) machine(id string) (machine, error) {
	if err := backend.CheckIDs(id); err != nil {
		return "", err
	}
	return machine(b.path("machines", id)), nil
}

func (m machine) id() string { return filepath.Base(string(m)) }

func (m machine) path(name string) string { return filepath.Join(string(m), name) }

// disks is the records of the machines, or of the snapshots.
func disks(dir string) backend.Records[disk] {
	const cure = "restore that file from a backup, or delete its computer or snapshot"
	return backend.Records[disk]{Dir: dir, Suffix: "/" + diskFile, Version: formatVersion, Cure: cure}
}

func (m machine) disk() (disk, error) { return disks(filepath.Dir(string(m))).Get(m.id()) }

func (m machine) putDisk(d disk) error { return disks(filepath.Dir(string(m))).Put(m.id(), d) }
