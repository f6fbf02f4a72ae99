package fleet

import (
	"context"
	"errors"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// The bounds that the operator or a person sets on a computer follow its data: into its snapshots, its
// volumes and its name, and from there into other computers. Only the operator lifts them.

// Bounds returns the policies that hold wherever a computer's data goes. The stated setting is none of them, since it holds everywhere.
func (f *Fleet) Bounds(record store.Computer) []store.Bound {
	n := record.Network
	bounds := slices.Clone(n.Inherited)
	fromSetting := !n.Own && (f.Network.Stated || f.Traits(record.Backend).AirGap)
	if !fromSetting && !egress.On.Within(parsePolicy(n.Ceiling)) {
		bounds = append(bounds, store.Bound{From: record.Spec.Name, Policy: n.Ceiling})
	}
	if n.PersonLimit != "" {
		bounds = append(bounds, store.Bound{From: record.Spec.Name, Policy: n.PersonLimit})
	}
	return bounds
}

// ownBounds returns the bounds that were set under the computer's own name.
func (f *Fleet) ownBounds(record store.Computer) []store.Bound {
	return slices.DeleteFunc(f.Bounds(record), func(b store.Bound) bool { return b.From != record.Spec.Name })
}

// missing returns those of more that have is without.
func missing(have, more []store.Bound) (added []store.Bound) {
	for _, b := range more {
		if !slices.Contains(have, b) && !slices.Contains(added, b) {
			added = append(added, b)
		}
	}
	return added
}

// inherit adds bounds to a record.
func (f *Fleet) inherit(record *store.Computer, bounds []store.Bound) {
	record.Network.Inherited = slices.Concat(record.Network.Inherited, missing(f.Bounds(*record), bounds))
}

// ForkNetwork returns the network of a fork of source.
func (f *Fleet) ForkNetwork(source store.Computer) store.Network {
	n := source.Network
	if n.PersonLimit != "" {
		n.Inherited = slices.Concat(n.Inherited, []store.Bound{{From: source.Spec.Name, Policy: n.PersonLimit}})
	}
	n.PersonLimit, n.Forked = "", true
	if !n.Own && f.Network.Stated {
		n.Ceiling = f.firstCeiling(source.Backend)
	}
	return n
}

// Inherit gives the computer the bounds of data that it is about to get.
func (c *Computer) Inherit(ctx context.Context, bounds []store.Bound) error {
	c.fleet.spreading.Lock()
	defer c.fleet.spreading.Unlock()
	_, err := c.inherit(ctx, bounds)
	return err
}

// inherit adds bounds, and passes on any that are new. It names the computers that got some. The caller holds Fleet.spreading.
func (c *Computer) inherit(ctx context.Context, bounds []store.Bound) (bound []string, _ error) {
	added := missing(c.fleet.Bounds(c.Record()), bounds)
	if len(added) == 0 {
		return nil, nil
	}
	_, err := c.changeNetwork(ctx, func(n *store.Network) error {
		n.Inherited = slices.Concat(n.Inherited, added)
		return nil
	})
	if c.is(gone) {
		return nil, nil
	}
	if len(missing(c.fleet.Bounds(c.Record()), added)) > 0 {
		return nil, err
	}
	others, spreadErr := c.spread(ctx)
	return append(others, c.Name), errors.Join(err, spreadErr)
}

// spread passes the computer's bounds to the volumes that it can write to, and to
// the computers that mount those, which it names. The caller holds Fleet.spreading.
func (c *Computer) spread(ctx context.Context) (bound []string, err error) {
	f, record := c.fleet, c.Record()
	err = f.markVolumes(ctx, record)
	for _, m := range record.Spec.Mounts {
		if m.Volume == "" || !m.Writable {
			continue
		}
		for _, other := range f.mounting(record.Backend, m.Volume) {
			names, otherErr := other.inherit(ctx, f.Bounds(record))
			bound = append(bound, names...)
			err = errors.Join(err, otherErr)
		}
	}
	return bound, err
}

// mounting returns the computers that mount a volume.
func (f *Fleet) mounting(on, volume string) []*Computer {
	return slices.DeleteFunc(f.All(), func(c *Computer) bool {
		record := c.Record()
		return record.Backend != on || !slices.ContainsFunc(record.Spec.Mounts, func(m backend.Mount) bool { return m.Volume == volume })
	})
}

// markVolumes stores a computer's bounds with the volumes that it can write to.
func (f *Fleet) markVolumes(ctx context.Context, record store.Computer) error {
	for _, m := range record.Spec.Mounts {
		if m.Volume == "" || !m.Writable {
			continue
		}
		v, err := f.Store.Volume(ctx, record.Backend, m.Volume)
		if added := missing(v.Bounds, f.Bounds(record)); err == nil && len(added) > 0 {
			v.Bounds = append(v.Bounds, added...)
			err = f.Store.PutVolume(ctx, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// joinVolumes gives the computer's volumes its bounds and, if take is set, the computer theirs. It comes before the boot that mounts them.
func (c *Computer) joinVolumes(ctx context.Context, take bool) error {
	c.fleet.spreading.Lock()
	defer c.fleet.spreading.Unlock()
	record := c.Record()
	for _, m := range record.Spec.Mounts {
		if m.Volume == "" || !take {
			continue
		}
		v, err := c.fleet.Store.Volume(ctx, record.Backend, m.Volume)
		if err == nil {
			_, err = c.inherit(ctx, v.Bounds)
		}
		if err != nil {
			return err
		}
	}
	_, err := c.spread(ctx)
	return err
}

// inheritAtLaunch gives a new computer the bounds of its name and its volumes. One that an agent
// launched gets those of the default computer too. A policy that the operator gave at the launch stands alone.
func (c *Computer) inheritAtLaunch(ctx context.Context) error {
	f, record := c.fleet, c.Record()
	if record.Network.Own && !record.Network.Forked {
		return c.joinVolumes(ctx, false)
	}
	bounds, err := f.Store.NameBounds(ctx, c.Name)
	if err == nil && record.ByAgent && c.Name != action.DefaultComputer {
		var more []store.Bound
		more, err = f.defaultBounds(ctx)
		bounds = append(bounds, more...)
	}
	if err == nil {
		err = c.Inherit(ctx, bounds)
	}
	if err != nil {
		return err
	}
	return c.joinVolumes(ctx, true)
}

func (f *Fleet) defaultBounds(ctx context.Context) ([]store.Bound, error) {
	c := f.Get(action.DefaultComputer)
	if c != nil && c.is(made) {
		return f.Bounds(c.Record()), nil
	}
	// One that is only planned may be yet to get the bounds of its name.
	bounds, err := f.Store.NameBounds(ctx, action.DefaultComputer)
	if c != nil {
		bounds = append(bounds, f.Bounds(c.Record())...)
	}
	return bounds, err
}

// leaveBounds stores the bounds that were set on a computer, for the next one of its name.
func (f *Fleet) leaveBounds(ctx context.Context, record store.Computer) error {
	if record.Network.Forked {
		record.Network.Ceiling = "on" // That was its parent's.
	}
	return f.Store.SetNameBounds(ctx, record.Spec.Name, f.ownBounds(record))
}

// rebind follows a change by the operator or a person. The computer's new bounds replace its
// old ones in the volumes and computers that had those, and spread. It names the other computers that changed.
func (c *Computer) rebind(ctx context.Context) (changed []string, _ error) {
	f := c.fleet
	f.spreading.Lock()
	defer f.spreading.Unlock()
	own := f.ownBounds(c.Record())
	replace := func(bounds []store.Bound) (_ []store.Bound, differs bool) {
		rest := slices.DeleteFunc(slices.Clone(bounds), func(b store.Bound) bool { return b.From == c.Name })
		replaced := append(rest, own...)
		return replaced, len(rest) < len(bounds) && len(missing(bounds, replaced))+len(missing(replaced, bounds)) > 0
	}

	volumes, err := f.Store.Volumes(ctx)
	for _, v := range volumes {
		if bounds, differs := replace(v.Bounds); differs {
			v.Bounds = bounds
			err = errors.Join(err, f.Store.PutVolume(ctx, v))
		}
	}
	for _, other := range f.All() {
		if _, differs := replace(other.Record().Network.Inherited); differs && other != c {
			_, otherErr := other.changeNetwork(ctx, func(n *store.Network) error {
				n.Inherited, _ = replace(n.Inherited)
				return nil
			})
			changed = append(changed, other.Name)
			err = errors.Join(err, otherErr)
		}
	}
	bound, spreadErr := c.spread(ctx)
	changed = append(changed, bound...)
	slices.Sort(changed)
	return slices.Compact(changed), errors.Join(err, spreadErr)
}
