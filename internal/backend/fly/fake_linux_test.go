package fly

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const fakeToken = "fm2_sesame,fm2_discharge"

// fake is Fly as its documents and flyctl's source describe it: the Machines API, flyctl and its releases, and the proxy.
type fake struct {
	*httptest.Server
	t *testing.T
	// host runs the Machines, from its image.
	host  backend.Backend
	image string

	mu       sync.Mutex
	loggedIn bool
	// login is the only token that is still valid.
	login    string
	orgs     map[string]string
	apps     map[string]*fakeApp
	images   map[string]string
	machines map[string]*fakeMachine
	buckets  map[string]*bucket
	// calls holds each request of the API and command of flyctl, and throttled counts those over the limit.
	calls     []string
	throttled int
	// hitch, if set, may answer a request of the API in its place.
	hitch func(w http.ResponseWriter, r *http.Request) bool
}

type fakeApp struct {
	Name, Network string
	Org           string `json:"org_slug"`
	ips           []object
}

type bucket struct {
	spent float64
	at    time.Time
}

func newFake(t *testing.T) *fake {
	f := &fake{t: t, loggedIn: true, login: fakeToken, orgs: map[string]string{"acme": "Acme", "personal": "Ann"}, apps: map[string]*fakeApp{},
		images: map[string]string{}, machines: map[string]*fakeMachine{}, buckets: map[string]*bucket{}}
	routes := http.NewServeMux()
	for pattern, handle := range map[string]func(*http.Request) (int, any){
		"GET /apps": func(*http.Request) (int, any) { return 200, object{"apps": nil} }, "POST /apps": f.makeApp,
		"GET /apps/{app}":                 func(r *http.Request) (int, any) { return 200, f.apps[r.PathValue("app")] },
		"GET /apps/{app}/ip_assignments":  func(r *http.Request) (int, any) { return 200, object{"ips": f.apps[r.PathValue("app")].ips} },
		"POST /apps/{app}/ip_assignments": f.assign,
		"GET /apps/{app}/machines":        f.list, "POST /apps/{app}/machines": f.create,
		"GET /apps/{app}/machines/{id}":  func(r *http.Request) (int, any) { return 200, f.machines[r.PathValue("id")] },
		"POST /apps/{app}/machines/{id}": f.update, "DELETE /apps/{app}/machines/{id}": f.destroy,
		"POST /apps/{app}/machines/{id}/start": f.start, "POST /apps/{app}/machines/{id}/stop": f.stop,
	} {
		routes.HandleFunc(strings.Replace(pattern, " ", " /v1", 1), f.api(handle))
	}
	routes.HandleFunc("POST /flyctl", f.flyctl)
	routes.HandleFunc("GET /app/flyctl_releases/Linux/{arch}/latest", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, f.URL, "/flyctl.tar.gz") })
	routes.HandleFunc("GET /flyctl.tar.gz", f.release)
	routes.HandleFunc("/edge/", f.proxy)
	f.Server = httptest.NewServer(routes)
	t.Cleanup(f.Close)
	return f
}

// env points everything at the fake, and hides any flyctl of the host's.
func (f *fake) env() []string {
	return []string{"FLY_FLAPS_BASE_URL=" + f.URL, "FLY_API_BASE_URL=" + f.URL, "FLYCTL_INSTALL=" + f.t.TempDir(), "PATH=" + f.t.TempDir()}
}

func (f *fake) options() Options {
	o := Options{HostOptions: backend.HostOptions{Home: f.t.TempDir()}, Config: defaults, Env: f.env()}
	o.Agent, _ = os.Executable()
	o.Edge = f.URL + "/edge"
	return o
}

func (f *fake) with(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
}

func (f *fake) count(prefix string) (n int) {
	f.with(func() {
		n = len(slices.DeleteFunc(slices.Clone(f.calls), func(c string) bool { return !strings.HasPrefix(c, prefix) }))
	})
	return n
}

func problem(status int, text ...any) (int, any) { return status, object{"error": fmt.Sprint(text...)} }

func (f *fake) api(handle func(*http.Request) (int, any)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		route, app, id := r.Method+" "+r.URL.Path, r.PathValue("app"), r.PathValue("id")
		f.calls = append(f.calls, route)
		if f.hitch != nil && f.hitch(w, r) {
			return
		}
		var status int
		var body any
		switch {
		case r.Header.Get("Authorization") != "FlyV1 "+f.login:
			status, body = problem(401, "unauthorized: ", r.Header.Get("Authorization"))
		case !f.admit(route, r.Method == http.MethodGet && id != ""):
			f.throttled++
			w.Header().Set("Retry-After", "1")
			status, body = problem(429, "rate limit exceeded")
		case app != "" && f.apps[app] == nil, id != "" && (f.machines[id] == nil || f.machines[id].app != app):
			status, body = problem(404, "not found")
		default:
			status, body = handle(r)
		}
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body)
	}
}

