package snapshot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// Recover finishes the saves and deletions that an earlier daemon left half done, and resumes the computers that they held still.
func Recover(ctx context.Context, cfg *fleet.Config) error {
	all, err := cfg.Store.Snapshots(ctx)
	for _, s := range all {
		if s.State != "" {
			_, err := finish(ctx, cfg, &s)
			fleet.LogFailure(err, "a half-made snapshot was not finished")
		}
	}
	return err
}

// finish ends a save or a deletion, however far it got: the snapshot is then whole, or gone.
func finish(ctx context.Context, cfg *fleet.Config, s *store.Snapshot) (whole bool, _ error) {
	ctx, cancel := fleet.Detach(ctx)
	defer cancel()
	b, err := cfg.Snapshotter(s.Source.Backend)
	if err != nil {
		return false, err
	}
	if suspender, ok := b.(backend.Suspender); ok && s.Holds {
		if err := backend.UnlessMissing(suspender.Resume(ctx, s.Source.Spec.ID)); err != nil {
			return false, err
		}
	}
	ids, err := b.Snapshots(ctx)
	if err != nil {
		return false, err
	}
	if s.State == store.Saving && slices.Contains(ids, s.ID) {
		keeper, able := b.(backend.MemoryKeeper)
		s.HasMemory = able && keeper.HoldsMemory(s.ID)
		s.State, s.Holds = "", false
		return true, cfg.Store.UpdateSnapshot(ctx, *s)
	}
	if err := b.DeleteSnapshot(ctx, s.ID); err != nil {
		return false, err
	}
	return false, cfg.Store.DeleteSnapshot(ctx, s.ID)
}

// begin stores the record of a snapshot of s.Source that is yet to be made. Without a name it gets the first free STEM-N.
func (ss *Snapshots) begin(ctx context.Context, s *store.Snapshot, stem string) error {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	all, err := ss.fleet.Store.Snapshots(ctx)
	if err != nil {
		return err
	}
	taken := func() bool { return slices.ContainsFunc(all, func(o store.Snapshot) bool { return o.Name == s.Name }) }
	if taken() {
		return action.Errorf(action.Exists, "there is a snapshot %q already", s.Name).Then("give another name, or delete that one first")
	}
	for n := 1; s.Name == "" || taken(); n++ {
		s.Name = fmt.Sprint(stem, "-", n)
	}

	s.ID = backend.NewID()
	s.Created = time.Now().Truncate(time.Second)
	s.State = store.Saving
	s.Template, s.Image = s.Source.Spec.Template, s.Source.Spec.Image
	if err := ss.fleet.Store.AddSnapshot(context.WithoutCancel(ctx), *s); err != nil {
		return action.Errorf(action.Failed, "the snapshot's record was not stored: %v", err).Then("free disk space on the host, as by deleting a snapshot")
	}
	return nil
}

// find returns a whole snapshot. Its error names only those that actor may know of.
func (ss *Snapshots) find(ctx context.Context, actor action.Actor, name string) (store.Snapshot, error) {
	all, err := ss.fleet.Store.WholeSnapshots(ctx)
	if err != nil {
		return store.Snapshot{}, err
	}
	var names []string
	for _, s := range slices.Backward(all) {
		if !actor.Reaches(s.Source.Spec.Name) {
			continue
		}
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	missing := action.Errorf(action.NotFound, "there is no snapshot %q", name)
	if len(names) == 0 {
		return store.Snapshot{}, missing.Then("there are none yet: save one")
	}
	return store.Snapshot{}, missing.Then("use one of: %s", action.Shorten(strings.Join(names, ", "), 500))
}

// pinned is a snapshot that cannot be deleted until release.
type pinned struct {
	store.Snapshot
	backend backend.Snapshotter
	release func()
}

func (ss *Snapshots) pin(ctx context.Context, actor action.Actor, name string) (p pinned, err error) {
	if p.Snapshot, err = ss.find(ctx, actor, name); err != nil {
		return p, err
	}
	if p.backend, err = ss.fleet.Snapshotter(p.Source.Backend); err != nil {
		return p, err
	}
	p.release, err = ss.fleet.Store.PinSnapshot(p.ID)
	return p, err
}

func (ss *Snapshots) delete(ctx context.Context, call *action.Call, r *action.SnapshotRequest) (*action.Reply, error) {
	s, err := ss.Delete(ctx, call.Actor, r.Name)
	if err != nil {
		return nil, err
	}
	reply, result := ss.reply(s, nil, "Deleted snapshot %s.", s.Name)
	reply.Notes, result.Deleted = nil, true
	return reply, nil
}

// Delete deletes a snapshot. One that is being read is action.Unavailable.
func (ss *Snapshots) Delete(ctx context.Context, actor action.Actor, name string) (store.Snapshot, error) {
	s, err := ss.markDeleting(ctx, actor, name)
	if err == nil {
		_, err = finish(ctx, ss.fleet.Config, &s)
	}
	return s, err
}

// markDeleting takes a snapshot out of use.
func (ss *Snapshots) markDeleting(ctx context.Context, actor action.Actor, name string) (store.Snapshot, error) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	all, _ := ss.fleet.Store.Snapshots(ctx) // find reports a failure.
	for _, s := range all {
		if s.Name == name && s.State == store.Deleting {
			return s, nil // An earlier try failed.
		}
	}
	s, err := ss.find(ctx, actor, name)
	if err != nil {
		return s, err
	}
	if _, err := ss.fleet.Snapshotter(s.Source.Backend); err != nil {
		return s, err
	}
	if !s.ByAgent && !actor.Operator {
		return s, action.Errorf(action.Denied, "snapshot %s is the operator's", name).
			Then("ask the operator to run `cubicle snapshot delete %s`", name)
	}
	if !ss.fleet.Store.RetireSnapshot(s.ID) {
		return s, action.Errorf(action.Unavailable, "snapshot %s is being read", name).Then("call again once that has ended")
	}
	s.State = store.Deleting
	// The disk may be full, and this is how it is emptied.
	fleet.LogFailure(ss.fleet.Store.UpdateSnapshot(ctx, s), "deleting a snapshot without a note of it")
	return s, nil
}
