package daemon

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Release is this build's version, as MAJOR.MINOR.PATCH. A linker flag can set it.
var Release = "0.1.0"

// newer reports whether release a is higher than b. What follows a hyphen is ignored.
func newer(a, b string) bool {
	numbers := func(release string) (parts []int) {
		release, _, _ = strings.Cut(strings.TrimPrefix(release, "v"), "-")
		for part := range strings.SplitSeq(release, ".") {
			n, _ := strconv.Atoi(part)
			parts = append(parts, n)
		}
		return parts
	}
	return slices.Compare(numbers(a), numbers(b)) > 0
}

// Self identifies the running binary, at a path that works even if its file was
// deleted or replaced, as `go run` and upgrades do.
func Self() (link.Agent, error) {
	if runtime.GOOS != "linux" {
		return link.Agent{}, action.Errorf(action.Unsupported, "this release runs computers only on Linux").Then("run Cubicle on a Linux machine or VM")
	}
	return link.ReadAgent("/proc/self/exe")
}

// InstallAgent copies the running binary into the home, at a path of that build's own.
func InstallAgent(home string) (link.Agent, error) {
	self, err := Self()
	if err != nil {
		return link.Agent{}, err
	}
	if _, err := privateFolder(home); err != nil {
		return link.Agent{}, err
	}
	agent := link.Agent{Path: filepath.Join(home, "agents", self.Build, "cubicle"), Build: self.Build}
	if os.Chtimes(agent.Path, time.Time{}, time.Now()) == nil {
		return agent, nil
	}
	return agent, CopyBinary(self.Path, agent.Path)
}

// CopyBinary puts a whole copy at to, in one step, also while the old one there runs.
func CopyBinary(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	part, err := os.CreateTemp(filepath.Dir(to), ".cubicle-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(part.Name()) }()
	_, err = io.Copy(part, source)
	if err := errors.Join(err, part.Chmod(0o755), part.Sync(), part.Close()); err != nil {
		return err
	}
	return os.Rename(part.Name(), to)
}

// pruneAgents removes other builds. No machine may be running. One that was
// installed within the hour may be about to be used.
func pruneAgents(keep link.Agent) {
	others, _ := filepath.Glob(filepath.Join(filepath.Dir(filepath.Dir(keep.Path)), "*", "cubicle"))
	for _, path := range others {
		if info, err := os.Stat(path); err == nil && path != keep.Path && time.Since(info.ModTime()) > time.Hour {
			_ = os.RemoveAll(filepath.Dir(path)) // It is tried again at the next start.
		}
	}
}
