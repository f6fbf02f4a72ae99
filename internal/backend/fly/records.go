package fly

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// formatVersion covers the records, and the names of Machines.
const formatVersion = 1

// appRecord is what a home remembers of its account.
type appRecord struct {
	Version int `json:"version"`
	// Name and Org are those of the app that Cubicle made. The name is kept before the app exists.
	Name string `json:"name,omitempty"`
	Org  string `json:"org,omitempty"`
	// Images holds the latest build for each app, base and recipe.
	Images map[string]string `json:"images,omitempty"`
}

type record struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	App     string `json:"app"`
	Image   string `json:"image"`
	// Machine is Fly's id. It is empty until the first start.
	Machine string `json:"machine,omitempty"`
	// Secret opens the Machine's door, and never leaves the home. Identity is the Machine's own key.
	Secret   wstls.Key `json:"secret"`
	Identity wstls.Key `json:"identity"`
	Size     size      `json:"size"`
	Host     string    `json:"host"`
	// Rounded says that Size has more memory than was asked for.
	Rounded bool `json:"rounded,omitempty"`
	// Agent is the build that was last sent to the Machine, if one was.
	Agent string `json:"agent,omitempty"`
	// Boot is set from a start to a stop.
	Boot *wstls.Boot `json:"boot,omitempty"`
}

func (r *record) name() string     { return "cubicle-" + r.ID }
func (r *record) machines() string { return "/apps/" + r.App + "/machines" }
func (r *record) route() string    { return r.machines() + "/" + r.Machine }

func (b *Backend) path(elem ...string) string {
	return filepath.Join(append([]string{b.opts.Home, "fly"}, elem...)...)
}

func (b *Backend) record(id string) (*record, error) {
	r, err := &record{}, fs.ErrNotExist
	if backend.IsID(id) {
		err = load(b.path("machines", id+".json"), r)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, backend.NoDisk(id)
	}
	return r, err
}

func (b *Backend) records() (all []*record, _ error) {
	files, err := backend.Names(b.path("machines"))
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if r, err := b.record(strings.TrimSuffix(file, ".json")); err == nil {
			all = append(all, r)
		} else if !action.Is(err, action.NotFound) {
			return nil, err
		}
	}
	return all, nil
}

func (b *Backend) keep(r *record) error {
	return atomicfile.WriteJSON(b.path("machines", r.ID+".json"), r)
}

func (b *Backend) remembered() (appRecord, error) {
	app := appRecord{Version: formatVersion, Images: map[string]string{}}
	if err := load(b.path("app.json"), &app); !errors.Is(err, fs.ErrNotExist) {
		return app, err
	}
	return app, nil
}

func load(path string, into any) error {
	return backend.ReadRecord(path, formatVersion, into, "restore that file")
}
