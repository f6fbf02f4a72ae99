package vm

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

// Backend does not exist on Windows.
type Backend struct{ backend.Backend }

var errWindows = action.Errorf(action.Unsupported, "the vm backend needs Linux or macOS").Then("use the docker backend")

// New fails.
func New(Options) (*Backend, error) { return nil, errWindows }

func check(context.Context, doctor.Env) []doctor.Finding {
	return []doctor.Finding{doctor.Outcome("QEMU", "", errWindows)}
}
