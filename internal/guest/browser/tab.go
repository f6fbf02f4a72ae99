package browser

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// tab is a page with its frames. The browser's lock guards its fields.
type tab struct {
	browser *Browser
	pipe    *pipe
	// id is ours, and short. The target's id is also that of the main frame.
	id, target, session string

	title, url string
	visible    bool
	raised     time.Time
	crashed    bool
	// apart says that the tab is in another browser context than the profile's.
	apart   bool
	revisit revisit
	// loading lasts until the load event, and leaving only until the new document is there.
	loading, leaving bool
	// fetching says that the new document has been asked for, and that its server has yet to answer.
	fetching    bool
	loadStarted time.Time
	dialog      *dialog
	// interrupted is closed, and replaced, when the page can no longer answer the calls under way.
	interrupted chan struct{}
	// chooser is the file input that last asked for files.
	chooser *chooser

	frames   map[string]*frame
	requests map[string]request
	// unsearched holds, by frame, the request of each document that has yet to be searched for closed shadow roots.
	unsearched map[string]string
	// unanswered is when the page sent a message on a WebSocket, unless one has come since.
	unanswered time.Time
	// changes counts what the page has told of itself.
	changes int
	last    *snapshot
	// emulated is the viewport's size if one was set, and scale what it is drawn at.
	emulated image.Point
	scale    float64
	// natural is the room that the window last had for the page, from the window's corner.
	natural image.Rectangle
}

type dialog struct{ kind, message string }

type chooser struct {
	session string
	node    int
}

type request struct {
	url     string
	started time.Time
	// awaited says that the page is likely to change when it ends.
	awaited bool
}

var errLeaving = errors.New("the tab is leaving its page")

func (t *tab) main() *frame { return t.frames[t.target] }

// currentMain is main for a caller that does not hold the lock.
func (t *tab) currentMain() *frame {
	t.browser.mu.Lock()
	defer t.browser.mu.Unlock()
	return t.main()
}

// currentDialog returns the open dialog, or nil, to a caller that does not hold the lock.
func (t *tab) currentDialog() *dialog {
	t.browser.mu.Lock()
	defer t.browser.mu.Unlock()
	return t.dialog
}

func (t *tab) describe() action.Tab {
	return action.Tab{ID: t.id, Title: t.title, URL: t.url, Current: t == t.browser.front()}
}

func (t *tab) interrupt() {
	close(t.interrupted)
	t.interrupted = make(chan struct{})
}

// obstacle returns why the page's scripts cannot run now, if they cannot. The caller holds the lock.
func (t *tab) obstacle() error {
	switch {
	case t.dialog != nil && t.dialog.kind == desktop.PrintDialog:
		return action.Errorf(action.Covered, "the page is blocked by the browser's print dialog").Then("close it with browser action=dialog")
	case t.dialog != nil:
		return action.Errorf(action.Covered, "the page is blocked by its %s dialog %s", t.dialog.kind, action.Quote(action.Shorten(t.dialog.message, 300))).
			Then("answer it with browser action=dialog")
	case t.crashed:
		return action.Errorf(action.Unavailable, "the tab has crashed").Then("use browser action=reload")
	case t.leaving:
		return errLeaving
	}
	return nil
}

// ask makes a call that the page itself must answer. It gives up, and does not hang, when a dialog opens or a navigation starts.
func (t *tab) ask(ctx context.Context, session, method string, args params, result any) error {
	b := t.browser
	b.mu.Lock()
	obstacle, interrupted := t.obstacle(), t.interrupted
	b.mu.Unlock()
	if obstacle != nil {
		return obstacle
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-interrupted:
			b.mu.Lock()
			defer b.mu.Unlock()
			if obstacle := t.obstacle(); obstacle != nil {
				cancel(obstacle)
			} else {
				cancel(errLeaving)
			}
		case <-ctx.Done():
		}
	}()
	return t.pipe.call(ctx, session, method, args, result)
}

// tell makes a call about the tab that the browser answers. Between two pages, it waits for the next.
func (t *tab) tell(ctx context.Context, method string, args params, result any) error {
	err := t.pipe.call(ctx, t.session, method, args, result)
	if !betweenPages(err) {
		return err
	}

	patience, cancel := context.WithTimeout(ctx, stuckAfter)
	defer cancel()
	_ = t.browser.await(patience, func() bool { return !t.leaving })
	err = t.pipe.call(ctx, t.session, method, args, result)
	if betweenPages(err) {
		return errStuck
	}
	return err
}

// betweenPages reports whether Chromium refused a call because the tab's next document has come, and its process has yet to take it.
func betweenPages(err error) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && refused.Message == "Not attached to an active page"
}
