package steps

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

// logBytes bounds what a [Turn] says of its step.
const logBytes = 600

// Machine takes a [Place] forward one step at a time, so that its owner can store it in between.
type Machine struct {
	*Place
	runner *Runner
	caller *alias.Caller
	// copied holds the folders of skills' files that it has filled, each after its computer's name.
	copied []string
}

// Turn is what came of one call to [Machine.Step]. Its Outcome is empty if it only entered or left a list.
type Turn struct {
	action.RunStep
	// Waiting is set if the machine stays at the step.
	Waiting *action.Waiting
}

// Resume returns a machine whose steps go to do, as actor with an agent's powers.
func (r *Runner) Resume(ctx context.Context, place *Place, actor action.Actor, do action.Handler) (_ *Machine, err error) {
	for _, l := range place.Levels {
		if l.Skill != "" && l.skill == nil {
			if l.skill, err = r.Skills(ctx, l.Skill, l.Version); err != nil {
				return nil, err
			}
		}
	}
	return &Machine{Place: place, runner: r, caller: &alias.Caller{Do: do, Actor: AsAgent(actor), Backlog: &alias.Backlog{}}}, nil
}

func (m *Machine) top() *Level { return m.Levels[len(m.Levels)-1] }

// Next names the step that is next, and gives it as written. That is nil at the end of the outermost list.
func (m *Machine) Next() (at string, written action.Step) {
	var names []string
	for _, l := range m.Levels {
		if l.At < len(l.steps()) {
			names, written = append(names, l.where()), l.steps()[l.At]
		}
	}
	return strings.Join(names, " > "), written
}

// words says what a step does, with the values that it is about to use. Those of env are no part of that.
func (v variables) words(written action.Step) string {
	filled, err := v.fill(written)
	if err != nil {
		return written.Words()
	}
	return action.Step(filled).Words()
}

// LetGo releases the keys and buttons of the computers that the machine has sent input to.
func (m *Machine) LetGo(ctx context.Context) { m.runner.release(ctx, m.caller) }

func (r *Runner) release(ctx context.Context, caller *alias.Caller) {
	for _, computer := range caller.Driven {
		r.LetGo(context.WithoutCancel(ctx), computer)
	}
}

// Step does the next step.
func (m *Machine) Step(ctx context.Context) (turn Turn) {
	var returned *alias.Outcome
	if l := m.top(); l.At >= len(l.steps()) {
		returned = m.leave(l)
		if len(m.Levels) == 0 {
			m.caller.CatchUp(ctx)
			return turn
		}
	}
	l := m.top()
	at, written := m.Next()
	r := &run{Program: l.program(m.runner), caller: m.caller, vars: l.variables(), returned: returned}
	r.budget = action.CoreBudget.TextBytes
	turn.RunStep = action.RunStep{At: at, Do: fmt.Sprint(written["do"]), What: written.Gist(), Words: r.vars.words(written)}
	s, err := parse(written)
	if err == nil {
		err = m.copyFiles(ctx, l, s, r.vars)
	}
	switch {
	case err != nil:
	case s.Do == askVerb, s.Do == useVerb && returned == nil:
		var args object
		if args, err = r.arguments(s, r.vars); err == nil && s.Do == askVerb {
			if turn.Waiting, err = readAsk(args); err == nil {
				turn.Waiting.Step = written
			}
		} else if err == nil {
			err = m.enter(ctx, l, args)
		}
		if err == nil {
			return turn
		}
	default:
		rec := r.step(ctx, s)
		turn.MS, turn.Text = rec.MS, cut(join(rec.said, rec.effect), logBytes)
		if count := doneAlready(l.steps(), l.At, rec.Error); count > 0 {
			turn.Outcome, turn.Text = "unneeded", s.leftOut()
			for range count {
				m.Skip()
			}
			return turn
		}
		if rec.Error != nil {
			err = rec.Error
			break
		}
		for _, name := range slices.Sorted(maps.Keys(s.Save)) {
			l.set(name, r.vars[name])
		}
		turn.Outcome = "ok"
		if rec.Repair != nil {
			l.replace(rec.Repair)
			turn.Outcome = "repaired"
		}
		l.At++
		return turn
	}
	failure := *action.AsError(err)
	failure.Message = cut(join(failure.Message, turn.Text), 4*logBytes)
	turn.Outcome, turn.Text = "failed", cut(failure.Message, logBytes)
	if reason := waitReason(ctx, turn.Do, &failure); reason == action.WaitHuman || reason == action.WaitInterrupted || !m.unwind() {
		turn.Waiting = &action.Waiting{Reason: reason, Step: written, Error: &failure}
	}
	return turn
}

