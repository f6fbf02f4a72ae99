//go:build linux

// Package httpapi_test uses the daemon's HTTP door from outside.
package httpapi_test

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// caller is a program with a key, or a browser with its cookies.
type caller struct {
	t         *testing.T
	client    *http.Client
	base, key string
}

type response struct {
	status int
	header http.Header
	body   string
}

func browser(t *testing.T) caller {
	jar, _ := cookiejar.New(nil)
	return caller{t: t, client: &http.Client{Jar: jar, Transport: &http.Transport{}, Timeout: 3 * time.Minute}}
}

func serving(b *testbed.Bed, flags ...string) action.Serving {
	var reply struct{ Result action.Serving }
	b.JSON(&reply, append([]string{"serve"}, flags...)...)
	return reply.Result
}

func withToken(t *testing.T, b *testbed.Bed, args ...string) caller {
	c := browser(t)
	c.key = strings.TrimSpace(b.Must(append([]string{"token", "create"}, args...)...))
	c.base = serving(b, "--status").URL
	return c
}

func linkFrom(b *testbed.Bed, args ...string) action.Link {
	var reply struct{ Result struct{ Link action.Link } }
	b.JSON(&reply, args...)
	return reply.Result.Link
}

// open does what the console's page does with a link.
func (c *caller) open(link string) (who struct{ ID, Name, Role, Mode, Computer string }) {
	c.t.Helper()
	address, _ := url.Parse(link)
	c.base = address.Scheme + "://" + address.Host
	r := c.want(200, "", "POST", "/api/v1/session", `{"key":"`+strings.TrimPrefix(address.Fragment, "k=")+`"}`, "Origin", c.base)
	json.Unmarshal([]byte(r.body), &who)
	return who
}

func (c caller) begin(method, path, body string, header ...string) (*http.Response, error) {
	if path[0] == '/' {
		path = c.base + path
	}
	r, _ := http.NewRequestWithContext(c.t.Context(), method, path, strings.NewReader(body))
	if c.key != "" {
		r.Header.Set("Authorization", "Bearer "+c.key)
	}
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	r.Host = r.Header.Get("Host")
	return c.client.Do(r)
}

// want makes a request, and checks its status and a part of its body.
func (c caller) want(status int, part, method, path, body string, header ...string) response {
	c.t.Helper()
	r, err := c.begin(method, path, body, header...)
	if err != nil {
		c.t.Fatal(err)
	}
	defer r.Body.Close()
	got, err := io.ReadAll(r.Body)
	if err != nil || r.StatusCode != status || !strings.Contains(string(got), part) {
		c.t.Errorf("%s %s %.200s gave %d %.600s (%v), want %d with %q", method, path, body, r.StatusCode, got, err, status, part)
	}
	return response{r.StatusCode, r.Header, string(got)}
}

func (c caller) verb(status int, part, verb, args string) string {
	c.t.Helper()
	return c.want(status, part, "POST", "/api/v1/verbs/"+verb, args).body
}

func (c caller) link(args string) action.Link {
	c.t.Helper()
	var reply struct{ Result action.ConsoleResult }
	json.Unmarshal([]byte(c.verb(200, "", "console", args)), &reply)
	if reply.Result.Link == nil {
		c.t.FailNow()
	}
	return *reply.Result.Link
}

func (c caller) dial(address string, header http.Header, protocols ...string) (*websocket.Conn, error) {
	options := &websocket.DialOptions{HTTPClient: c.client, HTTPHeader: header, Subprotocols: protocols}
	conn, _, err := websocket.Dial(c.t.Context(), address, options) //nolint:bodyclose // Dial does.
	if err == nil {
		conn.SetReadLimit(-1)
		c.t.Cleanup(func() { conn.CloseNow() })
	}
	return conn, err
}

func (c caller) stream(verb, args, more string) *websocket.Conn {
	c.t.Helper()
	header := http.Header{"Origin": {c.base}}
	if c.key != "" {
		header.Set("Authorization", "Bearer "+c.key)
	}
	conn, err := c.dial(c.base+"/api/v1/streams/"+verb+"?args="+url.QueryEscape(args)+more, header)
	if err != nil {
		c.t.Fatal(err)
	}
	return conn
}

// until reads a socket, its close frame too, until it has said something.
func until(t *testing.T, conn *websocket.Conn, part string) (said string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for !strings.Contains(said, part) {
		_, message, err := conn.Read(ctx)
		said += string(message)
		if err != nil {
			said += err.Error()
			if !strings.Contains(said, part) {
				t.Fatalf("the socket ended without %q: %s", part, said)
			}
		}
	}
	return said
}

// follow opens the event stream. The function reads it until it has said something.
func (c caller) follow() func(part string) string {
	r, err := c.begin("GET", "/api/v1/events", "") //nolint:bodyclose // It ends with the test.
	if err != nil || r.Header.Get("Content-Type") != "text/event-stream" {
		c.t.Fatalf("%v, %v", r, err)
	}
	lines := bufio.NewScanner(r.Body)
	return func(part string) (said string) {
		c.t.Helper()
		for !strings.Contains(said, part) {
			if !lines.Scan() {
				c.t.Fatalf("the events ended without %q: %s", part, said)
			}
			said += lines.Text() + "\n"
		}
		return said
	}
}

// restart kills the bed's daemon, and has a command start the next.
func restart(t *testing.T, b *testbed.Bed) {
	pid := b.DaemonPID()
	if pid == 0 {
		t.Fatal("no daemon runs")
	}
	syscall.Kill(pid, syscall.SIGKILL)
	testbed.Soon(t, "the daemon's end", func() bool { return b.DaemonPID() != pid })
	b.Must("ls")
}
