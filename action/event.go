package action

import "time"

// Events follows what happens.
var Events = Define[EventsRequest, Done](Verb{Name: "events", Streams: true,
	Summary: "Send events as they happen, one JSON object a line. It starts with the state of the screen. A reader that falls behind is cut off."})

// EventsRequest holds the arguments of [Events].
type EventsRequest struct {
	Only string `json:"computer,omitempty" doc:"Default: all"`
	// ScreenOnly is all that a link to the screen may ask for.
	ScreenOnly bool `json:"screen_only,omitempty" doc:"Only the kinds screen, gesture, say, computer and halt"`
	// Work is for the virtual desktop, which a link with the mode work may use.
	Work bool `json:"work,omitempty" doc:"With screen_only: also the entries of exec, write_file, edit_file and upload"`
}

// Validate implements [Request].
func (*EventsRequest) Validate() error { return nil }

// The kinds of [Event].
const (
	// EventScreen says that Screen is the new state.
	EventScreen = "screen"
	// EventGesture is an agent's input, as it is made.
	EventGesture = "gesture"
	// EventSay holds a line of narration in Text.
	EventSay = "say"
	// EventComputer says that a computer was made, started, stopped, changed or removed.
	EventComputer = "computer"
	// EventEntry holds a finished entry of the journal.
	EventEntry = "entry"
	// EventSkill says that the skill, run or lesson named in Text has changed.
	EventSkill = "skill"
	// EventSafety says that a computer's approval or its questions have changed.
	EventSafety = "safety"
	// EventPresence says that the status of the verb face has changed.
	EventPresence = "presence"
	// EventHalt says in Halted how the stop switch stands. Every reader gets it at the start, and at each change.
	EventHalt = "halt"
)

// Event is one thing that happened. A reader ignores the kinds that it does not know.
type Event struct {
	Kind     string       `json:"kind"`
	Time     time.Time    `json:"time"`
	Computer string       `json:"computer,omitempty"`
	Screen   *ScreenState `json:"screen,omitempty"`
	Gesture  *Gesture     `json:"gesture,omitempty"`
	Entry    *Entry       `json:"entry,omitempty"`
	Text     string       `json:"text,omitempty"`
	Halted   *bool        `json:"halted,omitempty"`
}

// Gesture is a piece of an agent's input, for those who watch.
type Gesture struct {
	// Kind is move, press, release, scroll, keys or type.
	Kind string `json:"kind"`
	// X and Y are where the pointer is, for move, press, release and scroll.
	X int `json:"x"`
	Y int `json:"y"`
	// GlideMS is how long the pointer takes to get there, at a pace that is not fast.
	GlideMS int `json:"glide_ms,omitempty"`
	// Text is the button, the direction, the keys, or the start of what is typed.
	// A secret, and text that may be going into a password field, shows as [Hidden].
	Text string `json:"text,omitempty"`
}

const (
	// GestureCharacters is how much of a typed text is shown.
	GestureCharacters = 360
	// Hidden stands for typed text that is not shown, whatever its length.
	Hidden = "••••••••"
)
