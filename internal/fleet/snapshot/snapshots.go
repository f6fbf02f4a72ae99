// Package snapshot saves computers' disks, and restores, forks, compares, exports and imports them.
package snapshot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// Snapshots serves the snapshots of a fleet's computers. Their records are read from the store each time.
type Snapshots struct {
	fleet *fleet.Fleet
	// mu is held to take a name, or to change a whole snapshot's record.
	mu sync.Mutex
}

// New serves a fleet's snapshots. [Recover] must have run before the fleet was opened.
func New(f *fleet.Fleet) *Snapshots { return &Snapshots{fleet: f} }

type handler = func(context.Context, *action.Call, *action.SnapshotRequest) (*action.Reply, error)

// Register adds the handlers for snapshots.
func (ss *Snapshots) Register(mux *dispatch.Mux) {
	dispatch.Handle(mux, ss.list, "snapshot.list")
	dispatch.Handle(mux, ss.asJob(ss.save), "snapshot.save")
	dispatch.Handle(mux, ss.asJob(ss.restore), "snapshot.restore")
	dispatch.Handle(mux, ss.asJob(ss.fork), "snapshot.fork")
	dispatch.Handle(mux, ss.asJob(ss.diff), "snapshot.diff")
	dispatch.Handle(mux, ss.asJob(ss.delete), "snapshot.delete")
	dispatch.Handle(mux, ss.saveTemplate)
	dispatch.Handle(mux, ss.export)
	dispatch.Handle(mux, ss.importComputer)
}

// asJob makes a handler's work go on if its caller leaves or runs out of patience.
func (ss *Snapshots) asJob(work handler) handler {
	return func(ctx context.Context, call *action.Call, r *action.SnapshotRequest) (*action.Reply, error) {
		var reply *action.Reply
		spec := dispatch.JobSpec{ID: "snapshot-" + backend.NewID(), Starter: call.Actor}
		job := ss.fleet.StartJob(ss.fleet.Context(), spec, func(ctx context.Context, job *dispatch.Job) (_ *action.WaitResult, err error) {
			job.Report(r.Action, 0)
			if reply, err = work(ctx, call, r); err != nil {
				return nil, err
			}
			return &action.WaitResult{Summary: reply.Text()}, nil
		})
		err := job.Await(ctx, call.Budget.Patience, call.Report)
		if action.Is(context.Cause(ctx), action.Halted) {
			// The stop switch has cancelled the call, whose reply must still say what became of the work.
			err = job.Await(ss.fleet.Context(), call.Budget.Patience, call.Report)
		}
		if errors.Is(err, dispatch.ErrOutlasted) {
			summary := fmt.Sprintf("The %s is not done yet, and goes on as job %s. Use wait with until=job.", r.Action, job.ID)
			return &action.Reply{Result: &action.SnapshotResult{Job: job.ID, Summary: summary}}, nil
		}
		ss.fleet.Jobs.Forget(job)
		if err != nil {
			return nil, err
		}
		return reply, nil
	}
}

func view(s store.Snapshot) action.Snapshot {
	return action.Snapshot{
		Name:       s.Name,
		Computer:   s.Source.Spec.Name,
		Template:   s.Template,
		Backend:    s.Source.Backend,
		Created:    s.Created,
		IsTemplate: s.IsTemplate,
		HasMemory:  s.HasMemory,
		ByAgent:    s.ByAgent,
	}
}

// reply describes a snapshot, and says so if that holds less than a whole disk.
func (ss *Snapshots) reply(s store.Snapshot, notes []string, format string, args ...any) (*action.Reply, *action.SnapshotResult) {
	result := &action.SnapshotResult{Summary: fmt.Sprintf(format, args...), Snapshots: []action.Snapshot{view(s)}, MemoryKept: s.HasMemory}
	reply := &action.Reply{Result: result, Notes: notes}
	if on := s.Source.Backend; ss.fleet.Traits(on).HomeSnapshots {
		reply.Notef("On %s, a snapshot holds only %s and %s: no installed packages, and no other files.", on, link.UserHome, link.Workspace)
	}
	return reply, result
}

// addComputers describes computers in a reply, and corrects it for those that did not go on from the snapshot's memory.
func addComputers(ctx context.Context, reply *action.Reply, computers ...*fleet.Computer) *action.Reply {
	result := reply.Result.(*action.SnapshotResult)
	for _, computer := range computers {
		c := computer.Describe(ctx)
		result.Computers = append(result.Computers, c)
		if c.Notice != "" {
			result.MemoryKept = false
			reply.Notef("%s: %s", c.Name, c.Notice)
		} else if c.State == action.StateStopped && result.MemoryKept {
			reply.Notef("%s is stopped. The memory is loaded when it next starts.", c.Name)
		}
	}
	return reply
}

// list gives the newest first, as many as there is room for.
func (ss *Snapshots) list(ctx context.Context, call *action.Call, r *action.SnapshotRequest) (*action.Reply, error) {
	all, err := ss.fleet.Store.WholeSnapshots(ctx)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(s store.Snapshot) bool {
		return r.Computer != "" && s.Source.Spec.Name != r.Computer || !call.Actor.Reaches(s.Source.Spec.Name)
	})
	result := &action.SnapshotResult{MemoryKept: len(all) > 0 && !slices.ContainsFunc(all, func(s store.Snapshot) bool { return !s.HasMemory })}
	for i, s := range slices.Backward(all) {
		if len(result.Summary) > ss.fleet.Limits.TextBytes(call.Budget)-400 {
			result.Summary += fmt.Sprintf("[%d older left out: give computer to see one computer's]", i+1)
			break
		}
		result.Snapshots = append(result.Snapshots, view(s))
		result.Summary += view(s).Text() + "\n"
	}
	result.Summary = cmp.Or(strings.TrimSpace(result.Summary), "There are no snapshots.")
	return &action.Reply{Result: result}, nil
}
