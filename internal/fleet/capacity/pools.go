package capacity

import (
	"context"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// pool is a number of machines to keep warm.
type pool struct {
	store.Pool
	// model is the record that each is made from. If problem is set, none can be.
	model   store.Computer
	problem error
}

// pools returns those that the operator has asked for. The setting gives the default template one, unless they have.
func (h *Host) pools(ctx context.Context) ([]pool, error) {
	stored, err := h.Store.Pools(ctx)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(stored, func(p *store.Pool) bool { return p.Name == h.Defaults.Template }) {
		stored = slices.Insert(stored, 0, &store.Pool{Name: h.Defaults.Template, Count: h.Pool})
	}
	var snapshots []store.Snapshot
	if slices.ContainsFunc(stored, func(p *store.Pool) bool { return p.Snapshot != "" && p.Count > 0 }) {
		if snapshots, err = h.Store.WholeSnapshots(ctx); err != nil {
			return nil, err
		}
	}

	var all []pool
	for _, p := range stored {
		i := slices.IndexFunc(snapshots, func(s store.Snapshot) bool { return s.ID == p.Snapshot })
		switch {
		case p.Count == 0:
		case p.Snapshot == "":
			all = append(all, h.templatePool(*p))
		case i >= 0: // A pool ends with its snapshot.
			all = append(all, h.snapshotPool(*p, snapshots[i]))
		}
	}
	return all, nil
}

func (h *Host) warmer(on string) (backend.Warmer, error) {
	if warmer, able := h.Backends[on].(backend.Warmer); able {
		return warmer, nil
	}
	return nil, action.Errorf(action.Unsupported, "the %s backend starts no computers ahead of time", on).Then("use local, docker or kubernetes")
}

// templatePool holds what a plain launch would get now. It never builds an image.
func (h *Host) templatePool(stored store.Pool) pool {
	p := pool{Pool: stored, model: store.Computer{Backend: h.Backend, Spec: h.DefaultSpec(h.Backend)}}
	p.model.Spec.Template = p.Name
	warmer, err := h.warmer(h.Backend)
	if err == nil {
		p.model.Spec.Image, err = warmer.Current(p.Name)
	}
	if err == nil && p.model.Spec.Image == "" {
		err = action.Errorf(action.NotReady, "the %s image is not built", p.Name).Then("run `cubicle image build %s`", p.Name)
	}
	p.problem = err
	return p
}

// snapshotPool holds what a fork would get or, if the snapshot is a template, what a plain launch would.
func (h *Host) snapshotPool(stored store.Pool, s store.Snapshot) pool {
	p := pool{Pool: stored, model: store.Computer{Backend: s.Source.Backend, Spec: s.Source.Spec, Env: s.Source.Env}}
	if s.IsTemplate {
		p.model.Spec, p.model.Env = h.DefaultSpec(s.Source.Backend), nil
	}
	p.model.Spec.Mounts = nil
	s.ApplyTo(&p.model.Spec)
	_, p.problem = h.warmer(s.Source.Backend)
	return p
}

func (s storage) setPool(ctx context.Context, call *action.Call, r *action.PoolRequest) (*action.Reply, error) {
	snapshots, err := s.Store.WholeSnapshots(ctx)
	if err != nil {
		return nil, err
	}
	wanted := store.Pool{Name: r.Name, Count: r.Count}
	on := s.Backend
	_, err = s.Template(r.Name)
	// A template comes before a plain snapshot of its name, as it does in a launch.
	if i := slices.IndexFunc(snapshots, func(saved store.Snapshot) bool { return saved.Name == r.Name }); i >= 0 && err != nil {
		wanted.Snapshot, on, err = snapshots[i].ID, snapshots[i].Source.Backend, nil
	}
	if action.Is(err, action.NotFound) {
		err = action.Errorf(action.NotFound, "there is no snapshot or template %q", r.Name).Then("`cubicle snapshot list` and `cubicle catalog` show them")
	}
	if err == nil && r.Count > 0 {
		_, err = s.warmer(on)
	}
	if err == nil {
		err = s.Store.PutPool(ctx, wanted)
	}
	if err != nil {
		return nil, err
	}
	s.poolsChanged.Store(true)
	return s.listPools(ctx, call, r)
}

func (s storage) listPools(ctx context.Context, _ *action.Call, _ *action.PoolRequest) (*action.Reply, error) {
	pools, err := s.dropOutdated(ctx)
	if err != nil {
		return nil, err
	}
	result := &action.PoolResult{Pools: []action.Pool{}}
	for _, p := range pools {
		row := action.Pool{Name: p.Name, Count: p.Count, Ready: s.WarmCount(p.Name)}
		if problem := s.refillProblem(p); problem != nil && row.Ready < row.Count {
			row.Problem = problem.Error()
		}
		result.Pools = append(result.Pools, row)
	}
	return &action.Reply{Result: result}, nil
}
