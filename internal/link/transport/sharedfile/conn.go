package sharedfile

import (
	"cmp"
	"errors"
	"io"
	"net"
	"sync/atomic"
	"time"
)

const (
	chunkSize = 128 << 10
	// lingerBeats is how long a closed connection waits for the peer to take its last bytes, which may end a new agent.
	lingerBeats = 5
)

var (
	errSilent    = errors.New("the other end of the mailbox has gone silent")
	errMalformed = errors.New("the other end of the mailbox gives counts that cannot be true")
)

// conn is a pipe each way to its pump, which gives it deadlines.
type conn struct {
	net.Conn
	out net.Conn

	closed atomic.Bool
	// done is closed once the pump has let go of the files. failure is set before that.
	done    chan struct{}
	failure error
}

func start(f *files, own head, beat time.Duration, gone func() bool) *conn {
	in, toReader := net.Pipe()
	out, fromWriter := net.Pipe()
	c := &conn{Conn: in, out: out, done: make(chan struct{})}
	p := &pump{files: f, own: own, beat: beat, gone: gone, closed: &c.closed,
		inbox: make(chan []byte, 2), outbox: make(chan []byte, 16), stir: make(chan struct{}, 1)}
	go func() {
		defer p.wake()
		defer close(p.outbox)
		for buffer := make([]byte, chunkSize); ; p.wake() {
			n, err := fromWriter.Read(buffer)
			if err != nil {
				return
			}
			select {
			case p.outbox <- append([]byte(nil), buffer[:n]...):
			case <-c.done:
			}
		}
	}()
	go func() {
		defer toReader.Close()
		for data := range p.inbox {
			p.wake()
			_, _ = toReader.Write(data) // After Close, it is dropped.
		}
	}()
	go func() {
		c.failure = p.run()
		p.own.Closed = true
		_, _, _ = f.writeHead(p.own), f.close(), fromWriter.Close() // Failing that, the peer notices the silence.
		close(c.done)
		close(p.inbox)
	}()
	return c
}

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if errors.Is(err, io.EOF) {
		err = cmp.Or(c.failure, err)
	}
	return n, err
}

func (c *conn) Write(p []byte) (int, error) { return c.out.Write(p) }

// Close returns at once. What was written is still delivered.
func (c *conn) Close() error {
	c.closed.Store(true)
	return errors.Join(c.Conn.Close(), c.out.Close())
}

// The pipes refuse a deadline once their other end has closed, which the next read or write reports anyway.

func (c *conn) SetDeadline(t time.Time) error {
	return errors.Join(c.SetReadDeadline(t), c.SetWriteDeadline(t))
}

func (c *conn) SetReadDeadline(t time.Time) error  { _ = c.Conn.SetReadDeadline(t); return nil }
func (c *conn) SetWriteDeadline(t time.Time) error { _ = c.out.SetWriteDeadline(t); return nil }

// pump moves one connection's bytes between its channels and the files.
type pump struct {
	*files
	own, peer     head
	beat          time.Duration
	gone          func() bool
	inbox, outbox chan []byte
	stir          chan struct{}
	closed        *atomic.Bool
}

func (p *pump) wake() {
	select {
	case p.stir <- struct{}{}:
	default:
	}
}

func (p *pump) run() error {
	// Time is counted in this end's own beats, so a host that has slept loses no link.
	silent, lingered := 0, 0
	for moved, beaten := time.Now(), time.Now(); ; {
		own, peer := p.own, p.peer
		if over, err := p.exchange(); over || err != nil {
			return err
		}
		if p.peer != peer {
			silent = 0
		}
		busy := p.own != own
		if busy || p.peer.Taken != peer.Taken {
			moved = time.Now()
		}
		if time.Since(beaten) >= p.beat {
			beaten = time.Now()
			p.own.Beats++
			if p.closed.Load() {
				lingered++
			}
			silent++
			if silent > lostBeats || lingered > lingerBeats || silent > doubtBeats && p.gone != nil && p.gone() {
				return errSilent
			}
			if p.host {
				p.sweep()
			}
		}
		if p.own != own {
			if err := p.writeHead(p.own); err != nil {
				return err
			}
		}
		if !busy {
			select {
			case <-p.stir:
			case <-time.After(pause(moved)):
			}
		}
	}
}

// exchange takes and sends what it can without waiting.
func (p *pump) exchange() (over bool, _ error) {
	switch peer, whole, err := p.readHead(); {
	case err != nil:
		return true, err
	case !whole:
	case peer.Self != p.own.Peer || peer.Peer != p.own.Self:
		return true, nil
	case peer.Sent < p.peer.Sent || peer.Sent-p.own.Taken > ringSize || peer.Taken < p.peer.Taken || peer.Taken > p.own.Sent:
		return true, errMalformed
	default:
		p.peer = peer
	}
	if waiting := p.peer.Sent - p.own.Taken; waiting > 0 && len(p.inbox) < cap(p.inbox) {
		data, err := p.take(p.own.Taken, waiting)
		if err != nil {
			return true, err
		}
		p.inbox <- data
		p.own.Taken += uint64(len(data))
	}
	for more := true; more && !p.own.Closed && p.own.Sent-p.peer.Taken <= ringSize-chunkSize; {
		select {
		case data, open := <-p.outbox:
			if err := p.put(p.own.Sent, data); err != nil {
				return true, err
			}
			p.own.Sent, p.own.Closed = p.own.Sent+uint64(len(data)), !open
		default:
			more = false
		}
	}
	return p.peer.Closed && p.own.Taken == p.peer.Sent || p.own.Closed && p.peer.Taken == p.own.Sent, nil
}
