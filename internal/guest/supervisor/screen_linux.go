package supervisor

import (
	"context"
	"io"
	"net"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/session"
	"github.com/cubicle-computer/cubicle/internal/guest/vnc"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const vncSocket = session.RunDir + "/vnc"

// serveScreen joins a call to the X server's own VNC socket.
func (k *workerKeeper) serveScreen(ctx context.Context, call *action.Call) (*action.Reply, error) {
	if !session.HasDesktop() {
		return nil, session.ErrHeadless
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", vncSocket)
	if err != nil {
		return nil, action.Errorf(action.Unavailable, "the screen is not up: %v", err).Then("watch again in a moment")
	}
	go func() {
		// It ends with the call, and the server lets go of the keys that were down.
		_ = vnc.Relay(call.Streams.In, conn, func(text string) error { return k.strike(ctx, text) })
		_ = conn.Close()
	}()
	_, _ = io.CopyBuffer(call.Streams.Out, struct{ io.Reader }{conn}, make([]byte, 128<<10)) // Either end's leaving is how a view ends.
	return &action.Reply{Result: &action.Done{}}, nil
}

// strike has the worker type a person's character. All else that they do waits for it, so it waits only so long.
func (k *workerKeeper) strike(ctx context.Context, text string) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	_, err := k.do(ctx, &action.Call{Verb: link.Strike, Request: &link.StrikeRequest{Text: text}})
	return err
}
