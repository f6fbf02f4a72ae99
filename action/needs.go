package action

import (
	"regexp"
	"strings"
)

// Needs says what a call needs beyond the screen, as one of [NeedsFiles], [NeedsCommands] and [NeedsMachine] or none, and gives
// the words for it. Its row has that, unless it depends on an address or a value.
func (c *Call) Needs() (_ Flags, what string) {
	if r, ok := c.Request.(interface{ Needs() (Flags, string) }); ok {
		if needs, what := r.Needs(); needs != 0 {
			return needs, what
		}
	}
	op := c.Op()
	return op.Flags & (NeedsFiles | NeedsCommands), strings.ReplaceAll(op.Name, ".", " ")
}

// Needs serves [Call.Needs].
func (r *ImportRequest) Needs() (Flags, string) { return NeedsMachine, "filled from an export" }

// Needs serves [Call.Needs].
func (r *ComputerRequest) Needs() (Flags, string) {
	switch {
	case r.Action == "install" || r.Bundle != "":
		return NeedsMachine, "given bundles"
	case r.Action == "suspend" || r.Idle > 0:
		return NeedsMachine, "suspended"
	case r.Size != "" || r.Screen != "" || len(r.Volumes)+len(r.Folders) > 0:
		return NeedsMachine, "given a size, a screen or mounts"
	case len(r.Env) > 0: // A variable such as LD_PRELOAD runs code.
		return NeedsCommands, "setting variables"
	}
	return 0, ""
}

// Needs serves [Call.Needs].
func (r *BrowserRequest) Needs() (Flags, string) {
	needs := toBrowse(r.URL)
	if needs == 0 && r.SaveTo != "" {
		return NeedsFiles, "saving to a file"
	}
	return needs, "the address " + Quote(Shorten(r.URL, 80))
}

// Needs serves [Call.Needs].
func (r *OpenRequest) Needs() (Flags, string) {
	if r.App != "" { // An application may run the file that it is given.
		return NeedsCommands, "opening a file in " + Quote(Shorten(r.App, 80))
	}
	return toOpen(strings.TrimSpace(r.Target), r.Kind), "opening " + Quote(Shorten(r.Target, 80))
}

var (
	// webAddress is what both the browser and open take for the web, and bareHost what only the browser does.
	webAddress = regexp.MustCompile(`(?i)^(https?://|data:|about:blank$|www\.[a-z0-9]|(localhost|127\.0\.0\.1)(:\d+)?([/?#]|$))`)
	bareHost   = regexp.MustCompile(`(?i)^([\pL\pN][\pL\pN.-]*|\[[\da-f:]+\])(:\d+)?([/?#]|$)`)
	localFile  = regexp.MustCompile(`(?i)^(file:|[/\\]|[~.][/\\]|[a-z]:[/\\])`)
	// appName has no path, quote or option. The seat then looks for it in the desktop's menu, and nowhere else.
	appName = regexp.MustCompile(`^[\pL\pN][\pL\pN.+&_-]*( +[\pL\pN(&][\pL\pN.+&()_-]*)*$`)
)

// toBrowse takes any other scheme for a command, since the browser hands it to a program.
func toBrowse(url string) Flags {
	switch url = strings.TrimSpace(url); {
	case url == "", webAddress.MatchString(url), bareHost.MatchString(url):
		return 0
	case localFile.MatchString(url):
		return NeedsFiles
	}
	return NeedsCommands
}

// toOpen takes a file for a command, since opening one may run it.
func toOpen(target, kind string) Flags {
	switch {
	case kind == "url":
		return toBrowse(target)
	case kind == "" && webAddress.MatchString(target), kind != "file" && appName.MatchString(target):
		return 0
	}
	return NeedsCommands
}
