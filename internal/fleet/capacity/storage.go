package capacity

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/fleet/snapshot"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// storage serves the operator's verbs storage and pool.
type storage struct {
	*Host
	fleet     *fleet.Fleet
	snapshots *snapshot.Snapshots
}

// Register adds the handlers that set the pools, and that show and free the room on the disk.
func (h *Host) Register(mux *dispatch.Mux, f *fleet.Fleet, snapshots *snapshot.Snapshots) {
	s := storage{h, f, snapshots}
	dispatch.Handle(mux, s.listPools, "pool.list")
	dispatch.Handle(mux, s.setPool, "pool.set")
	dispatch.Handle(mux, s.usage, "storage.usage")
	dispatch.Handle(mux, s.prune, "storage.prune")
	dispatch.Handle(mux, s.deleteVolume, "storage.delete_volume")
}

func (s storage) usage(ctx context.Context, _ *action.Call, _ *action.StorageRequest) (*action.Reply, error) {
	return s.report(ctx, nil, true)
}

// report lists what takes room, and which of the things from before have gone.
func (s storage) report(ctx context.Context, before []action.DiskUse, hint bool) (*action.Reply, error) {
	now, err := s.rows(ctx)
	if err != nil {
		return nil, err
	}
	result := &action.StorageResult{Kept: now}
	result.FreeBytes, _ = s.FreeDisk(s.Home)
	result.Removed = slices.DeleteFunc(before, func(was action.DiskUse) bool {
		return slices.ContainsFunc(now, func(is action.DiskUse) bool { return is.Kind == was.Kind && is.Name == was.Name })
	})
	reply := &action.Reply{Result: result}
	if before != nil && len(result.Removed) == 0 {
		reply.Notef("There was nothing to remove.")
	}
	if hint && slices.ContainsFunc(now, func(use action.DiskUse) bool { return use.Kind == "kept computer" }) {
		reply.Notef("Kept computers go after 7 days. `cubicle purge` deletes them now.")
	}
	var replaced int64
	for _, use := range now {
		if !use.Replaced.IsZero() {
			replaced += max(use.Bytes, 1)
		}
	}
	if hint && replaced > 0 {
		reply.Notef("What restores replaced takes %s, and is kept. `cubicle prune --before-restore 7d` deletes what is over a week old.",
			action.ByteCount(replaced))
	}
	return reply, nil
}

func (s storage) prune(ctx context.Context, call *action.Call, r *action.StorageRequest) (*action.Reply, error) {
	before, err := s.rows(ctx)
	if err != nil {
		return nil, err
	}
	for _, use := range before {
		if r.BeforeRestore == nil || use.Replaced.IsZero() || time.Since(use.Replaced).Seconds() < float64(*r.BeforeRestore) {
			continue
		}
		// One that is being read is passed over.
		if _, err := s.snapshots.Delete(ctx, call.Actor, use.Name); err != nil && !action.Is(err, action.Unavailable) {
			return nil, err
		}
	}
	if _, err := s.dropOutdated(ctx); err != nil {
		return nil, err
	}
	err = eachBackend(s.fleet, func(p backend.Pruner) error { return p.Prune(ctx) })
	if err == nil && r.Cache {
		err = s.Mirror.Cache.Prune(image.Recipes(s.Home, s.Packages))
	}
	if err != nil {
		return nil, err
	}
	return s.report(ctx, before, r.BeforeRestore == nil)
}

func (s storage) deleteVolume(ctx context.Context, _ *action.Call, r *action.StorageRequest) (*action.Reply, error) {
	name := strings.ToLower(strings.TrimSpace(r.Volume))
	before, err := s.rows(ctx)
	i := slices.IndexFunc(before, func(u action.DiskUse) bool { return u.Kind == backend.UseVolume && u.Name == name })
	switch {
	case err != nil:
		return nil, err
	case i < 0:
		return nil, action.Errorf(action.NotFound, "there is no volume %s", action.Quote(action.Shorten(name, 40))).Then("`cubicle volume ls` lists them")
	case len(before[i].UsedBy) > 0:
		return nil, action.Errorf(action.Denied, "volume %s is mounted in %s", name, strings.Join(before[i].UsedBy, ", ")).
			Then("destroy those computers, or stop them and run `cubicle start NAME --volume none`")
	}
	if err := eachBackend(s.fleet, func(m backend.Mounter) error { return m.DeleteVolume(ctx, name) }); err != nil {
		return nil, err
	}
	return s.report(ctx, before, false)
}

