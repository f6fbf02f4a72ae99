package guest

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"

	"github.com/cubicle-computer/cubicle/internal/guest/standalone"
	"github.com/cubicle-computer/cubicle/internal/guest/supervisor"
	"github.com/cubicle-computer/cubicle/internal/guest/worker"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

// Main runs the agent with the arguments that follow "guest", and returns its exit code.
func Main(args []string) int {
	var err error
	switch _, missing := os.Stat(link.AgentPath); {
	case len(args) > 0 && args[0] == "seat":
		return standalone.Main(args[1:])
	case missing != nil:
		err = errors.New("the guest agent runs only inside a computer")
	case slices.Equal(args, []string{"worker"}):
		err = worker.Run()
	case slices.Equal(args, []string{"list"}):
		err = archive.List(os.Stdout, "/")
	case len(args) > 0 && args[0] == "disk":
		if err := archive.Tool(args[1:], os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err) // A backend passes this on.
			return 1
		}
	case slices.Equal(args, []string{"relay"}):
		err = link.Relay(link.SocketPath, os.Stdin, os.Stdout)
	case slices.Equal(args, []string{"door"}):
		err = wstls.Serve()
	case len(args) > 0 && args[0] == "browser":
		err = worker.AskForBrowser(args[1:])
	case len(args) > 1 && args[0] == "nameless":
		err = supervisor.RunNameless(args[1:])
	case len(args) > 0:
		err = errors.New("unknown command")
	default:
		err = supervisor.Run()
	}
	if err != nil {
		slog.Error("the guest agent ends", "args", args, "error", err)
		return 1
	}
	return 0
}
