package lesson

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// environment describes a computer, once the action start or status has been called on it.
func (l *Lessons) environment(ctx context.Context, call *action.Call, computer, how string) (action.Environment, error) {
	request := &action.ComputerRequest{Action: how, On: action.On{Computer: computer}}
	reply, err := l.opts.Do(ctx, &action.Call{Verb: action.ComputerVerb, Request: request, Actor: call.Actor, Budget: call.Budget, Progress: call.Progress})
	if err != nil {
		return action.Environment{}, err
	}
	found := reply.Result.(*action.ComputerResult).Computers
	if len(found) != 1 || !l.opts.Computers.Runs(computer) {
		return action.Environment{}, action.Errorf(action.NotReady, "computer %s is not running yet: %s", computer, reply.Text()).
			Then("wait for it, then call again")
	}
	return action.Environment{Image: found[0].Template, Screen: found[0].Screen}, nil
}

func (l *Lessons) start(ctx context.Context, call *action.Call, r *action.LessonRequest) (*action.LessonResult, error) {
	computer := action.ComputerOf(r)
	taken := func() error {
		if rec := l.recorderOn(computer); rec != nil {
			return action.Errorf(action.Exists, "lesson %s is under way on computer %s", rec.id, computer).Then("finish or discard that one first")
		}
		return nil
	}
	if err := cmp.Or(l.db.PingContext(ctx), taken()); err != nil {
		return nil, err
	}
	goal := l.opts.Scrubbed(cmp.Or(r.Goal, r.Description))
	lesson := &record{Films: r.Video, Lesson: action.Lesson{
		ID:       "lesson-" + strings.ToLower(rand.Text()[:8]),
		Computer: computer,
		Goal:     goal,
		Skill:    r.Name,
		Title:    cmp.Or(l.opts.Scrubbed(r.Title), action.Shorten(goal, 80), r.Name, "A job on "+computer),
		Mode:     cmp.Or(r.Mode, "ai"),
		Status:   action.LessonRecording,
		Author:   call.Actor.Name,
	}}
	var err error
	if lesson.Environment, err = l.environment(ctx, call, computer, "start"); err != nil {
		return nil, err
	}
	if lesson.Environment.Screen == "" && (r.Video || r.Mode == "human") {
		return nil, action.Errorf(action.Unsupported, "computer %s has no screen to film, or for a person to teach on", computer).
			Then("use a computer with template=desktop")
	}
	if lesson.Born, err = l.opts.Computers.Born(computer); err != nil {
		return nil, err
	}
	stock, err := l.opts.Computers.TakeStock(ctx, computer)
	if err != nil {
		lesson.Warnings = append(lesson.Warnings, notCompared(err))
	}
	result := &action.LessonResult{
		Lesson: &lesson.Lesson,
		Next:   "Do the job now, and add notes of what you learn. Then finish the lesson. Type a password only as a secret.",
	}
	if r.Mode == "human" {
		result.Next = "The person teaches on the shared screen, with a console link. Nothing is recorded during a hand-off. Finish the lesson when they are done."
	}
	if r.Mode == "human" && call.Actor.Person == "" && !l.opts.Screens.HandedOff(computer) {
		// A screen that the agent has just used would not take their input. If it is not the agent's, there is nothing to let go of.
		_, _ = l.call(ctx, action.Actor{Name: call.Actor.Name}, &action.ConsoleRequest{Action: "release", On: r.On})
	}
	lesson.FirstFrame = (&recorder{Lessons: l, id: lesson.ID, computer: computer}).keyframe(ctx)

	l.changing.Lock()
	defer l.changing.Unlock()
	if err = taken(); err == nil {
		err = l.startFilm(ctx, call.Actor, lesson)
	}
	lesson.Started = time.Now()
	if err == nil {
		err = l.put(lesson)
	}
	if err == nil {
		err = l.write("UPDATE lessons SET stock = ? WHERE id = ?", stock, lesson.ID)
	}
	if err != nil {
		return nil, cmp.Or(err, l.forget(context.WithoutCancel(ctx), lesson.ID))
	}
	l.attach(lesson)
	return result, nil
}

