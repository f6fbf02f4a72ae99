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

var builds sync.Map // A variant's description to its func() (string, error).

// Binary builds the static binary, once for each process, and returns its path.
func Binary(t TB) string {
	t.Helper()
	return Build(t, []string{"CGO_ENABLED=0"})
}

// Build is [Binary] with other variables and flags for `go build`.
func Build(t TB, env []string, flags ...string) string {
	t.Helper()
	variant := fmt.Sprint(Root(), env, flags)
	once, _ := builds.LoadOrStore(variant, sync.OnceValues(func() (string, error) { return build(variant, env, flags) }))
	path, err := once.(func() (string, error))()
	if err != nil {
		t.Fatalf("building cubicle: %v", err)
	}
	return path
}

// build keeps one file for each checkout and variant, where every user can run it,
// so that runs leave no pile of binaries. Another run's is replaced in one step.
func build(variant string, env, flags []string) (string, error) {
	sum := sha256.Sum256([]byte(variant))
	folder := filepath.Join(os.TempDir(), fmt.Sprint("cubicle-testbed-", os.Getuid()), fmt.Sprintf("%x", sum[:6]))
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(folder, "cubicle")
	part := path + "-" + rand.Text()
	defer func() { _ = os.Remove(part) }()
	_ = os.Link(path, part) // Go does not link again if this is up to date.
	args := append(append([]string{"build", "-buildvcs=false", "-o", part}, flags...), "./cmd/cubicle")
	cmd := exec.CommandContext(context.Background(), "go", args...)
	cmd.Dir, cmd.Env = Root(), append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, os.Rename(part, path)
}
