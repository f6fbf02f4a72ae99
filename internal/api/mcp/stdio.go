package mcpserver

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base64"
	"io"
	"runtime"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// ServeStreams serves one client on a pair of streams, until it leaves or ctx ends.
// The server must have no other client. A line over maxLine bytes ends the session.
func ServeStreams(ctx context.Context, server *mcp.Server, in io.ReadCloser, out io.Writer, maxLine int) error {
	w := &imageWriter{out: out, held: map[string][]byte{}}
	server.AddReceivingMiddleware(w.hold)
	return server.Run(ctx, &mcp.IOTransport{Reader: yielding{in}, Writer: w, MaxLineLength: maxLine})
}

// yielding lets the last request go on its way before it waits for the next. A read of standard input
// blocks its thread, and where there is only one, the runtime takes a quarter of a millisecond to notice.
type yielding struct{ io.ReadCloser }

func (y yielding) Read(p []byte) (int, error) {
	runtime.Gosched()
	return y.ReadCloser.Read(p)
}

// imageWriter takes images past the SDK, whose encoder scans a result's JSON three
// times over: a quarter of a screenshot's time. The SDK gets a random ticket in
// place of each image, which is exchanged as the message is written.
type imageWriter struct {
	out  io.Writer
	mu   sync.Mutex
	held map[string][]byte // By ticket, in base64.
	// room is the last message that had an image. Fresh memory costs more than the encoding.
	room []byte
}

func (w *imageWriter) hold(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		// The answer to a cancelled call may never be written.
		if call, ok := result.(*mcp.CallToolResult); ok && call != nil && ctx.Err() == nil {
			w.mu.Lock()
			defer w.mu.Unlock()
			for _, content := range call.Content {
				if image, ok := content.(*mcp.ImageContent); ok {
					ticket := []byte(rand.Text())
					w.held[base64.StdEncoding.EncodeToString(ticket)], image.Data = image.Data, ticket
				}
			}
		}
		return result, err
	}
}

// Write takes whole messages one at a time, as the SDK writes them.
func (w *imageWriter) Write(message []byte) (int, error) {
	size, room := len(message), w.room
	w.mu.Lock()
	for ticket, image := range w.held {
		if before, after, found := bytes.Cut(message, []byte(ticket)); found {
			message = append(base64.StdEncoding.AppendEncode(append(room[:0], before...), image), after...)
			w.room, room = message, nil
			delete(w.held, ticket)
		}
	}
	w.mu.Unlock()
	if _, err := w.out.Write(message); err != nil {
		return 0, err
	}
	return size, nil
}

// Close leaves the stream open: it is the caller's.
func (w *imageWriter) Close() error { return nil }
