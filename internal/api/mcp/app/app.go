// Package app offers the console as an MCP App: one page, and the tools through which it reaches a computer.
package app

import (
	"bytes"
	"context"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/web"
)

const (
	// Extension is what a client declares if it shows apps, and keeps their tools from the model.
	Extension = "io.modelcontextprotocol/ui"
	// MIME is the type of an app's page.
	MIME = "text/html;profile=mcp-app"
)

type object = map[string]any

// Page says how a toolset offers the console.
type Page struct {
	URI, Name string
	// Tool, if set, is tied to the page for the clients that show apps.
	Tool string
	// Computer, if set, is the only one that the page reaches. Otherwise the tool's arguments name it.
	Computer string
	// View is the view that opens first.
	View string
	// Always lists the page to every client.
	Always bool
}

// Offer returns a toolset with the page, and with its tools for the clients that show apps.
func Offer(set mcpserver.Toolset, page Page) mcpserver.Toolset {
	b := &bridge{only: page.Computer}
	set.Tools = append(set.Tools, b.tools()...)
	set.Extensions = object{Extension: object{"mimeTypes": []string{MIME}}}
	set.Extras = append(set.Extras, func(host *mcpserver.Host) {
		resource := &mcp.Resource{URI: page.URI, Name: page.Name, MIMEType: MIME, Meta: meta(nil)}
		host.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: page.URI, MIMEType: MIME, Text: page.html(), Meta: meta(b.origin.Load())}}}, nil
		})
		host.AddReceivingMiddleware(page.forHosts)
	})
	return set
}

func (p Page) html() string {
	body := fmt.Appendf(nil, `<body data-computer="%s" data-view="%s"></body>`, html.EscapeString(p.Computer), html.EscapeString(p.View))
	return string(bytes.Replace(web.App(), []byte("<body></body>"), body, 1))
}

// meta asks for connections to the daemon. Its port is not known before the first link, and some hosts drop a wildcard.
func meta(origin *string) mcp.Meta {
	domains := []string{"ws://127.0.0.1:*", "http://127.0.0.1:*"}
	if origin != nil {
		domains = append(domains, *origin, "ws"+strings.TrimPrefix(*origin, "http"))
	}
	return mcp.Meta{
		"ui":                         object{"csp": object{"connectDomains": domains}, "permissions": object{"clipboardWrite": object{}}, "prefersBorder": false},
		"openai/widgetCSP":           object{"connect_domains": domains, "resource_domains": []string{}},
		"openai/widgetPrefersBorder": false,
	}
}

type hostKey struct{}

// InHost reports whether a tool's caller has declared the extension.
func InHost(ctx context.Context) bool { return ctx.Value(hostKey{}) == true }

func declares(req mcp.Request) bool {
	r, ok := req.(interface {
		ClientCapabilities() *mcp.ClientCapabilities
	})
	if !ok || r.ClientCapabilities() == nil {
		return false
	}
	_, declared := r.ClientCapabilities().Extensions[Extension]
	return declared
}

// ForPage reports whether a tool is one that only the page calls, and that no model is to see.
func ForPage(tool string) bool { return strings.HasPrefix(tool, toolPrefix) }

// forHosts keeps the app from other clients, which would show its tools to the model.
func (p Page) forHosts(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		host := declares(req)
		result, err := next(context.WithValue(ctx, hostKey{}, host), method, req)
		if err != nil {
			return result, err
		}
		switch list := result.(type) {
		case *mcp.ListResourcesResult:
			list.Resources = slices.DeleteFunc(list.Resources, func(r *mcp.Resource) bool { return !host && !p.Always && r.URI == p.URI })
		case *mcp.ListToolsResult:
			list.Tools = slices.DeleteFunc(list.Tools, func(t *mcp.Tool) bool { return !host && ForPage(t.Name) })
			if i := slices.IndexFunc(list.Tools, func(t *mcp.Tool) bool { return t.Name == p.Tool }); host && i >= 0 {
				tied := *list.Tools[i] // All clients share the original.
				tied.Meta, list.Tools[i] = mcp.Meta{"ui": object{"resourceUri": p.URI}}, &tied
			}
		}
		return result, nil
	}
}
