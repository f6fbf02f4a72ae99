package backendtest

import (
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// IgnoredSignals is a script that prints the mask of the signals that a guest inherits as ignored. It leaves
// out 32 and 33: the C library keeps them for itself, and ignores them in whatever make starts.
const IgnoredSignals = `echo $((0x$(grep SigIgn /proc/self/status | cut -f2) & ~0x180000000))`

func usable(s suite) {
	s.Setenv("TZ", "Asia/Tokyo")
	spec := s.launch()
	for script, want := range map[string]string{
		`id -un; sudo id -un; stat -c %U / /workspace /home/agent /usr/bin/sudo`: "agent\nroot\nroot\nagent\nagent\nroot",
		`hostname; getent hosts my-box | cut -d' ' -f1`:                          "my-box\n127.0.1.1",
		`date +%Z; echo $CUBICLE_SCREEN; locale charmap; cat /proc/1/comm`:       "JST\n1280x800\nUTF-8\ntini",
		`stat -fc %T /run /dev/shm; touch /tmp/a /dev/shm/a`:                     "tmpfs\ntmpfs",
		`sudo cp /bin/echo /run/e; /run/e runs`:                                  "runs",
		`python3 -c 'import os; print(os.ttyname(os.openpty()[1]))'`:             "/dev/pts/0",
		`ipcmk -M 4096 >/dev/null; ipcs -m | grep -c agent`:                      "1",
		IgnoredSignals: "0",
		`node -p 6*7; npm -v >/dev/null; pip -V >/dev/null; git init -q /tmp/r 2>/dev/null`: "42",
		`cd /tmp; mkdir -p p/DEBIAN p/usr/share/p; echo installed >p/usr/share/p/f
		 printf 'Package: pp\nVersion: 1\nArchitecture: all\nMaintainer: m\nDescription: d\n' >p/DEBIAN/control
		 dpkg-deb --root-owner-group -b p >/dev/null; sudo apt-get install -qq ./p.deb >/dev/null; cat /usr/share/p/f`: "installed",
	} {
		s.expect(spec, Agent, script, want)
	}
	if !s.traits().SealedNetwork {
		s.expect(spec, Agent, `sudo nft 'add table ip t; add chain ip t c { type nat hook output priority -100; }; `+
			`add rule ip t c tcp dport 80 redirect to 81'; sudo nft list tables`, "table ip t")
	}
}

func isolated(s suite) {
	if s.traits().OpenNetwork {
		isolatedButOnline(s)
		return
	}
	spec, apart := s.create(), "network namespace"
	if s.traits().OwnKernel {
		apart = "no network device"
	}
	if got := s.start(spec).Isolation; !slices.Equal(got, s.listed(spec).Isolation) || !slices.Contains(got, apart) {
		s.Errorf("the status has %v, and the list %v", got, s.listed(spec).Isolation)
	}
	links := `ip -br link show up | cut -d' ' -f1`
	if s.traits().SealedNetwork {
		// The interface that the agent would make is there already.
		links += ` | grep -v '^cubicle[01]\b'`
		s.expect(spec, Root, `{ set +e; ip link add x type veth; nft flush ruleset; python3 -c 'import socket as s; s.socket(s.AF_PACKET, s.SOCK_RAW)'; } 2>&1 |
			grep -c 'Operation not permitted'`, "3")
	}
	if s.traits().OwnKernel {
		// No PCI device is of the class of network controllers, so no driver can give a way out.
		s.expect(spec, Root, `cat /sys/bus/pci/devices/*/class | grep -c ^0x02 || :`, "0")
	}
	s.expect(spec, Root, links+`; touch /mine`, "lo")
	for word, probe := range map[string]string{
		"seccomp": `grep -q 'Seccomp:.2' /proc/self/status`, "user namespace": `! grep -q 4294967295 /proc/self/uid_map`,
	} {
		if claimed := slices.Contains(s.listed(spec).Isolation, word); s.try(spec, Root, probe).Failed == claimed {
			s.Errorf("%s is claimed: %v, and the guest finds otherwise", word, claimed)
		}
	}
	for _, refused := range []struct {
		user         uint32
		script, says string
	}{
		{Root, "chmod 700 " + link.AgentPath, "Read-only file system"},
		{Root, "hostname other", "must be root"},
		{Root, "unshare --user --map-root-user --mount true", "Operation not permitted"},
		{Agent, `python3 -c 'import socket; socket.socket(socket.AF_UNIX).connect("` + link.SocketPath + `")'`, "Permission denied"},
	} {
		if s.traits().OwnKernel && refused.user == Root && !strings.Contains(refused.script, link.AgentPath) {
			continue
		}
		if o := s.try(spec, refused.user, refused.script); !o.Failed || !strings.Contains(o.Output, refused.says) {
			s.Errorf("%s: got %+v, want %q", refused.script, o, refused.says)
		}
	}
	apartFromOthers(s, spec)
}

// ReservesNoRoom is a script that fails if fallocate, or the older request FS_IOC_RESVSP, takes room in the working folder.
const ReservesNoRoom = `{ fallocate -l 50M reserved || python3 -c 'import fcntl, struct
fcntl.ioctl(open("reserved", "a"), 0x40305828, struct.pack("hhqq24x", 0, 0, 0, 50 << 20))' || true; } 2>/dev/null
test $(stat -c %b reserved) = 0`

// isolatedButOnline is for a machine whose root has all power over it, and a network.
func isolatedButOnline(s suite) {
	spec := s.create()
	got := s.start(spec).Isolation
	if !slices.Equal(got, s.listed(spec).Isolation) || len(got) == 0 || strings.Contains(strings.Join(got, " "), "network") {
		s.Errorf("the start reports %v, and the list %v", got, s.listed(spec).Isolation)
	}
	s.expect(spec, Agent, `python3 -c 'import socket, os; socket.socket(socket.AF_UNIX).connect(os.environ["`+link.SocketVariable+`"])' 2>&1 |
		grep -c 'Permission denied'`, "1")
	s.expect(spec, Root, "touch /mine", "")
	apartFromOthers(s, spec)
}

// apartFromOthers is for a machine that has made /mine.
func apartFromOthers(s suite, spec backend.Spec) {
	other := s.launch()
	s.expect(other, Root, "test ! -e /mine", "")
	if id := s.try(spec, Root, "cat /etc/machine-id").Output; len(id) != 32 || id == s.try(other, Root, "cat /etc/machine-id").Output {
		s.Errorf("the machine id is %q, and must be its own", id)
	}
}

// The limits are those of the start, not of the making.
func limits(s suite) {
	spec := s.create()
	spec.MaxProcesses, spec.MemoryBytes = 100, 200<<20
	got := s.start(spec).Isolation
	claimed := slices.Contains(got, "cgroup limits") || slices.Contains(got, "memory limit")
	if o := s.try(spec, Agent, `python3 -c 'b"x" * (400 << 20)'`); o.Failed != claimed {
		s.Errorf("taking twice the memory: %+v, with %v claimed", o, got)
	}
	if s.traits().NoProcessLimit {
		if slices.Contains(got, "cgroup limits") || slices.Contains(got, "process limit") {
			s.Errorf("processes are not limited, and %v is claimed", got)
		}
		return
	}
	s.expect(spec, Agent, `python3 -c '
import subprocess
held = []
try:
    while len(held) < 150: held.append(subprocess.Popen(["sleep", "9"]))
except BlockingIOError:
    print(50 < len(held) < 100)
for p in held: p.kill(); p.wait()'`, "True")
}

func fullSharedMemory(s suite) {
	if s.traits().OwnKernel {
		s.Skip("its kernel sizes /dev/shm")
	}
	spec := s.launch(func(spec *backend.Spec) { spec.MemoryBytes = 256 << 20 })
	s.expect(spec, Agent, `cat /dev/zero 2>&1 >/dev/shm/f | grep -o 'No space left'`, "No space left")
	s.expect(spec, Agent, `python3 -c 'b"x" * (20 << 20)'; rm /dev/shm/f; echo freed`, "freed")
}
