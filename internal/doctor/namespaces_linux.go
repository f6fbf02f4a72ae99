package doctor

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const namespacesCheck = "user namespaces"

func (h host) kernel() Finding {
	const name = "kernel"
	release := h.read("/proc/sys/kernel/osrelease")
	var major, minor int
	_, _ = fmt.Sscanf(release, "%d.%d", &major, &minor)
	atLeast := func(want int) bool { return major > 5 || major == 5 && minor >= want }
	switch {
	case h.TryOverlay == nil:
	case !atLeast(11):
		return Block(name, "Linux "+release+" cannot mount overlayfs in a user namespace", "Upgrade to Linux 5.19 or later.")
	case h.root && !atLeast(19):
		return Block(name, "Linux "+release+" cannot lay overlayfs over an idmapped mount, as root's computers need",
			"Run Cubicle as an ordinary user, or upgrade to Linux 5.19 or later.")
	}
	return Pass(name, "Linux "+release)
}

// subordinateIDs explains [Linux.NoIDs].
func (h host) subordinateIDs(missing error) Finding {
	const name = "subordinate ids"
	if missing == nil {
		return Pass(name, fmt.Sprintf("%s has %d user and group ids to give to guests", h.user, h.IDCount))
	}
	start := freeRange(h.read("/etc/subuid") + "\n" + h.read("/etc/subgid"))
	span := fmt.Sprintf("%d-%d", start, start+h.IDCount-1)
	return h.curable(name, action.AsError(missing).Message, "Add a range",
		command("usermod", "--add-subuids", span, "--add-subgids", span, h.user))
}

// freeRange returns the first id above every range that is given out.
func freeRange(text string) int {
	free := 100000
	for line := range strings.Lines(text) {
		if f := strings.Split(strings.TrimSpace(line), ":"); len(f) == 3 {
			start, _ := strconv.Atoi(f[1])
			count, _ := strconv.Atoi(f[2])
			free = max(free, start+count)
		}
	}
	return free
}

// namespaceSwitches finds the settings that turn user namespaces off. They
// matter to root too, because Chromium's sandbox makes one without privilege.
func (h host) namespaceSwitches() (off Finding, ok bool) {
	var settings []string
	if h.read("/proc/sys/user/max_user_namespaces") == "0" {
		settings = append(settings, "user.max_user_namespaces=16384")
	}
	if h.read("/proc/sys/kernel/unprivileged_userns_clone") == "0" {
		settings = append(settings, "kernel.unprivileged_userns_clone=1")
	}
	if settings == nil {
		return Finding{}, true
	}
	const file = "/etc/sysctl.d/90-cubicle.conf"
	return h.curable(namespacesCheck, "a sysctl turns user namespaces off", "Turn them on, for every user of this host",
		writeFile(file, strings.Join(settings, "\n")+"\n"), command("sysctl", "-p", file)), false
}
