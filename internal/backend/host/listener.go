package host

import (
	"context"
	"net"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/transport/socket"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// handOverLimit is how long a seat may be away while a new build takes its place.
const handOverLimit = 2 * time.Second

// listener is where one seat connects.
type listener struct {
	arrivals chan net.Conn
	closed   chan struct{}
	close    func()
	// latest is the connection in use. [Backend.mu] guards it.
	latest net.Conn
}

func (b *Backend) listen(m machine) (*listener, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.listeners == nil {
		return nil, action.Errorf(action.Unavailable, "the backend is closed")
	}
	if d := b.listeners[m]; d != nil {
		return d, nil
	}
	inner, err := socket.Listen(m.socket())
	if err != nil {
		return nil, err
	}
	d := &listener{arrivals: make(chan net.Conn), closed: make(chan struct{})}
	d.close = sync.OnceFunc(func() {
		close(d.closed)
		_ = inner.Close()
	})
	go func() {
		defer d.close()
		for {
			conn, err := inner.Accept()
			if err != nil {
				return
			}
			select {
			case d.arrivals <- conn:
			case <-d.closed:
				_ = conn.Close()
			}
		}
	}()
	b.listeners[m] = d
	return d, nil
}

// Dial waits for the seat to connect.
func (b *Backend) Dial(ctx context.Context, id string) (net.Conn, error) {
	m, err := b.machine(id)
	if err != nil {
		return nil, err
	}
	for poll.Within(ctx, handOverLimit, pollInterval, m.runs) {
		d, err := b.listen(m)
		if err != nil {
			return nil, err
		}
		select {
		case conn := <-d.arrivals:
			b.mu.Lock()
			defer b.mu.Unlock()
			d.latest = conn
			return conn, nil
		case <-d.closed:
			b.hangUp(m)
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, action.Errorf(action.Unavailable, "the seat on the operator's desktop has ended; its log is %s", m.log()).Then("start the computer again")
}

func (b *Backend) hangUp(m machine) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if d := b.listeners[m]; d != nil {
		d.close()
		if d.latest != nil {
			_ = d.latest.Close()
		}
		delete(b.listeners, m)
	}
}
