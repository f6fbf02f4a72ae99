// Package fly makes each machine a permanent Fly Machine, in one app for each home.
package fly

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/folders"
)

// Arch is the CPU of every Fly Machine.
const Arch = "amd64"

// Options configure a [Backend].
type Options struct {
	Config
	backend.HostOptions
	// Env is flyctl's environment, in which its own variables are looked up too.
	Env []string
}

// Backend implements [backend.Backend]. It contacts nobody until its home has a machine, or wants one.
type Backend struct {
	*folders.Store
	opts Options

	outage backend.Outage
	// login is the token that flyctl last gave.
	login atomic.Pointer[string]
	// settingUp is held to change the app's record, and installing to look for flyctl.
	settingUp, installing sync.Mutex
	// proven is the app that was last found in order, at provenAt. settingUp guards both.
	proven   string
	provenAt time.Time
	// locks are held to change a machine or its record.
	locks backend.Locks
}

var (
	_ backend.Backend     = (*Backend)(nil)
	_ backend.Foreign     = (*Backend)(nil)
	_ backend.Sizer       = (*Backend)(nil)
	_ backend.Snapshotter = (*Backend)(nil)
)

// New returns a backend without looking for flyctl.
func New(opts Options) *Backend {
	b := &Backend{opts: opts}
	// A root has 8 GB by default, and a tar is larger than its files.
	b.Store = &folders.Store{Dir: b.path("folders"), Run: b.run, MaxBytes: 2 * int64(max(opts.RootGB, 8)) << 30, Reserve: opts.DiskReserve}
	return b
}

// Traits says how a Fly Machine differs from one of the host's own.
func (b *Backend) Traits() backend.Traits {
	return backend.Traits{Remote: true, HomeSnapshots: true, NoProcessLimit: true, OwnKernel: true, OpenNetwork: true}
}

// DefaultSize is small, since a Machine is paid for by its size.
func (b *Backend) DefaultSize() (cpus float64, memoryBytes int64) {
	return float64(b.opts.CPUs), int64(b.opts.MemoryBytes)
}

// GuestAgent returns the binary that suits Fly's hosts.
func (b *Backend) GuestAgent(context.Context) (string, error) {
	return backend.AgentFor(b.opts.Agent, "linux", Arch)
}

// Close stops the Machines that run only to have their files read.
func (b *Backend) Close() error {
	b.locks.Close()
	return nil
}

func (b *Backend) getenv(name string) (value string) {
	for _, pair := range b.opts.Env {
		if rest, ok := strings.CutPrefix(pair, name+"="); ok {
			value = strings.TrimSpace(rest)
		}
	}
	return value
}

// address returns the URL in one of flyctl's variables, or else Fly's own.
func (b *Backend) address(variable, usual string) string {
	return strings.TrimSuffix(cmp.Or(b.getenv(variable), usual), "/")
}

const pollInterval = 200 * time.Millisecond

// errLate ends a wait whose caller words the error, with what it last saw.
var errLate = errors.New("the time ran out")
