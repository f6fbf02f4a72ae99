package daemon

import (
	"context"
	"errors"
	"slices"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/config"
)

// openBackends returns the backends that this host can have, which must include the default one.
// Opening a backend touches nothing, so those that are never used cost nothing.
func openBackends(drivers driver.Set, cfg *config.Config, agent string) (map[string]backend.Backend, error) {
	all := map[string]backend.Backend{}
	for _, d := range drivers {
		switch b, err := d.Open(cfg, agent); {
		case err == nil:
			all[d.Name] = b
		case d.Name == cfg.Backend:
			return nil, errors.Join(err, closeAll(all))
		}
	}
	return all, nil
}

func closeAll(backends map[string]backend.Backend) (err error) {
	for _, b := range backends {
		err = errors.Join(err, b.Close())
	}
	return err
}

func noneRuns(ctx context.Context, backends map[string]backend.Backend) bool {
	for _, b := range backends {
		if all, err := b.List(ctx); err != nil || slices.ContainsFunc(all, func(m backend.Machine) bool { return m.Running }) {
			return false
		}
	}
	return true
}
