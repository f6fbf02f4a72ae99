package syscalls

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/moby/profiles/seccomp"
	"github.com/opencontainers/runtime-spec/specs-go"
	"golang.org/x/sys/unix"
)

var update = flag.Bool("update", false, "write seccomp.json")

// Moby's package has the profile only on Linux, and other hosts need it too.
func TestTheSeccompProfileIsMobysWithOurChanges(t *testing.T) {
	profile := seccomp.DefaultProfile()
	for _, rule := range profile.Syscalls {
		rule.Names = slices.DeleteFunc(rule.Names, func(name string) bool { return name == "fallocate" || name == "ioctl" })
	}
	// FS_IOC_RESVSP and its kin reserve room as fallocate does. They are the requests of type X that only write, 32 to 63 bytes.
	// Rules cannot say "all but these", so there is one for each bit in which another request may differ.
	const mask, reserving = 0x8020ff00, 0x00205800
	for bit := uint64(1); bit <= mask; bit <<= 1 {
		if mask&bit != 0 {
			differs := specs.LinuxSeccompArg{Index: 1, Op: specs.OpMaskedEqual, Value: bit, ValueTwo: bit &^ reserving}
			rule := specs.LinuxSyscall{Names: []string{"ioctl"}, Action: specs.ActAllow, Args: []specs.LinuxSeccompArg{differs}}
			profile.Syscalls = append(profile.Syscalls, &seccomp.Syscall{LinuxSyscall: rule})
		}
	}
	punching := func(want uint64) []specs.LinuxSeccompArg {
		return []specs.LinuxSeccompArg{{Index: 1, Op: specs.OpMaskedEqual, Value: unix.FALLOC_FL_PUNCH_HOLE, ValueTwo: want}}
	}
	profile.Syscalls = append(profile.Syscalls,
		&seccomp.Syscall{Comment: "freeing room", LinuxSyscall: specs.LinuxSyscall{
			Names: []string{"fallocate"}, Action: specs.ActAllow, Args: punching(unix.FALLOC_FL_PUNCH_HOLE),
		}},
		&seccomp.Syscall{Comment: "as on a file system that cannot reserve room, so programs write it", LinuxSyscall: specs.LinuxSyscall{
			Names: []string{"fallocate"}, Action: specs.ActErrno, ErrnoRet: new(uint(unix.EOPNOTSUPP)), Args: punching(0),
		}},
		&seccomp.Syscall{Comment: "user, PID, IPC and network namespaces, for browsers' sandboxes", LinuxSyscall: specs.LinuxSyscall{
			Names: []string{"clone", "unshare"}, Action: specs.ActAllow,
			Args: []specs.LinuxSeccompArg{{Op: specs.OpMaskedEqual, Value: unix.CLONE_NEWNS | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP}},
		}})
	want, err := json.Marshal(profile)
	if err != nil {
		t.Fatal(err)
	}
	if *update {
		os.WriteFile("seccomp.json", append(want, '\n'), 0o644)
	} else if Profile != string(want)+"\n" {
		t.Error("seccomp.json is out of date: run this test with -update")
	}
}
