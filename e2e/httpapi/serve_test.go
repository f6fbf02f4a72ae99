//go:build linux

package httpapi_test

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func bare(t *testing.T) *testbed.Bed {
	if testing.Short() {
		t.Skip("it builds the binary")
	}
	t.Parallel()
	return testbed.Bare(t)
}

func TestTheOwnerSignsInOnceAndOutlastsTheDaemon(t *testing.T) {
	b := bare(t)
	testbed.Has(t, b.Must("serve", "--status"), "not listening")
	link, owner := linkFrom(b, "console"), browser(t)
	if who := owner.open(link.URL); who.Role != "owner" || !link.LocalOnly || !strings.HasPrefix(link.URL, "http://127.0.0.1:") {
		t.Fatalf("%+v made %+v", link, who)
	}
	_, key, _ := strings.Cut(link.URL, "#k=")
	stranger := browser(t)
	stranger.base = owner.base
	stranger.want(401, "", "POST", "/api/v1/session", `{"key":"`+key+`"}`)
	stranger.verb(401, "cubicle console", "computer", `{"action":"list"}`)
	stranger.want(200, "ok", "GET", "/healthz", "")
	testbed.Has(t, stranger.want(200, "<script", "GET", "/c/default", "").header.Get("Content-Security-Policy"), "default-src 'self'")

	// The same browser opens a view link too, and says which it means.
	viewer := owner.open(linkFrom(b, "console", "--view").URL)
	owner.want(403, "", "POST", "/api/v1/verbs/journal?as="+viewer.ID, "")
	restart(t, b)
	owner.want(200, `"mode":"view"`, "GET", "/api/v1/session?as="+viewer.ID, "")
	owner.verb(200, "", "stop_all", "")
	owner.open(linkFrom(b, "console").URL)
	owner.want(403, "another origin", "POST", "/api/v1/verbs/resume_all", "", "Origin", "http://127.0.0.1:3000")
	owner.want(403, "another origin", "GET", "/api/v1/session", "", "Sec-Fetch-Site", "same-site")
	if _, err := owner.dial(owner.base+"/api/v1/streams/events", http.Header{"Origin": {"null"}}); err == nil {
		t.Error("a foreign page opened a socket with the owner's cookie")
	}
	testbed.Has(t, b.Must("do", "daemon", "action=status"), "stop switch is thrown")
	owner.verb(200, "", "resume_all", "")

	events := owner.stream("events", "", "")
	owner.want(204, "", "DELETE", "/api/v1/session", "")
	until(t, events, "permission_denied")
	owner.verb(401, "", "journal", "")
	testbed.Has(t, b.Must("links"), viewer.ID)
	b.Must("links", "revoke", "--all")
	owner.want(401, "", "GET", "/api/v1/session?as="+viewer.ID, "")
	restart(t, b)
	testbed.Has(t, b.Must("serve", "--status"), "not listening")
}

func TestLinksExpireAndEndWithTheirToken(t *testing.T) {
	b := bare(t)
	ann, reader := withToken(t, b, "Ann"), withToken(t, b, "reader", "--scope", "read")
	testbed.Has(t, b.Run("token", "create", "ann").Stderr, "already_exists")
	testbed.Has(t, b.Run("token", "create", "x", "--computer", "").Stderr, "empty")
	testbed.Has(t, b.Run("console", "nope", "--view").Stderr, "not_found")
	testbed.Lacks(t, b.Must("token", "list")+b.Must("--json", "journal"), ann.key)
	ann.verb(403, "only the operator", "token", `{"action":"create","name":"more"}`)
	reader.verb(403, "", "console", `{"action":"link"}`)
	reader.link(`{"action":"link","mode":"view"}`)

	// A page in a sandbox has only its link's key.
	_, key, _ := strings.Cut(ann.link(`{"action":"link"}`).URL, "#k=")
	app := ann
	app.key = key
	app.verb(403, "a control link", "console", `{"action":"link","mode":"work"}`)
	app.verb(403, "a control link", "exec", `{"command":"true"}`)
	app.verb(403, "a control link", "run_steps", `{"steps":[{"do":"exec","command":"true"}]}`)
	if r := app.want(200, `"role":"link"`, "GET", "/api/v1/session", "", "Origin", "null"); r.header.Get("Access-Control-Allow-Origin") != "*" {
		t.Errorf("no CORS: %v", r.header)
	}
	socket, err := app.dial(app.base+`/api/v1/streams/events?args={"screen_only":true}`, http.Header{"Origin": {"null"}}, "cubicle", "key."+key)
	if err != nil {
		t.Fatal(err)
	}
	events := ann.follow()
	b.Must("token", "revoke", "ann")
	until(t, socket, "permission_denied")
	events("event: failure")
	app.want(401, "", "GET", "/api/v1/session", "")

	brief := browser(t)
	who := brief.open(linkFrom(b, "console", "--view", "--ttl", "3s").URL)
	until(t, brief.stream("events", `{"screen_only":true}`, "&as="+who.ID), "expired")
}

func TestServeMovesARunningDaemon(t *testing.T) {
	b := bare(t)
	c := withToken(t, b, "ops", "--scope", "operator")
	pid, first := b.DaemonPID(), serving(b, "--status")
	inner, _ := url.Parse(first.URL)
	proxy := httptest.NewTLSServer(fullDuplex(httputil.NewSingleHostReverseProxy(inner)))
	defer proxy.Close()

	// Settings that cannot work leave things as they were.
	testbed.Has(t, b.Run("serve", "--listen", proxy.Listener.Addr().String()).Stderr, "already in use")
	testbed.Has(t, b.Run("serve", "--tls-cert", "missing.pem", "--tls-key", "missing.pem").Stderr, "missing.pem")
	c.want(200, "", "GET", "/healthz", "")

	c.want(403, "--public-url", "GET", "/healthz", "", "Host", "cubicle.test")
	c.verb(200, "https://cubicle.test/mcp", "serve", `{"action":"start","public_url":"https://Cubicle.test/"}`)
	link := linkFrom(b, "console", "--control")
	path, public := strings.CutPrefix(link.URL, "https://cubicle.test/c/default#k=")
	if !public || link.LocalOnly {
		t.Errorf("%+v", link)
	}
	mate := caller{t: t, client: proxy.Client(), base: proxy.URL}
	testbed.Has(t, mate.want(200, "control", "POST", "/api/v1/session", `{"key":"`+path+`"}`,
		"Host", "cubicle.test", "Origin", "https://cubicle.test").header.Get("Set-Cookie"),
		"Secure", "HttpOnly", "SameSite=Strict")

	pair, folder := proxy.TLS.Certificates[0], t.TempDir()
	private, _ := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	os.WriteFile(filepath.Join(folder, "cert"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]}), 0o600)
	os.WriteFile(filepath.Join(folder, "key"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600)
	secure := serving(b, "--public-url", "", "--tls-cert", filepath.Join(folder, "cert"), "--tls-key", filepath.Join(folder, "key"))
	if secure.URL != "https://"+first.Address || b.DaemonPID() != pid {
		t.Fatalf("%+v", secure)
	}
	b.Must("down")
	b.Must("ls")
	mate.base, mate.key = secure.URL, c.key
	mate.verb(200, "", "journal", "")
	until(t, mate.stream("port", "", ""), `"port\" is missing`)
	b.Must("serve", "--reset")
	c.verb(200, first.URL, "serve", `{"action":"status"}`)
}
