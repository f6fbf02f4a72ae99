package wsb

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/sharedfile"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// formatVersion covers the records and the layout of the folders.
const formatVersion = 1

const runRecord = "run"

// run is the record of the one Sandbox. It is written before the Sandbox starts, so none is ever left unknown.
type run struct {
	Machine string `json:"machine"`
	Name    string `json:"name"`
	// Sandbox is its id for wsb, and the name of its folder.
	Sandbox string `json:"sandbox"`
	// Ready is set once its start has ended.
	Ready  bool `json:"ready,omitempty"`
	AirGap bool `json:"air_gap,omitempty"`
}

func (b *Backend) runs() backend.Records[run] {
	return backend.Records[run]{Dir: b.path(), Suffix: ".json", Version: formatVersion, Cure: "close the Sandbox's window, and delete that file"}
}

// lastRun is empty if there is none.
func (b *Backend) lastRun() (run, error) {
	r, err := b.runs().Get(runRecord)
	return r, backend.UnlessMissing(err)
}

// Damaged implements [backend.RecordKeeper].
func (b *Backend) Damaged() []error { return b.runs().Damaged() }

// alive takes a Sandbox to run unless wsb says otherwise. A person may have closed its window.
func (r run) alive(ctx context.Context) bool {
	ids, err := Sandboxes(ctx)
	return err != nil && !action.Is(err, action.NotReady) || slices.Contains(ids, r.Sandbox)
}

func (r run) status() backend.Machine {
	m := backend.Machine{ID: r.Machine, Running: true, Isolation: []string{"own kernel", "Hyper-V", "no network device", "memory limit"},
		Notice: "Windows Sandbox: closing its window stops it. That window sets the screen's size, and its CPUs are not limited."}
	if r.AirGap {
		m.Isolation = append(m.Isolation, "air gap")
	}
	return m
}

func (b *Backend) withLock(ctx context.Context, work func(last run) error) error {
	return b.changing.Do(ctx, func() error {
		last, err := b.lastRun()
		if err != nil {
			return err
		}
		return work(last)
	})
}

// Start returns once the Sandbox's user has logged on, and the operator's script has run.
func (b *Backend) Start(ctx context.Context, spec backend.Spec) error {
	if err := b.known(spec.ID); err != nil {
		return err
	}
	return b.withLock(ctx, func(r run) error {
		switch runs := r.Ready && r.alive(ctx); {
		case runs && r.Machine != spec.ID:
			return action.Errorf(action.LimitExceeded, "Windows runs one Sandbox at a time, and computer %s has it", r.Name).
				Then("use that computer, or stop it, which discards all that is in it")
		case !runs:
			if err := b.end(ctx, r); err != nil {
				return err
			}
			r = run{Machine: spec.ID, Name: spec.Name, Sandbox: uuid.NewString(), AirGap: b.opts.AirGap}
			if err := b.boot(ctx, spec, r); err != nil {
				_ = b.end(context.WithoutCancel(ctx), r) // Its record stays until that works.
				return err
			}
		}
		return nil
	})
}

func (b *Backend) boot(ctx context.Context, spec backend.Spec, r run) error {
	if others, err := Sandboxes(ctx); err != nil {
		return err
	} else if len(others) > 0 {
		return action.Errorf(action.LimitExceeded, "Windows runs one Sandbox at a time, and one that is not this Cubicle's is open").
			Then("ask the operator to close it, or to run `wsb stop --id %s`", others[0])
	}
	dir := b.path("runs", r.Sandbox)
	s, err := b.stack()
	if err != nil {
		return err
	}
	if err := b.layOut(dir, s); err != nil {
		return err
	}
	text, err := b.configure(spec, dir, s.folders)
	if err != nil {
		return err
	}
	if err := b.runs().Put(runRecord, r); err != nil {
		return err
	}
	// A start that is cut off could still make a Sandbox, after the stop that follows it.
	if _, err := command(context.WithoutCancel(ctx), "start", "--id", r.Sandbox, "--config", text); err != nil {
		return err
	}
	if err := b.awaitLogon(ctx, r, openWindow(r.Sandbox), s.setup != nil); err != nil {
		return err
	}
	r.Ready = true
	return b.runs().Put(runRecord, r)
}

// layOut makes the two folders of Cubicle's own that a Sandbox gets.
func (b *Backend) layOut(dir string, s stack) error {
	agent, err := b.WindowsAgent("")
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(agent)
	if err != nil {
		return err
	}
	own := filepath.Join(dir, "agent")
	err = atomicfile.WriteJSON(filepath.Join(own, link.LogonFile),
		link.Logon{Version: link.LogonVersion, State: link.WindowsFolder + `\state`, Mailbox: mailboxFolder, Path: s.path, Setup: s.setup})
	if s.setup != nil {
		err = errors.Join(err, os.WriteFile(filepath.Join(own, s.scriptName), s.script, 0o600))
	}
	return errors.Join(err, os.WriteFile(filepath.Join(own, "cubicle.exe"), binary, 0o700), sharedfile.Make(filepath.Join(dir, "mailbox")))
}

// Stop discards the Sandbox, if it is this machine's.
func (b *Backend) Stop(ctx context.Context, id string) error {
	if r, err := b.lastRun(); err == nil && r.Machine != id {
		return nil // It need not wait for another's start.
	}
	return b.withLock(ctx, func(r run) error {
		if r.Machine != id {
			return nil
		}
		return b.end(ctx, r)
	})
}

// end returns once a run's Sandbox has gone. It stops no other.
func (b *Backend) end(ctx context.Context, r run) error {
	b.hangUp()
	if r.Sandbox != "" && r.alive(ctx) {
		_, failure := command(ctx, "stop", "--id", r.Sandbox)
		gone := func() bool { return !r.alive(ctx) }
		if failure != nil && !gone() {
			return failure
		}
		if !poll.Within(ctx, commandTime, 250*time.Millisecond, gone) {
			return cmp.Or[error](ctx.Err(), action.Errorf(action.Timeout, "the Sandbox has not stopped within %s", commandTime).Then("close its window"))
		}
	}
	_ = os.RemoveAll(b.path("runs")) // Windows may hold a mapped folder for a while longer. The next end tries again.
	return b.runs().Delete(runRecord)
}
