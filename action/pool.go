package action

import "cmp"

// MaxPool bounds the computers that one pool keeps started.
const MaxPool = 50

// PoolVerb keeps computers started before anyone asks for them.
var PoolVerb = Define[PoolRequest, PoolResult](Verb{Name: "pool", Operator: true,
	Summary: "List the pools; or keep some computers of a snapshot or a template started, for forks and launches to take."})

// PoolRequest holds the arguments of [PoolVerb].
type PoolRequest struct {
	Action string `json:"action" arg:"required" enum:"list,set"`
	Name   string `json:"name,omitempty" doc:"A snapshot or a template"`
	Count  int    `json:"count,omitempty" doc:"0 ends the pool"`
}

// Validate implements [Request].
func (r *PoolRequest) Validate() error {
	if (r.Action == "set") != (r.Name != "") {
		return Errorf(Invalid, "set needs a name, and list takes none").Then("give a snapshot or a template as name, and count")
	}
	return cmp.Or(between("count", r.Count, 0, MaxPool), foldName("snapshot", &r.Name))
}

// Pool describes the computers that are kept started of one snapshot or template.
type Pool struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Ready int    `json:"ready"`
	// Problem says why it is not being filled.
	Problem string `json:"problem,omitempty"`
}

// PoolResult holds every pool.
type PoolResult struct {
	Pools []Pool `json:"pools"`
}

// Text implements [Result].
func (r *PoolResult) Text() string {
	var out lines
	for _, p := range r.Pools {
		out.addf("%s: %d of %d started", p.Name, p.Ready, p.Count)
		out.add(indent(p.Problem))
	}
	return cmp.Or(out.String(), "There are no pools.")
}
