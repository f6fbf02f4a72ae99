package daemon

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/socket"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
)

const (
	// drainTime lets any call from an MCP client finish.
	drainTime = 55 * time.Second
	// exitTime bounds the wait for a daemon that is leaving.
	exitTime = drainTime + 35*time.Second
	// hangUpTime lets the last answers be read before their sessions close.
	hangUpTime = 100 * time.Millisecond
	// leaving tells a client that nothing was done, and that the next daemon will do it.
	leaving = "the daemon is leaving"
)

// door is the private socket, and the calls that have come through it.
type door struct {
	listener net.Listener
	shut     func()
	isShut   chan struct{}

	mu    sync.Mutex
	calls map[*action.Call]context.CancelCauseFunc
	// finishing counts the calls that a drain waits for. One that is cancelled may be
	// stuck on a client that does not read, so it counts no longer.
	finishing sync.WaitGroup
}

func openDoor(home string) (*door, error) {
	path, release, err := socketPath(home)
	if err != nil {
		return nil, err
	}
	defer release()
	listener, err := socket.Listen(path) // The lock says that no other daemon listens there.
	if err != nil {
		return nil, err
	}
	d := &door{listener: listener, isShut: make(chan struct{}), calls: map[*action.Call]context.CancelCauseFunc{}}
	d.shut = sync.OnceFunc(func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		close(d.isShut)
		_ = listener.Close()
	})
	return d, nil
}

// serve answers clients until the door is shut or ctx ends, and then drains.
func (d *door) serve(ctx context.Context, handle action.Handler) {
	defer context.AfterFunc(ctx, d.shut)()
	open, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	var sessions sync.WaitGroup
	for {
		conn, err := d.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			break
		}
		if err != nil {
			slog.Error("a client was not accepted", "error", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		sessions.Go(func() { link.Server(conn).Serve(open, action.Lookup, d.admit(handle)) })
	}
	defer time.AfterFunc(drainTime, func() { d.evict(nil) }).Stop()
	d.finishing.Wait()
	d.evict(nil)
	time.Sleep(hangUpTime)
	hangUp()
	sessions.Wait()
}

func (d *door) admit(handle action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		ctx, cancel := context.WithCancelCause(approval.Carry(ctx, call))
		defer cancel(nil)
		d.mu.Lock()
		select {
		case <-d.isShut:
			d.mu.Unlock()
			return nil, action.Errorf(action.Unavailable, leaving).Then("call again")
		default:
		}
		d.calls[call] = cancel
		// A terminal can stay open for days too, so a drain does not wait for one.
		if !call.Op().Is(action.Lasting) {
			d.finishing.Add(1)
			context.AfterFunc(ctx, d.finishing.Done)
		}
		d.mu.Unlock()
		defer func() {
			d.mu.Lock()
			defer d.mu.Unlock()
			delete(d.calls, call)
		}()
		return handle(ctx, call)
	}
}

// evict cancels every call but one.
func (d *door) evict(spare *action.Call) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for call, cancel := range d.calls {
		switch {
		case call == spare:
		case call.Op().Class == action.Read:
			cancel(action.Errorf(action.Cancelled, "the operator shut the daemon down during the call").Then("call again to start it"))
		default:
			cancel(action.Errorf(action.OutcomeUnknown, "the daemon was shut down during %s, which may be partly done", call.Verb.Name).
				Then("check the computer's state before you repeat it"))
		}
	}
}
