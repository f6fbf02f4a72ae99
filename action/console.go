package action

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Console shares a computer's screen, and its results, with people.
var Console = Define[ConsoleRequest, ConsoleResult](Verb{Name: "console", Core: true,
	Summary: "Work with a person. link: a URL to the live screen. say: narrate note. " +
		"handoff: ask them in note to sign in or decide, then wait for its job; never type passwords yourself. release: let go of the screen. " +
		"share: a link to path, port, or (mode=trace) your actions. record: a video, mode=start then stop."})

// ConsoleRequest holds the arguments of [Console].
type ConsoleRequest struct {
	Action  string  `json:"action" arg:"required" enum:"link,say,handoff,release,share,record,status,take,revoke,pace,visible,care,desktop"`
	Note    string  `json:"note,omitempty"`
	Path    string  `json:"path,omitempty"`
	Port    int     `json:"port,omitempty"`
	Mode    string  `json:"mode,omitempty" doc:"For link: control or view"`
	Private bool    `json:"private,omitempty" doc:"You see nothing until the handoff ends"`
	TTL     Seconds `json:"ttl_s,omitempty" arg:"extra" doc:"How long a link or a hand-off lasts. Default 4 hours, at most 24"`
	Link    string  `json:"link,omitempty" arg:"extra" doc:"For revoke: the id of one link. Default: all of the computer's"`
	Name    string  `json:"name,omitempty" arg:"extra" doc:"For take, by a person: the name that others see"`
	On
}

// The modes of a link to the console.
const (
	// LinkView shows the screen, and nothing else.
	LinkView = "view"
	// LinkControl adds input, the clipboard, sound and the network cable.
	LinkControl = "control"
	// LinkWork adds that computer's terminal and files.
	LinkWork = "work"
)

// The paces at which an agent's input plays while someone watches.
const (
	PaceFast         = "fast"
	PaceNatural      = "natural"
	PacePresentation = "presentation"
)

// What the screen of the desk view shows. The real desktop runs on behind the virtual one.
const (
	DesktopReal    = "real"
	DesktopVirtual = "virtual"
)

// consoleModes holds each action's values of mode. An empty one means that it can be left out.
var consoleModes = map[string][]string{
	"link":    {"", LinkControl, LinkView, LinkWork},
	"share":   {"", "trace"},
	"record":  {"", "start", "stop"},
	"pace":    {PaceFast, PaceNatural, PacePresentation},
	"visible": {"on", "off"},
	"care":    {"quick", "balanced", "careful"},
	"desktop": {DesktopReal, DesktopVirtual},
}

const (
	// DefaultLinkLife and MaxLinkLife bound a link, and a hand-off.
	DefaultLinkLife = 4 * time.Hour
	MaxLinkLife     = 24 * time.Hour

	maxNoteCharacters = 2000
)

// Validate implements [Request]. It puts mode in lower case.
func (r *ConsoleRequest) Validate() error {
	r.Mode = strings.ToLower(strings.TrimSpace(r.Mode))
	modes, takesMode := consoleModes[r.Action]
	switch {
	case !takesMode && r.Mode != "":
		return Errorf(Invalid, "mode does not go with %s", r.Action).Then("leave it out")
	case takesMode && !slices.Contains(modes, r.Mode):
		return Errorf(Invalid, "%s has no mode %s", r.Action, Quote(Shorten(r.Mode, 40))).
			Then("give mode as one of: %s", strings.TrimPrefix(strings.Join(modes, ", "), ", "))
	case r.Action == "say":
		return lengthBetween("note", r.Note, 1, maxSayCharacters)
	case r.Action == "handoff" && strings.TrimSpace(r.Note) == "":
		return Errorf(Invalid, "handoff does not say what the person is to do").Then("give note")
	case r.Private && r.Action != "handoff":
		return Errorf(Invalid, "private does not go with %s", r.Action).Then("use it with handoff")
	case r.Action == "share" && count(r.Path != "", r.Port != 0, r.Mode != "") != 1:
		return Errorf(Invalid, "share takes exactly one thing").Then("give path, port, or mode=trace")
	case r.Port != 0 && r.Action != "share", r.Path != "" && r.Action != "share" && r.Action != "record":
		return Errorf(Invalid, "path and port do not go with %s", r.Action).Then("leave them out, or use share")
	}
	return cmp.Or(lengthBetween("note", r.Note, 0, maxNoteCharacters), lengthBetween("name", r.Name, 0, 40),
		between("port", r.Port, 0, 65535), between("ttl_s", r.TTL, 0, Seconds(MaxLinkLife.Seconds())))
}

// Link is a URL that needs no other credential.
type Link struct {
	// ID names the link to revoke. It is no secret.
	ID  string `json:"id"`
	URL string `json:"url"`
	// Mode is one of the Link constants, or what is shared: file, folder, trace or port.
	Mode    string    `json:"mode"`
	Expires time.Time `json:"expires"`
	// LocalOnly says that it opens only on the daemon's own host.
	LocalOnly bool `json:"local_only,omitempty"`
}

// Text describes the link.
func (l *Link) Text() string {
	text := fmt.Sprintf("%s\nThis %s link (%s) lasts until %s.", l.URL, l.Mode, l.ID, l.Expires.Local().Format("2006-01-02 15:04 MST"))
	if l.LocalOnly {
		text += " It opens only on the machine that runs Cubicle; the operator can change that with `cubicle serve --listen`."
	}
	return text
}

// ConsoleResult holds what a [Console] call made, or found.
type ConsoleResult struct {
	Summary string       `json:"summary,omitempty"`
	Link    *Link        `json:"link,omitempty"`
	Screen  *ScreenState `json:"screen,omitempty"`
	// Job ends when the person hands the screen back.
	Job string `json:"job,omitempty"`
	// Path is the video, in the computer.
	Path string `json:"path,omitempty"`
}

// Text implements [Result].
func (r *ConsoleResult) Text() string {
	var out lines
	out.add(r.Summary)
	out.add(textOf(r.Link))
	if r.Job != "" {
		out.addf("Give the person that link, then call wait with until=job and job=%s, again if it times out.", r.Job)
	} else if r.Screen != nil {
		out.add(r.Screen.Text())
	}
	return out.String()
}

// Say tells the person who watches what is going on.
var Say = Define[SayRequest, Done](Verb{Name: "say", Summary: "Show a line of narration to those who watch, and put it into the journal."})

const maxSayCharacters = 500

// SayRequest holds the arguments of [Say].
type SayRequest struct {
	Text string `json:"text" arg:"required" doc:"Up to 500 characters"`
	On
}

// Validate implements [Request].
func (r *SayRequest) Validate() error {
	return lengthBetween("text", r.Text, 1, maxSayCharacters)
}
