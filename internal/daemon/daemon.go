// Package daemon runs the one process that owns a home's state, and connects clients to it.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	httpapi "github.com/cubicle-computer/cubicle/internal/api/http"
	"github.com/cubicle-computer/cubicle/internal/api/toolsets"
	"github.com/cubicle-computer/cubicle/internal/automation"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/compat/windows"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/journal"
	"github.com/cubicle-computer/cubicle/internal/journal/trace"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
	"github.com/cubicle-computer/cubicle/internal/policy/gate"
	"github.com/cubicle-computer/cubicle/internal/policy/inputmonitor"
	"github.com/cubicle-computer/cubicle/internal/policy/presence"
	"github.com/cubicle-computer/cubicle/internal/policy/secret"
	"github.com/cubicle-computer/cubicle/internal/policy/stop"
	"github.com/cubicle-computer/cubicle/internal/screenshare"
	"github.com/cubicle-computer/cubicle/internal/store"
)

var errShutDown = action.Errorf(action.Cancelled, "the daemon was shut down")

// daemon holds the parts that others are made from. Each field is set once, in the order of the open methods.
type daemon struct {
	cfg   *config.Config
	agent link.Agent

	mux     *dispatch.Mux
	jobs    dispatch.Jobs
	calls   dispatch.Calls
	events  dispatch.Events
	metrics dispatch.Metrics
	drain   *drain

	state   *store.Store
	journal *journal.Journal
	vault   *secret.Vault
	record  scrubbedJournal
	keys    *access.Keyring

	desk       *approval.Desk
	stop       *stop.Switch
	fleet      *computers
	screens    *screenshare.Screens
	presence   *presence.Check
	gate       *gate.Gate
	automation *automation.Automation

	// closers run when the daemon leaves, last first.
	closers []func() error
}

