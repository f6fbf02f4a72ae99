package backend

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/windows"
)

// FreeDisk measures the room that is left on the disk of a folder.
func FreeDisk(dir string) (int64, bool) {
	var free uint64
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return int64(free), err == nil
}

func allocated(info fs.FileInfo) int64 { return info.Size() }

// Detached lets a program outlive this one, apart from its console and its signals. The program gets
// a console with no window, since with none at all each program that it starts would open one.
func Detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}
