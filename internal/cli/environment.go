package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// hostVariable matches the variables that tell a daemon where its proxy, engine, cluster and cache are.
// Some MCP clients give a server none of them, and it may be the one to start the daemon.
var hostVariable = regexp.MustCompile(`(?i)^((HTTPS?|ALL|NO)_PROXY|DOCKER_\w+|KUBECONFIG|SSL_CERT_(FILE|DIR)|XDG_(CACHE_HOME|RUNTIME_DIR))$`)

// environmentFile is private, since a proxy's address may hold a password.
const environmentFile = "environment.json"

type environment struct {
	Version   int               `json:"version"`
	Variables map[string]string `json:"variables"`
}

// saveEnvironment records this process's host variables.
func saveEnvironment(home string) error {
	saved := environment{Version: 1, Variables: map[string]string{}}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		if hostVariable.MatchString(name) {
			saved.Variables[name] = value
		}
	}
	return atomicfile.WriteJSON(filepath.Join(home, environmentFile), saved)
}

// restoreEnvironment sets the recorded variables that this process lacks, and reports whether there were any.
func restoreEnvironment(home string) (changed bool) {
	var saved environment
	err := atomicfile.ReadJSON(filepath.Join(home, environmentFile), &saved)
	if err != nil || saved.Version != 1 {
		return false
	}
	for name, value := range saved.Variables {
		if _, set := os.LookupEnv(name); !set && os.Setenv(name, value) == nil {
			changed = true
		}
	}
	return changed
}
