package fleet

import (
	"cmp"
	"context"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// NetworkOptions say what computers may reach, and how.
type NetworkOptions struct {
	Outside egress.Outside
	// Policy is the ceiling of a new computer.
	Policy egress.Policy
	// Stated says that the operator chose Policy, which then also replaces the
	// ceiling that older computers got from it. The default never widens one.
	Stated bool
	// Record, if set, takes the journal's entry for a refused connection.
	Record func(*action.Entry)
}

// firstCeiling is the network policy of a computer on a backend that has been given none.
func (f *Fleet) firstCeiling(on string) string {
	if f.Traits(on).AirGap {
		return "off"
	}
	return f.Network.Policy.String()
}

// firstNetwork is the network that a launch gives a computer.
func (f *Fleet) firstNetwork(on string, actor action.Actor, r *action.ComputerRequest) (n store.Network, err error) {
	n.Ceiling = f.firstCeiling(on)
	switch {
	case r.Network == "":
	case actor.Operator:
		err = setCeiling(&n, r.Network)
	default:
		err = setLimit(&n, r.Network, cmp.Or(r.Computer, "NAME"))
	}
	if action.Is(err, action.Denied) {
		refusal := action.AsError(err)
		err = refusal.Then("launch it without network, then %s", refusal.Next)
	}
	return n, err
}

// followSetting applies a stated network setting to a stored computer that has no policy of its own.
func (c *Computer) followSetting(ctx context.Context) {
	f, record := c.fleet, c.Record()
	n, setting := record.Network, f.firstCeiling(record.Backend)
	if n.Own || n.Ceiling == setting || !f.Network.Stated && n.Ceiling != "" && !f.Traits(record.Backend).AirGap {
		return
	}
	// Where the setting cannot be enforced this fails, so the computer is refused, and is not listed with a policy that does not hold.
	_, err := c.changeNetwork(ctx, func(n *store.Network) error {
		n.Ceiling = setting
		return nil
	})
	LogFailure(err, "the network setting was not applied")
}

// policiesOf takes a stored policy that cannot be read as off.
func policiesOf(n store.Network) (ceiling, limit egress.Policy) {
	ceiling, _ = egress.Parse(n.Ceiling)
	limit, _ = egress.Parse(cmp.Or(n.Limit, "on"))
	return ceiling, limit
}

// serveEgress answers the streams that a guest opens, for as long as the session lasts.
func (c *Computer) serveEgress(session *link.Session) {
	dial := func(ctx context.Context, address string) (link.Socket, error) { return c.egress.Dial(ctx, address) }
	c.fleet.background.Go(func() { session.ServeTunnels(c.fleet.ctx, dial) })
}

// enforceable refuses a network policy that would not hold against root in the computer, or that would bridge an air gap.
func (f *Fleet) enforceable(record store.Computer) error {
	n, on, traits := record.Network, record.Backend, f.Traits(record.Backend)
	if traits.AirGap && n.Ceiling != "off" {
		return action.Errorf(action.Denied, "the %s backend is air-gapped, so its computers can have no network (%s)", on, action.Shorten(n.Ceiling, 100)).
			Then("leave the network off, or have the operator turn %s_air_gap off", on)
	}
	policies := []string{n.Limit, n.Ceiling}
	if f.Network.Stated && !n.Own {
		policies = append(policies, f.Network.Policy.String())
	}
	for _, policy := range policies {
		switch policy = action.Shorten(policy, 100); {
		case !traits.OpenNetwork || policy == "" || policy == "on":
		case traits.Real:
			return action.Errorf(action.Unsupported, "the network of the operator's own desktop cannot be cut or narrowed (%s)", policy).
				Then("leave the network on (the setting network, or `cubicle launch --backend %s --network on`), or use another backend", on)
		default:
			return action.Errorf(action.Unsupported, "on %s, the network cannot be cut or narrowed (%s), since root in the computer could undo that", on, policy).
				Then("leave the network on, stop the computer, or use another backend")
		}
	}
	return nil
}

// changeNetwork stores and applies a change of policy. It does not wait for the computer's
// lock, which a guest can keep busy, so that nothing in a computer delays its being cut off.
func (c *Computer) changeNetwork(ctx context.Context, edit func(*store.Network) error) (closed int, _ error) {
	c.storing.Lock()
	defer c.storing.Unlock()
	record := c.Record()
	if !c.is(made) || record.Partial {
		return 0, c.errGone()
	}
	if err := edit(&record.Network); err != nil {
		return 0, err
	}
	if err := c.fleet.enforceable(record); err != nil {
		return 0, err
	}

	c.setRecord(record)
	closed = c.egress.Set(policiesOf(record.Network))
	if err := c.fleet.Store.Put(context.WithoutCancel(ctx), record); err != nil {
		return closed, action.Errorf(action.Failed, "the policy holds, but only as long as this daemon, since it was not stored: %v", err).
			Then("free disk space, and set it again")
	}
	return closed, nil
}

// Narrows reports whether a call that sets a computer's policy or its limit would allow nothing that is refused now.
func (f *Fleet) Narrows(call *action.Call) bool {
	c := f.Get(action.ComputerOf(call.Request))
	if c == nil {
		return false
	}
	ceiling, limit := policiesOf(c.Record().Network)
	var text string
	switch r := call.Request.(type) {
	case *action.NetworkRequest:
		text = r.Rules
	case *action.ComputerRequest:
		text = r.Network
		if r.Narrow || !call.Actor.Operator {
			ceiling = egress.On // It stays as it is.
		}
	}
	policy, err := egress.Parse(text)
	return err == nil && policy.Within(ceiling) && (c.Record().Network.Limit == "" || policy.Within(limit))
}

// narrowNetwork sets the limit beneath the ceiling. For the operator it sets the ceiling, unless they ask to narrow.
func (f *Fleet) narrowNetwork(ctx context.Context, call *action.Call, r *action.ComputerRequest) (*action.Reply, error) {
	c, err := f.existing(ctx, call)
	if err != nil {
		return nil, err
	}
	_, err = c.changeNetwork(ctx, func(n *store.Network) error {
		if call.Actor.Operator && !r.Narrow {
			return setCeiling(n, r.Network)
		}
		return setLimit(n, r.Network, c.Name)
	})
	if err != nil {
		return nil, err
	}
	return c.reply(ctx), nil
}

func (f *Fleet) networkStatus(_ context.Context, call *action.Call, r *action.NetworkRequest) (*action.Reply, error) {
	c, err := f.Find(call.Actor, action.ComputerOf(r))
	if err != nil {
		return nil, err
	}
	return &action.Reply{Result: &action.NetworkResult{Computer: c.Name, Policy: c.Record().Network.NetworkPolicy, Hosts: c.egress.Hosts()}}, nil
}

// editNetwork makes the handler for one of the operator's changes.
func (f *Fleet) editNetwork(edit func(*store.Network, string) error) func(context.Context, *action.Call, *action.NetworkRequest) (*action.Reply, error) {
	return func(ctx context.Context, call *action.Call, r *action.NetworkRequest) (*action.Reply, error) {
		if err := edit(&store.Network{}, r.Rules); err != nil { // Bad rules make no computer.
			return nil, err
		}
		c, err := f.existing(ctx, call)
		if err != nil {
			return nil, err
		}
		closed, err := c.changeNetwork(ctx, func(n *store.Network) error { return edit(n, r.Rules) })
		if err != nil {
			return nil, err
		}
		return &action.Reply{Result: &action.NetworkResult{Computer: c.Name, Policy: c.Record().Network.NetworkPolicy, Closed: closed}}, nil
	}
}

func setCeiling(n *store.Network, text string) error {
	policy, err := egress.Parse(text)
	*n = store.Network{NetworkPolicy: action.NetworkPolicy{Ceiling: policy.String()}, Own: true}
	return err
}

func setLimit(n *store.Network, text, computer string) error {
	policy, err := egress.Parse(text)
	if err != nil {
		return err
	}
	ceiling, _ := policiesOf(*n)
	if beyond := policy.Beyond(ceiling); len(beyond) > 0 {
		return action.Errorf(action.Denied, "the operator's network policy (%s) does not allow %s, so nothing was changed",
			action.Shorten(n.Ceiling, 300), strings.Join(beyond, ", ")).Then("ask the operator to run `%s`", action.AllowCommand(computer, beyond...))
	}
	n.Limit = policy.String()
	if n.Limit == "on" || n.Limit == n.Ceiling && n.Limit != "off" {
		n.Limit = ""
	}
	return nil
}

// allowHosts also widens the limit, since what the operator allows must then work.
func allowHosts(n *store.Network, hosts string) error {
	n.Own = true
	if n.Limit == "" {
		return amend(&n.Ceiling, hosts, false)
	}
	return cmp.Or(amend(&n.Ceiling, hosts, false), amend(&n.Limit, hosts, false))
}

func denyHosts(n *store.Network, hosts string) error {
	n.Own = true
	return amend(&n.Ceiling, hosts, true)
}

func amend(text *string, hosts string, deny bool) error {
	policy, _ := egress.Parse(*text) // One that cannot be read is off.
	policy, err := policy.Amend(hosts, deny)
	*text = policy.String()
	return err
}
