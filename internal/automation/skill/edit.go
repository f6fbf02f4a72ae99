package skill

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

func (l *Library) save(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	actor := call.Actor
	d := Draft{Name: r.Name, Base: r.Version, SkillMD: r.SkillMD, Description: r.Description, Instructions: r.Instructions, Files: r.Files,
		State: r.State, Source: action.SourceAI, Lesson: r.Lesson, Note: r.Note}
	switch {
	case r.Lesson != "":
		d.Source = action.SourceLesson
	case actor.Operator || actor.Person != "":
		d.Source = action.SourceEdit
	}
	var dropped []string
	d.Edit = func(spec *action.Spec) error {
		merged := steps.Recode[action.Values](spec)
		if len(spec.Procedures) == 0 && r.Spec["procedures"] != nil && r.Dialect != "" {
			merged["dialect"] = r.Dialect
		}
		maps.Copy(merged, r.Spec)
		parsed, err := action.ParseSpec(merged)
		if err != nil {
			return err
		}
		dropped = slices.DeleteFunc(slices.Sorted(maps.Keys(spec.Procedures)), func(name string) bool { return parsed.Procedures[name].Steps != nil })
		*spec = *parsed
		return renameInputs(spec, r.Rename)
	}
	result, err := l.SaveDraft(ctx, actor, r, d)
	if err == nil && len(dropped) > 0 {
		result.Summary += "\nIt no longer has the procedures: " + strings.Join(dropped, ", ") + "."
	}
	if err == nil && result.Version.Base == 0 && len(r.Spec)+len(r.Files) == 0 && r.Instructions+r.SkillMD == "" {
		result.Summary += "\nIt has no instructions and no steps. To keep your last N actions as its steps, use lesson_save with last=N."
	}
	return result, err
}

// SaveDraft saves a draft for a caller, and says what comes next.
func (l *Library) SaveDraft(ctx context.Context, actor action.Actor, r *action.SkillRequest, d Draft) (*action.SkillResult, error) {
	if r.Force && d.State == "" {
		d.State = action.VersionCurrent
	}
	v, err := l.Save(ctx, actor, d)
	if err != nil {
		return nil, err
	}
	s, err := l.Record(ctx, v.Skill)
	if err != nil {
		return nil, err
	}
	summary := fmt.Sprintf("Saved %s v%d", v.Skill, v.Version)
	if v.Base != 0 && !d.Whole {
		summary += fmt.Sprintf(", made from v%d", v.Base)
	}
	summary += ". It is " + strings.Replace(v.State, action.VersionDraft, "a draft", 1)
	if v.State != action.VersionCurrent {
		summary += ": rehearse it, and then approve it"
	}
	return l.about(ctx, s, v, summary+".")
}