func notCompared(err error) string {
	return "What changed on the computer is not known: " + action.AsError(err).Message + "."
}

// startFilm starts the next video of a lesson that is filmed.
func (l *Lessons) startFilm(ctx context.Context, actor action.Actor, r *record) error {
	if !r.Films {
		return nil
	}
	path := fmt.Sprintf("videos/%s-%d.webm", r.ID, len(r.Videos)+1)
	reply, err := l.call(ctx, actor, &action.ConsoleRequest{Action: "record", Mode: "start", Path: path, On: action.On{Computer: r.Computer}})
	if err == nil {
		r.Videos = append(r.Videos, reply.Result.(*action.ConsoleResult).Path)
	}
	return err
}

// stopFilm only warns of a failure, since a recording must stop whatever becomes of its video.
func (l *Lessons) stopFilm(ctx context.Context, actor action.Actor, r *record) {
	if !r.Films || !l.opts.Computers.Runs(r.Computer) {
		return
	}
	_, err := l.call(ctx, actor, &action.ConsoleRequest{Action: "record", Mode: "stop", On: action.On{Computer: r.Computer}})
	if err != nil && !action.Is(err, action.NotFound) { // It may have ended with the daemon, or with the computer.
		r.Warnings = append(r.Warnings, "The video was not stopped: "+action.AsError(err).Message+".")
	}
}

// recorderOf returns the recorder of a lesson that is under way.
func (l *Lessons) recorderOf(r *record) (*recorder, error) {
	if rec := l.recorderOn(r.Computer); rec != nil && rec.id == r.ID {
		return rec, nil
	}
	return nil, ended(r)
}

func ended(r *record) error {
	return action.Errorf(action.Invalid, "lesson %s is %s, and records no more", r.ID, r.Status).Then("start another")
}

func (l *Lessons) note(ctx context.Context, call *action.Call, r *record, request *action.LessonRequest) (*action.LessonResult, error) {
	rec, err := l.recorderOf(r)
	if err != nil {
		return nil, err
	}
	m := &moment{Time: time.Now(), By: byAgent, Note: l.opts.Scrubbed(request.Text)}
	if call.Actor.Person != "" {
		m.By = byPerson
	}
	rec.mu.Lock()
	defer rec.mu.Unlock()
	if rec.count >= 2*action.MaxLessonSteps {
		return nil, action.Errorf(action.LimitExceeded, "lesson %s is full", r.ID).Then("finish it")
	}
	rec.endTyping()
	if request.Screenshot {
		m.Frame = rec.keyframe(ctx)
	}
	rec.add(m, false)
	return &action.LessonResult{Lesson: &r.Lesson, Summary: "Noted."}, nil
}

func (l *Lessons) pause(ctx context.Context, call *action.Call, r *record, _ *action.LessonRequest) (*action.LessonResult, error) {
	rec, err := l.recorderOf(r)
	if err != nil {
		return nil, err
	}
	rec.stop()
	return l.move(ctx, r.ID, action.LessonRecording, func(r *record) error {
		r.Status = action.LessonPaused
		l.stopFilm(ctx, call.Actor, r)
		return nil
	})
}

func (l *Lessons) resume(ctx context.Context, call *action.Call, r *record, _ *action.LessonRequest) (*action.LessonResult, error) {
	rec, err := l.recorderOf(r)
	if err != nil {
		return nil, err
	}
	wasPaused := false
	result, err := l.move(ctx, r.ID, action.LessonPaused, func(r *record) error {
		wasPaused = true
		r.Status, r.Problem = action.LessonRecording, ""
		return l.startFilm(ctx, call.Actor, r)
	})
	if err == nil && wasPaused {
		rec.begin()
	}
	return result, err
}

// move alters a lesson that is under way, if it is in the state from.
func (l *Lessons) move(ctx context.Context, id, from string, alter func(*record) error) (*action.LessonResult, error) {
	r, err := l.change(ctx, id, func(r *record) error {
		switch {
		case !r.underWay():
			return ended(r)
		case r.Status != from:
			return nil
		}
		return alter(r)
	})
	if err != nil {
		return nil, err
	}
	return &action.LessonResult{Lesson: &r.Lesson}, nil
}