func (f *fake) admit(route string, readsMachine bool) bool {
	rate, burst, b := 1.0, 3.0, cmp.Or(f.buckets[route], &bucket{})
	f.buckets[route] = b
	if readsMachine {
		rate, burst = 5, 10
	}
	// Half a request allows for the time that one takes to arrive.
	if b.spent, b.at = max(b.spent-rate*time.Since(b.at).Seconds(), 0), time.Now(); b.spent+1 > burst+0.5 {
		return false
	}
	b.spent++
	return true
}

func (f *fake) makeApp(r *http.Request) (int, any) {
	app := &fakeApp{}
	if json.NewDecoder(r.Body).Decode(app) != nil || f.orgs[app.Org] == "" || app.Name == "" || f.apps[app.Name] != nil {
		return problem(422, "the name is taken, or the organization is unknown")
	}
	f.apps[app.Name] = app
	return 201, app
}

func (f *fake) assign(r *http.Request) (int, any) {
	var want struct{ Type string }
	_ = json.NewDecoder(r.Body).Decode(&want)
	app, ip := f.apps[r.PathValue("app")], map[string]string{"shared_v4": "192.0.2.1", "v6": "2001:db8::1"}[want.Type]
	if ip == "" {
		return problem(400, "that type of address costs money, or is unknown")
	}
	app.ips = append(app.ips, object{"ip": ip, "shared": want.Type == "shared_v4"})
	return 200, object{"ip": ip}
}

func (f *fake) release(w http.ResponseWriter, _ *http.Request) {
	self, _ := os.Executable()
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' flyctl %s \"$@\"\n", self, f.URL)
	packed := gzip.NewWriter(w)
	files := tar.NewWriter(packed)
	_ = files.WriteHeader(&tar.Header{Name: "flyctl", Mode: 0o755, Size: int64(len(script))})
	_, _ = files.Write([]byte(script))
	_, _ = files.Close(), packed.Close()
}

func (f *fake) flyctl(w http.ResponseWriter, r *http.Request) {
	var c command
	_ = json.NewDecoder(r.Body).Decode(&c)
	f.mu.Lock()
	defer f.mu.Unlock()
	line := strings.Join(c.Args, " ")
	f.calls = append(f.calls, "flyctl "+line)
	flag := func(name string) string { return c.Args[slices.Index(c.Args, name)+1] }
	switch {
	case !f.loggedIn && !strings.HasSuffix(c.Token, f.login):
		http.Error(w, "Error: No access token available. Please login with 'flyctl auth login'", http.StatusUnauthorized)
	case line == "auth token --json":
		_ = json.NewEncoder(w).Encode(object{"token": f.login + ",fo1_user"})
	case line == "orgs list --json":
		_ = json.NewEncoder(w).Encode(f.orgs)
	case c.Args[0] == "deploy" && strings.Contains(line, "--remote-only --build-only --push") && f.apps[flag("--app")] != nil:
		// Nothing is built: every image is the host's headless one, with the agent that the Dockerfile copies.
		dockerfile, _ := os.ReadFile(filepath.Join(c.Dir, "Dockerfile"))
		for text := range strings.Lines(string(dockerfile) + "COPY " + flag("--config") + " .") {
			if words := strings.Fields(text); len(words) > 2 && words[0] == "COPY" {
				for _, name := range words[1 : len(words)-1] {
					if _, err := os.Stat(filepath.Join(c.Dir, name)); err != nil && name[0] != '-' {
						http.Error(w, err.Error(), http.StatusBadRequest)
					}
				}
			}
		}
		dir := f.sharedDir()
		if !strings.Contains(string(dockerfile), link.AgentPath) || !strings.Contains(flag("--build-arg"), "debian") || f.copyAgent(c.Dir, dir) != nil {
			http.Error(w, "Error: failed to fetch an image or build from source, with "+c.Token, http.StatusBadRequest)
			return
		}
		f.images["registry.fly.io/"+flag("--app")+":"+flag("--image-label")] = dir
	default:
		http.Error(w, "Error: unknown command "+line, http.StatusBadRequest)
	}
}

func (f *fake) copyAgent(from, to string) error {
	agent, err := os.ReadFile(filepath.Join(from, "cubicle"))
	return cmp.Or(err, os.WriteFile(filepath.Join(to, "cubicle"), agent, 0o755))
}

// sharedDir makes a folder that guests can read.
func (f *fake) sharedDir() string {
	dir := f.t.TempDir()
	_ = os.Chmod(dir, 0o755)
	return dir
}
