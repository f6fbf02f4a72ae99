package local

import (
	"fmt"
	"path"

	"github.com/moby/profiles/seccomp"
	"github.com/opencontainers/runtime-spec/specs-go"
	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/syscalls"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// capabilities are guest root's, and reach only what its user namespace owns.
// They are enough for apt and nftables. CAP_SYS_ADMIN is left out, so mounts stay as they are.
var capabilities = []string{
	"CAP_AUDIT_WRITE", "CAP_CHOWN", "CAP_DAC_OVERRIDE", "CAP_FOWNER", "CAP_FSETID", "CAP_IPC_OWNER", "CAP_KILL", "CAP_MKNOD",
	"CAP_NET_ADMIN", "CAP_NET_BIND_SERVICE", "CAP_NET_RAW", "CAP_SETFCAP", "CAP_SETGID", "CAP_SETPCAP", "CAP_SETUID",
	"CAP_SYS_CHROOT", "CAP_SYS_PTRACE",
}

func ociConfig(r holdRequest, group cgroup) (*specs.Spec, error) {
	uid, gid := r.IDs.inner()
	config := &specs.Spec{
		Version:  "1.0.2",
		Hostname: backend.HostName(r.Spec.Name),
		Root:     &specs.Root{Path: stage + "/root"},
		Mounts:   append(ociMounts(r), specMounts(r.Spec)...),
		Process: &specs.Process{
			Args:            link.Init,
			Cwd:             "/",
			Env:             link.RootEnv(link.BootEnv(r.TimeZone, r.Spec.Screen())...),
			Capabilities:    &specs.LinuxCapabilities{Bounding: capabilities, Effective: capabilities, Permitted: capabilities},
			Rlimits:         rlimits(r.Spec.MaxProcesses),
			ApparmorProfile: r.AppArmorProfile,
		},
		Linux: &specs.Linux{
			UIDMappings: []specs.LinuxIDMapping{{HostID: uint32(uid), Size: IDCount}},
			GIDMappings: []specs.LinuxIDMapping{{HostID: uint32(gid), Size: IDCount}},
			Namespaces: []specs.LinuxNamespace{
				{Type: specs.UserNamespace}, {Type: specs.MountNamespace}, {Type: specs.PIDNamespace}, {Type: specs.NetworkNamespace},
				{Type: specs.IPCNamespace}, {Type: specs.UTSNamespace}, {Type: specs.CgroupNamespace},
			},
			CgroupsPath: group.path,
			Resources:   group.resources(r.Spec),
			MaskedPaths: []string{
				"/proc/acpi", "/proc/asound", "/proc/interrupts", "/proc/kcore", "/proc/keys", "/proc/latency_stats", "/proc/sched_debug",
				"/proc/scsi", "/proc/timer_list", "/proc/timer_stats", "/sys/devices/virtual/powercap", "/sys/firmware",
			},
			ReadonlyPaths: []string{"/proc/bus", "/proc/fs", "/proc/irq", "/proc/sys", "/proc/sysrq-trigger"},
		},
	}
	profile, listener := syscalls.Profile, ""
	if backend.WritesToHost(r.Spec.Mounts) {
		profile, listener = syscalls.WithoutSetID(specs.ActNotify), setIDSocket
	}
	filter, err := seccomp.LoadProfile(profile, config)
	if err != nil {
		return nil, err
	}
	filter.ListenerPath = listener
	config.Linux.Seccomp = filter
	return config, nil
}

// rlimits stay within the holder's own, which a user namespace cannot raise.
// The limit on processes counts each guest user apart, and is all there is without a cgroup.
func rlimits(processes int) []specs.POSIXRlimit {
	within := func(name string, resource int, want uint64) specs.POSIXRlimit {
		var own unix.Rlimit
		if unix.Getrlimit(resource, &own) == nil {
			want = min(want, own.Max)
		}
		return specs.POSIXRlimit{Type: name, Soft: want, Hard: want}
	}
	limits := []specs.POSIXRlimit{within("RLIMIT_NOFILE", unix.RLIMIT_NOFILE, 65536), {Type: "RLIMIT_CORE"}}
	if processes > 0 {
		limits = append(limits, within("RLIMIT_NPROC", unix.RLIMIT_NPROC, uint64(processes)))
	}
	return limits
}

func ociMounts(r holdRequest) []specs.Mount {
	special := func(kind, target string, options ...string) specs.Mount {
		return specs.Mount{Type: kind, Source: kind, Destination: target, Options: append(options, "nosuid")}
	}
	bind := func(source, target string, options ...string) specs.Mount {
		return specs.Mount{Type: "bind", Source: stage + source, Destination: target, Options: append(options, "bind", "nosuid", "nodev")}
	}
	return []specs.Mount{
		special("proc", "/proc", "nodev", "noexec"),
		special("sysfs", "/sys", "nodev", "noexec", "ro"),
		special("tmpfs", "/dev", "mode=755", "size=1m"),
		special("devpts", "/dev/pts", "noexec", "newinstance", "ptmxmode=0666", "mode=0620", "gid=5"),
		special("mqueue", "/dev/mqueue", "nodev", "noexec"),
		special("tmpfs", "/dev/shm", "nodev", "mode=1777", fmt.Sprint("size=", r.Spec.SharedMemoryBytes())),
		special("tmpfs", "/run", "nodev", "mode=755", fmt.Sprint("size=", r.Spec.RunBytes())),
		special("tmpfs", "/run/lock", "nodev", "mode=1777", "size=1m"),
		special("tmpfs", "/tmp/.X11-unix", "nodev", "mode=1777", "size=1m"),
		bind("/hostname", "/etc/hostname"),
		bind("/hosts", "/etc/hosts"),
		bind("/machine-id", "/etc/machine-id"),
		bind("/agent", link.AgentPath, "ro"),
		bind("/link", path.Dir(link.SocketPath), "ro", "noexec"),
	}
}
