package httpapi

import (
	"context"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// Who gets into each route is stated here, not derived from the table, so that a new or a widened route shows.
const (
	everyone = "foreign-link foreign-nobody foreign-session foreign-token limited link nobody revoked session session-key share ticket token"
	console  = "foreign-link limited link session token"
	tokens   = "limited token"
)

var admitted = map[string]string{
	"GET /{$}":                                    everyone,
	"GET /c/":                                     everyone,
	"GET /assets/":                                everyone,
	"GET /assets/human/{file...}":                 everyone,
	"GET /healthz":                                everyone,
	"OPTIONS /api/v1/":                            everyone,
	"POST /api/v1/session":                        "limited link nobody revoked session session-key share ticket token",
	"GET /api/v1/session":                         console,
	"DELETE /api/v1/session":                      console,
	"POST /api/v1/verbs/{verb}":                   console,
	"GET /api/v1/streams/{verb}":                  console,
	"GET /api/v1/events":                          console,
	"GET /api/v1/computers/{computer}/files":      console,
	"PUT /api/v1/computers/{computer}/files":      console,
	"GET /api/v1/openapi.json":                    console,
	"GET /api/v1/computers/{computer}/trajectory": console,
	"GET /metrics":                                "session token",
	"/mcp":                                        "limited token",
	"GET /s/{key}/{rest...}":                      "share",
	"GET /api/v1/tools":                           tokens,
	"POST /api/v1/tools/{tool}":                   tokens,
	"POST /api/v1/adapters/anthropic/tool":        tokens,
	"POST /api/v1/adapters/anthropic/run":         tokens,
	"POST /api/v1/adapters/openai/tool":           tokens,
	"POST /api/v1/adapters/openai/run":            tokens,
}

func requestFor(pattern, key string) *http.Request {
	method, path, found := strings.Cut(pattern, " ")
	if !found {
		method, path = http.MethodPost, pattern
	}
	path = regexp.MustCompile(`\{.*?\}`).ReplaceAllString(strings.NewReplacer("{$}", "", "{key}", key+"%20").Replace(path), "x")
	ctx := context.WithValue(context.Background(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 7070})
	return httptest.NewRequestWithContext(ctx, method, "http://127.0.0.1:7070"+path, nil)
}

func TestNoRouteLacksAPermission(t *testing.T) {
	ring := access.Open(t.Context(), t.TempDir())
	defer ring.Close()
	s := New(Options{Keys: ring})
	s.site.Store(newSite(settings{}, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 7070}, nil))
	keys := map[string]string{"nobody": ""}
	for name, terms := range map[string]action.Credential{
		"token": {Kind: access.Token, Scope: "use"}, "limited": {Kind: access.Token, Scope: "use", Computers: []string{"a"}},
		"revoked": {Kind: access.Token, Scope: "operator"}, "ticket": {Kind: access.Ticket, Scope: "operator"},
		"link": {Kind: access.Link, Scope: "work", Computers: []string{"a"}}, "share": {Kind: access.Share, Scope: "file", Computers: []string{"a"}},
	} {
		terms.Name = name
		_, keys[name], _ = ring.Issue(t.Context(), access.Credential{Credential: terms})
	}
	ring.Revoke(t.Context(), func(c *access.Credential) bool { return c.Name == "revoked" })
	session, cookie, _ := ring.Swap(t.Context(), keys["token"], "127.0.0.1", nil)
	keys["session"], keys["session-key"] = cookie, cookie

	routes := append(s.routes(), route{pattern: "GET /forgotten"})
	if len(routes) != len(admitted)+1 {
		t.Errorf("there are %d routes, and %d are stated here", len(routes)-1, len(admitted))
	}
	for _, route := range routes {
		var got []string
		for who := range strings.FieldsSeq(everyone) {
			name, foreign := strings.CutPrefix(who, "foreign-")
			r := requestFor(route.pattern, keys[name])
			if name == "session" {
				r.AddCookie(&http.Cookie{Name: cookiePrefix + session.ID, Value: cookie})
			} else if keys[name] != "" {
				r.Header.Set("Authorization", "Bearer "+keys[name])
			}
			if foreign {
				r.Header.Set("Origin", "http://127.0.0.1:3000")
			}
			route.serve = func(http.ResponseWriter, *request) error { got = append(got, who); return nil }
			mux := http.NewServeMux()
			mux.Handle(route.pattern, s.guard(route))
			mux.ServeHTTP(httptest.NewRecorder(), r)
		}
		if strings.Join(got, " ") != admitted[route.pattern] {
			t.Errorf("%s admits %v, want %q", route.pattern, got, admitted[route.pattern])
		}
		r, w := requestFor(route.pattern, keys["share"]), httptest.NewRecorder()
		r.Host = "rebound.test:7070"
		r.Header.Set("Authorization", "Bearer "+keys["token"])
		s.handler.ServeHTTP(w, r)
		if w.Code != http.StatusForbidden || !strings.Contains(w.Body.String(), "host name") {
			t.Errorf("%s answers to a strange host with %d %s", route.pattern, w.Code, w.Body)
		}
	}
}

