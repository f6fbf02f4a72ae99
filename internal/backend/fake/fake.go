// Package fake is a backend for tests. Its machines are maps in memory, and their guests speak the real link.
package fake

import (
	"context"
	"maps"
	"net"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// Backend keeps its machines when it is closed, so that a second daemon finds them.
type Backend struct {
	// build is what guests say that they run.
	build string

	mu        sync.Mutex
	machines  map[string]*machine
	snapshots map[string]disk
}

// disk holds each file's content by its absolute path.
type disk map[string]string

type machine struct {
	name      string
	disk      disk
	running   bool
	suspended bool
	// links are the guest's ends of its connections, which a stop closes.
	links []net.Conn
	// commands lists what the guest was asked to run.
	commands []string
}

// New makes a backend whose guests claim to be that build of the agent.
func New(build string) *Backend {
	return &Backend{build: build, machines: map[string]*machine{}, snapshots: map[string]disk{}}
}

// with calls use under the lock.
func (b *Backend) with(id string, use func(*machine)) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	m := b.machines[id]
	if m == nil {
		return action.Errorf(action.NotFound, "there is no machine %s", id)
	}
	use(m)
	return nil
}

func (m *machine) status(id string) backend.Machine {
	return backend.Machine{ID: id, Running: m.running, Suspended: m.suspended}
}

func (m *machine) stop() {
	for _, conn := range m.links {
		_ = conn.Close()
	}
	m.links = nil
	m.running = false
	m.suspended = false
}

// Traits says that the machines take none of the host's memory.
func (*Backend) Traits() backend.Traits { return backend.Traits{Remote: true} }

// Prepare implements [backend.Backend].
func (*Backend) Prepare(context.Context, string, bool, backend.Progress) (string, error) {
	return "image", nil
}

// Create implements [backend.Backend].
func (b *Backend) Create(_ context.Context, spec backend.Spec) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	m := &machine{name: spec.Name, disk: disk{}}
	maps.Copy(m.disk, b.snapshots[spec.Snapshot])
	b.machines[spec.ID] = m
	return nil
}

// Start implements [backend.Backend].
func (b *Backend) Start(_ context.Context, spec backend.Spec) error {
	return b.with(spec.ID, func(m *machine) {
		m.name = spec.Name
		m.running = true
	})
}

// Stop implements [backend.Backend].
func (b *Backend) Stop(_ context.Context, id string) error {
	return b.with(id, (*machine).stop)
}

// Destroy implements [backend.Backend].
func (b *Backend) Destroy(_ context.Context, id string) error {
	_ = b.with(id, func(m *machine) { // An unknown id is no error.
		m.stop()
		delete(b.machines, id)
	})
	return nil
}

// Status describes one machine.
func (b *Backend) Status(_ context.Context, id string) (status backend.Machine, err error) {
	err = b.with(id, func(m *machine) { status = m.status(id) })
	return status, err
}

// List implements [backend.Backend].
func (b *Backend) List(context.Context) ([]backend.Machine, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var all []backend.Machine
	for id, m := range b.machines {
		all = append(all, m.status(id))
	}
	return all, nil
}

// Suspend implements [backend.Suspender].
func (b *Backend) Suspend(_ context.Context, id string) error {
	return b.with(id, func(m *machine) { m.suspended = true })
}

// Resume implements [backend.Suspender].
func (b *Backend) Resume(_ context.Context, id string) error {
	return b.with(id, func(m *machine) { m.suspended = false })
}

// Close implements [backend.Backend].
func (*Backend) Close() error { return nil }
