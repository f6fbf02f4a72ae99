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
	// HowToAsk, if set, takes the place of [action.HowToAsk] in refusals.
	HowToAsk string
	// Rewording, if set, gives the phrases that are wrong on a system, each followed by the right one.
	Rewording func(System) []string
	// ServerName, if set, is what the server calls itself.
	ServerName string
	// Extensions holds the settings of each extension of the protocol that it offers.
	Extensions map[string]any
	// ListsChange says that tools and resources come and go.
	ListsChange bool
	// Extras add what is no tool, such as resources.
	Extras []Extra
}

// Extra adds to a server that has its tools, and no client yet.
type Extra func(*Host)

// Host is a server, as an [Extra] gets it.
type Host struct {
	*mcp.Server
	Do action.Handler
	// ToolsChanged tells clients to list the tools again.
	ToolsChanged func()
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
