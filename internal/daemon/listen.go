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
)

// hangUpTime lets the last answers be read before their sessions close.
const hangUpTime = 100 * time.Millisecond

// listen opens the home's private socket. The caller holds the lock that says that no other daemon listens there.
func listen(home string) (net.Listener, error) {
	path, release, err := socketPath(home)
	if err != nil {
		return nil, err
	}
	defer release()
	return socket.Listen(path)
}

// serve answers clients until the drain is closed or ctx ends, and then waits for their calls.
func serve(ctx context.Context, listener net.Listener, d *drain, handle action.Handler) {
	stop := context.AfterFunc(ctx, d.close)
	defer stop()
	context.AfterFunc(d.closed, func() { _ = listener.Close() })

	open, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	var sessions sync.WaitGroup
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			break
		}
		if err != nil {
			slog.Error("a client was not accepted", "error", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		sessions.Go(func() { link.Server(conn).Serve(open, action.Lookup, handle) })
	}

	d.wait()
	time.Sleep(hangUpTime)
	hangUp()
	sessions.Wait()
}
