package httpapi

import (
	"cmp"
	"context"
	"crypto/tls"
	"log"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// listener is one port, and the connections that came through it.
type listener struct {
	socket net.Listener
	server *http.Server
	// cut ends the requests under way, WebSockets too.
	cut context.CancelCauseFunc
}

func (l *listener) address() *net.TCPAddr { return l.socket.Addr().(*net.TCPAddr) }

// bind listens on port; or, if that is 0, on the preferred one or else any that is free.
func bind(ctx context.Context, host string, port, preferred int) (socket net.Listener, err error) {
	ports := []int{port}
	if port == 0 {
		// Systems give these to no outgoing connection, so one is likely to be free again after a restart.
		ports = nil
		for range 20 {
			ports, preferred = append(ports, cmp.Or(preferred, 20000+rand.IntN(10000))), 0
		}
	}
	for _, port := range ports {
		if socket, err = new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port))); err == nil {
			return socket, nil
		}
	}
	return nil, action.Errorf(action.Unavailable, "HTTP cannot be served: %v", err).Then("give another address with `cubicle serve --listen HOST:PORT`")
}

func serveOn(socket net.Listener, cert *certificate, handler http.Handler) *listener {
	ctx, cut := context.WithCancelCause(context.Background())
	if cert != nil {
		// HTTP/1.1 alone, so that a stalled request costs only its own connection.
		socket = tls.NewListener(socket, &tls.Config{GetCertificate: cert.get, NextProtos: []string{"http/1.1"}})
	}
	l := &listener{socket: socket, cut: cut, server: &http.Server{
		Handler: paced(handler), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 128 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    quietLog(),
	}}
	go func() { _ = l.server.Serve(socket) }() // It ends when the socket is closed.
	return l
}

// quietLog takes what net/http says of bad connections, with which a stranger could fill the log.
func quietLog() *log.Logger { return slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug) }

// retire frees a listener's port at once. Its connections get a moment, since one may carry the call that asked for this.
func (s *Server) retire(l *listener) {
	_ = l.socket.Close()
	s.closing.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
		defer cancel()
		_ = l.server.Shutdown(ctx) // What is left is closed below.
		l.cut(action.Errorf(action.Cancelled, "the daemon no longer listens at this address").Then("connect again"))
		_ = l.server.Close()
	})
}

// ensure starts the listener if there is none.
func (s *Server) ensure(ctx context.Context) (*site, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.main == nil {
		if err := s.apply(ctx, s.settings); err != nil {
			return nil, err
		}
	}
	return s.site.Load(), nil
}

// apply listens as next says, and remembers it. The caller holds s.mu.
func (s *Server) apply(ctx context.Context, next settings) error {
	if s.closed {
		return action.Errorf(action.Unavailable, "the daemon is leaving").Then("call again")
	}
	ctx = context.WithoutCancel(ctx)
	cert, err := loadCertificate(next.TLSCert, next.TLSKey)
	if err != nil {
		return err
	}
	old, listened := s.settings, s.main != nil
	if !listened || next.Listen != old.Listen || next.TLSCert != old.TLSCert || next.TLSKey != old.TLSKey {
		s.stop() // The new address may overlap the old.
		host, port := next.address()
		socket, err := bind(ctx, host, port, next.Port)
		if err != nil {
			if listened {
				_ = s.apply(ctx, old) // If this fails too, the next link says why.
			}
			return err
		}
		if port == 0 {
			next.Port = socket.Addr().(*net.TCPAddr).Port
		}
		s.site.Store(newSite(next, socket.Addr().(*net.TCPAddr), cert))
		s.main = serveOn(socket, cert, s.handler)
	}
	s.settings = next
	s.site.Store(newSite(next, s.main.address(), cert))
	s.reopenPorts(ctx, s.site.Load())
	if next != old {
		if err := s.opts.Keys.Remember(ctx, settingsName, next); err != nil {
			return action.Errorf(action.Failed, "HTTP is served, but the choice will be forgotten, because access.db cannot be written: %v", err).Then("free disk space")
		}
	}
	return nil
}

// stop closes the listeners. The caller holds s.mu.
func (s *Server) stop() {
	if s.main != nil {
		s.retire(s.main)
	}
	s.main = nil
	for id := range s.ports.Range {
		s.closePort(id)
	}
}
