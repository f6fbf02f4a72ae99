//go:build unix

package fleet

import "golang.org/x/sys/unix"

func freeDisk(dir string) (int64, bool) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail) * int64(stat.Bsize), err == nil //nolint:unconvert // The types differ by system.
}
