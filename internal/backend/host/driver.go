package host

import (
	"context"
	"runtime"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

const name = "host"

// Driver adds the backend to a build.
var Driver = driver.Driver{
	Name:     name,
	Traits:   traits,
	Settings: func() config.Section { return &Config{} },
	Finish:   keepDisplay,
	Open:     func(cfg *config.Config, agent string) (backend.Backend, error) { return open(cfg, agent), nil },
	Check:    check,
}

// traits says that the desktop is real, and that Cubicle stands between it and nothing.
var traits = backend.Traits{Real: true, Windows: runtime.GOOS == "windows", OpenNetwork: true, NoProcessLimit: true}

// Config holds the backend's settings.
type Config struct {
	// Exec and Files open commands and files on the operator's own desktop.
	Exec, Files bool
	// Display names the X server. Empty means DISPLAY.
	Display string
}

// Settings implements [config.Section].
func (c *Config) Settings() []config.Setting {
	return []config.Setting{
		config.Toggle("host_exec", &c.Exec),
		config.Toggle("host_files", &c.Files),
		config.Text("host_display", &c.Display),
	}
}

func (c *Config) powers() string {
	onOff := map[bool]string{true: "on", false: "off"}
	return "Commands are " + onOff[c.Exec] + " (host_exec), and files are " + onOff[c.Files] + " (host_files)"
}

// keepDisplay makes DISPLAY a setting once this backend is chosen. It then
// goes into an MCP client's entry, since many clients pass no such variable on.
func keepDisplay(cfg *config.Config, getenv func(string) string) {
	own := config.SectionOf[*Config](cfg)
	if display := getenv("DISPLAY"); cfg.Backend == name && own.Display == "" && display != "" {
		own.Display = display
		cfg.Overrides["host_display"] = display
	}
}

func open(cfg *config.Config, agent string) *Backend {
	return &Backend{opts: *config.SectionOf[*Config](cfg), home: cfg.Home, agent: agent, listeners: map[machine]*listener{}}
}

func check(ctx context.Context, env doctor.Env) []doctor.Finding {
	b := open(env.Config, env.Agent)
	status, err := b.Check(ctx)
	found := []doctor.Finding{doctor.Outcome("desktop", "its screen of "+status.Screen+" can be read and driven", err)}
	if err != nil {
		return found
	}
	for _, lack := range status.Lacks {
		found = append(found, doctor.Finding{Name: lack.Name, Detail: lack.Detail, Cure: lack.Cure})
	}
	if policy := env.Config.Network.String(); policy != "on" {
		detail := "the setting network is " + action.Shorten(policy, 100) + ", which cannot hold on your own desktop"
		found = append(found, doctor.Block("network", detail, "Set network to on, or use another backend."))
	}
	return append(found, doctor.Finding{Name: "isolation", Detail: "none: an agent acts as you, in your own session. " + b.opts.powers()})
}
