// Package vminit is the first process of a virtual machine. It mounts the disk, starts the
// guest in namespaces of its own, carries the link, and holds the guest still for a save.
//
// Saved machines hold old builds of it, so what this file declares only grows.
package vminit

// Command is the first argument of a binary that is to act as vminit.
const Command = "__vm"

// The machine's virtio-serial ports.
const (
	// ControlPort carries one [Request] and one [Reply] at a time, as lines of JSON.
	ControlPort = 1
	// LinkPort carries the agent's connection. Each side first sends the nonce of [OpLink] and a line
	// end, and skips what came before it. After that the host sends plain bytes, and the guest sends
	// frames: a length of two bytes, big-endian, and the data. An empty frame ends the connection.
	LinkPort = 2
)

// ModuleDir is where the initramfs has kernel modules, named in the order of their loading.
const ModuleDir = "modules"

// What a [Request] can ask for.
const (
	// OpBoot starts the guest, and is answered once its agent has connected.
	OpBoot = "boot"
	// OpWatch watches the CPUs for a moment, and sets [Reply.Quiet].
	OpWatch = "watch"
	// OpHold stops the guest's processes, and leaves its disk clean and unchanging.
	OpHold = "hold"
	// OpWake sets the clock, the identity and the entropy, and only then undoes OpHold.
	OpWake = "wake"
	// OpFlush puts all that was written in its place on the disk.
	OpFlush = "flush"
	// OpLink drops the connection on [LinkPort], and joins the agent's next one to it.
	OpLink = "link"
)

// Request is one order of the host's.
type Request struct {
	// Nonce comes back in the reply, since a port keeps stale bytes.
	Nonce string `json:"nonce"`
	Op    string `json:"op"`
	// Time is the host's, in nanoseconds since 1970.
	Time int64 `json:"time"`
	Identity
	Entropy []byte `json:"entropy,omitempty"`
	// Env and MaxProcesses go with OpBoot.
	Env          []string `json:"env,omitempty"`
	MaxProcesses int      `json:"max_processes,omitempty"`
}

// Identity is what tells a machine from its forks.
type Identity struct {
	HostName  string `json:"host_name,omitempty"`
	MachineID string `json:"machine_id,omitempty"`
}

// Reply ends a request.
type Reply struct {
	Nonce string `json:"nonce"`
	Error string `json:"error,omitempty"`
	// Quiet says that the guest has next to nothing to do.
	Quiet bool `json:"quiet,omitempty"`
	// Desktop answers OpBoot.
	Desktop bool `json:"desktop,omitempty"`
}
