package httpapi

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

const (
	// Many clients neither end their sessions nor open a new one when theirs is gone, so sessions are bounded by number more than by age.
	maxSessions = 256
	sessionIdle = 7 * 24 * time.Hour
)

// endpoint is one toolset for one token, so no token can join another's session.
type endpoint struct {
	server  *mcp.Server
	handler http.Handler
}

func (s *Server) mcp(w http.ResponseWriter, r *request) error {
	e, err := s.endpoint(r.by, strings.ToLower(cmp.Or(r.URL.Query().Get("tools"), "core")))
	if err != nil {
		return err
	}
	ctx, release, err := s.opts.Keys.Bind(r.Context(), r.by.ID)
	if err != nil {
		return err
	}
	defer release()
	if mcpserver.HasSessions(r.Request) && r.Header.Get("Mcp-Session-Id") == "" {
		e.keep(maxSessions - 1)
	}
	w.Header().Set("X-Accel-Buffering", "no")
	e.handler.ServeHTTP(w, r.WithContext(ctx))
	return nil
}

func (s *Server) endpoint(token *access.Credential, tools string) (*endpoint, error) {
	key := token.ID + " " + tools
	if e, ok := s.endpoints.Load(key); ok {
		return e.(*endpoint), nil
	}
	set, err := s.opts.Toolsets.Find(tools)
	if err != nil {
		return nil, err
	}
	e := &endpoint{server: mcpserver.New(set.For(s.opts.System), s.opts.Release, s.asAgent(token))}
	// Whoever holds a token can send any answer as their person's, so only the owner's counts.
	if owner := token.Actor(); owner.Operator {
		mcpserver.Elicit(e.server, func(ctx context.Context, call *action.Call) (*action.Reply, error) {
			call.Actor.Grant = owner.Grant
			return s.call(ctx, call)
		})
	}
	// The routes have checked Host, and know of the public one. A request over request_bytes is to get the gate's answer.
	opts := mcp.StreamableHTTPOptions{
		DisableLocalhostProtection:   true,
		PropagateRequestCancellation: true,
		MaxRequestBodyBytes:          2 * int64(s.opts.Limits.RequestBytes),
	}
	opts.SessionTimeout = sessionIdle
	e.handler = mcpserver.Streamable(e.server, opts)
	kept, raced := s.endpoints.LoadOrStore(key, e)
	if !raced {
		context.AfterFunc(token.Life(), func() {
			s.endpoints.Delete(key)
			e.keep(0)
		})
	}
	return kept.(*endpoint), nil
}

// keep closes all but the newest sessions.
func (e *endpoint) keep(n int) {
	all := slices.Collect(e.server.Sessions())
	for _, session := range all[:max(len(all)-n, 0)] {
		go func() { _ = session.Close() }() // It waits for the session's calls.
	}
}

// asAgent makes a tool's calls under a token. They are never the operator's, since a model steers them.
func (s *Server) asAgent(token *access.Credential) action.Handler {
	grant := token.Actor().Grant
	if grant.Scope == action.ScopeOperator {
		grant.Scope = action.ScopeUse
	}
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if call.Actor.Grant != nil { // The MCP App calls under a link that this token has made.
			return s.call(ctx, call)
		}
		sent := *call
		sent.Actor.Name, sent.Actor.Operator, sent.Actor.Grant = token.Name, false, grant
		return s.call(ctx, &sent)
	}
}
