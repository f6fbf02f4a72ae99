package action

import "strings"

// variant names the operation of a request that other arguments than "action" decide. For all others it returns "".
func variant(request Request) string {
	switch r := request.(type) {
	case *LookRequest:
		if r.Shows() == "menus" {
			return "menus" // Some toolkits fill a menu only when it is opened, so this is input.
		}
		return choose(r.SaveTo != "", "save", "read")
	case *ClipboardRequest:
		return choose(r.Text == nil, "read", "write")
	case *WaitRequest:
		if kind := jobKind(r.JobID()); kind != "" && r.Until == "job" {
			return kind
		}
		return r.Until
	case *ExecRequest:
		return choose(len(r.Secrets) > 0, "with_secrets", "run")
	case *AttachRequest:
		return choose(r.Terminal != nil, "terminal", "pipes")
	case *ProcessRequest:
		if kind := jobKind(r.Job); kind != "" && r.Action == "kill" {
			return choose(kind == "skill_run", "kill_skill_run", "kill_host_job")
		}
	case *ComputerRequest:
		return choose(r.Action == "launch" && r.Skill != "", "launch_skill", "")
	case *NetworkRequest:
		return choose(r.Action == "set" && strings.EqualFold(r.Rules, "off"), "cut", "")
	case *ConsoleRequest:
		return choose(r.Action == "link" && r.Mode == LinkView, "view_link", "")
	case *WatchRequest:
		return choose(r.Input, "control", "view")
	case *EventsRequest:
		if !r.ScreenOnly {
			return "all"
		}
		return choose(r.Work, "work", "screen")
	case *SkillRequest:
		return skillVariant(r)
	}
	return ""
}

// skillVariant tells the uses of an action that work on a named computer from those that do not.
func skillVariant(r *SkillRequest) string {
	switch {
	case r.Action == "run" && r.Launch:
		return "run_fresh"
	case r.Action == "rehearse" && r.Computer == "":
		return "rehearse_fresh"
	case (r.Action == "import" || r.Action == "export") && r.Path != "":
		return r.Action + "_folder"
	}
	return ""
}

// jobKind says who keeps a job. A guest's are j1, j2 and so on, and for those it returns "".
func jobKind(id string) string {
	switch {
	case id == ScreenJob || strings.HasPrefix(id, ScreenJob+"-"):
		return "handoff"
	case strings.HasPrefix(id, RunPrefix):
		return "skill_run"
	case strings.Contains(id, "-"):
		return "host_job"
	}
	return ""
}

func errNoCommand(job string) error {
	return Errorf(Invalid, "job %s is no command, so it has no input or output", Quote(Shorten(job, 60))).Then("use wait with until=job")
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
