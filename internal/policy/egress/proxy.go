package egress

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/proxy"
)

var errDeclined = errors.New("the host's proxy answered")

// proxyFor treats port 80 as HTTP, and every other as HTTPS, whose proxy carries any bytes.
func (o Outside) proxyFor(to rule) (*url.URL, error) {
	scheme := "https"
	if to.low == 80 {
		scheme = "http"
	}
	return o.Proxy(&url.URL{Scheme: scheme, Host: to.String()})
}

// through connects to a destination by way of the host's proxy.
func (o Outside) through(ctx context.Context, via *url.URL, to rule) (net.Conn, error) {
	if strings.HasPrefix(via.Scheme, "socks5") {
		return o.reachProxy(ctx, via, func(conn net.Conn) (net.Conn, error) {
			socks, err := proxy.FromURL(via, dialled{conn})
			if err == nil {
				_, err = socks.Dial("tcp", to.String())
			}
			return conn, err
		})
	}
	conn, err := o.reachProxy(ctx, via, func(conn net.Conn) (net.Conn, error) { return connect(conn, via, to) })
	if to.low == 80 && errors.Is(err, errDeclined) {
		// Many proxies open tunnels only to port 443.
		return o.reachProxy(ctx, via, func(conn net.Conn) (net.Conn, error) { return relayRequests(conn, via, to), nil })
	}
	return conn, err
}

func (o Outside) reachProxy(ctx context.Context, via *url.URL, greet func(net.Conn) (net.Conn, error)) (net.Conn, error) {
	port := cmp.Or(via.Port(), map[string]string{"http": "80", "https": "443"}[via.Scheme], "1080")
	raw, err := o.Dial(ctx, net.JoinHostPort(via.Hostname(), port))
	if err != nil {
		return nil, fmt.Errorf("the host's proxy does not answer: %s", cause(err))
	}
	defer context.AfterFunc(ctx, func() { _ = raw.Close() })()
	conn := raw
	if via.Scheme == "https" {
		conn = tls.Client(raw, &tls.Config{ServerName: via.Hostname()})
	}
	if conn, err = greet(conn); err != nil {
		_ = raw.Close()
		return nil, cmp.Or(ctx.Err(), err)
	}
	return conn, nil
}

// dialled hands the SOCKS client a connection that is already open.
type dialled struct{ conn net.Conn }

func (d dialled) Dial(_, _ string) (net.Conn, error) { return d.conn, nil }

func authorize(header http.Header, via *url.URL) {
	header.Del("Proxy-Authorization")
	if via.User != nil {
		password, _ := via.User.Password()
		header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(via.User.Username()+":"+password)))
	}
}

func connect(conn net.Conn, via *url.URL, to rule) (net.Conn, error) {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: to.String()}, Host: to.String(), Header: http.Header{}}
	authorize(request.Header, via)
	if err := request.Write(conn); err != nil {
		return nil, err
	}
	// A server that speaks first may have its words in the same packet as the proxy's.
	buffered := bufio.NewReader(conn)
	response, err := http.ReadResponse(buffered, request) //nolint:bodyclose // The body is the connection.
	if err != nil {
		return nil, err
	}
	if response.StatusCode/100 != 2 {
		return nil, fmt.Errorf("%w %d %s", errDeclined, response.StatusCode, http.StatusText(response.StatusCode))
	}
	return &tunnelled{Conn: conn, from: buffered}, nil
}

// relayRequests rewrites the HTTP requests that are written to it for a proxy.
// Whatever they name, each goes to the destination that was checked.
func relayRequests(conn net.Conn, via *url.URL, to rule) net.Conn {
	requests, written := io.Pipe()
	go func() {
		defer func() { _ = errors.Join(requests.Close(), closeWrite(conn)) }()
		const maxHeadBytes = 1 << 20
		bounded := &io.LimitedReader{R: requests}
		for in := bufio.NewReader(bounded); ; {
			bounded.N = maxHeadBytes
			r, err := http.ReadRequest(in)
			if err != nil || r.Method == http.MethodConnect || !strings.HasPrefix(r.URL.Path, "/") {
				return
			}
			bounded.N = 1 << 62
			r.Host = strings.TrimSuffix(to.String(), ":80")
			r.URL = &url.URL{Scheme: "http", Host: r.Host, Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
			authorize(r.Header, via)
			if r.WriteProxy(conn) != nil {
				return
			}
		}
	}()
	return &relayed{Conn: conn, requests: written}
}

// tunnelled is a connection that a proxy has joined to its destination.
type tunnelled struct {
	net.Conn
	from io.Reader
}

func (t *tunnelled) Read(b []byte) (int, error) { return t.from.Read(b) }
func (t *tunnelled) CloseWrite() error          { return closeWrite(t.Conn) }

// relayed is a connection to a proxy whose requests are rewritten on their way.
type relayed struct {
	net.Conn
	requests *io.PipeWriter
}

func (r *relayed) Write(b []byte) (int, error) { return r.requests.Write(b) }
func (r *relayed) CloseWrite() error           { return r.requests.Close() }

func (r *relayed) Close() error {
	_ = r.requests.Close()
	return r.Conn.Close()
}

func closeWrite(conn net.Conn) error {
	if half, ok := conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return nil
}
