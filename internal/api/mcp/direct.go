package mcpserver

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
)

// Call carries out one tool for a caller that speaks no MCP, and so has no progress and no elicitation. do names the actor.
func (set Toolset) Call(ctx context.Context, name string, args []byte, do action.Handler) (*mcp.CallToolResult, error) {
	var names []string
	for _, tool := range set.Tools {
		if tool.Name == name {
			return tool.carryOut(ctx, args, action.Call{Budget: set.Budget}, asking(set, nil, do)), nil
		}
		names = append(names, tool.Name)
	}
	return nil, action.Errorf(action.NotFound, "there is no tool %s", action.Quote(action.Shorten(name, 60))).
		Then("the nearest is %q", action.Nearest(name, names))
}

func (tool Tool) carryOut(ctx context.Context, args []byte, call action.Call, do action.Handler) *mcp.CallToolResult {
	if tool.Run != nil {
		return tool.Run(ctx, args, call, do)
	}
	var err error
	if call.Verb, call.Request, err = tool.Decode(args); err != nil {
		return render(nil, err)
	}
	return render(do(ctx, &call))
}
