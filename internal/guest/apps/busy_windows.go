package apps

import (
	"errors"
	"os"
	"slices"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// threadInfo is SYSTEM_THREAD_INFORMATION. A process's entry is followed by one for each of its threads.
type threadInfo struct {
	_     [3]int64
	_     uint32
	_     [3]uintptr
	_     [3]uint32
	state uint32
	_     uint32
}

// working reports whether a thread has a processor, or waits only for one or for its own pages.
func (t threadInfo) working() bool {
	const ready, running, standby, transition, deferredReady = 1, 2, 3, 6, 7
	return slices.Contains([]uint32{ready, running, standby, transition, deferredReady}, t.state)
}

// Busy implements [desktop.Programs].
func (Programs) Busy(pids []int, since time.Time) bool {
	table := processTable()
	// The clock that stamps processes moves in steps of this size.
	const tick = 16 * time.Millisecond
	cutoff := windows.NsecToFiletime(since.Add(-tick).UnixNano())
	for at := 0; table != nil; {
		entry := unsafe.Add(unsafe.Pointer(&table[0]), at)
		p := (*windows.SYSTEM_PROCESS_INFORMATION)(entry)
		pid, young := int(p.UniqueProcessID), p.CreateTime >= int64(cutoff.HighDateTime)<<32|int64(cutoff.LowDateTime)
		// Process 0 is the idle one.
		if pid != 0 && pid != os.Getpid() && (young || slices.Contains(pids, pid)) && p.NumberOfThreads > 0 &&
			slices.ContainsFunc(unsafe.Slice((*threadInfo)(unsafe.Add(entry, unsafe.Sizeof(*p))), p.NumberOfThreads), threadInfo.working) {
			return true
		}
		at += int(p.NextEntryOffset)
		if p.NextEntryOffset == 0 {
			break
		}
	}
	return false
}

// processTable returns the kernel's list of processes, in words so that it is aligned, or nil.
func processTable() []uint64 {
	for size := uint32(512 << 10); ; size += 64 << 10 {
		table := make([]uint64, size/8)
		err := windows.NtQuerySystemInformation(windows.SystemProcessInformation, unsafe.Pointer(&table[0]), size/8*8, &size)
		if err == nil {
			return table
		} else if !errors.Is(err, windows.STATUS_INFO_LENGTH_MISMATCH) {
			return nil
		}
	}
}
