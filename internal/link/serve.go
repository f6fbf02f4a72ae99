package link

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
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
	defer retire(stream)
	growStack(0)
	frames := &frameWriter{w: stream}
	_ = stream.SetReadDeadline(time.Now().Add(time.Minute))
	call, err := readCall(stream, verbs, frames)
	_ = stream.SetReadDeadline(time.Time{})

	var reply *action.Reply
	if err == nil {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		call.Progress = func(p action.Progress) { _ = frames.sendJSON(kindProgress, p) }
		if call.Pace != "" {
			call.Show = func(g action.Gesture) { _ = frames.sendJSON(kindGesture, g) }
		}
		in := &input{ctx: ctx, frames: frames, queue: make(chan []byte, inputWindow+1)}
		sizes := make(chan action.TerminalSize, 1)
		if call.Verb.Streams {
			call.Streams = &action.Streams{In: in, Out: frameStream{frames, kindOut}, Err: frameStream{frames, kindErr}, Resize: sizes}
		}
		go func() {
			followCaller(stream, in.queue, sizes)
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

func readCall(stream io.Reader, verbs Verbs, frames *frameWriter) (*action.Call, error) {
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
	call := &action.Call{Verb: verb, Request: verb.NewRequest(), Actor: head.Actor, Budget: head.Budget, Pace: head.Pace}
	if head.Prompts {
		call.Prompt = func(q action.Question) { _ = frames.sendJSON(kindQuestion, q) }
	}
	args := json.NewDecoder(bytes.NewReader(head.Args))
	args.DisallowUnknownFields()
	if err := args.Decode(call.Request); err != nil {
		return nil, action.Errorf(action.Invalid, "the arguments of %s are not understood: %v", verb.Name, err).
			Then("if Cubicle was upgraded, run `cubicle up`")
	}
	return call, nil
}

// followCaller passes on what the caller sends after its call, until it leaves.
func followCaller(stream io.Reader, input chan<- []byte, sizes chan action.TerminalSize) {
	for {
		k, body, err := readFrame(stream)
		if err != nil {
			return
		}
		var size action.TerminalSize
		switch {
		case k == kindIn && len(body) > chunkBytes:
			return
		case k == kindIn:
			select {
			case input <- body:
			default:
				return // The caller has overrun its window.
			}
		case k == kindResize && json.Unmarshal(body, &size) == nil:
			select {
			case <-sizes: // Only the latest size counts.
			default:
			}
			sizes <- size
		}
	}
}

// input is a call's input as its handler reads it. It ends with io.EOF only if the caller sent all of it.
type input struct {
	ctx    context.Context
	frames *frameWriter
	queue  chan []byte
	rest   []byte
	ended  bool
}

func (in *input) Read(p []byte) (int, error) {
	if len(in.rest) == 0 && !in.ended {
		select {
		case in.rest = <-in.queue:
		case <-in.ctx.Done():
			return 0, io.ErrUnexpectedEOF
		}
		if in.ended = len(in.rest) == 0; !in.ended {
			_ = in.frames.send(kindTaken, nil) // If the caller is gone, the next read says so.
		}
	}
	if in.ended {
		return 0, io.EOF
	}
	n := copy(p, in.rest)
	in.rest = in.rest[n:]
	return n, nil
}

// protect keeps one call's panic from ending the others.
func protect(ctx context.Context, call *action.Call, handle action.Handler) (reply *action.Reply, err error) {
	defer action.Recover(call.Verb.Name, &err)
	return handle(ctx, call)
}

// growStack gives a new goroutine in one step the stack that a call needs. Growing as it goes would copy a deep stack thrice.
//
//go:noinline
func growStack(i int) byte {
	var room [12 << 10]byte
	return room[i]
}
