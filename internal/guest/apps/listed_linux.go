package apps

import (
	"slices"
	"strings"
)

// Listed reports whether a name means an application of the desktop's menu other than a terminal, and returns the names of all such.
func (Programs) Listed(name string) (listed bool, names []string) {
	all := menuEntries()
	argv, title := all.find(name)
	others := slices.DeleteFunc(slices.Clone(all), func(e entry) bool { return strings.Contains(e["Categories"], "TerminalEmulator") })
	names = others.names()
	return argv != nil && slices.Contains(names, title), names
}
