package action

import (
	"cmp"
	"fmt"
)

// Find searches the accessibility tree.
var Find = Define[FindRequest, FindResult](Verb{Name: "find", Guest: true,
	Summary: "List the elements that match, with their places: whole names first, then controls. " +
		"Matching none is no error. With no criteria it gives the tree, in order."})

// FindRequest holds the arguments of [Find].
type FindRequest struct {
	Ref      string  `json:"ref,omitempty"`
	Role     string  `json:"role,omitempty"`
	Name     string  `json:"name,omitempty" doc:"A part of the name, in any letter case"`
	Contains string  `json:"text,omitempty" doc:"A part of the name or the value"`
	Exact    bool    `json:"exact,omitempty" doc:"name and text must match whole"`
	State    string  `json:"state,omitempty" doc:"Such as focused, checked, enabled or editable"`
	Window   string  `json:"window,omitempty" doc:"Only windows with this ref, title or app"`
	Hidden   bool    `json:"hidden,omitempty" doc:"If nothing on the screen matches, try what is scrolled away or in closed menus"`
	Raw      bool    `json:"raw,omitempty" doc:"Keep the nodes that only lay others out. They have no refs"`
	MaxDepth *int    `json:"max_depth,omitempty" doc:"Windows are at depth 0"`
	Limit    int     `json:"limit,omitempty"`
	Until    string  `json:"until,omitempty" enum:"present,absent,enabled" doc:"Wait for this"`
	Timeout  Seconds `json:"timeout_s,omitempty" doc:"How long to wait. Default 0"`
	On
}

// Selects reports whether the request has criteria.
func (r *FindRequest) Selects() bool { return r.Ref+r.Role+r.Name+r.Contains+r.State != "" }

// Validate implements [Request].
func (r *FindRequest) Validate() error {
	if r.Until != "" && !r.Selects() && r.Window == "" {
		return Errorf(Invalid, "nothing says which element is meant").Then("give role, name, text or state")
	}
	if r.MaxDepth != nil && *r.MaxDepth < 0 {
		return Errorf(Invalid, "the depth is %d", *r.MaxDepth).Then("give 0 or more")
	}
	return cmp.Or(between("limit", r.Limit, 0, 1<<30), between("timeout_s", r.Timeout, 0, 120))
}

// FindResult holds what [Find] found.
type FindResult struct {
	Elements []Element `json:"elements"`
	// Met says that the condition of until held.
	Met      bool  `json:"met,omitempty"`
	WaitedMS int64 `json:"waited_ms"`
	// Truncated says that a limit left elements out.
	Truncated bool `json:"truncated,omitempty"`
}

// Text implements [Result].
func (r *FindResult) Text() string {
	var out lines
	for _, e := range r.Elements {
		out.add(fmt.Sprintf("%*s%s %s", min(max(e.Depth, 0), 16), "", e.Line(), e.Bounds))
	}
	if len(r.Elements) == 0 {
		out.add("No element matches.")
	}
	if r.Truncated {
		out.add("There are more. Narrow it with window, role or name.")
	}
	return out.String()
}

// CatchUp lets a read follow input that did not wait.
var CatchUp = Define[CatchUpRequest, Done](Verb{Name: "catch_up", Guest: true,
	Summary: "Wait until the desktop has taken the input that was sent with no_wait, and has settled."})

// CatchUpRequest holds the arguments of [CatchUp].
type CatchUpRequest struct{ On }

// Validate implements [Request].
func (r *CatchUpRequest) Validate() error { return nil }
