package action

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// The states of a [Lesson].
const (
	LessonRecording  = "recording"
	LessonPaused     = "paused"
	LessonProcessing = "processing"
	LessonReady      = "ready"
	LessonFailed     = "failed"
	LessonDiscarded  = "discarded"
)

// Lesson describes one.
type Lesson struct {
	ID       string    `json:"id"`
	Computer string    `json:"computer"`
	Title    string    `json:"title"`
	Goal     string    `json:"goal,omitempty"`
	Mode     string    `json:"mode"`
	Status   string    `json:"status"`
	Author   string    `json:"author"`
	Started  time.Time `json:"started"`
	Ended    time.Time `json:"ended,omitzero"`
	// Skill is the one that it is to improve or, once Version is set, the one that was made from it.
	Skill   string `json:"skill,omitempty"`
	Version int    `json:"version,omitempty"`
	// Videos are files in the computer, one for each stretch between pauses.
	Videos []string `json:"videos,omitempty"`
	// Problem says why it failed, or paused by itself.
	Problem string `json:"problem,omitempty"`
}

// Text is one line.
func (l Lesson) Text() string {
	line := fmt.Sprintf("Lesson %s (%s) on %s: %s", l.ID, l.Status, l.Computer, Quote(l.Title))
	if l.Version > 0 {
		line += fmt.Sprintf(", which became %s v%d", l.Skill, l.Version)
	}
	return line + ifSet(". %s", l.Problem)
}

// DigestStep is an action or a note.
type DigestStep struct {
	// Number counts the actions from 1. A note has none.
	Number int       `json:"number,omitempty"`
	Time   time.Time `json:"time"`
	// By is agent or person.
	By    string `json:"by"`
	Words string `json:"words"`
	// Then says what was seen to follow.
	Then string `json:"then,omitempty"`
	// Step does it again.
	Step Step `json:"step,omitempty"`
	// Masked says that what was typed was not recorded.
	Masked bool `json:"masked,omitempty"`
	// Frame is the number of the keyframe that shows its outcome.
	Frame int `json:"frame,omitempty"`
}

// Text gives the words, and under them the step if it is there.
func (s DigestStep) Text() string {
	if s.Number == 0 {
		return "Note: " + Quote(s.Words)
	}
	line := fmt.Sprintf("%d. %s", s.Number, s.Words)
	line += ifSet(" %s", s.Then)
	if s.Step != nil {
		line += "\n   " + JSON(s.Step)
	}
	return line
}

// Digest is what a lesson has recorded.
type Digest struct {
	Steps []DigestStep `json:"steps"`
	// Next is the offset of the steps that there was no room for.
	Next int `json:"next,omitempty"`
	// Frame is the keyframe from before the first step.
	Frame int `json:"frame,omitempty"`
	// Changes is set once the lesson has finished, if its computer's disk could be read.
	Changes *Diff `json:"changes,omitempty"`
	// Inputs are those that a draft gets unless it is told others, with the values that were typed.
	Inputs map[string]string `json:"inputs,omitempty"`
	// Warnings say where a replay may go wrong.
	Warnings []string `json:"warnings,omitempty"`
}

// Text describes the digest.
func (d *Digest) Text() string {
	var out lines
	out.add(each(d.Steps, DigestStep.Text)...)
	if d.Next > 0 {
		out.addf("[More steps follow: get them with offset=%d]", d.Next)
	}
	if d.Changes != nil {
		changes := Diff{Packages: d.Changes.Packages, Files: d.Changes.Files}
		if text := changes.Text(); text == "" {
			out.add("No file or package changed.")
		} else {
			out.add("What changed on the computer:\n" + indent(text))
		}
		if d.Changes.LeftOut > 0 {
			out.addf("  and %d more, caches and programs' own files among them", d.Changes.LeftOut)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Inputs)) {
		out.addf("Input %s = %s", name, Quote(Shorten(d.Inputs[name], 80)))
	}
	for _, warning := range d.Warnings {
		out.add("Mind: " + warning)
	}
	return out.String()
}

// LessonResult holds what a [LessonVerb] call made or found.
type LessonResult struct {
	Summary string   `json:"summary,omitempty"`
	Lesson  *Lesson  `json:"lesson,omitempty"`
	Lessons []Lesson `json:"lessons,omitempty"`
	Digest  *Digest  `json:"digest,omitempty"`
	// Version is what draft or save made.
	Version *SkillVersion `json:"version,omitempty"`
	// Next says what to do now.
	Next string `json:"next,omitempty"`
}

// Text implements [Result].
func (r *LessonResult) Text() string {
	var out lines
	out.add(textOf(r.Lesson))
	out.add(each(r.Lessons, Lesson.Text)...)
	out.add(r.Summary)
	out.add(textOf(r.Digest))
	out.add(r.Next)
	return out.String()
}
