//go:build linux

package sdk_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// terminal runs the manual's commands as a user's shell would: in an empty folder, with cubicle on the PATH.
type terminal struct {
	t      *testing.T
	folder string
	env    []string
	// exports is a file that carries exported variables from one command to the next.
	exports string
}

func newTerminal(t *testing.T, bed *testbed.Bed) *terminal {
	bin := t.TempDir()
	if err := os.Symlink(bed.Binary, filepath.Join(bin, "cubicle")); err != nil {
		t.Fatal(err)
	}
	return &terminal{
		t:       t,
		folder:  t.TempDir(),
		env:     append(slices.Clone(bed.Env), "PATH="+bin+":"+os.Getenv("PATH")),
		exports: filepath.Join(bin, "exports"),
	}
}

// run returns a command's output and errors together, as they would show.
func (term *terminal) run(command string) (string, error) {
	script := `touch "$1"; source "$1"; trap 'export -p >"$1"' EXIT` + "\n" + command
	cmd := exec.CommandContext(term.t.Context(), "bash", "-e", "-o", "pipefail", "-c", script, "bash", term.exports)
	cmd.Dir = term.folder
	cmd.Env = term.env
	out, err := cmd.CombinedOutput()
	return string(out), err
}
