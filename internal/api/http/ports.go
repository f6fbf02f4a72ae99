package httpapi

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// A shared port has an origin of its own, so that its absolute paths work and its pages get nothing of the console.
// That is a port of this host; or, behind a reverse proxy, a name under the port URL.

// sharePort makes a link to a web server in a computer.
func (s *Server) sharePort(ctx context.Context, actor action.Actor, r *action.ConsoleRequest) (*action.Reply, error) {
	at, err := s.ensure(ctx)
	if err != nil {
		return nil, err
	}
	terms := linkTerms(access.Share, action.SharePort, r)
	terms.Target = strconv.Itoa(r.Port)
	var socket net.Listener
	if at.PortURL == "" {
		if socket, err = bind(ctx, at.address.IP.String(), 0, 0); err != nil {
			return nil, err
		}
		terms.HostPort = socket.Addr().(*net.TCPAddr).Port
	}
	_, c, key, err := s.issue(ctx, actor, terms)
	if err != nil {
		if socket != nil {
			_ = socket.Close()
		}
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.openPort(at, c, socket)
	return &action.Reply{Result: &action.ConsoleResult{Link: linkTo(c, at.portOrigin(c)+"/?"+keyParameter+"="+key)}}, nil
}

// portOrigin is where a shared port is reached.
func (at *site) portOrigin(c *access.Credential) string {
	switch {
	case c.HostPort == 0:
		return strings.Replace(at.PortURL, "*", c.ID, 1)
	// Cookies ignore ports, so on loopback the port gets the name that the console does not have.
	case at.cert == nil && at.host == "127.0.0.1":
		return at.direct("localhost", c.HostPort)
	case at.cert == nil && at.host == "localhost":
		return at.direct("127.0.0.1", c.HostPort)
	}
	return at.direct(at.host, c.HostPort)
}

// openPort serves a share until it ends; on socket, unless that is nil. The caller holds s.mu.
func (s *Server) openPort(at *site, c *access.Credential, socket net.Listener) {
	p := s.newProxy(c, at.portOrigin(c))
	if socket != nil {
		p.listener = serveOn(socket, at.cert, p)
	}
	s.closePort(c.ID)
	s.ports.Store(c.ID, p)
	p.forget = context.AfterFunc(c.Life(), func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.closePort(c.ID)
	})
}

// closePort stops serving a share. The caller holds s.mu.
func (s *Server) closePort(id any) {
	if found, ok := s.ports.LoadAndDelete(id); ok {
		p := found.(*proxy)
		p.forget()
		p.transport.CloseIdleConnections()
		if p.listener != nil {
			s.retire(p.listener)
		}
	}
}

// reopenPorts serves the live shares that are not served, as after a restart. The caller holds s.mu.
func (s *Server) reopenPorts(ctx context.Context, at *site) {
	for _, c := range s.opts.Keys.List(func(c *access.Credential) bool { return c.Scope == action.SharePort }) {
		if c.HostPort == 0 {
			s.openPort(at, c, nil)
		} else if _, served := s.ports.Load(c.ID); !served {
			socket, err := bind(ctx, at.address.IP.String(), c.HostPort, 0)
			if err != nil {
				slog.Error("a shared port is not served", "link", c.ID, "error", err)
				continue
			}
			s.openPort(at, c, socket)
		}
	}
}

// namedPort returns the handler of a request whose Host is under the port URL, and otherwise nil.
func (s *Server) namedPort(at *site, r *http.Request) http.Handler {
	id, domain, _ := strings.Cut(hostName(r), ".")
	if at.PortURL == "" || "*."+domain != hostOf(at.PortURL) || at.answersTo(r) {
		return nil
	}
	if p, ok := s.ports.Load(id); ok {
		return p.(*proxy)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { failPlainly(w, errNoPort()) })
}
