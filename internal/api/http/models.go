package httpapi

import (
	"context"
	"net/http"
	"reflect"
	"slices"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/api/mcp/app"
	"github.com/cubicle-computer/cubicle/internal/api/mcp/core"
	"github.com/cubicle-computer/cubicle/internal/compat/models"
)

// The routes of this file carry what a model has asked for. Like MCP's, their calls are never the operator's.

// adapt serves one function of a model adapter.
func adapt[Req, Res any](s *Server, run func(context.Context, action.Handler, *Req) (*Res, error)) func(http.ResponseWriter, *request) error {
	return s.posted(func(r *request, body []byte) (any, error) {
		var args Req
		if err := action.DecodeInto(body, &args); err != nil {
			return nil, err
		}
		// A turn that waits is in no call, and must still end with its token.
		ctx, release, err := s.opts.Keys.Bind(r.Context(), r.by.ID)
		if err != nil {
			return nil, err
		}
		defer release()
		return run(ctx, s.asAgent(r.by), &args)
	})
}

var coreTools = sync.OnceValue(func() mcpserver.Toolset {
	set := core.Toolset()
	set.Tools = slices.DeleteFunc(set.Tools, func(tool mcpserver.Tool) bool { return app.ForPage(tool.Name) })
	return set
})

type toolList struct {
	Instructions string     `json:"instructions" doc:"For the model's system prompt"`
	Tools        []toolInfo `json:"tools"`
}

type toolInfo struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	InputSchema any    `json:"inputSchema"`
}

func (s *Server) tools(w http.ResponseWriter, _ *request) error {
	set := coreTools().For(s.opts.System)
	list := toolList{Instructions: set.Instructions}
	for _, tool := range set.Tools {
		list.Tools = append(list.Tools, toolInfo{tool.Name, tool.Description, tool.InputSchema})
	}
	return respond(w, http.StatusOK, list)
}

func (s *Server) tool(r *request, body []byte) (any, error) {
	return coreTools().Call(r.Context(), r.PathValue("tool"), body, s.asAgent(r.by))
}

func adapterPath[Req, Res any](all schemas, id, description string, _ func(context.Context, action.Handler, *Req) (*Res, error)) object {
	return object{"post": operation(id, description, "200", response("The answer, in the vendor's shapes.", jsonType, all.of(reflect.TypeFor[Res](), false)),
		object{"tags": []string{"models"}, "requestBody": body(jsonType, all.of(reflect.TypeFor[Req](), true))})}
}

func (all schemas) modelPaths() object {
	tags := []string{"models"}
	return object{
		"/api/v1/adapters/anthropic/tool": adapterPath(all, "anthropic_tool", "Declare a computer to Claude.", models.AnthropicTool),
		"/api/v1/adapters/anthropic/run":  adapterPath(all, "anthropic_run", "Carry out the computer calls of one message of Claude's.", models.AnthropicRun),
		"/api/v1/adapters/openai/tool":    adapterPath(all, "openai_tool", "Declare a computer to OpenAI's Responses API.", models.OpenAITool),
		"/api/v1/adapters/openai/run":     adapterPath(all, "openai_run", "Carry out the computer calls of one response.", models.OpenAIRun),
		"/api/v1/tools": object{"get": operation("list_tools", "List the core tools, as a model is told of them.", "200",
			response("Their schemas.", jsonType, all.of(reflect.TypeFor[toolList](), false)), object{"tags": tags})},
		"/api/v1/tools/{tool}": object{"post": operation("call_tool", "Call a core tool for a model, with the budget and the powers that it has over MCP.", "200",
			response("An MCP tool result: content, and isError if the tool failed.", jsonType, object{"type": "object"}), object{
				"tags": tags, "requestBody": body(jsonType, object{"type": "object"}),
				"parameters": []object{{"name": "tool", "in": "path", "required": true, "schema": object{"type": "string"}}}})},
	}
}
