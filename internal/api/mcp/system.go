package mcpserver

import (
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// System is what the default computer is, as far as a model must know before its first call.
// The zero value is a Linux computer of Cubicle's making.
type System struct {
	Windows bool
	// Real means the operator's own desktop.
	Real bool
}

// For returns the toolset with instructions and descriptions that are true of a system.
func (set Toolset) For(system System) Toolset {
	if set.Rewording == nil || system == (System{}) {
		return set
	}
	words := strings.NewReplacer(set.Rewording(system)...)
	set.Instructions, set.Tools = words.Replace(set.Instructions), slices.Clone(set.Tools)
	for i := range set.Tools {
		tool := &set.Tools[i]
		tool.Description = words.Replace(tool.Description)
		if schema, ours := tool.InputSchema.(*action.Schema); ours {
			tool.InputSchema = reworded(schema, words)
		}
	}
	return set
}

func reworded(schema *action.Schema, words *strings.Replacer) *action.Schema {
	out := *schema
	out.Description, out.Properties = words.Replace(out.Description), maps.Clone(out.Properties)
	for name, property := range out.Properties {
		out.Properties[name] = reworded(property, words)
	}
	return &out
}
