package daemon

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/devtools"
)

func (d *daemon) openFleet(ctx context.Context, drivers driver.Set) error {
	backends, err := openBackends(drivers, d.cfg, d.agent.Path)
	if err != nil {
		return err
	}
	d.closers = append(d.closers, func() error { return closeAll(backends) })

	d.fleet, err = openComputers(ctx, d.cfg, d.mux, fleet.Options{
		Config: &fleet.Config{
			Store:    d.state,
			Jobs:     &d.jobs,
			Events:   &d.events,
			Backends: backends,
			Agent:    d.agent,
			Unseal:   d.vault.Unseal,
		},
		Frames:    d.journal,
		Network:   fleet.NetworkOptions{Record: d.record.Finish},
		Destroyed: d.forget,
		Guard:     d.guard,
		Script:    d.script,
		Tripped:   d.stop.Trip,
	})
	if err != nil {
		return err
	}
	d.onClose(d.fleet.Close)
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
