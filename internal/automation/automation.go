// Package automation joins steps, skills, runs and lessons, each of which knows only those made before it.
package automation

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/lesson"
	"github.com/cubicle-computer/cubicle/internal/automation/run"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/journal"
	"github.com/cubicle-computer/cubicle/internal/policy/secret"
	"github.com/cubicle-computer/cubicle/internal/screenshare"
)

// Computers is the fleet.
type Computers interface {
	lesson.Computers
	// LetGo releases a computer's keys and buttons. It must work when the gate refuses everything.
	LetGo(ctx context.Context, computer string)
}

// Options are the rules and the neighbours of an [Automation].
type Options struct {
	Home   string
	Limits action.Limits
	// OperatorForces keeps agents from making a version current that has passed no rehearsal.
	OperatorForces bool
	// Do takes every call that is made on someone's behalf through the gate.
	Do        action.Handler
	Jobs      *dispatch.Jobs
	Events    *dispatch.Events
	Vault     *secret.Vault
	Computers Computers
	Screens   *screenshare.Screens
	Journal   *journal.Journal
	// Record adds an entry to the journal.
	Record func(*action.Entry)
}

// Automation holds the steps, skills, runs and lessons of one home.
type Automation struct {
	skills  *skill.Library
	steps   *steps.Runner
	lessons *lesson.Lessons
	runs    *run.Runs
}

// Open opens them all. If a database is damaged, only the calls that need it fail.
func Open(ctx context.Context, o Options) *Automation {
	a := &Automation{}
	a.skills = skill.Open(ctx, skill.Options{
		Home:           o.Home,
		Do:             o.Do,
		Events:         o.Events,
		Limits:         o.Limits,
		OperatorForces: o.OperatorForces,
		Scrub:          o.Vault.Scrub,
	})
	a.steps = &steps.Runner{Do: o.Do, Jobs: o.Jobs, LetGo: o.Computers.LetGo, Limits: o.Limits, Skills: a.skills.Find, Record: o.Record}
	a.lessons = lesson.Open(ctx, lesson.Options{
		Options:   a.skills.Options,
		Jobs:      o.Jobs,
		Computers: o.Computers,
		Screens:   o.Screens,
		Journal:   o.Journal,
		Skills:    a.skills,
	})
	a.runs = run.Open(ctx, run.Options{Jobs: o.Jobs, Skills: a.skills, Steps: a.steps, Lessons: a.lessons})
	return a
}

// Register gives the mux their handlers.
func (a *Automation) Register(mux *dispatch.Mux) {
	a.skills.Register(mux)
	a.steps.Register(mux)
	a.lessons.Register(mux)
	a.runs.Register(mux)
	a.skills.Handle(mux, a.inbox, "skill.inbox")
}

// Record is the [dispatch.Middleware] by which lessons hear of calls. It belongs behind the gate, and before secrets are filled in.
func (a *Automation) Record(next action.Handler) action.Handler { return a.lessons.Record(next) }

// Start takes up the lessons and runs that an earlier daemon left. The mux must have been started.
func (a *Automation) Start(ctx context.Context) {
	a.lessons.Resume(ctx)
	a.runs.Start(ctx)
}

// Interrupt stops all runs at once. Those with a step under way then need help.
func (a *Automation) Interrupt() { a.runs.Interrupt() }

// Close gives the steps under way a moment to finish, and closes the databases. No call may be under way.
func (a *Automation) Close() error {
	a.runs.Close()
	return errors.Join(a.lessons.Close(), a.skills.Close())
}

// inbox is worked out from how things stand, so an item goes away when its cause does.
func (a *Automation) inbox(ctx context.Context, call *action.Call, _ *action.SkillRequest) (*action.SkillResult, error) {
	versions, err := a.skills.Inbox(ctx, call.Actor)
	if err != nil {
		return nil, err
	}
	result := &action.SkillResult{}
	lessons, err := a.lessons.Inbox(ctx, call.Actor)
	if err != nil {
		result.Summary = "Lessons are left out: " + action.AsError(err).Message + "."
	}

	rest := slices.Concat(lessons, versions)
	slices.SortStableFunc(rest, func(a, b action.InboxItem) int { return b.Time.Compare(a.Time) })
	result.Inbox = slices.Concat(a.runs.Inbox(call.Actor), rest)
	if len(result.Inbox) == 0 {
		result.Summary = strings.TrimSpace("Nothing waits. " + result.Summary)
	}
	return result, nil
}
