package lesson

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	mostFileChecks = 5
	// plainWord keeps an input that is typed at a shell from being read as a command or an option.
	plainWord = `^[\pL\pN_@%+=:,./][\pL\pN_@%+=:,./-]*$`
	// plainWords is for one that had spaces when it was recorded.
	plainWords = `^[\pL\pN_@%+=:,./][\pL\pN_@%+=:,./ -]*$`
)

var notInASkillName = regexp.MustCompile(`[^a-z0-9]+`)

// draft makes a version of a skill from a lesson, with no judgement of its own.
func (l *Lessons) draft(ctx context.Context, call *action.Call, r *record, request *action.LessonRequest) (*action.LessonResult, error) {
	if r.Status != action.LessonReady {
		return nil, action.Errorf(action.NotReady, "lesson %s is %s. %s", r.ID, r.Status, r.Problem).
			Then("only a lesson that was finished, and is ready, can be drafted")
	}
	moments, err := l.moments(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	l.annotate(ctx, r)
	slug := notInASkillName.ReplaceAllString(strings.ToLower(r.Title), "-")
	request.Name = cmp.Or(request.Name, r.Skill, strings.Trim(slug[:min(len(slug), 64)], "-"), r.ID)
	result, err := l.makeSkill(ctx, call, r, moments, request, &action.SkillRequest{State: action.VersionDraft, Lesson: r.ID})
	if err != nil {
		return nil, err
	}
	r.Skill, r.Version, result.Lesson = result.Version.Skill, result.Version.Version, &r.Lesson
	return result, nil
}

// makeSkill saves moments as a version. save holds what differs between a draft and a skill made after the fact.
func (l *Lessons) makeSkill(
	ctx context.Context, call *action.Call, r *record, moments []*moment,
	request *action.LessonRequest, save *action.SkillRequest,
) (*action.LessonResult, error) {
	moments = tidy(moments)
	inputs, err := namedInputs(moments, request.Inputs)
	if len(inputs) == 0 && !request.NoInputs {
		inputs = typedInputs(moments)
	}
	for _, name := range request.Fixed {
		i := slices.IndexFunc(inputs, func(in *input) bool { return in.name == name })
		if i < 0 {
			return nil, action.Errorf(action.NotFound, "there is no input %s to keep fixed", action.Quote(action.Shorten(name, 40))).
				Then("name one that the digest offers")
		}
		inputs = slices.Delete(inputs, i, i+1)
	}
	c := compose(r, moments, inputs)
	if err := cmp.Or(err, c.problem); err != nil {
		return nil, err
	}
	if len(c.steps) == 0 {
		return nil, action.Errorf(action.Invalid, "lesson %s has notes, but no actions", r.ID).
			Then("write the skill's instructions yourself, and save them with this lesson's id")
	}
	spec := action.Spec{Schema: action.SpecSchema, Kind: "tool", Dialect: "core", Environment: r.Environment, Inputs: maps.Clone(c.masks),
		Procedures: procedures(slices.Concat(c.steps, fileChecks(r, inputs)), l.opts.Limits.Steps)}
	digest := &action.Digest{Inputs: map[string]string{}, Warnings: c.warnings}
	for _, in := range inputs {
		if !in.used {
			return nil, action.Errorf(action.NotFound, "no step uses %s, the value of the input %s", action.Quote(action.Shorten(in.value, 80)), in.name).
				Then("give a whole word or text, in the letter case that it was used in")
		}
		spec.Inputs[in.name] = in.param()
		digest.Inputs[cmp.Or(request.Rename[in.name], in.name)] = in.value
	}
	digest.Warnings = append(digest.Warnings, doubts(c.steps, inputs)...)
	for _, name := range slices.Sorted(maps.Keys(c.masks)) {
		digest.Warnings = append(digest.Warnings, fmt.Sprintf("A run needs the input %s. %s.", name, c.masks[name].Description))
	}
	for _, app := range c.apps {
		spec.Apps = append(spec.Apps, action.SpecApp{Name: app})
	}
	spec.Hosts = hostsOf(moments, inputs)
	save.Rename = request.Rename
	save.Action, save.Name, save.Spec = "save", request.Name, action.Values(asStep(spec))
	save.Description, save.Instructions = action.Shorten(l.opts.Scrubbed(cmp.Or(request.Description, r.Goal, r.Title)), 1024), instructions(r, c)
	if err := l.keepRest(ctx, call.Actor, save, request.Description != ""); err != nil {
		return nil, err
	}
	reply, err := l.call(ctx, call.Actor, save)
	if err != nil {
		return nil, err
	}
	version := reply.Result.(*action.SkillResult).Version
	for i := range c.digest {
		c.digest[i].Step = nil
	}
	result := &action.LessonResult{Version: version, Digest: digest, Summary: "Saved " + version.Text() + ".", Next: "Rehearse it, then approve it."}
	if version.State == action.VersionCurrent {
		result.Next = "Run it with other inputs, or rehearse it on a fresh computer."
	}
	digest.Steps, _ = fitting(c.digest, 0, l.opts.Limits.TextBytes(call.Budget)-len(result.Text())-100)
	return result, nil
}

// StepsOf returns the steps of a finished lesson on a computer, with placeholders where they used one of the values.
func (l *Lessons) StepsOf(ctx context.Context, actor action.Actor, id, computer string, values action.Values) ([]action.Step, error) {
	r, err := l.find(ctx, &action.Call{Actor: actor}, &action.LessonRequest{Lesson: id})
	if err != nil {
		return nil, err
	}
	moments, err := l.moments(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	var inputs []*input
	for _, name := range slices.Sorted(maps.Keys(values)) {
		text, _ := values[name].(string)
		inputs = append(inputs, &input{name: name, value: strings.TrimSpace(text)})
	}
	c := compose(r, tidy(moments), inputs)
	switch {
	case r.Computer != computer:
		return nil, action.Errorf(action.Invalid, "lesson %s was on %s, and the run is on %s", r.ID, r.Computer, computer).Then("show the step there")
	case len(c.steps) == 0:
		return nil, action.Errorf(action.Invalid, "lesson %s has no actions", r.ID).Then("start another and do the step, or skip it")
	case len(c.masks) > 0:
		return nil, action.Errorf(action.Unsupported, "lesson %s typed something that was not recorded, in case it was a password", r.ID).
			Then("skip the step, which is done now")
	}
	return c.steps, c.problem
}

// keepRest makes a version of a skill that exists replace only its main procedure, and what that needs.
func (l *Lessons) keepRest(ctx context.Context, actor action.Actor, save *action.SkillRequest, described bool) error {
	reply, err := l.call(ctx, actor, &action.SkillRequest{Action: "get", Name: save.Name})
	if action.Is(err, action.NotFound) {
		return nil
	} else if err != nil {
		return err
	}
	content := reply.Result.(*action.SkillResult).Content
	if !described {
		save.Description = ""
	}
	old := asStep(content.Spec)
	for _, key := range []string{"environment", "dialect"} {
		if old[key] != nil {
			delete(save.Spec, key)
		}
	}
	others, _ := old["procedures"].(map[string]any)
	maps.DeleteFunc(others, func(name string, _ any) bool {
		return name == action.MainProcedure || strings.HasPrefix(name, partPrefix)
	})
	var kept map[string]any
	if len(others) > 0 || old["checks"] != nil { // They may use the old inputs.
		kept, _ = old["inputs"].(map[string]any)
	}
	inputs, _ := save.Spec["inputs"].(map[string]any)
	save.Spec["inputs"] = steps.Merged(kept, inputs)
	save.Spec["procedures"] = steps.Merged(others, save.Spec["procedures"].(map[string]any))
	return nil
}

func (in *input) param() action.Param {
	if in.isBox() { // A run that is not told says that it has left the box as it was recorded.
		return action.Param{Type: "boolean", Description: in.description, Default: in.value == "true"}
	}
	p := action.Param{Type: "string", Description: in.description, Required: true, Example: in.value}
	if in.source != nil && in.source.Locator != nil {
		p.Options = in.source.Locator.Options
	}
	if !in.inShell {
		return p
	}
	// One that was shell code when it was recorded is meant to be.
	for _, pattern := range []string{plainWords, plainWord} {
		if regexp.MustCompile(pattern).MatchString(in.value) {
			p.Pattern = pattern
		}
	}
	return p
}

const partPrefix = "main_part_"

// procedures splits steps that are too many for one list.
func procedures(steps []action.Step, limit int) map[string]action.Procedure {
	if len(steps) <= limit {
		return map[string]action.Procedure{action.MainProcedure: {Steps: steps}}
	}
	all := map[string]action.Procedure{}
	var main action.Procedure
	for part := range slices.Chunk(steps, limit) {
		name := fmt.Sprint(partPrefix, len(all)+1)
		all[name], main.Steps = action.Procedure{Steps: part}, append(main.Steps, action.Step{"do": "use", "procedure": name})
	}
	all[action.MainProcedure] = main
	return all
}

// fileChecks makes sure of the files that the job left in the workspace, as far as their names can be foreseen.
func fileChecks(r *record, inputs []*input) (checks []action.Step) {
	if r.Changes == nil {
		return nil
	}
	swaps := generaliser{inputs: inputs}.swaps(func(in *input) bool { return in.source == nil || !short(in) })
	for _, d := range r.Changes.Files {
		name, _ := replace(d.Name, swaps, false, asItIs)
		if d.Kind == action.Added && strings.HasPrefix(d.Name, link.Workspace+"/") && !strings.HasSuffix(d.Name, "/") && !strings.Contains(d.Name, "/.") &&
			!numbers.MatchString(placeholders.ReplaceAllString(name, "")) && !slices.Contains(r.Videos, d.Name) && len(checks) < mostFileChecks {
			checks = append(checks, action.Step{"do": "check", "file": name, "timeoutMs": 10_000})
		}
	}
	return checks
}

// instructions writes the body of SKILL.md.
func instructions(r *record, c *composition) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n\n", strings.Join(strings.Fields(r.Title), " "))
	if r.Goal != "" && r.Goal != r.Title {
		out.WriteString(r.Goal + "\n\n")
	}
	out.WriteString("The procedure `main` repeats a recording. These were its steps, with the values used then:\n\n")
	for _, s := range c.digest {
		if s.Number == 0 {
			fmt.Fprintf(&out, "   - Note: %s\n", strings.Join(strings.Fields(s.Words), " "))
		} else {
			fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprintf("%d. %s %s", s.Number, s.Words, s.Then)))
		}
	}
	if len(c.warnings) > 0 {
		out.WriteString("\n## Mind\n\n- " + strings.Join(c.warnings, "\n- ") + "\n")
	}
	return out.String()
}
