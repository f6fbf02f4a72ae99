package daemon

import (
	"context"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/fleet/bundle"
	"github.com/cubicle-computer/cubicle/internal/fleet/capacity"
	"github.com/cubicle-computer/cubicle/internal/fleet/snapshot"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
)

// computers is the fleet with the parts that work on it.
type computers struct {
	*fleet.Fleet
	*snapshot.Snapshots
	host *capacity.Host
}

// openComputers adds the settings to opts, which holds the neighbours, opens the fleet, and registers every handler of its parts.
func openComputers(ctx context.Context, cfg *config.Config, mux *dispatch.Mux, opts fleet.Options) (*computers, error) {
	opts.Backend = cfg.Backend
	opts.WindowsBackend = cfg.WindowsMaker()
	opts.Defaults = backend.Spec{
		Template:     cfg.Template,
		CPUs:         cfg.CPUs,
		MemoryBytes:  int64(cfg.MemoryBytes),
		MaxProcesses: cfg.MaxProcesses,
		ScreenWidth:  cfg.ScreenWidth,
		ScreenHeight: cfg.ScreenHeight,
	}
	opts.MaxSize = cfg.MaxSize
	opts.Limits = cfg.Limits
	opts.Certificates = cfg.Certificates
	opts.IdleSuspend = cfg.IdleSuspend
	opts.Home = cfg.Home
	opts.Mirror = image.Mirror{Cache: image.Cache(cfg.Cache), URL: cfg.Mirror}
	opts.Network.Outside = egress.Host()
	opts.Network.Policy = cfg.Network
	opts.Network.Stated = cfg.Stated("network")

	host := capacity.New(capacity.Options{Config: opts.Config, Pool: cfg.Pool, DiskReserve: int64(cfg.DiskReserve), Packages: cfg.Packages})
	installer := bundle.New()
	opts.Capacity = host
	opts.Install = installer.Install
	if err := snapshot.Recover(ctx, opts.Config); err != nil {
		return nil, err
	}
	f, err := fleet.Open(ctx, opts)
	if err != nil {
		return nil, err
	}
	snapshots := snapshot.New(f)
	host.Watch(f)

	f.Register(mux)
	snapshots.Register(mux)
	installer.Register(mux, f)
	host.Register(mux, f, snapshots)
	return &computers{f, snapshots, host}, nil
}

// Close leaves the computers running, but for the warm ones.
func (c *computers) Close() {
	c.Fleet.Close()
	c.host.Close()
}
