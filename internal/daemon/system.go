package daemon

import (
	"runtime"

	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/config"
)

// System says what a computer is that names no backend and no template.
func System(cfg *config.Config) mcpserver.System {
	own := cfg.Backend == "host"
	return mcpserver.System{Real: own, Windows: own && runtime.GOOS == "windows" || cfg.Backend == "wsb" || cfg.Template == "windows"}
}
