package capsulate

import (
	"cmp"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type skillFile struct {
	Path       string `json:"path" arg:"required"`
	Content    string `json:"content,omitempty"`
	ContentB64 string `json:"contentB64,omitempty"`
}

type skills struct {
	Action       string        `json:"action" arg:"required" enum:"list,get,save,versions,approve,reject,rollback,archive,unarchive,environment,rehearse,weekly"`
	Skill        string        `json:"skill,omitempty" doc:"Its name"`
	Query        string        `json:"query,omitempty"`
	Version      int           `json:"version,omitempty"`
	Part         string        `json:"part,omitempty" enum:"all,instructions,spec"`
	SkillMD      string        `json:"skillMd,omitempty" doc:"A whole SKILL.md, in place of name, description and instructions"`
	Name         string        `json:"name,omitempty"`
	Description  string        `json:"description,omitempty" doc:"What it does and when to use it, in up to 1024 characters"`
	Instructions string        `json:"instructions,omitempty" doc:"Markdown"`
	Spec         action.Values `json:"spec,omitempty"`
	Files        []skillFile   `json:"files,omitempty"`
	LessonID     string        `json:"lessonId,omitempty"`
	Note         string        `json:"note,omitempty"`
	State        string        `json:"state,omitempty" enum:"draft,proposed,current"`
	Force        bool          `json:"force,omitempty"`
	SessionID    string        `json:"sessionId,omitempty"`
	Setup        string        `json:"setup,omitempty" doc:"The procedure to run after each launch"`
	Keep         bool          `json:"keep,omitempty" doc:"The rehearsal's capsule"`
	On           *bool         `json:"on,omitempty" doc:"For weekly. Default true"`
}

func (o *skills) Plan(action.After) (*alias.Plan, error) {
	r := &action.SkillRequest{Action: o.Action, Name: cmp.Or(o.Skill, o.Name)}
	switch o.Action {
	case "list":
		r.Name, r.Query = "", o.Query
	case "get":
		r.Version, r.Part = o.Version, o.Part
	case "save":
		r.SkillMD, r.Description, r.Instructions, r.Spec, r.Dialect = o.SkillMD, o.Description, o.Instructions, o.Spec, "capsulate"
		r.Lesson, r.Note, r.State, r.Force = o.LessonID, o.Note, o.State, o.Force
		for _, f := range o.Files {
			r.Files = append(r.Files, action.SkillFile{Path: f.Path, Content: f.Content, Base64: f.ContentB64})
		}
	case "approve", "rollback", "reject":
		r.Version, r.Note, r.Force = o.Version, o.Note, o.Force && o.Action != "reject"
	case "environment":
		if o.SessionID == "" {
			return nil, action.Errorf(action.Invalid, "environment needs %s", sessionID).Then("give the capsule that is set up")
		}
		r.Computer, r.Version, r.Procedure, r.Note, r.State, r.Force = o.SessionID, o.Version, o.Setup, o.Note, o.State, o.Force
	case "rehearse":
		r.Computer, r.Version, r.Keep, r.Wait = o.SessionID, o.Version, o.Keep, new(action.Seconds(0))
	case "weekly":
		r.Off = o.On != nil && !*o.On
	}
	return alias.Single(r, o.shape), nil
}

func (o *skills) shape(r *action.SkillResult) any {
	switch o.Action {
	case "list":
		return alias.Each(r.Skills, skillOf)
	case "versions":
		return alias.Each(r.Versions, versionOf)
	case "rehearse":
		return runOf(*r.Run)
	}
	out := skillOf(*r.Skill)
	if r.Version != nil {
		v := versionOf(*r.Version)
		out["version"], out["state"], out["source"] = v.Version, v.State, v.Source
		if v.Rehearsal != nil {
			out["rehearsal"] = v.Rehearsal
		}
	}
	if r.Summary != "" {
		out["message"] = r.Summary
	}
	if c := r.Content; c != nil {
		out["files"] = alias.Each(c.Files, func(f action.SkillFile) alias.Object { return alias.Object{"path": f.Path, "size": f.Bytes} })
		if c.SkillMD != "" {
			out["instructions"] = c.Instructions
		}
		if c.Spec != nil {
			out["spec"] = c.Spec
		}
	}
	return out
}

func skillOf(s action.Skill) alias.Object {
	return alias.Object{"skill": s.Name, "name": s.Name, "description": s.Description, "kind": s.Kind, "procedures": append([]string{}, s.Procedures...),
		"currentVersion": alias.OrNull(s.Current), "latestVersion": s.Latest, "archived": s.Archived, "weekly": s.Weekly, "updatedAt": s.Updated}
}

type skillVersion struct {
	Version   int          `json:"version"`
	State     string       `json:"state"`
	Source    string       `json:"source"`
	Note      string       `json:"note,omitempty"`
	LessonID  string       `json:"lessonId,omitempty"`
	RunID     string       `json:"runId,omitempty"`
	Rehearsal alias.Object `json:"rehearsal,omitempty"`
	CreatedBy string       `json:"createdBy"`
	CreatedAt time.Time    `json:"createdAt"`
}

func versionOf(v action.SkillVersion) skillVersion {
	out := skillVersion{
		Version:   v.Version,
		State:     v.State,
		Source:    v.Source,
		Note:      v.Note,
		LessonID:  v.Lesson,
		RunID:     v.Run,
		CreatedBy: v.Author,
		CreatedAt: v.Created,
	}
	if r := v.Rehearsal; r != nil {
		out.Rehearsal = alias.Object{"runId": r.Run, "passed": r.Passed, "at": r.Time}
		if !r.Passed {
			out.Rehearsal["error"] = r.Problem
		}
	}
	return out
}

// withSkill plans a launch from a skill's environment.
func (o *launch) withSkill() (*alias.Plan, error) {
	if o.Snapshot != "" {
		return nil, action.Errorf(action.Invalid, "a skill has an environment of its own").Then("give one of skill and snapshot")
	}
	return o.plan(func(result *action.ComputerResult) any {
		made := struct {
			capsule
			Skill alias.Object `json:"skill"`
			Setup run          `json:"setup"`
		}{capsuleOf(result.Computers[0]), alias.Object{"name": result.Run.Skill, "version": result.Run.Version}, runOf(*result.Run)}
		if result.Run.Busy() {
			made.Status = statuses[action.StateStarting]
		}
		return made
	}), nil
}
