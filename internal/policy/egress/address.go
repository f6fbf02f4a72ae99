package egress

import (
	"net"
	"net/netip"
)

// The kinds of address, as a refusal words them.
const (
	public    = ""
	loopback  = "the host's loopback"
	private   = "a private address"
	linkLocal = "a link-local address"
	metadata  = "a cloud's metadata address"
	reserved  = "a reserved address"
	own       = "the host's own address"
)

// special lists what on leaves out. The first block that holds an address gives its kind.
var special = []struct{ block, kind string }{
	{"127.0.0.0/8", loopback}, {"0.0.0.0/8", loopback}, {"::/127", loopback},
	{"169.254.169.254/32", metadata}, {"100.100.100.200/32", metadata}, {"168.63.129.16/32", metadata},
	{"fd00:ec2::/32", metadata}, {"fd20:ce::254/128", metadata},
	{"169.254.0.0/16", linkLocal}, {"fe80::/10", linkLocal},
	{"10.0.0.0/8", private}, {"172.16.0.0/12", private}, {"192.168.0.0/16", private}, {"100.64.0.0/10", private}, {"fc00::/7", private}, {"fec0::/10", private},
	{"192.0.0.0/24", reserved}, {"198.18.0.0/15", reserved}, {"224.0.0.0/3", reserved},
	// Teredo, and all that lies outside 2000::/3.
	{"2001::/32", reserved}, {"::/3", reserved}, {"4000::/2", reserved}, {"8000::/1", reserved},
}

// classify returns the kind of an address, and the size of the block that makes it so.
func classify(addr netip.Addr) (bits int, kind string) {
	for _, s := range special {
		if block := netip.MustParsePrefix(s.block); block.Contains(addr) {
			return block.Bits(), s.kind
		}
	}
	return 0, public
}

var nat64, sixToFour = netip.MustParsePrefix("64:ff9b::/96"), netip.MustParsePrefix("2002::/16")

// underlying returns the IPv4 address that an IPv6 one stands for, or else the address itself.
func underlying(addr netip.Addr) netip.Addr {
	switch addr, b := addr.WithZone("").Unmap(), addr.As16(); {
	case nat64.Contains(addr):
		return netip.AddrFrom4([4]byte(b[12:]))
	case sixToFour.Contains(addr):
		return netip.AddrFrom4([4]byte(b[2:6]))
	default:
		return addr
	}
}

func interfaceAddresses() ([]netip.Addr, error) {
	all, err := net.InterfaceAddrs()
	var addrs []netip.Addr
	for _, a := range all {
		if block, err := netip.ParsePrefix(a.String()); err == nil {
			addrs = append(addrs, block.Addr())
		}
	}
	return addrs, err
}
