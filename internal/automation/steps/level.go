package steps

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// Place is where a run in the background stands. It is stored as JSON, in a form that only grows.
type Place struct {
	// Levels holds the lists under way, the innermost last. Once it is empty the run is over.
	Levels []*Level `json:"levels,omitempty"`
	// Fixes holds the procedures that have been run to their end with mended steps.
	Fixes []Fix `json:"fixes,omitempty"`
	// Outputs holds what the outermost list saved.
	Outputs action.Values `json:"outputs,omitempty"`
}

// Fix holds all the steps that a procedure should have.
type Fix struct {
	Skill     string        `json:"skill"`
	Version   int           `json:"version"`
	Procedure string        `json:"procedure"`
	Steps     []action.Step `json:"steps"`
}

// Level is one list of steps under way.
type Level struct {
	Skill   string `json:"skill,omitempty"`
	Version int    `json:"version,omitempty"`
	// Procedure is empty for steps that are no procedure's, which Label then names.
	Procedure string `json:"procedure,omitempty"`
	Label     string `json:"label,omitempty"`
	// Steps is empty while they are the procedure's own.
	Steps []action.Step `json:"steps,omitempty"`
	// At is the index of the step that is next, or under way.
	At   int           `json:"at"`
	Vars action.Values `json:"vars,omitempty"`
	// Saved names the variables that steps have set, and Unsaved those whose step failed.
	Saved   []string `json:"saved,omitempty"`
	Unsaved []string `json:"unsaved,omitempty"`
	// Inputs holds the skill's inputs, for the procedures that this one uses.
	Inputs action.Values `json:"inputs,omitempty"`
	// Frames replace the skill's of the same name.
	Frames   action.Values `json:"frames,omitempty"`
	Dialect  string        `json:"dialect,omitempty"`
	Computer string        `json:"computer,omitempty"`

	skill *Skill
}

// Begin checks a level that is not yet under way, and gives it its inputs. skill is nil for steps without one.
func (r *Runner) Begin(ctx context.Context, l *Level, skill *Skill, inputs action.Values) (err error) {
	c, p := r.checker(true), action.Procedure{Steps: l.Steps}
	l.Vars, l.skill = maps.Clone(inputs), skill
	if skill != nil {
		l.Skill, l.Version, l.Dialect = skill.Name, skill.Version, cmp.Or(l.Dialect, skill.Spec.Dialect)
		if l.Procedure != "" {
			p, err = skill.procedure(l.Procedure)
		}
		if err == nil {
			l.Vars, l.Inputs, err = bind(skill.Spec, p, nil, inputs)
		}
	}
	switch {
	case err != nil:
		return err
	case l.Procedure != "":
		_, err = c.procedure(ctx, skill, l.Procedure)
		return err
	}
	return c.written(ctx, l, l.Steps)
}

// written checks steps that a caller gives for a level.
func (c *checker) written(ctx context.Context, l *Level, steps []action.Step) error {
	vars := unknowns(l.variables())
	vars[folderVariable] = unknown{}
	if parsed, _, err := c.list(ctx, l.program(c.Runner), l.skill, steps, vars); err != nil {
		return refused(parsed, len(steps), err)
	}
	return nil
}

func (l *Level) steps() []action.Step {
	if len(l.Steps) > 0 || l.skill == nil {
		return l.Steps
	}
	return l.skill.Spec.Procedures[l.Procedure].Steps
}

func (l *Level) program(r *Runner) *Program {
	frames := l.Frames
	if l.skill != nil {
		frames = Merged(l.skill.Spec.Frames, frames)
	}
	return &Program{request: &action.StepsRequest{Frames: frames, Dialect: l.Dialect, On: action.On{Computer: l.Computer}}, runner: r, stored: true}
}

func (l *Level) where() string {
	name, total := cmp.Or(l.Label, l.Procedure), len(l.steps())
	if name != "" {
		name += ", "
	}
	return fmt.Sprintf("%sstep %d of %d", name, min(l.At+1, total), total)
}

// variables returns a copy, so that a step which is to be tried again has changed nothing.
func (l *Level) variables() variables {
	vars := variables(Merged(l.Vars))
	for _, name := range l.Unsaved {
		vars[name] = unsaved{}
	}
	return vars
}

func (l *Level) set(name string, value any) {
	is := func(other string) bool { return other == name }
	l.Saved, l.Unsaved = slices.DeleteFunc(l.Saved, is), slices.DeleteFunc(l.Unsaved, is)
	if _, lost := value.(unsaved); lost {
		l.Unsaved = append(l.Unsaved, name)
		return
	}
	if l.Vars == nil {
		l.Vars = action.Values{}
	}
	l.Vars[name], l.Saved = value, append(l.Saved, name)
}

func (l *Level) outputs() object {
	out := object{}
	for _, name := range l.Saved {
		out[name] = l.Vars[name]
	}
	return out
}

// replace puts steps in the place of the one that is next.
func (l *Level) replace(with ...action.Step) {
	l.Steps = slices.Replace(slices.Clone(l.steps()), l.At, l.At+1, with...)
}
