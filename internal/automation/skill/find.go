package skill

import (
	"cmp"
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// Get returns a version with its content. Version 0 is the current one or, if there is none, the latest.
func (l *Library) Get(ctx context.Context, name string, version int) (*action.SkillVersion, *action.SkillContent, error) {
	s, err := l.Record(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	v, err := s.version(cmp.Or(version, s.Current(), s.Latest()))
	if err != nil {
		return nil, nil, err
	}
	content, err := l.content(ctx, name, v.Version)
	if err != nil {
		return nil, nil, err
	}
	page, err := readPage(content.SkillMD)
	content.Instructions = page.body
	return v, content, err
}

// FromLesson returns the latest version that was saved with a lesson's id, by that id.
func (l *Library) FromLesson(ctx context.Context) (map[string]action.SkillVersion, error) {
	all, err := l.Records(ctx)
	found := map[string]action.SkillVersion{}
	for _, s := range all {
		for _, v := range s.Versions {
			if v.Lesson != "" && v.Created.After(found[v.Lesson].Created) {
				found[v.Lesson] = v
			}
		}
	}
	return found, err
}

// Find implements [steps.Skills].
func (l *Library) Find(ctx context.Context, name string, version int) (*steps.Skill, error) {
	s, err := l.Record(ctx, name)
	switch {
	case err != nil:
		return nil, err
	case version == 0 && s.Archived:
		return nil, errArchived(name)
	case version == 0 && s.Current() == 0:
		return nil, action.Errorf(action.NotFound, "%s has no current version", name).Then("rehearse and approve version %d, or give version", s.Latest())
	}
	version = cmp.Or(version, s.Current())
	content, err := l.content(ctx, name, version)
	if err != nil {
		return nil, err
	}
	return &steps.Skill{Name: name, Version: version, Spec: content.Spec,
		Files: func(ctx context.Context) ([]action.SkillFile, error) { return l.withData(ctx, content.Files) }}, nil
}

// FindInUse is [Library.Find], but it refuses every version of an archived skill.
func (l *Library) FindInUse(ctx context.Context, name string, version int) (*steps.Skill, error) {
	s, err := l.Record(ctx, name)
	if err == nil && s.Archived {
		return nil, errArchived(name)
	}
	return l.Find(ctx, name, version)
}

func errArchived(name string) error {
	return action.Errorf(action.NotFound, "%s is archived", name).Then("unarchive it first")
}
