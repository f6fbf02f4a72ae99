package vminit

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// port is a virtio-serial port. Reading it gives EOF for as long as no host is connected.
type port struct{ *os.File }

func openPort(number int) (p port, err error) {
	poll.Within(context.Background(), time.Minute, pollInterval, func() bool {
		found, _ := filepath.Glob(fmt.Sprintf("/dev/vport*p%d", number))
		err = fmt.Errorf("there is no virtio-serial port %d", number)
		if found != nil {
			p.File, err = os.OpenFile(found[0], os.O_RDWR|syscall.O_NONBLOCK, 0)
		}
		return err == nil
	})
	return p, err
}

// readNow takes what is there, whatever the deadline.
func (p port) readNow(into []byte) (n int) {
	if raw, err := p.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), into) })
	}
	return n
}

// patientPort reads a port, and waits for a host instead of ending.
type patientPort port

func (p patientPort) Read(into []byte) (n int, err error) {
	raw, err := p.SyscallConn()
	if err != nil {
		return 0, err
	}
	// Go's poller wakes on edges, so a port that stays hung up costs nothing.
	failure := raw.Read(func(fd uintptr) bool {
		for n, err = -1, syscall.EINTR; errors.Is(err, syscall.EINTR); {
			n, err = syscall.Read(int(fd), into)
		}
		return n > 0 || err != nil && !errors.Is(err, syscall.EAGAIN)
	})
	if failure != nil {
		return 0, failure
	}
	return max(n, 0), err
}

// relay stands where the daemon's listener is on other backends.
type relay struct {
	port  port
	conns chan net.Conn
	// called is closed once the agent has first connected.
	called chan struct{}
	// drop ends the present connection, and waits until it is off the port.
	drop func()
}

func newRelay() (*relay, error) {
	p, err := openPort(LinkPort)
	if err := errors.Join(err, os.Mkdir(linkDir, 0o700)); err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", path.Join(linkDir, path.Base(link.SocketPath)))
	if err != nil {
		return nil, err
	}
	r := &relay{port: p, conns: make(chan net.Conn), called: make(chan struct{}), drop: func() {}}
	go func() {
		for announce := sync.OnceFunc(func() { close(r.called) }); ; {
			conn, err := listener.Accept()
			if err != nil {
				time.Sleep(100 * time.Millisecond)
				continue
			}
			announce()
			r.conns <- conn
		}
	}()
	return r, nil
}

func (r *relay) join(nonce string) {
	r.drop()
	_ = r.port.SetDeadline(time.Time{})
	ctx, cancel := context.WithCancel(context.Background())
	var carrying sync.WaitGroup
	carrying.Go(func() { r.carry(ctx, []byte(nonce+"\n")) })
	r.drop = func() {
		cancel()
		_ = r.port.SetDeadline(time.Unix(1, 0))
		carrying.Wait()
	}
}

func (r *relay) carry(ctx context.Context, marker []byte) {
	// The host sends nothing after the marker until it has ours, so this reads no further.
	for stale := bufio.NewReader(patientPort(r.port)); ; {
		line, err := stale.ReadBytes('\n')
		if err != nil {
			return
		}
		if bytes.HasSuffix(line, marker) {
			break
		}
	}
	var agent net.Conn
	select {
	case agent = <-r.conns:
	case <-ctx.Done():
		return
	}
	defer agent.Close()
	defer context.AfterFunc(ctx, func() { _ = agent.SetWriteDeadline(time.Now().Add(5 * time.Second)) })()
	if _, err := r.port.Write(marker); err != nil {
		return
	}
	var inward sync.WaitGroup
	defer inward.Wait()
	inward.Go(func() { r.carryIn(ctx, agent) })
	// The driver sends at most 32 KiB at once.
	frame := make([]byte, 32<<10)
	for n := 1; n > 0; {
		n, _ = agent.Read(frame[2:])
		binary.BigEndian.PutUint16(frame, uint16(n))
		if _, err := r.port.Write(frame[:2+n]); err != nil {
			return
		}
	}
}

// carryIn closes the agent's connection once the host has left, or been replaced, and the agent has all that it sent.
func (r *relay) carryIn(ctx context.Context, agent net.Conn) {
	buffer := make([]byte, 64<<10)
	// The news of an earlier host's leaving can come after this one's first bytes, so one EOF is not believed.
	for ends := 0; ends < 2; {
		n, err := r.port.Read(buffer)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			n = r.port.readNow(buffer)
		}
		if n > 0 {
			if _, err := agent.Write(buffer[:n]); err != nil && ctx.Err() == nil {
				return // The agent has left, and what it last said is still to be sent.
			} else if err != nil {
				break
			}
			ends = 0
			continue
		}
		select {
		case <-time.After(50 * time.Millisecond):
		case <-ctx.Done():
		}
		ends++
	}
	_ = agent.Close()
}
