package fleet

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// policyEdit changes a network as some rules say. After an error, the network must not be used.
type policyEdit func(n *store.Network, rules string) error

// Narrows reports whether a call that sets a policy or a limit would allow nothing that is refused now.
func (f *Fleet) Narrows(call *action.Call) bool {
	computers := []*Computer{f.Get(action.ComputerOf(call.Request))}
	var text string
	setsCeiling := true
	switch r := call.Request.(type) {
	case *action.NetworkRequest:
		text = r.Rules
		if r.All {
			computers = f.All()
		}
	case *action.ComputerRequest:
		text = r.Network
		setsCeiling = call.Actor.Operator && !r.Narrow
	}
	policy, err := egress.Parse(text)
	return err == nil && !slices.ContainsFunc(computers, func(c *Computer) bool {
		if c == nil {
			return true
		}
		n := c.Record().Network
		replaced := []string{n.Limit, n.PersonLimit}
		if setsCeiling {
			replaced = append(replaced, n.Ceiling)
			for _, b := range n.Inherited {
				replaced = append(replaced, b.Policy)
			}
		}
		return slices.ContainsFunc(replaced, func(old string) bool { return old != "" && !policy.Within(parsePolicy(old)) })
	})
}

// narrowNetwork sets an agent's or a person's limit beneath the ceiling. For the operator it sets the ceiling, unless they ask to narrow.
func (f *Fleet) narrowNetwork(ctx context.Context, call *action.Call, r *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.existing(ctx, call)
	switch {
	case err != nil:
	case call.Actor.Operator && !r.Narrow:
		_, _, err = c.setPolicy(ctx, setCeiling, r.Network)
	case call.Actor.Operator || call.Actor.Person != "":
		_, _, err = c.setPolicy(ctx, func(n *store.Network, text string) error { return setPersonLimit(n, text, c.Name) }, r.Network)
	default:
		_, err = c.changeNetwork(ctx, func(n *store.Network) error { return setLimit(n, r.Network, c.Name) })
	}
	if err != nil {
		return nil, err
	}
	return c.reply(ctx), nil
}

// setPolicy makes a change of the operator's or a person's, which also reaches the other computers that it names.
func (c *Computer) setPolicy(ctx context.Context, edit policyEdit, rules string) (closed int, others []string, _ error) {
	closed, err := c.changeNetwork(ctx, func(n *store.Network) error { return edit(n, rules) })
	if err != nil && !action.Is(err, action.Failed) { // A policy that was only not stored does hold.
		return 0, nil, err
	}
	others, rebindErr := c.rebind(context.WithoutCancel(ctx))
	return closed, others, cmp.Or(err, rebindErr)
}

func (f *Fleet) networkStatus(_ context.Context, call *action.Call, r *action.NetworkRequest) (*action.Reply, error) {
	c, err := f.Find(call.Actor, action.ComputerOf(r))
	if err != nil {
		return nil, err
	}
	return &action.Reply{Result: &action.NetworkResult{Computer: c.Name, Policy: viewNetwork(c.Record().Network), Hosts: c.egress.Hosts()}}, nil
}

// editNetwork makes the handler for one of the operator's changes.
func (f *Fleet) editNetwork(edit policyEdit) func(context.Context, *action.Call, *action.NetworkRequest) (*action.Reply, error) {
	return func(ctx context.Context, call *action.Call, r *action.NetworkRequest) (*action.Reply, error) {
		if err := edit(&store.Network{}, r.Rules); err != nil { // Bad rules make no computer.
			return nil, err
		}
		if r.All {
			return f.editAll(ctx, edit, r.Rules)
		}
		c, err := f.existing(ctx, call)
		if err != nil {
			return nil, err
		}
		closed, others, err := c.setPolicy(ctx, edit, r.Rules)
		if err != nil {
			return nil, err
		}
		return &action.Reply{Result: &action.NetworkResult{Computer: c.Name, Policy: viewNetwork(c.Record().Network), Closed: closed, Others: others}}, nil
	}
}

