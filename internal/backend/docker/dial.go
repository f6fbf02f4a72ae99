package docker

import (
	"context"
	"errors"
	"io"
	"net"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// Dial reaches the agent through the standard streams of a relay in the machine.
// No socket is shared, so it also works with an engine in a virtual machine.
func (b *Backend) Dial(ctx context.Context, id string) (net.Conn, error) {
	m, err := b.machine(id)
	if err != nil {
		return nil, err
	}
	s, err := b.find(ctx)
	if err != nil {
		return nil, err
	}
	for pause := 20 * time.Millisecond; ctx.Err() == nil; pause = min(2*pause, time.Second) {
		switch c, err := s.inspect(ctx, m); {
		case ctx.Err() != nil:
		case err != nil:
			return nil, err
		case c.State.Paused:
		case !c.State.Running:
			return nil, backend.Stopped(s.consoleTail(ctx, m))
		default:
			if err := b.installAgent(ctx, s, ""); err != nil {
				return nil, err
			}
			if conn := s.relay(ctx, m); conn != nil {
				return conn, nil
			}
		}
		_ = poll.Sleep(ctx, pause)
	}
	if !errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, ctx.Err()
	}
	return nil, backend.Silent(s.consoleTail(ctx, m))
}

// relay returns nil if the relay ends before the agent has connected to it.
func (s session) relay(ctx context.Context, m machine) net.Conn {
	conn, err := s.Attach(ctx, m.Container, engine.Command{User: "0", Cmd: []string{link.AgentPath, "guest", "relay"}})
	if err != nil {
		return nil
	}
	keep := context.AfterFunc(ctx, func() { _ = conn.Close() })
	err = link.AwaitRelay(conn)
	if !keep() || err != nil {
		_ = conn.Close()
		return nil
	}
	return conn
}

// consoleTail is [backend.ConsoleTail] of the container's output.
func (s session) consoleTail(ctx context.Context, m machine) string {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	var text []byte
	_ = s.Stream(ctx, "GET /containers/"+m.Container+"/logs?stdout=1&stderr=1&tail=10", nil, func(log io.Reader) (err error) {
		text, err = io.ReadAll(io.LimitReader(engine.Unframe(log, nil), 1<<20))
		return err
	})
	return backend.ConsoleTail(text)
}
