// Package local makes machines on this Linux host, with runc on overlayfs in a user namespace.
package local

// Options configure a [Backend]. Its paths are absolute.
type Options struct {
	// Home is the operator's private folder. Disks and the images they need live under it.
	Home string
	// Cache holds built images. Several homes may share it.
	Cache string
	// Agent is a stable path of the cubicle binary. It is mounted in every
	// guest, and run on the host with arguments that [Reexec] handles.
	Agent string
	// Base is the Debian image that builds start from on a host without mmdebstrap. Empty means Debian's own.
	Base string
	// Mirror is a Debian mirror's URL. Empty means mmdebstrap's default.
	Mirror string
	// Packages are extra Debian packages for every template.
	Packages []string
}

// The words of [backend.Machine.Isolation].
const (
	IsolationUserNamespace    = "user namespace"
	IsolationNetworkNamespace = "network namespace"
	IsolationSeccomp          = "seccomp"
	// IsolationCgroups means that memory, CPU and processes are all limited.
	IsolationCgroups = "cgroup limits"
)
