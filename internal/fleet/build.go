package fleet

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// build is a job whose image may be read once it has ended well.
type build struct {
	*dispatch.Job
	image string
}

// build returns the job that gives a template's image, joining one that is under way.
func (f *Fleet) build(on, template string, rebuild bool) (_ *build, joined bool) {
	id := "build-" + template
	if on != f.Backend {
		id += "-on-" + on
	}
	f.building.Lock()
	defer f.building.Unlock()
	if b := f.builds[id]; b != nil && b.Running() {
		return b, true
	}
	b := &build{}
	f.builds[id] = b
	b.Job = f.StartJob(f.ctx, dispatch.JobSpec{ID: id}, func(ctx context.Context, job *dispatch.Job) (_ *action.WaitResult, err error) {
		b.image, err = f.Backends[on].Prepare(ctx, template, rebuild, job.Report)
		if err != nil {
			slog.Error("an image was not built", "template", template, "error", err)
			return nil, err
		}
		for _, c := range f.All() {
			if c.Record().Spec.Template == template {
				c.buildErr.Store(nil)
			}
		}
		return &action.WaitResult{Summary: "the image is built."}, nil
	})
	return b, false
}

func (f *Fleet) buildImage(ctx context.Context, call *action.Call, r *action.BuildImageRequest) (*action.Reply, error) {
	t, err := f.Template(r.Template)
	if err != nil {
		return nil, err
	}
	on, err := f.backendFor(call.Actor, t.Name)
	if err != nil {
		return nil, err
	}
	b, joined := f.build(on, t.Name, r.Rebuild)
	switch err := b.Await(ctx, call.Budget.Patience, call.Report); {
	case errors.Is(err, dispatch.ErrOutlasted):
		return &action.Reply{Result: &action.BuiltImage{Template: t.Name, Job: b.ID}}, nil
	case err != nil:
		return nil, err
	}
	reply := &action.Reply{Result: &action.BuiltImage{Template: t.Name, Image: b.image}}
	if joined && r.Rebuild {
		reply.Notef("It was being prepared already, so no second build was started.")
	}
	return reply, nil
}

// awaitImage waits for the image of a new computer, and remembers a build that failed.
func (c *Computer) awaitImage(ctx context.Context, job *dispatch.Job) (string, error) {
	record := c.Record()
	b, _ := c.fleet.build(record.Backend, record.Spec.Template, false)
	err := b.Await(ctx, 0, func(stage string, done float64) { job.Report(stage, 0.95*done) })
	switch {
	case err == nil:
		return b.image, nil
	case ctx.Err() != nil:
		return "", err
	}
	failure := Explain("the "+record.Spec.Template+" image was not built", err)
	failure.Next = strings.TrimPrefix(failure.Next+"; once the cause is removed, start it again (computer with action=start), or run `cubicle up`", "; ")
	c.buildErr.Store(failure)
	return "", failure
}
