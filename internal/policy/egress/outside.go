package egress

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"net/url"
	"os"

	"golang.org/x/net/http/httpproxy"
)

// Outside is the host's own network.
type Outside struct {
	Lookup func(ctx context.Context, name string) ([]netip.Addr, error)
	// Dial is given a name only when it is the proxy's.
	Dial func(ctx context.Context, address string) (net.Conn, error)
	// Own lists the host's addresses.
	Own func() ([]netip.Addr, error)
	// Proxy returns the proxy for a destination, or nil if it has none.
	Proxy func(*url.URL) (*url.URL, error)
}

// Host returns the real network, with the proxy that this process's variables name.
func Host() Outside {
	proxies := httpproxy.FromEnvironment()
	all := cmp.Or(os.Getenv("ALL_PROXY"), os.Getenv("all_proxy"))
	proxies.HTTPProxy, proxies.HTTPSProxy = cmp.Or(proxies.HTTPProxy, all), cmp.Or(proxies.HTTPSProxy, all)
	return Outside{
		Lookup: func(ctx context.Context, name string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", name)
		},
		Dial: func(ctx context.Context, address string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "tcp", address)
		},
		Own:   interfaceAddresses,
		Proxy: proxies.ProxyFunc(),
	}
}
