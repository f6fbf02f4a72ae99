package fleet

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
	"github.com/cubicle-computer/cubicle/internal/store"
	"github.com/cubicle-computer/cubicle/internal/sys/ctxlock"
)

// phase is what the daemon knows of a computer by itself. With what the backend says, it gives the computer's state.
type phase int

const (
	planned phase = iota // It has a name, and no disk yet.
	made                 // Its record is stored, and its machine has a disk.
	gone                 // Its name is free again.
)

// Computer is one computer, from the moment that its name is taken.
type Computer struct {
	Name  string
	fleet *Fleet
	// lifecycle is held to create, start, connect, copy, stop or destroy.
	lifecycle ctxlock.Mutex
	// configuring is held to read the settings and send them, so the latest arrive last.
	configuring ctxlock.Mutex
	// storing is held to change the record.
	storing sync.Mutex
	// unstored, which storing guards, says that the policy of a planned computer has changed.
	unstored bool
	// session is set once the guest is ready for calls.
	session atomic.Pointer[link.Session]
	// frame holds the id of the latest frame that is yet to be stored.
	frame chan string
	// rebooted is set from a boot that began from the image again, until a reply has said so.
	rebooted atomic.Bool
	// timerBusy is set while a timer's work is under way.
	timerBusy atomic.Bool
	// buildErr is why its image was not built. Plain use does not try again.
	buildErr atomic.Pointer[action.Error]
	// diskErr is set if it was suspended for filling the disk, and returns why for as long as it must stay so.
	diskErr atomic.Pointer[func() error]
	egress  *egress.Guard

	mu       sync.Mutex
	record   store.Computer
	phase    phase
	starting *dispatch.Job
	// users counts the calls under way, and used is when one last began or ended.
	users int
	used  time.Time
	// work bounds starts, copies and reconnections. A stop ends it, and makes a new one.
	work    context.Context
	endWork context.CancelCauseFunc
}

func (f *Fleet) newComputer(record store.Computer, p phase) *Computer {
	c := &Computer{Name: record.Spec.Name, fleet: f, record: record, phase: p}
	c.frame = make(chan string, 1)
	c.work, c.endWork = context.WithCancelCause(f.ctx)
	c.egress = egress.NewGuard(f.Network.Outside, c.recordRefusal)
	c.applyNetwork(record.Network)
	return c
}

// WithLock runs step while nothing else starts, copies or stops the computer.
func (c *Computer) WithLock(ctx context.Context, step func() error) error {
	return c.lifecycle.Do(ctx, step)
}

// WithExclusive ends the computer's [Computer.Work], and runs step under its lock with the session,
// which may be nil, taken out of use. The caller's leaving does not end it.
func (c *Computer) WithExclusive(ctx context.Context, step func(context.Context, *link.Session) error) error {
	c.mu.Lock()
	c.endWork(action.Errorf(action.Cancelled, "computer %s was stopped while it was starting", c.Name).Then("call again to start it"))
	c.work, c.endWork = context.WithCancelCause(c.fleet.ctx)
	starting := c.starting
	c.mu.Unlock()
	if starting != nil {
		<-starting.Done()
	}

	defer c.announce()
	ctx, cancel := Detach(ctx)
	defer cancel()
	return c.WithLock(ctx, func() error {
		session := c.session.Swap(nil)
		if session != nil {
			defer func() { _ = session.Close() }()
		}
		return step(ctx, session)
	})
}

// Work ends when the computer is next stopped, suspended or destroyed.
func (c *Computer) Work() context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.work
}

// Session returns the link to the guest if it is alive, or nil.
func (c *Computer) Session() *link.Session {
	if s := c.session.Load(); s != nil && !s.IsClosed() {
		return s
	}
	return nil
}

// Record returns what is remembered of the computer.
func (c *Computer) Record() store.Computer {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.record
}

// Update changes the record, and stores it.
func (c *Computer) Update(ctx context.Context, change func(*store.Computer)) error {
	c.storing.Lock()
	defer c.storing.Unlock()
	record := c.Record()
	if c.is(gone) {
		return c.errGone()
	}
	change(&record)
	if err := c.fleet.Store.Put(context.WithoutCancel(ctx), record); err != nil {
		return fmt.Errorf("storing the record of %s: %w", c.Name, err)
	}
	c.unstored = false
	c.setRecord(record)
	return nil
}

// markMade ends a computer's making.
func (c *Computer) markMade(ctx context.Context) error {
	c.storing.Lock()
	defer c.storing.Unlock()
	c.setPhase(made)
	if c.unstored {
		return c.fleet.Store.Put(context.WithoutCancel(ctx), c.Record())
	}
	return nil
}

func (c *Computer) setRecord(record store.Computer) {
	c.mu.Lock()
	c.record = record
	c.mu.Unlock()
	c.announce()
}

// announce says that the computer's state or record may have changed. Listeners may call back, so no mutex may be held.
func (c *Computer) announce() {
	c.fleet.Events.Publish(action.Event{Kind: action.EventComputer, Computer: c.Name})
}

func (c *Computer) is(p phase) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.phase == p
}

func (c *Computer) setPhase(p phase) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.phase = p
	if p == gone {
		c.endWork(c.errGone())
	}
}

func (c *Computer) backend() backend.Backend { return c.fleet.Backends[c.Record().Backend] }

// Machine asks the backend how the computer stands. It fails unless the disk is whole and its state is known.
func (c *Computer) Machine(ctx context.Context) (backend.Machine, error) {
	record := c.Record()
	if !c.is(made) || record.Partial {
		return backend.Machine{}, c.errGone()
	}
	machine, err := c.backend().Status(ctx, record.Spec.ID)
	if action.Is(err, action.NotFound) {
		err = c.errNoDisk()
	}
	return machine, cmp.Or(err, machine.Unknown)
}

func (c *Computer) errGone() error {
	return action.Errorf(action.NotFound, "computer %s was destroyed", c.Name).Then("launch a new one")
}

func (c *Computer) errNoDisk() error {
	return action.Errorf(action.Unavailable, "the disk of computer %s is missing", c.Name).Then("put it back, or reset or destroy the computer")
}

// Explain puts what came of a failure before its cause.
func Explain(outcome string, err error) *action.Error {
	failure := *action.AsError(err)
	failure.Message = outcome + ": " + failure.Message
	// cp, tar and container engines give the system's ENOSPC only as text.
	if strings.Contains(strings.ToLower(failure.Message), syscall.ENOSPC.Error()) {
		failure.Next = "free disk space on the host, as by deleting a snapshot or destroying a computer"
	}
	return &failure
}
