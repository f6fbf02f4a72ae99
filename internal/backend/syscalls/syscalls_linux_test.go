package syscalls

import (
	"encoding/json"
	"flag"
	"os"
	"testing"

	"github.com/moby/profiles/seccomp"
	"github.com/opencontainers/runtime-spec/specs-go"
	"golang.org/x/sys/unix"
)

var update = flag.Bool("update", false, "write seccomp.json")

// Moby's package has the profile only on Linux, and other hosts need it too.
func TestTheSeccompProfileIsMobysPlusBrowsersSandboxes(t *testing.T) {
	profile := seccomp.DefaultProfile()
	profile.Syscalls = append(profile.Syscalls,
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
