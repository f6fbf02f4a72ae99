package secret

import (
	"cmp"
	"context"
	"reflect"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Around returns a handler that passes calls
// to next, with names filled in and answers scrubbed. It belongs behind the gate, so
// that the journal has taken the arguments before any value is among them.
func (v *Vault) Around(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		unread := v.load()
		if call.Op().Is(action.Unscrubbed) {
			return next(ctx, call)
		}
		filled := call
		if call.Verb.Guest {
			var err error
			if filled, err = v.fill(call); unread != nil || err != nil {
				return nil, cmp.Or(unread, err)
			}
		}
		reply, err := next(ctx, filled)
		return v.scrubAnswer(call.Request, reply, err)
	}
}

// Register serves the operations on secrets.
func (v *Vault) Register(mux *dispatch.Mux) {
	dispatch.Handle(mux, func(_ context.Context, call *action.Call, r *action.SetSecretRequest) (*action.Reply, error) {
		if err := v.load(); err != nil {
			return nil, err
		}
		return v.set(r, call.Streams.In)
	})
	dispatch.Result(mux, func(_ context.Context, _ *action.Call, r *action.RemoveSecretRequest) (*action.Done, error) {
		if err := v.load(); err != nil {
			return nil, err
		}
		return action.Donef("The secret %s is deleted.", r.Name), v.replace(r.Name)
	})
	dispatch.Result(mux, func(context.Context, *action.Call, *action.ComputerRequest) (*action.ComputerResult, error) {
		if err := v.load(); err != nil {
			return nil, err
		}
		return &action.ComputerResult{Computers: []action.Computer{}, Vault: v.list()}, nil
	}, "computer.secrets")
}

// fill returns a copy of a call with values in place of names. The caller's own stays free of them.
func (v *Vault) fill(call *action.Call) (*action.Call, error) {
	filled := *call
	var err error
	if r, ok := call.Request.(action.SecretUser); ok {
		filled.Request, err = r.WithSecrets(v.take)
	}
	if r, ok := call.Request.(*action.ExecRequest); ok && r.Autostart && err == nil {
		filled.Request, err = v.withSeal(r, *filled.Request.(*action.ExecRequest))
	}
	s := v.scrubber.Load()
	if err != nil || s == nil {
		return &filled, err
	}
	if name := s.markerInRequest(call.Request); name != "" {
		return nil, action.Errorf(action.Invalid, "nothing was done: %s only stands for a value that was scrubbed, and would be written as it is", marker(name)).
			Then("edit round that place; to use the value, give type secret=%s, or exec secrets=[%q]", name, name)
	}
	if report := call.Progress; report != nil {
		filled.Progress = func(p action.Progress) {
			p.Stage = (&pass{scrubber: s}).text(p.Stage)
			report(p)
		}
	}
	if show := call.Show; show != nil {
		typed, _ := call.Request.(*action.TypeRequest)
		filled.Show = func(g action.Gesture) {
			g.Text = (&pass{scrubber: s}).text(g.Text)
			if g.Kind == "type" && typed != nil && typed.Secret != "" {
				g.Text = action.Hidden
			}
			show(g)
		}
	}
	return &filled, nil
}

// markerInRequest returns the name of a secret whose marker a request would write somewhere.
func (s *scrubber) markerInRequest(request action.Request) (name string) {
	look := func(text string) string {
		name = cmp.Or(name, s.markerIn(text))
		return text
	}
	if r, ok := request.(*action.WriteFileRequest); ok && r.Encoding == "base64" {
		data, _ := r.Bytes() // The guest refuses what does not decode.
		look(string(data))
	}
	if action.OpOf(request).Class != action.Read {
		rewrite(reflect.ValueOf(request), look)
	}
	return name
}

// Scrub takes values out of all that a pointer leads to, and returns the names of the secrets that it found.
func (v *Vault) Scrub(pointer any) []string {
	_ = v.load() // While that fails, no call reaches a computer.
	p := &pass{scrubber: v.scrubber.Load()}
	if p.scrubber != nil {
		rewrite(reflect.ValueOf(pointer), p.text)
	}
	return p.scrubbed
}

// ScrubEntry takes values out of what a caller has put into a journal's entry.
// The rest of an entry comes from an answer, which is scrubbed already.
func (v *Vault) ScrubEntry(e *action.Entry) {
	v.Scrub(&e.Arguments)
	v.Scrub(&e.Message)
}
