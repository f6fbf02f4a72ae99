package action

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// LessonVerb records how a job is done, and turns that into a skill.
var LessonVerb = Define[LessonRequest, LessonResult](Verb{Name: "lesson",
	Summary: "Record a job as you or a person do it, read its digest, and draft a skill from it. " +
		"With last, saving needs no lesson: it makes a skill of the computer's last actions."})

// LessonRequest holds the arguments of [LessonVerb].
type LessonRequest struct {
	Action      string            `json:"action" arg:"required" enum:"start,note,pause,resume,finish,discard,get,draft,save,on,list,frame"`
	Lesson      string            `json:"lesson,omitempty" doc:"Its id. Default: the computer's latest"`
	Title       string            `json:"title,omitempty"`
	Goal        string            `json:"goal,omitempty"`
	Mode        string            `json:"mode,omitempty" enum:"ai,human" doc:"Who teaches. Both are recorded either way"`
	Video       bool              `json:"video,omitempty" doc:"Also film the screen"`
	Voice       bool              `json:"voice,omitempty" doc:"Not supported"`
	Text        string            `json:"text,omitempty" doc:"Of a note"`
	Screenshot  bool              `json:"screenshot,omitempty" doc:"Keep a keyframe with the note"`
	Name        string            `json:"name,omitempty" doc:"The skill to make or improve"`
	Description string            `json:"description,omitempty" doc:"The skill's: what it does, and when to use it"`
	Inputs      Values            `json:"inputs,omitempty" doc:"{NAME: a value that was used}, to become inputs. Default: each field, list and check box that was set"`
	Fixed       []string          `json:"fixed,omitempty" doc:"Of the inputs that the digest offers, those to keep as they were typed"`
	Rename      map[string]string `json:"rename,omitempty" doc:"{OLD: NEW} names for the inputs that the digest offers"`
	NoInputs    bool              `json:"no_inputs,omitempty" doc:"Keep every value as it was typed"`
	Last        int               `json:"last,omitempty" doc:"For save: how many actions"`
	Frame       int               `json:"frame,omitempty" doc:"The number of a keyframe"`
	Status      string            `json:"status,omitempty" enum:"recording,paused,processing,ready,failed,discarded" doc:"For list"`
	Offset      int               `json:"offset,omitempty" doc:"For get and list: go on with one that was cut"`
	On
}

// lessonArguments holds what each action takes. * marks what it needs.
var lessonArguments = map[string]string{
	"start":   "title goal description mode video voice name",
	"note":    "lesson text* screenshot",
	"pause":   "lesson",
	"resume":  "lesson",
	"finish":  "lesson",
	"discard": "lesson",
	"get":     "lesson offset",
	"draft":   "lesson name description inputs fixed rename no_inputs",
	"save":    "name* last* description inputs fixed rename no_inputs",
	"on":      "",
	"list":    "status offset",
	"frame":   "lesson frame*",
}

// LessonArguments lists the arguments that an action takes besides computer. Those that it needs end in *.
func LessonArguments(action string) []string { return strings.Fields(lessonArguments[action]) }

// MaxLessonSteps bounds what one lesson records, and what save looks back over.
const MaxLessonSteps = 2000

// Validate implements [Request]. It puts the names in their usual form.
func (r *LessonRequest) Validate() error {
	r.Lesson, r.Title, r.Text = strings.ToLower(strings.TrimSpace(r.Lesson)), strings.Join(strings.Fields(r.Title), " "), strings.TrimSpace(r.Text)
	if r.Voice {
		return Errorf(Unsupported, "no lesson was started: Cubicle records no voice, since it has no microphone and no speech recognition").
			Then("start it without voice, and add what you would say as notes")
	}
	if err := cmp.Or(FoldSkillName(&r.Name), checkArguments(r, r.Action, LessonArguments(r.Action))); err != nil {
		return err
	}
	if count(r.NoInputs, len(r.Inputs) > 0, len(r.Fixed) > 0) > 1 {
		return Errorf(Invalid, "inputs, fixed and no_inputs do not go together").Then("give one of them")
	}
	for _, name := range slices.Sorted(maps.Keys(r.Inputs)) {
		switch r.Inputs[name].(type) {
		case string, json.Number:
		default:
			return Errorf(Invalid, "inputs.%s is not a text", Shorten(name, 40)).Then(`give the value as it was used, as in {"customer": "Ada"}`)
		}
	}
	return cmp.Or(lengthBetween("title", r.Title, 0, 200), lengthBetween("goal", r.Goal, 0, maxNoteCharacters),
		lengthBetween("text", r.Text, 0, maxNoteCharacters), lengthBetween("description", r.Description, 0, 1024),
		between("last", r.Last, 0, MaxLessonSteps), between("frame", r.Frame, 0, 1<<30), between("offset", r.Offset, 0, 1<<30))
}
