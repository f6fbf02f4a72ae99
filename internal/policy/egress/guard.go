package egress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// maxConnections bounds what one computer has open, or is opening.
	maxConnections = 512
	dialTime       = 30 * time.Second
	// attemptTime is what an address gets when there are more to try.
	attemptTime = 5 * time.Second
)

// Guard is one computer's way out.
type Guard struct {
	outside Outside
	// refused hears of a refusal, unless the same one is yet to be reported.
	refused func(action.Host)

	mu       sync.Mutex
	policies policies
	open     map[*Conn]bool
	log      log
}

// NewGuard returns a guard that refuses everything until [Guard.Set].
func NewGuard(outside Outside, refused func(action.Host)) *Guard {
	return &Guard{outside: outside, refused: refused, open: map[*Conn]bool{}, log: log{hosts: map[string]*sighting{}}}
}

// Set changes the policies, and closes the connections that they forbid. A
// connection must pass them all: the operator's ceiling, an agent's limit beneath it, and any bounds.
func (g *Guard) Set(ceiling, limit Policy, bounds ...Bound) (closed int) {
	g.mu.Lock()
	g.policies = policies{ceiling, limit, bounds}
	g.log.settle(func(r route) bool { return g.policies.judge(r) == nil })
	forbidden := map[*Conn]error{}
	for c := range g.open {
		if why := g.policies.judge(c.route); why != nil && c.Conn != nil {
			forbidden[c] = why
		}
	}
	g.mu.Unlock()
	for c, why := range forbidden {
		// The note comes first, for the call that the closing ends.
		g.note(c.route, why)
		_ = c.Close()
	}
	return len(forbidden)
}

// Conn is a connection that a change of policy can close.
type Conn struct {
	net.Conn
	guard *Guard
	route route
}

// CloseWrite ends the outgoing direction.
func (c *Conn) CloseWrite() error { return closeWrite(c.Conn) }

// SetLinger is that of a TCP connection, where this is one.
func (c *Conn) SetLinger(seconds int) error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.SetLinger(seconds)
	}
	return nil
}

// Close ends the connection.
func (c *Conn) Close() error {
	c.guard.mu.Lock()
	delete(c.guard.open, c)
	c.guard.mu.Unlock()
	return c.Conn.Close()
}

// Dial connects to the HOST:PORT that a guest asks for, if the policies allow it.
func (g *Guard) Dial(ctx context.Context, address string) (*Conn, error) {
	to, ok := parseDestination(address)
	if !ok {
		return nil, action.Errorf(action.Invalid, "%s is not a host and a port", action.Quote(action.Shorten(address, 80)))
	}
	c := &Conn{guard: g}
	r := route{to: to}
	var conn net.Conn
	err := g.admit(c, r)
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, dialTime)
		defer cancel()
		conn, r, err = g.connect(ctx, r)
	}
	g.mu.Lock()
	// The policies may have changed while it was being made.
	if why := g.policies.judge(r); err == nil && why != nil {
		err = why
		_ = conn.Close()
	}
	if err == nil {
		c.Conn, c.route = conn, r
	} else {
		delete(g.open, c)
	}
	g.mu.Unlock()
	switch host := g.note(r, err); host.Outcome {
	case action.HostRefused:
		return nil, action.Errorf(action.Denied, "%s was refused: %s", host.Address, host.Reason)
	case action.HostFailed:
		return nil, action.Errorf(action.Unavailable, "%s was not reached: %s", host.Address, host.Reason)
	}
	return c, nil
}

// admit takes one of the computer's places, unless the name alone is enough to refuse.
func (g *Guard) admit(c *Conn, r route) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if why := g.policies.judge(r); why != nil {
		return why
	}
	if len(g.open) >= maxConnections {
		return fmt.Errorf("the computer has %d connections open, which is the most", maxConnections)
	}
	g.open[c] = true
	return nil
}

func (g *Guard) judge(r route) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.policies.judge(r)
}

// connect resolves a name once, and dials only addresses that it has checked.
func (g *Guard) connect(ctx context.Context, r route) (net.Conn, route, error) {
	addrs, via, err := g.resolve(ctx, r.to)
	if err != nil {
		return nil, r, err
	}
	ours, err := g.outside.Own()
	if err != nil {
		return nil, r, fmt.Errorf("the host's own addresses cannot be listed: %w", err)
	}
	if via != nil {
		r.proxied, r.own = true, slices.Contains(ours, underlying(r.to.block.Addr()))
		if err := g.judge(r); err != nil {
			return nil, r, err
		}
		conn, err := g.outside.through(ctx, via, r.to)
		return conn, r, err
	}
	var refused, failed error
	refusedAt := r
	for i, addr := range addrs {
		r.addr, r.own = addr.Unmap(), slices.Contains(ours, underlying(addr))
		if err := g.judge(r); err != nil {
			if refused == nil {
				refused, refusedAt = err, r
			}
			continue
		}
		limit := attemptTime
		if i == len(addrs)-1 {
			limit = dialTime
		}
		attempt, cancel := context.WithTimeout(ctx, limit)
		conn, err := g.outside.Dial(attempt, netip.AddrPortFrom(r.addr, r.to.low).String())
		cancel()
		if err == nil {
			return conn, r, nil
		}
		failed = cmp.Or(failed, err)
	}
	return nil, refusedAt, cmp.Or(failed, refused, errors.New("the name has no address"))
}

// resolve returns either a destination's addresses or its proxy.
func (g *Guard) resolve(ctx context.Context, to rule) ([]netip.Addr, *url.URL, error) {
	if to.name == HostName {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil, nil
	}
	if via, err := g.outside.proxyFor(to); via != nil || err != nil {
		return nil, via, err
	}
	if to.name == "" {
		return []netip.Addr{to.block.Addr()}, nil, nil
	}
	addrs, err := g.outside.Lookup(ctx, to.name)
	// Where IPv6 is broken, it mostly hangs.
	slices.SortStableFunc(addrs, func(a, b netip.Addr) int { return a.Unmap().BitLen() - b.Unmap().BitLen() })
	return addrs, nil, err
}
