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
		_ = vnc.Relay(call.Streams.In, conn, viewedDesktop{ctx, k})
		_ = conn.Close()
	}()
	_, _ = io.CopyBuffer(call.Streams.Out, struct{ io.Reader }{conn}, make([]byte, 128<<10)) // Either end's leaving is how a view ends.
	return &action.Reply{Result: &action.Done{}}, nil
}

// viewedDesktop is the worker, for as long as one person watches.
type viewedDesktop struct {
	ctx    context.Context
	worker *workerKeeper
}

func (d viewedDesktop) Strike(text string) error {
	return d.do(&action.Call{Verb: link.Strike, Request: &link.StrikeRequest{Text: text}}, 15*time.Second)
}

func (d viewedDesktop) AwaitManager() {
	_ = d.do(&action.Call{Verb: link.AwaitManager, Request: &action.Reading{}}, 2*time.Second) // With no worker, the input goes on as it came.
}

// do has a limit, since all else that the person does waits for it.
func (d viewedDesktop) do(call *action.Call, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(d.ctx, limit)
	defer cancel()
	_, err := d.worker.do(ctx, call)
	return err
}
