package fleet

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// statusTime is what a backend gets to say how its machines stand, before their state is unknown.
const statusTime = 30 * time.Second

// statusFunc returns what [backend.Backend.Status] does for a computer's machine.
type statusFunc func(store.Computer) (backend.Machine, error)

// statuses answers for many computers from one listing of each backend.
func (cfg *Config) statuses(ctx context.Context) statusFunc {
	machines := map[string]backend.Machine{}
	listed := map[string]error{}
	return func(record store.Computer) (backend.Machine, error) {
		if _, done := listed[record.Backend]; !done {
			ctx, cancel := context.WithTimeout(ctx, statusTime)
			defer cancel()
			all, err := cfg.Backends[record.Backend].List(ctx)
			listed[record.Backend] = err
			for _, m := range all {
				machines[m.ID] = m
			}
		}
		if m, found := machines[record.Spec.ID]; found {
			return m, nil
		}
		return backend.Machine{}, cmp.Or(listed[record.Backend], backend.NoDisk(record.Spec.ID))
	}
}

// List describes the computers that actor may know of.
func (f *Fleet) List(ctx context.Context, actor action.Actor) []action.Computer {
	status := f.statuses(ctx)
	all := []action.Computer{}
	for _, c := range f.All() {
		if actor.Reaches(c.Name) {
			all = append(all, c.view(status))
		}
	}
	return all
}

// list describes as many computers as there is room for.
func (f *Fleet) list(ctx context.Context, call *action.Call, _ *action.ComputerRequest) (*action.Reply, error) {
	all := f.List(ctx, call.Actor)
	room := f.Limits.TextBytes(call.Budget)
	for i, c := range all {
		room -= len(c.Text()) + 1
		if room < 400 && i > 0 {
			reply := f.replyWith(all[:i]...)
			reply.Notef("%d more are left out, from %s on. action=status describes any one, and `cubicle ls` lists them all.", len(all)-i, c.Name)
			return reply, nil
		}
	}
	return f.replyWith(all...), nil
}

func (f *Fleet) status(ctx context.Context, call *action.Call, r *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.target(call)
	if err != nil && r.Computer == "" {
		return f.list(ctx, call, r)
	}
	if err != nil {
		return nil, err
	}
	return c.reply(ctx), nil
}

func (f *Fleet) replyWith(computers ...action.Computer) *action.Reply {
	reply := &action.Reply{Result: &action.ComputerResult{Computers: computers}}
	if f.Halted() {
		reply.Notef("The stop switch is thrown. The operator clears it with `cubicle resume-all`.")
	}
	return reply
}

func (c *Computer) reply(ctx context.Context) *action.Reply {
	return c.fleet.replyWith(c.Describe(ctx))
}

// Describe says how the computer stands.
func (c *Computer) Describe(ctx context.Context) action.Computer {
	ctx, cancel := context.WithTimeout(ctx, statusTime)
	defer cancel()
	return c.view(func(record store.Computer) (backend.Machine, error) { return c.backend().Status(ctx, record.Spec.ID) })
}

func (c *Computer) view(status statusFunc) action.Computer {
	f := c.fleet
	state, machine, problem := c.state(status)
	record := c.Record()
	v := action.Computer{
		Name:        c.Name,
		State:       state,
		Template:    record.Spec.Template,
		Backend:     record.Backend,
		OS:          f.systemOf(record.Backend, record.Spec.Template),
		Isolation:   machine.Isolation,
		Screen:      machine.Screen,
		Notice:      machine.Notice,
		Created:     record.Created,
		ByAgent:     record.ByAgent,
		Expires:     record.Expires,
		IdleSeconds: c.idleLimit().Seconds(),
	}
	if !f.Traits(record.Backend).Real { // There, none of these is enforced.
		v.CPUs, v.MemoryBytes = record.Spec.CPUs, record.Spec.MemoryBytes
		v.Network = viewNetwork(record.Network)
	}
	if v.Screen == "" && f.HasDesktop(v.Template) {
		v.Screen = record.Spec.Screen()
	}
	for _, pair := range record.Env {
		name, _, _ := strings.Cut(pair, "=")
		v.Env = append(v.Env, name)
	}
	for _, m := range record.Spec.Mounts {
		v.Mounts = append(v.Mounts, action.Mount(m))
	}

	// An installation includes the start, so its job is the one to wait for.
	for _, id := range []string{startPrefix + c.Name, InstallPrefix + c.Name} {
		if job := f.Jobs.Get(id); job.Running() {
			v.Job = id
			v.Progress = new(job.Progress())
		}
	}
	if problem = cmp.Or(problem, f.Jobs.Get(InstallPrefix+c.Name).Err()); problem != nil {
		v.Problem = action.AsError(problem).Error()
	}
	return v
}

// state works out one of the action.State constants, and why the computer is not running if something went wrong.
func (c *Computer) state(status statusFunc) (state string, _ backend.Machine, problem error) {
	c.mu.Lock()
	phase, starting := c.phase, c.starting
	c.mu.Unlock()
	if err := starting.Err(); c.Session() == nil && !action.Is(err, action.Cancelled) && !action.Is(err, action.Halted) {
		problem = err
	}
	switch {
	case phase == gone:
		return action.StateDestroyed, backend.Machine{}, nil
	case starting.Running(), phase == planned && starting == nil:
		return action.StateStarting, backend.Machine{}, nil
	case c.is(planned):
		return action.StateFailed, backend.Machine{}, starting.Err()
	}

	machine, err := status(c.Record())
	switch {
	case action.Is(err, action.NotFound):
		return action.StateFailed, machine, c.errNoDisk()
	case err != nil, machine.Unknown != nil:
		return action.StateUnknown, machine, cmp.Or(err, machine.Unknown)
	case machine.Suspended:
		return action.StateSuspended, machine, cmp.Or(c.DiskErr(), problem)
	case machine.Running:
		return action.StateRunning, machine, problem
	}
	return action.StateStopped, machine, problem
}
