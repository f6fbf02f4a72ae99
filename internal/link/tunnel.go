package link

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// maxStreams ends the session of a guest that never closes its end of finished tunnels.
	maxStreams      = 2048
	maxAddressBytes = 300
	// A tunnel's buffers start small, since most connections carry little.
	firstBufferBytes = 8 << 10
)

// Socket is a connection whose two directions end apart, as TCP's do.
type Socket interface {
	io.ReadWriteCloser
	CloseWrite() error
}

// Tunnel carries one TCP connection out of a guest.
//
// It starts with a kindDial frame, answered by kindReply or kindFailure. Bytes
// then travel as kindOut frames. An empty one ends its direction, and is answered
// by kindTaken. The stream's own half-close would not do: it times out, and it
// cannot tell an orderly end from a broken connection.
type Tunnel struct {
	stream net.Conn
	frames frameWriter
}

// Dial asks the other end to connect to HOST:PORT. Its refusal is an [*action.Error].
func (s *Session) Dial(address string) (*Tunnel, error) {
	stream, err := s.mux.OpenStream()
	if err != nil {
		return nil, err
	}
	t := &Tunnel{stream, frameWriter{w: stream}}
	var k kind
	var body []byte
	if err = t.frames.send(kindDial, []byte(address)); err == nil {
		k, body, err = readFrame(stream)
	}
	if err == nil && k == kindReply {
		return t, nil
	}
	t.Close()
	if err != nil {
		return nil, err
	}
	failure := &action.Error{Code: action.Failed}
	_ = json.Unmarshal(body, failure) // It has failed either way.
	return nil, failure
}

// Close breaks the tunnel off.
func (t *Tunnel) Close() { abandon(t.stream) }

// ServeTunnels joins the other end's tunnels to what dial returns, until the session
// or ctx ends. A stream that is not a tunnel, such as a call, is dropped unread.
func (s *Session) ServeTunnels(ctx context.Context, dial func(ctx context.Context, address string) (Socket, error)) {
	var tunnels sync.WaitGroup
	defer tunnels.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = s.Close() })
	for {
		stream, err := s.mux.AcceptStream()
		if err != nil || s.mux.NumStreams() > maxStreams {
			return
		}
		tunnels.Go(func() {
			t := &Tunnel{stream, frameWriter{w: stream}}
			defer t.Close()
			address, err := t.readAddress()
			if err != nil {
				return
			}
			socket, err := dial(ctx, address)
			if err != nil {
				_ = t.frames.sendJSON(kindFailure, action.AsError(err))
				return
			}
			defer context.AfterFunc(ctx, func() { _ = socket.Close() })()
			_ = t.frames.send(kindReply, nil) // If the guest is gone, Join finds that out.
			t.Join(socket)
		})
	}
}

func (t *Tunnel) readAddress() (string, error) {
	_ = t.stream.SetReadDeadline(time.Now().Add(10 * time.Second))
	defer func() { _ = t.stream.SetReadDeadline(time.Time{}) }()
	k, size, err := readHead(t.stream)
	if err != nil || k != kindDial || size > maxAddressBytes {
		return "", errors.New("the stream is not a tunnel")
	}
	address := make([]byte, size)
	_, err = io.ReadFull(t.stream, address)
	return string(address), err
}

// Join copies both ways until both have ended, and closes the tunnel and the socket.
// If the tunnel breaks off the socket is reset, so that a part is not taken for the whole.
func (t *Tunnel) Join(socket Socket) {
	var sending sync.WaitGroup
	var sent atomic.Bool
	sending.Go(func() {
		if t.send(socket) != nil {
			t.Close()
		}
		sent.Store(true)
	})
	ended, stuck := t.receive(socket)
	if stuck && !sent.Load() {
		// What the socket's peer said before it hung up may still be on its way.
		last := time.AfterFunc(time.Second, func() { t.Close(); _ = socket.Close() })
		sending.Wait()
		last.Stop()
	}
	if !ended {
		Reset(socket)
	}
	t.Close()
	_ = socket.Close()
	sending.Wait()
}

// Reset closes a connection so that its peer sees an error, where the kind of connection can.
func Reset(conn io.Closer) {
	if tcp, ok := conn.(interface{ SetLinger(int) error }); ok {
		_ = tcp.SetLinger(0)
	}
	_ = conn.Close()
}

func (t *Tunnel) send(from io.Reader) error {
	for buf := make([]byte, firstBufferBytes); ; {
		n, err := from.Read(buf[5:])
		if n > 0 {
			if err := t.frames.sendInPlace(kindOut, buf[:5+n]); err != nil {
				return err
			}
		}
		switch {
		case err == io.EOF:
			return t.frames.send(kindOut, nil)
		case err != nil:
			return err
		case 5+n == len(buf) && len(buf) < chunkBytes:
			buf = make([]byte, 2*len(buf))
		}
	}
}

// receive reports whether the other end sent all that it had, and whether the socket stopped taking it.
func (t *Tunnel) receive(to Socket) (ended, stuck bool) {
	var buf []byte
	for taken := false; !ended || !taken; {
		k, size, err := readHead(t.stream)
		switch {
		case err != nil, size > chunkBytes, size > 0 && (ended || k != kindOut):
			return ended, false
		case k == kindTaken:
			taken = true
		case k != kindOut: // An empty frame of an unknown kind is not the end.
		case size == 0:
			ended = true
			_ = to.CloseWrite()
			_ = t.frames.send(kindTaken, nil) // If this fails, so does the next read.
		default:
			if size > len(buf) {
				buf = make([]byte, min(max(size, 2*len(buf)), chunkBytes))
			}
			if _, err := io.ReadFull(t.stream, buf[:size]); err != nil {
				return false, false
			}
			if _, err := to.Write(buf[:size]); err != nil {
				return false, true
			}
		}
	}
	return true, false
}
