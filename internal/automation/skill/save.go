package skill

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// Draft is a version to be saved. What it leaves out is kept from its base.
type Draft struct {
	// Name may be left to the front matter of SkillMD.
	Name string
	// Base is the version that it starts from. The default is the latest that was not rejected.
	Base int
	// Whole keeps nothing of the base.
	Whole bool
	// SkillMD is a whole SKILL.md. Description and Instructions each replace that part of one.
	SkillMD, Description, Instructions string
	// Spec replaces the whole spec. Edit, if set, then changes it.
	Spec *action.Spec
	Edit func(*action.Spec) error
	// Files are added, replaced or deleted by their paths.
	Files []action.SkillFile
	// State is draft, proposed or current, which counts as a forced approval. By default
	// a skill's first version is current, unless the actor may not force, and a later one is proposed.
	State string
	// Source is one of action's Source constants. Lesson and Run are the ids of what it came from.
	Source, Lesson, Run, Note string
}

// Save checks a draft, and stores it as a skill's next version. It makes the skill if need be.
// It does not pass the gate, so its caller must be serving a change that has.
func (l *Library) Save(ctx context.Context, actor action.Actor, d Draft) (*action.SkillVersion, error) {
	page, err := readPage(d.SkillMD)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(d.Name, page.get("name"))
	if err := action.FoldSkillName(&name); err != nil || name == "" {
		return nil, cmp.Or(err, error(action.Errorf(action.Invalid, "the skill has no name").Then("give name, or put it into the front matter of SKILL.md")))
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	base := &action.SkillContent{Spec: &action.Spec{}}
	s, err := l.Record(ctx, name)
	switch {
	case action.Is(err, action.NotFound) && d.Base == 0:
		s, err = &Record{Name: name}, nil
	case err == nil && s.Archived:
		err = errArchived(name)
	case err == nil:
		d.Base = cmp.Or(d.Base, s.Latest())
		if !d.Whole {
			base, err = l.content(ctx, name, d.Base)
		}
	}
	if err != nil {
		return nil, err
	}
	content, files, err := l.compose(ctx, name, base, d)
	if err != nil {
		return nil, err
	}
	s.Versions = append(s.Versions, action.SkillVersion{Skill: name, Version: len(s.Versions) + 1, State: action.VersionProposed, Source: d.Source,
		Base: d.Base, Note: l.Scrubbed(d.Note), Lesson: d.Lesson, Run: d.Run, Author: actor.Name, Created: Now()})
	v := &s.Versions[len(s.Versions)-1]
	switch {
	case d.State == action.VersionDraft:
		v.State = d.State
	case d.State == action.VersionCurrent, d.State == "" && v.Version == 1 && l.mayForce(actor):
		err = l.makeCurrent(s, v, actor, true, "")
	}
	if err == nil {
		err = l.put(ctx, s, content, files)
	}
	if err != nil {
		return nil, err
	}
	return v, nil
}

// compose returns a draft's content, and the data of its new files by digest.
func (l *Library) compose(ctx context.Context, name string, base *action.SkillContent, d Draft) (_ *action.SkillContent, files map[string][]byte, err error) {
	c := &action.SkillContent{Spec: Clone(cmp.Or(d.Spec, base.Spec))}
	if c.SkillMD, err = writePage(cmp.Or(d.SkillMD, base.SkillMD), name, d.Description, d.Instructions); err != nil {
		return nil, nil, err
	}
	if d.Edit != nil {
		if err := d.Edit(c.Spec); err != nil {
			return nil, nil, err
		}
	}
	// This gives steps that were built in code the types that JSON would.
	c.Spec = Clone(c.Spec)
	if err := l.checkSpec(ctx, name, c.Spec); err != nil {
		return nil, nil, err
	}
	if c.Files, files, err = mergeFiles(base.Files, d.Files); err != nil {
		return nil, nil, err
	}
	texts := []any{Clone(c)}
	for _, data := range files {
		texts = append(texts, string(data))
	}
	if names := l.Scrub(&texts); len(names) > 0 {
		return nil, nil, action.Errorf(action.Invalid, "nothing was saved: the skill holds the value of the secret %s", strings.Join(names, ", ")).
			Then("name it, with secret in a type step or secrets in an exec")
	}
	return c, files, nil
}

func (l *Library) checkSpec(ctx context.Context, name string, spec *action.Spec) error {
	spec.Schema = action.SpecSchema
	size := len(action.JSON(spec))
	if size > maxSpecBytes {
		return action.Errorf(action.LimitExceeded, "the spec takes %d bytes, over the limit of %d", size, maxSpecBytes).Then("move its data into files")
	}
	if err := checkEnvironment(spec); err != nil {
		return err
	}
	return steps.CheckSpec(ctx, l.Limits, l.Find, name, spec)
}

// ProposeFix saves a version in which some procedures of one version have other steps.
// If a version with that content exists, it returns that one, or nil if it was rejected.
func (l *Library) ProposeFix(ctx context.Context, actor action.Actor, run string, fixes []steps.Fix) (*action.SkillVersion, error) {
	name, version, mended := fixes[0].Skill, fixes[0].Version, map[string][]action.Step{}
	for _, fix := range fixes {
		mended[fix.Procedure] = fix.Steps
	}
	s, err := l.Record(ctx, name)
	if err != nil {
		return nil, err
	}
	want, err := l.content(ctx, name, version)
	if err != nil {
		return nil, err
	}
	for procedure, p := range want.Spec.Procedures {
		if mended[procedure] != nil {
			p.Steps = mended[procedure]
			want.Spec.Procedures[procedure] = p
		}
	}
	wanted := action.JSON(Clone(want))
	for _, v := range s.Versions[version-1:] {
		other, err := l.content(ctx, name, v.Version)
		switch {
		case err != nil:
			return nil, err
		case action.JSON(other) != wanted:
		case v.Version == version || v.State == action.VersionRejected:
			return nil, nil
		default:
			return &v, nil
		}
	}
	note := "Mends the steps of " + strings.Join(slices.Sorted(maps.Keys(mended)), ", ") + "."
	return l.Save(ctx, actor, Draft{Name: name, Base: version, Spec: want.Spec, State: action.VersionProposed, Source: action.SourceFix, Run: run, Note: note})
}
