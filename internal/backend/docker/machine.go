package docker

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// Create makes a container, which keeps its image from being removed. For a machine that exists it does nothing.
func (b *Backend) Create(ctx context.Context, spec backend.Spec) error {
	if _, err := b.machine(spec.ID); !action.Is(err, action.NotFound) {
		return err
	}
	s, err := b.wake(ctx)
	if err != nil {
		return err
	}
	if spec.Snapshot != "" {
		return b.placeSnapshot(ctx, s, spec)
	}
	return b.place(ctx, s, spec, files{image: imageName(spec.Image)})
}

// place gives a stopped or new machine a new container. The record's change is the one step that counts.
func (b *Backend) place(ctx context.Context, s session, spec backend.Spec, from files) error {
	// The engine would finish a request that was given up, and leave a container behind.
	work, ctx := ctx, context.WithoutCancel(ctx)
	m, err := b.makeContainer(ctx, s, spec, from.image)
	if err == nil {
		err = b.installAgent(ctx, s, from.image)
	}
	if err == nil {
		err = b.fill(work, s, spec.ID, m, from.layer, archive.Everything)
	}
	if err == nil {
		err = b.machines.Put(spec.ID, m)
	}
	if err != nil {
		return errors.Join(err, s.remove(ctx, m.Container))
	}
	return s.sweep(ctx, spec.ID, m.Container, from.image)
}

// listed is a container in the engine's list.
type listed struct {
	Names   []string
	State   string
	ImageID string
	SizeRw  int64
	Labels  map[string]string
}

// name leaves out the engine's leading slash.
func (l listed) name() string { return strings.TrimPrefix(strings.Join(l.Names, ""), "/") }

// sweep removes a machine's containers and the images under them, but for one of each.
func (s session) sweep(ctx context.Context, id, keep, keepImage string) error {
	all, err := s.containers(ctx, machineLabel+"="+id)
	for _, c := range all {
		if c.name() != keep {
			err = errors.Join(err, s.remove(ctx, c.name()))
		}
	}
	if err != nil {
		return err
	}
	return s.dropImages(ctx, s.name("disk"), func(tag string) bool { return strings.HasPrefix(tag, id) && !strings.HasSuffix(keepImage, tag) })
}

// remove waits out a removal that is under way: the engine goes on with what a dead process has asked for.
func (s session) remove(ctx context.Context, container string) (err error) {
	poll.Within(ctx, 2*time.Minute, 50*time.Millisecond, func() bool {
		err = backend.UnlessMissing(s.Do(ctx, "DELETE /containers/"+container+"?force=1&v=1", nil, nil))
		return !action.Is(err, action.Exists)
	})
	return err
}

// reach returns a machine's engine, its record, and what the engine says of its container. connect is [Backend.find] or [Backend.wake].
func (b *Backend) reach(ctx context.Context, id string, connect func(context.Context) (session, error)) (s session, m machine, c container, err error) {
	m, err = b.machine(id)
	if err == nil {
		s, err = connect(ctx)
	}
	if err == nil {
		c, err = s.inspect(ctx, m)
	}
	return s, m, c, err
}

// Stop kills the machine's processes. It finds them by their label, so it needs no sound record.
func (b *Backend) Stop(ctx context.Context, id string) error {
	if !backend.IsID(id) || !backend.Exists(b.machines.Path(id)) {
		return nil
	}
	s, err := b.find(ctx)
	// An engine of this host's that does not run has no processes. One on another host may only be cut off.
	if engine.Down(err) && !b.Setup().Remote() {
		return nil
	}
	if err != nil {
		return err
	}
	running, err := s.containers(ctx, machineLabel+"="+id)
	for _, c := range running {
		if c.Labels[runLabel] == "" {
			err = errors.Join(err, backend.UnlessMissing(s.halt(ctx, machine{Container: c.name()})))
		}
	}
	return err
}

func (s session) halt(ctx context.Context, m machine) error {
	c, err := s.inspect(ctx, m)
	if err != nil || !c.State.Running && !c.State.Paused {
		return err
	}
	if c.State.Paused {
		// Podman does not stop a paused container. If this fails, so will the stop.
		_ = s.Do(ctx, "POST /containers/"+m.Container+"/unpause", nil, nil)
	}
	return s.Do(ctx, "POST /containers/"+m.Container+"/stop?t=0", nil, nil)
}

