package run

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// plan is a run that is being put together.
type plan struct {
	*record
	runner *steps.Runner
	skill  *steps.Skill
}

// newPlan starts a run of a skill, or of none if name is empty. Without a computer, the run makes its own.
func (rs *Runs) newPlan(ctx context.Context, actor action.Actor, kind, name string, version int, computer string) (*plan, error) {
	id := strings.ToLower(rand.Text()[:8])
	p := &plan{runner: rs.Steps, record: &record{Actor: steps.AsAgent(actor),
		Run: action.SkillRun{ID: action.RunPrefix + id, Kind: kind, Status: action.RunQueued, Computer: computer, By: actor.Name, Created: skill.Now()}}}
	if computer == "" {
		p.Run.Computer = fmt.Sprintf("%.24s-%.4s", name, id)
	}
	if name == "" {
		return p, nil
	}
	var err error
	p.skill, err = rs.Skills.FindInUse(ctx, name, version)
	if err != nil {
		return nil, err
	}
	p.Run.Skill, p.Run.Version = name, p.skill.Version
	return p, nil
}

// add checks a list of steps, and makes it the next stage.
func (p *plan) add(ctx context.Context, level *steps.Level, inputs action.Values) error {
	level.Computer = p.Run.Computer
	p.Stages = append(p.Stages, stage{Kind: stepsStage, Level: level})
	return p.runner.Begin(ctx, level, p.skill, inputs)
}

// launch adds the making of the computer, and its setup.
func (p *plan) launch(ctx context.Context, inputs action.Values) error {
	env := p.skill.Spec.Environment
	p.Run.Launched, p.Stages = true, append(p.Stages, stage{Kind: launchStage})
	if env.Setup == "" {
		return nil
	}
	return p.add(ctx, &steps.Level{Procedure: env.Setup}, p.only(env.Setup, inputs))
}

func (p *plan) fingerprint() {
	if len(p.skill.Spec.Environment.Fingerprint) > 0 {
		p.Stages = append(p.Stages, stage{Kind: fingerprintStage})
	}
}

// only returns those of a run's inputs that one of its procedures can take. "" stands for a check.
func (p *plan) only(procedure string, inputs action.Values) action.Values {
	taken, declared := maps.Clone(inputs), p.skill.Declared(procedure)
	maps.DeleteFunc(taken, func(name string, _ any) bool {
		_, isDeclared := declared[name]
		return !isDeclared
	})
	return taken
}

// showInputs records the values that a procedure is to run with, and says which of them are defaults.
func (p *plan) showInputs(procedure string, given action.Values) {
	p.Run.Inputs = steps.Merged(given)
	if p.skill == nil {
		return
	}
	values, _ := p.skill.Bind(procedure, given) // What is wrong with them is refused when the steps are added.
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if given[name] == nil && values[name] != "" {
			p.Run.Inputs[name] = values[name]
			p.notef("The input %s was not given, so it has its default, %s.", name, action.Shorten(action.JSON(values[name]), 100))
		}
	}
}

// planRun plans the action run.
func (rs *Runs) planRun(ctx context.Context, actor action.Actor, r *action.SkillRequest) (*plan, error) {
	computer := action.ComputerOf(r)
	if r.Launch {
		computer = ""
	}
	p, err := rs.newPlan(ctx, actor, action.KindRun, r.Name, r.Version, computer)
	if err != nil {
		return nil, err
	}
	level := &steps.Level{Steps: r.Steps, Frames: r.Frames, Dialect: r.Dialect}
	if len(r.Steps) == 0 {
		level.Procedure, level.Dialect = cmp.Or(r.Procedure, action.MainProcedure), ""
	}
	p.Run.Procedure, p.Run.Keep = level.Procedure, r.Keep
	if r.IsBatch() {
		return p, rs.planBatch(ctx, p, r)
	}
	p.showInputs(level.Procedure, r.Inputs)
	if r.Launch {
		if err := p.launch(ctx, r.Inputs); err != nil {
			return nil, err
		}
		p.fingerprint()
	}
	return p, p.add(ctx, level, r.Inputs)
}

