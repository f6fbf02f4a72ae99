// Package httpapi serves HTTP: the console, REST, events, MCP, metrics and shared results.
package httpapi

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/api/toolsets"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// Options are a server's neighbours.
type Options struct {
	// Do leads to the gate.
	Do   action.Handler
	Keys *access.Keyring
	// Computers describes those that an actor may know of, without a line in the journal.
	Computers func(context.Context, action.Actor) []action.Computer
	Metrics   *dispatch.Metrics
	Limits    action.Limits
	Release   string
	// System is what the tools describe.
	System   mcpserver.System
	Toolsets toolsets.Options
	// Presence gives the console its page for the presence check, whose library FaceLibrary serves.
	Presence    func() bool
	FaceLibrary http.Handler
}

// Server answers HTTP once something needs it.
type Server struct {
	opts    Options
	handler http.Handler

	// mu is held to change the settings or the listeners.
	mu       sync.Mutex
	settings settings
	main     *listener
	closed   bool
	// closing counts the listeners whose last answers are on their way.
	closing sync.WaitGroup
	// site is set before the first listener starts.
	site atomic.Pointer[site]
	// ports holds a proxy for each shared port's id, and endpoints the MCP servers.
	ports, endpoints sync.Map

	counting sync.Mutex
	// open counts each actor's calls.
	open map[string]int
}

// New makes a server, which does not listen yet.
func New(opts Options) *Server {
	s := &Server{opts: opts, open: map[string]int{}}
	s.handler = s.mux()
	return s
}

// Resume listens if the operator has said so, or if any credential is live. It must come before any call.
// A failure is only logged, since the private socket is the way to mend the settings.
func (s *Server) Resume(ctx context.Context) {
	err := s.opts.Keys.Recall(ctx, settingsName, &s.settings)
	if err == nil && (s.settings.Always || len(s.opts.Keys.List(func(*access.Credential) bool { return true })) > 0) {
		_, err = s.ensure(ctx)
	}
	if err != nil {
		slog.Error("HTTP is not served", "error", err)
	}
}

// Close ends every connection.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	s.stop()
	s.mu.Unlock()
	s.closing.Wait()
}

// Register serves the operations on HTTP's settings, tokens and links. bound wraps the making of a link that takes input.
func (s *Server) Register(mux *dispatch.Mux, bound dispatch.Middleware) {
	dispatch.Handle(mux, s.configure)
	dispatch.Result(mux, s.tokens)
	dispatch.Result(mux, s.links)
	dispatch.Handle(mux, s.cdp)
	dispatch.Handle(mux, s.share, "console.share")
	dispatch.Result(mux, s.revoke, "console.revoke")
	dispatch.Handle(mux, s.link, "console.view_link")
	mux.Handle(bound(dispatch.Typed(s.link)), "console.link")
}

// call sends a call to the gate.
func (s *Server) call(ctx context.Context, call *action.Call) (*action.Reply, error) {
	defer s.count(call.Actor.Name, -1)
	if s.count(call.Actor.Name, 1) > maxOpenCalls {
		return nil, action.Errorf(action.RateLimited, "%s has %d calls and streams open, which is the limit", call.Actor.Name, maxOpenCalls).Then("let some end")
	}
	return s.opts.Do(ctx, call)
}

// maxOpenCalls keeps one token or link from using up all that a computer takes at once.
const maxOpenCalls = 256

func (s *Server) count(actor string, change int) int {
	s.counting.Lock()
	defer s.counting.Unlock()
	s.open[actor] += change
	if s.open[actor] == 0 {
		delete(s.open, actor)
	}
	return s.open[actor]
}
