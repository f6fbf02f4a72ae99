package fleet

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
)

// maxReported bounds the hosts that one answer names, and maxRecorded those that its entry holds.
const maxReported, maxRecorded = 8, 32

// reportNetwork adds to a call's answer the connections that did not get through.
// Inside the computer they show only as a reset.
func (c *Computer) reportNetwork(since egress.Mark, reply *action.Reply, err error) (*action.Reply, error) {
	if action.Is(err, action.Cancelled) {
		return nil, err // Nobody reads this answer, so the next call gets the report.
	}
	if err == nil {
		hosts := c.egress.Since(since)
		reply.Network = hosts[:min(len(hosts), maxRecorded)]
	}
	notes := networkNotes(c.Name, c.egress.Report(since))
	switch {
	case len(notes) == 0:
	case err != nil:
		failure := *action.AsError(err)
		failure.Message += "\n" + strings.Join(notes, "\n")
		return nil, &failure
	default:
		reply.Notes = append(reply.Notes, notes...)
	}
	return reply, err
}

func networkNotes(computer string, hosts []action.Host) (notes []string) {
	var rules []string
	var narrowed bool
	for _, h := range hosts[:min(len(hosts), maxReported)] {
		if h.Outcome == action.HostFailed {
			notes = append(notes, fmt.Sprintf("Network: %s was not reached: %s.", h.Address, h.Reason))
			continue
		}
		notes = append(notes, fmt.Sprintf("Network: %s was refused: %s.", h.Address, h.Reason))
		narrowed = narrowed || h.Narrowed
		if h.Rule != "" && !h.Narrowed && !slices.Contains(rules, h.Rule) {
			rules = append(rules, h.Rule)
		}
	}
	if more := len(hosts) - maxReported; more > 0 {
		notes = append(notes, fmt.Sprintf("Network: `cubicle network %s` lists %s.", computer, action.Plural(more, "more host")))
	}
	if len(rules) > 0 {
		notes = append(notes, fmt.Sprintf("Only the operator can allow that, with `%s`.", action.AllowCommand(computer, rules...)))
	}
	if narrowed {
		notes = append(notes, "To undo the narrowing, call computer with action=network and network=on.")
	}
	return notes
}

func (c *Computer) recordRefusal(host action.Host) {
	arguments, _ := json.Marshal(map[string]string{"address": host.Address}) // Strings always encode.
	c.fleet.Network.Record(&action.Entry{Time: host.Last, Actor: "computer", Computer: c.Name, Verb: "connect", Arguments: arguments,
		Outcome: string(action.Denied), Message: host.Reason})
}
