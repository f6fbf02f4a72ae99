package daemon

import (
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/config"
)

// System says what a computer is that names no backend and no template.
func System(cfg *config.Config) mcpserver.System {
	return mcpserver.System{Real: cfg.Traits.Real, Windows: cfg.Traits.Windows || cfg.Template == backend.WindowsTemplate}
}
