package action

import "cmp"

// Target says which element or point a call acts on.
type Target struct {
	Ref      string   `json:"ref,omitempty"`
	Name     string   `json:"name,omitempty"`
	Role     string   `json:"role,omitempty"`
	Window   string   `json:"window,omitempty"`
	X        *int     `json:"x,omitempty"`
	Y        *int     `json:"y,omitempty"`
	Selector string   `json:"selector,omitempty" arg:"extra" doc:"CSS, for an element of the page"`
	Locator  *Locator `json:"locator,omitempty" arg:"extra" doc:"Several ways to find it, as a recorded step has them"`
}

// Given reports whether the target names an element or a point.
func (t Target) Given() bool {
	return t.Ref != "" || t.Name != "" || t.Role != "" || t.X != nil || t.Selector != "" || t.Locator != nil
}

func (t Target) check(required bool) error {
	const how = "give one of: ref; name, with role if need be; x and y"
	switch ways := count(t.Ref != "", t.Name != "" || t.Role != "", t.X != nil, t.Selector != "", t.Locator != nil); {
	case (t.X == nil) != (t.Y == nil):
		return Errorf(Invalid, "x and y go together").Then("give both")
	case ways > 1:
		return Errorf(Invalid, "the target was given in more than one way").Then(how)
	case ways == 0 && required:
		return Errorf(Invalid, "no target was given").Then(how)
	}
	return nil
}

// After says what a call does once its input is sent.
type After struct {
	Screenshot bool    `json:"screenshot,omitempty"`
	NoWait     bool    `json:"no_wait,omitempty"`
	Effect     []Sign  `json:"effect,omitempty" arg:"extra" doc:"Fail unless all of these signs follow"`
	Within     Seconds `json:"within_s,omitempty" arg:"extra" doc:"How long to wait for a locator's element, and then for the effect. Default 20"`
}

// Click presses a mouse button.
var Click = Define[ClickRequest, Done](Verb{Name: "click", Core: true, Guest: true,
	Summary: "Click a target: a ref, or a name (narrowed by role and window), or x,y in screen pixels. " +
		"Like every input tool, it waits for the desktop to settle and reports what changed, with refs. " +
		"screenshot adds a picture; no_wait skips the wait."})

// ClickRequest holds the arguments of [Click].
type ClickRequest struct {
	Target
	Button    string `json:"button,omitempty" enum:"left,right,middle,back,forward"`
	Count     *int   `json:"count,omitempty" doc:"2 double-clicks, 0 hovers"`
	Modifiers Keys   `json:"modifiers,omitempty" doc:"Held keys, such as ctrl"`
	Hold      string `json:"hold,omitempty" enum:"press,release" doc:"Do only that half"`
	After
	On
}

// Clicks returns how many clicks are asked for.
func (r *ClickRequest) Clicks() int {
	if r.Count == nil {
		return 1
	}
	return *r.Count
}

// Validate implements [Request].
func (r *ClickRequest) Validate() error {
	if r.Hold != "" && r.Clicks() != 1 {
		return Errorf(Invalid, "hold does half of one click, but count is %d", r.Clicks()).Then("leave count out")
	}
	return cmp.Or(r.check(r.Hold == ""), between("count", r.Clicks(), 0, 10), r.Modifiers.check())
}

// Type enters text.
var Type = Define[TypeRequest, Done](Verb{Name: "type", Core: true, Guest: true,
	Summary: "Type any Unicode text into a target (as for click), or where the focus is. For long content prefer write_file."})

// maxPaceMS is the longest pause between two keys.
const maxPaceMS = 5000

// TypeRequest holds the arguments of [Type].
type TypeRequest struct {
	Text   string `json:"text"`
	Secret string `json:"secret,omitempty" doc:"Name of a secret, instead of text"`
	Target
	Clear    bool   `json:"clear,omitempty" doc:"Replace what is there"`
	Submit   bool   `json:"submit,omitempty" doc:"Then press Enter"`
	PaceMS   int    `json:"pace_ms,omitempty" doc:"Real keys, this far apart"`
	OnlySite string `json:"only_site,omitempty" arg:"extra" doc:"Refuse unless the focus is in a page of this host; *.example.com takes its subdomains"`
	OnlyApp  string `json:"only_app,omitempty" arg:"extra" doc:"Refuse unless the focus is in this application"`
	Hide     bool   `json:"hide,omitempty" arg:"extra" doc:"Keep the text off the HUD and out of the input monitor, as a secret is"`
	After
	On
}

// Validate implements [Request].
func (r *TypeRequest) Validate() error {
	if err := between("pace_ms", r.PaceMS, 0, maxPaceMS); err != nil {
		return err
	}
	if r.Secret != "" {
		if r.Text != "" {
			return Errorf(Invalid, "text and secret do not go together").Then("type them in two calls")
		}
		return cmp.Or(checkSecretName(r.Secret), r.check(false))
	}
	if r.Text == "" && !r.Clear && !r.Submit {
		return Errorf(Invalid, "there is no text to type").Then("give text or secret")
	}
	for _, c := range r.Text {
		if (c < ' ' || c >= 0x7f && c < 0xa0) && c != '\n' && c != '\r' && c != '\t' {
			return Errorf(Invalid, "the text holds the control character %U", c).Then("press keys with the key tool")
		}
	}
	return r.check(false)
}

