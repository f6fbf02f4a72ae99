//go:build !linux

package doctor

import "context"

// Check has nothing to examine on this system.
func (Linux) Check(context.Context, Env) []Finding { return nil }
