package steps

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// checker checks lists of steps, and the procedures that they use.
type checker struct {
	*Runner
	// background allows ask.
	background bool
	// saving lets a use name another skill that is not there yet.
	saving bool
	// depths holds how deep each procedure that has been checked nests. It is -1 for one being checked.
	depths map[string]int
}

func (r *Runner) checker(background bool) *checker {
	return &checker{Runner: r, background: background, depths: map[string]int{}}
}

// list checks steps within a skill, which may be nil. It returns them parsed, and how deep their uses nest.
// After an error, the last of them is the bad step.
func (c *checker) list(ctx context.Context, p *Program, in *Skill, written []action.Step, vars variables) (parsed []*step, depth int, _ error) {
	for _, w := range written {
		s, err := parse(w)
		parsed = append(parsed, s)
		var inner int
		if err == nil {
			inner, err = c.step(ctx, p, in, s, vars)
		}
		if err != nil {
			return parsed, 0, err
		}
		depth = max(depth, inner)
	}
	return parsed, depth, nil
}

// step refuses what is wrong with a step whatever its variables come to hold, and adds those that it saves.
func (c *checker) step(ctx context.Context, p *Program, in *Skill, s *step, saved variables) (depth int, _ error) {
	args, err := p.arguments(s, saved)
	switch {
	case err != nil:
	case s.Do == useVerb:
		depth, err = c.use(ctx, in, args)
	case s.Do == askVerb:
		err = c.ask(s, args, saved)
	default:
		_, _, err = p.plan(s.Do, args)
	}
	if err != nil {
		return 0, err
	}
	maps.Copy(saved, unknowns(s.Save))
	if s.expect == nil {
		return depth, nil
	}
	do, args, err := s.expectation(saved)
	if err == nil {
		_, _, err = p.plan(do, args)
	}
	return depth, About("expect", err)
}

func (c *checker) ask(s *step, args object, saved variables) error {
	switch {
	case !c.background:
		return errNoOneToAsk
	case s.expect != nil || s.Save != nil:
		return action.Errorf(action.Invalid, "ask takes neither save nor expect").Then("name its variables in gives")
	}
	err := action.CheckShape(args, reflect.TypeFor[ask]())
	if err != nil {
		return err
	}
	known := knownFields(args)
	known["question"] = "" // Its shape has been checked, and it says nothing of the variables.
	waiting, err := readAsk(known)
	if err != nil {
		return err
	}
	for _, name := range waiting.Gives {
		saved[name] = unknown{}
	}
	return nil
}

func (c *checker) use(ctx context.Context, in *Skill, args object) (depth int, _ error) {
	var u use
	if err := cmp.Or(action.CheckShape(args, reflect.TypeFor[use]()), action.DecodeValue(knownFields(args), &u)); err != nil {
		return 0, err
	}
	if hasUnknown([]any{args["procedure"], args["skill"], args["version"]}) {
		return 1, nil
	}
	skill, err := u.target(ctx, in, c.Skills)
	if c.saving && action.Is(err, action.NotFound) {
		return 1, nil
	}
	if err != nil {
		return 0, err
	}
	callee, err := skill.procedure(u.Procedure)
	if err != nil {
		return 0, err
	}
	given, written := args["args"].(object)
	if written || args["args"] == nil {
		inherited := object{}
		if skill == in {
			inherited = unknowns(skill.Spec.Inputs)
		}
		if _, _, err := bind(skill.Spec, callee, inherited, given); err != nil {
			return 0, About("args", err)
		}
	}
	if depth, err = c.procedure(ctx, skill, u.Procedure); depth >= c.Limits.UseDepth {
		err = errTooDeep(c.Limits)
	}
	return depth + 1, err
}

func errTooDeep(l action.Limits) error {
	return action.Errorf(action.LimitExceeded, "use is nested more than %d deep (use_depth)", l.UseDepth).Then("write some of the steps out")
}

// unknowns returns a variable with no value yet for each key of a map.
func unknowns[V any](declared map[string]V) object {
	vars := object{}
	for name := range declared {
		vars[name] = unknown{}
	}
	return vars
}

func (c *checker) procedure(ctx context.Context, skill *Skill, name string) (depth int, err error) {
	key := fmt.Sprint(skill.Name, " ", skill.Version, " ", name)
	switch depth, seen := c.depths[key]; {
	case depth < 0:
		return 0, action.Errorf(action.Invalid, "the procedure %s uses itself, so it would never end", name).Then("break the circle")
	case seen:
		return depth, nil
	}
	c.depths[key] = -1
	depth, err = c.part(ctx, skill, "procedures."+name, skill.Spec.Procedures[name])
	c.depths[key] = depth
	return depth, err
}

// part checks the steps of a procedure or of a check.
func (c *checker) part(ctx context.Context, skill *Skill, path string, p action.Procedure) (int, error) {
	request := &action.StepsRequest{Steps: p.Steps, Frames: skill.Spec.Frames, Dialect: skill.Spec.Dialect}
	path = "spec." + path + ".steps"
	if skill.Version != 0 {
		path = fmt.Sprintf("%s v%d, %s", skill.Name, skill.Version, path)
	}
	err := cmp.Or(request.Validate(), c.Limits.Check(request))
	if err != nil {
		return 0, About(path, err)
	}
	vars := unknowns(Merged(skill.Spec.Inputs, p.Params))
	vars[folderVariable] = unknown{}
	parsed, depth, err := c.list(ctx, &Program{request: request, runner: c.Runner, stored: true}, skill, p.Steps, vars)
	return depth, About(fmt.Sprintf("%s[%d]", path, len(parsed)-1), err)
}

// CheckSpec refuses a spec whose inputs, frames or steps are wrong. Its error gives the path of the bad field.
func CheckSpec(ctx context.Context, limits action.Limits, find Skills, name string, spec *action.Spec) error {
	c := &checker{Runner: &Runner{Limits: limits, Skills: find}, background: true, saving: true, depths: map[string]int{}}
	skill := &Skill{Name: name, Spec: spec}
	if err := checkParams("spec.inputs", spec.Inputs); err != nil {
		return err
	}
	procedures, all := slices.Sorted(maps.Keys(spec.Procedures)), unknowns(spec.Inputs)
	for _, name := range procedures {
		if !variableName.MatchString(name) {
			return action.Errorf(action.Invalid, "spec.procedures: %s cannot name one", action.Quote(action.Shorten(name, 60))).
				Then("use letters, digits, - and _")
		}
		if err := checkParams("spec.procedures."+name+".params", spec.Procedures[name].Params); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Frames)) {
		for _, variable := range Placeholders(action.JSON(spec.Frames[name])) {
			all[variable] = unknown{}
		}
		if _, err := frameNamed(name, spec.Frames, all); err != nil {
			return About("spec.frames."+name, err)
		}
	}
	for _, name := range procedures {
		if _, err := c.procedure(ctx, skill, name); err != nil {
			return err
		}
	}
	for i, check := range spec.Checks {
		if _, err := c.part(ctx, skill, fmt.Sprintf("checks[%d]", i), action.Procedure{Steps: check.Steps}); err != nil {
			return err
		}
	}
	return nil
}

// refused says which step of a caller's own list is bad.
func refused(parsed []*step, total int, err error) error {
	name := ""
	if s := parsed[len(parsed)-1]; s != nil {
		name = " (" + s.Do + ")"
	}
	return About(fmt.Sprintf("no step was run, because of step %d of %d%s", len(parsed), total, name), err)
}
