package skill

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// describe also returns the content that the description is from.
func (l *Library) describe(ctx context.Context, s *Record) (*action.Skill, *action.SkillContent, error) {
	content, err := l.content(ctx, s.Name, cmp.Or(s.Current(), s.Latest()))
	if err != nil {
		return nil, nil, err
	}
	page, err := readPage(content.SkillMD)
	skill := &action.Skill{
		Name:        s.Name,
		Description: page.get("description"),
		Kind:        content.Spec.Kind,
		Procedures:  slices.Sorted(maps.Keys(content.Spec.Procedures)),
		Current:     s.Current(),
		Latest:      len(s.Versions),
		Archived:    s.Archived,
		Weekly:      s.Weekly != nil,
		Updated:     s.Updated,
	}
	if skill.Kind == "" {
		skill.Kind = map[bool]string{true: "tool", false: "way"}[len(skill.Procedures) > 0]
	}
	for _, app := range content.Spec.Apps {
		skill.Apps = append(skill.Apps, app.Name)
	}
	for _, v := range s.Versions {
		if v.State == action.VersionProposed {
			skill.Proposed++
		}
	}
	return skill, content, err
}

// about is the result of a call that is about one skill, and perhaps one of its versions.
func (l *Library) about(ctx context.Context, s *Record, v *action.SkillVersion, summary string) (*action.SkillResult, error) {
	skill, _, err := l.describe(ctx, s)
	return &action.SkillResult{Summary: summary, Skill: skill, Version: v}, err
}

func (l *Library) list(ctx context.Context, _ *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	all, err := l.Records(ctx)
	if err != nil {
		return nil, err
	}
	result, scores, asked := &action.SkillResult{}, map[string]int{}, words(r.Query)
	for _, s := range all {
		if s.Archived && !r.Archived {
			continue
		}
		skill, content, err := l.describe(ctx, s)
		if err != nil {
			return nil, err
		}
		if scores[s.Name] = score(asked, skill, content); scores[s.Name] > 0 || len(asked) == 0 {
			result.Skills = append(result.Skills, *skill)
		}
	}
	slices.SortStableFunc(result.Skills, func(a, b action.Skill) int { return scores[b.Name] - scores[a.Name] })
	switch {
	case len(result.Skills) > 0:
	case len(all) == 0:
		result.Summary = "There are no skills yet. Once you have worked a job out, save it as one; help says how."
	default:
		result.Summary = "No skill matches."
	}
	return result, nil
}

// fillers would make a query that is a whole sentence match every skill.
var fillers = strings.Fields("a an and as at by for from how i in into is it my of on or that the this to with")

func words(text string) []string {
	all := strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	if telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(fillers, word) }); len(telling) > 0 {
		return telling
	}
	return all
}

// score counts the words that a skill has, and most of all those in its name.
func score(asked []string, skill *action.Skill, content *action.SkillContent) (total int) {
	about := skill.Description + " " + strings.Join(slices.Concat(skill.Apps, skill.Procedures), " ")
	places := []string{content.SkillMD + action.JSON(content.Spec.Traps), about, skill.Name}
	for weight, place := range places {
		place = strings.ToLower(place)
		for _, word := range asked {
			if len(word) > 3 {
				word = strings.TrimSuffix(word, "s")
			}
			if strings.Contains(place, word) {
				total += 1 << weight
			}
		}
	}
	return total
}

func (l *Library) get(ctx context.Context, _ *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	s, err := l.Record(ctx, r.Name)
	if err != nil {
		return nil, err
	}
	v, content, err := l.Get(ctx, r.Name, r.Version)
	switch {
	case err != nil:
	case r.Path != "":
		content, err = l.oneFile(ctx, content, r.Path)
	case r.Part == "instructions":
		content.Spec = nil
	case r.Part == "spec":
		content.SkillMD, content.Instructions = "", ""
	}
	if err != nil {
		return nil, err
	}
	result, err := l.about(ctx, s, v, "")
	result.Content = content
	content.Words = wordsOf(content.Spec)
	return result, err
}

func wordsOf(spec *action.Spec) map[string][]string {
	if spec == nil {
		return nil
	}
	all := map[string][]string{}
	add := func(key string, steps []action.Step) {
		for _, step := range steps {
			all[key] = append(all[key], step.Words())
		}
	}
	for name, p := range spec.Procedures {
		add(name, p.Steps)
	}
	for i, check := range spec.Checks {
		add(fmt.Sprint("checks.", i), check.Steps)
	}
	return all
}

func (l *Library) oneFile(ctx context.Context, content *action.SkillContent, path string) (*action.SkillContent, error) {
	path, err := cleanPath(path)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(content.Files, func(f action.SkillFile) bool { return strings.EqualFold(f.Path, path) })
	if i < 0 {
		return nil, action.Errorf(action.NotFound, "the skill has no file %s", action.Quote(path)).Then("get without path lists them")
	}
	f := content.Files[i]
	data, err := l.fileData(ctx, f)
	if _, ok := asText(data); ok && utf8.Valid(data) {
		f.Content = string(data)
	} else {
		f.Base64 = base64.StdEncoding.EncodeToString(data)
	}
	return &action.SkillContent{Files: []action.SkillFile{f}}, err
}

func (l *Library) versions(ctx context.Context, _ *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	s, err := l.Record(ctx, r.Name)
	if err != nil {
		return nil, err
	}
	result, err := l.about(ctx, s, nil, "")
	result.Versions = slices.Clone(s.Versions)
	slices.Reverse(result.Versions)
	return result, err
}

// Paginate gives a result a page of its text, if the whole is too long for the caller or an offset is asked for.
func (l *Library) Paginate(result *action.SkillResult, offset int, budget action.Budget) {
	text, room := result.Text(), l.Limits.TextBytes(budget)-100
	if offset == 0 && len(text) <= room {
		return
	}
	rest := text[min(offset, len(text)):]
	if room = max(room-150, 200); len(rest) <= room {
		result.Page = cmp.Or(strings.ToValidUTF8(rest, ""), "[There is no more.]")
		return
	}
	end := strings.LastIndexByte(rest[:room], '\n') + 1
	if end < room/2 {
		for end = room; !utf8.RuneStart(rest[end]); end-- {
		}
	}
	more := fmt.Sprintf("call again with offset=%d", offset+end)
	if result.Run != nil {
		more = fmt.Sprintf("call status with offset=%d", offset+end)
	}
	result.Page = fmt.Sprintf("%s\n[%d more bytes: %s]", strings.ToValidUTF8(strings.TrimSuffix(rest[:end], "\n"), ""), len(rest)-end, more)
}
