package action

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// CDP gives out an address of the browser.
var CDP = Define[CDPRequest, Link](Verb{Name: "cdp",
	Summary: "Get an expiring WebSocket address at which Playwright (connectOverCDP) or Puppeteer (connect) attaches to the computer's browser."})

// CDPRequest holds the arguments of [CDP].
type CDPRequest struct {
	TTL Seconds `json:"ttl_s,omitempty" doc:"How long the address lasts. Default 4 hours, at most 24"`
	On
}

// Validate implements [Request].
func (r *CDPRequest) Validate() error {
	return between("ttl_s", r.TTL, 0, Seconds(MaxLinkLife.Seconds()))
}

// DevTools carries one script's connection to the browser.
var DevTools = Define[DevToolsRequest, ScriptUse](Verb{Name: "devtools", Guest: true, Streams: true,
	Summary: "Speak the Chrome DevTools protocol to the computer's browser, until the input ends. " +
		"Each message ends with a NUL byte. The first that comes is empty, and says that the browser is attached."})

// DevToolsRequest holds the arguments of [DevTools].
type DevToolsRequest struct{ On }

// Validate implements [Request].
func (*DevToolsRequest) Validate() error { return nil }

// ScriptUse says what a script asked of the browser. It has no arguments of commands, since any of them may be a password.
type ScriptUse struct {
	// Commands counts them by their domain, such as Input or Page.
	Commands map[string]int `json:"commands,omitempty"`
}

// Text implements [Result].
func (u *ScriptUse) Text() string {
	var counts []string
	for _, domain := range slices.Sorted(maps.Keys(u.Commands)) {
		counts = append(counts, fmt.Sprint(domain, " ", u.Commands[domain]))
	}
	if counts == nil {
		return "No command was sent."
	}
	return "Commands: " + strings.Join(counts, ", ") + "."
}
