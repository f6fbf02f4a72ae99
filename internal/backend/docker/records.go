package docker

import (
	"path/filepath"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// formatVersion covers the records, and the names and labels in the engine. In format 1 every snapshot is a commit.
const formatVersion = 2

// homeName is the name of the one homeRecord.
const homeName = "home"

// records is all that a home keeps of an engine.
type records struct {
	home      backend.Records[homeRecord]
	machines  backend.Records[machine]
	snapshots backend.Records[snapshotRecord]
	// images has a record for each image that this home has asked for.
	images backend.Records[imageRecord]
}

func recordsIn[T any](dir, cure string) backend.Records[T] {
	return backend.Records[T]{Dir: dir, Suffix: ".json", Version: formatVersion, Nested: true, Cure: cure}
}

func newRecords(dir string) records {
	return records{
		home:      recordsIn[homeRecord](dir, "restore that file from a backup"),
		machines:  recordsIn[machine](filepath.Join(dir, "machines"), backend.RestoreOrDestroy),
		snapshots: recordsIn[snapshotRecord](filepath.Join(dir, "snapshots"), "restore that file from a backup, or delete its snapshot"),
		images:    recordsIn[imageRecord](filepath.Join(dir, "images"), "delete that file"),
	}
}

// Damaged implements [backend.RecordKeeper].
func (r records) Damaged() []error {
	return slices.Concat(r.home.Damaged(), r.machines.Damaged(), r.snapshots.Damaged(), r.images.Damaged())
}

// names lists records for a caller that deletes no work on the strength of an empty list.
func names[T any](r backend.Records[T]) []string {
	names, _ := r.Names()
	return names
}

type homeRecord struct {
	// ID keeps this home's things in the engine apart from other homes'. It moves with the folder.
	ID     string `json:"id"`
	Engine string `json:"engine"`
}

// machine is the record of one machine, by which it is listed while the engine is stopped.
type machine struct {
	// Container holds the disk. A change that a container cannot take makes another.
	Container string `json:"container"`
	// HostName, and the digests of its Mounts and its seccomp Filter, are what cannot be changed in that container.
	HostName string `json:"host_name"`
	Mounts   string `json:"mounts"`
	Filter   string `json:"filter,omitempty"`
	// Isolation is that of the latest boot.
	Isolation []string `json:"isolation,omitempty"`
}

func (b *Backend) path(elem ...string) string {
	return filepath.Join(append([]string{b.opts.Home, "docker"}, elem...)...)
}

func (b *Backend) machine(id string) (machine, error) {
	if err := backend.CheckIDs(id); err != nil {
		return machine{}, err
	}
	if _, gone := b.destroying.Load(id); gone {
		return machine{}, backend.NoDisk(id)
	}
	return b.machines.Get(id)
}

// homeID returns the home's id, and notes the engine that it uses.
func (b *Backend) homeID(address string) (string, error) {
	b.naming.Lock()
	defer b.naming.Unlock()
	home, err := b.home.Get(homeName)
	switch {
	case action.Is(err, action.NotFound):
		home.ID = backend.NewID()
	case err != nil || home.Engine == address:
		return home.ID, err
	}
	home.Engine = address
	return home.ID, b.home.Put(homeName, home)
}

// used reports whether this home has ever reached an engine.
func (b *Backend) used() bool { return backend.Exists(b.home.Path(homeName)) }
