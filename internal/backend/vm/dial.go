//go:build unix

package vm

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
)

// Dial ends the machine's last connection, since its port carries one at a time.
func (b *Backend) Dial(ctx context.Context, id string) (net.Conn, error) {
	m, err := b.machine(id)
	if err != nil {
		return nil, err
	}
	if _, err := m.disk().record(); err != nil {
		return nil, err
	}
	if m.status().Suspended {
		return nil, action.Errorf(action.Unavailable, "the machine is suspended").Then("resume the computer")
	}
	conn, err := m.dial(ctx)
	switch {
	case err == nil:
		return conn, nil
	case !m.status().Running:
		return nil, backend.Stopped("")
	case errors.Is(ctx.Err(), context.Canceled):
		return nil, ctx.Err()
	}
	return nil, backend.Silent(": " + cmp.Or(ctx.Err(), err).Error())
}

func (m *machine) dial(ctx context.Context) (_ net.Conn, err error) {
	if m.isWindows() {
		return m.dialAgent(ctx)
	}
	if last := m.hangUp(); last != nil {
		select {
		case <-last.gone:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	socket, err := atSocket(m, linkSocket, net.Dial)
	if err != nil {
		return nil, err
	}
	conn := &framed{Conn: socket, frames: bufio.NewReaderSize(socket, 64<<10), gone: make(chan struct{})}
	m.link.Store(conn)
	keep := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer func() {
		keep()
		if err != nil {
			_ = conn.Close()
		}
	}()
	nonce := rand.Text()
	if _, err := m.ask(ctx, vminit.Request{Op: vminit.OpLink, Nonce: nonce}, wakeTime); err != nil {
		return nil, err
	}
	marker := []byte(nonce + "\n")
	if _, err := conn.Write(marker); err != nil {
		return nil, err
	}
	return conn, skipPast(conn.frames, marker)
}

// hangUp closes the machine's last connection, if it has had one, and returns it. The port is free once that is gone.
func (m *machine) hangUp() *framed {
	last := m.link.Load()
	if last != nil {
		_ = last.Close()
	}
	return last
}

// skipPast drops what an earlier connection left in the port.
func skipPast(r *bufio.Reader, marker []byte) error {
	const maxStaleBytes = 16 << 20
	for range maxStaleBytes {
		next, err := r.Peek(len(marker))
		if err != nil {
			return err
		}
		if bytes.Equal(next, marker) {
			_, err = r.Discard(len(marker))
			return err
		}
		_, _ = r.Discard(1)
	}
	return errors.New("the guest does not speak Cubicle's link protocol")
}

// framed reads the frames of [vminit.LinkPort].
type framed struct {
	net.Conn
	frames *bufio.Reader
	left   int

	closing sync.Once
	gone    chan struct{}
}

// lingerTime is what the guest gets to take in the last bytes of a closed connection.
const lingerTime = 10 * time.Second

// Close keeps the socket open in the background, until QEMU has read it to its end. QEMU drops what
// is unread when its peer hangs up, and that may be the end of a new agent.
func (f *framed) Close() (err error) {
	f.closing.Do(func() {
		var rest net.Conn
		if file, err := f.Conn.(*net.UnixConn).File(); err == nil {
			rest, _ = net.FileConn(file)
			_ = file.Close()
		}
		err = f.Conn.Close()
		go func() {
			defer close(f.gone)
			if rest != nil {
				_, _ = rest.(*net.UnixConn).CloseWrite(), rest.SetDeadline(time.Now().Add(lingerTime))
				_, _ = io.Copy(io.Discard, rest)
				_ = rest.Close()
			}
		}()
	})
	return err
}

func (f *framed) Read(p []byte) (int, error) {
	if f.left == 0 {
		// Peeking loses nothing to a deadline, and leaves the last frame there for every later read.
		head, err := f.frames.Peek(2)
		if err != nil {
			return 0, err
		}
		if f.left = int(binary.BigEndian.Uint16(head)); f.left == 0 {
			return 0, io.EOF
		}
		_, _ = f.frames.Discard(2)
	}
	n, err := f.frames.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, err
}
