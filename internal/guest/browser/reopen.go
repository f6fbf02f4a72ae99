package browser

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// serverLimit is how long a tab of the computer's own waits for its server, which may be starting too.
	serverLimit = 3 * time.Second
	// restoreLimit is how long tabs then get to load, before calls go on without them.
	restoreLimit = 5 * time.Second
)

// revisit says where a tab is opened again, if not at its present address.
type revisit struct {
	// url is the page that did not load, or that of the form whose answer the tab shows. No form is ever sent again.
	url    string
	posted bool
	// form is the page that is being left, if its request is a form's.
	form string
}

// leave notes the request for a tab's next document. A redirect makes another.
func (r *revisit) leave(from, method string) {
	r.form = ""
	if method != http.MethodGet {
		r.form = cmp.Or(r.url, from, "about:blank")
	}
}

// arrive notes the new document. unreachable is its address if it is the browser's page for an error.
func (r *revisit) arrive(unreachable string) {
	*r = revisit{url: cmp.Or(r.form, unreachable), posted: r.form != ""}
}

// Reopen starts the browser in the background, if it was open when this disk was stopped or saved.
func (b *Browser) Reopen() {
	if _, err := os.Stat(b.checkpointPath()); err != nil {
		return
	}
	b.inBackground(func(ctx context.Context) {
		if err := b.start(ctx); err != nil {
			slog.Warn("the browser's tabs were not opened again", "error", err)
		}
	})
}

// LoadFailed loads, in the background, the tabs that have not got their pages. It is for a computer that has just got its network.
func (b *Browser) LoadFailed() {
	b.mu.Lock()
	failed := slices.DeleteFunc(slices.Clone(b.tabs), func(t *tab) bool {
		return t.revisit.url == "" || t.revisit.posted || localServer(t.revisit.url) != ""
	})
	b.mu.Unlock()
	if len(failed) > 0 {
		b.inBackground(func(ctx context.Context) { b.loadAgain(ctx, failed) })
	}
}

func (b *Browser) inBackground(reopen func(context.Context)) {
	b.update(func() { b.reopening = true })
	go func() {
		defer b.update(func() { b.reopening = false })
		reopen(context.Background())
	}()
}

func (b *Browser) isReopening() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.reopening
}

// AwaitReopened returns once the work of [Browser.Reopen] and [Browser.LoadFailed] is done.
func (b *Browser) AwaitReopened(ctx context.Context) error {
	return b.await(ctx, func() bool { return !b.reopening })
}

// loadAgain sends tabs to where they are to be revisited, all at once, and waits for the current one. A site that is down shows in its tab.
func (b *Browser) loadAgain(ctx context.Context, tabs []*tab) {
	var all sync.WaitGroup
	for _, t := range tabs {
		b.mu.Lock()
		address := t.revisit.url
		b.mu.Unlock()
		all.Go(func() {
			awaitServer(ctx, localServer(address))
			ctx, cancel := context.WithTimeout(ctx, restoreLimit)
			defer cancel()
			_ = t.tell(ctx, "Page.navigate", params{"url": address}, nil)
			_ = b.await(ctx, func() bool { return !t.leaving && (!t.loading || t != b.front()) })
			t.pipe.send(t.session, "Page.resetNavigationHistory", nil, nil)
		})
	}
	all.Wait()
	b.News(true)
}

// localServer returns the host and port of an address on the loopback, or "".
func localServer(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || !isLoopback(u.Hostname()) {
		return ""
	}
	host := u.Hostname()
	if net.ParseIP(host) == nil {
		host = "localhost"
	}
	return net.JoinHostPort(host, cmp.Or(u.Port(), u.Scheme))
}

func awaitServer(ctx context.Context, server string) {
	if server == "" {
		return
	}
	poll.Within(ctx, serverLimit, 20*time.Millisecond, func() bool {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", server)
		if err == nil {
			_ = conn.Close()
		}
		return err == nil
	})
}
