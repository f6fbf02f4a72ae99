package backend

import (
	"io/fs"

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
