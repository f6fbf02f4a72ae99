package guest

import (
	"fmt"
	"os"

	"github.com/cubicle-computer/cubicle/internal/guest/logon"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/uia"
	"github.com/cubicle-computer/cubicle/internal/guest/standalone"
)

// Main runs the agent with the arguments that follow "guest", and returns its exit code.
func Main(args []string) int {
	switch {
	case len(args) > 0 && args[0] == "seat":
		return standalone.Main(args[1:])
	case len(args) > 0 && args[0] == "logon":
		return logon.Main(args[1:])
	case len(args) == 1 && args[0] == "uia":
		return uia.Main()
	}
	fmt.Fprintln(os.Stderr, "on Windows the guest agent runs as `cubicle guest seat`")
	return 2
}
