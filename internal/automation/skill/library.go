// Package skill keeps skills in immutable versions, and runs them in the background.
//
// One verb, [action.SkillVerb], covers skills, runs and the inbox. Lessons have a verb of their own, onto which
// the core tool maps its lesson_ actions before the gate. A call comes here after the gate, and all that
// it does to a computer, now or in a run, passes the gate again as the same actor.
package skill

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// graceTime is what a step gets to finish when the daemon leaves.
const graceTime = 5 * time.Second

// Options are a library's rules and neighbours.
type Options struct {
	Home string
	// Gate carries out the calls that the library makes.
	Gate action.Handler
	// Steps must find its skills with [Library.Find].
	Steps  *steps.Runner
	Limits action.Limits
	// OperatorForces keeps agents from making a version current that has passed no rehearsal.
	OperatorForces bool
	// Scrub takes the values of secrets out of all that a pointer leads to, and returns their names.
	Scrub func(pointer any) []string
	// Publish hears of each change. It must not block.
	Publish func(action.Event)
	// Inbox gives further items. It may call the library.
	Inbox func(context.Context, action.Actor) ([]action.InboxItem, error)
}

// Library holds the skills and the runs of one home.
type Library struct {
	opts Options
	db   *sql.DB
	// writing is held from reading a skill's versions to changing them.
	writing sync.Mutex
	// steering is held to start a run, or to change one that nothing drives.
	steering sync.Mutex

	// Once leaving has ended, no step is begun. The end of life cuts short those that are under way.
	leaving, life context.Context
	leave         context.CancelFunc
	end           context.CancelCauseFunc
	working       sync.WaitGroup

	mu   sync.Mutex
	open map[string]*live
	// last holds, for each computer, what the latest run in its queue closes when it stops.
	last    map[string]chan struct{}
	changed chan struct{}
}

// Open opens a home's library. A run whose step was under way when its daemon ended now needs help.
func Open(ctx context.Context, opts Options) (*Library, error) {
	db, err := store.OpenDatabase(ctx, filepath.Join(opts.Home, "skills.db"), schema)
	if err != nil {
		return nil, err
	}
	l := &Library{opts: opts, db: db, open: map[string]*live{}, last: map[string]chan struct{}{}, changed: make(chan struct{})}
	l.life, l.end = context.WithCancelCause(context.WithoutCancel(ctx))
	l.leaving, l.leave = context.WithCancel(l.life)
	if err := l.recover(ctx); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

// Start goes on with the runs that were between two steps, and begins the weekly rehearsals. The gate must be ready.
func (l *Library) Start(ctx context.Context) {
	l.steering.Lock()
	defer l.steering.Unlock()
	for _, rec := range slices.Backward(l.unended()) {
		if rec.Run.Busy() {
			l.proceed(ctx, l.liveRun(rec.Run.ID))
		}
	}
	l.working.Go(l.rehearseWeekly)
}

// Interrupt stops all runs at once. Those with a step under way then need help.
func (l *Library) Interrupt() {
	l.end(errShutDown)
	l.working.Wait()
}

// Close gives the steps under way a moment to finish, and closes the library. No call may be under way.
func (l *Library) Close() error {
	l.leave()
	defer time.AfterFunc(graceTime, l.Interrupt).Stop()
	l.working.Wait()
	l.end(errShutDown)
	return l.db.Close()
}

func (l *Library) announce(name, computer string) {
	l.opts.Publish(action.Event{Kind: action.EventSkill, Time: now(), Text: name, Computer: computer})
}
