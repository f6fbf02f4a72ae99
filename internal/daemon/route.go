package daemon

import (
	"cmp"
	"context"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/journal/trace"
)

// registerJobs stands in for jobs.Register until both the fleet and the steps run their jobs there.
func (d *daemon) registerJobs(mux *dispatch.Mux, jobs *dispatch.Jobs) {
	moved := dispatch.NewMux()
	jobs.Register(moved)
	moved.Start()
	mux.Handle(func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		reply, err := moved.Do(ctx, call)
		if action.Is(err, action.NotFound) && steps.JobOf(call.Request) != "" {
			return d.steps.Job(ctx, call)
		}
		return reply, err
	}, "wait.host_job", "process.kill_host_job")
}

// registerAutomation stands in for Register methods of the skills and the lessons.
func (d *daemon) registerAutomation(mux *dispatch.Mux) {
	mux.Handle(d.skills.Do, dispatch.Operations(action.SkillVerb)...)
	mux.Handle(d.skills.Do, "computer.launch_skill", "wait.skill_run", "process.kill_skill_run")
	mux.Handle(d.lessons.Do, dispatch.Operations(action.LessonVerb)...)
}

func (d *daemon) register(mux *dispatch.Mux) {
	mux.Handle(func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		return d.fleet.SetHalted(ctx, call.Verb == action.StopAll), nil
	}, "stop_all", "resume_all")
	mux.Handle(d.screens.Do, dispatch.Operations(action.Say, action.Watch, action.Sound, action.Events, action.Thumbnail)...)
	mux.Handle(d.screens.Do, "wait.handoff", "console.status", "console.say", "console.take", "console.release", "console.handoff",
		"console.pace", "console.visible", "console.care", "console.desktop", "console.record")
	mux.Handle(d.http.Do, "console.link", "console.view_link", "console.share", "console.revoke")
	mux.Handle(d.http.Do, dispatch.Operations(action.Serve, action.Token, action.Links)...)
	dispatch.Handle(mux, d.gate.Safety)
	dispatch.Handle(mux, func(_ context.Context, call *action.Call, r *action.ApproveRequest) (*action.Reply, error) {
		return d.gate.Approve(call, r)
	})
	mux.Handle(d.presence.Do, dispatch.Operations(action.Presence, action.FaceVerb)...)
	mux.Handle(d.monitors.Do, dispatch.Operations(action.Monitor)...)
	dispatch.Handle(mux, func(ctx context.Context, _ *action.Call, r *action.JournalRequest) (*action.Reply, error) {
		entries, err := d.journal.List(ctx, strings.ToLower(strings.TrimSpace(r.Only)), r.Before, cmp.Or(r.Limit, 50))
		if err != nil {
			return nil, err
		}
		return &action.Reply{Result: &action.JournalResult{Entries: entries}}, nil
	})
	mux.Handle(func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		return trace.Do(ctx, d.journal, call)
	}, "timeline", "stored_frame", "trace")
	dispatch.Handle(mux, d.control)
}

func (d *daemon) enableFace(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if call.Actor.Allowed.Face { // The owner's console needs it too.
			d.presence.Enable()
		}
		return next(ctx, call)
	}
}

func (d *daemon) control(ctx context.Context, call *action.Call, r *action.DaemonRequest) (*action.Reply, error) {
	status := d.status
	status.Halted = d.gate.Halted()
	var err error
	switch r.Action {
	case "exit":
		d.door.shut()
	case "down":
		d.door.shut()
		d.door.evict(call)
		d.jobs.Kill(errShutDown) // A run would start its computer again.
		d.steps.Cancel()
		d.skills.Interrupt()
		err = d.fleet.StopComputers(ctx)
	}
	return &action.Reply{Result: &status}, err
}

// computers describes them all, for metrics and links, which leave no line in the journal.
func (d *daemon) computers(ctx context.Context) ([]action.Computer, error) {
	return d.fleet.List(ctx, action.Actor{}), nil
}
