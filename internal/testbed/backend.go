package testbed

import (
	"cmp"
	"os"
	"path/filepath"
)

// engineVariable is set by scripts/with-docker.sh.
const engineVariable = "CUBICLE_TEST_ENGINE"

// Backend names the backend that beds use: CUBICLE_TEST_BACKEND, or local.
func Backend() string { return cmp.Or(os.Getenv("CUBICLE_TEST_BACKEND"), "local") }

// Engine returns the address of the container engine that is there for tests. No test uses another.
func Engine(t TB) string {
	t.Helper()
	address := os.Getenv(engineVariable)
	if address == "" {
		Unavailable(t, "it needs a container engine: run it under scripts/with-docker.sh")
	}
	return address
}

// backendEnv always gives an engine's address, so that no bed looks for the host's own.
func (b *Bed) backendEnv() []string {
	env := []string{"DOCKER_HOST=" + cmp.Or(os.Getenv(engineVariable), "unix://"+filepath.Join(b.Home, "no-engine"))}
	if Backend() != "local" {
		env = append(env, "CUBICLE_BACKEND="+Backend())
	}
	return env
}