// Destroy removes the machine's container. With the last one goes the home's copy of the agent.
func (b *Backend) Destroy(ctx context.Context, id string) error {
	_, err := b.machine(id)
	if !backend.IsID(id) || action.Is(err, action.NotFound) && !b.used() {
		return nil
	}
	// A crash may have left a container with no record.
	s, err := b.wake(ctx)
	if err != nil {
		return err
	}
	// The engine finishes a removal by itself. Until then the record stays, and the machine counts as gone.
	b.destroying.Store(id, true)
	return b.cleaner.Do(func(ctx context.Context) error {
		defer b.destroying.Delete(id)
		if err := s.sweep(ctx, id, "", ""); err != nil {
			return err
		}
		defer b.dropAgent(ctx, s)
		return b.machines.Delete(id)
	})
}

// Status implements [backend.Backend].
func (b *Backend) Status(ctx context.Context, id string) (backend.Machine, error) {
	found := backend.Machine{ID: id}
	_, m, c, err := b.reach(ctx, id, b.find)
	switch {
	case action.Is(err, action.NotFound) || !backend.IsID(id):
		return found, backend.NoDisk(id)
	case err != nil:
		found.Unknown = err
	case c.State.Running || c.State.Paused:
		found = backend.Machine{ID: id, Running: true, Suspended: c.State.Paused, Isolation: m.Isolation}
	}
	return found, ctx.Err()
}

// List asks the engine once.
func (b *Backend) List(ctx context.Context) ([]backend.Machine, error) {
	ids, err := b.machines.Names()
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	var containers []listed
	s, away := b.find(ctx)
	if away == nil {
		containers, away = s.containers(ctx, machineLabel)
	}
	b.tidy(ctx, s, containers)

	return backend.Describe(ctx, ids, func(ctx context.Context, id string) (backend.Machine, error) {
		m, err := b.machine(id)
		at := slices.IndexFunc(containers, func(c listed) bool { return c.name() == m.Container })
		switch {
		case err == nil && away != nil:
			return backend.Machine{ID: id, Unknown: away}, nil
		case at < 0:
			// Its container is newer than the engine's list or was removed behind our back, or its record is damaged.
			return b.Status(ctx, id)
		case containers[at].State == "running" || containers[at].State == "paused":
			return backend.Machine{ID: id, Running: true, Suspended: containers[at].State == "paused", Isolation: m.Isolation}, nil
		}
		return backend.Machine{ID: id}, nil
	})
}

// tidy removes the containers that an earlier process left: those of its jobs, a machine's other ones, and
// any that got no record and never ran. A machine's only container that has run stays, whatever the records say.
func (b *Backend) tidy(ctx context.Context, s session, all []listed) {
	for _, c := range all {
		stray := c.Labels[runLabel] != "" && c.Labels[runLabel] != "run-"+b.run
		if c.Labels[runLabel] == "" && c.Labels[makerLabel] != b.run {
			m, err := b.machine(c.Labels[machineLabel])
			stray = err == nil && m.Container != c.name() && slices.ContainsFunc(all, func(o listed) bool { return o.name() == m.Container }) ||
				action.Is(err, action.NotFound) && c.State == "created"
		}
		if stray {
			_ = s.remove(ctx, c.name()) // The next list tries again.
		}
	}
}

// Suspend freezes the machine's processes.
func (b *Backend) Suspend(ctx context.Context, id string) error {
	s, m, c, err := b.reach(ctx, id, b.find)
	switch {
	case err != nil || c.State.Paused:
		return err
	case !c.State.Running:
		return backend.Stopped("")
	}
	// With cgroup v1, runc soon gives up on processes that are slow to stop, as on a busy host, and thaws the rest.
	for range 10 {
		if err = s.Do(ctx, "POST /containers/"+m.Container+"/pause", nil, nil); err == nil || !strings.Contains(err.Error(), "unable to freeze") {
			break
		}
	}
	return err
}

// Resume thaws them.
func (b *Backend) Resume(ctx context.Context, id string) error {
	s, m, c, err := b.reach(ctx, id, b.find)
	if err != nil || !c.State.Paused {
		return err
	}
	return s.Do(ctx, "POST /containers/"+m.Container+"/unpause", nil, nil)
}
