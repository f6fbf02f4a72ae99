package vminit

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// FIFREEZE and FITHAW, from linux/fs.h.
const freezeFS, thawFS = 0xc0045877, 0xc0045878

func (s *server) hold() error {
	if err := os.WriteFile(guestGroup+"/cgroup.freeze", []byte("1"), 0); err != nil {
		return err
	}
	// A process that is stuck in the kernel stops before it runs its own code again.
	poll.Within(context.Background(), 2*time.Second, pollInterval, func() bool {
		events, _ := os.ReadFile(guestGroup + "/cgroup.events")
		return bytes.Contains(events, []byte("frozen 1"))
	})
	return s.freezeDisk()
}

func (s *server) release() error {
	return errors.Join(s.thawDisk(), os.WriteFile(guestGroup+"/cgroup.freeze", []byte("0"), 0))
}

func (s *server) freezeDisk() error { return s.tellDisk(freezeFS, unix.EBUSY) }

func (s *server) thawDisk() error { return s.tellDisk(thawFS, unix.EINVAL) }

// tellDisk passes over the error that says that the disk is in that state already.
func (s *server) tellDisk(request uint, already error) error {
	if err := unix.IoctlSetInt(int(s.disk.Fd()), request, 0); !errors.Is(err, already) {
		return os.NewSyscallError("freezing or thawing the disk", err)
	}
	return nil
}

// refresh replaces all that a saved machine shares with its copies, or has missed.
func refresh(r Request) error {
	errs := []error{setClock(r.Time), reseed(r.Entropy)}
	if r.HostName == "" {
		return errors.Join(errs...)
	}
	for file, text := range map[string]string{
		"hostname": r.HostName + "\n", "machine-id": r.MachineID + "\n", "hosts": backend.HostsFile(r.HostName),
	} {
		errs = append(errs, os.WriteFile(names+"/"+file, []byte(text), 0o644))
	}
	return errors.Join(append(errs, unix.Sethostname([]byte(r.HostName)))...)
}

func setClock(nanoseconds int64) error {
	now := unix.NsecToTimespec(nanoseconds)
	return os.NewSyscallError("clock_settime", unix.ClockSettime(unix.CLOCK_REALTIME, &now))
}

// mendClock makes up for a host that has slept, and leaves a clock that is about right alone.
func mendClock(nanoseconds int64) error {
	if time.Since(time.Unix(0, nanoseconds)).Abs() < 2*time.Second {
		return nil
	}
	return setClock(nanoseconds)
}

// reseed makes the kernel's very next random bytes depend on the host's.
func reseed(entropy []byte) error {
	random, err := os.OpenFile("/dev/random", os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer random.Close()
	// A struct rand_pool_info: bits, bytes, data.
	info := binary.NativeEndian.AppendUint32(nil, uint32(8*len(entropy)))
	info = append(binary.NativeEndian.AppendUint32(info, uint32(len(entropy))), entropy...)
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, random.Fd(), unix.RNDADDENTROPY, uintptr(unsafe.Pointer(&info[0]))); errno != 0 {
		return fmt.Errorf("adding entropy: %w", errno)
	}
	return os.NewSyscallError("reseeding", unix.IoctlSetInt(int(random.Fd()), unix.RNDRESEEDCRNG, 0))
}

// quiet reports whether the CPUs together idle for all but a fifth of one, over the next moment.
func quiet() bool {
	const ticks = 60 // Of 10 ms.
	before := busyTicks()
	time.Sleep(ticks * 10 * time.Millisecond)
	return busyTicks()-before < ticks/5
}

func busyTicks() (busy int) {
	stat, _ := os.ReadFile("/proc/stat")
	line, _, _ := strings.Cut(string(stat), "\n")
	const idle, stolen = 4, 8
	for i, field := range strings.Fields(line) {
		if n, _ := strconv.Atoi(field); i != idle && i < stolen {
			busy += n
		}
	}
	return busy
}
