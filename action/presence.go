package action

import (
	"cmp"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Presence is an agent's side of the check that the operator is there. It can only ask them.
var Presence = Define[PresenceRequest, PresenceResult](Verb{Name: "presence",
	Summary: "check: ask the operator to look into their camera in the console, and learn whether they are present or absent. " +
		"enrol and delete ask them to add or remove their face there. " +
		"status lists the faces by name. The operator must enable it. It is not authentication."})

// FaceTolerance is the greatest distance at which two faces match. A caller may ask for less.
const FaceTolerance = 0.6

// PresenceRequest holds the arguments of [Presence].
type PresenceRequest struct {
	Action    string   `json:"action" arg:"required" enum:"status,check,enrol,delete"`
	Name      string   `json:"name,omitempty" doc:"For enrol and delete"`
	Camera    int      `json:"camera_index,omitempty" doc:"Which of the browser's cameras to offer first. Default 0"`
	Tolerance *float64 `json:"tolerance,omitempty" doc:"For check: lower is stricter. Default 0.6, which is also the most"`
	Wait      Seconds  `json:"wait_s,omitempty" doc:"How long to wait for the operator. Default 45"`
}

// Validate implements [Request].
func (r *PresenceRequest) Validate() error {
	if r.Tolerance != nil && (*r.Tolerance < 0 || *r.Tolerance > FaceTolerance) {
		return Errorf(Invalid, "tolerance is %g, and a caller can only make the check stricter", *r.Tolerance).Then("give 0 to %g, or leave it out", FaceTolerance)
	}
	return cmp.Or(foldFaceName(&r.Name, r.Action), between("camera_index", r.Camera, 0, 63), between("wait_s", r.Wait, 0, 120))
}

func foldFaceName(name *string, action string) error {
	*name = strings.Join(strings.Fields(*name), " ")
	switch needed := action == "enrol" || action == "delete"; {
	case needed && *name == "":
		return Errorf(Invalid, "%s needs a name", action).Then("give name")
	case !needed && *name != "":
		return Errorf(Invalid, "name does not go with %s", action).Then("leave it out")
	case utf8.RuneCountInString(*name) > 40 || strings.ContainsFunc(*name, func(c rune) bool { return !unicode.IsGraphic(c) }):
		return Errorf(Invalid, "%s cannot name a face", Quote(Shorten(*name, 50))).Then("give up to 40 visible characters")
	}
	return nil
}

// Face is all that may be known of an enrolled face.
type Face struct {
	Name     string    `json:"name"`
	Enrolled time.Time `json:"enrolled"`
}

// PresenceResult holds the answer of a check, or else the faces.
type PresenceResult struct {
	Summary string `json:"summary,omitempty"`
	// Present is, for status, whether a recent check still counts.
	Present bool   `json:"present"`
	Faces   []Face `json:"faces,omitempty"`
}

// Text implements [Result].
func (r *PresenceResult) Text() string {
	var out lines
	out.add(r.Summary)
	for _, f := range r.Faces {
		out.addf("  %s, enrolled on %s", Quote(f.Name), f.Enrolled.Local().Format(time.DateOnly))
	}
	return out.String()
}

// FaceVerb is the operator's side of the presence check, which the console's page calls.
var FaceVerb = Define[FaceRequest, FaceStatus](Verb{Name: "face", Operator: true,
	Summary: "Enrol, check or delete the operator's face, decline what an agent has asked for, or say how the presence check stands."})

// FaceRequest holds the arguments of [FaceVerb].
type FaceRequest struct {
	Action string `json:"action" arg:"required" enum:"status,enrol,check,delete,decline"`
	Name   string `json:"name,omitempty" doc:"For enrol and delete"`
	// The journal and lessons keep a request as it marshals, which is without its descriptor.
	Descriptor Descriptor `json:"descriptor,omitempty" doc:"For enrol and check, over HTTP only: what the face library made of a face. A check without one saw no face"`
}

// DescriptorLength is how many numbers the face library describes a face with.
const DescriptorLength = 1024

// Descriptor describes a face. It can be read from JSON, and never written as it.
type Descriptor []float64

// MarshalJSON implements [encoding/json.Marshaler].
func (Descriptor) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// Validate implements [Request].
func (r *FaceRequest) Validate() error {
	var size float64
	for _, n := range r.Descriptor {
		size = math.Hypot(size, n)
	}
	switch given := len(r.Descriptor) > 0; {
	case given && r.Action != "enrol" && r.Action != "check":
		return Errorf(Invalid, "descriptor does not go with %s", r.Action).Then("leave it out")
	case !given && r.Action == "enrol", given && (len(r.Descriptor) != DescriptorLength || size == 0):
		return Errorf(Invalid, "%s needs a descriptor of %d numbers, not all zero", r.Action, DescriptorLength).
			Then("use the console's Presence page, which makes one")
	}
	return foldFaceName(&r.Name, r.Action)
}

// FaceAsk is what an agent has asked the operator to do.
type FaceAsk struct {
	// Action is check, enrol or delete.
	Action  string    `json:"action"`
	Name    string    `json:"name,omitempty"`
	Camera  int       `json:"camera_index"`
	By      string    `json:"by"`
	Expires time.Time `json:"expires"`
}

// FaceStatus says how the presence check stands.
type FaceStatus struct {
	Summary string `json:"summary,omitempty"`
	// Enabled and Required follow enable_face and require_presence. Installed says that the face library is there.
	Enabled   bool `json:"enabled"`
	Required  bool `json:"required"`
	Installed bool `json:"installed"`
	// PresentUntil is set while the latest check counts.
	PresentUntil time.Time `json:"present_until,omitzero"`
	Faces        []Face    `json:"faces"`
	Asked        *FaceAsk  `json:"asked,omitempty"`
}

// Text implements [Result].
func (s *FaceStatus) Text() string {
	var out lines
	out.add(s.Summary)
	switch {
	case !s.Enabled:
		out.add("The presence check is off. Set enable_face, and run `cubicle up`.")
	case !s.Installed:
		out.add("The face library is missing. Run `cubicle presence install`.")
	case s.PresentUntil.IsZero():
		out.add("The operator counts as absent. The check is on the console's Presence page.")
	default:
		out.addf("The operator counts as present until %s.", s.PresentUntil.Local().Format(time.TimeOnly))
	}
	out.add((&PresenceResult{Summary: Plural(len(s.Faces), "face") + " enrolled.", Faces: s.Faces}).Text())
	return out.String()
}
