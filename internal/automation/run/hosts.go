package run

import (
	"context"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
)

// checkComputer refuses a computer that is not there, or whose network refuses a host that a skill needs.
func (rs *Runs) checkComputer(ctx context.Context, rec *record, hosts []string) error {
	name := rec.Run.Computer
	if name == action.DefaultComputer && len(hosts) == 0 {
		return nil
	}
	reply, err := rs.call(ctx, rec.Actor, &action.ComputerRequest{Action: "status", On: action.On{Computer: name}})
	if name == action.DefaultComputer && action.Is(err, action.NotFound) { // The first step makes it.
		return nil
	}
	if err != nil {
		return err
	}
	network := reply.Result.(*action.ComputerResult).Computers[0].Network
	refused := slices.DeleteFunc(slices.Clone(hosts), func(host string) bool { return allows(network.Ceiling, host) && allows(network.Limit, host) })
	if len(refused) == 0 {
		return nil
	}
	widen := name
	if rec.Run.Launched { // What a run makes gets no more than that one has.
		widen = action.DefaultComputer
	}
	return action.Errorf(action.Denied, "no step was run: %s needs %s, and the network of %s is %s", rec.Run.Skill, strings.Join(refused, ", "), name, network).
		Then("the operator can allow that with `cubicle network %s allow %s`; or take it out of spec.hosts", widen, strings.Join(refused, ","))
}

// allows reports whether a policy, which may be empty, lets a computer reach a host.
func allows(policy, host string) bool {
	given, err := egress.Parse(policy)
	if policy == "" || err != nil {
		return true
	}
	needed, _ := egress.Parse(host) // It was checked when it was saved.
	return len(needed.Beyond(given)) == 0
}
