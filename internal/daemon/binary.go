package daemon

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// Release is this build's version, as MAJOR.MINOR.PATCH. A linker flag can set it.
var Release = "0.1.0"

// newer reports whether release a is higher than b.
func newer(a, b string) bool {
	return semver.Compare("v"+strings.TrimPrefix(a, "v"), "v"+strings.TrimPrefix(b, "v")) > 0
}

// Self identifies the running binary, at a path that works even if its file was
// deleted or replaced, as `go run` and upgrades do.
func Self() (link.Agent, error) {
	if runtime.GOOS == "linux" {
		return Identify("/proc/self/exe")
	}
	path, err := os.Executable()
	if err != nil {
		return link.Agent{}, err
	}
	return Identify(path)
}

// Identify tells which build a binary for this host is.
func Identify(path string) (link.Agent, error) {
	if runtime.GOOS == "linux" || runtime.GOOS == "windows" {
		return link.ReadAgent(path)
	}
	content, err := os.ReadFile(path)
	return link.Agent{Path: path, Build: fmt.Sprintf("%.8x", sha256.Sum256(content))}, err
}

// BinaryName is the name of the program's file on this system.
func BinaryName() string {
	if runtime.GOOS == "windows" {
		return "cubicle.exe"
	}
	return "cubicle"
}

// installSiblings copies the binaries for other guests, which a release has beside the host's.
func installSiblings(agent string) error {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return nil //nolint:nilerr // A binary that is gone has nothing beside it.
	}
	for _, arch := range []string{"amd64", "arm64"} {
		for _, system := range []string{"linux", "windows"} {
			from, to := backend.Sibling(self, system, arch), backend.Sibling(agent, system, arch)
			_, missing := os.Stat(to)
			if _, absent := os.Stat(from); absent == nil && missing != nil {
				err = errors.Join(err, CopyBinary(from, to))
			}
		}
	}
	return err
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
	agent := link.Agent{Path: filepath.Join(home, "agents", self.Build, BinaryName()), Build: self.Build}
	if err := installSiblings(agent.Path); err != nil {
		return agent, err
	}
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
	return atomicfile.WriteProgram(to, source)
}

// pruneAgents removes other builds. No machine may be running. One that was
// installed within the hour may be about to be used.
func pruneAgents(keep link.Agent) {
	others, _ := filepath.Glob(filepath.Join(filepath.Dir(filepath.Dir(keep.Path)), "*", BinaryName()))
	for _, path := range others {
		if info, err := os.Stat(path); err == nil && path != keep.Path && time.Since(info.ModTime()) > time.Hour {
			_ = os.RemoveAll(filepath.Dir(path)) // It is tried again at the next start.
		}
	}
}
