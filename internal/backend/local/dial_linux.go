package local

import (
	"context"
	"errors"
	"net"
	"os"
	"path"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/socket"
)

// Dial waits for the agent to connect. The host never connects into the guest,
// whose folders could hold a link to any socket of the operator's.
func (b *Backend) Dial(ctx context.Context, id string) (net.Conn, error) {
	m, err := b.machine(id)
	if err != nil {
		return nil, err
	}
	for m.held() {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return nil, backend.Silent(m.consoleTail())
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		l, err := b.listen(m)
		if err != nil {
			return nil, err
		}
		_ = l.SetDeadline(time.Now().Add(100 * time.Millisecond))
		conn, err := l.AcceptUnix()
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, net.ErrClosed):
		case err != nil:
			return nil, err
		case abandoned(conn):
			_ = conn.Close()
		default:
			return conn, nil
		}
	}
	if _, err := m.disk(); err != nil {
		return nil, err
	}
	return nil, backend.Stopped(m.consoleTail())
}

// abandoned reports whether the agent closed the connection while it waited to be accepted.
func abandoned(conn *net.UnixConn) bool {
	raw, err := conn.SyscallConn()
	if err != nil {
		return true
	}
	var fds [1]unix.PollFd
	err = raw.Control(func(fd uintptr) {
		fds[0].Fd = int32(fd)
		_, _ = unix.Poll(fds[:], 0)
	})
	return err != nil || fds[0].Revents&unix.POLLHUP != 0
}

// listen returns the machine's listener, replacing any socket that an earlier daemon left.
func (b *Backend) listen(m machine) (*net.UnixListener, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.listeners == nil {
		return nil, action.Errorf(action.Unavailable, "the backend is closed")
	}
	if l := b.listeners[m.id()]; l != nil {
		return l, nil
	}
	if err := os.Mkdir(m.path(linkDir), 0o700); err != nil && !os.IsExist(err) {
		return nil, err
	}
	dir, err := os.Open(m.path(linkDir))
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	// A socket's path may have 107 bytes, which a home can exceed.
	name := path.Join(fdPath(int(dir.Fd())), path.Base(link.SocketPath))
	l, err := socket.Listen(name)
	if err != nil {
		return nil, err
	}
	// The folder's mode decides who connects.
	if err := os.Chmod(name, 0o666); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	b.listeners[m.id()] = l.(*net.UnixListener)
	return b.listeners[m.id()], nil
}

func (b *Backend) hangUp(id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if l := b.listeners[id]; l != nil {
		_ = l.Close()
		delete(b.listeners, id)
	}
}
