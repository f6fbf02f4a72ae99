// Package doctor finds what would stop a computer from starting on this host, and cures it where it can.
package doctor

import (
	"context"
	"io"
	"runtime"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/config"
)

// Env is what a start would use.
type Env struct {
	Config *config.Config
	// Agent is the installed path of this binary.
	Agent string
	// Compile builds the agent for another system or CPU, at a path. It is nil without the source.
	Compile func(ctx context.Context, system, arch, path string) error
}

// Finding is the result of one check. A check that depends on a failed one is
// left out, so run the doctor again after applying fixes.
type Finding struct {
	Name string `json:"name"`
	OK   bool   `json:"ok"`
	// Blocking is set on a failure that would stop a start.
	Blocking bool   `json:"blocking"`
	Detail   string `json:"detail"`
	// Cure says what to do, with the exact command where there is one.
	Cure string `json:"cure,omitempty"`
	// Fix applies the cure, or is nil. It uses sudo where it must, which may ask on the terminal.
	Fix func(ctx context.Context, out io.Writer) error `json:"-"`
	// Unasked marks a Fix that changes nothing outside the home, and so needs no consent.
	Unasked bool `json:"-"`
}

// Pass is a check that found nothing wrong.
func Pass(name, detail string) Finding { return Finding{Name: name, OK: true, Detail: detail} }

// Block is a fault that would stop a start.
func Block(name, detail, cure string) Finding {
	return Finding{Name: name, Blocking: true, Detail: detail, Cure: cure}
}

// Outcome passes with detail, or else blocks with the error's message and its next step.
func Outcome(name, detail string, err error) Finding {
	if err == nil {
		return Pass(name, detail)
	}
	return Block(name, action.AsError(err).Message, action.AsError(err).Next)
}

// LinuxAgent checks that there is a binary for Linux guests on a CPU.
func (e Env) LinuxAgent(arch string) Finding { return e.agentFinding("guest agent", "linux", arch) }

// WindowsAgent checks that there is a binary for Windows guests.
func (e Env) WindowsAgent() Finding {
	return e.agentFinding("Windows agent", "windows", runtime.GOARCH)
}

// agentFinding offers to build a binary that is missing.
func (e Env) agentFinding(name, system, arch string) Finding {
	_, missing := backend.AgentFor(e.Agent, system, arch)
	path := backend.Sibling(e.Agent, system, arch)
	found := Outcome(name, "there is a binary for "+system+"/"+arch, missing)
	if !found.OK && e.Compile != nil {
		found.Cure = "`cubicle up` compiles it, with Go."
		found.Unasked = true
		found.Fix = func(ctx context.Context, _ io.Writer) error { return e.Compile(ctx, system, arch, path) }
	}
	return found
}

// Linux is what a backend that works in namespaces needs of a Linux host.
type Linux struct {
	// Programs are those that it runs, beyond what building an image takes.
	Programs []Program
	// Builds says that an image may have to be built from Debian's packages.
	Builds bool
	// IDCount is how many subordinate ids an ordinary user needs, and NoIDs why this one has none.
	IDCount int
	NoIDs   error
	// TryNamespaces makes them with a binary.
	TryNamespaces func(ctx context.Context, agent string) error
	// TryOverlay mounts a disk, and Controllers lists the cgroup controllers at hand. Both are nil if guests have their own kernel.
	TryOverlay  func(ctx context.Context, agent string) error
	Controllers func() []string
}

// Program is one that a backend runs, and the Debian package that has it.
type Program struct{ Name, Package string }

// PackagesCheck names the finding about [Linux.Programs].
const PackagesCheck = "packages"
