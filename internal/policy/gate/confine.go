package gate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// confine keeps a caller that is limited to some computers from using, or hearing of, any other.
func (g *Gate) confine(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if err := g.reach(ctx, call); err != nil {
			return nil, err
		}
		if call.Verb == action.Events {
			sifted, streams := *call, *call.Streams
			streams.Out, sifted.Streams = &eventSieve{actor: call.Actor, out: streams.Out}, &streams
			call = &sifted
		}
		reply, err := next(ctx, call)
		if action.Is(err, action.NotFound) && strings.HasPrefix(action.AsError(err).Message, "there is no computer") {
			return nil, action.Errorf(action.NotFound, "%s", action.AsError(err).Message).Then("launch it") // The fleet's hint names the others.
		} else if err != nil {
			return nil, err
		}
		if result, ok := reply.Result.(*action.ComputerResult); ok {
			result.Computers = slices.DeleteFunc(result.Computers, func(c action.Computer) bool { return !call.Actor.Reaches(c.Name) })
		}
		return reply, nil
	}
}

// reach checks every name in a request. One that is for no computer is refused, unless it is known to be harmless.
func (g *Gate) reach(ctx context.Context, call *action.Call) error {
	actor, computer := call.Actor, action.ComputerOf(call.Request)
	switch r := call.Request.(type) {
	case *action.EventsRequest:
		if computer = strings.ToLower(strings.TrimSpace(r.Only)); computer == "" {
			return nil
		}
	case *action.ComputerRequest:
		switch {
		case r.Action == "list" || r.Action == "catalog" || r.Action == "secrets":
			return nil
		case r.Action == "launch" && r.Computer == "":
			return outOfReach(actor, "launch a computer without naming it", "")
		case len(r.Volumes) > 0:
			return outOfReach(actor, "mount volumes, which computers share", "ask the operator to mount them")
		}
	case *action.SkillRequest:
		switch {
		case action.OpOf(r).Class == action.Read, r.Run != "": // The library shows it only the runs that it follows.
			return nil
		case r.Action != "run" && r.Action != "export":
			return outOfReach(actor, "change skills, which run on other computers too", "ask the operator")
		case r.Launch:
			return outOfReach(actor, "launch a computer without naming it", "launch one with the skill, and run on that")
		}
	case *action.LessonRequest:
		if r.Computer == "" && (r.Action == "list" || r.Lesson != "") { // It is shown only its computers' lessons.
			return nil
		}
	case *action.SnapshotRequest:
		for _, name := range []string{r.Name, r.To} {
			if name == "" || r.Action == "save" || r.Action == "list" {
				continue
			}
			if of, err := g.opts.SnapshotOf(ctx, name); err != nil || !actor.Reaches(of) {
				return action.Errorf(action.NotFound, "there is no snapshot %s of %s", name, strings.Join(actor.Grant.Computers, " or ")).Then("action=list shows them")
			}
		}
		switch {
		case r.Action == "fork" && (r.Count > 1 || !actor.Reaches(r.As)):
			return outOfReach(actor, "make computers of other names", "make one fork, and give one of those names in as")
		case r.Computer == "" && (r.Action == "list" || r.Action == "delete" || r.Action == "fork" && r.Name != ""):
			return nil
		}
	}
	if !actor.Reaches(computer) {
		return outOfReach(actor, "use "+cmp.Or(computer, call.Verb.Name), "")
	}
	return nil
}

// eventSieve passes on the lines that are about the caller's computers.
type eventSieve struct {
	actor action.Actor
	out   io.Writer
	rest  []byte
}

func (s *eventSieve) Write(p []byte) (int, error) {
	s.rest = append(s.rest, p...)
	for {
		end := bytes.IndexByte(s.rest, '\n') + 1
		if end == 0 {
			return len(p), nil
		}
		var event struct{ Computer string }
		if json.Unmarshal(s.rest[:end], &event) == nil && s.actor.Reaches(event.Computer) {
			if _, err := s.out.Write(s.rest[:end]); err != nil {
				return 0, err
			}
		}
		s.rest = s.rest[end:]
	}
}
