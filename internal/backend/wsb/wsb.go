// Package wsb makes a computer of Windows Sandbox, through its command line.
//
// The Sandbox's own network is always off, since it reaches the LAN and takes no rules. The link goes
// through a mailbox in a mapped folder, and connections go over the link, so every network policy holds.
package wsb

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/ctxlock"
)

// Backend implements [backend.Backend]. A machine is only a name until it starts, and one runs at a time.
type Backend struct {
	opts Config
	// home is the operator's private folder, and agent a stable path of the cubicle binary.
	home, agent string
	// changing is held to start or stop the Sandbox.
	changing ctxlock.Mutex

	mu      sync.Mutex
	mailbox *mailbox
}

var (
	_ backend.Backend      = (*Backend)(nil)
	_ backend.Mounter      = (*Backend)(nil)
	_ backend.WindowsMaker = (*Backend)(nil)
)

// image stands for the host's own Windows, of which each Sandbox is a fresh copy.
const image = "windows-sandbox"

func (b *Backend) path(elem ...string) string {
	return filepath.Join(append([]string{b.home, "wsb"}, elem...)...)
}

// Traits implements what [backend.TraitsOf] asks for.
func (b *Backend) Traits() backend.Traits {
	return backend.Traits{Windows: true, OwnKernel: true, FreshRoot: true, Disposable: true, NoProcessLimit: true, AirGap: b.opts.AirGap}
}

// WindowsAgent implements [backend.WindowsMaker].
func (b *Backend) WindowsAgent(string) (string, error) {
	return backend.AgentFor(b.agent, "windows", runtime.GOARCH)
}

// Prepare builds nothing. The template desktop, which is the default, means Windows here too.
func (b *Backend) Prepare(ctx context.Context, template string, _ bool, _ backend.Progress) (string, error) {
	if template != backend.WindowsTemplate && template != "desktop" {
		return "", action.Errorf(action.NotFound, "the wsb backend has no template %s, since a Sandbox is always the host's own Windows", action.Quote(template)).
			Then("use the windows template, or another backend")
	}
	_, err := Sandboxes(ctx)
	return image, err
}

// Create only notes that the machine exists.
func (b *Backend) Create(_ context.Context, spec backend.Spec) error {
	if err := backend.CheckIDs(spec.ID); err != nil {
		return err
	}
	return atomicfile.WriteJSON(b.path("machines", spec.ID), map[string]int{"version": formatVersion})
}

func (b *Backend) known(id string) error {
	if _, err := os.Stat(b.path("machines", id)); err != nil || !backend.IsID(id) {
		return action.Errorf(action.NotFound, "the wsb backend has no machine %q", id)
	}
	return nil
}

// Destroy implements [backend.Backend].
func (b *Backend) Destroy(ctx context.Context, id string) error {
	if b.known(id) != nil {
		return nil //nolint:nilerr // An unknown id is no error.
	}
	if err := b.Stop(ctx, id); err != nil {
		return err
	}
	return os.Remove(b.path("machines", id))
}

// Status runs no program unless the machine was left running.
func (b *Backend) Status(ctx context.Context, id string) (backend.Machine, error) {
	if err := b.known(id); err != nil {
		return backend.Machine{ID: id}, err
	}
	r, err := b.lastRun()
	if id != r.Machine || !r.Ready {
		return backend.Machine{ID: id, Unknown: err}, nil
	}
	open, err := Sandboxes(ctx)
	found := r.status()
	if err != nil && !action.Is(err, action.NotReady) {
		found.Unknown = err
	} else if !slices.Contains(open, r.Sandbox) {
		found = backend.Machine{ID: id}
	}
	return found, nil
}

// List implements [backend.Backend].
func (b *Backend) List(ctx context.Context) ([]backend.Machine, error) {
	ids, err := backend.Names(b.path("machines"))
	if err != nil {
		return nil, err
	}
	return backend.Describe(ctx, ids, b.Status)
}

// Close drops this process's link. The Sandbox keeps running.
func (b *Backend) Close() error {
	b.hangUp()
	return nil
}
