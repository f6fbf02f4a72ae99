package run

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// launch makes a run's computer.
func (rs *Runs) launch(ctx context.Context, o *openRun) error {
	run, actor, asked := &o.record.Run, o.record.Actor, action.ComputerRequest{}
	found, err := rs.Skills.Find(ctx, run.Skill, run.Version)
	if err != nil {
		return err
	}
	env := found.Spec.Environment
	env.Snapshot = cmp.Or(o.record.Snapshot, env.Snapshot)
	if o.launch != nil {
		actor, asked = o.launch.Actor, *o.launch.Request.(*action.ComputerRequest)
	} else if run.Kind == action.KindLaunch {
		return action.Errorf(action.Failed, "the launch ended with an earlier daemon").Then("destroy %s if it is there, and launch again", run.Computer)
	}
	on := action.On{Computer: run.Computer}
	var requests []action.Request
	if env.Snapshot == "" {
		asked.Action, asked.On, asked.Skill, asked.SkillVersion = "launch", on, "", 0
		asked.Template, asked.Bundle = cmp.Or(asked.Template, alias.Template(env.Image)), strings.Trim(env.Bundle+","+asked.Bundle, ",")
		if asked.Template == "" && env.OS == "windows" {
			asked.Template = "windows"
		}
		asked.Size, asked.Screen = cmp.Or(asked.Size, env.Size), cmp.Or(asked.Screen, env.Screen)
		requests = append(requests, &asked)
	} else {
		requests = append(requests, &action.SnapshotRequest{Action: "fork", Name: env.Snapshot, As: run.Computer, Count: 1, On: on})
		if asked.Network != "" {
			requests = append(requests, &action.ComputerRequest{Action: "network", Network: asked.Network, On: on})
		}
		if len(asked.Env) > 0 {
			requests = append(requests, &action.ComputerRequest{Action: "set_env", Env: asked.Env, On: on})
		}
	}
	for i, request := range requests {
		reply, err := rs.call(ctx, actor, request)
		switch {
		case err == nil:
			run.Notes = append(run.Notes, reply.Notes...)
		case action.Is(err, action.Exists) && run.Kind != action.KindLaunch: // An interrupted try made it.
		case i == 0 && env.Snapshot != "" && (action.Is(err, action.NotFound) || action.Is(err, action.Invalid)):
			return action.Errorf(action.NotFound, "the skill's environment is the snapshot %s, which is not here",
				action.Quote(action.Shorten(env.Snapshot, 60))).
				Then("set a computer up, and save it with the action environment")
		case i > 0: // It must not stay without the limits that were asked for.
			run.Keep = false
			return err
		default:
			return err
		}
	}
	if run.Kind == action.KindLaunch {
		return nil
	}
	return rs.checkComputer(ctx, o.record, found.Spec.Hosts)
}

// checkFingerprint notes whether the software is still what the version was made for. Only a rehearsal fails if it is not.
func (rs *Runs) checkFingerprint(ctx context.Context, o *openRun) error {
	run, drift := &o.record.Run, ""
	found, err := rs.Skills.Find(ctx, run.Skill, run.Version)
	if err != nil {
		return err
	}
	for _, f := range found.Spec.Environment.Fingerprint {
		request := &action.ExecRequest{Argv: f.Exec, On: action.On{Computer: run.Computer}}
		reply, err := rs.patiently(ctx, &action.Call{Request: request, Actor: o.record.Actor})
		command := action.Shorten(strings.Join(f.Exec, " "), 100)
		if action.Is(err, action.NotFound) {
			drift = fmt.Sprintf("`%s` cannot be run: %s", command, action.AsError(err).Message)
			break
		}
		if err != nil {
			return err
		}
		out := reply.Result.(*action.Output)
		if printed := out.Stdout + out.Stderr; out.ExitCode != 0 {
			drift = fmt.Sprintf("`%s` fails (%s): %s", command, out.Status(), action.Quote(action.Shorten(strings.TrimSpace(printed), 200)))
		} else if !strings.Contains(printed, f.Contains) {
			drift = fmt.Sprintf("`%s` prints %s, without %s", command, action.Quote(action.Shorten(strings.TrimSpace(printed), 200)), action.Quote(f.Contains))
		}
		if drift != "" {
			break
		}
	}
	if err := rs.mark(ctx, run, func(v *action.SkillVersion) { v.Drift = drift }); err != nil || drift == "" {
		return err
	}
	if run.Kind == action.KindRehearsal {
		return action.Errorf(action.Failed, "the software has changed: %s", drift).Then("try the skill on it, and save a version with the new fingerprint")
	}
	o.record.notef("The software has changed since the skill was made: %s.", drift)
	return nil
}

