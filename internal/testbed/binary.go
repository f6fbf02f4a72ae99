package testbed

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
)

// Root returns the checkout's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

var builds sync.Map // A variant's description to its func() error.

// Binary builds the static binary, once for each process, and returns its path.
func Binary(t TB) string {
	t.Helper()
	return Build(t, []string{"CGO_ENABLED=0"})
}

// Build is [Binary] with other variables and flags for `go build`.
func Build(t TB, env []string, flags ...string) string {
	t.Helper()
	variant := fmt.Sprint(Root(), env, flags)
	sum := sha256.Sum256([]byte(variant))
	path := filepath.Join(binaryFolder(), fmt.Sprintf("%x", sum[:6]), "cubicle")
	once, _ := builds.LoadOrStore(variant, sync.OnceValue(func() error { return build(Root(), path, env, flags) }))
	err := once.(func() error)()
	if err != nil {
		t.Fatalf("building cubicle: %v", err)
	}
	return path
}

// binaryFolder has one file for each checkout and variant, so that runs leave no pile of binaries. Every user can run them.
func binaryFolder() string {
	return filepath.Join(os.TempDir(), fmt.Sprint("cubicle-testbed-", os.Getuid()))
}

// build replaces another run's file in one step.
func build(source, path string, env, flags []string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	part := path + "-" + rand.Text()
	defer func() { _ = os.Remove(part) }()
	_ = os.Link(path, part) // Go does not link again if this is up to date.
	// Debugging data would take half of the linker's time.
	args := append(append([]string{"build", "-buildvcs=false", "-ldflags=-w", "-o", part}, flags...), "./cmd/cubicle")
	cmd := exec.CommandContext(context.Background(), "go", args...)
	cmd.Dir, cmd.Env = source, append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return os.Rename(part, path)
}
