// Package vm makes virtual machines with QEMU. Their snapshots hold memory as well as the disk.
package vm

import (
	"context"
	"os/exec"
	"time"
)

// Options configure a [Backend]. Its paths are absolute.
type Options struct {
	// Home is the operator's private folder. Disks, saved memory and the images they need live under it.
	Home string
	// Cache holds built images. Several homes may share it.
	Cache string
	// Agent is a stable path of the cubicle binary. Its Linux build runs in every machine, as vminit and as the agent.
	Agent string
	// Mirror is a Debian mirror's URL. Empty means mmdebstrap's default.
	Mirror string
	// Packages are extra Debian packages for every template.
	Packages []string
	// Emulate leaves the host's accelerator unused.
	Emulate bool
	// AsRoot is that of an image.Builder. Without it, only disks that the cache has can be used.
	AsRoot  func(ctx context.Context, argv ...string) *exec.Cmd
	Windows Windows
}

// Windows says how that template is installed.
type Windows struct {
	// ISO and KeyFile are absolute paths. Edition is a name or a number among the ISO's. Each may be empty.
	ISO, Edition, KeyFile string
	// InstallTime bounds an installation. Zero is no limit.
	InstallTime time.Duration
}

// The words of a machine's Isolation. It also has KVM, HVF or [IsolationEmulated].
const (
	IsolationKernel    = "own kernel"
	IsolationNoNetwork = "no network device"
	// IsolationCutOff is what Windows has in its place: a network device that leads nowhere.
	IsolationCutOff   = "restricted network"
	IsolationMemory   = "memory limit"
	IsolationEmulated = "one emulated CPU"
)

// Host is what this host's QEMU gives a new machine.
type Host struct {
	// QEMU is the program's path, and Version its release.
	QEMU, Version string
	Platform
	// WhyEmulated says what stands in the way of an accelerator, if anything does.
	WhyEmulated error
}

// Platform is the hardware that QEMU plays. Memory is valid only on the platform that it was saved on.
type Platform struct {
	// Accelerator is kvm, hvf or tcg.
	Accelerator string `json:"accelerator"`
	// Machine is a machine type with its version, which later releases of QEMU still play.
	Machine string `json:"machine"`
	CPU     string `json:"cpu"`
	// HostCPU is the model behind the CPU "host".
	HostCPU string `json:"host_cpu,omitempty"`
}
