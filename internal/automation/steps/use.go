package steps

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

const (
	useVerb, askVerb = "use", "ask"
	// folderVariable holds the folder, in the computer, of a skill's files.
	folderVariable = "skill_dir"
)

// Skill is one version of a skill, as far as steps need it.
type Skill struct {
	Name    string
	Version int
	Spec    *action.Spec
	// Files gives its other files, with their content.
	Files func(context.Context) ([]action.SkillFile, error)
}

// Skills finds a skill. Version 0 is the current one.
type Skills func(ctx context.Context, name string, version int) (*Skill, error)

// use holds the arguments of the step that calls a procedure.
type use struct {
	Procedure string        `json:"procedure"`
	Skill     string        `json:"skill"`
	Version   int           `json:"version"`
	Args      action.Values `json:"args"`
	action.On
}

// ask holds the arguments of the step that waits for values.
type ask struct {
	Question string   `json:"question" arg:"required"`
	Gives    []string `json:"gives"`
	Options  []string `json:"options"`
	Context  any      `json:"context"`
}

func readAsk(args object) (*action.Waiting, error) {
	var a ask
	if err := action.DecodeValue(args, &a); err != nil {
		return nil, err
	}
	if len(a.Gives) == 0 {
		a.Gives = []string{"answer"}
	}
	for _, name := range a.Gives {
		if !variableName.MatchString(name) {
			return nil, action.Errorf(action.Invalid, "gives: %q cannot name a variable", action.Shorten(name, 40)).Then("use letters, digits, - and _")
		}
	}
	if len(a.Options) > 0 && len(a.Gives) > 1 {
		return nil, action.Errorf(action.Invalid, "options go with one value, and gives names %d", len(a.Gives)).
			Then("ask for the others in a step of their own")
	}
	return &action.Waiting{Reason: action.WaitAsk, Question: a.Question, Gives: a.Gives, Options: a.Options, Context: a.Context}, nil
}

var errNoOneToAsk = action.Errorf(action.Unsupported, "ask needs a run in the background").Then("start these steps as a skill run")

// target finds the skill that a use means, from within a skill that may be nil.
func (u *use) target(ctx context.Context, from *Skill, find Skills) (*Skill, error) {
	if err := action.FoldSkillName(&u.Skill); err != nil {
		return nil, err
	}
	u.Procedure = cmp.Or(u.Procedure, action.MainProcedure)
	if from != nil && cmp.Or(u.Skill, from.Name) == from.Name {
		u.Skill = from.Name
		if cmp.Or(u.Version, from.Version) == from.Version {
			return from, nil
		}
	}
	if u.Skill == "" {
		return nil, action.Errorf(action.Invalid, "use does not say which skill").Then("give skill, in the step or in the call")
	}
	return find(ctx, u.Skill, u.Version)
}

func (s *Skill) procedure(name string) (action.Procedure, error) {
	p, ok := s.Spec.Procedures[name]
	if ok {
		return p, nil
	}
	e := action.Errorf(action.NotFound, "%s has no procedure %s", s.Name, action.Quote(action.Shorten(name, 60)))
	if len(s.Spec.Procedures) == 0 {
		return p, e.Then("it only advises: get it, and follow its instructions")
	}
	return p, e.Then("use one of: %s", strings.Join(slices.Sorted(maps.Keys(s.Spec.Procedures)), ", "))
}

// useNow runs a procedure to its end, as one step of a list that its caller waits for.
func (r *run) useNow(ctx context.Context, args object) (*alias.Outcome, error) {
	defer func(actor action.Actor) { r.caller.Actor = actor }(r.caller.Actor)
	r.caller.Actor = AsAgent(r.caller.Actor)
	root := &Level{Steps: []action.Step{{"do": useVerb}}, Frames: r.request.Frames, Computer: r.request.Computer}
	m := &Machine{Place: &Place{Levels: []*Level{root}}, runner: r.runner, caller: r.caller}
	var err error
	if root.skill, err = r.runner.defaultSkill(ctx, r.request.Skill); err == nil {
		err = m.enter(ctx, root, args)
	}
	if err != nil {
		return nil, err
	}
	callee, done := m.top(), 0
	for m.top() != callee || callee.At < len(callee.steps()) {
		turn := m.Step(ctx)
		if w := turn.Waiting; w != nil {
			return nil, About(fmt.Sprintf("at %s (%s)", turn.At, turn.Do), cmp.Or(w.Error, errNoOneToAsk))
		}
		if turn.Outcome != "" {
			done++
		}
	}
	return &alias.Outcome{
		Value: callee.outputs(),
		Text:  fmt.Sprintf("Ran %s of %s v%d: %s.", callee.Procedure, callee.Skill, callee.Version, action.Plural(done, "step")),
	}, nil
}

func (r *Runner) defaultSkill(ctx context.Context, name string) (*Skill, error) {
	if name == "" {
		return nil, nil
	}
	return (&use{Skill: name}).target(ctx, nil, r.Skills)
}

// AsAgent returns an actor with no more than an agent's powers. Stored steps run so, since an agent may have written them.
func AsAgent(actor action.Actor) action.Actor {
	actor.Operator, actor.Person = false, ""
	return actor
}
