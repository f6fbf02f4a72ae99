package wstls

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	// greetTime bounds the handshakes.
	greetTime = 30 * time.Second
	// pulse keeps proxies from closing an idle connection. A link that is silent for silence is lost.
	pulse, silence = 20 * time.Second, time.Minute
)

// Client reaches one machine's door. An error is [action.Failed] if the door
// says that the work failed, and [action.Unavailable] if the door was not reached.
type Client struct {
	URL string
	// Header tells the proxy which machine is meant.
	Header http.Header
	// Key is the secret that opens the door, and Peer the public half of the machine's key.
	Key  Key
	Peer string
}

// Boot boots the machine, unless it is booted. With nil it only sees that the door answers.
func (c Client) Boot(ctx context.Context, boot *Boot) error {
	conn, err := c.ask(ctx, order{Boot: boot}, func(conn net.Conn) error { return answer(conn, io.Discard) })
	if err == nil {
		_ = conn.Close()
	}
	return err
}

// Link boots the machine if it has restarted by itself, and returns the agent's next connection.
func (c Client) Link(ctx context.Context, boot *Boot) (net.Conn, error) {
	return c.ask(ctx, order{Boot: boot, Link: true, Time: time.Now()}, func(conn net.Conn) error {
		if err := answer(conn, io.Discard); err != nil {
			return err
		}
		return link.AwaitRelay(conn)
	})
}

// Run runs a program as root. in may be nil.
func (c Client) Run(ctx context.Context, argv []string, in io.Reader, out io.Writer) error {
	conn, err := c.ask(ctx, order{Run: argv}, func(conn net.Conn) error {
		go func() {
			if in != nil {
				if _, err := io.Copy(pieces{conn}, in); err != nil {
					_ = conn.Close()
				}
			}
			_ = send(conn, endPiece, nil) // The wait for the answer sees a lost connection too.
		}()
		return answer(conn, out)
	})
	if err == nil {
		_ = conn.Close()
	}
	return err
}

func answer(conn net.Conn, out io.Writer) error {
	problem, err := receive(conn, out)
	if len(problem) == 0 || err != nil {
		return err
	}
	return action.Errorf(action.Failed, "the machine says %s", action.Quote(action.Shorten(string(problem), 1000))).Then("remove the cause, or reset the computer")
}

// ask sends an order, and has talk follow it up. ctx bounds only that.
func (c Client) ask(ctx context.Context, o order, talk func(net.Conn) error) (_ net.Conn, err error) {
	defer func() {
		if err != nil && !errors.As(err, new(*action.Error)) {
			err = cmp.Or(context.Cause(ctx), error(action.Errorf(action.Unavailable, "the machine was not reached: %.300s", err.Error()).Then("try again")))
		}
	}()
	config, err := pinned(c.Key, c.Peer)
	if err != nil {
		return nil, err
	}
	greeting, cancel := context.WithTimeout(ctx, greetTime)
	defer cancel()
	// What answers may be the guest's own program, whose redirect could name any address of the host's.
	direct := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	socket, _, err := websocket.Dial(greeting, c.URL+Path, &websocket.DialOptions{HTTPHeader: c.Header, HTTPClient: direct}) //nolint:bodyclose // Dial does.
	if err != nil {
		return nil, err
	}
	keep := context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	conn := tls.Client(websocket.NetConn(context.WithoutCancel(ctx), socket, websocket.MessageBinary), config)
	go beat(socket, o.Link)
	text, _ := json.Marshal(o)
	if err = conn.HandshakeContext(greeting); err == nil {
		if err = send(conn, orderPiece, text); err == nil {
			err = talk(conn)
		}
	}
	if !keep() || err != nil {
		_ = socket.CloseNow()
		return nil, cmp.Or(err, ctx.Err())
	}
	return conn, nil
}

// beat pings until the socket closes. A program that is slow to read its input holds up the pong, so only a link must give one.
func beat(socket *websocket.Conn, strict bool) {
	for {
		time.Sleep(pulse)
		ctx, cancel := context.WithTimeout(context.Background(), silence)
		err := socket.Ping(ctx)
		silent := ctx.Err() != nil
		cancel()
		if strict && silent || err != nil && !errors.Is(err, context.DeadlineExceeded) {
			_ = socket.CloseNow()
			return
		}
	}
}
