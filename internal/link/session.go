package link

import (
	"io"
	"net"
	"time"

	"github.com/hashicorp/yamux"
)

// Session is one connection with many calls on it. Either end can call the other.
type Session struct {
	mux *yamux.Session
}

// Client starts the session on the end of conn that mostly calls.
func Client(conn io.ReadWriteCloser) *Session { return start(yamux.Client, conn) }

// Server starts the session on the other end.
func Server(conn io.ReadWriteCloser) *Session { return start(yamux.Server, conn) }

func start(side func(io.ReadWriteCloser, *yamux.Config) (*yamux.Session, error), conn io.ReadWriteCloser) *Session {
	config := yamux.DefaultConfig()
	config.LogOutput = io.Discard
	// A paused computer answers no ping, and is not lost.
	config.EnableKeepAlive = false
	config.MaxStreamWindowSize = 1 << 20
	config.ConnectionWriteTimeout = 30 * time.Second
	config.StreamCloseTimeout = 30 * time.Second
	mux, err := side(newWire(conn), config)
	if err != nil {
		panic(err) // Only an invalid config fails.
	}
	return &Session{mux}
}

// Close ends the session and every call on it.
func (s *Session) Close() error { return s.mux.Close() }

// Closed is closed once the session has ended, for any reason.
func (s *Session) Closed() <-chan struct{} { return s.mux.CloseChan() }

// IsClosed reports whether it has.
func (s *Session) IsClosed() bool { return s.mux.IsClosed() }

// retire closes a stream whose call has been answered. Nobody waits for that.
func retire(stream net.Conn) { time.AfterFunc(afterthought, func() { abandon(stream) }) }

// abandon closes a stream and wakes whoever is blocked on it, which closing alone does not.
func abandon(stream net.Conn) {
	_ = stream.SetDeadline(time.Unix(1, 0))
	_ = stream.Close()
}
