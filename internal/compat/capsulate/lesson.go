package capsulate

import (
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type lesson struct {
	Action      string `json:"action" arg:"required" enum:"start,note,pause,resume,finish,discard,get,draft,on,list"`
	Lesson      string `json:"lessonId,omitempty"`
	Session     string `json:"sessionId,omitempty" doc:"For start and on"`
	Title       string `json:"title,omitempty"`
	Goal        string `json:"goal,omitempty"`
	Mode        string `json:"mode,omitempty" enum:"ai,human" doc:"Who teaches. Default ai"`
	Video       bool   `json:"video,omitempty" doc:"Also film the screen, into the videos folder of the capsule's workspace"`
	Voice       bool   `json:"voice,omitempty" doc:"Not supported: use notes"`
	Skill       string `json:"skill,omitempty" doc:"The skill to improve, or to draft"`
	Text        string `json:"text,omitempty" doc:"Of a note"`
	Screenshot  bool   `json:"screenshot,omitempty" doc:"Keep a keyframe with the note"`
	Description string `json:"description,omitempty" doc:"Of the drafted skill"`
	Status      string `json:"status,omitempty" doc:"For list: recording, paused, processing, ready, failed or discarded"`
}

func (o *lesson) Plan(action.After) (*alias.Plan, error) {
	switch ofCapsule := o.Action == "start" || o.Action == "on"; {
	case ofCapsule && o.Session == "":
		return nil, action.Errorf(action.Invalid, "%s needs sessionId", o.Action).Then(`give one from capsulate_launch or capsulate_list, or "default"`)
	case !ofCapsule && o.Action != "list" && o.Lesson+o.Session == "":
		return nil, action.Errorf(action.Invalid, "%s needs lessonId", o.Action).Then("give the one that start returned; list shows them")
	}
	// The original ignores what an action has no use for.
	takes := func(name string) bool {
		return slices.ContainsFunc(action.LessonArguments(o.Action), func(a string) bool { return a == name || a == name+"*" })
	}
	text := func(name, value string) string { return map[bool]string{true: value}[takes(name)] }
	r := &action.LessonRequest{Action: o.Action, On: action.On{Computer: o.Session}, Lesson: text("lesson", o.Lesson), Title: text("title", o.Title),
		Goal: text("goal", o.Goal), Mode: text("mode", o.Mode), Name: text("name", o.Skill), Text: text("text", o.Text),
		Description: text("description", o.Description), Status: text("status", o.Status),
		Video: o.Video && takes("video"), Voice: o.Voice && takes("voice"), Screenshot: o.Screenshot && takes("screenshot")}
	return alias.Single(r, func(result *action.LessonResult) any {
		switch {
		case o.Action == "list":
			return alias.Each(result.Lessons, lessonOf)
		case result.Lesson == nil:
			return alias.Object{"lesson": nil}
		case result.Version != nil:
			return alias.Object{"skill": result.Version.Skill, "version": result.Version.Version, "state": result.Version.State,
				"inputs": result.Digest.Inputs, "warnings": append([]string{}, result.Digest.Warnings...), "next": result.Next}
		case result.Digest != nil:
			return result.Text()
		}
		value := lessonOf(*result.Lesson)
		if result.Next != "" {
			value["next"] = result.Next
		}
		return value
	}), nil
}

func lessonOf(l action.Lesson) alias.Object {
	return alias.Object{"lessonId": l.ID, "sessionId": l.Computer, "title": l.Title, "mode": l.Mode, "status": l.Status, "startedAt": l.Started}
}
