package snapshot

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// checkpointTime is what a guest gets to put its browser's state on the disk.
const checkpointTime = 10 * time.Second

func (ss *Snapshots) save(ctx context.Context, call *action.Call, r *action.SnapshotRequest) (*action.Reply, error) {
	s, notes, err := ss.saveAs(ctx, call, r.Name)
	if err != nil {
		return nil, err
	}
	reply, _ := ss.reply(s, notes, "Saved %s as snapshot %s.", s.Source.Spec.Name, s.Name)
	return reply, nil
}

// computer returns a call's computer once it has a disk. The default one is made if need be.
func (ss *Snapshots) computer(ctx context.Context, call *action.Call) (*fleet.Computer, error) {
	c, err := ss.fleet.FindOrPlan(ctx, call)
	if err != nil {
		return nil, err
	}
	return c, c.Make(ctx)
}

// saveAs saves a call's computer.
func (ss *Snapshots) saveAs(ctx context.Context, call *action.Call, name string) (s store.Snapshot, notes []string, err error) {
	c, err := ss.computer(ctx, call)
	if err != nil {
		return s, nil, err
	}
	err = c.WithLock(ctx, func() error {
		s = store.Snapshot{Name: name, ByAgent: !call.Actor.Operator, Source: c.Record()}
		notes, err = ss.copyDisk(ctx, c, &s)
		return err
	})
	return s, notes, err
}

// copyDisk makes the snapshot s, holding its computer still meanwhile. The caller holds the computer's lock.
func (ss *Snapshots) copyDisk(ctx context.Context, c *fleet.Computer, s *store.Snapshot) (notes []string, _ error) {
	const unsaved = "no snapshot was saved"
	machine, err := c.Machine(ctx)
	if err != nil {
		return nil, err
	}
	b, err := ss.fleet.Snapshotter(s.Source.Backend)
	if err != nil {
		return nil, err
	}
	work := c.Work() // A stop or a destroy does not wait for a long copy.
	if err := ss.fleet.CheckRoom(work, s.Source.Backend, backend.Disk{Machine: machine.ID}, 1); err != nil {
		return nil, fleet.Explain(unsaved, err)
	}
	suspender, canSuspend := b.(backend.Suspender)
	awake := machine.Running && !machine.Suspended
	s.Holds = awake && canSuspend
	if err := ss.begin(ctx, s, "snapshot"); err != nil {
		return nil, err
	}

	if awake {
		notes = checkpoint(work, c, c.Session(), checkpointTime)
	} else if c.DiskErr() != nil { // Any other suspension saves them first.
		notes = []string{"The computer is suspended, so its browser's latest sign-ins may be missing from the snapshot."}
	}
	resume := func() {}
	if s.Holds {
		resume = sync.OnceFunc(func() {
			fleet.LogFailure(suspender.Resume(ctx, machine.ID), "a computer was not resumed as soon as it was copied")
		})
		err = suspender.Suspend(work, machine.ID)
	}
	if err == nil {
		err = b.Save(work, machine.ID, s.ID, resume)
	}
	if err == nil {
		_, err = finish(ctx, ss.fleet.Config, s)
		return notes, err
	}

	if work.Err() != nil && ctx.Err() == nil {
		err = action.Errorf(action.Cancelled, "computer %s was stopped meanwhile", c.Name).Then("save again")
	}
	s.State = store.Deleting
	_, _ = finish(ctx, ss.fleet.Config, s) // The next daemon tries again.
	return nil, fleet.Explain(unsaved, err)
}

// checkpoint has a guest put its browser's state on the disk, and returns a note if it did not.
func checkpoint(ctx context.Context, c *fleet.Computer, session *link.Session, limit time.Duration) []string {
	if err := c.Checkpoint(ctx, session, limit); err != nil {
		return []string{fmt.Sprintf("The browser's latest sign-ins and tabs may be missing from what was saved: %s.", action.AsError(err).Message)}
	}
	return nil
}

// saveTemplate makes a snapshot a template. If there is none of that name, it saves the computer first.
func (ss *Snapshots) saveTemplate(ctx context.Context, call *action.Call, r *action.SaveTemplateRequest) (*action.Reply, error) {
	if _, err := ss.fleet.Template(r.Name); err == nil {
		return nil, action.Errorf(action.Exists, "there is a template %q already", r.Name).Then("give another name")
	}
	var notes []string
	_, err := ss.find(ctx, call.Actor, r.Name)
	if action.Is(err, action.NotFound) || r.Computer != "" {
		_, notes, err = ss.saveAs(ctx, call, r.Name)
	}
	if err != nil {
		return nil, err
	}

	ss.mu.Lock()
	defer ss.mu.Unlock()
	s, err := ss.find(ctx, call.Actor, r.Name)
	if err != nil {
		return nil, err
	}
	s.IsTemplate, s.ByAgent = true, false
	if err := ss.fleet.Store.UpdateSnapshot(ctx, s); err != nil {
		return nil, err
	}
	reply, _ := ss.reply(s, notes, "Snapshot %s, of %s, is a template: `cubicle launch --template %[1]s`. Computers made from it get its files and sign-ins.",
		s.Name, s.Source.Spec.Name)
	return reply, nil
}
