package action

import (
	"fmt"
	"time"
)

// KeptVerb brings back, or deletes for good, what resets and destroys have kept.
var KeptVerb = Define[KeptRequest, KeptResult](Verb{Name: "kept", Operator: true,
	Summary: "List the computers that resets and destroys have kept; or undo the latest one of a computer; or purge them at once."})

// KeptRequest holds the arguments of [KeptVerb].
type KeptRequest struct {
	Action string `json:"action" arg:"required" enum:"list,undo,purge"`
	On
	ID  string `json:"id,omitempty" doc:"One that list shows. Default: for undo the latest, and for purge all of that computer"`
	All bool   `json:"all,omitempty" doc:"For purge: those of every computer"`
}

// Validate implements [Request].
func (r *KeptRequest) Validate() error {
	switch named := r.Computer != "" || r.ID != ""; {
	case r.All && (named || r.Action != "purge"):
		return Errorf(Invalid, "all goes with purge, and with no computer or id").Then("leave it out")
	case r.Action != "list" && !named && !r.All:
		return Errorf(Invalid, "%s needs a computer's name", r.Action).Then("give computer; action=list shows them")
	}
	return nil
}

// Kept is a computer as it was before a reset, a destroy or an undo.
type Kept struct {
	ID       string `json:"id"`
	Computer string `json:"computer"`
	Template string `json:"template"`
	Backend  string `json:"backend"`
	// Reason is reset, destroy or undo, and By is who asked for that.
	Reason string    `json:"reason"`
	By     string    `json:"by"`
	Time   time.Time `json:"time"`
	Until  time.Time `json:"until"`
	// ByAgent says that an agent launched the computer, so it goes earlier if room is short.
	ByAgent bool `json:"by_agent,omitempty"`
}

// Text describes what is kept.
func (k Kept) Text() string {
	return fmt.Sprintf("%s (id %s): from before the %s by %s on %s", k.Computer, k.ID, k.Reason, k.By, k.Time.Local().Format(time.DateTime))
}

// Note tells whoever replaced a computer's files how to get them back.
func (k Kept) Note() string {
	until := k.Until.Local().Format("2006-01-02 15:04")
	if k.ByAgent {
		until += ", unless room runs short"
	}
	return fmt.Sprintf("Its earlier files are kept until %s. The operator can bring them back with `cubicle undo %s`.", until, k.Computer)
}

// KeptResult holds what a call listed, brought back or purged, newest first.
type KeptResult struct {
	Summary string `json:"summary"`
	Kept    []Kept `json:"kept"`
	// Computer is the one that an undo brought back.
	Computer *Computer `json:"computer,omitempty"`
}

// Text implements [Result].
func (r *KeptResult) Text() string {
	out := lines{r.Summary}
	for _, k := range r.Kept {
		out.add(indent(k.Text()))
	}
	out.add(textOf(r.Computer))
	return out.String()
}
