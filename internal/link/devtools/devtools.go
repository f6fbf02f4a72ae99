// Package devtools carries the streams of [action.DevTools] on a WebSocket, as Playwright and Puppeteer expect them, and through a tunnel.
package devtools

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// Address is what a guest dials for a script of its own. No host has such a name.
	Address = "devtools"
	// Variable holds the address for the scripts inside a computer.
	Variable = "CUBICLE_CDP_URL"
	// PlaywrightFolder starts the name of the temporary folder in which Playwright expects downloads.
	PlaywrightFolder = "playwright-artifacts-"
	// MaxMessage is the largest that Chromium's pipe takes.
	MaxMessage = 100 << 20

	closeFailed websocket.StatusCode = 4000
	// maxReason is all the room that a close frame has.
	maxReason = 123
	// pingTime is under the idle time-outs of common proxies.
	pingTime = 20 * time.Second
)

// Connect makes the call, and returns when that has ended.
type Connect func(ctx context.Context, in io.ReadCloser, out io.Writer) error

// Through returns the [Connect] that calls do as an actor.
func Through(do action.Handler, actor action.Actor, computer string) Connect {
	return func(ctx context.Context, in io.ReadCloser, out io.Writer) error {
		request := &action.DevToolsRequest{On: action.On{Computer: computer}}
		reply, err := do(ctx, &action.Call{Verb: action.DevTools, Request: request, Actor: actor, Streams: &action.Streams{In: in, Out: out}})
		if err == nil && reply.DryRun {
			return action.Errorf(action.Denied, "no script is attached in a dry run").Then("ask the operator to switch dry run off")
		}
		return err
	}
}

// Watcher sees each message before it is passed on.
type Watcher interface {
	FromScript(message []byte)
	FromBrowser(message []byte)
}

// Dial runs connect until the browser is attached, or the call is refused. Reading the socket gives the call's error at its end.
func Dial(ctx context.Context, connect Connect) (link.Socket, error) {
	in, feed := io.Pipe()
	output, out := io.Pipe()
	go func() {
		out.CloseWithError(connect(ctx, in, out))
		_ = in.Close()
	}()
	reader := bufio.NewReaderSize(output, 64<<10)
	if _, err := reader.Peek(1); err != nil {
		return nil, err
	}
	return &Socket{Reader: reader, Writer: feed, End: feed, Rest: output}, nil
}

// Socket makes a [link.Socket] of two streams.
type Socket struct {
	io.Reader
	io.Writer
	// End is closed when no more is written, and Rest when no more is read.
	End, Rest io.Closer
}

// CloseWrite implements [link.Socket].
func (s *Socket) CloseWrite() error { return s.End.Close() }

// Close implements [link.Socket].
func (s *Socket) Close() error {
	_ = s.End.Close()
	return s.Rest.Close()
}

// Serve answers a script's request. It returns an error only if it has written nothing,
// so a refusal reaches the script as an HTTP status with its reason. watcher may be nil.
func Serve(w http.ResponseWriter, r *http.Request, connect Connect, watcher Watcher) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return action.Errorf(action.Invalid, "this address takes a WebSocket").
			Then("give it whole to connectOverCDP, or as browserWSEndpoint; a reverse proxy must pass the Upgrade header on")
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	browser, err := Dial(ctx, connect)
	if err != nil {
		return err
	}
	defer func() { _ = browser.Close() }()
	// The key in the address admits a script, whatever its origin.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil //nolint:nilerr // Accept has answered.
	}
	conn.SetReadLimit(MaxMessage)
	go keepAlive(ctx, conn)
	go func() {
		toBrowser(conn, browser, watcher)
		_ = browser.CloseWrite()
	}()

	status, reason := websocket.StatusNormalClosure, ""
	if err := toScript(ctx, conn, browser, watcher); err != nil {
		failure := action.AsError(err)
		status, reason = closeFailed, string(failure.Code)+": "+failure.Message
	}
	_ = conn.Close(status, strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")) // The script may have gone.
	return nil
}

func toBrowser(conn *websocket.Conn, browser io.Writer, watcher Watcher) {
	for {
		_, message, err := conn.Read(context.Background())
		if err != nil {
			return
		}
		if watcher != nil {
			watcher.FromScript(message)
		}
		if _, err := browser.Write(append(message, 0)); err != nil {
			return
		}
	}
}

// toScript reads on after the script has left, so that the call ends in good order.
func toScript(ctx context.Context, conn *websocket.Conn, browser io.Reader, watcher Watcher) error {
	return ReadMessages(browser, func(message []byte) bool {
		if watcher != nil {
			watcher.FromBrowser(message)
		}
		_ = conn.Write(ctx, websocket.MessageText, message) // toBrowser notices a broken connection.
		return true
	})
}

// ReadMessages passes each message of a stream that is not empty to take, until the stream ends or take returns false.
// A message is valid only during that call.
func ReadMessages(stream io.Reader, take func(message []byte) bool) error {
	scanner := bufio.NewScanner(stream)
	scanner.Buffer(make([]byte, 64<<10), MaxMessage)
	searched := 0
	scanner.Split(func(data []byte, _ bool) (int, []byte, error) {
		at := bytes.IndexByte(data[searched:], 0)
		if at < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		end := searched + at
		searched = 0
		return end + 1, data[:end], nil
	})
	for scanner.Scan() {
		if len(scanner.Bytes()) > 0 && !take(scanner.Bytes()) {
			break
		}
	}
	return scanner.Err()
}

// keepAlive sets no limit on the answer, since a script may stand at a breakpoint. TCP finds a peer that has vanished.
func keepAlive(ctx context.Context, conn *websocket.Conn) {
	for poll.Sleep(ctx, pingTime) == nil {
		if conn.Ping(ctx) != nil {
			return
		}
	}
}
