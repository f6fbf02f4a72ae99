//go:build !linux

package guest

import (
	"fmt"
	"os"
)

// Main runs the agent with the arguments that follow "guest", and returns its exit code.
func Main([]string) int {
	fmt.Fprintln(os.Stderr, "the guest agent runs only in a Linux computer")
	return 2
}
