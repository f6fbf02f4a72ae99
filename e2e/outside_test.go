package e2e_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// outside stands for the internet: a proxy on loopback, which leads every name to
// its own servers by port, and remembers what it was asked for.
type outside struct {
	proxy, web *httptest.Server
	// streaming hears of each request for /stream, which never ends.
	streaming chan struct{}

	mu    sync.Mutex
	asked []string
}

func newOutside(t *testing.T) *outside {
	o := &outside{streaming: make(chan struct{}, 8)}
	mux := http.NewServeMux()
	mux.Handle("/files/", http.StripPrefix("/files", http.FileServer(http.Dir(repositories(t)))))
	mux.HandleFunc("/stream", func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		o.streaming <- struct{}{}
		<-r.Context().Done()
	})
	mux.HandleFunc("/page", func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, `<html><script>document.write("online: " + navigator.onLine)</script><script src="http://tracker.test/t.js"></script>`)
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "hello from %s%s\n", r.Host, body)
	})
	o.web = httptest.NewServer(mux)
	secure := httptest.NewTLSServer(mux)
	o.proxy = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		o.mu.Lock()
		o.asked = append(o.asked, r.Host)
		o.mu.Unlock()
		conn, _, _ := w.(http.Hijacker).Hijack()
		defer conn.Close()
		io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
		switch _, port, _ := net.SplitHostPort(r.Host); port {
		case "22":
			io.WriteString(conn, "SSH-2.0-Fixture\r\n")
			conn.Read(make([]byte, 100))
		case "7":
			n, _ := io.Copy(io.Discard, conn)
			fmt.Fprintf(conn, "%d bytes for %s", n, r.Host)
		case "443":
			relay(conn, secure)
		default:
			relay(conn, o.web)
		}
	}))
	t.Cleanup(func() {
		for _, server := range []*httptest.Server{o.proxy, o.web, secure} {
			server.CloseClientConnections()
			server.Close()
		}
	})
	return o
}

func relay(conn net.Conn, to *httptest.Server) {
	server, err := net.Dial("tcp", to.Listener.Addr().String())
	if err != nil {
		return
	}
	go func() {
		io.Copy(server, conn)
		server.Close()
	}()
	io.Copy(conn, server)
}

// env makes a daemon send everything to the proxy.
func (o *outside) env() (env []string) {
	for _, name := range []string{"http_proxy", "https_proxy", "all_proxy"} {
		env = append(env, name+"="+o.proxy.URL, strings.ToUpper(name)+"="+o.proxy.URL)
	}
	return append(env, "no_proxy=", "NO_PROXY=")
}

func (o *outside) wasAsked(host string) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return strings.Contains(strings.Join(o.asked, " "), host)
}

// repositories makes a folder with a git repository and an apt one.
func repositories(t *testing.T) string {
	dir := t.TempDir()
	const control = "Package: fixture\nVersion: 1\nArchitecture: all\nMaintainer: T <t@a.test>\nDescription: fixture\n"
	script := exec.Command("sh", "-ec", `
		mkdir -p p/DEBIAN p/opt; printf %s "$0" >p/DEBIAN/control; echo packaged >p/opt/fixture; chmod -R 755 p; dpkg-deb -Zgzip --root-owner-group -b p fixture.deb
		git init -q w; echo committed >w/file; git -C w add .; git -C w -c user.name=T -c user.email=t@a.test commit -qm one
		git clone -q --bare w repo.git; git -C repo.git update-server-info`, control)
	script.Dir = dir
	if out, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	deb, _ := os.ReadFile(filepath.Join(dir, "fixture.deb"))
	index := fmt.Appendf(nil, "%sFilename: ./fixture.deb\nSize: %d\nSHA256: %x\n", control, len(deb), sha256.Sum256(deb))
	if err := os.WriteFile(filepath.Join(dir, "Packages"), index, 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}