// Key presses keys.
var Key = Define[KeyRequest, Done](Verb{Name: "key", Core: true, Guest: true,
	Summary: `Press keys or chords in order, split by spaces: "ctrl+l Return".`})

// KeyRequest holds the arguments of [Key].
type KeyRequest struct {
	Keys    Keys     `json:"keys" arg:"required"`
	Repeat  int      `json:"repeat,omitempty"`
	Hold    string   `json:"hold,omitempty" enum:"press,release" doc:"Do only that half"`
	Window  string   `json:"window,omitempty" doc:"Focus it first"`
	PaceMS  int      `json:"pace_ms,omitempty" doc:"Pause between keys"`
	Locator *Locator `json:"locator,omitempty" arg:"extra" doc:"What must have the keyboard, as a recorded step has it"`
	After
	On
}

// Validate implements [Request].
func (r *KeyRequest) Validate() error {
	chords, err := r.Keys.Chords()
	if err == nil && len(chords) == 0 {
		return Errorf(Invalid, "keys is empty").Then(`name a key, such as "Return"; the space bar is "space"`)
	}
	return cmp.Or(err, between("repeat", r.Repeat, 0, 1000), between("the number of keys", len(chords), 1, 1000), between("pace_ms", r.PaceMS, 0, maxPaceMS))
}

// Scroll turns the wheel.
var Scroll = Define[ScrollRequest, Done](Verb{Name: "scroll", Core: true, Guest: true,
	Summary: "Scroll over a target (as for click), or else in the active window."})

// ScrollRequest holds the arguments of [Scroll].
type ScrollRequest struct {
	Direction string `json:"direction" arg:"required" enum:"up,down,left,right"`
	Amount    int    `json:"amount,omitempty" doc:"Wheel clicks. Default 3"`
	Target
	Modifiers Keys `json:"modifiers,omitempty" arg:"extra" doc:"Held keys, such as ctrl"`
	After
	On
}

// Validate implements [Request].
func (r *ScrollRequest) Validate() error {
	return cmp.Or(r.check(false), between("amount", r.Amount, 0, 1000), r.Modifiers.check())
}

// Drag moves the pointer with a button down.
var Drag = Define[DragRequest, Done](Verb{Name: "drag", Core: true, Guest: true,
	Summary: "Drag between refs, names or points; or draw along a path."})

// DragRequest holds the arguments of [Drag].
type DragRequest struct {
	FromRef     string   `json:"from_ref,omitempty"`
	FromName    string   `json:"from_name,omitempty"`
	X           *int     `json:"x,omitempty"`
	Y           *int     `json:"y,omitempty"`
	ToRef       string   `json:"to_ref,omitempty"`
	ToName      string   `json:"to_name,omitempty"`
	ToX         *int     `json:"to_x,omitempty"`
	ToY         *int     `json:"to_y,omitempty"`
	Place       string   `json:"place,omitempty" enum:"before,after,into" doc:"Where to drop, by to_ref or to_name"`
	Path        []Point  `json:"path,omitempty"`
	Smooth      bool     `json:"smooth,omitempty" doc:"Curve through the points"`
	Closed      bool     `json:"closed,omitempty" doc:"End at the start"`
	Button      string   `json:"button,omitempty" enum:"left,right,middle"`
	Modifiers   Keys     `json:"modifiers,omitempty"`
	StepMS      *int     `json:"step_ms,omitempty" arg:"extra" doc:"Pause between points, 0 to 100. Default 8"`
	FromLocator *Locator `json:"from_locator,omitempty" arg:"extra" doc:"Instead of from_ref. With a path, that moves along with it"`
	ToLocator   *Locator `json:"to_locator,omitempty" arg:"extra" doc:"Instead of to_ref"`
	After
	On
}

// From returns where the drag starts, if that is given apart from the path.
func (r *DragRequest) From() Target {
	return Target{Ref: r.FromRef, Name: r.FromName, X: r.X, Y: r.Y, Locator: r.FromLocator}
}

// To returns where the drag ends, if that is given apart from the path.
func (r *DragRequest) To() Target {
	return Target{Ref: r.ToRef, Name: r.ToName, X: r.ToX, Y: r.ToY, Locator: r.ToLocator}
}

// Validate implements [Request].
func (r *DragRequest) Validate() error {
	if r.From().check(false) != nil || r.To().check(false) != nil || len(r.Path)+count(r.From().Given(), r.To().Given()) < 2 {
		return Errorf(Invalid, "a drag needs a start and an end, each given once").
			Then("give from_ref, from_name or x and y, and to_ref, to_name or to_x and to_y; or a path of two points or more")
	}
	if r.Place != "" && (!r.To().Given() || r.ToX != nil || len(r.Path) > 0 || r.Closed) {
		return Errorf(Invalid, "place needs an element to drop at, and no path").Then("give to_ref or to_name, or leave out place")
	}
	return cmp.Or(optional("step_ms", r.StepMS, 0, 100), r.Modifiers.check())
}
