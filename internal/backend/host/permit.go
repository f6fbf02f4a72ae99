package host

import (
	"regexp"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// power is what a call needs the operator to have switched on.
type power int

const (
	desktopOnly power = iota
	files
	commands
)

// Withholds implements [backend.Warden].
func (b *Backend) Withholds() (commands, files bool) { return !b.opts.Exec, !b.opts.Files }

// Permit implements [backend.Warden]. It holds for the operator's own calls too.
func (b *Backend) Permit(call *action.Call) error {
	if err := impossible(call.Request); err != nil {
		return err
	}
	off := func(what, kind, setting, instead string) error {
		return action.Errorf(action.Denied, "%s is refused: this computer is the operator's own desktop, where %s are off", what, kind).
			Then("%s, or ask the operator to set %s=true and run `cubicle up`", instead, setting)
	}
	switch needs, what := needs(call); {
	case needs == commands && !b.opts.Exec:
		return off(what, "commands", "host_exec", "work through the screen (open takes a web address, or the name of an app in the desktop's menu)")
	case needs == files && !b.opts.Files:
		return off(what, "files", "host_files", "work through the screen")
	}
	return nil
}

// impossible refuses what no setting allows.
func impossible(request action.Request) error {
	what := ""
	switch r := request.(type) {
	case *action.ImportRequest:
		what = "filled from an export"
	case *action.ComputerRequest:
		if r.Action == "install" || r.Bundle != "" {
			what = "given bundles"
		} else if r.Action == "suspend" || r.Idle > 0 {
			what = "suspended"
		} else if r.Size != "" || r.Screen != "" || len(r.Volumes)+len(r.Folders) > 0 {
			what = "given a size, a screen or mounts"
		}
	}
	if what == "" {
		return nil
	}
	return action.Errorf(action.Unsupported, "the operator's own desktop cannot be %s", what).Then("use a computer on another backend")
}

// needs returns the power that a call takes, and the words for it. Its row has that, unless it depends on an address or a value.
func needs(call *action.Call) (power, string) {
	switch r := call.Request.(type) {
	case *link.FilmRequest:
		return files, "recording a video"
	case *action.ComputerRequest: // A variable such as LD_PRELOAD runs code.
		return when(len(r.Env) > 0, commands), "setting variables"
	case *action.BrowserRequest:
		if needed := toBrowse(r.URL); needed != desktopOnly {
			return needed, "the address " + quote(r.URL)
		}
		if r.SaveTo != "" {
			return files, "saving to a file"
		}
	case *action.OpenRequest:
		if r.App != "" { // An application may run the file that it is given.
			return commands, "opening a file in " + quote(r.App)
		}
		return toOpen(strings.TrimSpace(r.Target), r.Kind), "opening " + quote(r.Target)
	}
	op := call.Op()
	return max(when(op.Is(action.NeedsFiles), files), when(op.Is(action.NeedsCommands), commands)), strings.ReplaceAll(op.Name, ".", " ")
}

func when(holds bool, p power) power {
	if holds {
		return p
	}
	return desktopOnly
}

func quote(text string) string { return action.Quote(action.Shorten(text, 80)) }

var (
	// webAddress is what both the browser and open take for the web, and bareHost what only the browser does.
	webAddress = regexp.MustCompile(`(?i)^(https?://|data:|about:blank$|www\.[a-z0-9]|(localhost|127\.0\.0\.1)(:\d+)?([/?#]|$))`)
	bareHost   = regexp.MustCompile(`(?i)^([\pL\pN][\pL\pN.-]*|\[[\da-f:]+\])(:\d+)?([/?#]|$)`)
	localFile  = regexp.MustCompile(`(?i)^(file:|[/\\]|[~.][/\\]|[a-z]:[/\\])`)
	// appName has no path, quote or option. The seat then looks for it in the desktop's menu, and nowhere else.
	appName = regexp.MustCompile(`^[\pL\pN][\pL\pN.+&_-]*( +[\pL\pN(&][\pL\pN.+&()_-]*)*$`)
)

// toBrowse takes any other scheme for a command, since the browser hands it to a program.
func toBrowse(url string) power {
	switch url = strings.TrimSpace(url); {
	case url == "", webAddress.MatchString(url), bareHost.MatchString(url):
		return desktopOnly
	case localFile.MatchString(url):
		return files
	}
	return commands
}

// toOpen takes a file for a command, since opening one may run it.
func toOpen(target, kind string) power {
	switch {
	case kind == "url":
		return toBrowse(target)
	case kind == "" && webAddress.MatchString(target), kind != "file" && appName.MatchString(target):
		return desktopOnly
	}
	return commands
}
