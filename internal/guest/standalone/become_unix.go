//go:build !windows

package standalone

import (
	"os"
	"syscall"
)

// become runs another build in this one's place.
func become(path string) error {
	return syscall.Exec(path, append([]string{path}, os.Args[1:]...), os.Environ())
}
