//go:build !linux

package local

import (
	"context"
	"os/exec"
	"runtime"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

// Backend exists only on Linux.
type Backend struct{ backend.Backend }

// New fails: this host has no Linux namespaces.
func New(Options) (*Backend, error) {
	return nil, action.Errorf(action.Unsupported, "the local backend needs Linux, and this is %s", runtime.GOOS).
		Then("run Cubicle on a Linux host or in a Linux virtual machine")
}

// Reexec handles nothing on this host.
func Reexec([]string) (code int, handled bool) { return 0, false }

func check(context.Context, doctor.Env) []doctor.Finding {
	_, err := New(Options{})
	return []doctor.Finding{doctor.Outcome("kernel", "", err)}
}

// BuildNeeds is empty, since this host builds no images.
func BuildNeeds() doctor.Linux { return doctor.Linux{} }

// AsRoot is nil, for the same reason.
func AsRoot(string) func(context.Context, ...string) *exec.Cmd { return nil }
