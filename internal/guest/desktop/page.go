package desktop

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Pages is the web browser, whose pages join the desktop's outline.
type Pages interface {
	PageKeyboard
	// Read returns the trees of the windows that show a page.
	Read(ctx context.Context, windows []Window, limits action.Limits, coverage Coverage) map[uint64]Reading
	// CatchUp waits until the current page has handled the input that the browser has taken, or ctx ends.
	CatchUp(ctx context.Context)
	// Pending returns what the current page began after a time, and has not finished.
	Pending(ctx context.Context, since time.Time) PageWork
	// DescribeDialogs has the browser describe to [Tree], or no longer, the web pages within its own dialogs. That slows every page.
	DescribeDialogs(ctx context.Context, on bool)
	// AwaitPreview returns once the print dialog shows its preview, or has had time to.
	AwaitPreview(ctx context.Context)
	// Current returns the window of the current tab, or 0.
	Current() (window uint64)
	// Select returns the current tab's elements that a CSS selector matches.
	Select(ctx context.Context, css string) ([]*Node, error)
	// News returns what has happened since it was last taken: navigations, dialogs, errors, downloads.
	News(take bool) []string
	// Busy reports whether a navigation, or a request, that began after a time is still under way.
	Busy(since time.Time) (loading, fetching bool)
	// Open shows a URL in a new tab, or with "" only the browser.
	Open(ctx context.Context, url string) error
	// Do answers [action.Browser]. Its target may be nil.
	Do(ctx context.Context, r *action.BrowserRequest, target Handle, budget int) (*action.Reply, error)
	// Scripted reports whether a client of the DevTools protocol is attached.
	Scripted() bool
	AwaitLoad(ctx context.Context) error
	AwaitDownload(ctx context.Context, name string) (path string, err error)
}

// Coverage says how much of a page is read.
type Coverage int

// The coverages.
const (
	// Near leaves out the entries of long lists that are out of view, so that its cost does not grow with the page.
	Near Coverage = iota
	Whole
)

// PageWork is what a page has under way.
type PageWork struct {
	// Request describes a request or download, or is empty.
	Request string
	// Timer is when the first timer is due, and Animation when the last animation ends. Each is zero if there is none.
	Timer, Animation time.Time
	// Draws says that it may have more to draw, whatever began that.
	Draws bool
}

// PageHandle is the handle of a node that is [InPage].
type PageHandle interface {
	Handle
	// Host returns the host and port of the element's frame, or "" if that has not got the keyboard.
	Host(ctx context.Context) (string, error)
}

var errNoPage = action.Errorf(action.NotFound, "no page is showing").Then("open a URL, or restore the browser's window")

// bySelector returns the elements that a CSS selector matches, as they are in the view if they are in it.
func (d *Desktop) bySelector(ctx context.Context, v *view, css string) ([]*item, error) {
	if v.page == nil {
		return nil, errNoPage
	}
	nodes, err := d.Pages.Select(ctx, css)
	o := outliner{refs: &d.refs, view: &view{byKey: map[string]*item{}}, withHidden: true}
	var items []*item
	for _, n := range nodes {
		it := v.byKey[keyOf(n)]
		if it == nil || it.Role == "text" {
			o.node(n, v.page, v.page.area, false, nil)
			it = o.view.byKey[keyOf(n)]
		}
		items = append(items, it)
	}
	return items, err
}

func (d *Desktop) oneBySelector(ctx context.Context, v *view, css string) (*item, error) {
	items, err := d.bySelector(ctx, v, css)
	if err != nil {
		return nil, err
	}
	switch items = prefer(items, func(it *item) bool { return !it.is(Hidden) }); len(items) {
	case 1:
		return items[0], nil
	case 0:
		return nil, action.Errorf(action.NotFound, "nothing in the page matches %s", action.Quote(css)).Then("look, then give a ref")
	}
	return nil, action.Errorf(action.Ambiguous, "%d elements match %s:%s", len(items), action.Quote(css), listItems(items)).Then("give one by its ref")
}

func (d *Desktop) browse(ctx context.Context, call *action.Call, r *action.BrowserRequest) (*action.Reply, error) {
	budget := d.limits().TextBytes(call.Budget)
	if action.OpOf(r).Class == action.Read {
		return d.Pages.Do(ctx, r, nil, budget)
	}
	return d.act(ctx, call, r.After, func(t *turn) error {
		t.catchUp()
		var target Handle
		if r.Action == "upload" || r.Action == "viewport" {
			if _, err := t.look(); err != nil {
				return err
			}
		}
		if r.Action == "upload" && t.latest.fileDialog() != nil {
			return t.uploadByDialog(r)
		}
		if r.Target().Given() {
			it, err := t.find(r.Target())
			if err != nil {
				return err
			}
			if it.node != nil {
				target = it.node.Handle
			}
		}
		if slices.Contains([]string{"dialog", "pdf", "navigate", "back", "forward", "reload", "close_tab"}, r.Action) {
			closed, err := t.closePrintDialog()
			if err != nil || closed && r.Action == "dialog" {
				t.reply.Result = &action.BrowserResult{Summary: "Closed the print dialog. Nothing was printed: browser action=pdf saves the page."}
				return err
			}
		}
		t.markInput()
		reply, err := t.Pages.Do(t.ctx, r, target, budget)
		if errors.Is(err, ErrFilePicker) {
			return t.uploadByDialog(r)
		}
		if err != nil {
			return err
		}
		t.reply.Result, t.expectsNothing = reply.Result, r.Action == "eval" || r.Action == "pdf"
		// A reading of the new page would only hold up its first drawing. The browser's own interface can be read meanwhile.
		if r.Action == "navigate" && t.before != nil && t.before.pageIsActive() {
			go t.readTreesAhead(t.ctx, t.before)
			return nil
		}
		if slices.Contains([]string{"navigate", "new_tab", "select_tab"}, r.Action) {
			return t.showPage()
		}
		return nil
	})
}

