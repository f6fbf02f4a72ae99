//go:build !linux && !windows

package standalone

import (
	"context"
	"fmt"
	"runtime"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

func openDesktop(context.Context, *desktop.Activity) (display, error) {
	return display{}, fmt.Errorf("a desktop on %s cannot be driven", runtime.GOOS)
}
