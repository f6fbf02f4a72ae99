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
	add := func(resource mcp.Resource, read func(context.Context, *call, *mcp.ResourceContents) error) {
		l.host.AddResource(&resource, func(ctx context.Context, _ *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			c, contents := l.newCall(action.Call{Actor: action.Actor{Name: "mcp"}}, l.host.Do), &mcp.ResourceContents{URI: resource.URI, MIMEType: resource.MIMEType}
			err := c.attachScreen(ctx)
			if err == nil {
				err = read(ctx, c, contents)
			}
			if err != nil {
				return nil, err
			}
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{contents}}, nil
		})
	}
	add(mcp.Resource{URI: imageURI, Name: "Current Computer Screen", MIMEType: "image/png"}, func(ctx context.Context, c *call, into *mcp.ResourceContents) error {
		image, err := c.screenshot(ctx)
		if err == nil {
			into.Blob = image.Data
		}
		return err
	})
	add(mcp.Resource{URI: snapshotURI, Name: "Current Screen Accessibility Snapshot", MIMEType: "application/json"}, func(ctx context.Context, c *call, into *mcp.ResourceContents) error {
		s, err := c.snapshot(ctx)
		into.Text = action.JSON(s)
		return err
	})
}
