// Package egress decides which connections may leave a computer, and makes them.
package egress

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cubicle-computer/cubicle/action"
)

const maxRules = 1000

// Policy is a list of rules, of which the last that matches decides. The zero Policy is off.
type Policy struct{ rules []rule }

// On is the policy that allows every public host.
var On = Policy{[]rule{everything}}

// Parse reads off, on, or rules split by commas or spaces. on can be one of the rules.
func Parse(text string) (Policy, error) {
	rules, err := parseRules(text, false)
	if err != nil {
		return Policy{}, err
	}
	var p Policy
	// Wherever on is written, the other rules are its exceptions.
	if slices.Contains(rules, everything) {
		p = On
	}
	for _, r := range rules {
		if r == everything {
			continue
		}
		if i := slices.IndexFunc(rules, func(d rule) bool { return d.deny && !r.deny && r.covers(d) }); i >= 0 && i < slices.Index(rules, r) {
			return Policy{}, action.Errorf(action.Invalid, "%s would undo %s, since the last rule that matches decides", r, rules[i]).
				Then("write %s after %s", rules[i], r)
		}
		p = p.with(r)
	}
	if len(rules) > 0 && !slices.ContainsFunc(rules, func(r rule) bool { return !r.deny }) {
		return Policy{}, action.Errorf(action.Invalid, "the policy only denies, so nothing would be allowed").Then("write on,%s or off", rules[0])
	}
	return p, nil
}

func parseRules(text string, denying bool) ([]rule, error) {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || r == ';' || r == '\uFEFF' || unicode.IsSpace(r) })
	if len(words) == 0 || len(words) > maxRules {
		return nil, action.Errorf(action.Invalid, "the network policy has %s", action.Plural(len(words), "rule")).
			Then("give off, on, or up to %d hosts joined by commas", maxRules)
	}
	var rules []rule
	for _, word := range words {
		bad := action.Errorf(action.Invalid, "%s is not a network rule", action.Quote(action.Shorten(word, 80)))
		switch word {
		case "on", "true", "yes", "1":
			word = "*"
		case "off", "false", "no", "0", "none":
			if len(words) > 1 {
				return nil, action.Errorf(action.Invalid, "off does not go with other rules").Then("give only the hosts: all others are then refused")
			}
			return nil, nil
		}
		r, err := parseRule(word)
		switch {
		case err != nil:
			return nil, bad.Then("%v", err)
		case r.isLocal():
			return nil, bad.Then("a computer's own localhost always works; for the host's, write %s:PORT", HostName)
		case r.name == HostName && r.anyPort() && !r.deny && !denying:
			return nil, bad.Then("name the port, as in %s:3000", HostName)
		}
		rules = append(rules, r)
	}
	return rules, nil
}

// String returns the text that Parse reads back.
func (p Policy) String() string {
	if len(p.rules) == 0 {
		return "off"
	}
	words := make([]string, len(p.rules))
	for i, r := range p.rules {
		words[i] = r.String()
	}
	return strings.Join(words, ",")
}

// with adds a rule, and drops those that it makes pointless.
func (p Policy) with(r rule) Policy {
	rules := slices.DeleteFunc(slices.Clone(p.rules), func(old rule) bool {
		// A wildcard does not open the private addresses that a rule for them does.
		return r.covers(old) && (r.deny || old.deny || r.name != "" && old.name != "" || old == r)
	})
	matters := !r.deny || slices.ContainsFunc(rules, func(old rule) bool {
		// Any name may turn out to have a denied address.
		return !old.deny && old.sharesPorts(r) && (old.coversHost(r) || r.coversHost(old) || r.name == "" && old.name != "" && old.name != HostName)
	})
	switch {
	case r == everything:
		rules = slices.Insert(rules, 0, r)
	case matters:
		rules = append(rules, r)
	}
	if !slices.ContainsFunc(rules, func(r rule) bool { return !r.deny }) {
		return Policy{}
	}
	return Policy{rules}
}

// Amend returns the policy with some hosts allowed, or denied.
func (p Policy) Amend(hosts string, deny bool) (Policy, error) {
	rules, err := parseRules(hosts, deny)
	if err == nil && (len(rules) == 0 || slices.ContainsFunc(rules, func(r rule) bool { return r.deny })) {
		err = action.Errorf(action.Invalid, "allow and deny take hosts, without off or !").Then("use set to give a whole policy")
	}
	if err != nil {
		return p, err
	}
	for _, r := range rules {
		r.deny = deny
		p = p.with(r)
	}
	return Parse(p.String())
}

// match returns the rule that decides on a destination.
func (p Policy) match(to rule) (rule, bool) {
	for _, r := range slices.Backward(p.rules) {
		if r.covers(to) {
			return r, true
		}
	}
	return rule{}, false
}

// Beyond lists the rules of p that ask for hosts which ceiling does not give.
// on asks for no more than the ceiling gives, unless that is nothing.
func (p Policy) Beyond(ceiling Policy) (rules []string) {
	for _, r := range p.rules {
		given := slices.ContainsFunc(ceiling.rules, func(c rule) bool { return !c.deny && c.coversHost(r) && c.sharesPorts(r) })
		if decides, found := ceiling.match(r); found && decides.deny {
			given = false
		}
		if _, kind := classify(r.block.Addr()); r.block.IsSingleIP() && kind != public {
			given = given && slices.ContainsFunc(ceiling.rules, func(c rule) bool { return !c.deny && c.name == "" && c.coversHost(r) })
		}
		if !r.deny && !given && (r != everything || len(ceiling.rules) == 0) {
			rules = append(rules, r.String())
		}
	}
	return rules
}

// Within reports whether p is sure to allow nothing that other refuses.
func (p Policy) Within(other Policy) bool {
	for i, r := range p.rules {
		if r.deny {
			continue
		}
		// A name does not open the private addresses that a rule for them does.
		covered := slices.ContainsFunc(other.rules, func(o rule) bool { return !o.deny && o.covers(r) && (o.name == "") == (r.name == "") })
		dropsDenial := slices.ContainsFunc(other.rules, func(o rule) bool {
			mayMeet := o.sharesPorts(r) && (o.name == "" || o.coversHost(r) || r.coversHost(o))
			return o.deny && mayMeet && !slices.Contains(p.rules[i:], o)
		})
		if !covered || dropsDenial {
			return false
		}
	}
	return true
}

// opens reports whether a rule names an address that on leaves out. A block counts
// only if it has at least that many bits, so that 0.0.0.0/0 opens no more than on.
func (p Policy) opens(to rule, bits int) bool {
	decides, found := p.match(to)
	return found && !decides.deny && slices.ContainsFunc(p.rules, func(r rule) bool {
		return !r.deny && r.name == "" && r.block.Bits() >= bits && r.covers(to)
	})
}
