// Package vm makes virtual machines with QEMU. Their snapshots hold memory as well as the disk.
package vm

import (
	"context"
	"os/exec"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// Options configure a [Backend].
type Options struct {
	backend.HostOptions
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

// IsolationEmulated is the word of a machine's Isolation that takes the place of KVM or HVF.
const IsolationEmulated = "one emulated CPU"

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
