//go:build unix

package engine

import (
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// fakeHost is a folder that stands for a host. Nothing outside it is looked at.
type fakeHost struct {
	Host
	t   *testing.T
	env map[string]string
}

func newHost(t *testing.T, system string) fakeHost {
	root, err := os.MkdirTemp("/tmp", "h") // A socket's path must be short.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(root) })
	env := map[string]string{"XDG_RUNTIME_DIR": root + "/xdg", "TMPDIR": root + "/T", "ProgramFiles": root + "/Program Files", "LOCALAPPDATA": root + "/Local"}
	return fakeHost{Host{OS: system, Root: root, Home: root + "/me", Getenv: func(name string) string { return env[name] }}, t, env}
}

func (h fakeHost) write(name, text string) string {
	path := filepath.Join(h.Root, name)
	os.MkdirAll(filepath.Dir(path), 0o755)
	os.WriteFile(path, []byte(text), 0o755)
	return path
}

const modern = `{"Version":"29.0.0","ApiVersion":"1.52","MinAPIVersion":"1.44","Os":"linux","Arch":"arm64"}`

// serve plays an engine that answers any request with its version, and returns its address.
func (h fakeHost) serve(name, version string) string {
	path := h.write(name, "")
	os.Remove(path)
	l, err := net.Listen("unix", path)
	if err != nil {
		h.t.Error(err)
		return ""
	}
	h.t.Cleanup(func() { l.Close() })
	go http.Serve(l, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/version" && !strings.HasPrefix(r.URL.Path, "/v1.44/") {
			http.Error(w, `{"message":"client version is too old"}`, http.StatusBadRequest)
		}
		fmt.Fprint(w, version)
	}))
	return "unix://" + path
}

func (h fakeHost) context(name, address string) {
	h.write(fmt.Sprintf("me/.docker/contexts/meta/%x/meta.json", sha256.Sum256([]byte(name))), `{"Endpoints":{"docker":{"Host":"`+address+`"}}}`)
}

// finds wants an engine's address, or else a part of the error.
func finds(t *testing.T, s Search, want string) {
	t.Helper()
	c, err := s.Find(t.Context())
	if err == nil {
		err = c.Do(t.Context(), "GET /info", nil, nil)
	}
	if err == nil && c.Address != want || err != nil && (strings.HasPrefix(want, "unix:") || !strings.Contains(err.Error(), want)) {
		t.Errorf("got %+v (%v), want %s", c, err, want)
	}
}

func TestEachProductsSocketIsFound(t *testing.T) {
	for system, sockets := range map[string][]string{
		"darwin": {"me/.docker/run/docker.sock", "me/.orbstack/run/docker.sock", "me/.colima/default/docker.sock",
			"me/.config/colima/default/docker.sock", "T/podman/podman-machine-default-api.sock"},
		"linux": {"var/run/docker.sock", "xdg/docker.sock", "me/.docker/desktop/docker.sock", "xdg/podman/podman.sock", "run/podman/podman.sock"},
	} {
		for _, socket := range sockets {
			h := newHost(t, system)
			h.write(sockets[0], "") // What a stopped engine leaves.
			finds(t, Search{Host: h.Host}, h.serve(socket, modern))
		}
	}
}

func TestWhatIsAskedForComesFirst(t *testing.T) {
	h := newHost(t, "darwin")
	s := Search{Host: h.Host}
	usual := h.serve("me/.docker/run/docker.sock", modern)
	h.context("server", "ssh://server")
	h.write("me/.docker/config.json", `{"currentContext":"server"}`)
	finds(t, s, usual)

	current := h.serve("current", modern)
	h.context("mine", current)
	h.write("me/.docker/config.json", "\uFEFF{\r\n\"currentContext\": \"mine\"\r\n}")
	finds(t, s, current)

	s.Held = "unix://" + h.Root + "/held"
	finds(t, s, "no engine answers at "+s.Held)
	finds(t, s, h.serve("held", modern))

	for name, want := range map[string]string{"mine": current, "server": "ssh -L", "typo": `"typo" cannot be read`} {
		h.env["DOCKER_CONTEXT"] = name
		finds(t, s, want)
	}
	for address, want := range map[string]string{
		" " + usual + " ":           usual,
		"unix://" + h.Root + "/off": "no engine answers",
		h.Root + "/bare":            "starts with unix://",
		h.serve("old", `{"Version":"19.03","ApiVersion":"1.40","Os":"linux"}`): "upgrade",
		h.serve("win", `{"ApiVersion":"1.44","Os":"windows"}`):                 "Linux containers",
	} {
		h.env["DOCKER_HOST"] = address
		finds(t, s, want)
	}
}

