package daemon

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/lesson"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

func (d *daemon) openAutomation(ctx context.Context) (err error) {
	cfg := d.cfg
	d.lessons = lesson.Open(ctx, lesson.Options{Home: cfg.Home, Computers: d.fleet, Screens: d.screens, Journal: d.journal, Scrub: d.vault.ScrubEntry, Limits: cfg.Limits,
		Gate: d.mux.Do, Publish: d.events.Publish,
		Made: func(ctx context.Context) (map[string][]action.SkillVersion, error) { return d.skills.FromLesson(ctx) }})
	d.closers = append(d.closers, d.lessons.Close)
	d.steps = steps.New(steps.Options{Gate: d.mux.Do, LetGo: d.fleet.LetGo, Limits: cfg.Limits,
		Skills: func(ctx context.Context, name string, version int) (*steps.Skill, error) {
			return d.skills.Find(ctx, name, version)
		}})
	d.skills, err = skill.Open(ctx, skill.Options{Home: cfg.Home, Gate: d.mux.Do, Steps: d.steps, Limits: cfg.Limits,
		OperatorForces: cfg.OperatorForcesSkills, Scrub: d.vault.Scrub, Publish: d.events.Publish, Inbox: d.lessons.Inbox})
	if err != nil {
		return err
	}
	d.closers = append(d.closers, d.skills.Close)
	d.onClose(d.steps.Close)

	d.mux.Handle(d.steps.Do, "run_steps")
	d.mux.Handle(d.skills.Do, dispatch.Operations(action.SkillVerb)...)
	d.mux.Handle(d.skills.Do, "computer.launch_skill", "wait.skill_run", "process.kill_skill_run")
	d.mux.Handle(d.lessons.Do, dispatch.Operations(action.LessonVerb)...)
	d.registerJobs()
	return nil
}

// registerJobs stands in for jobs.Register until both the fleet and the steps run their jobs there.
func (d *daemon) registerJobs() {
	moved := dispatch.NewMux()
	d.jobs.Register(moved)
	moved.Start()
	d.mux.Handle(func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		reply, err := moved.Do(ctx, call)
		if action.Is(err, action.NotFound) && steps.JobOf(call.Request) != "" {
			return d.steps.Job(ctx, call)
		}
		return reply, err
	}, "wait.host_job", "process.kill_host_job")
}
