// Package trace turns the journal into a replay: a timeline for the console, one HTML file, or a trajectory for programs.
package trace

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"image"
	_ "image/jpeg" // A frame is one of these two.
	_ "image/png"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Journal is what a replay is made from.
type Journal interface {
	Backward(ctx context.Context, computer string, before int64) iter.Seq2[action.Entry, error]
	All(ctx context.Context, computer string) iter.Seq2[action.Entry, error]
	// FrameFile returns the file that holds a frame, or "".
	FrameFile(computer, id string) string
}

// Register serves timeline, stored_frame, trace, trajectory and episode.
func Register(mux *dispatch.Mux, journal Journal) {
	dispatch.Result(mux, func(ctx context.Context, call *action.Call, r *action.TimelineRequest) (*action.TimelineResult, error) {
		return timeline(ctx, journal, call, r.Before, cmp.Or(r.Limit, 200))
	})
	dispatch.Handle(mux, func(_ context.Context, call *action.Call, r *action.StoredFrameRequest) (*action.Reply, error) {
		picture, err := frame(journal, call.Computer(), r.ID)
		if err != nil {
			return nil, err
		}
		return &action.Reply{Result: action.Donef("Frame %s of %s.", r.ID, call.Computer()), Image: picture}, nil
	})
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.TraceRequest) (*action.Reply, error) {
		return export(ctx, journal, call, cmp.Or(r.Limit, 1000))
	})
	dispatch.Result(mux, func(ctx context.Context, call *action.Call, r *action.TrajectoryRequest) (*action.Done, error) {
		return trajectory(ctx, journal, call, r)
	})
	// The mark is the call's own entry, which the gate writes.
	dispatch.Result(mux, func(_ context.Context, call *action.Call, r *action.EpisodeRequest) (*action.Done, error) {
		return action.Donef("Marked the %s of an episode on %s.", r.Action, call.Computer()), nil
	})
}

func timeline(ctx context.Context, journal Journal, call *action.Call, before int64, limit int) (*action.TimelineResult, error) {
	moments := []action.Moment{} // Newest first, until the end.
	for e, err := range journal.Backward(ctx, action.ComputerOf(call.Request), before) {
		if err != nil {
			return nil, err
		}
		if shown(e, call.Actor) {
			moments = append(moments, momentOf(e))
		}
		if len(moments) > limit {
			break
		}
	}
	result := &action.TimelineResult{More: len(moments) > limit, Moments: foldRefusals(moments[:min(limit, len(moments))])}
	slices.Reverse(result.Moments)
	return result, nil
}

// shown leaves out the traffic of watching, and from others what only the operator may do.
func shown(e action.Entry, reader action.Actor) bool {
	verb, err := action.Lookup(e.Verb)
	if err != nil {
		return true // A refused connection, or a verb of a later release.
	}
	request := verb.NewRequest()
	_ = json.Unmarshal(e.Arguments, request) // Arguments that were cut still name the action.
	return !verb.Op(request).Is(action.Routine) && !verb.Quiet() && (reader.Operator || !verb.Operator)
}

func momentOf(e action.Entry) action.Moment {
	m := action.Moment{ID: e.ID, Time: e.Time, Actor: e.Actor, Verb: e.Verb, Arguments: e.Arguments,
		Outcome: e.Outcome, Failed: e.Failed, DurationMS: e.DurationMS, Target: e.Target, Result: e.Message, Network: e.Network}
	if e.Effect != nil {
		m.Result = strings.TrimSpace(m.Result + "\n" + e.Effect.Text())
	}
	if e.FrameFile != "" {
		m.Frame = e.Frame
	}
	var refused struct{ Address string }
	if e.Verb == connect && json.Unmarshal(e.Arguments, &refused) == nil {
		m.Result, m.Network = "", []action.Host{{Address: refused.Address, Outcome: action.HostRefused, Count: 1, Last: e.Time, Reason: e.Message}}
	}
	return m
}

// connect is the verb under which the journal has a refused connection.
const connect = "connect"

// foldRefusals drops each refused connection that the action during which it came lists already.
func foldRefusals(moments []action.Moment) []action.Moment {
	listers := map[string][]action.Moment{}
	for _, m := range moments {
		for _, host := range m.Network {
			if m.Verb != connect && host.Outcome == action.HostRefused {
				listers[host.Address] = append(listers[host.Address], m)
			}
		}
	}
	return slices.DeleteFunc(moments, func(m action.Moment) bool {
		return m.Verb == connect && len(m.Network) == 1 && slices.ContainsFunc(listers[m.Network[0].Address], func(during action.Moment) bool {
			since := m.Time.Sub(during.Time)
			return since >= 0 && since <= time.Duration(during.DurationMS*float64(time.Millisecond))
		})
	})
}

func errNoAction(computer string) error {
	return action.Errorf(action.NotFound, "the journal holds no action on computer %s", computer).Then("check the name, or use the computer first")
}

func frame(journal Journal, computer, id string) (*action.Image, error) {
	data, err := os.ReadFile(journal.FrameFile(computer, id))
	if err != nil {
		return nil, action.Errorf(action.NotFound, "the journal has no frame %s of computer %s", action.Quote(action.Shorten(id, 80)), computer).
			Then("take one that timeline names; old frames are deleted")
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, action.Errorf(action.Failed, "frame %s is damaged: %v", id, err)
	}
	return &action.Image{MIME: "image/" + format, Width: size.Width, Height: size.Height, Data: data}, nil
}