// editAll changes every computer. The default one is changed even if it is yet to be made, so that agents launch nothing wider.
func (f *Fleet) editAll(ctx context.Context, edit policyEdit, rules string) (*action.Reply, error) {
	result := &action.NetworkResult{Computer: action.DefaultComputer}
	var failures error
	// Each is cut off before any bounds are passed on, which takes longer.
	computers := f.All()
	for _, c := range computers {
		closed, err := c.changeNetwork(ctx, func(n *store.Network) error { return edit(n, rules) })
		result.Closed += closed
		if err != nil && !c.is(gone) {
			failures = errors.Join(failures, errors.New(c.Name+": "+action.AsError(err).Message))
		} else if c.Name != action.DefaultComputer {
			result.Others = append(result.Others, c.Name)
		}
	}
	for _, c := range computers {
		_, err := c.rebind(context.WithoutCancel(ctx))
		failures = errors.Join(failures, err)
	}

	record := store.Computer{Backend: f.Backend, Network: store.Network{Ceiling: f.firstCeiling(f.Backend)}}
	record.Spec.Name = action.DefaultComputer
	if c := f.Get(action.DefaultComputer); c != nil {
		record = c.Record()
	} else {
		var err error
		record.Network.Inherited, err = f.Store.NameBounds(ctx, action.DefaultComputer)
		if err = cmp.Or(err, edit(&record.Network, rules)); err == nil {
			err = f.leaveBounds(ctx, record)
		}
		failures = errors.Join(failures, err)
	}
	if failures != nil {
		return nil, action.Errorf(action.Failed, "the change holds for every computer but these:\n%v", failures).Then("stop or destroy them")
	}
	result.Policy = viewNetwork(record.Network)
	return &action.Reply{Result: result}, nil
}

// setCeiling also clears every narrowing and every inherited bound.
func setCeiling(n *store.Network, text string) error {
	policy, err := egress.Parse(text)
	*n = store.Network{Ceiling: policy.String(), Own: true}
	return err
}

// limitFrom returns the limit that text asks for beneath the operator's policies, or "" for none.
func limitFrom(n *store.Network, text, computer string) (string, error) {
	policy, err := egress.Parse(text)
	if err != nil {
		return "", err
	}
	for _, b := range slices.Concat([]store.Bound{{Policy: n.Ceiling}}, n.Inherited) {
		if beyond := policy.Beyond(parsePolicy(b.Policy)); len(beyond) > 0 {
			return "", action.Errorf(action.Denied, "the operator's network policy (%s) does not allow %s, so nothing was changed",
				action.Shorten(b.Policy, 300), strings.Join(beyond, ", ")).Then("ask the operator to run `%s`", action.AllowCommand(computer, beyond...))
		}
	}
	if limit := policy.String(); limit == "off" || limit != "on" && limit != n.Ceiling {
		return limit, nil
	}
	return "", nil
}

// setLimit sets an agent's limit, which leaves a person's as it is.
func setLimit(n *store.Network, text, computer string) (err error) {
	if n.Limit, err = limitFrom(n, text, computer); err != nil {
		return err
	}
	if n.PersonLimit != "" && len(parsePolicy(text).Beyond(parsePolicy(n.PersonLimit))) > 0 {
		return action.Errorf(action.Denied, "a person has narrowed the network to %s, so nothing was changed", action.Shorten(n.PersonLimit, 300)).
			Then("go on without it, or ask that person to undo it")
	}
	return nil
}

// setPersonLimit sets a person's limit in place of an agent's. A cut leaves the agent's, so that going back to it ends the cut.
func setPersonLimit(n *store.Network, text, computer string) error {
	limit, err := limitFrom(n, text, computer)
	switch {
	case limit == "off":
		n.PersonLimit = limit
	case limit == n.Limit && n.PersonLimit == "off":
		n.PersonLimit = ""
	default:
		n.PersonLimit, n.Limit = limit, ""
	}
	return err
}

// allowHosts widens every part of the policy, since what the operator allows must then work.
func allowHosts(n *store.Network, hosts string) error {
	n.Own, n.Forked = true, false
	n.Inherited = slices.Clone(n.Inherited)
	err := amend(&n.Ceiling, hosts, false)
	for _, limit := range []*string{&n.Limit, &n.PersonLimit} {
		if *limit != "" {
			err = cmp.Or(err, amend(limit, hosts, false))
		}
	}
	for i := range n.Inherited {
		err = cmp.Or(err, amend(&n.Inherited[i].Policy, hosts, false))
	}
	return err
}

func denyHosts(n *store.Network, hosts string) error {
	n.Own, n.Forked = true, false
	return amend(&n.Ceiling, hosts, true)
}

func amend(text *string, hosts string, deny bool) error {
	policy, err := parsePolicy(*text).Amend(hosts, deny)
	*text = policy.String()
	return err
}
