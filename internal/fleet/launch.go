package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

func (f *Fleet) launch(ctx context.Context, call *action.Call, r *action.ComputerRequest) (*action.Reply, error) {
	record, err := f.Plan(ctx, call, r)
	if err != nil {
		return nil, err
	}
	c, err := f.Add(record, r.Computer, "computer")
	if err != nil {
		return nil, err
	}
	return c.startAndDescribe(ctx, call, r.Bundle)
}

func (f *Fleet) resume(ctx context.Context, call *action.Call, _ *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.target(call)
	if err != nil {
		return nil, err
	}
	return c.startAndDescribe(ctx, call, "")
}

func (f *Fleet) start(ctx context.Context, call *action.Call, r *action.ComputerRequest) (*action.Reply, error) {
	if _, err := f.savedTemplate(ctx, r.Template); err != nil && r.Template != "" {
		return nil, err
	}
	// Where only a failed build holds the name, the arguments make a new plan.
	if c := f.Get(action.ComputerOf(r)); c != nil && c.neverMade() && (r.Template != "" || r.Reshapes()) {
		f.remove(c)
	}
	c, isNew, err := f.findOrPlan(ctx, call, r)
	if err == nil && !isNew && r.Reshapes() {
		err = c.reshape(ctx, call.Actor, r)
	}
	if err != nil {
		return nil, err
	}
	reply, err := c.startAndDescribe(ctx, call, "")
	if has := c.Record().Spec.Template; err == nil && r.Template != "" && has != f.templateName(r.Template) {
		reply.Notef("It was made from the %s template, and keeps that. For another template, launch another computer.", has)
	}
	return reply, err
}

// Plan returns the record of the new computer that r describes, if its backend takes the call.
func (f *Fleet) Plan(ctx context.Context, call *action.Call, r *action.ComputerRequest) (record store.Computer, _ error) {
	saved, err := f.savedTemplate(ctx, r.Template)
	if err != nil {
		return record, err
	}
	if saved == nil {
		record.Backend, err = f.backendFor(call.Actor, f.templateName(r.Template))
	} else {
		record.Backend = saved.Source.Backend
		_, err = f.Snapshotter(record.Backend)
	}
	if err != nil {
		return record, err
	}
	if err := cmp.Or(f.permit(record.Backend, call), checkEnvSize(r.Env)); err != nil {
		return record, err
	}

	record.Spec = f.DefaultSpec(record.Backend)
	record.Spec.Template = f.templateName(r.Template)
	if saved != nil {
		saved.ApplyTo(&record.Spec)
	}
	record.Env = mergeEnv(nil, r.Env)
	record.Bundles = r.Bundle
	record.Network, err = f.firstNetwork(record.Backend, call.Actor, r)
	if err != nil {
		return record, err
	}
	if saved != nil && !record.Network.Own {
		record.Network.Inherited = f.Bounds(saved.Source)
	}
	record.ByAgent = !call.Actor.Operator
	return f.shaped(ctx, record, call.Actor, r)
}

// Add takes a name for a new computer, which the caller then starts. Without a name it gets the first free STEM-N.
func (f *Fleet) Add(record store.Computer, name, stem string) (*Computer, error) {
	record.Spec.ID = backend.NewID()
	record.Created = time.Now()
	for n := 1; ; n++ {
		record.Spec.Name = cmp.Or(name, fmt.Sprintf("%.35s-%d", stem, n)) // A name has at most 40 characters.
		if name == "" && f.Get(record.Spec.Name) != nil {
			continue
		}
		c := f.newComputer(record, planned)
		if err := f.insert(c); err == nil || name != "" {
			return c, err
		}
	}
}

// insert gives a computer its name, unless another has it.
func (f *Fleet) insert(c *Computer) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if old := f.computers[c.Name]; old != nil {
		if !old.neverMade() {
			c.setPhase(gone)
			return action.Errorf(action.Exists, "there is a computer %q already", c.Name).Then("use it, destroy it first, or give another name")
		}
		old.setPhase(gone)
	}
	f.computers[c.Name] = c
	return nil
}

// neverMade reports whether the computer's first start has ended without a disk, as after a failed build.
func (c *Computer) neverMade() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.phase == planned && c.starting != nil && !c.starting.Running()
}

// FindOrPlan returns a call's computer, if its backend takes the call. The default computer is planned when it is missing.
func (f *Fleet) FindOrPlan(ctx context.Context, call *action.Call) (*Computer, error) {
	c, _, err := f.findOrPlan(ctx, call, &action.ComputerRequest{})
	return c, err
}

func (f *Fleet) findOrPlan(ctx context.Context, call *action.Call, shape *action.ComputerRequest) (_ *Computer, isNew bool, _ error) {
	if name := action.ComputerOf(call.Request); name == action.DefaultComputer && f.Get(name) == nil {
		record, err := f.Plan(ctx, call, shape)
		if err != nil {
			return nil, false, err
		}
		c, err := f.Add(record, name, "")
		if !action.Is(err, action.Exists) { // Another call may have been quicker.
			return c, true, err
		}
	}
	c, err := f.target(call)
	return c, false, err
}

// startAndDescribe starts the computer, installs any bundles, and waits for as long as the caller can.
func (c *Computer) startAndDescribe(ctx context.Context, call *action.Call, bundles string) (*action.Reply, error) {
	job := c.Start()
	if bundles != "" {
		var err error
		if job, err = c.fleet.Install(c.fleet, c, bundles); err != nil {
			return nil, err
		}
	}
	reply, err := c.ReplyAfter(ctx, call, job)
	if err == nil {
		c.noteFreshRoot(reply)
	}
	return reply, err
}

// ReplyAfter describes the computer once its start or its installation has ended, or the caller's patience has.
func (c *Computer) ReplyAfter(ctx context.Context, call *action.Call, job *dispatch.Job) (*action.Reply, error) {
	err := job.Await(ctx, call.Budget.Patience, call.Report)
	if err != nil && !errors.Is(err, dispatch.ErrOutlasted) {
		return nil, err
	}
	reply := c.reply(ctx)
	if err == nil && job.ID == InstallPrefix+c.Name {
		reply.Notef("%s", job.Result().Summary)
	}
	return reply, nil
}

// noteFreshRoot warns of a computer that keeps only some of its files.
func (c *Computer) noteFreshRoot(reply *action.Reply) {
	c.rebooted.Store(false)
	switch on := c.Record().Backend; {
	case c.fleet.Traits(on).Disposable:
		reply.Notef("On %s, each start is a new computer: a stop discards every file but those in volumes and host folders.", on)
	case c.fleet.Traits(on).FreshRoot:
		reply.Notef("On %s, only %s and %s outlast a stop or an eviction. Installed packages do not.", on, link.UserHome, link.Workspace)
	}
}
