package action

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// The states of a [SkillVersion].
const (
	VersionDraft    = "draft"
	VersionProposed = "proposed"
	VersionCurrent  = "current"
	VersionOld      = "old"
	VersionRejected = "rejected"
)

// The sources of a [SkillVersion].
const (
	SourceAI          = "ai"
	SourceLesson      = "lesson"
	SourceEdit        = "edit"
	SourceFix         = "fix"
	SourceImport      = "import"
	SourceEnvironment = "environment"
)

// The kinds of [InboxItem].
const (
	InboxNeedsInput      = "run_needs_input"
	InboxNeedsHelp       = "run_needs_help"
	InboxProposed        = "version_proposed"
	InboxLessonReady     = "lesson_ready"
	InboxRehearsalFailed = "rehearsal_failed"
	InboxDrift           = "fingerprint_drift"
)

// Skill describes a skill by its current version or, if it has none, by its latest.
type Skill struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Kind        string   `json:"kind"`
	Apps        []string `json:"apps,omitempty"`
	Procedures  []string `json:"procedures,omitempty"`
	// Current is 0 until a version is approved.
	Current int `json:"current,omitempty"`
	Latest  int `json:"latest"`
	// Proposed counts the versions that wait for approval.
	Proposed int       `json:"proposed,omitempty"`
	Archived bool      `json:"archived,omitempty"`
	Weekly   bool      `json:"weekly,omitempty"`
	Updated  time.Time `json:"updated"`
}

// Text is one line.
func (s Skill) Text() string {
	marks := []string{fmt.Sprintf("v%d", s.Current)}
	if s.Current == 0 {
		marks[0] = "no current version"
	}
	if s.Proposed > 0 {
		marks = append(marks, fmt.Sprintf("%d proposed", s.Proposed))
	}
	if s.Weekly {
		marks = append(marks, "weekly")
	}
	if s.Archived {
		marks = append(marks, "archived")
	}
	return fmt.Sprintf("%s (%s): %s", s.Name, strings.Join(marks, ", "), Shorten(strings.Join(strings.Fields(s.Description), " "), 240))
}

// SkillVersion describes one version. Its content never changes.
type SkillVersion struct {
	Skill   string `json:"skill"`
	Version int    `json:"version"`
	State   string `json:"state"`
	Source  string `json:"source"`
	// Base is the version that it was made from.
	Base    int       `json:"base,omitempty"`
	Note    string    `json:"note,omitempty"`
	Lesson  string    `json:"lesson,omitempty"`
	Run     string    `json:"run,omitempty"`
	Author  string    `json:"author"`
	Created time.Time `json:"created"`
	// Decision is the latest approval, rollback or rejection, and Rehearsal the latest that came to a verdict.
	Decision  *Decision  `json:"decision,omitempty"`
	Rehearsal *Rehearsal `json:"rehearsal,omitempty"`
	// Drift says which fingerprint did not match, the last time that they were tried.
	Drift string `json:"drift,omitempty"`
}

// Decision says who made a version current, or rejected it.
type Decision struct {
	By     string    `json:"by"`
	Time   time.Time `json:"time"`
	Forced bool      `json:"forced,omitempty"`
	Note   string    `json:"note,omitempty"`
}

// Rehearsal is the verdict of one.
type Rehearsal struct {
	Run     string    `json:"run"`
	Passed  bool      `json:"passed"`
	Time    time.Time `json:"time"`
	Problem string    `json:"problem,omitempty"`
}

// Text is one line.
func (v SkillVersion) Text() string {
	line := fmt.Sprintf("%s v%d: %s, from %s, by %s on %s", v.Skill, v.Version, v.State, v.Source, v.Author, v.Created.Local().Format("2006-01-02 15:04"))
	switch r := v.Rehearsal; {
	case r == nil:
	case r.Passed:
		line += ", rehearsal passed"
	default:
		line += ", rehearsal failed (" + r.Run + ")"
	}
	if v.Note != "" {
		line += ": " + Quote(Shorten(v.Note, 200))
	}
	return line
}

