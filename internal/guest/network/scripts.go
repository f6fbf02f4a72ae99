package network

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/devtools"
)

// ServeScripts lets the computer's own scripts attach to its browser, and returns the variable with the address.
// Each connection goes by way of the daemon, so that it passes the gate as one from outside does.
func (n *Network) ServeScripts() (variables []string) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		slog.Warn("scripts cannot attach to the browser", "error", err)
		return nil
	}
	// A page can reach any port of the loopback, but does not know the key.
	path := "/" + rand.Text()
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second}
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.URL.Path), []byte(path)) != 1 {
			http.Error(w, "denied: use the whole address in "+devtools.Variable, http.StatusUnauthorized)
			return
		}
		if err := devtools.Serve(w, r, n.connectScript, nil); err != nil {
			http.Error(w, action.AsError(err).Error(), http.StatusConflict)
		}
	})
	go func() { _ = server.Serve(listener) }() // It lasts as long as the agent.
	return []string{devtools.Variable + "=ws://" + listener.Addr().String() + path}
}

func (n *Network) connectScript(_ context.Context, in io.ReadCloser, out io.Writer) error {
	tunnel, err := n.dial(devtools.Address)
	if err != nil {
		return err
	}
	// Once the browser's side has ended, nothing more of the script's is wanted.
	tunnel.Join(&devtools.Socket{Reader: in, Writer: out, End: in, Rest: in})
	return nil
}
