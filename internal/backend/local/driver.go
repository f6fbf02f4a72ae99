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
		return New(Options{Home: cfg.Home, Cache: cfg.Cache, Agent: agent, Base: cfg.DockerBase, Mirror: cfg.Mirror, Packages: cfg.Packages})
	},
}