// PrintDialog is the remark on the alert that stands for the browser's print dialog.
const PrintDialog = "print"

func (v *view) showsPrintDialog() bool {
	return v.page != nil && slices.ContainsFunc(v.page.window.reading.Root.Children, func(n *Node) bool { return slices.Contains(n.Remarks, PrintDialog) })
}

// closePrintDialog closes that dialog, and reports whether it was open. The browser's protocol has no call for it.
func (t *turn) closePrintDialog() (bool, error) {
	closed := func(v *view) bool { return !v.showsPrintDialog() }
	v, err := t.look()
	if err != nil || closed(v) {
		return false, err
	}
	if err := t.raise(v.page.window); err != nil {
		return true, err
	}
	t.Pages.AwaitPreview(t.ctx)
	// The dialog takes no key until it has been drawn.
	const tries = 20
	for range tries {
		if err := t.press("Escape"); err != nil {
			return true, err
		}
		done, err := t.until(reactLimit/2, closed)
		if err != nil || done {
			return true, err
		}
	}
	return true, action.Errorf(action.Failed, "the print dialog did not close").Then("take a screenshot, and click Cancel")
}

// catchUp lets the application take in what a call that did not wait has sent, since a script would overtake it.
func (t *turn) catchUp() {
	if t.reported.unseen && time.Since(t.reported.input) < firstSign*2 {
		t.Windows.CatchUp(t.ctx)
		t.activity.awaitChange(t.ctx, t.reported.input, t.reported.input.Add(firstSign))
		t.activity.awaitQuiet(t.ctx, quiet, time.Now().Add(firstSign*2))
	}
}

// showPage waits for the current tab's window, and brings it to the front.
func (t *turn) showPage() error {
	shown, err := t.until(reactLimit, func(v *view) bool { return v.page != nil })
	if err != nil || !shown || t.latest.page.window.Active {
		return err
	}
	// The page is open all the same, so this is no refusal.
	if dialog := t.latest.blocker(t.latest.page.window); dialog != nil {
		t.reply.Notef("The dialog %s lies over the page, and takes the input until it is closed.", dialog.item.Label())
		return nil
	}
	return t.raise(t.latest.page.window)
}

var webAddress = regexp.MustCompile(`(?i)^(https?://|file://.*\.x?html?$|(about|data|chrome|edge):|www\.|localhost([:/]|$)|127\.0\.0\.1([:/]|$))`)

// asWebAddress returns what the browser is to show if a target of open is for the browser.
func asWebAddress(r *action.OpenRequest) (url string, isWeb bool) {
	target := strings.TrimSpace(r.Target)
	browsers := []string{"browser", "web browser", "chromium", "chrome", "chromium web browser", "google chrome", "edge", "microsoft edge", "msedge"}
	if slices.Contains(browsers, foldText(target)) {
		return "", r.Kind == "" || r.Kind == "app"
	}
	return target, r.Kind == "" && webAddress.MatchString(target) || r.Kind == "url" && !strings.HasPrefix(target, "mailto:")
}

func (t *turn) openPage(url string) error {
	t.markInput()
	if err := t.Pages.Open(t.ctx, url); err != nil {
		return err
	}
	t.reply.Result = action.Donef("Opened the browser.")
	if url != "" {
		t.reply.Result = action.Donef("Opened %s.", action.Quote(action.Shorten(url, 200)))
	}
	if err := t.showPage(); err != nil || t.latest.page == nil {
		return err
	}
	t.reply.Target = &t.latest.page.window.item.Element
	return nil
}

// waitInBrowser answers the waits for a page's load and for a download.
func (d *Desktop) waitInBrowser(ctx context.Context, r *action.WaitRequest, limit time.Duration, result *action.WaitResult) (err error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if r.Until == "load" {
		result.Summary, err = "the page has loaded.", d.Pages.AwaitLoad(limited)
	} else {
		result.Path, err = d.Pages.AwaitDownload(limited, r.Value)
		result.Summary = "the download is at " + action.Quote(result.Path) + "."
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return action.Errorf(action.Timeout, "no %s ended within %v", r.Until, limit).Then("wait again, or see browser action=logs")
	}
	return err
}
