// Package backend says what a maker of machines must do. A backend starts a
// machine with the guest agent in it and hands over a connection to that agent;
// all work inside the machine is the agent's.
package backend

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net"
)

// Spec describes one machine. The fleet stores it, so its JSON form only grows.
type Spec struct {
	// ID is 12 hex digits that never change and are never used again.
	ID string `json:"id"`
	// Name becomes the guest's host name.
	Name     string `json:"name"`
	Template string `json:"template"`
	// Image is the immutable id that Prepare returned.
	Image        string  `json:"image"`
	CPUs         float64 `json:"cpus"`
	MemoryBytes  int64   `json:"memory_bytes"`
	MaxProcesses int     `json:"max_processes"`
	ScreenWidth  int     `json:"screen_width"`
	ScreenHeight int     `json:"screen_height"`
	// Snapshot, if set, is the snapshot that the disk starts as a copy of.
	Snapshot string `json:"snapshot,omitempty"`
	// Mounts is empty unless the backend is a [Mounter]. It may differ from one Start to the next.
	Mounts []Mount `json:"mounts,omitempty"`
}

// Screen is WIDTHxHEIGHT, or "" if the spec has no size.
func (s Spec) Screen() string {
	if s.ScreenWidth <= 0 || s.ScreenHeight <= 0 {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.ScreenWidth, s.ScreenHeight)
}

// SharedMemoryBytes is the size of /dev/shm, and RunBytes that of /run. Their files count as memory that
// no process's death frees, so from 512 MiB both together leave room for the agent that can delete them.
func (s Spec) SharedMemoryBytes() int64 { return cmp.Or(s.MemoryBytes/2, 512<<20) }

// RunBytes is explained at [Spec.SharedMemoryBytes]. After an upgrade /run holds the new agent, and for a moment two.
func (s Spec) RunBytes() int64 { return min(max(s.SharedMemoryBytes()/2, 192<<20), 512<<20) }

// MachineID is what the guest has in /etc/machine-id.
func (s Spec) MachineID() string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(s.ID))) }

// Machine is what a backend finds of one machine now.
type Machine struct {
	ID      string
	Running bool
	// Unknown is why the state cannot be told: the machine is out of reach, or its record is damaged.
	// Running is then a guess. Start, Stop and Destroy may still be tried.
	Unknown error
	// Suspended is set, beside Running, between a [Suspender]'s Suspend and Resume.
	Suspended bool
	// Isolation lists what a running machine really got, in words such as
	// "user namespace", "seccomp" and "cgroup limits".
	Isolation []string
	// Screen is WIDTHxHEIGHT, if the machine has a size of its own and not its spec's.
	Screen string
	// Notice is what users should know: that it costs money, or why a [MemoryKeeper] booted it instead of loading its memory.
	Notice string
}

// Progress hears of a long job: what it is doing, and how far along it is, from 0 to 1. It may be nil.
type Progress func(stage string, done float64)

// Report calls p, unless it is nil.
func (p Progress) Report(stage string, done float64) {
	if p != nil {
		p(stage, done)
	}
}

// HostOptions are the settings that backends have in common. Their paths are absolute.
type HostOptions struct {
	// Home is the operator's private folder. All that a backend keeps on the host lies under it.
	Home string
	// Cache holds built images. Several homes may share it.
	Cache string
	// Agent is a stable path of the cubicle binary. One for guests of another OS or CPU lies beside it.
	Agent string
	// Base is the Debian image that builds without mmdebstrap start from. Empty means Debian's own.
	Base string
	// Mirror is a Debian mirror's URL. Empty means the builder's default.
	Mirror string
	// Packages are extra Debian packages for every template.
	Packages []string
	// DiskReserve is the room that snapshots leave on the home's disk.
	DiskReserve int64
	// WantsProcessLimit says that the operator asked for one, which a backend that cannot enforce it must refuse.
	WantsProcessLimit bool
}

// Backend makes machines. Machines outlive the process that made them. Methods
// may run at once for different machines; the caller serialises Create, Start,
// Stop and Destroy for any one.
type Backend interface {
	// Prepare returns the image that new machines of a template get, building
	// it first if there is none or if rebuild is set.
	Prepare(ctx context.Context, template string, rebuild bool, progress Progress) (image string, err error)
	// Create makes the machine's disk, and keeps its image for as long as the machine exists.
	Create(ctx context.Context, spec Spec) error
	// Start boots the machine, or does nothing if it runs.
	Start(ctx context.Context, spec Spec) error
	// Stop ends the machine's processes and keeps its disk. It needs nothing from the guest.
	Stop(ctx context.Context, id string) error
	// Destroy stops the machine and deletes its disk. An unknown id is no error.
	Destroy(ctx context.Context, id string) error
	// Status describes one machine. It is action.NotFound if the machine has no disk.
	Status(ctx context.Context, id string) (Machine, error)
	// List describes every machine that has a disk, and clears away what dead ones have left.
	List(ctx context.Context) ([]Machine, error)
	// Dial waits for a new connection to the guest agent. It fails once the machine has stopped.
	Dial(ctx context.Context, id string) (net.Conn, error)
	// Close releases what this process holds. Machines keep running.
	Close() error
}
