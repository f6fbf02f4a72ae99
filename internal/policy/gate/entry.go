package gate

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// minHiddenValue is the shortest value of a variable that is taken out of a stored reply. Shorter ones are settings, such as 1 or true.
const minHiddenValue = 6

func newEntry(call *action.Call) *action.Entry {
	return &action.Entry{Time: time.Now(), Actor: action.Shorten(call.Actor.Name, 80), Verb: call.Verb.Name}
}

// beginEntry records a change before it is carried out. Nobody knows yet where its text will go, so that is left out.
func (g *Gate) beginEntry(a *admission) error {
	if !a.changes() {
		return nil
	}
	a.entry.Arguments = action.HideTyped(a.op, a.arguments, false)
	err := g.opts.Journal.Begin(a.entry)
	if err == nil {
		return nil
	}
	if a.op.Is(action.Stops) || a.op.Is(action.FreesDisk) && a.call.Actor.Operator {
		slog.Error("going on without the journal", "operation", a.op.Name, "error", err)
		return nil
	}
	return action.Errorf(action.Unavailable, "nothing was done, because the journal cannot be written: %v", err).
		Then("the operator must free disk space, or move journal.db away and run `cubicle up`; stop, destroy and `cubicle snapshot delete` still work")
}

// finishEntry records how a call ended.
func (g *Gate) finishEntry(a *admission, reply *action.Reply, err error) {
	if err == nil && a.op.Is(action.Quiet) {
		return
	}
	e := a.entry
	e.DurationMS = float64(time.Since(e.Time).Microseconds()) / 1000
	// A call that failed may have been meant for a password field that it never found.
	plain := err == nil && !reply.DryRun && !reply.Password
	e.Arguments = action.HideTyped(a.op, a.arguments, plain)
	switch {
	case err != nil:
		failure := action.AsError(err)
		e.Outcome = string(failure.Code)
		e.Message = failure.Message
		e.Frame = failure.Frame
	case reply.DryRun:
		e.Outcome = action.OutcomeDryRun
	default:
		recordReply(e, reply)
	}
	if a.observed() && bytes.Equal(e.Arguments, a.arguments) { // A reply may quote the text that was hidden.
		recordObservation(e, a.call.Request, g.opts.Computers.Variables(e.Computer), reply, err)
	}
	g.opts.Journal.Finish(e)
}

// observed reports whether the call shows an agent its computer: the screen, a file or a command's output.
// Other replies can hold keys and links, and the clipboard a password.
func (a *admission) observed() bool {
	verb := a.call.Verb
	isTool := verb.Core && verb != action.Clipboard || verb == action.Find || verb == action.CatchUp
	return isTool && a.op.Is(action.Guest) && a.call.Actor.Person == ""
}

// recordObservation stores a reply without the values of the computer's variables, or of the call's own.
func recordObservation(e *action.Entry, request action.Request, variables action.Env, reply *action.Reply, err error) {
	if err != nil {
		e.Observation = action.AsError(err).Error()
		return
	}
	e.Observation = reply.Text()
	if reply.Image != nil {
		e.Picture = new(*reply.Image)
	}
	if r, ok := request.(*action.ExecRequest); ok {
		variables = slices.Concat(variables, r.Env)
	}
	for _, pair := range variables {
		_, value, _ := strings.Cut(pair, "=")
		if len(value) >= minHiddenValue {
			e.Observation = strings.ReplaceAll(e.Observation, value, action.NotKept)
		}
	}
}

func recordReply(e *action.Entry, reply *action.Reply) {
	e.Outcome = action.OutcomeOK
	e.Target = reply.Target
	e.Effect = reply.Effect
	e.Frame = reply.Frame
	e.Network = reply.Network
	e.Seen = reply.Seen
	switch result := reply.Result.(type) {
	case *action.Output:
		e.SetOutput(result)
	case *action.ScriptUse:
		e.Message = result.Text()
	case *action.ComputerResult:
		if e.ID != 0 && len(result.Computers) == 1 {
			e.Computer = result.Computers[0].Name // A launch may have picked it.
		}
	}
}
