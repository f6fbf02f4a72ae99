package httpapi

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// keyParameter carries a shared port's key, until that is swapped for a cookie.
const keyParameter = "cubicle_key"

// proxy passes the requests of those who hold one share's key to a port of its computer.
type proxy struct {
	keys  *access.Keyring
	share *access.Credential
	// origin is the port's address outside, and inner is its host and port inside.
	origin, inner string
	transport     *http.Transport
	listener      *listener
	forget        func() bool
}

func (s *Server) newProxy(c *access.Credential, origin string) *proxy {
	return &proxy{keys: s.opts.Keys, share: c, origin: origin, inner: "localhost:" + c.Target, transport: &http.Transport{
		DialContext:        func(ctx context.Context, _, _ string) (net.Conn, error) { return s.dial(ctx, c) },
		DisableCompression: true, MaxIdleConnsPerHost: 6, IdleConnTimeout: 15 * time.Second, MaxResponseHeaderBytes: 64 << 10,
	}}
}

func errNoPort() error {
	return unsigned{action.Errorf(action.Denied, "this address needs a link that has not expired or been revoked").
		Then("open the whole link, or ask for a new one")}
}

func (p *proxy) opens(key string) bool {
	c, _ := p.keys.Check(key)
	return c == p.share
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key, cookie := r.URL.Query().Get(keyParameter), cookiePrefix+p.share.ID
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	navigates := r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html")
	switch {
	case hostName(r) != hostOf(p.origin), origin != "" && !strings.EqualFold(origin, p.origin), strings.HasSuffix(site, "-site") && !navigates:
		failPlainly(w, action.Errorf(action.Denied, "this port is shared only at %s, and not with pages of other origins", p.origin))
		return
	case p.opens(key):
		http.SetCookie(w, &http.Cookie{Name: cookie, Value: key, Path: "/", MaxAge: int(time.Until(p.share.Expires).Seconds()) + 1,
			HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(p.origin, "https:")})
		if navigates {
			http.Redirect(w, r, p.origin+withoutKey(r.URL).RequestURI(), http.StatusSeeOther)
			return
		}
	case !slices.ContainsFunc(r.CookiesNamed(cookie), func(c *http.Cookie) bool { return p.opens(c.Value) }):
		failPlainly(w, errNoPort())
		return
	}
	// Otherwise the answer's first byte would close the request's body, and cut both short.
	_ = http.NewResponseController(w).EnableFullDuplex()
	(&httputil.ReverseProxy{Transport: p.transport, Rewrite: p.inward, ModifyResponse: p.outward, FlushInterval: -1, ErrorLog: quietLog(),
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, "Port "+p.share.Target+" of the computer did not answer: "+action.AsError(err).Message, http.StatusBadGateway)
		}}).ServeHTTP(w, r)
}

func withoutKey(address *url.URL) *url.URL {
	bare := *address
	isKey := func(pair string) bool { return strings.HasPrefix(pair, keyParameter+"=") }
	bare.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(bare.RawQuery, "&"), isKey), "&")
	return &bare
}

// isOurs reports whether a cookie is, or would be sent back as, one of Cubicle's. One without a name is sent as its value.
func isOurs(cookie string) bool {
	return strings.HasPrefix(strings.TrimLeft(cookie, "= \t"), cookiePrefix)
}

// inward makes a request look local, since development servers answer to nothing else, and takes our credentials out.
func (p *proxy) inward(r *httputil.ProxyRequest) {
	r.Out.URL = withoutKey(r.In.URL)
	r.Out.URL.Scheme, r.Out.URL.Host, r.Out.Host = "http", p.inner, p.inner
	h := r.Out.Header
	if h.Get("Origin") != "" {
		h.Set("Origin", "http://"+p.inner)
	}
	if page, err := url.Parse(h.Get("Referer")); err == nil && page.Scheme+"://"+page.Host == p.origin {
		h.Set("Referer", "http://"+p.inner+withoutKey(page).RequestURI())
	} else {
		h.Del("Referer")
	}
	kept := strings.TrimSpace(strings.Join(slices.DeleteFunc(strings.Split(strings.Join(h.Values("Cookie"), "; "), ";"), isOurs), ";"))
	h.Set("Cookie", kept)
	if kept == "" {
		h.Del("Cookie")
	}
}

// outward keeps a guest from setting anything that reaches past its own origin.
func (p *proxy) outward(response *http.Response) error {
	h := response.Header
	cookies := slices.DeleteFunc(h.Values("Set-Cookie"), isOurs)
	for _, name := range []string{"Set-Cookie", "Clear-Site-Data", "Strict-Transport-Security", "Alt-Svc"} {
		h.Del(name)
	}
	for _, cookie := range cookies {
		parts := strings.Split(cookie, ";")
		attributes := slices.DeleteFunc(parts[1:], func(a string) bool { return strings.HasPrefix(strings.ToLower(strings.TrimSpace(a)), "domain") })
		h.Add("Set-Cookie", strings.Join(parts[:1+len(attributes)], ";"))
	}
	if to, err := url.Parse(h.Get("Location")); err == nil && to.Port() == p.share.Target && isLocal(to.String()) {
		to.Scheme, to.Host, _ = strings.Cut(p.origin, "://")
		h.Set("Location", to.String())
	}
	return nil
}

// dial opens a connection through the gate. A failure shows in its first read.
func (s *Server) dial(ctx context.Context, c *access.Credential) (net.Conn, error) {
	// A page that keeps trying must not undo a stop, which has ended the server anyway.
	all := s.opts.Computers(ctx, action.Actor{})
	if slices.ContainsFunc(all, func(o action.Computer) bool { return o.Name == c.Computer() && o.State == action.StateStopped }) {
		return nil, action.Errorf(action.Unavailable, "the computer is stopped")
	}
	port, _ := strconv.Atoi(c.Target) // sharePort wrote it.
	ctx, cancel := context.WithCancel(context.Background())
	near, far := net.Pipe()
	out, into := io.Pipe()
	go func() {
		_, err := s.call(ctx, &action.Call{Verb: action.Port, Request: &action.PortRequest{Port: port, On: action.On{Computer: c.Computer()}},
			Actor: c.Actor(), Streams: &action.Streams{In: far, Out: into}, Progress: func(p action.Progress) {
				if p.Stage == action.PortEnded {
					_ = into.Close()
				}
			}})
		into.CloseWithError(err)
		_, _ = io.Copy(io.Discard, far) // A failed write would hide the cause.
	}()
	return &tunnel{Conn: near, out: out, cancel: cancel}, nil
}

// tunnel is a connection to a computer's port.
type tunnel struct {
	net.Conn
	out    *io.PipeReader
	cancel func()
}

func (t *tunnel) Read(p []byte) (int, error) { return t.out.Read(p) }

// Close gives the guest's side a moment to end in good order.
func (t *tunnel) Close() error {
	time.AfterFunc(time.Second, t.cancel)
	_ = t.out.Close()
	return t.Conn.Close()
}
