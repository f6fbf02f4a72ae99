package egress

import (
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

type policies struct{ ceiling, limit Policy }

// innerName matches names that only a private network resolves.
var innerName = regexp.MustCompile(`^[^.]+$|\.(internal|local|localdomain|lan|home\.arpa)$`)

func (p policies) judge(r route) *refusal {
	if r.to.isLocal() {
		return &refusal{reason: "it is " + loopback + ", which is reached only as " + HostName}
	}
	if why := p.ceiling.judge(r); why != nil {
		return why
	}
	if why := p.ceiling.judgeReach(r); why != nil {
		return why
	}
	// on, as a limit, leaves everything to the ceiling, the host's ports included.
	limited := r
	if _, named := p.limit.match(r.to); r.to.name == HostName && !named {
		limited.to.name = "*"
	}
	if why := p.limit.judge(limited); why != nil {
		return &refusal{reason: "the computer's network was narrowed to " + brief(p.limit), allow: r.to.String(), limited: true}
	}
	return nil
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
