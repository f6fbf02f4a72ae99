package standalone

import (
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/worker"
)

// menu is a [desktop.Programs] that knows the desktop's own list of applications.
type menu interface {
	// Listed reports whether Start, with the kind app, takes a name for an application of that list
	// other than a terminal. It also returns the names that there are.
	Listed(name string) (listed bool, names []string)
}

// programs keeps open to the desktop's menu while commands are off. The daemon
// cannot tell an application's name from a command's, such as "reboot".
type programs struct {
	desktop.Programs
	worker *worker.Worker
}

func (p programs) Start(target, kind string, arguments ...string) (*desktop.Launch, error) {
	if !p.worker.Settings().NoCommands {
		return p.Programs.Start(target, kind, arguments...)
	}
	var listed bool
	var names []string
	if m, ok := p.Programs.(menu); ok && len(arguments) == 0 && (kind == "" || kind == "app") {
		listed, names = m.Listed(strings.TrimSpace(target))
	}
	if listed {
		return p.Programs.Start(target, "app")
	}
	return nil, action.Errorf(action.Denied, "%s is a terminal, or no app of the desktop's menu, and commands are off on the operator's own desktop",
		action.Quote(target)).
		Then("ask the operator to set host_exec=true, or open one of: %s", action.Shorten(strings.Join(names, ", "), 2000))
}
