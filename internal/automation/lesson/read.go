package lesson

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// find returns the lesson that a request names, or else its computer's latest.
func (l *Lessons) find(ctx context.Context, call *action.Call, r *action.LessonRequest) (*record, error) {
	if r.Lesson != "" {
		found, err := l.record(ctx, r.Lesson)
		if err == nil && !call.Actor.Reaches(found.Computer) {
			return nil, noLesson(r.Lesson)
		}
		return found, err
	}
	all, err := l.records(ctx)
	if err != nil {
		return nil, err
	}
	computer := action.ComputerOf(r)
	if i := slices.IndexFunc(all, func(r *record) bool { return r.Computer == computer }); i >= 0 {
		return all[i], nil
	}
	return nil, action.Errorf(action.NotFound, "computer %s has had no lesson", computer).Then("start one, or give lesson")
}

func (l *Lessons) on(ctx context.Context, _ *action.Call, request *action.LessonRequest) (*action.LessonResult, error) {
	computer := action.ComputerOf(request)
	rec := l.recorderOn(computer)
	if rec == nil {
		return &action.LessonResult{Summary: fmt.Sprintf("No lesson is under way on computer %s.", computer)}, nil
	}
	r, err := l.record(ctx, rec.id)
	if err != nil {
		return nil, err
	}
	return &action.LessonResult{Lesson: &r.Lesson}, nil
}

func (l *Lessons) list(ctx context.Context, call *action.Call, r *action.LessonRequest) (*action.LessonResult, error) {
	all, err := l.records(ctx)
	l.annotate(ctx, all...)
	all = slices.DeleteFunc(all, func(found *record) bool {
		return r.Status != found.Status && (r.Status != "" || found.Status == action.LessonDiscarded) ||
			r.Computer != "" && found.Computer != r.Computer || !call.Actor.Reaches(found.Computer)
	})
	result, room := &action.LessonResult{}, l.opts.Limits.TextBytes(call.Budget)-100
	for i := r.Offset; i < len(all); i++ {
		room -= len(all[i].Text()) + 1
		if room < 0 {
			result.Summary = fmt.Sprintf("[Older ones follow: list them with offset=%d]", i)
			break
		}
		result.Lessons = append(result.Lessons, all[i].Lesson)
	}
	if len(result.Lessons) == 0 {
		result.Summary = "There are no such lessons."
	}
	return result, err
}

func (l *Lessons) get(ctx context.Context, call *action.Call, r *record, request *action.LessonRequest) (*action.LessonResult, error) {
	result := &action.LessonResult{Lesson: &r.Lesson}
	if r.Status == action.LessonDiscarded {
		return result, nil
	}
	moments, err := l.moments(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	l.annotate(ctx, r)
	moments = tidy(moments)
	// The steps shown have the values that were typed, and the inputs are only offered.
	literal := compose(r, moments, nil)
	result.Digest = &action.Digest{
		Steps:    []action.DigestStep{},
		Frame:    r.FirstFrame,
		Changes:  r.Changes,
		Inputs:   map[string]string{},
		Warnings: slices.Concat(r.Warnings, literal.warnings),
	}
	for _, in := range typedInputs(moments) {
		result.Digest.Inputs[in.name] = in.value
	}
	if r.Goal != "" {
		result.Summary = "Goal: " + action.Quote(r.Goal)
	}
	if len(r.Videos) > 0 {
		result.Summary = strings.TrimSpace(result.Summary + "\nVideo, in the computer: " + strings.Join(r.Videos, ", "))
	}
	switch {
	case r.Status == action.LessonProcessing:
		result.Next = "What changed on the computer is still being worked out. Get the lesson again in a moment."
	case r.Status == action.LessonReady && r.Version == 0:
		result.Next = "Draft a skill from it, or write one and save it with this lesson's id."
	}
	result.Digest.Steps, result.Digest.Next = fitting(literal.digest, request.Offset, l.opts.Limits.TextBytes(call.Budget)-len(result.Text())-100)
	return result, nil
}

func (l *Lessons) showFrame(ctx context.Context, call *action.Call, r *action.LessonRequest) (*action.Reply, error) {
	found, err := l.find(ctx, call, r)
	if err != nil {
		return nil, err
	}
	image, err := l.frame(ctx, found.ID, r.Frame)
	return &action.Reply{Result: &action.LessonResult{Lesson: &found.Lesson}, Image: image}, err
}

// fitting returns the steps from an offset that there is room for, and the offset of the rest.
func fitting(all []action.DigestStep, offset, room int) (some []action.DigestStep, next int) {
	some = []action.DigestStep{}
	for i := offset; i < len(all); i++ {
		s := all[i]
		if len(s.Text()) > room && len(some) == 0 { // It is in the draft.
			s.Step = nil
		}
		room -= len(s.Text()) + 1
		if room < 0 && len(some) > 0 {
			return some, i
		}
		some = append(some, s)
	}
	return some, 0
}

// Inbox lists the lessons that are ready, and that no skill has been made of.
func (l *Lessons) Inbox(ctx context.Context, actor action.Actor) (items []action.InboxItem, err error) {
	l.sweep(ctx)
	all, err := l.records(ctx)
	l.annotate(ctx, all...)
	for _, r := range all {
		if r.Status == action.LessonReady && r.Version == 0 && actor.Reaches(r.Computer) {
			items = append(items, action.InboxItem{Kind: action.InboxLessonReady, Lesson: r.ID, Skill: r.Skill, Computer: r.Computer, Time: r.Ended,
				Title: fmt.Sprintf("Lesson %s, %s, is ready", r.ID, action.Quote(r.Title)), Next: "get the lesson, then draft a skill from it or discard it"})
		}
	}
	return items, err
}

// annotate tells each lesson of the latest version that was made from it.
func (l *Lessons) annotate(ctx context.Context, all ...*record) {
	made, _ := l.opts.Skills.FromLesson(ctx) // Lessons can be read while skills cannot.
	for _, r := range all {
		if latest, ok := made[r.ID]; ok {
			r.Skill, r.Version = latest.Skill, latest.Version
		}
	}
}
