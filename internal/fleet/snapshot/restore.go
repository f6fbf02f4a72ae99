package snapshot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// lastCheckpointTime bounds the checkpoint before a restore, whose guest may be wrecked.
const lastCheckpointTime = 3 * time.Second

const unrestored = "nothing was restored, and the computer has its files"

// pinWithComputer finds the snapshot and the computer that a restore or a diff is about.
func (ss *Snapshots) pinWithComputer(ctx context.Context, actor action.Actor, r *action.SnapshotRequest) (p pinned, _ *fleet.Computer, _ error) {
	c, missing := ss.fleet.Find(actor, action.ComputerOf(r))
	if r.Name == "" {
		if missing != nil {
			return p, nil, missing
		}
		p, err := ss.pinLatest(ctx, actor, c.Record().Spec)
		return p, c, err
	}
	s, err := ss.find(ctx, actor, r.Name)
	switch of := s.Source.Spec.Name; {
	case err != nil:
		return p, nil, err
	case r.Computer == "" && of != action.DefaultComputer:
		return p, nil, action.Errorf(action.Ambiguous, "snapshot %s is of computer %s, and no computer was named", s.Name, of).
			Then("give computer=%s, or another", of)
	case missing != nil:
		return p, nil, action.AsError(missing).Then("name another, or make it from the snapshot: fork with as=%s", action.ComputerOf(r))
	}
	p, err = ss.pin(ctx, actor, r.Name)
	return p, c, err
}

// pinLatest finds a computer's latest snapshot, or the one that it was made from. It passes over those that restores made.
func (ss *Snapshots) pinLatest(ctx context.Context, actor action.Actor, spec backend.Spec) (pinned, error) {
	all, err := ss.fleet.Store.WholeSnapshots(ctx)
	for _, s := range slices.Backward(all) {
		if !s.Replaced && (s.Source.Spec.ID == spec.ID || s.ID == spec.Snapshot) {
			return ss.pin(ctx, action.Actor{Operator: actor.Operator}, s.Name) // It is the computer's own, whichever it was taken of.
		}
	}
	return pinned{}, cmp.Or[error](err, action.Errorf(action.NotFound, "computer %s has no snapshot", spec.Name).Then("give name; action=list shows them"))
}

// restore gives a computer a snapshot's disk. All else about the computer stays as it is.
func (ss *Snapshots) restore(ctx context.Context, call *action.Call, r *action.SnapshotRequest) (*action.Reply, error) {
	s, c, err := ss.pinWithComputer(ctx, call.Actor, r)
	if err != nil {
		return nil, err
	}
	defer s.release()
	if err := c.Make(ctx); err != nil {
		return nil, err
	}
	if has := c.Record(); has.Backend != s.Source.Backend || has.Spec.Template != s.Template {
		return nil, action.Errorf(action.Invalid, "snapshot %s is of a %s computer on %s, and %s is a %s computer on %s",
			s.Name, s.Template, s.Source.Backend, c.Name, has.Spec.Template, has.Backend).Then("fork the snapshot instead")
	}
	byAgent := !call.Actor.Operator && !c.Record().IsOperators()
	if r.Discard && !byAgent && !call.Actor.Operator {
		return nil, action.Errorf(action.Denied, "computer %s is the operator's, so what a restore replaces must be kept", c.Name).Then("leave discard out")
	}
	if err := ss.fleet.CheckRoom(ctx, s.Source.Backend, backend.Disk{Snapshot: s.ID}, 1); err != nil {
		return nil, fleet.Explain(unrestored, err)
	}

	swap := &diskSwap{Snapshots: ss, computer: c, from: s, replaced: store.Snapshot{Replaced: true, ByAgent: byAgent}}
	err = c.WithExclusive(ctx, func(_ context.Context, session *link.Session) error { return swap.run(ctx, session) })
	var startErr error
	if swap.wasRunning {
		startErr = c.Start().Await(ctx, 0, nil)
	}
	switch {
	case err != nil:
		return nil, err
	case action.Is(startErr, action.Halted):
		swap.notes = append(swap.notes, "The stop switch was thrown too late to cancel the restore, which has finished. The computer stays stopped.")
	case startErr != nil:
		return nil, fleet.Explain("the files were restored, and what they replaced is snapshot "+swap.replaced.Name+", but the computer did not start", startErr)
	}

	replaced := swap.replaced.Name
	kept := "What it replaced is snapshot " + replaced + "."
	if s.HasMemory {
		kept = "The files that it replaced are snapshot " + replaced + "."
	}
	if r.Discard {
		_, err := ss.Delete(ctx, action.Actor{Operator: true}, replaced)
		if err == nil {
			replaced, kept = "", "What it replaced was discarded."
		}
		fleet.LogFailure(err, "what a restore replaced was not discarded")
	}
	lost := "Its earlier refs and jobs are gone. If the snapshot has autostart jobs, they start again."
	if s.HasMemory {
		lost = "Refs and jobs from after the save are gone."
	}
	reply, result := ss.reply(s.Snapshot, swap.notes, "Restored %s to snapshot %s. %s %s", c.Name, s.Name, kept, lost)
	result.Replaced = replaced
	reply = addComputers(ctx, reply, c)
	if network := result.Computers[0].Network; network.Inherited != "" {
		reply.Notef("Network of %s: %s", c.Name, action.Shorten(network.String(), 500))
	}
	return reply, nil
}

