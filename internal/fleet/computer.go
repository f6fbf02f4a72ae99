package fleet

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// computer is one computer, from the moment that its name is taken.
type computer struct {
	name string
	// life is held to create, start, connect, stop or destroy.
	life lock
	// telling is held to read the settings and send them, so the latest arrive last.
	telling lock
	// session is set once the guest is ready for calls.
	session atomic.Pointer[link.Session]
	// frame holds the id of the latest frame that is yet to be stored.
	frame chan string
	// refreshed is set from a boot that began from the image again, until a reply has said so.
	refreshed atomic.Bool
	// egress is its way out. saving is held to store the record, whose Network changes without life.
	egress *egress.Guard
	saving sync.Mutex

	// The rest is guarded by Fleet.mu.
	record store.Computer
	// made says that the record is stored and the machine has a disk.
	made bool
	// unfinished keeps a new computer's record partial, for its maker to complete.
	unfinished bool
	// gone is set once the name is free again.
	gone bool
	// starting is the latest start.
	starting *job
	// buildFailure is why its image was not built. Plain use does not try again.
	buildFailure error
	// installing is the latest installation of bundles, and installingNames says which.
	installing      *job
	installingNames string
	// users counts the calls under way, and used is when one last began or ended.
	users int
	used  time.Time
	// timing is set while a timer's work is under way.
	timing bool
	// glutton says why it was suspended for the disk's sake, when starved bytes were free.
	glutton error
	starved int64
	// work bounds starts and reconnections. A stop ends it, and makes a new one.
	work    context.Context
	endWork context.CancelCauseFunc
}

// lock is a mutex that can be waited for under a context.
type lock chan struct{}

func (l lock) acquire(ctx context.Context) error {
	select {
	case l <- struct{}{}:
		if ctx.Err() == nil {
			return nil
		}
		l.release()
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

func (l lock) release() { <-l }

// linked returns the session if it is alive.
func (c *computer) linked() *link.Session {
	if s := c.session.Load(); s != nil && !isClosed(s) {
		return s
	}
	return nil
}

// add takes a name. The caller holds f.mu.
func (f *Fleet) add(record store.Computer) *computer {
	c := &computer{name: record.Spec.Name, record: record, life: make(lock, 1), telling: make(lock, 1), frame: make(chan string, 1)}
	c.work, c.endWork = context.WithCancelCause(f.ctx)
	f.guard(c)
	f.computers[c.name] = c
	return c
}

// remove frees a name. The caller holds f.mu.
func (f *Fleet) remove(c *computer) {
	c.gone = true
	c.endWork(errGone(c))
	if f.computers[c.name] == c {
		delete(f.computers, c.name)
	}
}

func errGone(c *computer) error {
	return action.Errorf(action.NotFound, "computer %s was destroyed", c.name).Then("launch a new one")
}

// plan takes a name for a new computer. The caller holds f.mu.
func (f *Fleet) plan(name, template string, env action.Env) (*computer, error) {
	if s, saved := f.savedTemplate(template); saved {
		return f.planSaved(name, s, env)
	}
	t, err := f.template(template)
	if err != nil {
		return nil, err
	}
	spec := f.defaults(f.opts.Backend)
	spec.ID, spec.Name, spec.Template = backend.NewID(), name, t.Name
	return f.add(store.Computer{Spec: spec, Backend: f.opts.Backend, Env: mergeEnv(nil, env), Created: time.Now()}), nil
}

// template finds a template by name. An empty name means the default.
func (f *Fleet) template(name string) (Template, error) {
	if name = strings.ToLower(strings.TrimSpace(name)); name == "" {
		name = f.opts.Defaults.Template
	}
	var names []string
	for _, t := range f.opts.Templates {
		if t.Name == name {
			return t, nil
		}
		names = append(names, t.Name)
	}
	for _, t := range f.ownTemplates() {
		if t.Name == name {
			return Template{Name: t.Name, Desktop: t.Desktop}, t.Problem
		}
		names = append(names, t.Name)
	}
	if name == windowsTemplate.Name {
		return Template{Name: name, Desktop: true}, nil
	}
	return Template{}, action.Errorf(action.NotFound, "there is no template %s", action.Quote(action.Shorten(name, 40))).
		Then("use one of: %s", strings.Join(names, ", "))
}

// freeName picks a name for a launch that gave none. The caller holds f.mu.
func (f *Fleet) freeName() string {
	for n := 1; ; n++ {
		if name := fmt.Sprint("computer-", n); f.computers[name] == nil {
			return name
		}
	}
}

// find returns the computer of that name. The caller holds f.mu.
func (f *Fleet) find(name string) (*computer, error) {
	if c := f.computers[name]; c != nil {
		return c, nil
	}
	missing := action.Errorf(action.NotFound, "there is no computer %q", name)
	if j := f.jobs[startPrefix+name]; j != nil && j.failure() != nil {
		missing.Message += "; its launch failed: " + action.AsError(j.failure()).Message
	}
	if len(f.computers) == 0 {
		return nil, missing.Then("there are none yet: launch it, or leave the name out to use %q", action.DefaultComputer)
	}
	return nil, missing.Then("launch it, or use one of: %s", strings.Join(slices.Sorted(maps.Keys(f.computers)), ", "))
}

// findOrPlan is find, but the default computer is made when it is missing. The caller holds f.mu.
func (f *Fleet) findOrPlan(name, template string) (*computer, error) {
	if name == action.DefaultComputer && f.computers[name] == nil {
		return f.plan(name, template, nil)
	}
	return f.find(name)
}

func (f *Fleet) recordOf(c *computer) store.Computer {
	f.mu.Lock()
	defer f.mu.Unlock()
	return c.record
}

// save stores a new record for c, but for its Network, which is changeNetwork's. The caller holds c.life.
func (f *Fleet) save(ctx context.Context, c *computer, record store.Computer) error {
	c.saving.Lock()
	defer c.saving.Unlock()
	record.Network = f.recordOf(c).Network
	if err := f.opts.Store.Put(context.WithoutCancel(ctx), record); err != nil {
		return fmt.Errorf("storing the record of %s: %w", c.name, err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	c.record = record
	return nil
}

func (f *Fleet) all() []*computer {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.SortedFunc(maps.Values(f.computers), func(a, b *computer) int { return strings.Compare(a.name, b.name) })
}
