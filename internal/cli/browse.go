package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// browse opens the owner's link, if a person sits at a machine with a browser. If that fails, the link was printed.
func (a *app) browse(ctx context.Context, link string) {
	if a.json || !isTerminal(a.in) || !isTerminal(a.out) || os.Getenv("BROWSER") == "none" || os.Getenv("SSH_CONNECTION") != "" {
		return
	}
	switch {
	case runtime.GOOS == "darwin":
		_ = exec.CommandContext(ctx, "open", link).Run()
	case runtime.GOOS == "windows":
		_ = exec.CommandContext(ctx, "rundll32", "url.dll,FileProtocolHandler", link).Run()
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		redirectBrowser(ctx, link, func(address string) error {
			return exec.CommandContext(context.WithoutCancel(ctx), "xdg-open", address).Run()
		})
	}
}

// redirectBrowser keeps a link off the browser's command line, which every user of a Linux host can read.
// It opens an address that leads on to the link once, and only for a program of this user or of root.
func redirectBrowser(ctx context.Context, link string, open func(address string) error) {
	ctx, done := context.WithTimeout(ctx, 30*time.Second)
	defer done()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", "127.0.0.1:0")
	if err != nil {
		return
	}

	path := "/" + rand.Text()
	redirect := func(w http.ResponseWriter, r *http.Request) {
		owner := socketOwner(netip.MustParseAddrPort(r.RemoteAddr), netip.MustParseAddrPort(listener.Addr().String()))
		if r.URL.Path != path || owner != strconv.Itoa(os.Getuid()) && owner != "0" {
			http.Error(w, "This address is for another user. Open the link that Cubicle printed.", http.StatusForbidden)
			return
		}
		w.Header().Set("Location", link)
		w.Header().Set("Content-Length", "0")
		w.WriteHeader(http.StatusFound)
		_ = http.NewResponseController(w).Flush()
		done()
	}
	server := &http.Server{Handler: http.HandlerFunc(redirect), ReadHeaderTimeout: 10 * time.Second}
	defer func() { _ = server.Close() }()
	go func() { _ = server.Serve(listener) }()
	go func() {
		if open("http://"+listener.Addr().String()+path) != nil {
			done()
		}
	}()
	<-ctx.Done()
}

// socketOwner returns the id of the user who connected from one port of 127.0.0.1 to another, or "".
func socketOwner(from, to netip.AddrPort) string {
	table, _ := os.ReadFile("/proc/net/tcp")
	ends := fmt.Sprintf(" 0100007F:%04X 0100007F:%04X 01 ", from.Port(), to.Port()) // 01 is an established connection.
	for row := range strings.Lines(string(table)) {
		if from.Addr() == to.Addr() && strings.Contains(row, ends) {
			return strings.Fields(row)[7]
		}
	}
	return ""
}
