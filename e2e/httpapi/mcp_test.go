//go:build linux

package httpapi_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// fullDuplex keeps an early answer from closing the request's body under a proxy, which would then drop the rest of that answer.
func fullDuplex(proxy http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.NewResponseController(w).EnableFullDuplex()
		proxy.ServeHTTP(w, r)
	})
}

// keyed returns the address of a relay that adds a caller's key, since the conformance suite sends none. It leaves Host and Origin alone.
func (c caller) keyed() string {
	to, _ := url.Parse(c.base)
	relay := httptest.NewServer(fullDuplex(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(to)
		r.Out.Host = r.In.Host
		r.Out.Header.Set("Authorization", "Bearer "+c.key)
	}, ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }}))
	c.t.Cleanup(relay.Close)
	return relay.URL
}

// The suite's other scenarios call its own fixture tools and prompts, or need what Cubicle does not offer.
func TestMCPConformance(t *testing.T) {
	b := bare(t)
	suite := testbed.NodeProgram(t, "conformance")
	node := testbed.RecentNode(t)
	address := withToken(t, b, "suite").keyed() + "/mcp"
	scenarios := []string{
		"server-initialize", "ping", "tools-list", "resources-list", "logging-set-level",
		"dns-rebinding-protection", "server-sse-multiple-streams",
	}
	for _, scenario := range scenarios {
		run := exec.CommandContext(t.Context(), node, suite, "server", "--url", address, "--scenario", scenario)
		run.Dir = t.TempDir()
		out, err := run.CombinedOutput()
		if err != nil || !strings.Contains(string(out), "0 failed, 0 warnings") || strings.Contains(string(out), "Passed: 0/") {
			t.Errorf("%s: %v\n%s", scenario, err, out)
		}
	}
}

func overMCP(t *testing.T, b *testbed.Bed) {
	c := withToken(t, b, "agent", "--scope", "operator")
	connect := func(query, version string) *testbed.Client {
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).
			Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: c.keyed() + "/mcp" + query}, &mcp.ClientSessionOptions{ProtocolVersion: version})
		if err != nil || session.InitializeResult().ProtocolVersion != version {
			t.Fatalf("%s: %v", version, err)
		}
		t.Cleanup(func() { session.Close() })
		return (&testbed.Client{Session: session}).With(t)
	}
	for _, version := range []string{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"} {
		agent := connect("", version)
		agent.Must("write_file", testbed.Args{"path": "version", "content": version})
		testbed.Has(t, b.Sh("cat version"), version)
		// Only the operator may do this, and the token's scope does not help.
		testbed.Has(t, agent.Call("computer", testbed.Args{"action": "launch", "computer": "x", "folders": []string{t.TempDir() + ":/mnt"}}).Text,
			"permission_denied")
		if version < "2025-11-25" {
			continue
		}
		ctx, cancel := context.WithCancel(t.Context())
		go agent.Try(ctx, "exec", testbed.Args{"command": "sleep 600"})
		outcome := func(want string) func() bool {
			return func() bool { return strings.Contains(b.Must("journal", "--limit", "1"), want) }
		}
		testbed.Soon(t, "the call's start", outcome("started"))
		cancel()
		testbed.Soon(t, "the cancelled call's end", outcome("cancelled"))
	}
	testbed.Has(t, b.Must("journal"), "token:agent")
	tools, err := connect("?tools=Capsulate", "2026-07-28").Session.ListTools(t.Context(), nil)
	if err != nil || !strings.HasPrefix(tools.Tools[0].Name, "capsulate_") {
		t.Errorf("%v, %v", tools, err)
	}
	c.want(400, "capsulate", "POST", "/mcp?tools=nope", "")

	json := []string{"Content-Type", "application/json", "Accept", "application/json, text/event-stream", "Mcp-Session-Id", connect("", "2025-11-25").Session.ID()}
	const ping = `{"jsonrpc":"2.0","id":99,"method":"ping"}`
	c.want(200, `"result"`, "POST", "/mcp", ping, json...)
	withToken(t, b, "other").want(404, "", "POST", "/mcp", ping, json...)
}
