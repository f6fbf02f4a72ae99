package action

import (
	"strings"
	"time"
)

// Who drives a screen.
const (
	ScreenFree  = "free"
	ScreenAgent = "agent"
	ScreenHuman = "human"
)

// ScreenState says who has a computer's screen.
type ScreenState struct {
	// State is one of the Screen constants.
	State string `json:"state"`
	// Holder names who has it. It is empty while a hand-off waits for someone to come.
	Holder string `json:"holder,omitempty"`
	// Yours says that the person who is told this is the holder.
	Yours bool `json:"yours,omitempty"`
	// Until is when the hold lapses, unless it is renewed.
	Until   time.Time `json:"until,omitzero"`
	Handoff *Handoff  `json:"handoff,omitempty"`
	// Watchers counts the open views of the screen.
	Watchers int    `json:"watchers"`
	Pace     string `json:"pace"`
	// Visible and Care are wishes that the agent is told of. Nothing enforces them.
	Visible bool   `json:"visible,omitempty"`
	Care    string `json:"care"`
	// Desktop is one of the Desktop constants. It is empty, which counts as real, until one is chosen.
	Desktop string `json:"desktop,omitempty"`
	// Said is the agent's latest line of narration.
	Said string `json:"said,omitempty"`
	// Video is the file that the screen is being recorded to.
	Video string `json:"video,omitempty"`
	// Lesson is the id of the lesson that is being recorded.
	Lesson string `json:"lesson,omitempty"`
}

// Text describes the state to an agent.
func (s *ScreenState) Text() string {
	var out lines
	switch {
	case s.Handoff != nil:
		out.addf("The screen is handed off, as job %s: %s.", s.Handoff.Job, Quote(s.Handoff.Note))
		if s.Holder != "" {
			out.addf("%s is at it.", Quote(s.Holder))
		}
	case s.State == ScreenHuman:
		out.addf("A person, %s, holds the screen.", Quote(s.Holder))
	case s.State == ScreenAgent:
		out.addf("The agent (%s) holds the screen.", s.Holder)
	default:
		out.add("The screen is free.")
	}
	facts := []string{"Watching: " + Plural(s.Watchers, "viewer"), "pace " + s.Pace, "care " + s.Care}
	out.add(strings.Join(facts, "; ") + ".")
	if s.Visible {
		out.add("Visible mode is on: do each step on the screen, not through commands.")
	}
	out.add(ifSet("A video is being recorded to %s.", s.Video))
	out.add(ifSet("Lesson %s is being recorded.", s.Lesson))
	return out.String()
}

// Handoff is an agent's request that a person take the screen.
type Handoff struct {
	Job     string    `json:"job"`
	Note    string    `json:"note"`
	Private bool      `json:"private,omitempty"`
	Expires time.Time `json:"expires"`
}

// Handback says how a person's hold ended.
type Handback struct {
	// Done is true if the person handed the screen back, and false if the hold lapsed or was withdrawn.
	Done bool   `json:"done"`
	By   string `json:"by,omitempty"`
	Note string `json:"note,omitempty"`
}

// ScreenJob is the job that ends when no person holds the screen. Each hand-off also has a job of its own.
const ScreenJob = "handoff"

// Watch carries the live screen.
var Watch = Define[WatchRequest, Done](Verb{Name: "watch", Streams: true,
	Summary: "Speak RFB 3.8, with no authentication, to the computer's screen. Without input, keys, buttons and the clipboard are dropped on the way."})

// WatchRequest holds the arguments of [Watch].
type WatchRequest struct {
	Input bool `json:"input,omitempty" doc:"Pass a person's keys, pointer and clipboard, while nobody else holds the screen"`
	On
}

// Validate implements [Request].
func (*WatchRequest) Validate() error { return nil }

// Reading is the request of a verb that only reads from one computer.
type Reading struct{ On }

// Validate implements [Request].
func (*Reading) Validate() error { return nil }

// Sound carries what the computer plays.
var Sound = Define[SoundRequest, Done](Verb{Name: "sound", Guest: true, Streams: true,
	Summary: "Send what the computer plays: signed 16-bit little-endian samples, 48 kHz, two channels. Silence is left out."})

// SoundRequest holds the arguments of [Sound].
type SoundRequest struct{ Reading }

// Thumbnail pictures a screen without disturbing the computer.
var Thumbnail = Define[ThumbnailRequest, Done](Verb{Name: "thumbnail",
	Summary: "Get a small JPEG of a running computer's screen. It starts nothing, and does not count as use. The reply's frame changes when the screen does."})

// ThumbnailRequest holds the arguments of [Thumbnail].
type ThumbnailRequest struct {
	Width  int    `json:"width,omitempty" doc:"Default 480"`
	Unless string `json:"unless,omitempty" doc:"A frame. If the screen still shows it, no image comes"`
	Reading
}

// Validate implements [Request].
func (r *ThumbnailRequest) Validate() error { return between("width", r.Width, 0, 2000) }
