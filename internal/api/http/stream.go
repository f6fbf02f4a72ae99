package httpapi

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	closeFailed websocket.StatusCode = 4000
	// maxReason is all the room that a close frame has.
	maxReason = 123
	// pingTime is under the idle time-outs of common proxies.
	pingTime = 20 * time.Second
)

// stream carries a verb's streams on a WebSocket. A browser cannot read a refused upgrade, so the verb's errors come in the close frame.
func (s *Server) stream(w http.ResponseWriter, r *request) error {
	reports, err := r.flag("report")
	if err != nil {
		return err
	}
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return action.Errorf(action.Invalid, "this address takes a WebSocket").Then("connect with one; a reverse proxy must pass the Upgrade header on")
	}
	// admit has checked the origin.
	conn, err := websocket.Accept(w, r.Request, &websocket.AcceptOptions{Subprotocols: []string{"cubicle"}, InsecureSkipVerify: true})
	if err != nil {
		return nil //nolint:nilerr // Accept has answered.
	}
	conn.SetReadLimit(int64(s.opts.Limits.RequestBytes))
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	socket := &socket{conn: conn}
	var reply *action.Reply
	call, err := r.decode(r.PathValue("verb"), []byte(r.URL.Query().Get("args")))
	if err == nil && !call.Verb.Streams {
		err = action.Errorf(action.Invalid, "%s does not stream", call.Verb.Name).Then("POST to /api/v1/verbs/%s", call.Verb.Name)
	}
	if err == nil {
		in, feed := io.Pipe()
		context.AfterFunc(ctx, func() { _ = in.CloseWithError(io.ErrUnexpectedEOF) })
		sizes := make(chan action.TerminalSize, 1)
		go func() { socket.follow(feed, sizes); cancel() }()
		go socket.keepAlive(ctx, cancel)
		call.Streams = &action.Streams{In: in, Out: socket, Err: socket, Resize: sizes}
		if reports {
			call.Progress = func(p action.Progress) { socket.report("progress", p) }
		}
		reply, err = s.call(ctx, call)
		cancel()
	}
	status, reason := websocket.StatusNormalClosure, ""
	if err != nil {
		failure := action.AsError(err)
		status, reason = closeFailed, string(failure.Code)+": "+failure.Message
		if reports {
			socket.report("error", failure)
		}
	} else if reports {
		socket.report("reply", answerOf(reply))
	}
	_ = conn.Close(status, strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")) // The client may have gone.
	return nil
}

// socket is one call's WebSocket.
type socket struct {
	conn *websocket.Conn
	// feeding is true while input waits for the verb to take it. No pong is read meanwhile.
	feeding atomic.Bool
}

func (s *socket) send(kind websocket.MessageType, p []byte) error {
	// The call's own context would drop the connection when it ends, before the close frame could say why.
	ctx, cancel := context.WithTimeout(context.Background(), stallTime)
	defer cancel()
	return s.conn.Write(ctx, kind, p)
}

func (s *socket) Write(p []byte) (written int, _ error) {
	for piece := range slices.Chunk(p, 4*pieceBytes) {
		if err := s.send(websocket.MessageBinary, piece); err != nil {
			return written, err
		}
		written += len(piece)
	}
	return written, nil
}

func (s *socket) report(name string, value any) {
	if text, err := json.Marshal(map[string]any{name: value}); err == nil {
		_ = s.send(websocket.MessageText, text) // A client that has left misses nothing.
	}
}

// follow passes on what the client sends, until it leaves.
func (s *socket) follow(feed *io.PipeWriter, sizes chan action.TerminalSize) {
	buffer := make([]byte, 16<<10)
	for {
		kind, message, err := s.conn.Reader(context.Background())
		if err != nil {
			return
		}
		if kind == websocket.MessageBinary {
			s.feeding.Store(true)
			if _, err := io.CopyBuffer(feed, message, buffer); err != nil {
				_, _ = io.Copy(io.Discard, message) // Input after its end is dropped. A broken connection shows in the next read.
			}
			s.feeding.Store(false)
			continue
		}
		var order struct {
			Resize *action.TerminalSize
			EOF    bool
		}
		if text, err := io.ReadAll(io.LimitReader(message, 1<<10)); err != nil || json.Unmarshal(text, &order) != nil {
			_ = s.conn.Close(closeFailed, string(action.Invalid)+`: a text message is {"resize":{"rows":R,"cols":C}} or {"eof":true}; send input as binary`)
			return
		}
		if order.Resize != nil {
			select {
			case <-sizes: // Only the latest size counts.
			default:
			}
			sizes <- *order.Resize
		}
		if order.EOF {
			_ = feed.Close()
		}
	}
}

// keepAlive ends the call of a client that has vanished, such as a laptop whose lid was shut.
func (s *socket) keepAlive(ctx context.Context, end func()) {
	for poll.Sleep(ctx, pingTime) == nil {
		wait, cancel := context.WithTimeout(context.Background(), stallTime)
		silent := s.conn.Ping(wait) != nil && wait.Err() != nil
		cancel()
		if silent && !s.feeding.Load() {
			end()
			return
		}
	}
}
