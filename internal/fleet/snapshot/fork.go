package snapshot

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/store"
)

const unforked = "no computer was made"

// fork makes all the computers that were asked for, or none. With no snapshot named, it saves the computer first.
func (ss *Snapshots) fork(ctx context.Context, call *action.Call, r *action.SnapshotRequest) (*action.Reply, error) {
	name := r.Name
	var notes []string
	if name == "" {
		c, err := ss.computer(ctx, call)
		if err != nil {
			return nil, err
		}
		if err := ss.checkForks(ctx, c.Record(), r); err != nil {
			return nil, err
		}
		var s store.Snapshot
		if s, notes, err = ss.saveAs(ctx, call, ""); err != nil {
			return nil, err
		}
		name = s.Name
	}
	s, err := ss.pin(ctx, call.Actor, name)
	if err != nil {
		return nil, err
	}
	defer s.release()

	record := s.Source
	s.ApplyTo(&record.Spec)
	record.Partial, record.Reset = false, nil
	record.Serials = store.Serials{}
	record.ByAgent, record.AgentMounts = !call.Actor.Operator, nil
	record.Network = ss.fleet.ForkNetwork(s.Source)
	record.Expires = expiry(s.Source, r.TTL)
	if len(record.Spec.Mounts) > 0 {
		record.Spec.Mounts = nil
		notes = append(notes, "Volumes and host folders are no part of a snapshot, so the forks have none.")
	}
	if err := ss.checkForks(ctx, record, r); err != nil {
		return nil, err
	}
	forks, err := ss.startForks(ctx, record, r)
	if err != nil {
		return nil, fleet.Explain(unforked, err)
	}

	var names []string
	for _, c := range forks {
		names = append(names, c.Name)
	}
	reply, _ := ss.reply(s.Snapshot, notes, "Forked snapshot %s into %s: %s.", s.Name, action.Plural(len(forks), "running computer"), strings.Join(names, ", "))
	return addComputers(ctx, reply, forks...), nil
}

// expiry gives a fork as long a life as its parent got, unless ttl is set.
func expiry(parent store.Computer, ttl *action.Seconds) time.Time {
	switch {
	case ttl != nil && *ttl > 0:
		return time.Now().Add(ttl.Or(0))
	case ttl == nil && !parent.Expires.IsZero():
		return time.Now().Add(parent.Expires.Sub(parent.Created))
	}
	return time.Time{}
}

// startForks gives one fork the name r.As, and numbers several.
func (ss *Snapshots) startForks(ctx context.Context, record store.Computer, r *action.SnapshotRequest) (forks []*fleet.Computer, err error) {
	name := r.As
	if r.Count > 1 {
		name = ""
		// Each start checks the room for its own copy, but not for the others'.
		err = ss.fleet.CheckRoom(ctx, record.Backend, backend.Disk{Snapshot: record.Spec.Snapshot}, r.Count)
	}
	var starts []*dispatch.Job
	for err == nil && len(forks) < max(r.Count, 1) {
		var c *fleet.Computer
		if c, err = ss.fleet.Add(record, name, cmp.Or(r.As, "fork")); err == nil {
			forks = append(forks, c)
			starts = append(starts, c.Start())
		}
	}
	for i := 0; err == nil && i < len(starts); i++ {
		err = starts[i].Await(ctx, 0, nil)
	}
	if err != nil {
		for _, c := range forks {
			fleet.LogFailure(c.Erase(ctx), "a failed fork was not undone")
		}
	}
	return forks, err
}

// checkForks refuses a name that is taken, and forks that the host's memory does not hold, before any is made.
func (ss *Snapshots) checkForks(ctx context.Context, record store.Computer, r *action.SnapshotRequest) error {
	count := max(r.Count, 1)
	if count == 1 && ss.fleet.Get(r.As) != nil {
		return action.Errorf(action.Exists, "there is a computer %q already", r.As).Then("give another name in as, or restore that computer")
	}
	for n := range count {
		release, err := ss.fleet.Capacity.ReserveMemory(ctx, record)
		if err != nil {
			return action.Errorf(action.LimitExceeded, "%s: the host's free memory holds %d more %s computers, not %d", unforked, n, record.Spec.Template, count).
				Then("fork fewer, or stop or destroy other computers")
		}
		defer release()
	}
	return nil
}
