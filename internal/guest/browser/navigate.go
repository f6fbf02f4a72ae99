package browser

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
)

// loadLimit is how long a navigation waits for its page before it answers anyway.
const loadLimit = 30 * time.Second

var (
	hasScheme = regexp.MustCompile(`(?i)^([a-z][a-z0-9+.-]*://|(about|data|blob|view-source|mailto):)`)
	isPath    = regexp.MustCompile(`^([~.]|[A-Za-z]:)?/`)
	plainHTTP = regexp.MustCompile(`(?i)^(localhost|[\d.]+|\[[\da-f:]+\]|[^/:]+\.(localhost|internal))([:/]|$)`)
)

// asURL takes what a person would type into the address bar.
func asURL(text string) string {
	switch text = strings.TrimSpace(text); {
	case hasScheme.MatchString(text):
		return text
	case isPath.MatchString(filepath.ToSlash(text)):
		// A drive's path gets a third slash, and a share's has its two already.
		path := strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F").Replace(filepath.ToSlash(files.Resolve(text)))
		if strings.HasPrefix(path, "//") {
			return "file:" + path
		}
		return "file:///" + strings.TrimPrefix(path, "/")
	case plainHTTP.MatchString(text):
		return "http://" + text
	}
	return "https://" + text
}

// Open implements [desktop.Pages].
func (b *Browser) Open(ctx context.Context, url string) error {
	// Two at once would both take the blank tab.
	b.opening.Lock()
	defer b.opening.Unlock()
	if err := b.start(ctx); err != nil {
		return err
	}
	t, err := b.current()
	if err != nil {
		return err
	}
	b.mu.Lock()
	blank := t.url == "about:blank" || t.url == "chrome://newtab/" || t.url == "edge://newtab/"
	b.mu.Unlock()
	switch {
	case url == "":
		return explain(t.activate(ctx))
	case blank:
		return explain(t.navigate(ctx, url))
	}
	return explain(b.newTab(ctx, t.pipe, url))
}

func (b *Browser) newTab(ctx context.Context, p *pipe, url string) error {
	t, err := b.blankTab(ctx, p)
	if err != nil || url == "" {
		return err
	}
	return t.navigate(ctx, url)
}

func (b *Browser) blankTab(ctx context.Context, p *pipe) (t *tab, err error) {
	var created struct{ TargetID string }
	if err := p.call(ctx, "", "Target.createTarget", params{"url": "about:blank"}, &created); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	err = b.await(ctx, func() bool {
		t = b.front()
		return t != nil && t.target == created.TargetID && t.main() != nil && !t.loading
	})
	return t, err
}

// activate brings the tab to the front, and gives its page the keyboard.
func (t *tab) activate(ctx context.Context) error {
	if err := t.tell(ctx, "Page.bringToFront", nil, nil); err != nil {
		return err
	}
	// A page that cannot run its scripts does not say that it has come forward.
	shown, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	b := t.browser
	_ = b.await(shown, func() bool { return t.visible })
	b.update(func() { t.setVisible(true) })
	return nil
}

func (t *tab) navigate(ctx context.Context, url string) error {
	url = asURL(url)
	var result struct {
		ErrorText  string
		IsDownload bool
	}
	err := t.load(ctx, url, func(ctx context.Context) error { return t.tell(ctx, "Page.navigate", params{"url": url}, &result) })
	if _, refused := errors.AsType[*refusal](err); refused {
		return action.Errorf(action.Invalid, "%s is not a URL", action.Quote(action.Shorten(url, 200))).Then("give one such as https://example.com/")
	}
	if result.ErrorText == "net::ERR_INVALID_AUTH_CREDENTIALS" {
		t.browser.update(func() {
			t.browser.announce("The browser asks for a user name and a password: type the one, press Tab, and type the other with submit.")
		})
		return err
	}
	// An error status comes with a page that may say why.
	harmless := []string{"", "net::ERR_ABORTED", "net::ERR_HTTP_RESPONSE_CODE_FAILURE"}
	if err == nil && !result.IsDownload && !slices.Contains(harmless, result.ErrorText) {
		t.browser.News(true)
		next := "check the address, and that its server runs"
		if result.ErrorText == "net::ERR_CERT_AUTHORITY_INVALID" {
			next = "this computer does not trust whoever signed the site's certificate; the operator can add a private CA with the setting ca_certificates"
		}
		return action.Errorf(action.Failed, "%s did not load: %s", action.Quote(action.Shorten(url, 200)), result.ErrorText).Then("%s", next)
	}
	return err
}

// errStuck says that the old page holds a navigation up.
var errStuck = action.Errorf(action.Unavailable, "the page does not respond, and could not be left").Then("use browser action=new_tab")

// stuckAfter is how long a navigation may stand still before the old page is taken to hold it up.
const stuckAfter = 5 * time.Second

