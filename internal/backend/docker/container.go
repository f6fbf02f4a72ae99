package docker

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/opencontainers/runtime-spec/specs-go"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/syscalls"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// capabilities are guest root's: enough for apt and nftables. Without SYS_ADMIN, mounts stay as they are.
var capabilities = []string{
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "IPC_OWNER", "KILL", "NET_ADMIN", "NET_BIND_SERVICE",
	"NET_RAW", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT", "SYS_PTRACE",
}

// object is a part of a request to the engine.
type object = map[string]any

// digest changes with what a container cannot change of its mounts.
func digest(mounts []backend.Mount) string {
	text, _ := json.Marshal(append([]backend.Mount{}, mounts...))
	if guardsSetID(mounts) {
		text = append(text, " without set-id"...)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

// filter changes with the seccomp profile.
var filter = fmt.Sprintf("%.8x", sha256.Sum256([]byte(syscalls.Profile)))

// guardsSetID reports whether a guest could otherwise leave a setuid program on the host. Windows has none.
func guardsSetID(mounts []backend.Mount) bool {
	return backend.WritesToHost(mounts) && runtime.GOOS != "windows"
}

// securityOptions gives the seccomp profile. Podman's API takes one only as a file.
func (b *Backend) securityOptions(s session, mounts []backend.Mount) ([]string, error) {
	profile, file := syscalls.Profile, b.path("guest.seccomp")
	if guardsSetID(mounts) {
		profile, file = syscalls.WithoutSetID(specs.ActErrno), b.path("without-setid.seccomp")
	}
	if !s.Version.Podman() {
		return []string{"seccomp=" + profile}, nil
	}
	return []string{"seccomp=" + file}, atomicfile.WritePrivate(file, []byte(profile))
}

// makeContainer makes a container for a machine, with the files of an image.
func (b *Backend) makeContainer(ctx context.Context, s session, spec backend.Spec, image string) (machine, error) {
	m := machine{Container: s.name(spec.ID + "-" + backend.NewID()[:4]), HostName: backend.HostName(spec.Name), Mounts: digest(spec.Mounts), Filter: filter}
	mounts, err := s.mounts(spec.Mounts)
	if err != nil {
		return m, err
	}
	can, err := s.info(ctx)
	if err != nil {
		return m, err
	}
	host := object{
		"NetworkMode": "none", "CapDrop": []string{"ALL"}, "CapAdd": capabilities, "IpcMode": "private", "CgroupnsMode": "private",
		"Init": false, "ShmSize": spec.SharedMemoryBytes(), "Mounts": mounts,
		"Tmpfs": map[string]string{
			"/run": fmt.Sprint("exec,mode=755,size=", spec.RunBytes()), "/run/lock": "mode=1777,size=1m", "/tmp/.X11-unix": "mode=1777,size=1m",
			path.Dir(link.SocketPath): "mode=700,size=1m",
		},
		"Ulimits":   []object{{"Name": "core", "Soft": 0, "Hard": 0}},
		"LogConfig": object{"Type": "json-file", "Config": object{"max-size": "512k"}},
	}
	if host["SecurityOpt"], err = b.securityOptions(s, spec.Mounts); err != nil {
		return m, err
	}
	init := slices.Clone(link.Init)
	init[len(init)-1] = ". " + bootPath + "; " + init[len(init)-1]
	request := object{
		"Image": image, "Hostname": m.HostName, "Entrypoint": init[:1], "Cmd": init[1:], "User": "0:0", "WorkingDir": "/",
		"Env":    link.RootEnv(),
		"Labels": map[string]string{homeLabel: s.home, machineLabel: spec.ID, makerLabel: b.run},
		// With the network none alone, Docker would turn IPv6 off, and add the host's name servers.
		"NetworkDisabled": true,
		"Healthcheck":     object{"Test": []string{"NONE"}},
		"HostConfig":      limits(spec, host, can),
	}
	create := "POST /containers/create?name=" + m.Container
	err = s.Do(ctx, create, request, nil)
	if err != nil && strings.Contains(err.Error(), "opening seccomp profile") && !guardsSetID(spec.Mounts) {
		// This Podman does not see the host's files. Its own profile is looser, and allows browsers' sandboxes too.
		delete(host, "SecurityOpt")
		err = s.Do(ctx, create, request, nil)
	}
	return m, err
}

// info is what an engine can enforce.
type info struct {
	MemoryLimit, SwapLimit, PidsLimit bool
	CPUCfsQuota                       bool
	CgroupVersion                     string
	SecurityOptions                   []string
	DriverStatus                      [][2]string
}

func (s session) info(ctx context.Context) (can info, _ error) {
	err := s.Do(ctx, "GET /info", nil, &can)
	// Podman looks for these two in version 1's files. In version 2 they come with the controllers.
	if s.Version.Podman() && can.CgroupVersion == "2" && can.MemoryLimit {
		can.SwapLimit = true
		can.CPUCfsQuota = slices.Contains(s.PodmanControllers(ctx), "cpu")
	}
	return can, err
}

func (i info) has(option string) bool {
	return slices.ContainsFunc(i.SecurityOptions, func(o string) bool { return strings.HasPrefix(o, "name="+option) })
}

func (i info) containerdStore() bool {
	return slices.Contains(i.DriverStatus, [2]string{"driver-type", "io.containerd.snapshotter.v1"})
}

// limits adds to a request those limits that the engine can enforce.
func limits(spec backend.Spec, to object, can info) object {
	if can.MemoryLimit && spec.MemoryBytes > 0 {
		to["Memory"], to["MemorySwap"] = spec.MemoryBytes, spec.MemoryBytes
		if !can.SwapLimit {
			to["MemorySwap"] = -1
		}
	}
	if can.CPUCfsQuota && spec.CPUs > 0 {
		const period = 100_000
		to["CpuPeriod"], to["CpuQuota"] = period, int64(spec.CPUs*period)
	}
	if can.PidsLimit && spec.MaxProcesses > 0 {
		to["PidsLimit"] = spec.MaxProcesses
	}
	return to
}

// container is what the engine says of one.
type container struct {
	State struct {
		Running, Paused bool
	}
	Image, AppArmorProfile string
	GraphDriver            struct {
		Name string
		Data struct{ UpperDir string }
	}
	HostConfig struct {
		NetworkMode                 string
		Memory, CPUQuota, PidsLimit int64
	}
}

func (s session) inspect(ctx context.Context, m machine) (c container, _ error) {
	err := s.Do(ctx, "GET /containers/"+m.Container+"/json", nil, &c)
	if s.commits {
		c.GraphDriver.Name = ""
	}
	return c, err
}

// isolation reads back what a container got, since an engine drops with a mere warning what it cannot enforce.
func isolation(c container, can info) (words []string) {
	add := func(got bool, word string) {
		if got {
			words = append(words, word)
		}
	}
	h := c.HostConfig
	memory, cpu, processes := h.Memory > 0, h.CPUQuota > 0, h.PidsLimit > 0
	all := memory && cpu && processes
	add(true, "container")
	add(can.has("userns") || can.has("rootless"), "user namespace")
	add(h.NetworkMode == "none", "network namespace")
	add(can.has("seccomp"), "seccomp")
	add(c.AppArmorProfile != "" && c.AppArmorProfile != "unconfined", "AppArmor")
	add(all, "cgroup limits")
	add(memory && !all, "memory limit")
	add(cpu && !all, "CPU limit")
	add(processes && !all, "process limit")
	return words
}
