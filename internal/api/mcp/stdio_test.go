package mcpserver

import (
	"bytes"
	"context"
	"io"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestEachCallGetsItsOwnImages(t *testing.T) {
	picture := func(n int) []byte { return bytes.Repeat([]byte{byte(n), 0xff}, n*n*50+n%3) }
	server := mcp.NewServer(&mcp.Implementation{Name: "server"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "show"}, func(_ context.Context, _ *mcp.CallToolRequest, args struct{ N int }) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{
			&mcp.ImageContent{MIMEType: "image/png", Data: picture(args.N)},
			&mcp.ImageContent{MIMEType: "image/png", Data: picture(args.N + 1)},
		}}, nil, nil
	})
	requests, toServer := io.Pipe()
	answers, toClient := io.Pipe()
	go ServeStreams(t.Context(), server, requests, toClient, 1<<20)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "client"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: answers, Writer: toServer}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	var calls sync.WaitGroup
	for n := range 30 {
		calls.Go(func() {
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "show", Arguments: map[string]int{"N": n}})
			if err != nil || len(result.Content) != 2 {
				t.Errorf("call %d: %v, %v", n, result, err)
				return
			}
			for i, content := range result.Content {
				if got := content.(*mcp.ImageContent).Data; !bytes.Equal(got, picture(n+i)) {
					t.Errorf("call %d: image %d has %d bytes, starting %.8q", n, i, len(got), got)
				}
			}
		})
	}
	calls.Wait()
}
