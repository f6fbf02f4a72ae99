//go:build unix

package backend

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/unix"
)

// FreeDisk measures the room that is left on the disk of a folder.
func FreeDisk(dir string) (int64, bool) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail) * int64(stat.Bsize), err == nil //nolint:unconvert // The types differ by system.
}

// allocated leaves out a file's holes.
func allocated(info fs.FileInfo) int64 {
	return min(info.Size(), 512*info.Sys().(*syscall.Stat_t).Blocks)
}

// Detached lets a program outlive this one, apart from its terminal and its signals.
func Detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
