// Package skill keeps skills in versions that never change.
package skill

import (
	"context"
	"database/sql"
	"path/filepath"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// Options are the rules and neighbours that a library shares with runs and lessons.
type Options struct {
	Home string
	// Do takes every call that is made on someone's behalf through the gate.
	Do     action.Handler
	Events *dispatch.Events
	Limits action.Limits
	// OperatorForces keeps agents from making a version current that has passed no rehearsal.
	OperatorForces bool
	// Scrub takes the values of secrets out of all that a pointer leads to, and returns their names.
	Scrub func(pointer any) []string
}

// Scrubbed returns a text without the values of secrets.
func (o Options) Scrubbed(text string) string {
	o.Scrub(&text)
	return text
}

// Library holds the skills of one home.
type Library struct {
	Options
	// DB also has the table of runs.
	DB *sql.DB
	// writing is held from reading a skill's record to changing it.
	writing sync.Mutex
}

// Open opens a home's library. If its database is damaged, each call says so.
func Open(ctx context.Context, opts Options) *Library {
	return &Library{Options: opts, DB: store.OpenSideDatabase(ctx, filepath.Join(opts.Home, "skills.db"), schema)}
}

// Close closes the database. No call may be under way.
func (l *Library) Close() error { return l.DB.Close() }

// Register gives the mux the handlers that need no run.
func (l *Library) Register(mux *dispatch.Mux) {
	l.Handle(mux, help, "skill.help")
	l.Handle(mux, l.list, "skill.list")
	l.Handle(mux, l.get, "skill.get")
	l.Handle(mux, l.save, "skill.save")
	l.Handle(mux, l.versions, "skill.versions")
	l.Handle(mux, l.approve, "skill.approve", "skill.rollback")
	l.Handle(mux, l.reject, "skill.reject")
	l.Handle(mux, l.archive, "skill.archive")
	l.Handle(mux, l.unarchive, "skill.unarchive")
	l.Handle(mux, l.importSkill, "skill.import", "skill.import_folder")
	l.Handle(mux, l.export, "skill.export", "skill.export_folder")
}

// Handler serves operations of [action.SkillVerb].
type Handler func(context.Context, *action.Call, *action.SkillRequest) (*action.SkillResult, error)

// Handle registers a handler. Its result is filtered for the caller, and then cut to a page.
func (l *Library) Handle(mux *dispatch.Mux, handler Handler, operations ...string) {
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.Reply, error) {
		result, err := handler(ctx, call, r)
		if err != nil {
			return nil, err
		}
		for i := range result.Versions {
			redact(call.Actor, &result.Versions[i])
		}
		redact(call.Actor, result.Version)
		if call.Budget.TextBytes > 0 || r.Offset > 0 {
			l.Paginate(result, r.Offset, call.Budget)
		}
		return &action.Reply{Result: result}, nil
	}, operations...)
}

// redact hides from a confined caller what a version has recorded of computers, which may not be its own.
func redact(actor action.Actor, v *action.SkillVersion) {
	const hidden = "the details are not shown to a token that is limited to some computers"
	if v == nil || !actor.Confined() {
		return
	}
	v.Run, v.Lesson = "", ""
	if v.Source == action.SourceAI || v.Source == action.SourceEdit || v.Source == action.SourceLesson {
		v.Note = "" // That of a skill saved after the fact names its computer.
	}
	if v.Drift != "" {
		v.Drift = hidden
	}
	if v.Rehearsal != nil {
		v.Rehearsal.Run = ""
	}
	if v.Rehearsal != nil && !v.Rehearsal.Passed {
		v.Rehearsal.Problem = hidden
	}
}

// Call makes a call through the gate on someone's behalf. It must be carried out, so a dry run fails it.
func (l *Library) Call(ctx context.Context, call *action.Call) (*action.Reply, error) {
	call.Verb = action.VerbOf(call.Request)
	reply, err := l.Do(ctx, call)
	if err == nil && reply.DryRun {
		return nil, action.Errorf(action.Halted, "nothing was done, because the operator has switched on dry run")
	}
	return reply, err
}
