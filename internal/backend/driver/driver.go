// Package driver is how a backend joins a build: one value, with its settings and its doctor's checks.
package driver

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

// Driver is all that the rest of Cubicle knows of a backend.
type Driver struct {
	// Name is what the setting backend and computers' records call it.
	Name string
	// Default marks the one that is used on this system unless another is chosen. On Linux it also builds the images to push.
	Default bool
	// Traits holds Real and Windows, which clients need without a daemon.
	Traits backend.Traits
	// Open touches nothing, so a backend that is never used costs nothing. agent is a stable path of this binary.
	Open func(cfg *config.Config, agent string) (backend.Backend, error)
	// Check finds what would stop a start on this host, and changes nothing outside the home.
	Check func(ctx context.Context, env doctor.Env) []doctor.Finding

	// The rest is optional.

	// Settings returns its own, at their defaults. [config.SectionOf] finds them once they are loaded.
	Settings func() config.Section
	// Finish derives settings from others, once all are loaded.
	Finish func(cfg *config.Config, getenv func(string) string)
	// Flags are the keys of settings that every command takes as flags. SecretFlags set a variable instead, since settings are shown to clients.
	Flags       []string
	SecretFlags map[string]string
	// Pulls is set if its machines pull what `cubicle image push` has pushed.
	Pulls *Registry
	// Reexec runs its hidden subcommands. It gets every command line first.
	Reexec func(args []string) (code int, handled bool)
}

// Registry names the settings that hold a repository of images, and the CPU that they are for.
type Registry struct{ RepositoryKey, ArchKey string }

// HostOptions returns the settings that backends have in common, from the arguments of [Driver.Open].
func HostOptions(cfg *config.Config, agent string) backend.HostOptions {
	return backend.HostOptions{
		Home:              cfg.Home,
		Cache:             cfg.Cache,
		Agent:             agent,
		Base:              cfg.DockerBase,
		Mirror:            cfg.Mirror,
		Packages:          cfg.Packages,
		DiskReserve:       int64(cfg.DiskReserve),
		WantsProcessLimit: cfg.Stated("max_processes"),
	}
}

// Set is the drivers of a build.
type Set []Driver

// Find returns the driver of a name.
func (s Set) Find(name string) (Driver, error) {
	var names []string
	for _, d := range s {
		if d.Name == name {
			return d, nil
		}
		names = append(names, d.Name)
	}
	slices.Sort(names)
	return Driver{}, action.Errorf(action.Unsupported, "there is no backend %q", name).Then("set backend to one of: %s", strings.Join(names, ", "))
}

// Default returns the driver that is used unless another is chosen.
func (s Set) Default() Driver {
	for _, d := range s {
		if d.Default {
			return d
		}
	}
	return Driver{}
}

// Load is [config.Load] with the drivers' settings.
func (s Set) Load(flags map[string]string, getenv func(string) string) (*config.Config, error) {
	var sections []config.Section
	for _, d := range s {
		if d.Settings != nil {
			sections = append(sections, d.Settings())
		}
	}
	cfg, err := config.Load(flags, getenv, sections...)
	if cfg == nil {
		return nil, err
	}
	cfg.Backend = cmp.Or(cfg.Backend, s.Default().Name)
	for _, d := range s {
		if d.Name == cfg.Backend {
			cfg.Traits = d.Traits
		}
		if d.Finish != nil {
			d.Finish(cfg, getenv)
		}
	}
	return cfg, err
}

// Check runs the checks of the chosen backend, and names the damaged records of every backend.
func (s Set) Check(ctx context.Context, env doctor.Env) ([]doctor.Finding, error) {
	chosen, err := s.Find(env.Config.Backend)
	if err != nil {
		return nil, err
	}
	found := chosen.Check(ctx, env)
	for _, d := range s {
		b, err := d.Open(env.Config, env.Agent)
		if err != nil {
			continue // This host cannot have it.
		}
		if keeper, ok := b.(backend.RecordKeeper); ok {
			for _, damage := range keeper.Damaged() {
				finding := doctor.Outcome(d.Name+" record", "", damage)
				finding.Blocking = false // Other computers still start.
				found = append(found, finding)
			}
		}
		_ = b.Close() // It holds nothing yet.
	}
	return found, nil
}
