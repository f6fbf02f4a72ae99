package browser

import (
	"context"
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	printLimit   = 40 * time.Second
	previewLimit = 12 * time.Second
)

// hearPrint follows a call of print(), during which the page's scripts stand still. The caller holds the lock.
func (t *tab) hearPrint(open bool) {
	const news = "The page has opened the browser's print dialog. Close it with browser action=dialog; browser action=pdf saves the page as a file."
	if !open {
		t.dialog = nil
		return
	}
	t.dialog = &dialog{desktop.PrintDialog, "Print"}
	t.interrupt()
	t.browser.announce(news)
}

// dismiss closes the dialog of the tab's script, if it has one, as its Cancel button would.
func (t *tab) dismiss(ctx context.Context) error {
	open := t.currentDialog()
	if open == nil || open.kind == desktop.PrintDialog {
		return nil
	}
	return t.tell(ctx, "Page.handleJavaScriptDialog", params{"accept": false}, nil)
}

// AwaitPreview implements [desktop.Pages]. If the dialog closes while Chromium joins another
// site's frame to the preview, no print of that page ever finishes.
func (b *Browser) AwaitPreview(ctx context.Context) {
	t, err := b.current()
	if err != nil {
		return
	}
	poll.Within(ctx, previewLimit, 50*time.Millisecond, func() bool {
		var all struct{ TargetInfos []struct{ URL string } }
		err := t.pipe.call(ctx, "", "Target.getTargets", params{"filter": []params{{}}}, &all)
		return err != nil || slices.ContainsFunc(all.TargetInfos, func(target struct{ URL string }) bool {
			return strings.HasPrefix(target.URL, "chrome-untrusted://print/")
		})
	})
}

// awaitFrames waits until each of the tab's processes answers. Chromium may never finish a print that
// begins while a busy frame has yet to answer the print dialog.
func (t *tab) awaitFrames(ctx context.Context) {
	sessions := map[string]bool{}
	t.browser.mu.Lock()
	for _, f := range t.frames {
		sessions[f.session] = true
	}
	t.browser.mu.Unlock()
	// The protocol's own messages overtake what is queued, and a timer does not.
	whenIdle := params{"expression": "new Promise((done) => setTimeout(done, 20))", "awaitPromise": true}
	for session := range sessions {
		_ = t.ask(ctx, session, "Runtime.evaluate", whenIdle, nil) // A frame may go meanwhile.
	}
}

// printPDF saves the page as a PDF file.
func (t *tab) printPDF(ctx context.Context, path string) (string, error) {
	limited, cancel := context.WithTimeout(ctx, printLimit)
	defer cancel()
	t.awaitFrames(limited)
	var printed struct{ Data string }
	err := t.ask(limited, t.session, "Page.printToPDF", params{"printBackground": true, "preferCSSPageSize": true}, &printed)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return "", action.Errorf(action.Timeout, "the page was not printed within %v, and nothing was saved", printLimit).
			Then("reload the page and try again, or print a shorter one")
	}
	if err != nil {
		return "", err
	}
	data, err := base64.StdEncoding.DecodeString(printed.Data)
	if err != nil {
		return "", err
	}
	path = files.Resolve(path)
	if err := files.Replace(path, data); err != nil {
		return "", files.Explain(path, err)
	}
	return "Saved the page as " + action.Quote(path) + " (" + action.Plural(len(data), "byte") + ").", nil
}
