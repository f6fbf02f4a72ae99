// Package syscalls has the seccomp profiles of guests that share the host's kernel.
package syscalls

import (
	_ "embed"
	"encoding/json"
	"slices"

	"github.com/moby/profiles/seccomp"
	"github.com/opencontainers/runtime-spec/specs-go"
)

// Profile is Moby's default, and also allows the namespaces of Chromium's and Firefox's sandboxes.
// It lets no call reserve room, which could fill the host's disk before the daemon's watch looks again. A test writes it.
//
//go:embed seccomp.json
var Profile string

const (
	setUID, setGID = 0o4000, 0o2000
	// creating is O_CREAT and __O_TMPFILE, without which open ignores its mode.
	creating = 0o100 | 0o20000000
	enosys   = 38
)

// chmodCalls gives the place of the mode among each one's arguments. The other two maps do that for the calls that make a file.
var (
	chmodCalls = map[string]uint{"chmod": 1, "fchmod": 1, "fchmodat": 2, "fchmodat2": 2}
	openCalls  = map[string]uint{"open": 2, "openat": 3}
	makeCalls  = map[string]uint{"creat": 1, "mknod": 1, "mknodat": 2}
)

// WithoutSetID is [Profile] for a guest that can write to a folder of the host's, where a setuid or setgid program would
// have its owner's power. No mount option keeps those bits off the disk. Making a file with one is refused, and a
// change of mode to one meets onChmod.
func WithoutSetID(onChmod specs.LinuxSeccompAction) string {
	var profile seccomp.Seccomp
	_ = json.Unmarshal([]byte(Profile), &profile) // A test has written it.
	for _, rule := range profile.Syscalls {
		rule.Names = slices.DeleteFunc(rule.Names, func(name string) bool {
			return chmodCalls[name]+openCalls[name]+makeCalls[name] > 0 || name == "openat2"
		})
	}
	add := func(name string, act specs.LinuxSeccompAction, argument uint, mask, want uint64) {
		when := specs.LinuxSeccompArg{Index: argument, Op: specs.OpMaskedEqual, Value: mask, ValueTwo: want}
		rule := specs.LinuxSyscall{Names: []string{name}, Action: act, Args: []specs.LinuxSeccompArg{when}}
		profile.Syscalls = append(profile.Syscalls, &seccomp.Syscall{LinuxSyscall: rule})
	}

	// What no rule allows fails with EPERM.
	for _, calls := range []map[string]uint{chmodCalls, openCalls, makeCalls} {
		for name, mode := range calls {
			add(name, specs.ActAllow, mode, setUID|setGID, 0)
		}
	}
	for name, mode := range openCalls {
		add(name, specs.ActAllow, mode-1, creating, 0)
	}
	if onChmod != profile.DefaultAction {
		for name, mode := range chmodCalls {
			add(name, onChmod, mode, setUID, setUID)
			add(name, onChmod, mode, setUID|setGID, setGID)
		}
	}
	// A filter cannot see openat2's mode. Programs fall back on openat.
	missing := specs.LinuxSyscall{Names: []string{"openat2"}, Action: specs.ActErrno, ErrnoRet: new(uint(enosys))}
	profile.Syscalls = append(profile.Syscalls, &seccomp.Syscall{LinuxSyscall: missing})
	text, _ := json.Marshal(profile) // It holds plain values.
	return string(text)
}
