package mcpserver

import (
	"cmp"
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
)

// New makes a server whose tools call do. Listing them does not.
func New(set Toolset, release string, do action.Handler) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: cmp.Or(set.ServerName, "cubicle"), Title: "Cubicle", Version: release}, &mcp.ServerOptions{
		Instructions: set.Instructions,
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: set.ListsChange}, Extensions: set.Extensions},
	})
	add := func(tool Tool) {
		// The SDK's typed handlers set structuredContent, at which some clients drop images.
		server.AddTool(&tool.Tool, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			call := &action.Call{Actor: actor(req), Budget: set.Budget}
			asker, _ := ctx.Value(askerKey{}).(*asker)
			do := asking(set, asker, do)
			if token := req.Params.GetProgressToken(); token != nil {
				p := newProgress(ctx, req.Session, token, asker)
				defer p.stop()
				call.Progress = p.report
			}
			return tool.carryOut(ctx, req.Params.Arguments, *call, do), nil
		})
	}
	for _, tool := range set.Tools {
		add(tool)
	}
	for _, extra := range set.Extras {
		// The SDK takes a tool that is added again for a change.
		extra(&Host{Server: server, Do: do, ToolsChanged: func() { add(set.Tools[0]) }})
	}
	server.AddReceivingMiddleware(inOrder(set))
	return server
}

// actor is never the operator, whatever the client says of itself.
func actor(req *mcp.CallToolRequest) action.Actor {
	if client := req.ClientInfo(); client != nil && client.Name != "" {
		return action.Actor{Name: "mcp:" + client.Name}
	}
	return action.Actor{Name: "mcp"}
}

// render reports a failure as a result, which a model sees, and not as a protocol error.
// A dry run counts as one, so that it cannot pass for success.
func render(reply *action.Reply, err error) *mcp.CallToolResult {
	if err != nil {
		return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: action.AsError(err).Error()}}}
	}
	result := &mcp.CallToolResult{IsError: reply.Failed()}
	// A file's text stands alone, so that no one takes the desktop's news for a part of it.
	if _, isFile := reply.Result.(*action.ReadFileResult); isFile && reply.Earlier != nil {
		news := &mcp.TextContent{Text: "\n" + (&action.Reply{Earlier: reply.Earlier}).Text()}
		defer func() { result.Content = append(result.Content, news) }()
		reply.Earlier = nil
	}
	switch text := reply.Text(); {
	case text != "":
		result.Content = append(result.Content, &mcp.TextContent{Text: text})
	case reply.Image == nil:
		// Some model APIs refuse an empty text.
		result.Content = append(result.Content, &mcp.TextContent{Text: "[empty]"})
	}
	for _, image := range reply.Images() {
		result.Content = append(result.Content, &mcp.ImageContent{MIMEType: image.MIME, Data: image.Data})
	}
	return result
}

// inOrder lists tools in the toolset's order, where the SDK would sort them by name.
func inOrder(set Toolset) mcp.Middleware {
	place := map[string]int{}
	for i, tool := range set.Tools {
		place[tool.Name] = i
	}
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, req)
			if list, ok := result.(*mcp.ListToolsResult); ok && list != nil {
				slices.SortFunc(list.Tools, func(a, b *mcp.Tool) int { return place[a.Name] - place[b.Name] })
			}
			return result, err
		}
	}
}
