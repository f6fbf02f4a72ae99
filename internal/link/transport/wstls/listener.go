package wstls

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/cubicle-computer/cubicle/internal/link"
)

// Secret is what a machine is given to keep a door. It does not open one.
type Secret struct {
	// Key is the machine's own, and Peer the public half of the daemon's.
	Key  Key    `json:"key"`
	Peer string `json:"peer"`
}

// Listener is a door in the agent's own process. It gives links, and boots and runs nothing.
type Listener struct {
	config *tls.Config
	web    *http.Server
	links  chan net.Conn
	// clock is told the daemon's time, which a machine that goes on from saved memory has lost.
	clock func(time.Time)

	mu sync.Mutex
	// endLast ends the latest link.
	endLast context.CancelFunc
}

// Listen keeps a door on a port.
func Listen(port net.Listener, secret Secret, clock func(time.Time)) (*Listener, error) {
	config, err := pinned(secret.Key, secret.Peer)
	if err != nil {
		return nil, err
	}
	l := &Listener{config: config, links: make(chan net.Conn), clock: clock, endLast: func() {}}
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+Path, l.serve)
	l.web = &http.Server{Handler: routes, ReadHeaderTimeout: greetTime, IdleTimeout: greetTime}
	go func() { _ = l.web.Serve(port) }() // It ends with Close.
	return l, nil
}

// Accept waits for the daemon. Its next link ends this one, whose end a machine with restored memory would never see.
func (l *Listener) Accept(ctx context.Context) (net.Conn, error) {
	select {
	case conn := <-l.links:
		return conn, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Close frees the port, and ends the link.
func (l *Listener) Close() error {
	l.supersede(func() {})
	return l.web.Close()
}

func (l *Listener) supersede(end context.CancelFunc) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.endLast()
	l.endLast = end
}

func (l *Listener) serve(w http.ResponseWriter, r *http.Request) {
	socket, conn, o, err := admit(w, r, l.config)
	if err != nil {
		return
	}
	if !o.Link {
		defer conn.Close()
		var problem []byte
		if o.Boot != nil || len(o.Run) > 0 {
			problem = []byte("this door gives only links")
		}
		_ = send(conn, endPiece, problem) // The daemon sees a lost connection too.
		return
	}
	ctx, end := context.WithCancel(context.Background())
	context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	l.supersede(end)
	if !o.Time.IsZero() {
		l.clock(o.Time)
	}
	_ = send(conn, endPiece, nil)
	_, _ = conn.Write([]byte{link.RelayReady}) // If the daemon is gone, the agent finds that out.
	select {
	case l.links <- conn:
	case <-ctx.Done():
	}
}

// admit returns the connection and the order of a caller who holds the daemon's key. It hangs up on any other.
func admit(w http.ResponseWriter, r *http.Request, config *tls.Config) (_ *websocket.Conn, _ net.Conn, o order, _ error) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return nil, nil, o, err
	}
	conn := tls.Server(websocket.NetConn(context.WithoutCancel(r.Context()), socket, websocket.MessageBinary), config)
	stranger := time.AfterFunc(greetTime, func() { _ = socket.CloseNow() })
	text, err := receive(conn, io.Discard)
	if !stranger.Stop() || err != nil || json.Unmarshal(text, &o) != nil {
		_ = conn.Close()
		return nil, nil, o, errors.New("the caller gave no order")
	}
	return socket, conn, o, nil
}
