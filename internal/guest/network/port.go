package network

import (
	"context"
	"io"
	"net"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Forward answers [action.Port].
func Forward(ctx context.Context, call *action.Call, port int) (*action.Reply, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort("localhost", strconv.Itoa(port)))
	if err != nil {
		return nil, action.Errorf(action.Unavailable, "nothing in the computer listens on port %d", port).
			Then("start the server there, on localhost or on all addresses")
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { link.Reset(conn) })()
	var input errgroup.Group
	input.Go(func() error {
		if _, err := io.Copy(conn, call.Streams.In); err != nil {
			return err
		}
		return conn.(*net.TCPConn).CloseWrite()
	})
	if _, err := io.Copy(call.Streams.Out, conn); err != nil {
		return nil, err
	}
	call.Report(action.PortEnded, 1)
	_ = input.Wait() // A server that has said all may hang up on the rest.
	return &action.Reply{Result: action.Donef("The connection has ended.")}, nil
}
