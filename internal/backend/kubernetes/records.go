package kubernetes

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// formatVersion covers the records, the names and labels in the cluster, and the layout of a volume.
const formatVersion = 1

const machinesDir = "machines"

// record lets a machine be listed while the cluster is out of reach.
type record struct {
	Version   int    `json:"version"`
	Context   string `json:"context"`
	Namespace string `json:"namespace"`
	// Image and Isolation are those of the latest boot.
	Image     string   `json:"image"`
	Isolation []string `json:"isolation,omitempty"`
}

type machine struct {
	id string
	// record is guarded by Backend.mu.
	record record
	// placing is held to make the machine's Pod, and guards porter.
	placing sync.Mutex
	porter  porter
}

// name is that of the machine's Pod and of its claim. Ids are random, so homes can share a namespace.
func (m *machine) name() string  { return namePrefix + m.id }
func (m *machine) pod() string   { return "pods/" + m.name() }
func (m *machine) claim() string { return "persistentvolumeclaims/" + m.name() }

func (b *Backend) path(elem ...string) string {
	return filepath.Join(append([]string{b.opts.Home, "kubernetes"}, elem...)...)
}

// load reads the records, once. The caller holds b.mu.
func (b *Backend) load() error {
	if b.machines != nil {
		return nil
	}
	files, err := backend.Names(b.path(machinesDir))
	if err != nil {
		return err
	}
	all := map[string]*machine{}
	for _, file := range files {
		id, isRecord := strings.CutSuffix(file, ".json")
		if !isRecord || !backend.IsID(id) {
			continue
		}
		m := &machine{id: id}
		if err := backend.ReadRecord(b.path(machinesDir, file), formatVersion, &m.record, "restore that file"); err != nil {
			return err
		}
		all[id] = m
	}
	b.machines = all
	return nil
}

func (b *Backend) all() ([]*machine, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	err := b.load()
	return slices.Collect(maps.Values(b.machines)), err
}

func (b *Backend) machine(id string) (*machine, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.load(); err != nil || b.machines[id] != nil {
		return b.machines[id], err
	}
	return nil, backend.NoDisk(id)
}

// reach returns a machine and its cluster.
func (b *Backend) reach(id string) (*machine, *cluster, error) {
	m, err := b.machine(id)
	if err != nil {
		return nil, nil, err
	}
	c, err := b.connect()
	return m, c, err
}

// held says where the home's machines are, if it has any.
func (b *Backend) held() (record, error) {
	all, err := b.all()
	if len(all) == 0 {
		return record{}, err
	}
	return b.recordOf(all[0]), nil
}

func (b *Backend) recordOf(m *machine) record {
	b.mu.Lock()
	defer b.mu.Unlock()
	return m.record
}

// keep replaces a machine's record in one step.
func (b *Backend) keep(m *machine, c *cluster, image string, isolation []string) error {
	r := record{formatVersion, c.context, c.namespace, image, isolation}
	if err := atomicfile.WriteJSON(b.path(machinesDir, m.id+".json"), r); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	m.record, b.machines[m.id] = r, m
	return nil
}

func (b *Backend) drop(m *machine) error {
	if err := os.Remove(b.path(machinesDir, m.id+".json")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.machines, m.id)
	return nil
}