func waitReason(ctx context.Context, do string, failure *action.Error) string {
	switch {
	case failure.Code == action.HumanInControl:
		return action.WaitHuman
	case ctx.Err() != nil, failure.Code == action.Halted, failure.Code == action.OutcomeUnknown, needsPerson(failure):
		return action.WaitInterrupted
	case do == "check":
		return action.WaitCheckFailed
	}
	return action.WaitStepFailed
}

// unwind goes past the innermost optional step that is under way, if there is one.
func (m *Machine) unwind() bool {
	for i, l := range slices.Backward(m.Levels) {
		if s, err := parse(l.steps()[l.At]); err == nil && s.Optional {
			m.Levels = m.Levels[:i+1]
			m.Skip()
			return true
		}
	}
	return false
}

// enter starts the procedure that a use names.
func (m *Machine) enter(ctx context.Context, from *Level, args object) error {
	var u use
	if err := action.DecodeValue(args, &u); err != nil {
		return err
	}
	if len(m.Levels) > m.runner.Limits.UseDepth {
		return errTooDeep(m.runner.Limits)
	}
	skill, err := u.target(ctx, from.skill, m.runner.Skills)
	if err != nil {
		return err
	}
	callee, err := skill.procedure(u.Procedure)
	if err != nil {
		return err
	}
	l := &Level{
		Skill:     skill.Name,
		Version:   skill.Version,
		Procedure: u.Procedure,
		Dialect:   skill.Spec.Dialect,
		Computer:  cmp.Or(u.Computer, from.Computer),
		skill:     skill,
	}
	var inherited object
	if skill == from.skill {
		inherited, l.Frames = from.Inputs, from.Frames
	}
	if l.Vars, l.Inputs, err = bind(skill.Spec, callee, inherited, u.Args); err != nil {
		return About("args", err)
	}
	if i := slices.IndexFunc(m.Fixes, l.fixedBy); i >= 0 {
		l.Steps = m.Fixes[i].Steps
	}
	m.Levels = append(m.Levels, l)
	return nil
}

func (l *Level) fixedBy(f Fix) bool {
	return f.Skill == l.Skill && f.Version == l.Version && f.Procedure == l.Procedure
}

// leave ends the innermost list, and returns what its use gives.
func (m *Machine) leave(l *Level) *alias.Outcome {
	if l.Procedure != "" && len(l.Steps) > 0 {
		m.Fixes = append(slices.DeleteFunc(m.Fixes, l.fixedBy), Fix{l.Skill, l.Version, l.Procedure, l.Steps})
	}
	if m.Levels = m.Levels[:len(m.Levels)-1]; len(m.Levels) == 0 {
		m.Outputs = l.outputs()
	}
	return &alias.Outcome{Value: l.outputs()}
}

// copyFiles puts a skill's files into the computer, if a step asks where they are.
func (m *Machine) copyFiles(ctx context.Context, l *Level, s *step, vars variables) error {
	if l.skill == nil || !bytes.Contains(encode(s.written), []byte(folderVariable)) {
		return nil
	}
	files, err := l.skill.Files(ctx)
	if err != nil {
		return err
	}
	// A forked computer may hold the folder of another home's skill of this name and version.
	folder := fmt.Sprintf("/tmp/skills/%s-%.4x", l.Skill, sha256.Sum256(encode(files)))
	computer, _ := vars.expand(cmp.Or(s.args["computer"], any(l.Computer))) // If that fails, so does the step.
	vars[folderVariable], m.caller.Computer = folder, AsText(computer)
	if slices.Contains(m.copied, m.caller.Computer+folder) {
		return nil
	}
	for _, f := range files {
		write := &action.WriteFileRequest{Path: path.Join(folder, f.Path), Content: f.Base64, Encoding: "base64"}
		if _, err := m.caller.Call(ctx, write); err != nil && !m.caller.DryRun {
			return About("copying the skill's files", err)
		}
	}
	m.copied = append(m.copied, m.caller.Computer+folder)
	return nil
}
