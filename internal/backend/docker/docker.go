// Package docker makes machines as containers of a Docker or Podman engine.
package docker

import (
	"context"
	"maps"
	"net/url"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
)

// Options configure a [Backend].
type Options struct {
	backend.HostOptions
	// Install allows installing Docker Desktop, on Windows.
	Install bool
	// Host is where engines are looked for.
	Host engine.Host
}

// Backend implements [backend.Backend]. It contacts no engine until its home has a machine, or wants one.
type Backend struct {
	records
	opts Options

	client atomic.Pointer[engine.Client]
	// starting, installing and naming are held to bring up the engine, to copy the agent and to give the home its id.
	starting, installing, naming sync.Mutex
	// installed is the client through which the agent was copied.
	installed *engine.Client
	cleaner   backend.Cleaner
	// destroying holds the ids of the machines that the engine is removing.
	destroying sync.Map
	// run tells this process's passing containers from those that a crash has left.
	run string
	// commits is set by tests, to treat the engine as one that does not show its layers.
	commits bool
}

var (
	_ backend.Backend     = (*Backend)(nil)
	_ backend.Foreign     = (*Backend)(nil)
	_ backend.Suspender   = (*Backend)(nil)
	_ backend.Snapshotter = (*Backend)(nil)
	_ backend.Mounter     = (*Backend)(nil)
	_ backend.Warmer      = (*Backend)(nil)
	_ backend.ImageReader = (*Backend)(nil)
	_ backend.Pruner      = (*Backend)(nil)
)

// New returns a backend without examining the host.
func New(opts Options) *Backend {
	return &Backend{records: newRecords(filepath.Join(opts.Home, "docker")), opts: opts, run: backend.NewID()}
}

// Close waits a while for removals. Each link is its caller's to close.
func (b *Backend) Close() error {
	b.cleaner.Close()
	return nil
}

// Setup says how this home's engine is found and started.
func (b *Backend) Setup() engine.Setup {
	s := engine.Setup{Search: engine.Search{Host: b.opts.Host}, Install: b.opts.Install, Folder: b.path()}
	if len(names(b.machines))+len(names(b.snapshots)) > 0 {
		home, _ := b.home.Get(homeName) // Without it, any engine will do.
		s.Held = home.Engine
	}
	return s
}

// session is this home's part of an engine.
type session struct {
	*engine.Client
	home    string
	commits bool
}

// find returns the engine if it runs. Otherwise the error is [engine.Down].
func (b *Backend) find(ctx context.Context) (session, error) {
	c := b.client.Load()
	if c == nil || c.Do(ctx, "GET /_ping", nil, nil) != nil {
		var err error
		if c, err = b.Setup().Find(ctx); err != nil {
			return session{}, err
		}
		b.client.Store(c)
	}
	home, err := b.homeID(c.Address)
	return session{c, home, b.commits}, err
}

// wake is find, but starts an engine that is stopped.
func (b *Backend) wake(ctx context.Context) (session, error) { return b.wakeReporting(ctx, nil) }

func (b *Backend) wakeReporting(ctx context.Context, progress backend.Progress) (session, error) {
	if s, err := b.find(ctx); !engine.Down(err) {
		return s, err
	}
	b.starting.Lock()
	defer b.starting.Unlock()
	_, err := b.Setup().Ensure(ctx, func(stage string) { progress.Report(stage, 0) })
	if err != nil {
		return session{}, err
	}
	return b.find(ctx)
}

// The labels of what a home has in an engine.
const (
	homeLabel    = "computer.cubicle.home"
	machineLabel = "computer.cubicle.machine"
	volumeLabel  = "computer.cubicle.volume"
	// runLabel marks a container that is there for one job.
	runLabel = "computer.cubicle.run"
	// makerLabel says which process made a machine's container.
	makerLabel = "computer.cubicle.maker"
)

// makePassing makes a container with no network, to do one job for a machine or a snapshot. The caller removes it.
func (b *Backend) makePassing(ctx context.Context, s session, job, id string, request, host object) (name string, _ error) {
	name = s.name(job + "-" + backend.NewID())
	host["NetworkMode"] = "none"
	maps.Copy(request, object{"NetworkDisabled": true, "HostConfig": host, "Labels": object{homeLabel: s.home, machineLabel: id, runLabel: "run-" + b.run}})
	return name, s.Do(context.WithoutCancel(ctx), "POST /containers/create?name="+name, request, nil)
}

// name is unique in the engine.
func (s session) name(rest string) string { return "cubicle-" + s.home + "-" + rest }

// containers lists this home's that have a label, given as KEY or KEY=VALUE.
func (s session) containers(ctx context.Context, label string) (all []listed, _ error) {
	filter := `{"label":["` + homeLabel + "=" + s.home + `","` + label + `"]}`
	err := s.Do(ctx, "GET /containers/json?all=1&filters="+url.QueryEscape(filter), nil, &all)
	return all, err
}
