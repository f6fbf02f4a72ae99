package egress

import (
	"cmp"
	"fmt"
	"net/netip"
	"regexp"
)

// route is what is known so far of where a connection goes.
type route struct {
	to rule
	// addr is set once the name is resolved, and own if that is one of the host's addresses.
	addr netip.Addr
	own  bool
	// proxied says that the host's proxy resolves the name, so that no address can be checked.
	proxied bool
}

// refusal says why a connection may not be made.
type refusal struct {
	reason string
	// allow is the rule that would let it through, if any can.
	allow string
	// limited says that the operator's policy allows it, and only the limit beneath does not.
	limited bool
}

func (r *refusal) Error() string { return r.reason }

// Bound is a policy beside the ceiling, which only the operator can widen.
type Bound struct {
	Policy Policy
	// Why is the reason of a refusal.
	Why string
	// IsLimit says that on leaves everything to the ceiling, as it does in a limit.
	IsLimit bool
}

type policies struct {
	ceiling, limit Policy
	bounds         []Bound
}

// innerName matches names that only a private network resolves.
var innerName = regexp.MustCompile(`^[^.]+$|\.(internal|local|localdomain|lan|home\.arpa)$`)

// judge returns a *refusal, or nil.
func (p policies) judge(r route) error {
	if r.to.isLocal() {
		return &refusal{reason: "it is " + loopback + ", which is reached only as " + HostName}
	}
	if why := p.ceiling.judge(r); why != nil {
		return why
	}
	if why := p.ceiling.judgeReach(r); why != nil {
		return why
	}
	for _, b := range p.bounds {
		if b.IsLimit && b.Policy.judgeAsLimit(r) != nil {
			return &refusal{reason: b.Why, allow: r.to.String()}
		}
		if why := cmp.Or(b.Policy.judge(r), b.Policy.judgeReach(r)); why != nil && !b.IsLimit {
			return &refusal{reason: b.Why, allow: why.allow}
		}
	}
	if p.limit.judgeAsLimit(r) != nil {
		return &refusal{reason: "the computer's network was narrowed to " + brief(p.limit), allow: r.to.String(), limited: true}
	}
	return nil
}

// judgeAsLimit is judge, but on leaves everything to the ceiling, the host's ports included.
func (p Policy) judgeAsLimit(r route) *refusal {
	if _, named := p.match(r.to); r.to.name == HostName && !named {
		r.to.name = "*"
	}
	return p.judge(r)
}

// judge applies the rules to a destination's name, and those that deny addresses to its address.
func (p Policy) judge(r route) *refusal {
	decides, found := p.match(r.to)
	switch {
	case len(p.rules) == 0:
		return &refusal{reason: "the network is off", allow: r.to.String()}
	case found && decides.deny:
		return &refusal{reason: fmt.Sprintf("the rule %s denies it", decides), allow: r.to.String()}
	case !found && r.to.name == HostName:
		return &refusal{reason: "no rule opens that port of the host", allow: r.to.String()}
	case !found:
		return &refusal{reason: "it is not on the allow-list", allow: r.to.String()}
	}
	if r.addr.IsValid() && r.to.name != HostName {
		at := r.to.at(underlying(r.addr))
		if decides, _ := p.match(at); decides.deny && decides.name == "" {
			return &refusal{reason: fmt.Sprintf("the rule %s denies its address", decides), allow: at.String()}
		}
	}
	return nil
}

// judgeReach refuses what lies near the host, unless a rule names it.
func (p Policy) judgeReach(r route) *refusal {
	addr := r.addr
	if r.to.name == "" {
		addr = r.to.block.Addr()
	}
	if r.to.name == HostName {
		return nil
	}
	if !addr.IsValid() {
		if decides, _ := p.match(r.to); r.proxied && decides.name == "*" && innerName.MatchString(r.to.name) {
			return &refusal{reason: "it is a private network's name", allow: r.to.String()}
		}
		return nil
	}
	at := r.to.at(underlying(addr))
	bits, kind := classify(at.block.Addr())
	if r.own && kind != loopback {
		bits, kind = at.block.Bits(), own
	}
	switch {
	case kind == loopback:
		return &refusal{reason: fmt.Sprintf("%s is %s, which is reached only as %s", at.host(), kind, HostName)}
	case kind != public && !p.opens(at, bits):
		return &refusal{reason: at.host() + " is " + kind, allow: at.String()}
	}
	return nil
}

func brief(p Policy) string {
	if len(p.rules) > 4 {
		return fmt.Sprint(len(p.rules), " rules")
	}
	return p.String()
}
