//go:build unix

package vm

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// withMachine runs work on a machine that has a disk, holding its change lock.
func (b *Backend) withMachine(ctx context.Context, id string, work func(*machine, diskRecord) error) error {
	m, err := b.machine(id)
	if err != nil {
		return err
	}
	return m.change.Do(ctx, func() error {
		record, err := m.record()
		if err != nil {
			return err
		}
		return work(m, record)
	})
}

// Stop gives vminit a while to write out what the guest has cached, and then ends the machine.
func (b *Backend) Stop(ctx context.Context, id string) error {
	m, err := b.machine(id)
	if err != nil {
		return nil //nolint:nilerr // No machine has a malformed id, so there is nothing to stop.
	}
	return m.change.Do(ctx, func() error {
		ctx := context.WithoutCancel(ctx)
		switch now := m.status(); {
		case !now.Running || now.Suspended:
		case !m.isWindows():
			m.hold(ctx)
		case m.shutDown(ctx, shutDownTime) != nil:
			slog.Warn("Windows did not shut down, and is switched off", "machine", m.dir)
		}
		return m.kill(ctx)
	})
}

// hold needs no answer: a guest that gives none has only what a power cut would leave on its disk.
func (m *machine) hold(ctx context.Context) {
	if m.isWindows() {
		return // What it has cached stays in its memory.
	}
	if _, err := m.ask(ctx, vminit.Request{Op: vminit.OpHold}, holdTime); err != nil {
		slog.Warn("a guest did not write out its disk", "machine", m.dir, "error", err)
	}
}

// Suspend pauses QEMU, which keeps its memory and its connections.
func (b *Backend) Suspend(ctx context.Context, id string) error {
	return b.withMachine(ctx, id, func(m *machine, _ diskRecord) error {
		switch now := m.status(); {
		case !now.Running:
			return backend.Stopped("")
		case m.pid() == 0:
			return nil
		case !now.Suspended:
			// With the record first, a Resume undoes whatever part of this has happened.
			if err := os.Rename(m.path(runningFile), m.path(pausedFile)); err != nil {
				return err
			}
			m.hold(ctx)
		}
		return m.command(ctx, "stop", nil)
	})
}

// Hibernate moves a suspended machine's memory to the disk, and ends its QEMU.
func (b *Backend) Hibernate(ctx context.Context, id string) error {
	return b.withMachine(ctx, id, func(m *machine, _ diskRecord) error {
		r, paused, err := m.run()
		if err != nil || !paused {
			return action.Errorf(action.Invalid, "the machine is not suspended")
		}
		if err := m.dump(ctx, r.Hardware); err != nil {
			return err
		}
		if err := errors.Join(m.disk().sync(), atomicfile.Sync(m.path(pausedFile)), atomicfile.Sync(m.dir)); err != nil {
			return err
		}
		return m.endQEMU(ctx)
	})
}

// Resume boots the disk of a hibernated machine whose memory cannot be loaded.
func (b *Backend) Resume(ctx context.Context, id string) error {
	return b.withMachine(ctx, id, func(m *machine, record diskRecord) error {
		r, _, err := m.run()
		if err != nil || !m.status().Suspended {
			return nil //nolint:nilerr // A machine without a run is not suspended.
		}
		if m.pid() != 0 && m.loaded(ctx) {
			if err := m.proceed(ctx, r.Identity); err != nil {
				_ = m.command(context.WithoutCancel(ctx), "stop", nil) // It still counts as suspended.
				return action.Errorf(action.Unavailable, "the machine did not go on: %v", err).Then("try again, or stop the computer")
			}
			return os.Rename(m.path(pausedFile), m.path(runningFile))
		}
		if err := cmp.Or(ctx.Err(), m.endQEMU(ctx)); err != nil {
			return err
		}
		if r, err = b.bringUp(ctx, m, record.Image, r); err != nil {
			return err
		}
		_ = atomicfile.WriteJSONUnsynced(m.path(pausedFile), r) // On a full disk the old record must do.
		return os.Rename(m.path(pausedFile), m.path(runningFile))
	})
}

// loaded reports whether QEMU has the machine's memory. A daemon may have died while it sent it, or took it.
func (m *machine) loaded(ctx context.Context) bool {
	mon, err := m.openQMP(ctx)
	if err != nil {
		return !m.disk().hasMemory()
	}
	defer mon.close()
	_ = mon.do("migrate_cancel", nil, nil)
	state, _ := mon.stateAfter(ctx, "finish-migrate")
	return state != "inmigrate"
}
