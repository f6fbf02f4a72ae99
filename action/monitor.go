package action

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// HUD shows the telemetry display.
var HUD = Define[HUDRequest, Done](Verb{Name: "hud", Guest: true,
	Summary: "Show a small display of the pointer's place and your own input on the screen, for a person who watches. " +
		"It returns at once, never shows a person's keys, and is left out of screenshots."})

// HUDRequest holds the arguments of [HUD].
type HUDRequest struct {
	Duration Seconds `json:"duration_s,omitempty" doc:"Default 10, at most 600"`
	On
}

// Validate implements [Request].
func (r *HUDRequest) Validate() error { return between("duration_s", r.Duration, 0, 600) }

// Monitor reports a desktop's input, with a person's leave and under a banner.
var Monitor = Define[MonitorRequest, MonitorResult](Verb{Name: "monitor",
	Summary: "The input monitor, for debugging shortcuts and focus: the keys, buttons and focus changes of a desktop, kept in memory. " +
		"The operator must enable it, a person must approve each start, and a banner on that desktop says so while it runs."})

// The sizes of the monitor's ring, in events.
const (
	MonitorBuffer    = 5000
	MaxMonitorBuffer = 100_000
)

// MonitorRequest holds the arguments of [Monitor].
type MonitorRequest struct {
	Action         string  `json:"action" arg:"required" enum:"start,stop,status,read,clear"`
	Minutes        float64 `json:"minutes,omitempty" doc:"For start: how long to ask for. Default 5"`
	MaxBuffer      int     `json:"max_buffer,omitempty" doc:"For start: events to keep. Default 5000, at most 100000"`
	IncludeRelease bool    `json:"include_release,omitempty" doc:"For start: also keep keys and buttons going up"`
	Limit          int     `json:"limit,omitempty" doc:"For read: how many of the latest events. Default 100"`
	Flush          bool    `json:"flush,omitempty" doc:"For read: give the oldest events instead, and remove them"`
	On
}

// Validate implements [Request].
func (r *MonitorRequest) Validate() error {
	return cmp.Or(between("minutes", r.Minutes, 0, 24*60), between("max_buffer", r.MaxBuffer, 0, MaxMonitorBuffer), between("limit", r.Limit, 0, MaxMonitorBuffer))
}

// The kinds of [InputEvent].
const (
	InputKey    = "key"
	InputButton = "button"
	InputFocus  = "focus"
)

// MaskedKey stands for a key that may be a part of a password.
const MaskedKey = "•"

// InputEvent is one thing that the monitor saw.
type InputEvent struct {
	Time time.Time `json:"time"`
	// Kind is key, button or focus.
	Kind string `json:"kind"`
	// Key is a key or a chord as [Key] takes it, or [MaskedKey]; or a button, after any modifiers.
	Key    string `json:"key,omitempty"`
	Masked bool   `json:"masked,omitempty"`
	// Released says that the key or button went up.
	Released bool `json:"released,omitempty"`
	// X and Y are where a button was pressed or released.
	X int `json:"x,omitempty"`
	Y int `json:"y,omitempty"`
	// Window is the title of the window that has got the focus, and Field the role and name of its focused element.
	Window string `json:"window,omitempty"`
	Field  string `json:"field,omitempty"`
	// Agent says that it came from Cubicle's own input.
	Agent bool `json:"agent,omitempty"`
}

// Line gives the event on one line.
func (e InputEvent) Line() string {
	who := choose(e.Agent, "agent", "other")
	what := Quote(e.Key)
	switch e.Kind {
	case InputButton:
		what += fmt.Sprintf(" at %d,%d", e.X, e.Y)
	case InputFocus:
		what = Quote(e.Window)
		if e.Field != "" {
			what += ", in " + Quote(e.Field)
		}
	}
	if e.Released {
		what += " up"
	}
	return strings.Join([]string{e.Time.Format("15:04:05.000"), who, e.Kind, what}, " ")
}

// MonitorResult is the monitor's state, with the events that were asked for.
type MonitorResult struct {
	Running bool `json:"running"`
	// Until is when a monitor that runs will end at the latest.
	Until time.Time `json:"until,omitzero"`
	// Ended says why the last one ended.
	Ended string `json:"ended,omitempty"`
	// Buffered counts the events in the ring, and Dropped those that newer ones pushed out.
	Buffered  int `json:"buffered"`
	MaxBuffer int `json:"max_buffer,omitempty"`
	Dropped   int `json:"dropped,omitempty"`
	// Events come oldest first.
	Events []InputEvent `json:"events,omitempty"`
}

// Text implements [Result].
func (r *MonitorResult) Text() string {
	state := "The input monitor is off."
	switch {
	case r.Running:
		state = "The input monitor is on, under its banner, until " + r.Until.Format(time.TimeOnly) + " at the latest."
	case r.Ended != "":
		state = "The input monitor is off: " + r.Ended + "."
	}
	state += " It holds " + Plural(r.Buffered, "event") + "."
	if r.Dropped > 0 {
		state += fmt.Sprintf(" Its ring of %d has dropped %d.", r.MaxBuffer, r.Dropped)
	}
	out := lines{state}
	out.add(each(r.Events, InputEvent.Line)...)
	return out.String()
}
