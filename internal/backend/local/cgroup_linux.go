package local

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/opencontainers/runtime-spec/specs-go"
	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	cgroupRoot = "/sys/fs/cgroup"
	cpuPeriod  = 100_000
	// IsolationCgroups is the word for memory, CPU and processes that are all limited.
	IsolationCgroups = "cgroup limits"
)

// cgroup is the plan for a guest's cgroup. The zero value asks for no limits.
type cgroup struct {
	// path is runc's cgroupsPath, and dirs are the folders it leads to.
	path        string
	dirs        []string
	controllers []string
}

func unifiedCgroups() bool { return backend.Exists(cgroupRoot + "/cgroup.controllers") }

// cgroupName differs between homes, even if one is a copy of the other.
func cgroupName(r holdRequest) string {
	return fmt.Sprintf("cubicle-%s-%.4x", r.Spec.ID, sha256.Sum256([]byte(r.Dir)))
}

// scopeChoices lists the command prefixes to start a holder with, the best first.
// Where systemd owns the cgroups, it hands one over as a scope. That also keeps
// the machine out of the cgroup of whichever terminal or service started the daemon.
func scopeChoices() [][]string {
	tool := backend.FindTool("systemd-run")
	if tool == "" || !unifiedCgroups() || !backend.Exists("/run/systemd/system") {
		return [][]string{nil}
	}
	scope := []string{tool, "--scope", "--quiet", "--collect", "--description=Cubicle computer", "--property=Delegate=yes"}
	if uid := os.Geteuid(); uid != 0 {
		runtime := "/run/user/" + strconv.Itoa(uid)
		if !backend.Exists(runtime + "/systemd") {
			return [][]string{nil}
		}
		scope = slices.Concat([]string{"env", "XDG_RUNTIME_DIR=" + runtime}, scope, []string{"--user"})
	}
	return [][]string{append(scope, "--"), nil}
}

// Limitable lists the controllers, of cpu, memory and pids, that this user's machines can expect.
func Limitable() []string {
	uid := os.Geteuid()
	switch {
	case uid == 0 && unifiedCgroups() && unix.Access(cgroupRoot, unix.W_OK) == nil:
		return controllersOf(cgroupRoot)
	case uid == 0:
		return slices.DeleteFunc([]string{"cpu", "memory", "pids"}, func(name string) bool {
			return unix.Access(filepath.Join(cgroupRoot, name), unix.W_OK) != nil
		})
	case scopeChoices()[0] != nil:
		return controllersOf(fmt.Sprintf("%s/user.slice/user-%d.slice/user@%[2]d.service", cgroupRoot, uid))
	}
	return nil
}

func controllersOf(dir string) []string {
	text, _ := os.ReadFile(dir + "/cgroup.controllers")
	return slices.DeleteFunc([]string{"cpu", "memory", "pids"}, func(name string) bool {
		return !slices.Contains(strings.Fields(string(text)), name)
	})
}

// planCgroup runs in the holder, while /proc is still the host's.
func planCgroup(r holdRequest, pid int) cgroup {
	own, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cgroup")
	name := cgroupName(r)
	switch {
	case r.Scoped:
		scope := unifiedPath(string(own))
		if vacate(cgroupRoot+scope) != nil {
			return cgroup{}
		}
		return cgroup{scope + "/" + name, []string{cgroupRoot + scope + "/" + name}, controllersOf(cgroupRoot + scope)}
	case r.IDs.Rootless:
		return cgroup{}
	case unifiedCgroups():
		return cgroup{"/" + name, []string{cgroupRoot + "/" + name}, Limitable()}
	}
	// In version 1 a relative path nests the guest under the daemon's cgroups, and so within their limits.
	return cgroup{name, nestedDirs(string(own), name), Limitable()}
}

// unifiedPath finds the version 2 cgroup in a /proc/PID/cgroup. Some VPNs mount a version 1 hierarchy beside it, which adds a line.
func unifiedPath(own string) string {
	_, rest, _ := strings.Cut("\n"+own, "\n0::")
	path, _, _ := strings.Cut(rest, "\n")
	return path
}

