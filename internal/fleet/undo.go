package fleet

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// findKept returns the kept machines that a request names, newest first.
func (f *Fleet) findKept(ctx context.Context, r *action.KeptRequest) ([]*store.Kept, error) {
	all, err := f.Store.Kept(ctx)
	id := strings.ToLower(strings.TrimSpace(r.ID))
	return slices.DeleteFunc(all, func(k *store.Kept) bool {
		return r.Computer != "" && k.Computer.Spec.Name != r.Computer || id != "" && k.Computer.Spec.ID != id
	}), err
}

func errNothingKept(r *action.KeptRequest) error {
	return action.Errorf(action.NotFound, "nothing is kept of %s", action.Quote(action.Shorten(strings.TrimSpace(r.Computer+" "+r.ID), 80))).
		Then("`cubicle undo` lists what is kept")
}

func keptResult(summary string, all ...*store.Kept) *action.KeptResult {
	result := &action.KeptResult{Summary: summary, Kept: []action.Kept{}}
	for _, k := range all {
		result.Kept = append(result.Kept, viewKept(k))
	}
	return result
}

func (f *Fleet) listKept(ctx context.Context, _ *action.Call, r *action.KeptRequest) (*action.Reply, error) {
	all, err := f.findKept(ctx, r)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, (*store.Kept).Expired)
	if len(all) == 0 {
		return &action.Reply{Result: keptResult("Nothing is kept.")}, nil
	}
	return &action.Reply{Result: keptResult("Kept, newest first:", all...)}, nil
}

func (f *Fleet) purgeKept(ctx context.Context, _ *action.Call, r *action.KeptRequest) (*action.Reply, error) {
	all, err := f.findKept(ctx, r)
	if err == nil && len(all) == 0 && !r.All {
		err = errNothingKept(r)
	}
	for _, k := range all {
		err = errors.Join(err, f.Purge(ctx, k))
	}
	if err != nil {
		return nil, err
	}
	return &action.Reply{Result: keptResult("Purged "+action.Plural(len(all), "kept computer")+".", all...)}, nil
}

// undo brings a kept machine back. It passes over those that undos set aside, so each undo goes one step further back.
func (f *Fleet) undo(ctx context.Context, call *action.Call, r *action.KeptRequest) (*action.Reply, error) {
	all, err := f.findKept(ctx, r)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(all, func(k *store.Kept) bool { return !k.Expired() && (k.Reason != reasonUndo || r.ID != "") })
	if i < 0 {
		return nil, errNothingKept(r)
	}
	var c *Computer
	var replaced *store.Kept
	err = f.withKept(ctx, all[i].Computer.Spec.ID, func(k *store.Kept) error {
		if k == nil || k.Expired() {
			return errNothingKept(r)
		}
		c, replaced, err = f.bringBack(ctx, call.Actor, k.Computer)
		return err
	})
	if err != nil {
		return nil, err
	}

	result := keptResult("Brought back:", all[i])
	reply := &action.Reply{Result: result}
	if replaced != nil && !replaced.Expired() {
		reply.Notef("What this replaced is kept too: `cubicle undo %s --id %s` brings that back.", c.Name, replaced.Computer.Spec.ID)
	}
	if err := c.Start().Await(ctx, call.Budget.Patience, call.Report); err != nil {
		reply.Notef("It has its files, but has not started: %s.", action.AsError(err).Message)
	}
	result.Computer = new(c.Describe(ctx))
	return reply, nil
}

// bringBack makes a kept machine the computer of its name, and keeps any that has the name now. No network policy gets wider.
func (f *Fleet) bringBack(ctx context.Context, actor action.Actor, old store.Computer) (c *Computer, replaced *store.Kept, err error) {
	if f.Backends[old.Backend] == nil {
		return nil, nil, errUnusedBackend(old.Backend)
	}
	if _, err := f.Backends[old.Backend].Status(ctx, old.Spec.ID); err != nil {
		return nil, nil, Explain("nothing was brought back", err)
	}
	if time.Now().After(old.Expires) {
		old.Expires = time.Time{}
	}
	c = f.Get(old.Spec.Name)
	if c != nil && c.is(made) && c.Record().Created.Equal(old.Created) {
		replaced = c.toKeep(actor, reasonUndo)
		err = c.WithExclusive(ctx, func(ctx context.Context, session *link.Session) error {
			if !c.is(made) {
				return c.errGone()
			}
			return c.setAside(ctx, session, replaced, func(now store.Computer) store.Computer {
				inherited := old.Network.Inherited
				old.Network = now.Network
				f.inherit(&old, inherited)
				return old
			})
		})
	} else {
		if c != nil {
			if replaced, err = c.destroy(ctx, actor, c.toKeep(actor, reasonUndo)); err != nil {
				return nil, nil, err
			}
		}
		c, err = f.revive(ctx, old)
	}
	if err != nil {
		return nil, nil, err
	}
	return c, replaced, c.joinVolumes(ctx, true)
}

// revive gives a kept machine its name again, which must be free.
func (f *Fleet) revive(ctx context.Context, record store.Computer) (*Computer, error) {
	bounds, err := f.Store.NameBounds(ctx, record.Spec.Name)
	if err != nil {
		return nil, err
	}
	f.inherit(&record, bounds)
	c := f.newComputer(record, made)
	err = c.WithLock(ctx, func() error {
		if err := f.insert(c); err != nil {
			return err
		}
		if err := f.Store.Swap(context.WithoutCancel(ctx), nil, &record); err != nil {
			f.remove(c)
			return err
		}
		c.followSetting(ctx)
		return nil
	})
	return c, err
}
