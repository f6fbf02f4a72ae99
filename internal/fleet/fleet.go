// Package fleet keeps the computers: it makes, starts, stops and removes them,
// holds the link to each, and passes calls to their guest agents.
package fleet

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/devtools"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// Frames stores the pictures that replies name.
type Frames interface {
	KeepFrame(computer, id string, fetch func() (*action.Image, error)) error
}

// Capacity accounts for the host's memory and disk.
type Capacity interface {
	// ReserveMemory sets memory aside for a boot until release, or refuses the boot.
	ReserveMemory(ctx context.Context, record store.Computer) (release func(), _ error)
	// CheckDisk refuses to write that many bytes if they would eat into the reserve.
	CheckDisk(ctx context.Context, bytes int64) error
	// TakeWarm hands over a started machine that is just what record would get, if there is one.
	TakeWarm(record store.Computer) (store.Computer, bool)
	WarmCount(template string) int
}

// Options are a fleet's settings and neighbours.
type Options struct {
	*Config
	Capacity Capacity
	Frames   Frames
	Network  NetworkOptions
	// Install returns the job that starts a computer and installs bundles in it.
	Install func(f *Fleet, c *Computer, bundles string) (*dispatch.Job, error)
	// Destroyed hears of a computer's end before its name is free.
	Destroyed func(ctx context.Context, name string)
	// Guard says what a computer's guest is to watch for.
	Guard func(name string, isReal bool) link.Guard
	// Script, if set, takes a script inside a computer through the gate to that computer's browser.
	Script func(name string) devtools.Connect
	// Tripped hears that the failsafe which Guard asked for has tripped.
	Tripped func(ctx context.Context)
}

// Fleet is the set of computers of one home.
type Fleet struct {
	Options
	// ctx bounds the work that outlives a call.
	ctx        context.Context
	cancel     context.CancelCauseFunc
	background sync.WaitGroup
	halted     atomic.Bool
	// sweepSoon has the kept machines looked at now, and not within a minute.
	sweepSoon atomic.Bool
	// spreading is held while bounds pass between computers and volumes. It is taken after a computer's lock.
	spreading sync.Mutex

	building sync.Mutex
	// builds holds the latest build of each template's image, by its job's id.
	builds map[string]*build

	// mu is taken before any computer's.
	mu        sync.Mutex
	computers map[string]*Computer
}

// Open loads the computers, and squares their records with what the backends have.
func Open(ctx context.Context, opts Options) (*Fleet, error) {
	halted, err := opts.Store.Halted(ctx)
	if err != nil {
		return nil, err
	}
	records, err := opts.Store.Computers(ctx)
	if err != nil {
		return nil, err
	}

	f := &Fleet{Options: opts, computers: map[string]*Computer{}, builds: map[string]*build{}}
	f.ctx, f.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	f.halted.Store(halted)
	status := f.statuses(ctx)
	for _, record := range records {
		if err := f.load(ctx, record, status); err != nil {
			f.Close()
			return nil, err
		}
	}
	for _, c := range f.All() {
		state, _, _ := c.state(status)
		if (state == action.StateRunning || state == action.StateUnknown) && !c.Record().Partial {
			c.reconnectLater(0)
		}
	}
	f.Every(f.runTimers)
	f.Every(f.sweep())
	return f, nil
}

// load takes up a stored computer, and finishes what an earlier daemon left half done.
// A machine without a record is left alone, since its disk may hold someone's work.
func (f *Fleet) load(ctx context.Context, record store.Computer, status statusFunc) error {
	if f.Backends[record.Backend] == nil {
		return action.Errorf(action.Unsupported, "computer %s uses the backend %q, which this build lacks", record.Spec.Name, record.Backend).
			Then("use the release that made it")
	}
	if record.Partial {
		err := f.Erase(ctx, record)
		if err == nil {
			return nil
		}
		slog.Error("a half-made computer was not removed", "computer", record.Spec.Name, "error", err)
	}

	c := f.newComputer(record, made)
	f.mu.Lock()
	f.computers[c.Name] = c
	f.mu.Unlock()
	c.followSetting(ctx)
	LogFailure(f.markVolumes(ctx, c.Record()), "a volume's bounds were not stored") // An earlier release stored none.
	if record.Reset != nil && !record.Partial {
		machine, err := status(record)
		LogFailure(c.finishReset(ctx, cmp.Or(err, machine.Unknown)), "a reset that was cut off was not finished")
	}
	return nil
}