// vacate moves the holder into a child of its scope, for a cgroup with processes cannot have limited children.
func vacate(scope string) error {
	if err := os.Mkdir(scope+"/holder", 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(scope+"/holder/cgroup.procs", []byte("0"), 0); err != nil {
		return err
	}
	// The process that detached the holder is about to exit.
	ctx, cancel := context.WithTimeoutCause(context.Background(), time.Second, errors.New("the scope has other processes"))
	defer cancel()
	return poll.Until(ctx, time.Millisecond, func() (bool, error) {
		left, err := os.ReadFile(scope + "/cgroup.procs")
		return len(left) == 0, err
	})
}

// nestedDirs lists where name would lie in each hierarchy of a /proc/PID/cgroup.
func nestedDirs(own, name string) []string {
	var dirs []string
	for line := range strings.Lines(own) {
		f := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(f) != 3 {
			continue
		}
		hierarchy := strings.TrimPrefix(f[1], "name=")
		if hierarchy == "" {
			hierarchy = "unified"
		}
		// In a container, the hierarchy's mount may itself be the process's cgroup.
		parent := filepath.Join(cgroupRoot, hierarchy, f[2])
		if !backend.Exists(parent) {
			parent = filepath.Join(cgroupRoot, hierarchy)
		}
		dirs = append(dirs, filepath.Join(parent, name))
	}
	return dirs
}

func (c cgroup) resources(spec backend.Spec) *specs.LinuxResources {
	if c.path == "" {
		return nil
	}
	var res specs.LinuxResources
	if slices.Contains(c.controllers, "memory") && spec.MemoryBytes > 0 {
		res.Memory = &specs.LinuxMemory{Limit: &spec.MemoryBytes}
		if unifiedCgroups() || backend.Exists(cgroupRoot+"/memory/memory.memsw.limit_in_bytes") {
			// This counts memory and swap together.
			res.Memory.Swap = &spec.MemoryBytes
		}
	}
	if slices.Contains(c.controllers, "cpu") && spec.CPUs > 0 {
		res.CPU = &specs.LinuxCPU{Quota: new(max(int64(spec.CPUs*cpuPeriod), 1000)), Period: new(uint64(cpuPeriod))}
	}
	if slices.Contains(c.controllers, "pids") && spec.MaxProcesses > 0 {
		res.Pids = &specs.LinuxPids{Limit: new(int64(spec.MaxProcesses))}
	}
	return &res
}

// enforced names the limits that the kernel shows for the running guest.
func (c cgroup) enforced(spec backend.Spec) []string {
	limited := func(files ...string) bool {
		for _, dir := range c.dirs {
			for _, file := range files {
				text, _ := os.ReadFile(filepath.Join(dir, file))
				word, _, _ := strings.Cut(strings.TrimSpace(string(text)), " ")
				// Version 1 writes "no limit" as -1 or as a huge number, version 2 as max.
				if n, err := strconv.ParseInt(word, 10, 64); err == nil && n > 0 && n < 1<<62 {
					return true
				}
			}
		}
		return false
	}
	var got []string
	if limited("memory.max", "memory.limit_in_bytes") {
		got = append(got, "memory limit")
	}
	if limited("cpu.max", "cpu.cfs_quota_us") {
		got = append(got, "CPU limit")
	}
	if limited("pids.max") {
		if len(got) == 2 {
			return []string{IsolationCgroups}
		}
		return append(got, "process limit")
	}
	if spec.MaxProcesses > 0 {
		got = append(got, "process limit per user")
	}
	return got
}

// removeCgroups allows a moment for the kernel to let go of processes that have just died.
func removeCgroups(ctx context.Context, dirs []string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	for _, dir := range dirs {
		_ = poll.Until(ctx, pollInterval, func() (bool, error) { return !errors.Is(unix.Rmdir(dir), unix.EBUSY), nil })
	}
}
