package link

import (
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Control verbs are the daemon's own words to a guest agent. They are not in
// the public table, so no client can call them.
var (
	// Configure is the first call on every session, and is made again when the
	// settings change. It returns once the computer is ready for use.
	Configure = action.Define[Settings, Configured](action.Verb{Name: "_configure", Internal: true})
	// Frame returns, as an image, the pixels behind the latest [action.Reply.Frame].
	Frame = action.Define[FrameRequest, action.Done](action.Verb{Name: "_frame", Internal: true})
	// Shutdown lets programs save their state before the machine stops.
	Shutdown = action.Define[Nothing, action.Done](action.Verb{Name: "_shutdown", Internal: true})
	// Earlier collects the effects that came after the last reply, for a call that the worker does not see.
	Earlier = action.Define[Nothing, action.Done](action.Verb{Name: "_earlier", Internal: true})
	// Checkpoint puts on the disk what a snapshot would miss: the browser's cookies, storage and tabs.
	// A computer that starts from that disk gets them back.
	Checkpoint = action.Define[Nothing, action.Done](action.Verb{Name: "_checkpoint", Internal: true})
	// Forget empties the browser's list of requests.
	Forget = action.Define[action.Reading, action.Done](action.Verb{Name: "_forget", Internal: true})
	// LetGo releases every key and button that is held down.
	LetGo = action.Define[Nothing, action.Done](action.Verb{Name: "_let_go", Internal: true})
	// Strike types a character for a person who watches the screen.
	Strike = action.Define[StrikeRequest, action.Done](action.Verb{Name: "_strike", Internal: true})
	// AwaitManager waits until the window manager has passed a person's click on.
	AwaitManager = action.Define[action.Reading, action.Done](action.Verb{Name: "_await_manager", Internal: true})
	// Screen joins its streams to a VNC server that asks for no authentication.
	Screen = action.Define[action.Reading, action.Done](action.Verb{Name: "_screen", Internal: true, Streams: true})
	// Film records the screen until its input ends. It reports progress once it has begun.
	Film = action.Define[FilmRequest, action.Done](action.Verb{Name: "_film", Internal: true, Streams: true})
	// Monitor shows the input monitor's banner, and writes a line of JSON, a list of [action.InputEvent], each time that
	// it has seen the banner on the screen. It lasts as long as the call, and its summary says why it ended by itself.
	Monitor = action.Define[MonitorRequest, action.Done](action.Verb{Name: "_monitor", Internal: true, Streams: true})
	// Corner waits for the failsafe, and fails with [action.Failsafe] once that has tripped. It succeeds
	// when the failsafe is switched off, or when a later call takes its place.
	Corner = action.Define[Nothing, action.Done](action.Verb{Name: "_corner", Internal: true})
)

var controlVerbs = []*action.Verb{Configure, Frame, Shutdown, Earlier, Checkpoint, Forget, LetGo, Strike, AwaitManager, Screen, Film, Monitor, Corner}

// GuestVerbs finds the verbs that a guest agent answers.
func GuestVerbs(name string) (*action.Verb, error) {
	for _, v := range controlVerbs {
		if v.Name == name {
			return v, nil
		}
	}
	return action.Lookup(name)
}

// GuestOperations names all that the daemon may ask of a guest agent.
func GuestOperations() []string {
	return slices.Concat(action.OpsWith(action.Guest), dispatch.Operations(action.Sound, action.Thumbnail, action.SignIn), dispatch.Operations(controlVerbs...))
}

// Nothing is the request of a control verb that is safe to repeat and has no arguments.
type Nothing struct{}

// Validate implements [action.Request].
func (Nothing) Validate() error { return nil }

// Settings is all that a guest agent is told about its computer.
type Settings struct {
	Nothing
	// Env is added to the environment of every command and application.
	Env    action.Env    `json:"env,omitempty"`
	Limits action.Limits `json:"limits"`
	// Certificates holds, in DER, the authorities that the operator has the computer trust.
	Certificates [][]byte `json:"certificates,omitempty"`
	// MaxProcesses is the machine's limit. Jobs get less, so that the agent outlasts a fork bomb.
	MaxProcesses int `json:"max_processes"`
	// LastRef and LastJob have been used already, although a restored disk does not show it.
	LastRef int `json:"last_ref,omitempty"`
	LastJob int `json:"last_job,omitempty"`
	// NoCommands keeps open to the desktop's menu, and NoFiles turns the browser's downloads off.
	// The daemon refuses all else that they stand for.
	NoCommands bool `json:"no_commands,omitempty"`
	NoFiles    bool `json:"no_files,omitempty"`
	// Halted pauses every job and lets go of held keys and buttons.
	Halted bool  `json:"halted,omitempty"`
	Guard  Guard `json:"guard,omitzero"`
	// Warm is set while the machine waits in a pool, where it has no network.
	Warm bool `json:"warm,omitempty"`
	// Unsealed answers [Configured.Sealed].
	Unsealed map[string]Unsealed `json:"unsealed,omitempty"`
}

// Guard says what a guest is to watch for while an agent gives input.
type Guard struct {
	// Failsafe refuses input with [action.Failsafe] once a person has put the pointer in the top left corner.
	Failsafe bool `json:"failsafe,omitempty"`
	// Focus refuses input with [action.FocusMoved] if the focus has gone to another window.
	Focus bool `json:"focus,omitempty"`
	// HUD shows the agent's input on the screen.
	HUD bool `json:"hud,omitempty"`
}

// MonitorRequest holds the arguments of [Monitor].
type MonitorRequest struct {
	action.Reading
	// Limit ends it even if the daemon does not.
	Limit    action.Seconds `json:"limit_s"`
	Releases bool           `json:"releases,omitempty"`
}

// StrikeRequest holds the arguments of [Strike].
type StrikeRequest struct {
	Nothing
	Text string `json:"text"`
}

// FilmRequest names the WebM file to make.
type FilmRequest struct {
	action.Reading
	Path string `json:"path"`
}

// Needs serves [action.Call.Needs].
func (r *FilmRequest) Needs() (action.Flags, string) { return action.NeedsFiles, "recording a video" }

// The bytes of a [Film]'s input.
const (
	FilmPause  = 'p'
	FilmResume = 'r'
)

// FrameRequest names a frame. One that the guest no longer holds is [action.NotFound].
type FrameRequest struct {
	Nothing
	ID string `json:"id"`
}