// Run is the daemon. It returns once ctx has ended or a client has told it to, and
// the calls under way have finished.
func Run(ctx context.Context, cfg *config.Config, drivers driver.Set) (err error) {
	if _, err := drivers.Find(cfg.Backend); err != nil {
		return err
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

	// Each part registers its handlers on the mux, and makes its own calls through it.
	d := &daemon{cfg: cfg, agent: agent, mux: dispatch.NewMux(), drain: newDrain()}
	defer func() { err = errors.Join(err, d.close()) }()
	if err := d.openStores(ctx); err != nil {
		return err
	}
	if err := d.openStopSwitch(ctx); err != nil {
		return err
	}
	if err := d.openFleet(ctx, drivers); err != nil {
		return err
	}
	d.openGate(ctx)
	d.openAutomation(ctx)
	d.jobs.Register(d.mux)
	web := d.newHTTP()
	dispatch.Result(d.mux, d.control)
	if err := d.mux.Verify(dispatch.Operations(action.Verbs...)); err != nil {
		return err
	}

	// Lessons record a call before its secrets are filled in, and the gate journals it before either.
	d.mux.Start(d.metrics.Count, d.gate.Check, d.gate.ShowApprovals, d.presence.EnableOnRequest, d.automation.Record, d.vault.Around)
	d.automation.Start(ctx)
	listener, err := listen(cfg.Home)
	if err != nil {
		return fmt.Errorf("listening for clients: %w", err)
	}
	web.Resume(ctx)
	defer web.Close()

	slog.Info("the daemon is up", "release", Release, "build", agent.Build, "pid", os.Getpid())
	defer slog.Info("the daemon is leaving", "pid", os.Getpid())
	// Nobody can answer a question once calls are turned away, and the drain would wait for the asker.
	context.AfterFunc(d.drain.closed, func() { d.desk.Halt(errShutDown) })
	serve(ctx, listener, d.drain, d.drain.admit(d.mux.Do))
	return nil
}

// onClose has the daemon stop a part when it leaves.
func (d *daemon) onClose(stop func()) {
	d.closers = append(d.closers, func() error {
		stop()
		return nil
	})
}

func (d *daemon) close() (err error) {
	for _, closePart := range slices.Backward(d.closers) {
		err = errors.Join(err, closePart())
	}
	return err
}

func (d *daemon) openStores(ctx context.Context) (err error) {
	d.state, err = store.Open(ctx, d.cfg.Home)
	if err != nil {
		return err
	}
	d.closers = append(d.closers, d.state.Close)

	d.journal = journal.Open(ctx, d.cfg.Home, journal.Retention{
		Age:   time.Duration(min(d.cfg.JournalDays, 100*365)) * 24 * time.Hour,
		Bytes: int64(d.cfg.JournalBytes),
	})
	d.closers = append(d.closers, d.journal.Close)
	d.journal.Follow(func(e *action.Entry) {
		d.events.Publish(action.Event{Kind: action.EventEntry, Computer: e.Computer, Entry: e})
	})
	d.journal.Register(d.mux)
	trace.Register(d.mux, d.journal)

	d.vault = secret.Open(d.cfg.Home)
	d.vault.Register(d.mux)
	d.record = scrubbedJournal{d.journal, d.vault}

	d.keys = access.Open(ctx, d.cfg.Home)
	d.closers = append(d.closers, d.keys.Close)
	return nil
}

// openStopSwitch comes before the fleet, since a guest that outlived the last daemon may trip it at once.
func (d *daemon) openStopSwitch(ctx context.Context) (err error) {
	d.desk = approval.New(approval.Options{MaxMinutes: d.cfg.Safety.ApprovalMinutes, Calls: &d.calls, Events: &d.events})
	d.stop, err = stop.Open(ctx, stop.Options{Mux: d.mux, Calls: &d.calls, Events: &d.events, Latch: d.state, Questions: d.desk})
	return err
}

// openGate makes the gate, and before it the parts that its checks ask.
func (d *daemon) openGate(ctx context.Context) {
	safety := d.cfg.Safety
	d.screens = screenshare.Open(ctx, screenshare.Options{
		Home:        d.cfg.Home,
		Computers:   d.fleet,
		Credentials: d.keys,
		Calls:       &d.calls,
		Events:      &d.events,
		Gate:        d.mux.Do,
		Halted:      d.stop.Halted,
		Held:        gate.OwnerOnly(d.stop, d.desk, d.fleet),
		Webhook:     d.cfg.HandoffWebhook,
	})
	d.closers = append(d.closers, d.screens.Close)
	d.screens.Register(d.mux)
	d.onClose(func() { d.desk.Halt(errShutDown) })

	d.presence = presence.New(presence.Options{Home: d.cfg.Home, Enabled: safety.EnableFace, Required: safety.RequirePresence, Events: &d.events})
	d.presence.Register(d.mux)

	monitors := inputmonitor.New(inputmonitor.Options{Enabled: safety.EnableInputMonitor, Calls: &d.calls, Desk: d.desk, Computers: d.fleet, Screens: d.screens})
	d.onClose(monitors.Close)
	monitors.Register(d.mux)

	d.gate = gate.New(gate.Options{
		Limits:      d.cfg.Limits,
		DryRun:      d.cfg.DryRun,
		RateLimit:   d.cfg.RateLimit,
		Safety:      safety,
		Calls:       &d.calls,
		Stop:        d.stop,
		Desk:        d.desk,
		Journal:     d.record,
		Screens:     d.screens,
		Credentials: d.keys,
		Computers:   d.fleet,
		Present:     d.presence.Present,
	})
	d.gate.Register(d.mux)
}

func (d *daemon) newHTTP() *httpapi.Server {
	web := httpapi.New(httpapi.Options{
		Do:          d.drain.admit(d.mux.Do),
		Keys:        d.keys,
		Computers:   d.fleet.List,
		Metrics:     &d.metrics,
		Limits:      d.cfg.Limits,
		Release:     Release,
		System:      System(d.cfg),
		Toolsets:    toolsets.Options{Windows: windows.Options{Face: d.cfg.Safety.EnableFace, InputMonitor: d.cfg.Safety.EnableInputMonitor}},
		Presence:    d.presence.Enabled,
		FaceLibrary: presence.Library(d.cfg.Home),
	})
	web.Register(d.mux, d.gate.BoundLink)
	return web
}

func (d *daemon) openAutomation(ctx context.Context) {
	d.automation = automation.Open(ctx, automation.Options{
		Home:           d.cfg.Home,
		Limits:         d.cfg.Limits,
		OperatorForces: d.cfg.OperatorForcesSkills,
		Do:             d.mux.Do,
		Jobs:           &d.jobs,
		Events:         &d.events,
		Vault:          d.vault,
		Computers:      d.fleet,
		Screens:        d.screens,
		Journal:        d.journal,
		Record:         d.record.Finish,
	})
	d.closers = append(d.closers, d.automation.Close)
	d.automation.Register(d.mux)
}

// control serves the verb daemon.
func (d *daemon) control(ctx context.Context, _ *action.Call, r *action.DaemonRequest) (status *action.DaemonStatus, err error) {
	switch r.Action {
	case "exit":
		d.drain.close()
	case "down":
		d.drain.close()
		d.drain.evict()
		d.jobs.Kill(errShutDown) // A run would start its computer again.
		d.automation.Interrupt()
		err = d.fleet.StopComputers(ctx)
	}
	return &action.DaemonStatus{PID: os.Getpid(), Release: Release, Build: d.agent.Build, Settings: d.cfg.Values(), Halted: d.stop.Halted()}, err
}
