package link

import (
	"cmp"
	"os"
)

// What the image, the backends and the guest agent agree on. Running computers
// and stored disks depend on these values, so they never change.
const (
	// AgentPath is where a backend mounts the agent's binary, read-only.
	AgentPath = "/.cubicle/bin/cubicle"
	// SocketPath is where the agent finds the daemon's listener, in a read-only folder.
	SocketPath = "/.cubicle/link/sock"
	// RunDir holds the agent's state for one boot. It lies on a tmpfs.
	RunDir = "/run/cubicle"
	// NewAgentPath is where a running computer keeps an agent that the daemon has replaced.
	NewAgentPath = RunDir + "/cubicle"
	// StateDir holds what the agent keeps from one boot to the next, such as the counters of refs and jobs.
	StateDir = "/var/lib/cubicle/v1"
	// SessionPath is the script that runs the desktop session. A headless image has none.
	SessionPath = "/usr/local/bin/cubicle-session"
	// ImageEnvPath holds the variables of an OCI image, as NAME=value between NUL bytes.
	ImageEnvPath = "/etc/cubicle/environment"

	// User is the account that commands and the desktop run as.
	User      = "agent"
	UserID    = 1000
	UserHome  = "/home/agent"
	Workspace = "/workspace"

	// ScreenVariable carries WIDTHxHEIGHT into the machine.
	ScreenVariable = "CUBICLE_SCREEN"
	// SharedIDsVariable is set where the guest's user ids are also those of other machines, or
	// of the host. A limit on one user's processes would count theirs, so the agent sets none.
	SharedIDsVariable = "CUBICLE_SHARED_IDS"
	// SocketVariable, if set, names a listener to use in place of [SocketPath].
	SocketVariable = "CUBICLE_LINK_SOCKET"
	// OpenNetworkVariable is set where the machine has a way out of its own, which the agent must leave alone.
	OpenNetworkVariable = "CUBICLE_OPEN_NETWORK"
)

// RootEnv returns the variables that root's programs start with in a machine, followed by more.
func RootEnv(more ...string) []string {
	return append([]string{"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "HOME=/root", "LANG=C.UTF-8"}, more...)
}

// BootEnv returns the variables that differ from boot to boot. screen may be empty.
func BootEnv(timeZone, screen string) []string {
	if screen == "" {
		return []string{"TZ=" + timeZone}
	}
	return []string{"TZ=" + timeZone, ScreenVariable + "=" + screen}
}

// ListenerPath is where this machine's agent connects.
func ListenerPath() string { return cmp.Or(os.Getenv(SocketVariable), SocketPath) }

// Init is a machine's first process. tini reaps orphans, which a Go PID 1 cannot
// do without stealing exit statuses, and the loop brings the agent back.
var Init = []string{"/usr/bin/tini", "-g", "--", "/bin/sh", "-c",
	`while :; do a=` + AgentPath + `; [ -x ` + NewAgentPath + ` ] && a=` + NewAgentPath + `; $a guest || sleep 0.2; done`}