// Register adds the handlers for computers, and passes on every operation of a guest's.
func (f *Fleet) Register(mux *dispatch.Mux) {
	dispatch.Handle(mux, f.list, "computer.list")
	dispatch.Handle(mux, f.status, "computer.status")
	dispatch.Handle(mux, f.catalog, "computer.catalog")
	dispatch.Handle(mux, f.launch, "computer.launch")
	dispatch.Handle(mux, f.start, "computer.start")
	dispatch.Handle(mux, f.resume, "computer.resume")
	dispatch.Handle(mux, f.stop, "computer.stop")
	dispatch.Handle(mux, f.suspend, "computer.suspend")
	dispatch.Handle(mux, f.reset, "computer.reset")
	dispatch.Handle(mux, f.destroy, "computer.destroy")
	dispatch.Handle(mux, f.setEnv, "computer.set_env")
	dispatch.Handle(mux, f.narrowNetwork, "computer.network")
	dispatch.Handle(mux, f.networkStatus, "network.status")
	dispatch.Handle(mux, f.editNetwork(setCeiling), "network.set", "network.cut")
	dispatch.Handle(mux, f.editNetwork(allowHosts), "network.allow")
	dispatch.Handle(mux, f.editNetwork(denyHosts), "network.deny")
	dispatch.Handle(mux, f.listKept, "kept.list")
	dispatch.Handle(mux, f.undo, "kept.undo")
	dispatch.Handle(mux, f.purgeKept, "kept.purge")
	dispatch.Handle(mux, f.buildImage)
	mux.Handle(f.forward, action.OpsWith(action.Guest)...)
	mux.Handle(f.forward, dispatch.Operations(action.SignIn)...)
}

// Close ends the fleet's own work and drops its links. Computers keep running. No call may be under way.
func (f *Fleet) Close() {
	f.cancel(action.Errorf(action.Unavailable, "the daemon is shutting down").Then("call again"))
	f.background.Wait()
}

// Context ends when the fleet closes.
func (f *Fleet) Context() context.Context { return f.ctx }

// StartJob starts a job that Close waits for. ctx is [Fleet.Context], or a computer's [Computer.Work].
func (f *Fleet) StartJob(ctx context.Context, spec dispatch.JobSpec, work func(context.Context, *dispatch.Job) (*action.WaitResult, error)) *dispatch.Job {
	job := f.Jobs.Start(ctx, spec, work)
	f.background.Go(func() { <-job.Done() })
	return job
}

// All returns the computers, by name.
func (f *Fleet) All() []*Computer {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.SortedFunc(maps.Values(f.computers), func(a, b *Computer) int { return strings.Compare(a.Name, b.Name) })
}

// Get returns the computer of that name, or nil.
func (f *Fleet) Get(name string) *Computer {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.computers[name]
}

// Find is Get with an error, which names only the computers that actor may know of.
func (f *Fleet) Find(actor action.Actor, name string) (*Computer, error) {
	if c := f.Get(name); c != nil {
		return c, nil
	}
	missing := action.Errorf(action.NotFound, "there is no computer %q", name)
	if err := f.Jobs.Get(startPrefix + name).Err(); err != nil {
		missing.Message += "; its launch failed: " + action.AsError(err).Message
	}
	names := slices.DeleteFunc(f.Names(), func(other string) bool { return !actor.Reaches(other) })
	if len(names) == 0 {
		return nil, missing.Then("there are none yet: launch it, or leave the name out to use %q", action.DefaultComputer)
	}
	return nil, missing.Then("launch it, or use one of: %s", strings.Join(names, ", "))
}

// target finds a call's computer, if that computer's backend takes the call.
func (f *Fleet) target(call *action.Call) (*Computer, error) {
	c, err := f.Find(call.Actor, action.ComputerOf(call.Request))
	if err != nil {
		return nil, err
	}
	return c, f.permit(c.Record().Backend, call)
}

// remove frees a computer's name.
func (f *Fleet) remove(c *Computer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	c.setPhase(gone)
	if f.computers[c.Name] == c {
		delete(f.computers, c.Name)
	}
}
