package testbed

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
)

// Releases names the commit of each release whose stored data must still open.
var Releases = []string{"7cf57d3"}

// Released builds the binary of a commit from the checkout's history, and keeps it for later runs.
func Released(t TB, commit string) string {
	t.Helper()
	binary := filepath.Join(binaryFolder(), commit, "cubicle")
	_, err := os.Stat(binary)
	if err == nil {
		return binary
	}

	source, err := os.MkdirTemp("", "cubicle-"+commit)
	if err != nil {
		t.Fatalf("making a folder for %s: %v", commit, err)
	}
	defer func() { _ = os.RemoveAll(source) }()
	unpack := exec.CommandContext(context.Background(), "bash", "-o", "pipefail", "-c", `git archive "$0" | tar -xC "$1"`, commit, source)
	unpack.Dir = Root()
	said, err := unpack.CombinedOutput()
	if err != nil {
		Unavailable(t, "it needs the checkout's history, with commit "+commit+": "+string(said))
	}

	err = build(source, binary, []string{"CGO_ENABLED=0"}, nil)
	if err != nil {
		t.Fatalf("building %s: %v", commit, err)
	}
	return binary
}
