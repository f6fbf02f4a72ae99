// Package local makes machines on this Linux host, with runc on overlayfs in a user namespace.
package local

import (
	"runtime"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/config"
)

// Driver adds the backend to a build.
var Driver = driver.Driver{
	Name:    "local",
	Default: runtime.GOOS == "linux",
	Reexec:  Reexec,
	Check:   check,
	Open: func(cfg *config.Config, agent string) (backend.Backend, error) {
		return New(driver.HostOptions(cfg, agent))
	},
}

// Options configure a [Backend]. Agent is mounted in every guest, and run on the host with arguments that [Reexec] handles.
type Options = backend.HostOptions
