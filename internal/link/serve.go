package link

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"runtime/debug"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// maxCalls bounds the calls that one peer has open at once.
const maxCalls = 1024

// Verbs finds a verb by name, and so decides what a peer may ask for.
type Verbs func(name string) (*action.Verb, error)

// Serve answers the other end's calls until the session or ctx ends, then
// closes the session and waits for the handlers. A handler's context ends when
// its caller gives up or is lost. Requests are decoded, but not validated.
func (s *Session) Serve(ctx context.Context, verbs Verbs, handle action.Handler) {
	var calls sync.WaitGroup
	defer calls.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = s.Close() })

	slots := make(chan struct{}, maxCalls)
	for {
		stream, err := s.mux.AcceptStream()
		if err != nil {
			return
		}
		select {
		case slots <- struct{}{}:
			calls.Go(func() {
				defer func() { <-slots }()
				serveCall(ctx, stream, verbs, handle)
			})
		default:
			abandon(stream)
		}
	}
}

func serveCall(ctx context.Context, stream net.Conn, verbs Verbs, handle action.Handler) {
	defer abandon(stream)
	frames := &frameWriter{w: stream}
	_ = stream.SetReadDeadline(time.Now().Add(time.Minute))
	call, err := readCall(stream, verbs)
	_ = stream.SetReadDeadline(time.Time{})

	var reply *action.Reply
	if err == nil {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		call.Progress = func(p action.Progress) { _ = frames.sendJSON(kindProgress, p) }
		in, feed := io.Pipe()
		defer func() { _ = in.Close() }()
		sizes := make(chan action.TerminalSize, 8)
		if call.Verb.Streams {
			call.Streams = &action.Streams{In: in, Out: frameStream{frames, kindOut}, Err: frameStream{frames, kindErr}, Resize: sizes}
		}
		go func() {
			followCaller(stream, feed, sizes)
			cancel()
			abandon(stream)
		}()
		reply, err = protect(ctx, call, handle)
	}
	// A caller that has left needs no answer, so errors in sending one are dropped.
	if err != nil {
		_ = frames.sendJSON(kindFailure, action.AsError(err))
		return
	}
	if reply.Image != nil {
		_ = frames.send(kindImage, reply.Image.Data)
		bare, image := *reply, *reply.Image
		image.Data, bare.Image = nil, &image
		reply = &bare
	}
	_ = frames.sendJSON(kindReply, reply)
}

func readCall(stream io.Reader, verbs Verbs) (*action.Call, error) {
	k, body, err := readFrame(stream)
	if err != nil {
		return nil, err
	}
	var head header[json.RawMessage]
	if k != kindCall || json.Unmarshal(body, &head) != nil {
		return nil, action.Errorf(action.Invalid, "the stream does not start with a call")
	}
	verb, err := verbs(head.Verb)
	if err != nil {
		return nil, err
	}
	call := &action.Call{Verb: verb, Request: verb.NewRequest(), Actor: head.Actor, Budget: head.Budget}
	args := json.NewDecoder(bytes.NewReader(head.Args))
	args.DisallowUnknownFields()
	if err := args.Decode(call.Request); err != nil {
		return nil, action.Errorf(action.Invalid, "the arguments of %s are not understood: %v", verb.Name, err).
			Then("if Cubicle was upgraded, run `cubicle up`")
	}
	return call, nil
}

// followCaller passes on what the caller sends after its call, until it leaves.
func followCaller(stream io.Reader, input *io.PipeWriter, sizes chan<- action.TerminalSize) {
	defer input.CloseWithError(io.ErrUnexpectedEOF)
	for {
		k, body, err := readFrame(stream)
		if err != nil {
			return
		}
		var size action.TerminalSize
		switch {
		case k == kindIn && len(body) == 0:
			_ = input.Close()
		case k == kindIn:
			_, _ = input.Write(body) // A handler need not read all its input.
		case k == kindResize && json.Unmarshal(body, &size) == nil:
			select {
			case sizes <- size:
			default:
			}
		}
	}
}

// protect keeps one call's panic from ending the others.
func protect(ctx context.Context, call *action.Call, handle action.Handler) (reply *action.Reply, err error) {
	defer func() {
		if p := recover(); p != nil {
			slog.Error("a call panicked", "verb", call.Verb.Name, "panic", p, "stack", string(debug.Stack()))
			reply, err = nil, action.Errorf(action.Failed, "%s hit a bug in Cubicle: %v", call.Verb.Name, p).Then("please report it")
		}
	}()
	return handle(ctx, call)
}
