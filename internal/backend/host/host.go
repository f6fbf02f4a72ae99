// Package host makes a computer of the operator's own desktop, on X11 or Windows. It isolates nothing.
//
// Its machine is a seat: the guest agent as a process of the operator's. The only files that it
// owns, and so the only ones that it ever deletes, are in its folder of the Cubicle home.
package host

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/link/lease"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

const (
	template      = "desktop"
	recordName    = "computer.json"
	recordVersion = 1
)

// Options are the backend's settings.
type Options struct {
	config.Host
	// Agent is the binary that the seat runs.
	Home, Agent string
	// Env is the environment of the operator's session.
	Env []string
}

// Backend implements [backend.Backend] and [backend.Warden].
type Backend struct {
	opts Options
	// creating is held to count the machines and add one.
	creating sync.Mutex

	mu    sync.Mutex
	doors map[machine]*door
}

// New touches nothing.
func New(opts Options) *Backend { return &Backend{opts: opts, doors: map[machine]*door{}} }

// machine is the folder of one computer.
type machine string

// state is the seat's own folder, with its browser's profile. link holds the socket: a seat ends when that folder goes.
func (m machine) state() string  { return filepath.Join(string(m), "seat") }
func (m machine) link() string   { return filepath.Join(string(m), "link") }
func (m machine) socket() string { return filepath.Join(m.link(), "sock") }
func (m machine) log() string    { return filepath.Join(string(m), "seat.log") }
func (m machine) runs() bool     { return lease.Held(m.state()) }

type record struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
}

func (m machine) record() (r record, _ error) {
	err := backend.ReadRecord(filepath.Join(string(m), recordName), recordVersion, &r, "destroy the computer, and launch it again")
	return r, err
}

func (b *Backend) folder() string { return filepath.Join(b.opts.Home, "host") }

func (b *Backend) machine(id string) (machine, error) {
	if err := backend.CheckIDs(id); err != nil {
		return "", err
	}
	return machine(filepath.Join(b.folder(), id)), nil
}

// Traits says that the desktop is real, and that Cubicle stands between it and nothing.
func (*Backend) Traits() backend.Traits {
	return backend.Traits{Real: true, Windows: runtime.GOOS == "windows", OpenNetwork: true, NoProcessLimit: true}
}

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
		other, err := machine(filepath.Join(b.folder(), all[0].ID)).record()
		if err != nil {
			return err
		}
		return action.Errorf(action.Exists, "the operator's desktop is computer %s already, and has only one pointer and keyboard", other.Name).
			Then("use that computer, or destroy it first")
	}
	if err := os.MkdirAll(m.state(), 0o700); err != nil {
		return err
	}
	return atomicfile.WriteJSON(filepath.Join(string(m), recordName), record{recordVersion, spec.Name})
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
	await(ctx, 5*time.Second, func() bool { err = os.RemoveAll(string(m)); return err == nil })
	return err
}

// List implements [backend.Backend].
func (b *Backend) List(context.Context) (all []backend.Machine, _ error) {
	ids, err := backend.Names(b.folder())
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if m, err := b.machine(id); err == nil {
			if _, err := m.record(); !errors.Is(err, fs.ErrNotExist) { // Its start says what else is wrong.
				all = append(all, b.describe(m))
			}
		}
	}
	return all, nil
}

func (b *Backend) describe(m machine) backend.Machine {
	status := lease.Read(m.state())
	onOff := map[bool]string{true: "on", false: "off"}
	notice := []string{"Isolation: none. This is the operator's own desktop, with their accounts, files and network.",
		"Commands are " + onOff[b.opts.Exec] + " (host_exec), and files are " + onOff[b.opts.Files] + " (host_files)."}
	for _, lack := range status.Lacks {
		notice = append(notice, "No "+lack.Name+": "+lack.Detail+".")
	}
	return backend.Machine{ID: filepath.Base(string(m)), Running: m.runs(), Isolation: []string{"none"}, Screen: status.Screen, Notice: strings.Join(notice, "\n")}
}

// Close stops listening. The seat waits for the next daemon.
func (b *Backend) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, d := range b.doors {
		d.close()
	}
	b.doors = nil
	return nil
}

// await reports whether something came to hold before a time was up, or ctx ended.
func await(ctx context.Context, limit time.Duration, holds func() bool) bool {
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if ctx.Err() != nil || time.Since(start) > limit {
			return false
		}
	}
	return true
}
