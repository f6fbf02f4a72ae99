package kubernetes

import (
	"path/filepath"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// formatVersion covers the records, the names and labels in the cluster, and the layout of a volume.
const formatVersion = 1

// record lets a machine be listed while the cluster is out of reach.
type record struct {
	Context   string `json:"context"`
	Namespace string `json:"namespace"`
	// Image and Isolation are those of the latest boot.
	Image     string   `json:"image"`
	Isolation []string `json:"isolation,omitempty"`
}

// machine names what one has in the cluster.
type machine struct{ id string }

// name is that of the machine's Pod and of its claim. Ids are random, so homes can share a namespace.
func (m machine) name() string  { return namePrefix + m.id }
func (m machine) pod() string   { return "pods/" + m.name() }
func (m machine) claim() string { return "persistentvolumeclaims/" + m.name() }

func (b *Backend) path(elem ...string) string {
	return filepath.Join(append([]string{b.opts.Home, "kubernetes"}, elem...)...)
}

// machine does not read the record, so that one whose record is damaged can be stopped and destroyed.
func (b *Backend) machine(id string) (machine, error) {
	if !backend.IsID(id) || !backend.Exists(b.records.Path(id)) {
		return machine{}, backend.NoDisk(id)
	}
	return machine{id}, nil
}

// Damaged implements [backend.RecordKeeper].
func (b *Backend) Damaged() []error { return b.records.Damaged() }

// reach returns a machine and its cluster.
func (b *Backend) reach(id string) (machine, *cluster, error) {
	m, err := b.machine(id)
	if err != nil {
		return m, nil, err
	}
	c, err := b.connect()
	return m, c, err
}

// held says where the home's machines are, if it has any whose record can be read.
func (b *Backend) held() (record, error) {
	ids, err := b.records.Names()
	for _, id := range ids {
		if r, err := b.records.Get(id); err == nil {
			return r, nil
		}
	}
	return record{}, err
}