// SkillContent is what a version holds.
type SkillContent struct {
	SkillMD string `json:"skill_md,omitempty"`
	// Instructions is SkillMD without its front matter.
	Instructions string      `json:"instructions,omitempty"`
	Spec         *Spec       `json:"spec,omitempty"`
	Files        []SkillFile `json:"files,omitempty"`
	// Words says what each step does: those of a procedure under its name, and those of check number N, from 0, under "checks.N".
	Words map[string][]string `json:"words,omitempty"`
}

// Text gives the content with each step in words and as JSON.
func (c *SkillContent) Text() string {
	out := lines{}
	out.add(c.SkillMD)
	if c.Spec != nil {
		rest := *c.Spec
		rest.Schema, rest.Procedures, rest.Checks = 0, nil, nil
		if text := JSON(rest); text != "{}" {
			out.add("Spec: " + text)
		}
		list := func(title, description string, params map[string]Param, steps []Step) {
			if len(params) > 0 {
				description += " Params: " + JSON(params)
			}
			out.add(strings.TrimSpace(title + ": " + strings.TrimSpace(description)))
			for i, s := range steps {
				out.addf("  %d. %s\n     %s", i+1, Shorten(s.Words(), 160), s.Text())
			}
		}
		for _, name := range slices.Sorted(maps.Keys(c.Spec.Procedures)) {
			p := c.Spec.Procedures[name]
			list("Procedure "+name, p.Description, p.Params, p.Steps)
		}
		for _, check := range c.Spec.Checks {
			list("Check "+Quote(check.Name), check.Description, nil, check.Steps)
		}
	}
	for _, f := range c.Files {
		out.addf("File %s, %s", Quote(f.Path), Plural(f.Bytes, "byte"))
		out.add(f.Content)
	}
	return out.String()
}

// Text writes a step as JSON on one line, with its verb first.
func (s Step) Text() string {
	rest := maps.Clone(s)
	delete(rest, "do")
	if len(rest) == 0 {
		return JSON(s)
	}
	return `{"do":` + JSON(s["do"]) + "," + JSON(rest)[1:]
}

// InboxItem is something that waits for a person or an agent.
type InboxItem struct {
	Kind    string `json:"kind"`
	Skill   string `json:"skill,omitempty"`
	Version int    `json:"version,omitempty"`
	Run     string `json:"run,omitempty"`
	Lesson  string `json:"lesson,omitempty"`
	// Computer is the one that a run or a lesson is on.
	Computer string `json:"computer,omitempty"`
	// Title says what has happened, and Next what to do about it.
	Title string    `json:"title"`
	Next  string    `json:"next"`
	Time  time.Time `json:"time"`
}

// SkillResult holds what a [SkillVerb] call made or found.
type SkillResult struct {
	Summary  string         `json:"summary,omitempty"`
	Skills   []Skill        `json:"skills,omitempty"`
	Skill    *Skill         `json:"skill,omitempty"`
	Versions []SkillVersion `json:"versions,omitempty"`
	Version  *SkillVersion  `json:"version,omitempty"`
	Content  *SkillContent  `json:"content,omitempty"`
	Runs     []SkillRun     `json:"runs,omitempty"`
	Run      *SkillRun      `json:"run,omitempty"`
	Inbox    []InboxItem    `json:"inbox,omitempty"`
	// Zip is what an export without a path gives.
	Zip []byte `json:"zip_b64,omitempty"`
	// Table is a batch as CSV, for status with part=table.
	Table string `json:"table,omitempty"`
	// Page, if set, is as much of the text as the caller has room for.
	Page string `json:"page,omitempty"`
}

// Text implements [Result].
func (r *SkillResult) Text() string {
	if r.Page+r.Table != "" {
		return cmp.Or(r.Page, r.Table)
	}
	var out lines
	out.add(r.Summary)
	out.add(each(r.Skills, Skill.Text)...)
	out.add(each(r.Versions, SkillVersion.Text)...)
	if r.Content != nil && r.Version != nil {
		out.add(r.Version.Text())
		out.add(r.Content.Text())
	}
	for _, run := range r.Runs {
		out.add(run.Line())
	}
	out.add(textOf(r.Run))
	for _, item := range r.Inbox {
		out.addf("%s: %s\n  Next: %s", item.Kind, item.Title, item.Next)
	}
	return out.String()
}
