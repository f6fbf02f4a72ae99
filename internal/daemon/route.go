package daemon

import (
	"cmp"
	"context"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/journal/trace"
	"github.com/cubicle-computer/cubicle/internal/screenshare"
)

// route carries out the calls that have passed the gate.
func (d *daemon) route(ctx context.Context, call *action.Call) (*action.Reply, error) {
	if call.Actor.Allowed.Face { // The owner's console needs it too.
		d.presence.Enable()
	}
	if steps.JobOf(call.Request) != "" {
		return d.steps.Job(ctx, call)
	}
	if skill.Serves(call.Request) {
		return d.skills.Do(ctx, call)
	}
	if screenshare.Takes(call.Request) {
		return d.screens.Do(ctx, call)
	}
	switch r := call.Request.(type) {
	case *action.ConsoleRequest, *action.ServeRequest, *action.TokenRequest, *action.LinksRequest:
		return d.http.Do(ctx, call)
	case *action.SafetyRequest:
		return d.gate.Safety(ctx, call, r)
	case *action.ApproveRequest:
		return d.gate.Approve(call, r)
	case *action.PresenceRequest, *action.FaceRequest:
		return d.presence.Do(ctx, call)
	case *action.MonitorRequest:
		return d.monitors.Do(ctx, call)
	case *action.LessonRequest:
		return d.lessons.Do(ctx, call)
	case *action.JournalRequest:
		entries, err := d.journal.List(ctx, strings.ToLower(strings.TrimSpace(r.Only)), r.Before, cmp.Or(r.Limit, 50))
		if err != nil {
			return nil, err
		}
		return &action.Reply{Result: &action.JournalResult{Entries: entries}}, nil
	case *action.DaemonRequest:
		status := d.status
		status.Halted = d.gate.Halted()
		var err error
		switch r.Action {
		case "exit":
			d.door.shut()
		case "down":
			d.door.shut()
			d.door.evict(call)
			d.steps.Cancel() // A run would start its computer again.
			d.skills.Interrupt()
			err = d.fleet.StopComputers(ctx)
		}
		return &action.Reply{Result: &status}, err
	}
	if trace.Takes(call.Request) {
		return trace.Do(ctx, d.journal, call)
	}
	return d.fleet.Do(ctx, call)
}

// computers describes them all, for metrics and links, which leave no line in the journal.
func (d *daemon) computers(ctx context.Context) ([]action.Computer, error) {
	reply, err := d.fleet.Do(ctx, &action.Call{Verb: action.ComputerVerb, Request: &action.ComputerRequest{Action: "list"}})
	if err != nil {
		return nil, err
	}
	return reply.Result.(*action.ComputerResult).Computers, nil
}
