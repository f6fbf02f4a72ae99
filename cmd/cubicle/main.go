// Cubicle gives an AI agent a computer of its own. This one binary is the command
// line, the MCP server, the daemon and the agent inside each computer.
package main

import (
	"os"

	"github.com/cubicle-computer/cubicle/internal/backend/docker"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/backend/fly"
	"github.com/cubicle-computer/cubicle/internal/backend/host"
	"github.com/cubicle-computer/cubicle/internal/backend/kubernetes"
	"github.com/cubicle-computer/cubicle/internal/backend/local"
	"github.com/cubicle-computer/cubicle/internal/backend/vm"
	"github.com/cubicle-computer/cubicle/internal/backend/wsb"
	"github.com/cubicle-computer/cubicle/internal/cli"
	"github.com/cubicle-computer/cubicle/internal/guest"
)

// drivers are the backends of this build.
var drivers = driver.Set{
	local.Driver,
	docker.Driver,
	vm.Driver,
	kubernetes.Driver,
	fly.Driver,
	host.Driver,
	wsb.Driver,
}

func main() {
	args := os.Args[1:]
	for _, d := range drivers {
		if d.Reexec == nil {
			continue
		}
		if code, handled := d.Reexec(args); handled {
			os.Exit(code)
		}
	}
	if len(args) > 0 && args[0] == "guest" {
		os.Exit(guest.Main(args[1:]))
	}
	os.Exit(cli.Main(args, drivers))
}
