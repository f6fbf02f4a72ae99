package action

import "strings"

// Reach is what a call touches. A caller that is confined to some computers is checked against it.
type Reach struct {
	// Computers are those that the call names. Another's snapshot is simply not found by its handler.
	Computers []string
	// Beyond, if set, says what else the call would do, as in "mount volumes". Instead is the next step for a confined caller.
	Beyond, Instead string
}

// Computer names the computer that the call works on, or "" if there is none.
func (c *Call) Computer() string {
	if c.Op().Is(Global) {
		return ""
	}
	return ComputerOf(c.Request)
}

// Reach says what the call touches. An operation on no computer goes beyond all bounds, unless it is [Filtered].
func (c *Call) Reach() Reach {
	const unnamed = "launch a computer without naming it"
	switch r := c.Request.(type) {
	case *EventsRequest:
		if only := strings.ToLower(strings.TrimSpace(r.Only)); only != "" {
			return Reach{Computers: []string{only}}
		}
	case *ComputerRequest:
		if r.Action == "launch" && r.Computer == "" {
			return Reach{Beyond: unnamed}
		}
		if len(r.Volumes) > 0 {
			return Reach{Beyond: "mount volumes, which computers share", Instead: "ask the operator to mount them"}
		}
	case *SkillRequest:
		if r.Launch {
			return Reach{Beyond: unnamed, Instead: "launch one with the skill, and run on that"}
		}
		if !c.Op().Is(Filtered) && r.Action != "run" && r.Action != "export" {
			return Reach{Beyond: "change skills, which run on other computers too", Instead: "ask the operator"}
		}
	case *LessonRequest:
		if r.Computer == "" && (r.Action == "list" || r.Lesson != "") {
			return Reach{} // The handler finds only the lessons of the caller's computers.
		}
	case *SnapshotRequest:
		return r.reach()
	}
	if computer := c.Computer(); computer != "" {
		return Reach{Computers: []string{computer}}
	}
	if c.Op().Is(Filtered) {
		return Reach{}
	}
	return Reach{Beyond: "use " + c.Verb.Name}
}

func (r *SnapshotRequest) reach() (reach Reach) {
	needsComputer := r.Action != "list" && r.Action != "delete" && (r.Action != "fork" || r.Name == "")
	if r.Computer != "" || needsComputer {
		reach.Computers = []string{ComputerOf(r)}
	}
	if r.Action == "fork" {
		reach.Computers = append(reach.Computers, r.As)
		if r.Count > 1 || r.As == "" {
			reach.Beyond = "make computers of other names"
			reach.Instead = "make one fork, and give one of those names in as"
		}
	}
	return reach
}

// NamesComputer reports whether the journal can tell, before a call, which computer it is about. A launch may pick the name itself.
func (c *Call) NamesComputer() bool {
	r, ok := c.Request.(*ComputerRequest)
	return !ok || r.Action != "launch" || r.Computer != ""
}

// ByHand reports whether a person makes the call: at the console, or on the command line. A token is a program's, whatever its scope.
func (c *Call) ByHand() bool {
	return c.Verb.Operator || c.Actor.Person != "" || c.Actor.Operator && c.Actor.Grant == nil
}