// diskSwap is the part of a restore that needs the computer to itself.
type diskSwap struct {
	*Snapshots
	computer *fleet.Computer
	from     pinned

	wasRunning bool
	replaced   store.Snapshot
	notes      []string
}

// run stops the computer, and gives it the snapshot's disk. The old disk becomes the snapshot d.replaced.
func (d *diskSwap) run(ctx context.Context, session *link.Session) error {
	machine, err := d.computer.Machine(ctx)
	if err != nil {
		return err
	}
	d.wasRunning = machine.Running
	d.replaced.Source = d.computer.Record()
	if err := d.begin(ctx, &d.replaced, "before-restore"); err != nil {
		return fleet.Explain(unrestored, err)
	}

	spec := d.replaced.Source.Spec
	d.from.ApplyTo(&spec)
	err = d.stopAndStage(ctx, session, spec)
	if d.fleet.Halted() {
		err = action.Errorf(action.Halted, "the operator threw the stop switch, and the computer is stopped").Then("stop work and tell the operator")
	}
	if err == nil && d.from.Source.Spec.ID != spec.ID {
		err = d.computer.Inherit(ctx, d.fleet.Bounds(d.from.Source))
	}
	if err == nil {
		err = d.from.backend.Restore(ctx, spec, d.replaced.ID)
	}
	kept, finishErr := finish(ctx, d.fleet.Config, &d.replaced)
	switch {
	case err != nil && kept:
		return fleet.Explain("the restore did not end well, and the files from before it are snapshot "+d.replaced.Name, err)
	case err != nil:
		return fleet.Explain(unrestored, err)
	}
	return cmp.Or(finishErr, d.computer.Update(ctx, func(r *store.Computer) { r.Spec.Image = spec.Image }))
}

// stopAndStage saves the browser's sign-ins and stops the computer. Where the backend can, the snapshot is copied meanwhile.
func (d *diskSwap) stopAndStage(ctx context.Context, session *link.Session, spec backend.Spec) error {
	// The stop switch cancels the copy, and so does a stop that fails.
	steps, staging := errgroup.WithContext(ctx)
	stager, overlaps := d.from.backend.(backend.Stager)
	if overlaps {
		staging, cancel := context.WithCancel(staging)
		defer cancel()
		go func() {
			_ = poll.Until(staging, 10*time.Millisecond, func() (bool, error) { return d.fleet.Halted(), nil })
			cancel()
		}()
		steps.Go(func() error { return stager.Stage(staging, spec, d.replaced.ID) })
	}
	if session != nil {
		d.notes = checkpoint(ctx, d.computer, session, lastCheckpointTime)
		_ = session.Close() // No ref or job id gets out after this.
	}
	steps.Go(func() error { return d.computer.PowerOff(ctx) })
	if !overlaps {
		_ = steps.Wait() // The next wait has its error.
	}
	serials := d.computer.ReadSerials(ctx)
	if err := steps.Wait(); err != nil {
		return err
	}
	return d.computer.Update(ctx, func(r *store.Computer) { r.Serials = serials })
}
