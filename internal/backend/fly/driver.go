package fly

import (
	"context"
	"io"
	"math"
	"os"
	"regexp"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

// Driver adds the backend to a build.
var Driver = driver.Driver{
	Name:        "fly",
	Settings:    func() config.Section { return new(defaults) },
	Flags:       []string{"fly_cli", "fly_app", "fly_org", "fly_region", "fly_image", "fly_cpu_kind", "fly_cpus", "fly_memory", "fly_rootfs_size"},
	SecretFlags: map[string]string{"fly-token": "FLY_API_TOKEN"},
	Open:        func(cfg *config.Config, agent string) (backend.Backend, error) { return fromConfig(cfg, agent), nil },
	Check:       check,
}

// Config holds the backend's settings. The token is none, since settings are shown to clients.
type Config struct {
	// CLI is flyctl's name or path, and Install lets it be fetched if it is missing.
	CLI     string
	Install bool
	// App must exist. Empty means one that Cubicle makes, in Org.
	App, Org, Region string
	// Image is the Debian image that builds start from.
	Image             string
	CPUKind           string
	CPUs, MemoryBytes int
	// RootGB is the size of a Machine's root. Zero is Fly's default.
	RootGB int
	// Edge is the URL of the app's proxy, if that is not its public one.
	Edge string
}

var defaults = Config{Install: true, CPUKind: "shared", CPUs: 1, MemoryBytes: 1 << 30}

var (
	nameForm = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
	kindForm = regexp.MustCompile(`^(shared|performance)$`)
)

// Settings implements [config.Section].
func (c *Config) Settings() []config.Setting {
	const name = "give a name of letters, digits and dashes"
	return []config.Setting{
		config.Toggle("auto_install_flyctl", &c.Install).OrVariable("AUTO_INSTALL_FLYCTL"),
		config.Text("fly_cli", &c.CLI),
		config.Pattern("fly_app", &c.App, nameForm, name).OrVariable("FLY_APP_NAME"),
		config.Pattern("fly_org", &c.Org, nameForm, name).OrVariable("FLY_ORG"),
		config.Pattern("fly_region", &c.Region, nameForm, name).OrVariable("FLY_REGION"),
		config.Text("fly_image", &c.Image),
		config.Pattern("fly_cpu_kind", &c.CPUKind, kindForm, "give shared or performance"),
		config.Count("fly_cpus", &c.CPUs, 1),
		config.Megabytes("fly_memory", &c.MemoryBytes, 256<<20),
		config.Count("fly_rootfs_size", &c.RootGB, 0),
		config.Text("fly_edge", &c.Edge),
	}
}

// fromConfig takes the size that the operator gave every computer, unless Fly's have their own.
func fromConfig(cfg *config.Config, agent string) *Backend {
	own := *config.SectionOf[*Config](cfg)
	if cfg.Stated("cpus") && !cfg.Stated("fly_cpus") {
		own.CPUs = int(math.Ceil(cfg.CPUs))
	}
	if cfg.Stated("memory") && !cfg.Stated("fly_memory") {
		own.MemoryBytes = cfg.MemoryBytes
	}
	return New(Options{Config: own, HostOptions: driver.HostOptions(cfg, agent), Env: os.Environ()})
}

// check examines flyctl, the login and the app. It installs and makes nothing.
func check(ctx context.Context, env doctor.Env) []doctor.Finding {
	b := fromConfig(env.Config, env.Agent)
	path, err := b.FindCLI()
	all := []doctor.Finding{doctor.Outcome("flyctl", path, err)}
	switch {
	case err == nil:
		app, err := b.FindApp(ctx)
		detail := "Machines go in the app " + app
		if app == "" {
			detail = "the login works, and the first computer makes an app"
		}
		all = append(all, doctor.Outcome("Fly account", detail, err))
	case action.Is(err, action.NotReady) && b.opts.Install:
		all[0].Cure = "`cubicle up` installs it, as does the first computer."
		all[0].Fix = func(ctx context.Context, _ io.Writer) error {
			_, err := b.CLI(ctx)
			return err
		}
	}
	if policy := env.Config.Network.String(); policy != "on" {
		all = append(all, doctor.Block("network", "root in a Fly Machine could lift the policy "+policy, "set CUBICLE_NETWORK=on, or use another backend"))
	}
	return append(all, env.LinuxAgent(Arch))
}
