package daemon

import (
	"context"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/fleet/bundle"
	"github.com/cubicle-computer/cubicle/internal/fleet/capacity"
	"github.com/cubicle-computer/cubicle/internal/fleet/snapshot"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/devtools"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
)

// computers is the fleet with its snapshots.
type computers struct {
	*fleet.Fleet
	*snapshot.Snapshots
}

// openBackends returns the backends that this host can have, which must include the default one.
// Opening a backend touches nothing, so those that are never used cost nothing.
func (d *daemon) openBackends(drivers driver.Set) (map[string]backend.Backend, error) {
	all := map[string]backend.Backend{}
	for _, kind := range drivers {
		b, err := kind.Open(d.cfg, d.agent.Path)
		if err == nil {
			all[kind.Name] = b
			d.closers = append(d.closers, b.Close)
		} else if kind.Name == d.cfg.Backend {
			return nil, err
		}
	}
	return all, nil
}

func (d *daemon) fleetConfig(backends map[string]backend.Backend) *fleet.Config {
	cfg := d.cfg
	return &fleet.Config{
		Store:          d.state,
		Jobs:           &d.jobs,
		Events:         &d.events,
		Backends:       backends,
		Backend:        cfg.Backend,
		WindowsBackend: cfg.WindowsMaker(),
		Defaults: backend.Spec{
			Template:     cfg.Template,
			CPUs:         cfg.CPUs,
			MemoryBytes:  int64(cfg.MemoryBytes),
			MaxProcesses: cfg.MaxProcesses,
			ScreenWidth:  cfg.ScreenWidth,
			ScreenHeight: cfg.ScreenHeight,
		},
		MaxSize:      cfg.MaxSize,
		Agent:        d.agent,
		Limits:       cfg.Limits,
		Certificates: cfg.Certificates,
		IdleSuspend:  cfg.IdleSuspend,
		Home:         cfg.Home,
		Mirror:       image.Mirror{Cache: image.Cache(cfg.Cache), URL: cfg.Mirror},
		Unseal:       d.vault.Unseal,
	}
}

// openFleet opens the fleet and the parts that work on it, and registers their handlers.
func (d *daemon) openFleet(ctx context.Context, drivers driver.Set) error {
	backends, err := d.openBackends(drivers)
	if err != nil {
		return err
	}
	shared := d.fleetConfig(backends)
	host := capacity.New(capacity.Options{Config: shared, Pool: d.cfg.Pool, DiskReserve: int64(d.cfg.DiskReserve), Packages: d.cfg.Packages})
	installer := bundle.New()
	if err := snapshot.Recover(ctx, shared); err != nil {
		return err
	}
	f, err := fleet.Open(ctx, fleet.Options{
		Config:    shared,
		Capacity:  host,
		Frames:    d.journal,
		Network:   fleet.NetworkOptions{Outside: egress.Host(), Policy: d.cfg.Network, Stated: d.cfg.Stated("network"), Record: d.record.Finish},
		Install:   installer.Install,
		Destroyed: d.forget,
		Guard:     d.guard,
		Script:    d.script,
		Tripped:   d.stop.Trip,
	})
	if err != nil {
		return err
	}
	snapshots := snapshot.New(f)
	d.fleet = &computers{f, snapshots}
	host.Watch(f)

	f.Register(d.mux)
	snapshots.Register(d.mux)
	installer.Register(d.mux, f)
	host.Register(d.mux, f, snapshots)

	// The computers are left running, but for the warm ones.
	d.onClose(host.Close)
	d.onClose(f.Close)
	d.onClose(func() { d.jobs.Close(errShutDown) })
	d.stop.Register(d.fleet.SetHalted)
	d.desk.Attach(d.fleet)
	d.events.Subscribe(func(e action.Event) {
		// Under a bypass, an approval decides whether the guest has a failsafe.
		if e.Kind == action.EventSafety && d.bypassed(e.Computer) {
			d.fleet.PushSettings(ctx, e.Computer)
		}
	})
	if noneRuns(ctx, backends) {
		pruneAgents(d.agent)
	}
	return nil
}

func noneRuns(ctx context.Context, backends map[string]backend.Backend) bool {
	for _, b := range backends {
		all, err := b.List(ctx)
		if err != nil || slices.ContainsFunc(all, func(m backend.Machine) bool { return m.Running }) {
			return false
		}
	}
	return true
}

// forget ends what was granted for a computer that is gone, so that none of it holds for the next one of that name.
func (d *daemon) forget(ctx context.Context, computer string) {
	d.desk.Revoke(computer)
	d.keys.Forget(ctx, computer)
}

// script connects one that runs inside a computer. It meets the gates that an agent does.
func (d *daemon) script(computer string) devtools.Connect {
	return devtools.Through(d.drain.admit(d.mux.Do), action.Actor{Name: "script"}, computer)
}

func (d *daemon) bypassed(computer string) bool {
	return d.cfg.Safety.Bypass || !d.desk.Bypassed(computer).IsZero()
}

// guard says what a guest is to watch for.
func (d *daemon) guard(computer string, isReal bool) link.Guard {
	// A client without the bypass acts only under an approval, so the failsafe is back for as long as one lasts.
	until, _ := d.desk.Approved(computer)
	return link.Guard{
		Failsafe: d.cfg.Safety.Failsafe.For(isReal) && (!d.bypassed(computer) || !until.IsZero()),
		Focus:    d.cfg.Safety.HUD.For(isReal),
		HUD:      d.cfg.Safety.HUD.For(isReal),
	}
}
