package doctor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// trials do what a start would do, and so find causes that no setting shows.
func (h host) trials(ctx context.Context) []Finding {
	agent := h.Agent
	if _, err := os.Stat(agent); err != nil {
		if h.read(apparmorSwitch) == "1" {
			// The profile names the binary that is yet to be installed.
			return nil
		}
		agent, _ = os.Executable()
	}
	if err := h.TryNamespaces(ctx, agent); err != nil {
		cure := "Run Cubicle on the host or in a virtual machine. A container must be privileged."
		if h.read(apparmorSwitch) == "1" {
			cure = "Load Cubicle's AppArmor profile: sudo apparmor_parser --replace /etc/apparmor.d/cubicle-*"
		}
		return []Finding{Block(namespacesCheck, action.AsError(err).Message, cure)}
	}
	if h.TryOverlay == nil {
		return []Finding{Pass(namespacesCheck, "can be made")}
	}
	overlay := Pass("overlayfs", "works under "+h.Home)
	if err := h.TryOverlay(ctx, agent); err != nil {
		overlay = Block("overlayfs", "does not work under "+h.Home+": "+action.AsError(err).Message,
			"Set CUBICLE_HOME to a folder that you can write, on ext4, XFS or Btrfs. NFS, eCryptfs and overlayfs itself will not do.")
	}
	return []Finding{Pass(namespacesCheck, "can be made"), overlay}
}

const (
	gib = 1 << 30
	// roomToRun is the least that computers should find. roomToBuild holds the
	// desktop's packages, its archive and its unpacked files.
	roomToRun   = 1 * gib
	roomToBuild = 5 * gib
)

func (h host) diskSpace() Finding {
	want := map[string]uint64{h.Home: roomToRun}
	if len(image.Cache(h.Cache).Images()) == 0 {
		want[h.Cache] = roomToBuild
	}
	for _, dir := range []string{h.Cache, h.Home} {
		if f := roomFinding(dir, freeBytes(dir), want[dir]); !f.OK {
			return f
		}
	}
	return roomFinding(h.Home, freeBytes(h.Home), 0)
}

func roomFinding(dir string, free, want uint64) Finding {
	const name = "disk space"
	detail := fmt.Sprintf("%.1f GiB free under %s", float64(free)/gib, dir)
	if free >= want {
		return Pass(name, detail)
	}
	return Block(name, fmt.Sprintf("%s, and %d GiB is needed", detail, want/gib),
		"Free some room, or set CUBICLE_HOME and CUBICLE_CACHE to folders on a larger disk.")
}

// freeBytes looks at the nearest folder that exists.
func freeBytes(dir string) uint64 {
	free, known := backend.FreeDisk(dir)
	if !known && dir != filepath.Dir(dir) {
		return freeBytes(filepath.Dir(dir))
	}
	return uint64(free)
}

func (h host) limits(controllers []string) Finding {
	const name = "cgroup limits"
	missing := slices.DeleteFunc([]string{"cpu", "memory", "pids"}, func(c string) bool { return slices.Contains(controllers, c) })
	if len(missing) == 0 {
		return Pass(name, "memory, CPU and processes can be limited")
	}
	f := Finding{Name: name, Detail: "computers will run without these controllers: " + strings.Join(missing, ", ")}
	switch {
	case h.root:
		f.Cure = "Mount those controllers writable under /sys/fs/cgroup."
	case len(controllers) > 0:
		f.Cure = `Have systemd delegate them, then log in again: sudo mkdir -p /etc/systemd/system/user@.service.d; ` +
			`printf '[Service]\nDelegate=cpu memory pids\n' | sudo tee /etc/systemd/system/user@.service.d/delegate.conf; sudo systemctl daemon-reload`
	default:
		f.Cure = "Run Cubicle as root or, on a host with systemd and cgroup v2, start your user's service manager: sudo loginctl enable-linger " + quote(h.user)
	}
	return f
}
