package fly

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httputil"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

type fakeConfig struct {
	Image    string            `json:"image"`
	Env      map[string]string `json:"env"`
	Guest    size              `json:"guest"`
	Init     struct{ Exec []string }
	DNS      struct{ Hostname string }
	Rootfs   struct{ Persist string }
	Services []struct {
		InternalPort int `json:"internal_port"`
		Ports        []struct {
			Port     int
			Handlers []string
		}
	}
}

type fakeMachine struct {
	ID     string     `json:"id"`
	Name   string     `json:"name"`
	State  string     `json:"state"`
	Region string     `json:"region"`
	Config fakeConfig `json:"config"`

	app, dir string
}

// runOn gives the fake a host for its Machines, and clears that of them at the end.
func (f *fake) runOn(host backend.Backend, image string) {
	f.host, f.image = host, image
	f.t.Cleanup(func() {
		f.with(func() {
			for id := range f.machines {
				must(f.t, host.Destroy(context.Background(), id))
			}
		})
	})
}

func (f *fake) list(r *http.Request) (int, any) {
	all := []*fakeMachine{}
	for _, m := range f.machines {
		if m.app == r.PathValue("app") {
			all = append(all, m)
		}
	}
	return 200, all
}

func (f *fake) invalid(c fakeConfig) string {
	switch g := c.Guest; {
	case f.images[c.Image] == "":
		return "failed to get manifest " + c.Image
	case g.MemoryMB%256 != 0 || g.CPUKind == "shared" && (g.MemoryMB < 256*g.CPUs || g.MemoryMB > 2048*g.CPUs):
		return fmt.Sprint("invalid config.guest.memory_mb in ", c)
	}
	return ""
}

func (f *fake) create(r *http.Request) (int, any) {
	m := &fakeMachine{app: r.PathValue("app"), dir: f.sharedDir()}
	if err := json.NewDecoder(r.Body).Decode(m); err != nil || f.invalid(m.Config) != "" {
		return problem(400, err, f.invalid(m.Config))
	}
	m.ID, m.State = fmt.Sprintf("%012x", rand.Uint64()>>16), "created"
	f.machines[m.ID] = m
	go f.with(func() { f.boot(m) })
	return 200, m
}

// aside does slow work without the fake's lock.
func (f *fake) aside(work func(context.Context) error) error {
	f.mu.Unlock()
	defer f.mu.Lock()
	return work(context.Background())
}

func (f *fake) boot(m *fakeMachine) (int, any) {
	c := m.Config
	text, _ := json.Marshal(c)
	spec := backend.Spec{
		ID:           m.ID,
		Name:         cmp.Or(c.DNS.Hostname, m.ID),
		Template:     "headless",
		Image:        f.image,
		CPUs:         float64(c.Guest.CPUs),
		MemoryBytes:  int64(c.Guest.MemoryMB) << 20,
		MaxProcesses: 2048,
		Mounts:       []backend.Mount{{Host: f.images[c.Image], Target: path.Dir(imageAgent)}, {Host: m.dir, Target: path.Dir(machineFile)}},
	}
	m.State = "starting"
	err := f.aside(func(ctx context.Context) (err error) {
		if c.Rootfs.Persist != "always" {
			err = f.host.Destroy(ctx, m.ID)
		}
		if err = cmp.Or(err, os.WriteFile(filepath.Join(m.dir, path.Base(machineFile)), text, 0o644), f.host.Create(ctx, spec)); err == nil {
			err = f.host.Start(ctx, spec)
		}
		return err
	})
	m.State = "started"
	if err != nil {
		m.State = "stopped"
		return problem(400, err)
	}
	return 200, object{"previous_state": "stopped"}
}

func (f *fake) start(r *http.Request) (int, any) {
	m := f.machines[r.PathValue("id")]
	if m.State != "stopped" {
		return problem(412, "unable to start machine from current state: ", m.State)
	}
	return f.boot(m)
}

func (f *fake) halt(m *fakeMachine) {
	m.State = "stopping"
	if err := f.aside(func(ctx context.Context) error { return f.host.Stop(ctx, m.ID) }); err != nil {
		f.t.Error(err)
	}
	m.State = "stopped"
}

func (f *fake) stop(r *http.Request) (int, any) {
	m := f.machines[r.PathValue("id")]
	m.State = "stopping"
	go f.with(func() { f.halt(m) })
	return 200, object{"ok": true}
}

func (f *fake) update(r *http.Request) (int, any) {
	var want fakeMachine
	if err := json.NewDecoder(r.Body).Decode(&want); err != nil || f.invalid(want.Config) != "" {
		return problem(400, err, f.invalid(want.Config))
	}
	m := f.machines[r.PathValue("id")]
	m.Config = want.Config
	if m.State == "started" {
		f.halt(m)
		f.boot(m)
	}
	return 200, m
}

func (f *fake) destroy(r *http.Request) (int, any) {
	m := f.machines[r.PathValue("id")]
	if m.State != "stopped" && r.FormValue("force") != "true" {
		return problem(412, "unable to destroy machine, not currently stopped")
	}
	if err := f.aside(func(ctx context.Context) error { return f.host.Destroy(ctx, m.ID) }); err != nil {
		return problem(500, err)
	}
	delete(f.machines, m.ID)
	return 200, object{"ok": true}
}

// proxy routes as a shared address does: only HTTP on 443, and only for an app that has addresses.
func (f *fake) proxy(w http.ResponseWriter, r *http.Request) {
	id, routed := r.Header.Get("Fly-Force-Instance-Id"), false
	f.with(func() {
		if m := f.machines[id]; m != nil && m.State == "started" && len(f.apps[m.app].ips) > 0 {
			port := m.Config.Services[0].Ports[0]
			routed = port.Port == 443 && slices.Equal(port.Handlers, []string{"tls", "http"})
		}
	})
	if !routed {
		http.Error(w, "no known healthy instances", http.StatusServiceUnavailable)
		return
	}
	(&httputil.ReverseProxy{
		ErrorLog: log.New(io.Discard, "", 0),
		Rewrite: func(p *httputil.ProxyRequest) {
			p.Out.URL.Scheme, p.Out.URL.Host, p.Out.URL.Path = "http", "machine", strings.TrimPrefix(r.URL.Path, "/edge")
		},
		Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return f.host.Dial(ctx, id) }},
	}).ServeHTTP(w, r)
}
