// Package daemon runs the one process that owns a home's state, and connects clients to it.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	httpapi "github.com/cubicle-computer/cubicle/internal/api/http"
	"github.com/cubicle-computer/cubicle/internal/api/toolsets"
	"github.com/cubicle-computer/cubicle/internal/automation/lesson"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/compat/windows"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/journal"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
	"github.com/cubicle-computer/cubicle/internal/policy/gate"
	"github.com/cubicle-computer/cubicle/internal/policy/inputmonitor"
	"github.com/cubicle-computer/cubicle/internal/policy/presence"
	"github.com/cubicle-computer/cubicle/internal/policy/secret"
	"github.com/cubicle-computer/cubicle/internal/screenshare"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// Machines is what a build of Cubicle can make computers with.
type Machines struct {
	// Backends opens each backend by name. agent is the binary that its guests run.
	Backends  map[string]func(cfg *config.Config, agent string) (backend.Backend, error)
	Templates []fleet.Template
}

type daemon struct {
	status   action.DaemonStatus
	jobs     *dispatch.Jobs
	journal  *journal.Journal
	fleet    *computers
	screens  *screenshare.Screens
	desk     *approval.Desk
	gate     *gate.Gate
	monitors *inputmonitor.Monitors
	steps    *steps.Runner
	skills   *skill.Library
	lessons  *lesson.Lessons
	door     *door
	http     *httpapi.Server
	presence *presence.Check
}

