//go:build !linux && !windows

package standalone

import (
	"fmt"
	"runtime"
)

func openSystem(string, func() []string) (system, error) {
	return system{}, fmt.Errorf("a desktop on %s cannot be driven", runtime.GOOS)
}
