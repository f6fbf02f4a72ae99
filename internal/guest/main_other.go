//go:build !linux && !windows

package guest

import (
	"fmt"
	"os"

	"github.com/cubicle-computer/cubicle/internal/guest/standalone"
)

// Main runs the agent with the arguments that follow "guest", and returns its exit code.
func Main(args []string) int {
	if len(args) > 0 && args[0] == "seat" {
		return standalone.Main(args[1:])
	}
	fmt.Fprintln(os.Stderr, "the guest agent runs only in a Linux computer")
	return 2
}