// Run is the daemon. It returns once ctx has ended or a client has told it to, and
// the calls under way have finished.
func Run(ctx context.Context, cfg *config.Config, machines Machines) (err error) {
	if machines.Backends[cfg.Backend] == nil {
		return action.Errorf(action.Unsupported, "there is no backend %q", cfg.Backend).
			Then("set backend to one of: %s", strings.Join(slices.Sorted(maps.Keys(machines.Backends)), ", "))
	}
	unlock, err := lockFile(ctx, cfg.Home, runLock, exitTime)
	if err != nil {
		return err
	}
	defer unlock()
	agent, err := InstallAgent(cfg.Home)
	if err != nil {
		return err
	}
	state, err := store.Open(ctx, cfg.Home)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, state.Close()) }()
	d := &daemon{status: action.DaemonStatus{PID: os.Getpid(), Release: Release, Build: agent.Build, Settings: cfg.Values()}}
	mux, events := dispatch.NewMux(), &dispatch.Events{}
	d.jobs = &dispatch.Jobs{}
	d.journal = journal.Open(ctx, cfg.Home, journal.Retention{
		Age: time.Duration(min(cfg.JournalDays, 100*365)) * 24 * time.Hour, Bytes: int64(cfg.JournalBytes)})
	defer func() { err = errors.Join(err, d.journal.Close()) }()
	vault := secret.Open(cfg.Home)
	record := scrubbedJournal{d.journal, vault}

	keys, err := access.Open(ctx, cfg.Home)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, keys.Close()) }()
	backends, err := machines.open(cfg, agent.Path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeAll(backends)) }()
	d.openDesk(ctx, cfg.Safety)
	destroyed := func(ctx context.Context, name string) {
		d.desk.Revoke(name)
		keys.Forget(ctx, name)
	}
	gateMade := make(chan struct{})
	d.fleet, err = openComputers(ctx, cfg, mux, fleet.Options{
		Config:    &fleet.Config{Store: state, Jobs: d.jobs, Events: events, Backends: backends, Templates: machines.Templates, Agent: agent},
		Frames:    d.journal,
		Network:   fleet.NetworkOptions{Record: record.Finish},
		Destroyed: destroyed,
		Guard:     d.guard(cfg.Safety),
		Tripped:   d.tripped(gateMade),
	})
	if err != nil {
		return err
	}
	defer d.fleet.Close()
	defer d.jobs.Close(errShutDown)
	if noneRuns(ctx, backends) {
		pruneAgents(agent)
	}
	meter := &httpapi.Meter{}
	gated := mux.Do
	d.http = httpapi.New(httpapi.Options{Keys: keys, Computers: d.computers, Meter: meter, Limits: cfg.Limits, Release: Release,
		System:   System(cfg),
		Toolsets: toolsets.Options{Windows: windows.Options{Face: cfg.Safety.EnableFace, InputMonitor: cfg.Safety.EnableInputMonitor}},
		Presence: func() bool { return d.presence.Enabled() }, FaceLibrary: presence.Library(cfg.Home),
		Do: func(ctx context.Context, call *action.Call) (*action.Reply, error) {
			return d.door.admit(d.steps.Do)(ctx, call)
		}})
	d.screens, err = screenshare.Open(ctx, screenshare.Options{Home: cfg.Home, Computers: d.fleet, Webhook: cfg.HandoffWebhook, Gate: gated,
		Held: func(computer string) bool { return d.gate.Holds(computer) }})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.screens.Close()) }()
	events.Subscribe(d.screens.Publish)
	d.journal.Follow(func(e *action.Entry) {
		d.screens.Publish(action.Event{Kind: action.EventEntry, Computer: e.Computer, Entry: e})
	})
	defer d.desk.Halt(errShutDown)
	d.presence = presence.New(presence.Options{Home: cfg.Home, Enabled: cfg.Safety.EnableFace, Required: cfg.Safety.RequirePresence,
		Changed: func() { d.screens.Publish(action.Event{Kind: action.EventPresence}) }})
	d.desk.Present = d.presence.Present
	d.monitors = inputmonitor.New(inputmonitor.Options{Enabled: cfg.Safety.EnableInputMonitor, Desk: d.desk, Computers: d.fleet, Screens: d.screens})
	defer d.monitors.Close()
	d.openLessons(ctx, cfg, vault)
	defer func() { err = errors.Join(err, d.lessons.Close()) }()
	d.gate, err = gate.New(ctx, gate.Options{Next: d.lessons.Around(vault.Around(d.enableFace(mux.Route))), Journal: record, Latch: state, Screens: d.screens,
		Limits: cfg.Limits, DryRun: cfg.DryRun, RateLimit: cfg.RateLimit, Credentials: keys, SnapshotOf: d.fleet.ComputerOf,
		Safety: cfg.Safety, Desk: d.desk, Real: d.fleet.Real, Retell: d.fleet.PushSettings,
		Computers: d.fleet.Names})
	if err != nil {
		return err
	}
	close(gateMade)
	d.steps = steps.New(steps.Options{Gate: gated, LetGo: d.fleet.LetGo, Limits: cfg.Limits,
		Skills: func(ctx context.Context, name string, version int) (*steps.Skill, error) {
			return d.skills.Find(ctx, name, version)
		}})
	d.skills, err = skill.Open(ctx, skill.Options{Home: cfg.Home, Gate: gated, Steps: d.steps, Limits: cfg.Limits,
		OperatorForces: cfg.OperatorForcesSkills, Scrub: vault.Scrub, Publish: d.screens.Publish, Inbox: d.lessons.Inbox})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.skills.Close()) }()
	defer d.steps.Close()
	d.registerJobs(mux, d.jobs)
	d.registerAutomation(mux)
	d.register(mux)
	mux.Start(meter.Around, func(action.Handler) action.Handler { return d.gate.Do })
	d.lessons.Resume(ctx)
	if d.door, err = openDoor(cfg.Home); err != nil {
		return fmt.Errorf("listening for clients: %w", err)
	}
	d.http.Resume(ctx)
	defer d.http.Close()
	d.skills.Start(ctx)
	slog.Info("the daemon is up", "release", Release, "build", agent.Build, "pid", os.Getpid())
	defer slog.Info("the daemon is leaving", "pid", os.Getpid())
	go func() {
		<-d.door.isShut // Nobody can answer now, and the drain would wait for them.
		d.desk.Halt(errShutDown)
	}()
	d.door.serve(ctx, d.steps.Do)
	return nil
}
