package egress

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// HostName is how a computer reaches the host's loopback, at the ports that a rule names.
const HostName = "host.cubicle.internal"

// rule matches hosts and ports. A destination is a rule too, of one host and one port.
type rule struct {
	deny bool
	// Either name or block is set. A name may be "*", or start with "*.".
	name      string
	block     netip.Prefix
	low, high uint16
}

var (
	everything = rule{name: "*", low: 1, high: 65535}
	nameForm   = regexp.MustCompile(`^(\*|(\*\.)?([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63})$`)
	// Resolvers and proxies read 127.1, 0x7f.1 and 2130706433 as addresses.
	numberForm = regexp.MustCompile(`(^|\.)(\d+|0x[0-9a-f]*)$`)
)

// parseRule reads HOST[:PORT[-PORT]], or a URL without a path. Its error says what to write instead.
func parseRule(text string) (r rule, err error) {
	text, r.deny = strings.CutPrefix(strings.ToLower(text), "!")
	if _, rest, isURL := strings.Cut(text, "://"); isURL {
		text = rest
	}
	host, ports, err := net.SplitHostPort(strings.TrimSuffix(text, "/"))
	if err != nil {
		host, ports = strings.Trim(strings.TrimSuffix(text, "/"), "[]"), "*"
	}
	if r.low, r.high, err = parsePorts(ports); err != nil {
		return r, err
	}
	if addr, err := netip.ParseAddr(host); err == nil && addr.Zone() == "" {
		r.block = single(addr.Unmap())
		return r, nil
	}
	if block, err := netip.ParsePrefix(host); err == nil && !block.Addr().Is4In6() {
		r.block = block.Masked()
		return r, nil
	}
	r.name, err = idna.ToASCII(strings.TrimSuffix(host, "."))
	if err != nil || len(r.name) > 253 || !nameForm.MatchString(r.name) || numberForm.MatchString(r.name) {
		return r, errors.New("write a host with no path, such as example.com, *.example.com, example.com:443 or 10.0.0.0/8")
	}
	return r, nil
}

func parsePorts(text string) (low, high uint16, _ error) {
	if text == "*" {
		return everything.low, everything.high, nil
	}
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	a, errA := strconv.ParseUint(from, 10, 16)
	b, errB := strconv.ParseUint(to, 10, 16)
	if errA != nil || errB != nil || a == 0 || a > b {
		return 0, 0, errors.New("write a port from 1 to 65535, or a range such as 8000-8999, and no path")
	}
	return uint16(a), uint16(b), nil
}

// parseDestination reads the HOST:PORT that a guest asks for.
func parseDestination(address string) (rule, bool) {
	r, err := parseRule(address)
	return r, err == nil && !strings.ContainsAny(address, "*!/") && r.low == r.high
}

func single(addr netip.Addr) netip.Prefix { return netip.PrefixFrom(addr, addr.BitLen()) }

// at returns the destination with an address in place of its name.
func (r rule) at(addr netip.Addr) rule { return rule{block: single(addr), low: r.low, high: r.high} }

func (r rule) host() string {
	if r.block.IsSingleIP() {
		return r.block.Addr().String()
	}
	return cmp.Or(r.name, r.block.String())
}

func (r rule) anyPort() bool { return r.low == everything.low && r.high == everything.high }

func (r rule) String() string {
	text := r.host()
	switch {
	case r == everything:
		return "on"
	case r.low == r.high:
		text = net.JoinHostPort(text, fmt.Sprint(r.low))
	case !r.anyPort():
		text = net.JoinHostPort(text, fmt.Sprint(r.low, "-", r.high))
	}
	if r.deny {
		return "!" + text
	}
	return text
}

// coversHost reports whether r matches every host that other does.
func (r rule) coversHost(other rule) bool {
	switch {
	case other.name == HostName:
		return r.name == HostName || r.name == "*" && r.deny
	case r.name == "*":
		return true
	case r.name == "":
		return r.block.Contains(other.block.Addr()) && r.block.Bits() <= other.block.Bits()
	}
	return r.name == other.name || r.name[0] == '*' && strings.HasSuffix(other.name, r.name[1:])
}

func (r rule) covers(other rule) bool {
	return r.coversHost(other) && r.low <= other.low && other.high <= r.high
}

func (r rule) sharesPorts(other rule) bool { return r.low <= other.high && other.low <= r.high }

// isLocal reports whether the rule is about loopback, which a guest keeps to itself.
func (r rule) isLocal() bool {
	_, kind := classify(r.block.Addr())
	return r.name == "localhost" || strings.HasSuffix(r.name, ".localhost") || r.block.IsSingleIP() && kind == loopback
}