func TestWithNoEngineItSaysWhatToDo(t *testing.T) {
	finds(t, Search{Host: newHost(t, "darwin").Host}, "install Docker Desktop, OrbStack, Colima")
	h := newHost(t, "linux")
	h.write("usr/bin/dockerd", "")
	finds(t, Search{Host: h.Host}, "sudo systemctl start docker")
}

func TestAStoppedEngineIsStarted(t *testing.T) {
	for _, c := range []struct{ installed, starter, socket, args string }{
		{"Applications/OrbStack.app/x", "usr/bin/open", "me/.orbstack/run/docker.sock", "-g -a ROOT/Applications/OrbStack.app"},
		{"opt/homebrew/bin/colima", "opt/homebrew/bin/colima", "me/.colima/default/docker.sock", "start"},
		{"opt/podman/bin/podman", "opt/podman/bin/podman", "T/podman/podman-machine-default-api.sock", "machine start"},
	} {
		h := newHost(t, "darwin")
		setup := Setup{Search: Search{Host: h.Host}, Folder: h.Root + "/state"}
		h.write(c.installed, "")
		h.write(c.starter, "#!/bin/sh\necho no virtual machine; exit 3")
		if _, err := setup.Ensure(t.Context(), func(string) {}); err == nil || !strings.Contains(err.Error(), "did not start: no virtual machine (exit status 3)") {
			t.Errorf("%s: %v", c.starter, err)
		}

		h.write(c.starter, "#!/bin/sh\nprintf %s \"$*\" >"+h.Root+"/args")
		args := make(chan string, 1)
		go func() {
			for ; t.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
				if text, _ := os.ReadFile(h.Root + "/args"); len(text) > 0 {
					h.serve(c.socket, modern)
					args <- strings.ReplaceAll(string(text), h.Root, "ROOT")
					return
				}
			}
		}()
		if _, err := setup.Ensure(t.Context(), func(string) {}); err != nil {
			t.Fatal(err)
		}
		if got := <-args; got != c.args {
			t.Errorf("%s was run with %q, want %q", c.starter, got, c.args)
		}
	}
}

func TestWindowsInstallsDockerDesktopOnce(t *testing.T) {
	h := newHost(t, "windows")
	setup := Setup{Search: Search{Host: h.Host}, Folder: h.Root + "/state"}
	winget := func(script string) {
		h.write("Local/Microsoft/WindowsApps/winget.exe", "#!/bin/sh\ncd "+h.Root+"; echo \"$*\" >>runs\n"+script)
	}
	var stages []string
	ensure := func(wantRuns int, want string) {
		t.Helper()
		_, err := setup.Ensure(t.Context(), func(stage string) {
			stages = append(stages, stage)
			if stage == "starting Docker Desktop" {
				h.serve("pipe", modern)
			}
		})
		runs, _ := os.ReadFile(h.Root + "/runs")
		if !strings.Contains(fmt.Sprint(err), want) || strings.Count(string(runs), "Docker.DockerDesktop") != wantRuns {
			t.Fatalf("got %v after the runs %q; want %q after %d", err, runs, want, wantRuns)
		}
	}
	winget("echo The disk is full; exit 9")
	ensure(0, "winget install")
	setup.Install = true
	ensure(1, "The disk is full")
	ensure(1, "The disk is full")
	if !action.Is(setup.Spent(), action.NotReady) || setup.Forget() != nil {
		t.Error("the failure was not noted")
	}

	// A named pipe cannot be had here, so the engine comes up at a context's address.
	h.context("desktop-linux", "unix://"+h.Root+"/pipe")
	h.write("me/.docker/config.json", `{"currentContext":"desktop-linux"}`)
	winget(`d="Program Files/Docker/Docker"; mkdir -p "$d"; cp /usr/bin/true "$d/Docker Desktop.exe"`)
	stages = nil
	ensure(2, "<nil>")
	ensure(2, "<nil>")
	if len(stages) != 2 || !slices.ContainsFunc(stages, func(s string) bool { return strings.HasPrefix(s, "installing Docker Desktop") }) {
		t.Errorf("the stages were %q", stages)
	}
}
