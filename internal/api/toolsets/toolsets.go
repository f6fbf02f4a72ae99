// Package toolsets lists the toolsets that standard streams and HTTP both offer.
package toolsets

import (
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/api/mcp/core"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate"
	"github.com/cubicle-computer/cubicle/internal/compat/virtualcomputer"
	"github.com/cubicle-computer/cubicle/internal/compat/windows"
)

// Options are what the operator's settings add to the toolsets.
type Options struct{ Windows windows.Options }

func (o Options) all() []func() mcpserver.Toolset {
	return []func() mcpserver.Toolset{core.Toolset, capsulate.Toolset, virtualcomputer.Toolset, o.Windows.Toolset}
}

// Names lists the toolsets, in order.
func Names() (names []string) {
	for _, toolset := range (Options{}).all() {
		names = append(names, toolset().Name)
	}
	slices.Sort(names)
	return names
}

// Find makes the toolset of a name, without the tools that have to be switched on.
func Find(name string) (mcpserver.Toolset, error) { return Options{}.Find(name) }

// Find makes the toolset of a name.
func (o Options) Find(name string) (mcpserver.Toolset, error) {
	for _, toolset := range o.all() {
		if set := toolset(); strings.EqualFold(set.Name, name) {
			return set, nil
		}
	}
	return mcpserver.Toolset{}, action.Errorf(action.Invalid, "there is no toolset %q", name).Then("use one of: %s", strings.Join(Names(), ", "))
}
