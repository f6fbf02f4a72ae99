package virtualcomputer

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

// listing keeps one MCP server's lists in step with the computer's mode.
type listing struct {
	*Server
	host *mcpserver.Host
	// told is the value of virtual that clients know of.
	told atomic.Bool
	// following holds the sessions for which the mode is being followed.
	following sync.Map
}

// serveScreen adds the screen's resources, and hides them and its tools while the desktop is virtual.
func (s *Server) serveScreen(host *mcpserver.Host) {
	l := &listing{Server: s, host: host}
	l.told.Store(s.virtual.Load())
	l.addResources()
	host.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, req)
			if err != nil {
				return result, err
			}
			switch list := result.(type) {
			case *mcp.ListToolsResult:
				list.Tools = slices.DeleteFunc(list.Tools, func(listed *mcp.Tool) bool {
					return s.virtual.Load() && slices.ContainsFunc(tools, func(t tool) bool { return t.name == listed.Name && t.kind == needsScreen })
				})
			case *mcp.ListResourcesResult:
				list.Resources = slices.DeleteFunc(list.Resources, func(r *mcp.Resource) bool { return s.virtual.Load() && r.URI != pageURI })
			case *mcp.CallToolResult, *mcp.ReadResourceResult:
				l.announce()
				l.follow(ctx, req.GetSession().(*mcp.ServerSession))
			}
			return result, nil
		}
	})
}

// announce sends both list-changed notifications if the mode is news.
func (l *listing) announce() {
	if now := l.virtual.Load(); l.told.Swap(now) != now {
		l.host.ToolsChanged()
		l.addResources()
	}
}

// follow hears of a click on the mug for as long as the session and the daemon last. It leaves it to the next tool call to start another daemon.
func (l *listing) follow(ctx context.Context, session *mcp.ServerSession) {
	if !l.attached.Load() {
		return
	}
	if _, already := l.following.LoadOrStore(session, true); already {
		return
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	events, out := io.Pipe()
	go func() {
		_ = session.Wait()
		cancel()
	}()
	go func() {
		defer l.following.Delete(session)
		_, err := l.host.Do(ctx, &action.Call{Verb: action.Events, Request: &action.EventsRequest{Only: l.name, ScreenOnly: true},
			Actor: action.Actor{Name: "mcp"}, Streams: &action.Streams{Out: out}})
		out.CloseWithError(err)
	}()
	go func() {
		defer events.Close()
		for lines := json.NewDecoder(events); ; {
			var e action.Event
			if lines.Decode(&e) != nil {
				return
			}
			if e.Screen != nil && e.Screen.Desktop != "" {
				l.virtual.Store(e.Screen.Desktop == action.DesktopVirtual)
				l.announce()
			}
		}
	}()
}

func (l *listing) addResources() {
	l.host.AddResource(&mcp.Resource{URI: imageURI, Name: "Current Computer Screen", MIMEType: "image/png"}, l.read)
	l.host.AddResource(&mcp.Resource{URI: snapshotURI, Name: "Current Screen Accessibility Snapshot", MIMEType: "application/json"}, l.read)
}

// read serves both resources. The server adds each one's URI and type to its contents.
func (l *listing) read(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	c := l.newCall(action.Call{Actor: action.Actor{Name: "mcp"}}, l.host.Do)
	if err := c.attachScreen(ctx); err != nil {
		return nil, err
	}
	if req.Params.URI == snapshotURI {
		s, err := c.snapshot(ctx)
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: action.JSON(s)}}}, err
	}
	image, err := c.screenshot(ctx)
	if err != nil {
		return nil, err
	}
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Blob: image.Data}}}, nil
}
