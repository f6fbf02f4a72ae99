package httpapi

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// site is where the server can be reached now.
type site struct {
	settings
	address *net.TCPAddr
	cert    *certificate
	// scheme and host lead straight to the listener, past any reverse proxy.
	scheme, host string
	// url is what links start with.
	url string
}

func newSite(c settings, address *net.TCPAddr, cert *certificate) *site {
	at := &site{settings: c, address: address, cert: cert, scheme: "http"}
	at.host, _ = c.address()
	var named string
	if cert != nil {
		at.scheme = "https"
		if names := cert.names; len(names) > 0 && !strings.Contains(names[0], "*") {
			named = names[0]
		}
		if address.IP.IsLoopback() && !cert.covers(at.host) && cert.covers("localhost") {
			at.host = "localhost"
		}
	}
	if address.IP.IsUnspecified() {
		at.host = cmp.Or(hostOf(c.PublicURL), named, outwardAddress())
	}
	at.host = strings.ToLower(at.host)
	at.url = cmp.Or(c.PublicURL, at.direct(at.host, address.Port))
	return at
}

func (at *site) direct(host string, port int) string {
	return at.scheme + "://" + net.JoinHostPort(host, strconv.Itoa(port))
}

// outwardAddress guesses at which address other machines find this one.
func outwardAddress() string {
	all, _ := net.InterfaceAddrs() // With none, links are local and say so.
	for _, a := range all {
		if network, ok := a.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			return network.IP.String()
		}
	}
	return "127.0.0.1"
}

func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Hostname())
}

func hostName(r *http.Request) string { return hostOf("//" + r.Host) }

// isLocal reports whether a URL opens only on this host.
func isLocal(address string) bool {
	host := hostOf(address)
	return strings.HasSuffix("."+host, ".localhost") || net.ParseIP(host).IsLoopback()
}

// answersTo reports whether a request's Host is ours. A name that someone else's DNS points here is not.
// The port is free, since tunnels and proxies change it.
func (at *site) answersTo(r *http.Request) bool {
	host := hostName(r)
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	ip, _ := netip.ParseAddr(host)
	switch {
	case host == "" || local == nil:
		return false
	case slices.Contains([]string{hostOf(at.url), at.host}, host):
		return true
	case host == "localhost" || ip.IsLoopback():
		return local.IP.IsLoopback()
	}
	return ip.Unmap() == local.AddrPort().Addr().Unmap() || at.cert != nil && slices.Contains(at.cert.names, host)
}

// foreign reports whether a page of another origin made the request.
func (at *site) foreign(r *http.Request) bool {
	if origin := strings.ToLower(r.Header.Get("Origin")); origin != "" {
		return origin != at.url && origin != at.scheme+"://"+strings.ToLower(r.Host)
	}
	// An image or a script tag sends no Origin.
	return slices.Contains([]string{"cross-site", "same-site"}, r.Header.Get("Sec-Fetch-Site"))
}
