//go:build unix

package vm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"regexp"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// Start goes on from the disk's memory if it has any, and boots it otherwise. A new disk first gets its template's state.
func (b *Backend) Start(ctx context.Context, spec backend.Spec) error {
	return b.withMachine(ctx, spec.ID, func(m *machine, record diskRecord) error {
		if m.status().Running {
			return nil
		}
		want, err := shapeOf(spec)
		if err := cmp.Or(err, m.kill(ctx)); err != nil {
			return err
		}
		var state disk
		if !backend.Exists(m.disk().path(changesFile)) {
			if state, err = b.adoptState(ctx, m, record.Image, want); err != nil {
				return err
			}
		}
		r, err := b.bringUp(ctx, m, record.Image, run{Hardware: hardware{shape: want}, Identity: identityOf(spec)})
		if err != nil {
			return err
		}
		if state != "" && r.Notice != "" {
			err = b.booting.Do(ctx, state.remove) // The next computer makes a new one.
		}
		return cmp.Or(atomicfile.WriteJSONUnsynced(m.path(runningFile), r), err)
	})
}

// bringUp gets a machine with no QEMU going, in the shape and with the identity of last, and returns the new run.
func (b *Backend) bringUp(ctx context.Context, m *machine, image string, last run) (r run, err error) {
	host, err := b.examined(ctx)
	if err != nil {
		return r, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(cmp.Or(ctx.Err(), err), m.endQEMU(context.WithoutCancel(ctx)))
		}
	}()
	r = run{Version: formatVersion, Hardware: hardware{host.Platform, last.Hardware.shape, m.isWindows()}, Identity: last.Identity}
	if m.disk().hasMemory() {
		saved, err := m.disk().fits(host, r.Hardware.shape)
		if err == nil {
			err = m.load(ctx, host, image, saved)
		}
		if err == nil {
			// From here on the memory is only in QEMU, so a caller's leaving must not end it.
			err = m.proceed(context.WithoutCancel(ctx), r.Identity)
		}
		if err == nil || ctx.Err() != nil {
			r.Hardware = saved.Hardware
			return r, err
		}
		r.Notice = fmt.Sprintf("The saved memory was not loaded, so the disk was booted and no program went on: %v.", err)
		slog.Warn("saved memory was not loaded", "machine", r.Identity.HostName, "error", err)
		if err := cmp.Or(m.endQEMU(ctx), m.disk().forgetMemory()); err != nil {
			return r, err
		}
	}
	if r.Hardware.Windows {
		return r, m.bootWindows(ctx, host, image, r.Hardware, b.path("windows-boot.png"))
	}
	desktop, err := b.boot(ctx, m, host, image, r)
	if err == nil && desktop && host.Accelerator == emulation {
		// The agent does not wait as long as an emulated desktop takes.
		err = m.awaitQuiet(ctx)
	}
	return r, err
}

// proceed lets a machine run that QEMU has paused.
func (m *machine) proceed(ctx context.Context, identity vminit.Identity) error {
	if err := m.disk().forgetMemory(); err != nil {
		return err
	}
	if err := m.command(ctx, "cont", nil); err != nil {
		return err
	}
	return m.wake(ctx, identity)
}

// boot returns once the agent has connected.
func (b *Backend) boot(ctx context.Context, m *machine, host Host, image string, r run) (desktop bool, err error) {
	agent, err := b.GuestAgent(ctx)
	if err != nil {
		return false, err
	}
	defer os.Remove(m.path(initrdFile))
	if err := b.writeInitrd(ctx, m.path(initrdFile), image, agent); err != nil {
		return false, err
	}
	failed := func(why any) error {
		return action.Errorf(action.Failed, "the machine did not boot: %v", why).Then("restore a snapshot or reset the computer; `cubicle doctor` checks the host")
	}
	mon, err := m.launch(ctx, host.QEMU, r.Hardware, image, "-initrd", initrdFile)
	if err != nil {
		return false, failed(err)
	}
	mon.close()
	console, done, err := m.connect(ctx, consoleSocket)
	if err != nil {
		return false, failed(m.complaint(err))
	}
	printed := make(chan []byte, 1)
	go func() {
		text, _ := io.ReadAll(io.LimitReader(console, 1<<20))
		done()
		printed <- text
	}()
	env := link.RootEnv(link.BootEnv(backend.TimeZone(), r.Hardware.Screen)...)
	boot := vminit.Request{Op: vminit.OpBoot, Identity: r.Identity, Entropy: entropy(), Env: env, MaxProcesses: r.Hardware.MaxProcesses}
	reply, err := m.ask(ctx, boot, bootTime)
	done()
	if text := <-printed; err != nil {
		// The cause comes before the kernel's trace.
		if text = kernelTrace.ReplaceAll(text, nil); len(text) > 0 {
			err = fmt.Errorf("%w; its console ends with %s", err, action.Quote(lastWords(text, nil)))
		}
		return false, failed(err)
	}
	// The order has waited for the kernel, so the time in it is stale.
	return reply.Desktop, m.wake(ctx, r.Identity)
}

var kernelTrace = regexp.MustCompile(`(?s)CPU: \d+ .*`)

// awaitQuiet waits until the guest has finished starting, but not for one that never rests.
func (m *machine) awaitQuiet(ctx context.Context) error {
	for start, calm := time.Now(), 0; calm < 2 && time.Since(start) < restTime; {
		reply, err := m.ask(ctx, vminit.Request{Op: vminit.OpWatch}, wakeTime)
		if err != nil {
			return action.Errorf(action.Failed, "the machine did not finish booting: %v", err).Then("start it again, with more memory")
		}
		calm++
		if !reply.Quiet {
			calm = 0
		}
	}
	return nil
}