// planRehearsal plans the action rehearse. Without a version, that is of the latest.
func (rs *Runs) planRehearsal(ctx context.Context, actor action.Actor, r *action.SkillRequest) (*plan, error) {
	s, err := rs.Skills.Record(ctx, r.Name)
	if err != nil {
		return nil, err
	}
	p, err := rs.newPlan(ctx, actor, action.KindRehearsal, r.Name, cmp.Or(r.Version, s.Latest()), r.Computer)
	if err != nil {
		return nil, err
	}
	spec, inputs := p.skill.Spec, action.Values{}
	main, hasMain := spec.Procedures[action.MainProcedure]
	for _, params := range []map[string]action.Param{spec.Inputs, spec.Procedures[spec.Environment.Setup].Params, main.Params} {
		for name, param := range params {
			if param.Example != nil {
				inputs[name] = param.Example
			}
		}
	}
	maps.Copy(inputs, r.Inputs)
	p.Run.Keep = r.Keep
	p.showInputs("", p.only("", inputs))
	maps.Copy(p.Run.Inputs, inputs)
	if r.Computer == "" {
		err = p.launch(ctx, inputs)
	}
	p.fingerprint()
	// What the caller gave is passed on whole, so that a misspelt name is refused.
	given := func(procedure string) action.Values { return steps.Merged(p.only(procedure, inputs), r.Inputs) }
	for _, check := range spec.Checks {
		err = cmp.Or(err, p.add(ctx, &steps.Level{Label: "check " + action.Quote(action.Shorten(check.Name, 60)), Steps: check.Steps}, given("")))
	}
	if len(spec.Checks) == 0 && hasMain {
		err = cmp.Or(err, p.add(ctx, &steps.Level{Procedure: action.MainProcedure}, given(action.MainProcedure)))
	}
	if err == nil && (len(p.Stages) == 0 || p.Stages[len(p.Stages)-1].Kind == launchStage) {
		err = action.Errorf(action.Invalid, "%s v%d has nothing that a rehearsal could try", r.Name, p.Run.Version).
			Then("give it checks, a fingerprint or a main procedure; or approve it with force")
	}
	return p, err
}

// starts returns the handler that plans a run, sets it going and follows it.
func (rs *Runs) starts(makePlan func(context.Context, action.Actor, *action.SkillRequest) (*plan, error)) skill.Handler {
	return func(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
		p, err := makePlan(ctx, call.Actor, r)
		if err != nil {
			return nil, err
		}
		p.noteFrom(call.Actor, r.Note)
		err = rs.start(ctx, p, nil)
		if err != nil {
			return nil, err
		}
		id, computer := p.Run.ID, p.Run.Computer
		holder := rs.holder(&action.SkillRun{ID: id, Computer: computer, Status: action.RunQueued})
		if holder != nil && holder.Run.Waiting != nil { // The caller may be the one that it waits for.
			return rs.report(ctx, call, r, id, 0)
		}
		return rs.report(ctx, call, r, id, usualWait)
	}
}

// start stores a run, and sets it going.
func (rs *Runs) start(ctx context.Context, p *plan, launch *action.Call) error {
	var hosts []string
	if p.skill != nil {
		hosts = p.skill.Spec.Hosts
	}
	if !p.Run.Launched {
		err := rs.checkComputer(ctx, p.record, hosts)
		if err != nil {
			return err
		}
	}
	rs.steering.Lock()
	defer rs.steering.Unlock()
	if same := rs.sameBatch(p); same != nil { // Whoever lost it, as when the daemon ended, would otherwise enter its rows twice.
		p.record = same
		return nil
	}
	if len(rs.unended()) >= openRuns {
		return action.Errorf(action.LimitExceeded, "%d runs have not ended", openRuns).Then("answer or cancel some; inbox lists those that wait")
	}
	o := &openRun{record: p.record, launch: launch}
	err := rs.save(ctx, o)
	if err != nil {
		rs.finish(ctx, o, err)
	}
	rs.schedule(ctx)
	return err
}
