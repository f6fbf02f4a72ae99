package vm

import (
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/backend/local"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
	"github.com/cubicle-computer/cubicle/internal/config"
)

const name = "vm"

// Driver adds the backend to a build.
var Driver = driver.Driver{
	Name:     name,
	Settings: func() config.Section { return &settings{windows: Windows{InstallTime: 2 * time.Hour}} },
	Finish:   offerWindows,
	Reexec:   vminit.Reexec,
	Open:     func(cfg *config.Config, agent string) (backend.Backend, error) { return New(optionsFrom(cfg, agent)) },
	Check:    check,
}

type settings struct {
	emulate bool
	windows Windows
}

// Settings takes the product key from a file, since settings are shown to clients.
func (s *settings) Settings() []config.Setting {
	return []config.Setting{
		config.Toggle("vm_emulate", &s.emulate),
		config.Path("windows_iso", &s.windows.ISO),
		config.Text("windows_edition", &s.windows.Edition),
		config.Path("windows_key_file", &s.windows.KeyFile),
		config.Duration("windows_install_timeout", &s.windows.InstallTime),
	}
}

func offerWindows(cfg *config.Config, _ func(string) string) {
	if config.SectionOf[*settings](cfg).windows.ISO != "" {
		cfg.WindowsOffer = name
	}
}

// optionsFrom uses the namespaces that the local backend builds images in, on a host that has them.
func optionsFrom(cfg *config.Config, agent string) Options {
	own := config.SectionOf[*settings](cfg)
	return Options{HostOptions: driver.HostOptions(cfg, agent), Emulate: own.emulate, AsRoot: local.AsRoot(agent), Windows: own.windows}
}
