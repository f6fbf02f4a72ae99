package network

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// ProxyAddress is fixed, since programs keep their variables when the agent restarts.
const ProxyAddress = "127.0.0.1:61080"

// startProxy serves HTTP's proxy protocol, and returns the variables that name it.
func (n *Network) startProxy() (variables []string, _ error) {
	listener, err := net.Listen("tcp4", ProxyAddress)
	if err != nil {
		return nil, err
	}
	go accept(listener, n.proxy)
	settings := [][2]string{{"http_proxy", "http://" + ProxyAddress}, {"https_proxy", "http://" + ProxyAddress}, {"no_proxy", "localhost,127.0.0.1,::1"}}
	for _, pair := range settings {
		for _, name := range []string{pair[0], strings.ToUpper(pair[0])} {
			variables = append(variables, name+"="+pair[1])
		}
	}
	return append(variables, "NODE_USE_ENV_PROXY=1"), nil
}

// proxy serves one CONNECT, or one plain request.
func (n *Network) proxy(conn *net.TCPConn) {
	defer func() { _ = conn.Close() }()
	in := bufio.NewReader(conn)
	r, err := http.ReadRequest(in)
	if err != nil {
		return
	}
	tunnel, err := n.dial(net.JoinHostPort(r.URL.Hostname(), cmp.Or(r.URL.Port(), "80")))
	if err != nil {
		status := http.StatusBadGateway
		if action.Is(err, action.Denied) {
			status = http.StatusForbidden
		}
		_, _ = fmt.Fprintf(conn, "HTTP/1.1 %d %s\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\nCubicle: %s\n",
			status, http.StatusText(status), action.AsError(err).Message)
		return
	}
	var head bytes.Buffer
	if r.Method == http.MethodConnect {
		_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n") // If the program is gone, Join finds that out.
	} else {
		// The next request may be for another host, so this connection must not be used again.
		r.Header.Set("Connection", "close")
		r.Header.Del("Proxy-Connection")
		r.Header.Set("Host", r.Host)
		if len(r.TransferEncoding) > 0 {
			r.Header.Set("Transfer-Encoding", "chunked")
		}
		fmt.Fprintf(&head, "%s %s %s\r\n", r.Method, r.URL.RequestURI(), r.Proto)
		_ = r.Header.Write(&head) // A Buffer takes all.
		head.WriteString("\r\n")
	}
	tunnel.Join(resumed{conn, io.MultiReader(&head, in)})
}

// resumed is a connection of which some has been read already.
type resumed struct {
	*net.TCPConn
	from io.Reader
}

func (r resumed) Read(p []byte) (int, error) { return r.from.Read(p) }
