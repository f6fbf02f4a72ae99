package screenshare

import (
	"context"
	"errors"
	"io"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/rfb"
)

// maxViewers bounds the encoding that one computer does for others.
const maxViewers = 32

// viewer is one call of [action.Watch].
type viewer struct {
	actor  action.Actor
	input  bool
	cancel context.CancelCauseFunc
}

// hides returns why a viewer may not see the screen, or nil.
func (sc *screen) hides(v *viewer) error {
	if !sc.private() || sc.heldBy(v.actor.Person) || sc.Holder.Person == "" && v.input {
		return nil
	}
	return action.Errorf(action.HumanInControl, "a private hand-off is under way").Then("watch again when it has ended")
}

func (s *Screens) watch(ctx context.Context, call *action.Call, r *action.WatchRequest) (*action.Reply, error) {
	if r.Input && call.Actor.Person == "" {
		return nil, action.Errorf(action.Denied, "only a person at the console gives input through the screen").Then("use the input verbs, or watch without input")
	}
	v := &viewer{actor: call.Actor, input: r.Input}
	ctx, v.cancel = context.WithCancelCause(ctx)
	defer v.cancel(nil)
	name := action.ComputerOf(r)
	err := s.change(name, func(sc *screen) error {
		if len(sc.viewers) >= maxViewers {
			return action.Errorf(action.LimitExceeded, "%d views of this screen are open, which is the most", maxViewers).Then("close one")
		}
		if err := sc.hides(v); err != nil {
			return err
		}
		sc.viewers[v] = struct{}{}
		return nil
	})
	if err != nil {
		return nil, err
	}
	defer s.update(name, func(sc *screen) { delete(sc.viewers, v) })

	in, filtered := io.Pipe()
	defer func() { _ = in.Close() }()
	go func() {
		h := &hands{screens: s, computer: name, viewer: v, to: filtered, keys: map[uint32]uint32{}}
		v.cancel(blame(h.relay(ctx, rfb.NewClient(call.Streams.In, r.Input)), action.Invalid))
	}()
	out := call.Streams.Out
	if !r.Input {
		picture, unfiltered := io.Pipe()
		copied := make(chan struct{})
		go func() {
			defer close(copied)
			v.cancel(blame(rfb.CopyScreen(call.Streams.Out, picture), action.Failed))
			_ = picture.Close()
		}()
		defer func() {
			_ = unfiltered.Close()
			<-copied
		}()
		out = unfiltered
	}
	_, err = s.opts.Computers.Running(ctx, &action.Call{Verb: link.Screen, Request: &action.Reading{On: r.On}, Actor: call.Actor,
		Streams: &action.Streams{In: in, Out: out}})
	if ctx.Err() != nil {
		return ended(ctx)
	}
	if err == nil {
		err = action.Errorf(action.Unavailable, "the screen has closed").Then("watch again")
	}
	return nil, err
}

// blame gives a code to the error that ended one half of a view, unless the other end just left.
func blame(err error, code action.Code) error {
	if err == nil || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.ErrClosedPipe) {
		return nil
	}
	return action.Errorf(code, "%v", err)
}
