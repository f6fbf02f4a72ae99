package fly

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
)

// formatVersion covers the records, and the names of Machines.
const formatVersion = 1

// appRecord is what a home remembers of its account.
type appRecord struct {
	// Name and Org are those of the app that Cubicle made. The name is kept before the app exists.
	Name string `json:"name,omitempty"`
	Org  string `json:"org,omitempty"`
	// Images holds the latest build for each app, base and recipe.
	Images map[string]string `json:"images,omitempty"`
}

type record struct {
	ID    string `json:"id"`
	App   string `json:"app"`
	Image string `json:"image"`
	// Machine is Fly's id. It is empty until the first start.
	Machine string `json:"machine,omitempty"`
	// Secret opens the Machine's listener, and never leaves the home. Identity is the Machine's own key.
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

func (b *Backend) machines() backend.Records[*record] {
	return backend.Records[*record]{Dir: b.path("machines"), Suffix: ".json", Version: formatVersion, Cure: backend.RestoreOrDestroy}
}

// appName is the name of the one appRecord.
const appName = "app"

func (b *Backend) apps() backend.Records[appRecord] {
	const cure = "restore that file from a backup, or delete it to have another app made for new computers"
	return backend.Records[appRecord]{Dir: b.path(), Suffix: ".json", Version: formatVersion, Cure: cure}
}

// Damaged implements [backend.RecordKeeper].
func (b *Backend) Damaged() []error { return slices.Concat(b.apps().Damaged(), b.machines().Damaged()) }

// salvage finds the Machine of a damaged record by its name in the home's app. That is enough to stop or delete it.
func (b *Backend) salvage(ctx context.Context, id string, damage error) (*record, error) {
	app, _ := b.remembered()
	r := &record{ID: id, App: cmp.Or(b.opts.App, app.Name)}
	if r.App == "" || !action.Is(damage, action.Failed) {
		return nil, damage
	}
	if err := b.findByName(ctx, r); err != nil || r.Machine != "" {
		return r, err
	}
	return nil, action.Errorf(action.Failed, "%s, and the Fly app %s has no Machine %s", action.AsError(damage).Message, r.App, r.name()).
		Then("restore that file; or delete it, and that Machine if another app has it")
}

func (b *Backend) keep(r *record) error { return b.machines().Put(r.ID, r) }

func (b *Backend) remembered() (appRecord, error) {
	app, err := b.apps().Get(appName)
	if app.Images == nil {
		app.Images = map[string]string{}
	}
	return app, backend.UnlessMissing(err)
}
