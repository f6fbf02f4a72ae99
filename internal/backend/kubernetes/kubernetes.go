// Package kubernetes makes each machine a Pod, with a PersistentVolumeClaim for its home and workspace.
package kubernetes

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/folders"
)

// Options configure a [Backend].
type Options struct {
	Config
	backend.HostOptions
}

// Backend implements [backend.Backend]. It contacts no cluster until its home has a machine, or wants one.
type Backend struct {
	*folders.Store
	opts Options

	cluster atomic.Pointer[cluster]
	outage  backend.Outage
	records backend.Records[record]
	// placing is held to make a machine's Pod.
	placing backend.Locks
	// images holds the latest lookup for each template.
	images sync.Map
}

var (
	_ backend.Backend     = (*Backend)(nil)
	_ backend.Foreign     = (*Backend)(nil)
	_ backend.Snapshotter = (*Backend)(nil)
	_ backend.Warmer      = (*Backend)(nil)
)

// New returns a backend without reading a kubeconfig.
func New(opts Options) *Backend {
	opts.Arch = cmp.Or(opts.Arch, runtime.GOARCH)
	b := &Backend{opts: opts}
	b.records = backend.Records[record]{Dir: b.path("machines"), Suffix: ".json", Version: formatVersion, Cure: backend.RestoreOrDestroy}
	// A volume may be larger than its claim, and a tar is larger than its files.
	b.Store = &folders.Store{Dir: b.path("folders"), Run: b.run, MaxBytes: 2 * int64(opts.DiskBytes), Reserve: opts.DiskReserve}
	return b
}

// Traits says how a Pod differs from a machine of the host's own.
func (b *Backend) Traits() backend.Traits {
	return backend.Traits{Remote: true, HomeSnapshots: true, FreshRoot: true, SealedNetwork: true, NoProcessLimit: true, LateRename: true}
}

// GuestAgent returns the binary that suits the nodes.
func (b *Backend) GuestAgent(context.Context) (string, error) {
	return backend.AgentFor(b.opts.Agent, "linux", b.opts.Arch)
}

// Close deletes the helper Pods that still wait for work.
func (b *Backend) Close() error {
	b.placing.Close()
	return nil
}

const pollInterval = 100 * time.Millisecond
