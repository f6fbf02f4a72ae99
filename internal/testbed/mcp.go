package testbed

import (
	"context"
	"os"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Client is a real MCP client, on the standard streams of its own `cubicle mcp`.
type Client struct {
	Session *mcp.ClientSession
	// Server is the `cubicle mcp` process.
	Server *exec.Cmd

	t TB
}

// Args are a tool's arguments.
type Args = map[string]any

// Answer is a tool's result.
type Answer struct {
	Text    string
	Images  []Image
	IsError bool
}

// Image is a picture in an answer.
type Image struct {
	MIME string
	Data []byte
}

// MCP connects a new client. args go to `cubicle mcp`.
func (b *Bed) MCP(args ...string) *Client {
	b.t.Helper()
	cmd := exec.CommandContext(context.Background(), b.Binary, append([]string{"mcp"}, args...)...)
	cmd.Env, cmd.Stderr = b.Env, os.Stderr
	return Connect(b.t, cmd)
}

// Connect starts any MCP server, and connects a client to its standard streams.
func Connect(t TB, cmd *exec.Cmd) *Client {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "testbed", Version: "1"}, nil)
	session, err := client.Connect(context.Background(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatalf("connecting to %s: %v", cmd, err)
	}
	t.Cleanup(func() { _ = session.Close() }) // A test may have killed the server.
	return &Client{Session: session, Server: cmd, t: t}
}

// With returns the same client for another test, such as a subtest.
func (c *Client) With(t TB) *Client { return &Client{Session: c.Session, Server: c.Server, t: t} }

// Try calls a tool. Its error is the protocol's, not the tool's. Any goroutine may use it.
func (c *Client) Try(ctx context.Context, tool string, args Args) (Answer, error) {
	if args == nil {
		args = Args{}
	}
	result, err := c.Session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{IsError: result.IsError}
	for _, content := range result.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			answer.Text += content.Text
		case *mcp.ImageContent:
			answer.Images = append(answer.Images, Image{content.MIMEType, content.Data})
		}
	}
	return answer, nil
}

// Call calls a tool, which may answer with an error.
func (c *Client) Call(tool string, args Args) Answer {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), commandTime)
	defer cancel()
	answer, err := c.Try(ctx, tool, args)
	if err != nil {
		c.t.Fatalf("%s %v: %v", tool, args, err)
	}
	return answer
}

// Must calls a tool that has to succeed.
func (c *Client) Must(tool string, args Args) Answer {
	c.t.Helper()
	answer := c.Call(tool, args)
	if answer.IsError {
		c.t.Fatalf("%s %v: %s", tool, args, answer.Text)
	}
	return answer
}
