package wsb

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

// Driver adds the backend to a build.
var Driver = driver.Driver{
	Name:     "wsb",
	Traits:   backend.Traits{Windows: true},
	Settings: func() config.Section { return &Config{ProtectedClient: true} },
	Open:     func(cfg *config.Config, agent string) (backend.Backend, error) { return open(cfg, agent), nil },
	Check:    check,
}

// Config holds the backend's settings.
type Config struct {
	VGPU, Clipboard, ProtectedClient bool
	// AirGap refuses every network policy but off, and all else that lets data out of the Sandbox unasked.
	AirGap bool
	// DevStack names programs of the host's. Tools is a folder of more, and Setup a script that runs at each start.
	DevStack     []string
	Tools, Setup string
}

// Settings implements [config.Section].
func (c *Config) Settings() []config.Setting {
	return []config.Setting{
		config.Toggle("wsb_vgpu", &c.VGPU),
		config.Toggle("wsb_clipboard", &c.Clipboard),
		config.Toggle("wsb_protected_client", &c.ProtectedClient),
		config.Toggle("wsb_air_gap", &c.AirGap),
		config.List("wsb_dev_stack", &c.DevStack),
		config.Path("wsb_tools", &c.Tools),
		config.Path("wsb_setup", &c.Setup),
	}
}

func open(cfg *config.Config, agent string) *Backend {
	return &Backend{opts: *config.SectionOf[*Config](cfg), home: cfg.Home, agent: agent}
}

// check starts no Sandbox.
func check(ctx context.Context, env doctor.Env) []doctor.Finding {
	b := open(env.Config, env.Agent)
	running, err := Sandboxes(ctx)
	found := []doctor.Finding{doctor.Outcome("Windows Sandbox", "its command line answers", err)}
	if err != nil {
		return found
	}
	if own, _ := b.lastRun(); len(running) > 0 && !slices.Contains(running, own.Sandbox) {
		found = append(found, doctor.Block("one at a time", "a Sandbox that is not this Cubicle's is open, and Windows runs only one",
			fmt.Sprintf("Close it, or run `wsb stop --id %s`. All that is in it will be lost.", running[0])))
	}
	if lines, err := b.Stack(); err != nil || len(lines) > 0 {
		found = append(found, doctor.Outcome("dev stack", strings.Join(lines, "\n"), err))
	}
	return append(found, env.WindowsAgent())
}
