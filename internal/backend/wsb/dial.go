package wsb

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/sharedfile"
)

const (
	logonTime = 3 * time.Minute
	// setupTime is added for the operator's script.
	setupTime = 15 * time.Minute
	// checkTime is how often a wait for the agent asks whether the Sandbox still runs.
	checkTime = 3 * time.Second
)

var errStopped = action.Errorf(action.Unavailable, "the Sandbox has stopped").Then("start the computer again")

// mailbox is this process's end of a Sandbox's mailbox.
type mailbox struct {
	*sharedfile.End
	sandbox string
	// open ends when the end is given up, and with it every wait for the agent.
	open context.Context
	shut context.CancelFunc
}

func (b *Backend) mailboxOf(r run) *mailbox {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.mailbox == nil || b.mailbox.sandbox != r.Sandbox {
		b.mailbox = &mailbox{End: sharedfile.Host(b.path("runs", r.Sandbox, "mailbox")), sandbox: r.Sandbox}
		open, shut := context.WithCancel(context.Background())
		b.mailbox.open, b.mailbox.shut, b.mailbox.Gone = open, shut, func() bool { return !r.alive(open) }
	}
	return b.mailbox
}

func (b *Backend) hangUp() {
	b.mu.Lock()
	p := b.mailbox
	b.mailbox = nil
	b.mu.Unlock()
	if p != nil {
		p.shut()
		p.Close()
	}
}

// Dial ends the machine's last connection, since a mailbox carries one at a time.
func (b *Backend) Dial(ctx context.Context, id string) (net.Conn, error) {
	r, err := b.lastRun()
	if err := cmp.Or(b.known(id), err); err != nil {
		return nil, err
	}
	if r.Machine != id || !r.Ready {
		return nil, errStopped
	}
	if b.opts.AirGap && !r.AirGap {
		return nil, action.Errorf(action.Denied, "the Sandbox was started before wsb_air_gap was set").Then("stop the computer, and start it again")
	}
	conn, err := b.connect(ctx, r, nil)
	if errors.Is(err, context.DeadlineExceeded) {
		err = action.Errorf(action.Timeout, "the Sandbox runs, but its agent has not connected").Then("stop the computer, and start it again")
	}
	return conn, err
}

// connect waits for the agent for as long as the Sandbox runs, and nothing comes from failed.
func (b *Backend) connect(ctx context.Context, r run, failed <-chan error) (net.Conn, error) {
	p := b.mailboxOf(r)
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	go func() {
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case err := <-failed:
				giveUp(err)
			case <-p.open.Done():
				giveUp(errStopped)
			case <-time.After(checkTime):
				if !r.alive(ctx) {
					giveUp(errStopped)
				}
			}
		}
	}()
	conn, err := p.Connect(ctx)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return conn, nil
}

// awaitLogon takes the report of the command that the Sandbox runs at logon.
func (b *Backend) awaitLogon(ctx context.Context, r run, window <-chan error, hasScript bool) error {
	limit, next := logonTime, `look in its window for the cause; a policy may forbid mapped folders or programs that are not signed`
	if hasScript {
		limit, next = limit+setupTime, "check that the wsb_setup script ends without asking anything"
	}
	late := action.Errorf(action.Timeout, "the Sandbox's agent did not answer within %s", limit).Then("start it again, and %s", next)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, late)
	defer cancel()
	go repeatLogon(ctx, r.Sandbox)
	conn, err := b.connect(ctx, r, window)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	var report link.LogonReport
	if err := json.NewDecoder(io.LimitReader(conn, 64<<10)).Decode(&report); err != nil {
		return cmp.Or(context.Cause(ctx), fmt.Errorf("the Sandbox's report cannot be read: %w", err))
	}
	if report.Problem != "" {
		return action.Errorf(action.Failed, "the Sandbox says %s", action.Quote(action.Shorten(report.Problem, 1500))).
			Then("mend the wsb_setup script, which runs with no network")
	}
	return nil
}
