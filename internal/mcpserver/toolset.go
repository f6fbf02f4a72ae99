// Package mcpserver offers a toolset to MCP clients.
package mcpserver

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
)

// Toolset maps names and arguments onto verbs. It holds no behaviour.
type Toolset struct {
	Name         string
	Instructions string
	Budget       action.Budget
	Tools        []Tool
}

// Tool is one tool of a toolset.
type Tool struct {
	mcp.Tool
	// Decode turns the client's arguments into a call.
	Decode func(args []byte) (*action.Verb, action.Request, error)
	// Run replaces Decode for a tool that takes several calls, or shapes its own result.
	// Each call is to have the actor, budget and progress of like.
	Run func(ctx context.Context, args []byte, like action.Call, do action.Handler) *mcp.CallToolResult
}
