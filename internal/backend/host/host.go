// Package host makes a computer of the operator's own desktop, on X11 or Windows. It isolates nothing.
//
// Its machine is a seat: the guest agent as a process of the operator's. The only files that it
// owns, and so the only ones that it ever deletes, are in its folder of the Cubicle home.
package host

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link/lease"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const template = "desktop"

// Backend implements [backend.Backend] and [backend.Warden].
type Backend struct {
	opts Config
	// agent is the binary that the seat runs.
	home, agent string
	// creating is held to count the machines and add one.
	creating sync.Mutex

	mu        sync.Mutex
	listeners map[machine]*listener
}

// machine is the folder of one computer.
type machine string

// state is the seat's own folder, with its browser's profile. link holds the socket: a seat ends when that folder goes.
func (m machine) state() string  { return filepath.Join(string(m), "seat") }
func (m machine) link() string   { return filepath.Join(string(m), "link") }
func (m machine) socket() string { return filepath.Join(m.link(), "sock") }
func (m machine) log() string    { return filepath.Join(string(m), "seat.log") }
func (m machine) runs() bool     { return lease.Held(m.state()) }

type record struct {
	Name string `json:"name"`
}

func (b *Backend) records() backend.Records[record] {
	return backend.Records[record]{Dir: b.folder(), Suffix: "/computer.json", Version: 1, Cure: "destroy the computer, and launch it again"}
}

// Damaged implements [backend.RecordKeeper].
func (b *Backend) Damaged() []error { return b.records().Damaged() }

func (b *Backend) folder() string { return filepath.Join(b.home, "host") }

func (b *Backend) machine(id string) (machine, error) {
	if err := backend.CheckIDs(id); err != nil {
		return "", err
	}
	return machine(filepath.Join(b.folder(), id)), nil
}

// Traits implements what [backend.TraitsOf] asks for.
func (*Backend) Traits() backend.Traits { return traits }

// Prepare has nothing to build.
func (*Backend) Prepare(context.Context, string, bool, backend.Progress) (string, error) {
	return "host", nil
}

// Create makes the machine's folder, unless the desktop has a computer already.
func (b *Backend) Create(ctx context.Context, spec backend.Spec) error {
	m, err := b.machine(spec.ID)
	if err != nil {
		return err
	}
	if spec.Template != template || spec.Snapshot != "" {
		return action.Errorf(action.Unsupported, "the host backend is the operator's desktop as it stands, and cannot be made from the template %s", spec.Template).
			Then("give template=%s, or use another backend", template)
	}
	b.creating.Lock()
	defer b.creating.Unlock()
	all, err := b.List(ctx)
	if err != nil {
		return err
	}
	if len(all) > 0 {
		other, err := b.records().Get(all[0].ID)
		if err != nil {
			return err
		}
		return action.Errorf(action.Exists, "the operator's desktop is computer %s already, and has only one pointer and keyboard", other.Name).
			Then("use that computer, or destroy it first")
	}
	if err := os.MkdirAll(m.state(), 0o700); err != nil {
		return err
	}
	return b.records().Put(spec.ID, record{spec.Name})
}

// Destroy ends the seat, and deletes its folder. Links in that are not followed.
func (b *Backend) Destroy(ctx context.Context, id string) error {
	m, err := b.machine(id)
	if err == nil {
		err = b.Stop(ctx, id)
	}
	if err != nil {
		return err
	}
	// The browser's helpers may take a moment to let go of its profile.
	poll.Within(ctx, 5*time.Second, pollInterval, func() bool { err = os.RemoveAll(string(m)); return err == nil })
	return err
}

// Status does not read the record: a start says what is wrong with that.
func (b *Backend) Status(_ context.Context, id string) (backend.Machine, error) {
	m, err := b.machine(id)
	if err != nil || !backend.Exists(b.records().Path(id)) {
		return backend.Machine{ID: id}, backend.NoDisk(id)
	}

	status := lease.Read(m.state())
	notice := []string{"Isolation: none. This is the operator's own desktop, with their accounts, files and network.", b.opts.powers() + "."}
	for _, lack := range status.Lacks {
		notice = append(notice, "No "+lack.Name+": "+lack.Detail+".")
	}
	return backend.Machine{ID: id, Running: m.runs(), Isolation: []string{"none"}, Screen: status.Screen, Notice: strings.Join(notice, "\n")}, nil
}

// List implements [backend.Backend].
func (b *Backend) List(ctx context.Context) ([]backend.Machine, error) {
	ids, err := b.records().Names()
	if err != nil {
		return nil, err
	}
	return backend.Describe(ctx, ids, b.Status)
}

// Close stops listening. The seat waits for the next daemon.
func (b *Backend) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, d := range b.listeners {
		d.close()
	}
	b.listeners = nil
	return nil
}

const pollInterval = 10 * time.Millisecond
