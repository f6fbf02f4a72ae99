package apps

import (
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// NextTimers implements [desktop.Timers]. A thread that waits for a timer sleeps in a call whose time-out is
// that timer's, and the kernel shows a sleeping call's arguments to the process's own user.
func (Programs) NextTimers(pid int) desktop.DueTimes {
	folder := "/proc/" + strconv.Itoa(pid)
	due := desktop.DueTimes{Loop: wakeTime(folder)}
	names, _ := filepath.Glob(folder + "/task/*/comm") // The pattern is valid.
	for _, path := range names {
		name, _ := os.ReadFile(path) // A thread may have ended.
		if string(name) == geckoTimerThread {
			due.Script = wakeTime(filepath.Dir(path))
		}
	}
	return due
}

// geckoTimerThread is the name of the thread that keeps the timers of Thunderbird and Firefox.
const geckoTimerThread = "Timer\n"

// wakeTime returns when the thread with that folder in /proc will wake by itself, or zero. For one that is awake, that is now.
func wakeTime(thread string) time.Time {
	now := time.Now()
	line, _ := os.ReadFile(thread + "/syscall") // Without the right to read it, no timer is known.
	if string(line) == "running\n" {
		return now
	}
	var call [5]uint64 // Its number, and then its arguments.
	fields := strings.Fields(string(line))
	if len(fields) < len(call) {
		return time.Time{}
	}
	for i := range call {
		call[i], _ = strconv.ParseUint(fields[i], 0, 64)
	}

	const pollOnAMD64 = 7
	const futexWaitBitset, futexPrivate = 9, 128
	switch {
	case call[0] == pollOnAMD64 && runtime.GOARCH == "amd64" && int32(call[3]) >= 0:
		return now.Add(time.Duration(int32(call[3])) * time.Millisecond)
	case call[0] == unix.SYS_PPOLL:
		if span, ok := readTimespec(thread, call[3]); ok {
			return now.Add(span)
		}
	case call[0] == unix.SYS_FUTEX && call[2] == futexWaitBitset|futexPrivate: // Its time-out is a reading of the monotonic clock.
		var clock unix.Timespec
		end, ok := readTimespec(thread, call[4])
		if ok && unix.ClockGettime(unix.CLOCK_MONOTONIC, &clock) == nil {
			return time.Now().Add(end - time.Duration(clock.Nano()))
		}
	}
	return time.Time{}
}

// readTimespec reads a time-out from a thread's memory. The address 0 stands for none.
func readTimespec(thread string, address uint64) (time.Duration, bool) {
	if address == 0 {
		return 0, false
	}
	memory, err := os.Open(thread + "/mem")
	if err != nil {
		return 0, false
	}
	defer func() { _ = memory.Close() }()
	var span unix.Timespec
	err = binary.Read(io.NewSectionReader(memory, int64(address), int64(binary.Size(span))), binary.NativeEndian, &span)
	return time.Duration(span.Nano()), err == nil
}
