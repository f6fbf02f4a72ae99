package fleet

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
	"github.com/cubicle-computer/cubicle/internal/sys/ctxlock"
)

// A reset or a destroy copies nothing: it stops the machine, and moves its record among the kept ones.

const (
	keepTime = 7 * 24 * time.Hour
	// maxKeptRemote is how many of the agents' computers a remote backend keeps, where room costs money and never runs short.
	maxKeptRemote = 5
	// purgeWait is how long a call waits for a deletion that nobody asked for by itself.
	purgeWait = 2 * time.Second
)

// The reasons for which a machine is set aside.
const (
	reasonReset   = "reset"
	reasonDestroy = "destroy"
	reasonUndo    = "undo"
)

func (cfg *Config) keepsNothing(on string) bool {
	return cfg.Traits(on).Real || cfg.Traits(on).Disposable
}

// checkLoss refuses an agent what would take the operator's computer away for good.
func (c *Computer) checkLoss(actor action.Actor, command string) error {
	record := c.Record()
	if actor.Operator || record.ByAgent || !c.fleet.keepsNothing(record.Backend) {
		return nil
	}
	return action.Errorf(action.Denied, "computer %s is the operator's, and on %s that could not be undone", c.Name, record.Backend).
		Then("ask the operator to run `cubicle %s %s`", command, c.Name)
}

// toKeep says for how long the computer's machine is to be kept. For one that keeps nothing, that time has passed.
func (c *Computer) toKeep(actor action.Actor, reason string) *store.Kept {
	record := c.Record()
	k := &store.Kept{Reason: reason, By: action.Shorten(actor.Name, 80), Time: time.Now()}
	switch {
	case c.fleet.keepsNothing(record.Backend):
	case record.Expires.IsZero() || reason == reasonUndo:
		k.Until = k.Time.Add(keepTime)
	case !actor.Operator && record.IsOperators():
		// An agent cannot cut short the time that the operator gave.
		k.Until = k.Time.Add(min(keepTime, time.Until(record.Expires)))
	}
	return k
}

// setAside stops the machine and keeps it as k says. If next is set, the computer goes on with the
// record that it returns. The caller has the computer to itself.
func (c *Computer) setAside(ctx context.Context, session *link.Session, k *store.Kept, next func(store.Computer) store.Computer) error {
	if _, err := c.backend().Status(ctx, c.Record().Spec.ID); action.Is(err, action.NotFound) {
		k.Until = time.Time{}
	}
	if !k.Expired() {
		c.shutDownGuest(ctx, session)
	}
	if err := backend.UnlessMissing(c.PowerOff(ctx)); err != nil {
		return err
	}
	var serials store.Serials
	if next != nil {
		serials = c.ReadSerials(ctx)
	}

	c.storing.Lock()
	defer c.storing.Unlock()
	k.Computer = c.Record()
	if next == nil {
		// The policy may have changed while the guest shut down.
		if err := c.fleet.leaveBounds(ctx, k.Computer); err != nil {
			return err
		}
		if err := c.fleet.Store.Swap(ctx, k, nil); err != nil {
			return err
		}
		c.setPhase(gone) // No change of policy may store the record again.
		return nil
	}
	record := next(k.Computer)
	record.Serials = serials
	if err := c.fleet.Store.Swap(ctx, k, &record); err != nil {
		return err
	}
	c.setRecord(record)
	c.applyNetwork(record.Network)
	return nil
}

func viewKept(k *store.Kept) action.Kept {
	return action.Kept{
		ID:       k.Computer.Spec.ID,
		Computer: k.Computer.Spec.Name,
		Template: k.Computer.Spec.Template,
		Backend:  k.Computer.Backend,
		Reason:   k.Reason,
		By:       k.By,
		Time:     k.Time,
		Until:    k.Until,
		ByAgent:  !k.Computer.IsOperators(),
	}
}

// noteKept says in a reply about one computer what was kept of it. If that is nothing, it has the machine deleted.
func (f *Fleet) noteKept(reply *action.Reply, k *store.Kept) {
	if !k.Expired() {
		reply.Result.(*action.ComputerResult).Computers[0].Kept = new(viewKept(k))
		if f.Traits(k.Computer.Backend).Remote {
			f.sweepSoon.Store(true)
		}
		return
	}
	done := make(chan struct{})
	f.background.Go(func() {
		defer close(done)
		LogFailure(f.Purge(f.ctx, k), "a machine was not deleted, and is tried again later")
	})
	select {
	case <-done:
	case <-time.After(purgeWait):
	}
}

// withKept runs step with a kept machine to itself. Its argument is nil if the machine has gone meanwhile.
func (cfg *Config) withKept(ctx context.Context, id string, step func(*store.Kept) error) error {
	lock, _ := cfg.keptLocks.LoadOrStore(id, new(ctxlock.Mutex))
	return lock.(*ctxlock.Mutex).Do(ctx, func() error {
		k, err := cfg.Store.FindKept(ctx, id)
		if err != nil {
			return err
		}
		return step(k)
	})
}

// Purge deletes a kept machine.
func (cfg *Config) Purge(ctx context.Context, k *store.Kept) error {
	id := k.Computer.Spec.ID
	return cfg.withKept(ctx, id, func(k *store.Kept) error {
		if k == nil {
			return nil
		}
		b := cfg.Backends[k.Computer.Backend]
		if b == nil {
			return errUnusedBackend(k.Computer.Backend)
		}
		if !k.Expired() {
			k.Until = time.Time{}
			// The disk may be full, and this is how it is emptied.
			LogFailure(cfg.Store.UpdateKept(ctx, k), "purging a computer without a note of it")
		}
		if err := b.Destroy(ctx, id); err != nil {
			return err
		}
		defer cfg.keptLocks.Delete(id)
		return cfg.Store.DeleteKept(ctx, id)
	})
}

// Evict deletes the oldest kept machine on the host that an agent made, and reports whether it did. The operator's stay for their whole time.
func (cfg *Config) Evict(ctx context.Context) bool {
	all, err := cfg.Store.Kept(ctx)
	for _, k := range slices.Backward(all) {
		if (k.Expired() || !k.Computer.IsOperators()) && !cfg.Traits(k.Computer.Backend).Remote {
			if err = cfg.Purge(ctx, k); err == nil {
				return true
			}
		}
	}
	if err != nil {
		slog.Debug("a kept computer did not give way", "error", err)
	}
	return false
}

// sweep returns a step for [Fleet.Every] that purges, once a minute, the kept machines whose time is up.
func (f *Fleet) sweep() func(context.Context) {
	var last time.Time
	return func(ctx context.Context) {
		if !f.sweepSoon.Swap(false) && time.Since(last) < time.Minute || f.Halted() {
			return
		}
		last = time.Now()
		all, err := f.Store.Kept(ctx)
		remote := 0
		for _, k := range all {
			counted := f.Traits(k.Computer.Backend).Remote && !k.Computer.IsOperators() && !k.Expired()
			if counted {
				remote++
			}
			if k.Expired() || counted && remote > maxKeptRemote {
				err = errors.Join(err, f.Purge(ctx, k))
			}
		}
		if ctx.Err() == nil {
			LogFailure(err, "a kept computer was not deleted, and is tried again later")
		}
	}
}
