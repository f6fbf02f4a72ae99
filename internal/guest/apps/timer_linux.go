package apps

import (
	"encoding/binary"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// NextTimer implements [desktop.Timers]. The main loops of GTK and Qt sleep in a poll whose time-out is
// their next timer, and the kernel shows a sleeping call's arguments to the process's own user.
func (Programs) NextTimer(pid int) (time.Duration, bool) {
	folder := "/proc/" + strconv.Itoa(pid)
	call, _ := os.ReadFile(folder + "/syscall")
	fields := strings.Fields(string(call))
	const timeoutField = 3
	if len(fields) <= timeoutField {
		return 0, false
	}
	timeout, err := strconv.ParseUint(fields[timeoutField], 0, 64)
	if err != nil {
		return 0, false
	}
	const pollOnAMD64 = "7"
	if fields[0] == pollOnAMD64 && runtime.GOARCH == "amd64" {
		return time.Duration(int32(timeout)) * time.Millisecond, int32(timeout) >= 0
	}
	if fields[0] != strconv.Itoa(unix.SYS_PPOLL) || timeout == 0 {
		return 0, false
	}

	// ppoll takes the address of a timespec.
	memory, err := os.Open(folder + "/mem")
	if err != nil {
		return 0, false
	}
	defer func() { _ = memory.Close() }()
	var span unix.Timespec
	err = binary.Read(io.NewSectionReader(memory, int64(timeout), int64(binary.Size(span))), binary.NativeEndian, &span)
	return time.Duration(span.Nano()), err == nil
}
