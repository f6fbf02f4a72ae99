package link

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/cubicle-computer/cubicle/action"
)

// header opens a call.
type header[Args any] struct {
	Verb    string        `json:"verb"`
	Args    Args          `json:"args"`
	Actor   action.Actor  `json:"actor"`
	Budget  action.Budget `json:"budget"`
	Pace    string        `json:"pace,omitempty"`
	Prompts bool          `json:"prompts,omitempty"`
}

// Do makes a call on the other end. Cancelling ctx cancels it there.
//
// If the link breaks, the error is [action.Unavailable] when nothing can have
// changed, and [action.OutcomeUnknown] otherwise. Do never tries again.
func (s *Session) Do(ctx context.Context, call *action.Call) (*action.Reply, error) {
	if err := ctx.Err(); err != nil {
		return nil, action.AsError(context.Cause(ctx))
	}
	head, err := json.Marshal(header[action.Request]{call.Verb.Name, call.Request, call.Actor, call.Budget, call.Pace, call.Prompt != nil})
	if err != nil {
		return nil, err
	}
	if len(head) > MaxFrame {
		return nil, action.Errorf(action.LimitExceeded, "the request is over %d bytes", MaxFrame).Then("send less in one call")
	}
	stream, err := s.mux.OpenStream()
	if err != nil {
		return nil, action.Errorf(action.Unavailable, "the link is down: %v", err).Then("call again")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	keep := context.AfterFunc(ctx, func() { abandon(stream) })

	frames := &frameWriter{w: stream}
	var reply *action.Reply
	if err = frames.send(kindCall, head); err == nil {
		unread := make(chan struct{}, inputWindow)
		if call.Streams != nil {
			go sendInput(ctx, frames, call.Streams.In, unread, cancel)
			go sendSizes(ctx, frames, call.Streams.Resize)
		}
		reply, err = receive(stream, call, unread)
	}
	_, answered := err.(*action.Error) //nolint:errorlint // receive returns the peer's error bare.
	switch {
	case err == nil || answered:
		// An error may be this end's own, with the handler still at work.
		if err == nil && keep() {
			retire(stream)
		}
		return reply, err
	case ctx.Err() != nil:
		return nil, action.AsError(context.Cause(ctx))
	case call.Op().Class == action.Read:
		return nil, action.Errorf(action.Unavailable, "the link broke: %v", err).Then("call again")
	}
	return nil, action.Errorf(action.OutcomeUnknown, "the link broke during %s, which may or may not have happened: %v", call.Verb.Name, err).
		Then("check the computer's state before you repeat it")
}

func sendInput(ctx context.Context, frames *frameWriter, in io.Reader, unread chan<- struct{}, fail func(error)) {
	for buf := make([]byte, 64<<10); in != nil; {
		n, err := in.Read(buf)
		if n > 0 {
			select {
			case unread <- struct{}{}:
			case <-ctx.Done():
				return
			}
			if frames.send(kindIn, buf[:n]) != nil {
				return
			}
		}
		if err == io.EOF {
			break
		}
		if err != nil {
			// Ending the input as usual would pass a part off as the whole.
			fail(fmt.Errorf("reading the input: %w", err))
			return
		}
	}
	_ = frames.send(kindIn, nil) // If this fails, so does the read of the reply.
}

func sendSizes(ctx context.Context, frames *frameWriter, sizes <-chan action.TerminalSize) {
	for {
		select {
		case size, open := <-sizes:
			if !open || frames.sendJSON(kindResize, size) != nil {
				return
			}
		case <-ctx.Done():
			return
		}
	}
}

// receive reads frames until the call's answer.
func receive(stream io.Reader, call *action.Call, unread <-chan struct{}) (*action.Reply, error) {
	var streams action.Streams
	if call.Streams != nil {
		streams = *call.Streams
	}
	var image []byte
	for {
		k, body, err := readFrame(stream)
		if err != nil {
			return nil, err
		}
		switch k {
		case kindProgress:
			var p action.Progress
			if json.Unmarshal(body, &p) == nil {
				call.Report(p.Stage, p.Done)
			}
		case kindGesture:
			var g action.Gesture
			if json.Unmarshal(body, &g) == nil && call.Show != nil {
				call.Show(g)
			}
		case kindQuestion:
			var q action.Question
			if json.Unmarshal(body, &q) == nil && call.Prompt != nil {
				call.Prompt(q)
			}
		case kindOut, kindErr:
			w := streams.Out
			if k == kindErr {
				w = streams.Err
			}
			if w == nil {
				continue
			}
			if _, err := w.Write(body); err != nil {
				return nil, action.AsError(fmt.Errorf("writing the output: %w", err))
			}
		case kindTaken:
			select {
			case <-unread:
			default:
			}
		case kindImage:
			image = body
		case kindFailure:
			failure := &action.Error{Code: action.Failed}
			if err := json.Unmarshal(body, failure); err != nil {
				return nil, err
			}
			return nil, failure
		case kindReply:
			reply := &action.Reply{Result: call.Verb.NewResult()}
			if err := json.Unmarshal(body, reply); err != nil {
				return nil, err
			}
			switch {
			case reply.DryRun:
				reply.Result = nil
			case reply.Result == nil:
				reply.Result = call.Verb.NewResult()
			}
			if reply.Image != nil {
				reply.Image.Data = image
			}
			return reply, nil
		}
	}
}
