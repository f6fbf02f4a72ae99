package egress

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// behind puts a recorder behind a proxy that serve plays.
func behind(t *testing.T, policy, proxy string, serve func(*bufio.Reader, net.Conn)) *recorder {
	r := newRecorder(t, policy, "on")
	r.proxy, _ = url.Parse(proxy)
	r.dial = func(string) (net.Conn, error) {
		near, far := net.Pipe()
		go func() {
			defer far.Close()
			serve(bufio.NewReader(far), far)
		}()
		return near, nil
	}
	return r
}

func (r *recorder) exchange(t *testing.T, address, send string) string {
	t.Helper()
	conn, err := r.Dial(t.Context(), address)
	if err != nil {
		return err.Error()
	}
	defer conn.Close()
	if send != "" {
		io.WriteString(conn, send)
	}
	got, _ := io.ReadAll(conn)
	return string(got)
}

func TestTheHostsProxy(t *testing.T) {
	r := behind(t, "on,wiki", "http://me:pw@proxy.test:3128", func(in *bufio.Reader, conn net.Conn) {
		request, err := http.ReadRequest(in)
		switch {
		case err != nil:
		case request.Method != http.MethodConnect:
			io.WriteString(conn, request.RequestURI+" "+request.Header.Get("Proxy-Authorization"))
		case strings.HasSuffix(request.Host, ":443"):
			io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n"+request.Host+" "+request.Header.Get("Proxy-Authorization"))
		default:
			io.WriteString(conn, "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
		}
	})
	for _, c := range [][3]string{
		{"a.test:443", "", "a.test:443 Basic bWU6cHc="},
		{"wiki:443", "", "wiki:443 Basic"},
		{"a.test:22", "", "proxy answered 403"},
		{"a.test:80", "GET http://b.test/x?y HTTP/1.1\r\nHost: b.test\r\n\r\n", "http://a.test/x?y Basic bWU6cHc="},
		{"10.0.0.1:443", "", "a private address"},
		{ownAddress + ":443", "", "own address"},
		{"db.internal:443", "", "private network's name"},
	} {
		if got := r.exchange(t, c[0], c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%s gave %q", c[0], got)
		}
	}
	for _, event := range r.events {
		if event != "dial proxy.test:3128" {
			t.Errorf("round the proxy: %s", event)
		}
	}
}

func TestASocksProxy(t *testing.T) {
	r := behind(t, "on", "socks5://proxy.test", func(in *bufio.Reader, conn net.Conn) {
		in.Discard(3)
		conn.Write([]byte{5, 0})
		request := make([]byte, 5+len("a.test")+2)
		io.ReadFull(in, request)
		conn.Write(append([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0}, request[5:]...))
	})
	if got := r.exchange(t, "a.test:22", ""); got != "a.test\x00\x16" || r.events[0] != "dial proxy.test:1080" {
		t.Errorf("got %q after %v", got, r.events)
	}
}
