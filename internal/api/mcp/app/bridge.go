package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

const toolPrefix = "console_app_"

// bridge carries the calls of pages whose host lets them connect to nothing.
type bridge struct {
	only string
	// origin is where the latest link led.
	origin atomic.Pointer[string]
	// views holds each open page's *view, by ticket.
	views sync.Map
}

func (b *bridge) tools() []mcpserver.Tool {
	return []mcpserver.Tool{
		tool("open", "Get a link to a computer for the console's page, and a ticket for the other tools.", b.open),
		viewTool(b, "call", "Call a verb under the ticket's link.", (*view).call),
		viewTool(b, "send", "Open, write to or close the ticket's streams.", (*view).send),
		viewTool(b, "receive", "Wait for what the ticket's streams have to say.", (*view).receive),
	}
}

// tool answers with JSON as text: its value, or an [action.Error].
func tool[Args any](name, description string, run func(context.Context, Args, action.Call, action.Handler) (any, error)) mcpserver.Tool {
	return mcpserver.Tool{
		Tool: mcp.Tool{Name: toolPrefix + name, Description: description, InputSchema: action.SchemaOf(reflect.TypeFor[Args]()),
			Meta: mcp.Meta{"ui": object{"visibility": []string{"app"}}, "openai/widgetAccessible": true, "openai/visibility": "private"}},
		Run: func(ctx context.Context, written []byte, like action.Call, do action.Handler) *mcp.CallToolResult {
			var args Args
			var value any
			err := action.DecodeInto(written, &args)
			if !InHost(ctx) {
				err = action.Errorf(action.Denied, "this tool is for the console's page, in a client that shows MCP Apps").Then("ask for a link to the console")
			}
			if err == nil {
				value, err = run(ctx, args, like, do)
			}
			if err != nil {
				value = action.AsError(err)
			}
			text, _ := json.Marshal(value) // Values hold only what came as JSON.
			return &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}
		},
	}
}

type openArgs struct {
	Computer string `json:"computer,omitempty"`
	Mode     string `json:"mode,omitempty" enum:"view,control,work"`
}

func (b *bridge) open(ctx context.Context, args openArgs, call action.Call, do action.Handler) (any, error) {
	request := &action.ConsoleRequest{Action: "link", Mode: cmp.Or(args.Mode, action.LinkWork), On: action.On{Computer: cmp.Or(b.only, args.Computer)}}
	if err := action.FoldComputer(request); err != nil {
		return nil, err
	}
	call.Verb, call.Request = action.Console, request
	reply, err := do(ctx, &call)
	if err != nil {
		return nil, err
	}
	result, _ := reply.Result.(*action.ConsoleResult)
	if result == nil || result.Link == nil {
		return nil, action.Errorf(action.Denied, "no link was made, since the operator has switched on dry run").Then("ask them for `cubicle console`")
	}
	link, computer := result.Link, action.ComputerOf(request)
	origin, key, _ := strings.Cut(link.URL, "/c/"+computer+"#k=")
	b.origin.Store(&origin)
	// The gate holds this actor to the link, as it would a browser that had followed it.
	v := newView(do, action.Actor{Name: "link:" + link.ID, Person: link.ID, Grant: &action.Grant{ID: link.ID, Scope: link.Mode, Computers: []string{computer}}})
	ticket := rand.Text()
	b.views.Store(ticket, v)
	time.AfterFunc(time.Until(link.Expires), func() { b.views.Delete(ticket) })
	return object{"ticket": ticket, "computer": computer, "mode": link.Mode, "url": link.URL, "origin": origin, "key": key}, nil
}

// Opened names an open page.
type Opened struct {
	Ticket string `json:"ticket" arg:"required"`
}

func (o Opened) ticket() string { return o.Ticket }

// viewTool is a tool for the open page that its ticket names.
func viewTool[Args interface{ ticket() string }](b *bridge, name, description string, run func(*view, context.Context, Args) (any, error)) mcpserver.Tool {
	return tool(name, description, func(ctx context.Context, args Args, _ action.Call, _ action.Handler) (any, error) {
		v, open := b.views.Load(args.ticket())
		if !open {
			return nil, action.Errorf("signed_out", "this page's link has ended").Then("connect again")
		}
		return run(v.(*view), ctx, args)
	})
}

type callArgs struct {
	Opened
	Verb string `json:"verb" arg:"required"`
	Args object `json:"args,omitempty"`
}

func (v *view) call(ctx context.Context, args callArgs) (any, error) {
	call, err := v.prepare(args.Verb, args.Args, nil)
	if err != nil {
		return nil, err
	}
	call.Budget.Patience = action.CoreBudget.Patience
	reply, err := v.do(ctx, call)
	if err != nil {
		return nil, err
	}
	return struct {
		*action.Reply
		Text string `json:"text"`
	}{reply, reply.Text()}, nil
}

type sendArgs struct {
	Opened
	Frames []frame `json:"frames" arg:"required"`
}

func (v *view) send(ctx context.Context, args sendArgs) (any, error) {
	for _, f := range args.Frames {
		if err := v.take(ctx, f); err != nil {
			return nil, err
		}
	}
	return object{}, nil
}
