package network

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/link"
)

// rules sends TCP to the agent's ports and DNS to its server, and refuses the rest at once.
const rules = `add table inet cubicle
delete table inet cubicle
table inet cubicle {
	chain take {
		type nat hook output priority -100
		oifname != "cubicle0" return
		meta nfproto ipv4 meta l4proto tcp redirect to :%d
		meta nfproto ipv6 meta l4proto tcp redirect to :%d
		meta nfproto ipv4 udp dport 53 redirect to :53
	}
	chain refuse {
		type filter hook output priority 0
		oifname "cubicle0" ip daddr != 127.0.0.0/8 reject
		oifname "cubicle0" ip6 daddr != ::1 reject
	}
}
`

// routes leads everything to an interface that goes nowhere. A route over loopback
// would do for the rules, but browsers take a machine with no other interface to be
// offline. Kernels differ in the kinds that they have, and the first that works stays.
// A link-local address would come a second late, and make a browser drop its requests.
const routes = `link add cubicle0 type dummy
link add cubicle0 type veth peer name cubicle1
link set cubicle0 addrgenmode none
link set cubicle1 addrgenmode none
link set cubicle1 up
link set cubicle0 up
address replace 198.18.0.1/32 dev cubicle0
route replace default dev cubicle0
address replace fdcb:1c1e::1/128 dev cubicle0 nodad
route replace ::/0 dev cubicle0
`

const resolvConf = "nameserver 127.0.0.1\n"

func (n *Network) redirect(table *names) (err error) {
	dns, err := net.ListenPacket("udp4", "127.0.0.1:53")
	if err != nil {
		return err
	}
	four, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return errors.Join(err, dns.Close())
	}
	listeners := []net.Listener{four}
	if six, err := net.Listen("tcp6", "[::1]:0"); err == nil {
		listeners = append(listeners, six)
	}
	port := func(l net.Listener) int { return l.Addr().(*net.TCPAddr).Port }
	routed := make(chan error)
	go func() { routed <- run(routes, "ip", "-force", "-batch", "-") }()
	err = run(fmt.Sprintf(rules, port(four), port(listeners[len(listeners)-1])), "nft", "-f", "-")
	// Some of those lines fail on every kernel, so it is their result that counts.
	if complaint := <-routed; err == nil && !hasRoute() {
		err = cmp.Or(complaint, errors.New("there is no default route"))
	}
	if text, _ := os.ReadFile("/etc/resolv.conf"); err == nil && string(text) != resolvConf {
		err = os.WriteFile("/etc/resolv.conf", []byte(resolvConf), 0o644)
	}
	if err != nil {
		// With no route, a program that ignores the proxy fails at once.
		_ = run("link delete cubicle0\n", "ip", "-batch", "-")
		for _, l := range listeners {
			_ = l.Close()
		}
		return errors.Join(err, dns.Close())
	}
	go table.serveDNS(dns)
	for _, l := range listeners {
		go accept(l, func(conn *net.TCPConn) { n.carry(conn, table) })
	}
	return nil
}

func run(input string, argv ...string) error {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdin = strings.NewReader(input)
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", argv[0], err, said)
	}
	return nil
}

func hasRoute() bool {
	text, _ := os.ReadFile("/proc/net/route")
	return strings.Contains(string(text), "cubicle0\t00000000\t")
}

// carry passes a redirected connection on, or resets it.
func (n *Network) carry(conn *net.TCPConn, table *names) {
	to, err := originalDestination(conn)
	var tunnel *link.Tunnel
	if err == nil && !to.Addr().IsLoopback() {
		tunnel, _ = n.dial(net.JoinHostPort(table.host(to.Addr()), strconv.Itoa(int(to.Port())))) // The daemon reports why not.
	}
	if tunnel == nil {
		link.Reset(conn)
		return
	}
	tunnel.Join(conn)
}

// originalDestination asks the kernel where a connection was going before the redirect.
// The two calls are borrowed for the size of what they return, which holds a socket address.
func originalDestination(conn *net.TCPConn) (to netip.AddrPort, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return to, err
	}
	failure := raw.Control(func(fd uintptr) {
		if conn.LocalAddr().(*net.TCPAddr).IP.To4() != nil {
			var four *unix.IPv6Mreq
			if four, err = unix.GetsockoptIPv6Mreq(int(fd), unix.SOL_IP, unix.SO_ORIGINAL_DST); err == nil {
				to = netip.AddrPortFrom(netip.AddrFrom4([4]byte(four.Multiaddr[4:8])), binary.BigEndian.Uint16(four.Multiaddr[2:]))
			}
			return
		}
		var six *unix.IPv6MTUInfo
		if six, err = unix.GetsockoptIPv6MTUInfo(int(fd), unix.SOL_IPV6, unix.SO_ORIGINAL_DST); err == nil {
			to = netip.AddrPortFrom(netip.AddrFrom16(six.Addr.Addr), binary.BigEndian.Uint16(binary.NativeEndian.AppendUint16(nil, six.Addr.Port)))
		}
	})
	return to, cmp.Or(failure, err)
}
