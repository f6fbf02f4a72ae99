package fleet

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/devtools"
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
	// Record takes the journal's entry for a refused connection.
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

// parsePolicy takes a stored policy that cannot be read as off.
func parsePolicy(text string) egress.Policy {
	policy, _ := egress.Parse(text)
	return policy
}

// applyNetwork has the computer's way out follow a policy, and counts the connections which that closes.
func (c *Computer) applyNetwork(n store.Network) (closed int) {
	var bounds []egress.Bound
	for _, b := range n.Inherited {
		why := fmt.Sprintf("the policy of computer %s (%s) holds here too", b.From, action.Shorten(b.Policy, 100))
		bounds = append(bounds, egress.Bound{Policy: parsePolicy(b.Policy), Why: why})
	}
	if n.PersonLimit != "" {
		why := "a person has narrowed the network to " + action.Shorten(n.PersonLimit, 100)
		bounds = append(bounds, egress.Bound{Policy: parsePolicy(n.PersonLimit), Why: why, IsLimit: true})
	}
	return c.egress.Set(parsePolicy(n.Ceiling), parsePolicy(cmp.Or(n.Limit, "on")), bounds...)
}

// viewNetwork shows the narrowest of the ceiling and the bounds as the ceiling.
func viewNetwork(n store.Network) action.NetworkPolicy {
	v := action.NetworkPolicy{Ceiling: n.Ceiling, Limit: cmp.Or(n.Limit, n.PersonLimit), ByPerson: n.PersonLimit != ""}
	if n.PersonLimit == "off" {
		v.Limit = "off"
	}
	var inherited []string
	for _, b := range n.Inherited {
		if parsePolicy(n.Ceiling).Within(parsePolicy(b.Policy)) {
			continue
		}
		inherited = append(inherited, b.From+": "+b.Policy)
		if parsePolicy(b.Policy).Within(parsePolicy(v.Ceiling)) {
			v.Ceiling = b.Policy
		}
	}
	v.Inherited = strings.Join(inherited, "; ")
	return v
}

// serveEgress answers the streams that a guest opens, for as long as the session lasts.
func (c *Computer) serveEgress(session *link.Session) {
	dial := func(ctx context.Context, address string) (link.Socket, error) {
		if address == devtools.Address && c.fleet.Script != nil {
			return devtools.Dial(ctx, c.fleet.Script(c.Name))
		}
		return c.egress.Dial(ctx, address)
	}
	c.fleet.background.Go(func() { session.ServeTunnels(c.fleet.ctx, dial) })
}

// enforceable refuses a network policy that would not hold against root in the computer, or that would bridge an air gap.
func (f *Fleet) enforceable(record store.Computer) error {
	n, on, traits := record.Network, record.Backend, f.Traits(record.Backend)
	if traits.AirGap && n.Ceiling != "off" {
		return action.Errorf(action.Denied, "the %s backend is air-gapped, so its computers can have no network (%s)", on, action.Shorten(n.Ceiling, 100)).
			Then("leave the network off, or have the operator turn %s_air_gap off", on)
	}
	policies := []string{n.Limit, n.PersonLimit, n.Ceiling}
	for _, b := range n.Inherited {
		policies = append(policies, b.Policy)
	}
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
	if c.is(gone) {
		return 0, c.errGone()
	}
	if err := edit(&record.Network); err != nil {
		return 0, err
	}
	if err := c.fleet.enforceable(record); err != nil {
		return 0, err
	}

	c.setRecord(record)
	closed = c.applyNetwork(record.Network)
	c.unstored = c.is(planned)
	if c.unstored {
		return closed, nil
	}
	if err := c.fleet.Store.Put(context.WithoutCancel(ctx), record); err != nil {
		return closed, action.Errorf(action.Failed, "the policy holds, but only as long as this daemon, since it was not stored: %v", err).
			Then("free disk space, and set it again")
	}
	return closed, nil
}
