package docker

import (
	"context"
	"fmt"
	"io"
	"runtime"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

// Driver adds the backend to a build.
var Driver = driver.Driver{
	Name:     "docker",
	Default:  runtime.GOOS != "linux",
	Settings: func() config.Section { return &settings{install: true} },
	Open:     func(cfg *config.Config, agent string) (backend.Backend, error) { return fromConfig(cfg, agent), nil },
	Check:    check,
}

type settings struct {
	install bool
}

func (s *settings) Settings() []config.Setting {
	return []config.Setting{
		config.Toggle("auto_install_docker", &s.install).OrVariable("AUTO_INSTALL_DOCKER"),
	}
}

func fromConfig(cfg *config.Config, agent string) *Backend {
	return New(Options{HostOptions: driver.HostOptions(cfg, agent), Install: config.SectionOf[*settings](cfg).install, Host: engine.ThisHost()})
}

// check starts no engine.
func check(ctx context.Context, env doctor.Env) []doctor.Finding {
	const name = "container engine"
	b := fromConfig(env.Config, env.Agent)
	setup := b.Setup()
	arch := runtime.GOARCH
	c, err := setup.Find(ctx)
	found := doctor.Outcome(name, "", err)
	switch {
	case err == nil:
		kind := "Docker"
		if c.Version.Podman() {
			kind = "Podman"
		}
		arch = c.Version.Arch
		found.Detail = fmt.Sprintf("%s %s for %s, at %s", kind, c.Version.Version, arch, c.Address)
	case engine.Down(err) && setup.Spent() != nil:
		found = doctor.Block(name, action.AsError(setup.Spent()).Message, "Install Docker Desktop yourself, or let its installer run once more.")
		found.Fix = func(context.Context, io.Writer) error { return setup.Forget() }
	case engine.Down(err) && setup.Possible():
		found.Blocking = false
		found.Cure = "None is needed: the next launch sees to it."
	}
	return []doctor.Finding{found, env.LinuxAgent(arch)}
}
