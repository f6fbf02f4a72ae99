package supervisor

import (
	"context"
	"io"
	"net"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/session"
)

const vncSocket = session.RunDir + "/vnc"

// serveScreen joins a call to the X server's own VNC socket.
func serveScreen(ctx context.Context, call *action.Call) (*action.Reply, error) {
	if !session.HasDesktop() {
		return nil, session.ErrHeadless
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", vncSocket)
	if err != nil {
		return nil, action.Errorf(action.Unavailable, "the screen is not up: %v", err).Then("watch again in a moment")
	}
	go func() {
		// It ends with the call, and the server lets go of the keys that were down.
		_, _ = io.Copy(conn, call.Streams.In)
		_ = conn.Close()
	}()
	_, _ = io.CopyBuffer(call.Streams.Out, struct{ io.Reader }{conn}, make([]byte, 128<<10)) // Either end's leaving is how a view ends.
	return &action.Reply{Result: &action.Done{}}, nil
}
