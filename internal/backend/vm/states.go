//go:build unix

package vm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// A state is a template that was booted once and saved. New machines start as copies of it.

// maxStates bounds the room that they take, since each size and screen needs its own.
const maxStates = 6

// adoptState gives a new machine the state that fits it, which it makes if need be.
func (b *Backend) adoptState(ctx context.Context, m *machine, image string, want shape) (state disk, err error) {
	host, err := b.examined(ctx)
	if err != nil {
		return "", err
	}
	path, err := b.GuestAgent(ctx)
	if err != nil {
		return "", err
	}
	agent, err := link.ReadAgent(path)
	if err != nil {
		return "", err
	}
	record := diskRecord{Version: formatVersion, Image: image, Agent: agent.Build}
	r := run{Hardware: hardware{Platform: host.Platform, shape: want}, Identity: identityOf(backend.Spec{})}
	state = disk(b.path("states", fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, record, r.Hardware, backend.TimeZone())))))
	adopt := func() error {
		_ = os.Chtimes(string(state), time.Time{}, time.Now()) // The least used go first.
		return m.replaceDisk(func(to disk) error { return state.copyTo(ctx, to) }, "")
	}
	// A state that is there need not wait for another's boot.
	if state.hasMemory() && adopt() == nil && m.disk().hasMemory() && backend.Exists(m.disk().path(changesFile)) {
		return state, nil
	}
	return state, b.booting.Do(ctx, func() error {
		if !state.hasMemory() {
			err := b.makeState(ctx, state, host, record, r)
			if err := cmp.Or(ctx.Err(), err, b.bootMachine().discard(context.WithoutCancel(ctx))); err != nil {
				return err
			}
			b.dropStates(record.Agent, maxStates)
		}
		return adopt()
	})
}

// bootMachine is where a template is booted. The caller holds b.booting.
func (b *Backend) bootMachine() *machine { return &machine{dir: b.path("states", "booting")} }

func (b *Backend) makeState(ctx context.Context, state disk, host Host, record diskRecord, r run) error {
	m := b.bootMachine()
	if err := m.discard(ctx); err != nil {
		return err
	}
	image, err := os.Stat(b.path("images", record.Image, imageFile))
	if err != nil {
		return err
	}
	err = m.replaceDisk(func(d disk) error {
		_, err := output(ctx, "qemu-img", "create", "-q", "-f", "qcow2", d.path(changesFile), fmt.Sprint(image.Size()))
		return cmp.Or(err, atomicfile.WriteJSONUnsynced(d.path(diskRecordFile), record))
	}, "")
	if err != nil {
		return err
	}
	if _, err := b.boot(ctx, m, host, record.Image, r); err != nil {
		return err
	}
	if err := m.awaitQuiet(ctx); err != nil {
		return err
	}
	if _, err := m.ask(ctx, vminit.Request{Op: vminit.OpHold}, bootTime); err != nil {
		return err
	}
	if err := m.dump(ctx, r.Hardware); err != nil {
		return err
	}
	if err := errors.Join(m.endQEMU(ctx), m.disk().sync(), state.remove()); err != nil {
		return err
	}
	return os.Rename(string(m.disk()), string(state))
}

// states lists them, the latest used first.
func (b *Backend) states() []disk {
	used := func(d disk) time.Time {
		if info, err := os.Stat(string(d)); err == nil {
			return info.ModTime()
		}
		return time.Time{}
	}
	all := slices.DeleteFunc(b.folders("states"), func(d disk) bool { return string(d) == b.bootMachine().dir })
	slices.SortFunc(all, func(a, b disk) int { return used(b).Compare(used(a)) })
	return all
}

// dropStates keeps a number of those that hold the agent, over an image that is still there.
func (b *Backend) dropStates(agent string, keep int) {
	for _, state := range b.states() {
		if r, err := state.record(); err == nil && r.Agent == agent && backend.Exists(b.path("images", r.Image)) && keep > 0 {
			keep--
		} else {
			_ = state.remove() // It only takes room.
		}
	}
}
