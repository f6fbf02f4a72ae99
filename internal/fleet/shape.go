package fleet

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// DesktopMemory is what a desktop needs to be of use: it idles at 100 MiB, and a browser adds 400.
const DesktopMemory = 512 << 20

func sizeOf(spec backend.Spec) action.Size {
	return action.Size{CPUs: spec.CPUs, MemoryBytes: spec.MemoryBytes}
}

// maxSize is never below what every computer gets. It is zero if there is no limit.
func (cfg *Config) maxSize() action.Size {
	limit, usual := cfg.MaxSize, sizeOf(cfg.Defaults)
	if limit.CPUs == 0 {
		return limit
	}
	return action.Size{CPUs: max(limit.CPUs, usual.CPUs), MemoryBytes: max(limit.MemoryBytes, usual.MemoryBytes)}
}

// shaped returns record with the size, screen, mounts and timers that a launch or a start asks for.
func (f *Fleet) shaped(ctx context.Context, record store.Computer, actor action.Actor, r *action.ComputerRequest) (_ store.Computer, err error) {
	spec := &record.Spec
	desktop := f.HasDesktop(spec.Template)
	if r.Size != "" {
		size, err := action.ParseSize(r.Size)
		switch limit := f.maxSize(); {
		case err != nil:
			return record, err
		case !actor.Operator && limit.CPUs > 0 && (size.CPUs > limit.CPUs || size.MemoryBytes > limit.MemoryBytes):
			return record, action.Errorf(action.LimitExceeded, "the size %s is over the limit of %s (max_size)", size, limit).
				Then("ask for less, or ask the operator")
		case desktop && size.MemoryBytes < DesktopMemory:
			return record, action.Errorf(action.Invalid, "a desktop does not fit in %s", size).
				Then("give it %d MiB or more, or use the headless template", DesktopMemory>>20)
		}
		spec.CPUs, spec.MemoryBytes = size.CPUs, size.MemoryBytes
	}
	if r.Screen != "" {
		if !desktop {
			return record, action.Errorf(action.Invalid, "a %s computer has no screen", spec.Template).Then("leave screen out, or use the desktop template")
		}
		if spec.ScreenWidth, spec.ScreenHeight, err = action.ParseScreen(r.Screen); err != nil {
			return record, err
		}
	}
	if r.Idle != 0 {
		if _, err := f.suspender(record); err != nil {
			return record, err
		}
		record.Idle = r.Idle.Or(0)
	}
	if r.TTL != 0 {
		record.Expires = time.Now().Add(r.TTL.Or(0))
	}
	err = f.setMounts(ctx, &record, actor, r)
	return record, err
}

// reshape applies a start's arguments to a computer that exists.
func (c *Computer) reshape(ctx context.Context, actor action.Actor, r *action.ComputerRequest) error {
	return c.WithLock(ctx, func() error {
		machine, err := c.Machine(ctx)
		if err != nil {
			return err
		}
		shaped, err := c.fleet.shaped(ctx, c.Record(), actor, r)
		if err != nil {
			return err
		}
		if machine.Running && !SameShape(c.Record().Spec, shaped.Spec) {
			return action.Errorf(action.Unsupported, "computer %s is running, so its size, screen and mounts cannot change", c.Name).
				Then("stop it, which keeps its files, and then repeat this call")
		}
		old := c.Record()
		apply := func(from store.Computer) error {
			return c.Update(ctx, func(record *store.Computer) {
				record.Spec = from.Spec
				record.Idle = from.Idle
				record.AgentMounts = from.AgentMounts
			})
		}
		if err := apply(shaped); err != nil || slices.Equal(old.Spec.Mounts, shaped.Spec.Mounts) {
			return err
		}
		if err := c.joinVolumes(ctx, true); err != nil {
			return errors.Join(err, apply(old))
		}
		return nil
	})
}

// SameShape reports whether two machines have the same size, screen and mounts.
func SameShape(a, b backend.Spec) bool {
	return sizeOf(a) == sizeOf(b) && a.MaxProcesses == b.MaxProcesses && a.Screen() == b.Screen() && slices.Equal(a.Mounts, b.Mounts)
}
