package fleet

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// Config is what computers are made with. The fleet and the packages under it share one.
type Config struct {
	Store  *store.Store
	Jobs   *dispatch.Jobs
	Events *dispatch.Events
	// Backends holds the backends by name. New computers get the one called Backend.
	Backends map[string]backend.Backend
	Backend  string
	// WindowsBackend, if set, makes the computers of the windows template when Backend cannot.
	WindowsBackend string
	// Defaults gives a new computer its template and size, and MaxSize bounds what an agent may ask for.
	Defaults backend.Spec
	MaxSize  action.Size
	Agent    link.Agent
	Limits   action.Limits
	// Certificates is [link.Settings.Certificates].
	Certificates [][]byte
	// IdleSuspend is how long an unused computer runs. Zero is for ever.
	IdleSuspend time.Duration
	// Home holds the operator's own templates. Its disk is the one with a reserve.
	Home   string
	Mirror image.Mirror
	// Unseal opens the variables of an autostart job.
	Unseal func(sealed string) (action.Env, error)

	// keptLocks holds a *ctxlock.Mutex by the id of each kept machine that has been purged or brought back.
	keptLocks sync.Map
}

// Traits returns those of a backend.
func (cfg *Config) Traits(on string) backend.Traits { return backend.TraitsOf(cfg.Backends[on]) }

// Erase deletes a machine, and then its record, even if the caller has left.
func (cfg *Config) Erase(ctx context.Context, record store.Computer) error {
	ctx, cancel := Detach(ctx)
	defer cancel()
	if err := cfg.Backends[record.Backend].Destroy(ctx, record.Spec.ID); err != nil {
		return err
	}
	return cfg.Store.Delete(ctx, record.Spec.ID)
}

// Detach returns the context for a step that must finish although its caller has left.
func Detach(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 5*time.Minute)
}

// backendFor names the backend of what a caller makes from a template. Backends differ in isolation, so only the operator chooses.
func (cfg *Config) backendFor(actor action.Actor, template string) (string, error) {
	chosen := actor.Operator && actor.Backend != ""
	on := cfg.Backend
	if chosen {
		on = actor.Backend
	}
	switch {
	case cfg.Backends[on] == nil:
		return "", action.Errorf(action.Unsupported, "this host has no backend %s", action.Quote(on)).
			Then("use one of: %s", strings.Join(slices.Sorted(maps.Keys(cfg.Backends)), ", "))
	case template != backend.WindowsTemplate || cfg.makesWindows(on) || cfg.hasOwnWindows():
		return on, nil
	case !chosen && cfg.makesWindows(cfg.WindowsBackend):
		return cfg.WindowsBackend, nil
	}
	return "", action.Errorf(action.Unsupported, "the %s backend makes no Windows computers", on).
		Then("ask the operator to set windows_iso to a Windows ISO for the vm backend or, on a Windows host, windows_backend=wsb, and to run `cubicle up`")
}

// permit asks a backend whether its machines take a call.
func (cfg *Config) permit(on string, call *action.Call) error {
	if warden, ok := cfg.Backends[on].(backend.Warden); ok {
		return warden.Permit(call)
	}
	return nil
}

// DefaultSpec returns the spec that a new computer on a backend starts from.
func (cfg *Config) DefaultSpec(on string) backend.Spec {
	spec := cfg.Defaults
	if sizer, ok := cfg.Backends[on].(backend.Sizer); ok {
		spec.CPUs, spec.MemoryBytes = sizer.DefaultSize()
	}
	return spec
}

// AgentFor returns the binary that a computer's machine runs.
func (cfg *Config) AgentFor(ctx context.Context, record store.Computer) (link.Agent, error) {
	path, err := cfg.WindowsAgent(record)
	if foreign, ok := cfg.Backends[record.Backend].(backend.Foreign); ok && path == "" && err == nil {
		path, err = foreign.GuestAgent(ctx)
	}
	if err != nil || path == "" {
		return cfg.Agent, err
	}
	return link.ReadAgent(path)
}

// WindowsAgent returns the binary that a machine runs, or "" if it does not run a Windows that its backend has made.
func (cfg *Config) WindowsAgent(record store.Computer) (string, error) {
	if maker, able := cfg.Backends[record.Backend].(backend.WindowsMaker); able {
		return maker.WindowsAgent(record.Spec.ID)
	}
	return "", nil
}

// Snapshotter returns a backend, if it keeps snapshots.
func (cfg *Config) Snapshotter(on string) (backend.Snapshotter, error) {
	s, able := cfg.Backends[on].(backend.Snapshotter)
	switch {
	case able:
		return s, nil
	case cfg.Backends[on] == nil:
		return nil, errUnusedBackend(on)
	case cfg.Traits(on).Real:
		return nil, action.Errorf(action.Unsupported, "the operator's own desktop has no snapshots, so nothing done there can be undone").
			Then("use a computer on another backend")
	}
	return nil, action.Errorf(action.Unsupported, "the %s backend keeps no snapshots", on).Then("copy the files out with `cubicle cp`")
}

func errUnusedBackend(on string) error {
	return action.Errorf(action.Unsupported, "that is on the %s backend, which this daemon does not use", on).Then("run `cubicle up --backend %s`", on)
}