func TestOpenAPIHasEveryRouteOfTheAPI(t *testing.T) {
	paths := OpenAPI("1")["paths"].(object)
	for pattern := range maps.Keys(admitted) {
		method, path, _ := strings.Cut(pattern, " ")
		if !strings.HasPrefix(path, "/api/") || method == "OPTIONS" || strings.Contains(path, "{verb}") || strings.HasSuffix(path, ".json") {
			continue
		}
		if item, _ := paths[path].(object); item[strings.ToLower(method)] == nil {
			t.Errorf("%s is not described", pattern)
		}
	}
	for _, verb := range action.Verbs {
		if (paths["/api/v1/verbs/"+verb.Name] != nil) == verb.Streams || (paths["/api/v1/streams/"+verb.Name] != nil) != verb.Streams {
			t.Errorf("%s is not described, or in the wrong place", verb.Name)
		}
	}
}

func TestWhichHostsAreOurs(t *testing.T) {
	at := newSite(settings{Listen: "0.0.0.0:7070", PublicURL: "https://cubicle.test"}, &net.TCPAddr{IP: net.IPv4zero, Port: 7070}, nil)
	for local, ours := range map[string][]string{
		"127.0.0.1": {"Cubicle.TEST", "localhost:9", "127.0.0.1:7070", "[::1]:7070"},
		"192.0.2.7": {"Cubicle.TEST", "192.0.2.7:7070"},
	} {
		hosts := []string{
			"Cubicle.TEST", "localhost:9", "127.0.0.1:7070", "[::1]:7070", "192.0.2.7:7070",
			"192.0.2.8", "", "cubicle.test.other.test", "localhost.test",
		}
		for _, host := range hosts {
			r := (&http.Request{Host: host}).WithContext(context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP(local)}))
			if got := at.answersTo(r); got != slices.Contains(ours, host) {
				t.Errorf("at %s, %q gave %v", local, host, got)
			}
		}
	}
}

func TestPublicURLsAsPeopleTypeThem(t *testing.T) {
	for given, want := range map[string]string{
		" HTTPS://Cubicle.Test:443/\r\n": "https://cubicle.test", //nolint:gocritic // The spaces are the case.
		"http://[::1]:8080":              "http://[::1]:8080",
		"https://a.test:80":              "https://a.test:80",
		"cubicle.test":                   "not a URL",
		"https://a.test/cubicle":         "host name of its own",
		"https://u:p@a.test":             "more than",
		"https://a.test;x":               "not a URL",
	} {
		got, err := settings{}.amended(&action.ServeRequest{PublicURL: &given})
		if got.PublicURL != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gave %q, %v; want %s", given, got.PublicURL, err, want)
		}
	}
}

// onePipe is a listener with one connection, in memory, so that time can be faked.
type onePipe chan net.Conn

func (l onePipe) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (onePipe) Close() error   { return nil }
func (onePipe) Addr() net.Addr { return &net.TCPAddr{} }

func TestOnlyAStalledClientIsDropped(t *testing.T) {
	for name, c := range map[string]struct {
		sent  string
		reads bool
		want  time.Duration
	}{
		"a body that stops":      {"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf", true, stallTime},
		"a reader that stops":    {"GET / HTTP/1.1\r\nHost: a\r\n\r\n", false, time.Hour + stallTime},
		"a call that takes long": {"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\n\r\nhalf", true, time.Hour},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, conn := net.Pipe()
			defer client.Close()
			socket, ended, began := make(onePipe, 1), make(chan time.Duration), time.Now()
			socket <- conn
			close(socket)
			serveOn(socket, nil, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				defer func() { ended <- time.Since(began) }()
				io.ReadAll(r.Body)
				select {
				case <-time.After(time.Hour):
					w.Write(make([]byte, 1<<20))
				case <-r.Context().Done():
				}
			}))
			io.WriteString(client, c.sent)
			if c.reads {
				go io.Copy(io.Discard, client)
			}
			if got := <-ended; got != c.want {
				t.Errorf("%s ended after %v, want %v", name, got, c.want)
			}
			client.Close()
			time.Sleep(time.Minute)
		})
	}
}

func TestTheToolsDescribeTheDaemonsSystem(t *testing.T) {
	w := httptest.NewRecorder()
	err := New(Options{System: mcpserver.System{Windows: true}}).tools(w, nil)
	if text := w.Body.String(); err != nil || !strings.Contains(text, "a Windows computer") || strings.Contains(text, "a bash command") {
		t.Errorf("%v: %.500s", err, text)
	}
}
