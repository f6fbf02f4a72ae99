//go:build unix

package vm

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/ctxlock"
)

// What a machine's folder holds.
const (
	ownDisk = "disk"
	// nextDisk is whole, and takes the place of a disk that is missing.
	nextDisk = "next"
	// A run's record has one of these names. Renaming it works on a full disk.
	runningFile, pausedFile = "running.json", "paused.json"
)

// machine is one machine's folder, and this process's dealings with it.
type machine struct {
	dir string
	// change is held to start, stop, pause or copy it. asking is held to talk to its vminit.
	change, asking ctxlock.Mutex
	link           atomic.Pointer[framed]
}

// shape is what a computer's settings fix at a boot.
type shape struct {
	CPUs         int    `json:"cpus"`
	MemoryMiB    int64  `json:"memory_mib"`
	MaxProcesses int    `json:"max_processes"`
	Screen       string `json:"screen"`
}

func shapeOf(spec backend.Spec) (shape, error) {
	s := shape{CPUs: max(int(spec.CPUs), 1), MemoryMiB: spec.MemoryBytes >> 20, MaxProcesses: spec.MaxProcesses, Screen: spec.Screen()}
	const leastMiB = 192
	switch {
	case spec.CPUs != math.Trunc(spec.CPUs):
		return s, action.Errorf(action.Unsupported, "a virtual machine cannot be held to %v CPUs", spec.CPUs).Then("give a whole number, as in 1c2g")
	case s.MemoryMiB < leastMiB:
		return s, action.Errorf(action.Unsupported, "a virtual machine does not boot in %d MiB", s.MemoryMiB).Then("give it %d MiB or more", leastMiB)
	case len(spec.Mounts) > 0:
		return s, action.Errorf(action.Unsupported, "a virtual machine can have no volumes or host folders").Then("copy the files in with `cubicle cp`")
	}
	return s, nil
}

// hardware is all that QEMU's command line is made from.
type hardware struct {
	Platform
	shape
	Windows bool `json:"windows,omitempty"`
}

// run is the record of one start.
type run struct {
	Version  int             `json:"version"`
	Hardware hardware        `json:"hardware"`
	Identity vminit.Identity `json:"identity"`
	// Notice is that of [backend.Machine].
	Notice string `json:"notice,omitempty"`
}

func identityOf(spec backend.Spec) vminit.Identity {
	return vminit.Identity{HostName: backend.HostName(spec.Name), MachineID: spec.MachineID()}
}

func (b *Backend) machine(id string) (*machine, error) {
	if err := backend.CheckIDs(id); err != nil {
		return nil, err
	}
	m, _ := b.machines.LoadOrStore(id, &machine{dir: b.path("machines", id)})
	return m.(*machine), nil
}

func (m *machine) path(name string) string { return filepath.Join(m.dir, name) }

func (m *machine) disk() disk { return disk(m.path(ownDisk)) }

// record reads that of the machine's disk. The caller holds m.change.
func (m *machine) record() (diskRecord, error) {
	m.settleDisk()
	return m.disk().record()
}

// settleDisk finishes a replaceDisk that was cut off.
func (m *machine) settleDisk() {
	if !backend.Exists(m.path(ownDisk)) {
		_ = os.Rename(m.path(nextDisk), m.path(ownDisk)) // Usually there is none.
	}
}

// replaceDisk gives a stopped machine the disk that fill makes. Its old one moves to keep, if that is set.
func (m *machine) replaceDisk(fill func(disk) error, keep string) error {
	next := disk(m.path(nextDisk))
	if err := next.make(fill); err != nil {
		return err
	}
	var err error
	if keep == "" {
		err = m.disk().remove()
	} else if err = errors.Join(os.MkdirAll(filepath.Dir(keep), 0o700), m.disk().sync()); err == nil {
		err = os.Rename(m.path(ownDisk), keep)
	}
	if err != nil && backend.Exists(m.path(ownDisk)) {
		return errors.Join(err, next.remove())
	}
	return errors.Join(os.Rename(string(next), m.path(ownDisk)), atomicfile.Sync(m.dir))
}

// status goes by the files alone. A machine whose start has not ended counts as stopped.
func (m *machine) status() backend.Machine {
	found := backend.Machine{ID: filepath.Base(m.dir)}
	r, paused, err := m.run()
	if err != nil || m.pid() == 0 && (!paused || !m.disk().hasMemory()) {
		return found
	}
	found.Running, found.Suspended, found.Notice = true, paused, r.Notice
	speed := strings.ToUpper(r.Hardware.Accelerator)
	if r.Hardware.Accelerator == emulation {
		speed = IsolationEmulated
	}
	network := "no network device"
	if r.Hardware.Windows {
		network = "restricted network" // It has a device, which leads nowhere.
	}
	found.Isolation = []string{"own kernel", speed, network, "memory limit"}
	return found
}

func (m *machine) run() (r run, paused bool, err error) {
	// The record may be renamed meanwhile, in either direction.
	for _, name := range []string{runningFile, pausedFile, runningFile} {
		if err = atomicfile.ReadJSON(m.path(name), &r); err == nil {
			return r, name == pausedFile, nil
		}
	}
	return r, false, err
}