// load starts a navigation to url and waits for its end, or for a dialog that holds it up.
func (t *tab) load(ctx context.Context, url string, start func(context.Context) error) error {
	_ = t.dismiss(ctx) // Leaving the page would dismiss it too.
	err := t.tryLoad(ctx, start)
	if !errors.Is(err, errStuck) {
		return err
	}

	// A loop began after breakLoop's test. No script can be stopped while a navigation is under way.
	err = t.tell(ctx, "Page.stopLoading", nil, nil)
	if errors.Is(err, errStuck) {
		return t.replace(ctx, url)
	}
	if err != nil {
		return err
	}
	t.browser.update(func() { t.loading, t.leaving = false, false })
	return t.tryLoad(ctx, start)
}

// replace opens url in a new tab, and closes this one. That is the only way out once the browser has
// handed the next document to a process that is caught in a loop: no call reaches the old page any more.
func (t *tab) replace(ctx context.Context, url string) error {
	b := t.browser
	next, err := b.blankTab(ctx, t.pipe)
	if err != nil {
		return err
	}
	err = t.pipe.call(ctx, "", "Target.closeTarget", params{"targetId": t.target}, nil)
	if err != nil {
		return err
	}
	err = b.await(ctx, func() bool { return !slices.Contains(b.tabs, t) })
	if err != nil {
		return err
	}
	b.update(func() {
		b.announce("Tab %s did not respond, so tab %s took its place, without its history.", t.id, next.id)
	})
	return next.navigate(ctx, url)
}

func (t *tab) reload(ctx context.Context) error {
	t.browser.mu.Lock()
	url := t.url
	t.browser.mu.Unlock()
	return t.load(ctx, url, t.starting("Page.reload", nil))
}

func (t *tab) tryLoad(ctx context.Context, start func(context.Context) error) error {
	b := t.browser
	t.breakLoop(ctx)
	if err := t.activate(ctx); err != nil {
		return err
	}
	timed, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	limited, giveUp := context.WithCancelCause(timed)
	defer giveUp(nil)
	go func() {
		if b.await(limited, func() bool { return t.dialog != nil && t.dialog.kind == "beforeunload" }) == nil {
			cancel()
		}
	}()
	go func() {
		if t.awaitStuck(limited) {
			giveUp(errStuck)
		}
	}()

	err := start(limited)
	if err == nil {
		err = b.await(limited, func() bool { return !t.loading || t.dialog != nil || b.pipe == nil })
	}
	if limited.Err() == nil || ctx.Err() != nil {
		return err
	}
	if errors.Is(context.Cause(limited), errStuck) {
		return errStuck
	}
	if errors.Is(err, context.DeadlineExceeded) {
		b.update(func() { b.announce("Tab %s is still loading after %v: wait until=load.", t.id, loadLimit) })
	}
	return nil
}

// hungAfter is how long a page that is to be left may keep from answering before its script is ended.
const hungAfter = 2 * time.Second

// breakLoop ends a script that never yields, which would hold up any navigation in its process.
func (t *tab) breakLoop(ctx context.Context) {
	b := t.browser
	for range 3 {
		probe, cancel := context.WithTimeout(ctx, hungAfter)
		err := t.ask(probe, t.session, "Runtime.evaluate", params{"expression": "0"}, nil)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return
		}
		t.pipe.send(t.session, "Runtime.terminateExecution", nil, nil)
		b.update(func() { b.announce("Tab %s did not respond, so its script was stopped.", t.id) })
	}
}

// awaitStuck reports whether the navigation came to stand still, with neither a server nor a dialog to wait for, before ctx ended.
func (t *tab) awaitStuck(ctx context.Context) bool {
	b := t.browser
	held := func() bool { return t.leaving && !t.fetching && t.dialog == nil }
	for b.await(ctx, held) == nil && ctx.Err() == nil {
		patience, cancel := context.WithTimeout(ctx, stuckAfter)
		err := b.await(patience, func() bool { return !held() })
		cancel()
		if err != nil {
			return ctx.Err() == nil
		}
	}
	return false
}

// travel goes back or forward in the tab's history.
func (t *tab) travel(ctx context.Context, step int) error {
	var history struct {
		CurrentIndex int
		Entries      []struct {
			ID  int
			URL string
		}
	}
	if err := t.tell(ctx, "Page.getNavigationHistory", nil, &history); err != nil {
		return err
	}
	to := history.CurrentIndex + step
	if to < 0 || to >= len(history.Entries) {
		return action.Errorf(action.NotFound, "the tab's history has no page in that direction").Then("use browser action=navigate")
	}
	entry := history.Entries[to]
	return t.load(ctx, entry.URL, t.starting("Page.navigateToHistoryEntry", params{"entryId": entry.ID}))
}

// starting makes a call that is answered before the navigation that it asks for has begun, and waits for that.
func (t *tab) starting(method string, args params) func(context.Context) error {
	return func(ctx context.Context) error {
		b := t.browser
		b.mu.Lock()
		before := t.changes
		b.mu.Unlock()
		if err := t.tell(ctx, method, args, nil); err != nil {
			return err
		}
		begun, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		_ = b.await(begun, func() bool { return t.changes != before })
		return nil
	}
}

// AwaitLoad implements [desktop.Pages].
func (b *Browser) AwaitLoad(ctx context.Context) error {
	if _, err := b.current(); err != nil {
		return err
	}
	return b.await(ctx, func() bool { return b.front() == nil || !b.front().loading })
}