// launchWith serves the launch of a computer with a skill.
func (rs *Runs) launchWith(ctx context.Context, call *action.Call, r *action.ComputerRequest) (*action.Reply, error) {
	p, err := rs.newPlan(ctx, call.Actor, action.KindLaunch, r.Skill, r.SkillVersion, r.Computer)
	if err != nil {
		return nil, err
	}
	if p.skill.Spec.Environment.Snapshot != "" && (r.Template+r.Bundle != "" || r.Reshapes() || r.TTL != 0) {
		return nil, action.Errorf(action.Invalid, "%s has a saved environment, which decides all but the name, env and network", r.Skill).
			Then("leave the other arguments out")
	}
	p.Run.Keep = true
	if err := p.launch(ctx, nil); err != nil {
		return nil, err
	}
	p.fingerprint()
	if err := rs.start(ctx, p, &action.Call{Request: r, Actor: call.Actor}); err != nil {
		return nil, err
	}
	run, err := rs.follow(ctx, call, p.Run.ID, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	if run.Error != nil {
		return nil, run.Error
	}
	result := &action.ComputerResult{Computers: []action.Computer{{Name: run.Computer, State: action.StateStarting}}, Run: run}
	if reply, err := rs.call(ctx, call.Actor, &action.ComputerRequest{Action: "status", On: action.On{Computer: run.Computer}}); err == nil {
		result.Computers = reply.Result.(*action.ComputerResult).Computers
	}
	return &action.Reply{Result: result}, nil
}

// saveEnvironment saves a computer as a snapshot, and a version that launches from it.
func (rs *Runs) saveEnvironment(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	if _, err := rs.Skills.Record(ctx, r.Name); err != nil {
		return nil, err
	}
	var result *action.SkillResult
	spec := dispatch.JobSpec{ID: "environment-" + strings.ToLower(rand.Text()[:6]), Starter: call.Actor}
	job := rs.Jobs.Start(context.WithoutCancel(ctx), spec, func(ctx context.Context, _ *dispatch.Job) (_ *action.WaitResult, err error) {
		result, err = rs.snapshotFor(ctx, call.Actor, r)
		if err != nil {
			return nil, err
		}
		return &action.WaitResult{Summary: result.Summary}, nil
	})
	err := job.Await(ctx, call.Budget.Patience, call.Report)
	if errors.Is(err, dispatch.ErrOutlasted) {
		return nil, action.Errorf(action.Timeout, "the computer is still being saved, and that goes on").Then("wait with until=job and job=%s", job.ID)
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (rs *Runs) snapshotFor(ctx context.Context, actor action.Actor, r *action.SkillRequest) (*action.SkillResult, error) {
	name := fmt.Sprintf("skill-%.26s-%s", r.Name, strings.ToLower(rand.Text()[:6]))
	reply, err := rs.call(ctx, actor, &action.SnapshotRequest{Action: "save", Name: name, On: r.On})
	if err != nil {
		return nil, err
	}
	saved := reply.Result.(*action.SnapshotResult).Snapshots[0]
	result, err := rs.Skills.SaveDraft(ctx, actor, r, skill.Draft{Name: r.Name, Base: r.Version, State: r.State, Source: action.SourceEnvironment, Note: r.Note,
		Edit: func(spec *action.Spec) error {
			env := &spec.Environment
			env.Snapshot, env.Image, env.Setup = saved.Name, saved.Template, cmp.Or(r.Procedure, env.Setup)
			return nil
		}})
	if err != nil {
		_, _ = rs.call(ctx, actor, &action.SnapshotRequest{Action: "delete", Name: name, On: r.On}) // At worst it stays in the list of snapshots.
		return nil, err
	}
	result.Summary += fmt.Sprintf("\nIt launches from the snapshot %s, which has the files and sign-ins of %s.", saved.Name, saved.Computer)
	return result, nil
}