// eachBackend visits the backends that have an ability: the default one, and any other that a computer uses.
func eachBackend[Able any](f *fleet.Fleet, do func(Able) error) (err error) {
	inUse := map[string]bool{f.Backend: true}
	for _, c := range f.All() {
		inUse[c.Record().Backend] = true
	}
	for name := range inUse {
		if b, able := f.Backends[name].(Able); able {
			err = errors.Join(err, do(b))
		}
	}
	return err
}

func backendUses(ctx context.Context, f *fleet.Fleet) (all []backend.Use, _ error) {
	err := eachBackend(f, func(m backend.Measurer) error {
		uses, err := m.Usage(ctx)
		all = append(all, uses...)
		return err
	})
	return all, err
}

// has reports whether a disk, an image or a volume is a machine's.
func has(spec backend.Spec, use backend.Use) bool {
	switch use.Kind {
	case backend.UseMachine:
		return use.ID == spec.ID
	case backend.UseImage:
		return use.ID == spec.Image
	}
	return use.Kind == backend.UseVolume && slices.ContainsFunc(spec.Mounts, func(m backend.Mount) bool { return m.Volume == use.ID })
}

// rows lists all that takes room, by kind and name.
func (s storage) rows(ctx context.Context) ([]action.DiskUse, error) {
	uses, err := backendUses(ctx, s.fleet)
	snapshots, snapshotsErr := s.Store.WholeSnapshots(ctx)
	// A snapshot on a backend that no computer uses is listed too, though not measured.
	for _, saved := range snapshots {
		if !slices.ContainsFunc(uses, func(u backend.Use) bool { return u.Kind == backend.UseSnapshot && u.ID == saved.ID }) {
			uses = append(uses, backend.Use{Kind: backend.UseSnapshot, ID: saved.ID})
		}
	}
	rows := []action.DiskUse{}
	for name, bytes := range s.Mirror.Cache.Usage() {
		rows = append(rows, action.DiskUse{Kind: "cached", Name: name, Bytes: bytes})
	}
	computers := s.fleet.All()
	kept, keptErr := s.Store.Kept(ctx)
	for _, use := range uses {
		row := s.row(use, computers, snapshots)
		for _, k := range kept {
			if use.Kind == backend.UseMachine && has(k.Computer.Spec, use) {
				row.Kind, row.Name = "kept computer", k.Computer.Spec.Name+" (id "+use.ID+")"
			} else if use.Kind == backend.UseImage && has(k.Computer.Spec, use) {
				row.UsedBy = append(row.UsedBy, "kept "+k.Computer.Spec.Name)
			}
		}
		row.UsedBy = slices.Compact(row.UsedBy)
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b action.DiskUse) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Name, b.Name))
	})
	return rows, errors.Join(err, snapshotsErr, keptErr)
}

// row gives a thing its name and its users.
func (s storage) row(use backend.Use, computers []*fleet.Computer, snapshots []store.Snapshot) action.DiskUse {
	row := action.DiskUse{Kind: use.Kind, Name: use.ID, Bytes: use.Bytes}
	for _, c := range computers {
		switch {
		case !has(c.Record().Spec, use):
		case use.Kind == backend.UseMachine:
			row.Name = c.Name
		default:
			row.UsedBy = append(row.UsedBy, c.Name)
		}
	}
	for _, saved := range snapshots {
		if use.Kind == backend.UseImage && use.ID == saved.Image {
			row.UsedBy = append(row.UsedBy, "snapshot "+saved.Name)
		}
		if use.Kind == backend.UseSnapshot && use.ID == saved.ID {
			row.Name = saved.Name
			if saved.Replaced && !saved.IsTemplate {
				row.Replaced = saved.Created
			}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if use.Kind == backend.UseMachine && slices.ContainsFunc(s.warm, func(w warm) bool { return w.Spec.ID == use.ID }) {
		row.Kind = "warm computer"
	}
	return row
}
