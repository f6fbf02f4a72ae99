package fleet

import (
	"cmp"
	"context"
	"log/slog"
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

// guard gives c its way out. The caller holds f.mu.
func (f *Fleet) guard(c *computer) {
	c.egress = egress.NewGuard(f.opts.Network.Outside, func(host action.Host) { f.recordRefusal(c, host) })
	if n := &c.record.Network; n.Ceiling == "" {
		n.Ceiling = f.firstCeiling(c.record.Backend)
	}
	c.egress.Set(policiesOf(c.record.Network))
}

// followSetting applies a stated network setting to a stored computer that has no policy of its own.
func (f *Fleet) followSetting(ctx context.Context, record *store.Computer) {
	setting := f.firstCeiling(record.Backend)
	if f.traits(record.Backend).OpenNetwork && setting != "on" {
		return // It must not be listed with a policy that does not hold. It is refused instead.
	}
	if n := &record.Network; !n.Own && n.Ceiling != setting && (f.opts.Network.Stated || n.Ceiling == "" || f.traits(record.Backend).AirGap) {
		n.Ceiling = setting
		if err := f.opts.Store.Put(ctx, *record); err != nil {
			slog.Error("a network policy was not stored", "computer", record.Spec.Name, "error", err)
		}
	}
}

// policiesOf takes a stored policy that cannot be read as off.
func policiesOf(n store.Network) (ceiling, limit egress.Policy) {
	ceiling, _ = egress.Parse(n.Ceiling)
	limit, _ = egress.Parse(cmp.Or(n.Limit, "on"))
	return ceiling, limit
}

// serveEgress answers the streams that a guest opens, for as long as the session lasts.
func (f *Fleet) serveEgress(c *computer, session *link.Session) {
	f.background.Go(func() {
		session.ServeTunnels(f.ctx, func(ctx context.Context, address string) (link.Socket, error) {
			return c.egress.Dial(ctx, address)
		})
	})
}

// withPolicy returns n after a caller has asked for a policy: the operator sets the
// ceiling, and anyone else the limit beneath it.
func withPolicy(n store.Network, text string, actor action.Actor, name string) (store.Network, error) {
	policy, err := egress.Parse(text)
	if err != nil {
		return n, err
	}
	if actor.Operator {
		return store.Network{NetworkPolicy: action.NetworkPolicy{Ceiling: policy.String()}, Own: true}, nil
	}
	ceiling, _ := policiesOf(n)
	if beyond := policy.Beyond(ceiling); len(beyond) > 0 {
		return n, action.Errorf(action.Denied, "the operator's network policy (%s) does not allow %s, so nothing was changed",
			action.Shorten(n.Ceiling, 300), strings.Join(beyond, ", ")).Then("ask the operator to run `%s`", action.AllowCommand(name, beyond...))
	}
	if n.Limit = policy.String(); n.Limit == "on" || n.Limit == n.Ceiling && n.Limit != "off" {
		n.Limit = ""
	}
	return n, nil
}

// launchPolicy gives a computer that is only planned the policy that its launch asks for. The caller holds f.mu.
func (f *Fleet) launchPolicy(c *computer, text string, actor action.Actor) (err error) {
	if text == "" {
		return nil
	}
	if c.record.Network, err = withPolicy(c.record.Network, text, actor, c.name); err != nil {
		f.remove(c)
		if action.Is(err, action.Denied) {
			refusal := action.AsError(err)
			return refusal.Then("launch it without network, then %s", refusal.Next)
		}
		return err
	}
	c.egress.Set(policiesOf(c.record.Network))
	return nil
}

// changeNetwork stores and applies a change of policy. It does not wait for c.life,
// which a guest can keep busy, so that nothing in a computer delays its being cut off.
func (f *Fleet) changeNetwork(ctx context.Context, c *computer, change func(store.Network) (store.Network, error)) (closed int, err error) {
	c.saving.Lock()
	defer c.saving.Unlock()
	f.mu.Lock()
	record, exists := c.record, c.made && !c.gone && !c.record.Partial
	f.mu.Unlock()
	if !exists {
		return 0, errGone(c)
	}
	if record.Network, err = change(record.Network); err == nil {
		err = f.enforceable(record)
	}
	if err != nil {
		return 0, err
	}
	f.mu.Lock()
	c.record.Network = record.Network
	f.mu.Unlock()
	closed = c.egress.Set(policiesOf(record.Network))
	if err := f.opts.Store.Put(context.WithoutCancel(ctx), record); err != nil {
		return closed, action.Errorf(action.Failed, "the policy holds, but only as long as this daemon, since it was not stored: %v", err).Then("free disk space, and set it again")
	}
	return closed, nil
}

func (f *Fleet) setNetwork(ctx context.Context, c *computer, text string, actor action.Actor) error {
	_, err := f.changeNetwork(ctx, c, func(n store.Network) (store.Network, error) { return withPolicy(n, text, actor, c.name) })
	return err
}

// network carries out the operator's verb.
func (f *Fleet) network(ctx context.Context, call *action.Call, r *action.NetworkRequest) (*action.Reply, error) {
	f.mu.Lock()
	c, err := f.find(action.ComputerOf(r))
	made := err == nil && c.made
	f.mu.Unlock()
	result := &action.NetworkResult{}
	if r.Action != "status" && !made {
		if _, err = amended(store.Network{}, r, call.Actor); err == nil {
			c, _, err = f.ready(ctx, call)
		}
	}
	switch {
	case err != nil:
	case r.Action == "status":
		result.Hosts = c.egress.Hosts()
	default:
		result.Closed, err = f.changeNetwork(ctx, c, func(n store.Network) (store.Network, error) { return amended(n, r, call.Actor) })
	}
	if err != nil {
		return nil, err
	}
	result.Computer, result.Policy = c.name, f.recordOf(c).Network.NetworkPolicy
	return &action.Reply{Result: result}, nil
}

func amended(n store.Network, r *action.NetworkRequest, actor action.Actor) (store.Network, error) {
	if r.Action == "set" {
		return withPolicy(n, r.Rules, actor, action.ComputerOf(r))
	}
	ceiling, limit := policiesOf(n)
	ceiling, err := ceiling.Amend(r.Rules, r.Action == "deny")
	if err == nil && n.Limit != "" && r.Action == "allow" {
		// What the operator allows must then work.
		if limit, err = limit.Amend(r.Rules, false); err == nil {
			n.Limit = limit.String()
		}
	}
	if err != nil {
		return n, err
	}
	n.Ceiling, n.Own = ceiling.String(), true
	return n, nil
}
