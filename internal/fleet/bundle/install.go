// Package bundle installs named sets of Debian packages in computers, whatever their network policy.
package bundle

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/fleet"
)

// Installer runs one installation at a time in each computer.
type Installer struct {
	mu sync.Mutex
	// names holds the bundles of the latest installation, by the computer's name.
	names map[string]string
}

// New makes an installer.
func New() *Installer { return &Installer{names: map[string]string{}} }

// Register adds the handler that installs bundles in a fleet's computers.
func (in *Installer) Register(mux *dispatch.Mux, f *fleet.Fleet) {
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.ComputerRequest) (*action.Reply, error) {
		c, err := f.FindOrPlan(ctx, call)
		if err != nil {
			return nil, err
		}
		job, err := in.Install(f, c, r.Bundle)
		if err != nil {
			return nil, err
		}
		return c.ReplyAfter(ctx, call, job)
	}, "computer.install")
}

// Install returns the job that starts a computer and installs bundles in it. It joins one for the same bundles.
func (in *Installer) Install(f *fleet.Fleet, c *fleet.Computer, wanted string) (*dispatch.Job, error) {
	bundles, err := action.FindBundles(wanted)
	if err != nil {
		return nil, err
	}
	var each []string
	for _, b := range bundles {
		each = append(each, b.Name)
	}
	names := strings.Join(each, ", ")
	spec := dispatch.JobSpec{ID: fleet.InstallPrefix + c.Name, Computer: c.Name}

	in.mu.Lock()
	defer in.mu.Unlock()
	if job := f.Jobs.Get(spec.ID); job.Running() {
		if in.names[c.Name] == names {
			return job, nil
		}
		return nil, action.Errorf(action.NotReady, "computer %s is installing %s", c.Name, in.names[c.Name]).
			Then("call wait with until=job and job=%s, then repeat this call", job.ID)
	}
	in.names[c.Name] = names
	start := c.Start()
	return f.StartJob(c.Work(), spec, func(ctx context.Context, job *dispatch.Job) (*action.WaitResult, error) {
		defer c.Use()()
		if err := start.Await(ctx, 0, func(stage string, done float64) { job.Report(stage, 0.05*done) }); err != nil {
			return nil, err
		}
		if agent, _ := f.WindowsAgent(c.Record()); agent != "" {
			return nil, action.Errorf(action.Unsupported, "bundles are Debian packages, and computer %s runs Windows", c.Name).
				Then("run the program's own installer with exec")
		}
		session, err := c.StartedSession()
		if err == nil {
			err = installation{f.Config, c.Record(), session, job}.install(ctx, bundles)
		}
		if err == nil {
			return &action.WaitResult{Summary: "Installed: " + names + "."}, nil
		}
		if ctx.Err() != nil {
			err = action.Errorf(action.Cancelled, "the computer was stopped or suspended")
		}
		failure := fleet.Explain("installing "+names+" in "+c.Name+" failed", err)
		return nil, failure.Then("%s", cmp.Or(failure.Next, "the computer is usable; once the cause is removed, call computer with action=install again"))
	}), nil
}
