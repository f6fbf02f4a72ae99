package action

import (
	"fmt"
	"strings"
	"time"
)

// Network shows and changes the operator's policy for a computer.
var Network = Define[NetworkRequest, NetworkResult](Verb{Name: "network", Operator: true,
	Summary: "Show a computer's network policy and the hosts that it has asked for; or set the policy, or allow or deny hosts. " +
		"Open connections that a change forbids are closed."})

// NetworkRequest holds the arguments of [Network].
type NetworkRequest struct {
	Action string `json:"action" arg:"required" enum:"status,set,allow,deny"`
	Rules  string `json:"rules,omitempty" doc:"Hosts joined by commas; for set, also off or on"`
	All    bool   `json:"all,omitempty" doc:"Change every computer"`
	On
}

// Validate implements [Request].
func (r *NetworkRequest) Validate() error {
	if (r.Action == "status") != (r.Rules == "") {
		return Errorf(Invalid, "set, allow and deny need rules, and status takes none").Then("give hosts such as example.com or *.example.com:443")
	}
	if r.All && (r.Computer != "" || r.Rules == "") {
		return Errorf(Invalid, "all goes with a change, and with no computer").Then("leave one of them out; `cubicle ls` shows every policy")
	}
	return nil
}

// The outcomes of a [Host].
const (
	HostAllowed = "allowed"
	HostRefused = "refused"
	HostFailed  = "failed"
)

// Host counts the connections to one destination that ended in one way.
type Host struct {
	// Address is HOST:PORT.
	Address string    `json:"address"`
	Outcome string    `json:"outcome"`
	Count   int       `json:"count"`
	Last    time.Time `json:"last"`
	Reason  string    `json:"reason,omitempty"`
	// Rule is what the operator would have to allow, if that can help.
	Rule string `json:"rule,omitempty"`
	// Narrowed says that the operator's policy allows it, and a tool's limit does not.
	Narrowed bool `json:"narrowed,omitempty"`
}

// AllowCommand returns the command with which the operator allows some rules.
func AllowCommand(computer string, rules ...string) string {
	command := "cubicle network " + computer + " allow"
	for _, rule := range rules {
		if strings.HasPrefix(rule, "-") && !strings.Contains(command, " -- ") {
			command += " --"
		}
		if strings.ContainsAny(rule, "*[") {
			rule = "'" + rule + "'"
		}
		command += " " + rule
	}
	return command
}

// NetworkPolicy is what a computer may reach.
type NetworkPolicy struct {
	// Ceiling is the operator's policy.
	Ceiling string `json:"ceiling"`
	// Limit is set if a tool has narrowed that. A connection must pass both.
	Limit string `json:"limit,omitempty"`
	// ByPerson says that a person has narrowed it, which no agent can undo.
	ByPerson bool `json:"by_person,omitempty"`
	// Inherited lists the other computers' policies that hold here too, as "NAME: POLICY; ...".
	Inherited string `json:"inherited,omitempty"`
}

func (p NetworkPolicy) String() string {
	text := p.Ceiling
	if p.ByPerson {
		text = fmt.Sprintf("%s (narrowed by a person; the operator allows %s)", p.Limit, p.Ceiling)
	} else if p.Limit != "" {
		text = fmt.Sprintf("%s (narrowed; the operator allows %s)", p.Limit, p.Ceiling)
	}
	return text + ifSet(" (bound by %s)", p.Inherited)
}

// NetworkResult describes a computer's network.
type NetworkResult struct {
	Computer string        `json:"computer"`
	Policy   NetworkPolicy `json:"policy"`
	// Hosts holds the latest destinations since the daemon started, for status.
	Hosts []Host `json:"hosts,omitempty"`
	// Closed counts the connections that a change has closed.
	Closed int `json:"closed,omitempty"`
	// Others names the other computers whose policy the change has reached.
	Others []string `json:"others,omitempty"`
}

// Text implements [Result].
func (r *NetworkResult) Text() string {
	out := lines{fmt.Sprintf("Network of %s: %s", r.Computer, r.Policy)}
	out.add(ifSet("The change also holds for: %s.", Shorten(strings.Join(r.Others, ", "), 2000)))
	if r.Closed > 0 {
		out.addf("Closed %s.", Plural(r.Closed, "open connection"))
	}
	for _, h := range r.Hosts {
		out.add(strings.TrimSuffix(fmt.Sprintf("%s %s (%s): %s", h.Outcome, h.Address, Plural(h.Count, "time"), h.Reason), ": "))
	}
	return out.String()
}

// Port joins the caller's streams to a port of a computer.
var Port = Define[PortRequest, Done](Verb{Name: "port", Guest: true, Streams: true,
	Summary: "Carry one TCP connection to a port of the computer's own localhost."})

// PortEnded is the progress that [Port] reports when the computer's side has no more to send.
const PortEnded = "output ended"

// PortRequest holds the arguments of [Port].
type PortRequest struct {
	Port int `json:"port" arg:"required"`
	On
}

// Validate implements [Request].
func (r *PortRequest) Validate() error { return between("port", r.Port, 1, 65535) }
