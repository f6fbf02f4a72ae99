package host

import (
	"github.com/cubicle-computer/cubicle/action"
)

// Withholds implements [backend.Warden].
func (b *Backend) Withholds() (commands, files bool) { return !b.opts.Exec, !b.opts.Files }

// Permit implements [backend.Warden]. It holds for the operator's own calls too.
func (b *Backend) Permit(call *action.Call) error {
	off := func(what, kind, setting, instead string) error {
		return action.Errorf(action.Denied, "%s is refused: this computer is the operator's own desktop, where %s are off", what, kind).
			Then("%s, or ask the operator to set %s=true and run `cubicle up`", instead, setting)
	}
	switch needs, what := call.Needs(); {
	case needs == action.NeedsMachine:
		return action.Errorf(action.Unsupported, "the operator's own desktop cannot be %s", what).Then("use a computer on another backend")
	case needs&action.NeedsCommands != 0 && !b.opts.Exec:
		return off(what, "commands", "host_exec", "work through the screen (open takes a web address, or the name of an app in the desktop's menu)")
	case needs&action.NeedsFiles != 0 && !b.opts.Files:
		return off(what, "files", "host_files", "work through the screen")
	}
	return nil
}
