package browser

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// Do implements [desktop.Pages].
func (b *Browser) Do(ctx context.Context, r *action.BrowserRequest, target desktop.Handle, budget int) (*action.Reply, error) {
	result := &action.BrowserResult{}
	reply := &action.Reply{Result: result}
	b.findFront(ctx)
	_, closed := b.current()
	switch r.Action {
	case "requests":
		return dispatch.Reply(b.showRequests(ctx, r, budget))
	case "logs":
		b.takeLogs(result, budget)
		return reply, nil
	case "tabs":
		b.refreshTitles(ctx)
		b.listTabs(result)
		return reply, nil
	case "navigate", "new_tab":
		if err := b.start(ctx); err != nil {
			return nil, err
		}
	}
	t, err := b.tabNamed(r.Tab)
	if err != nil {
		return nil, err
	}
	switch r.Action {
	case "navigate":
		err = t.navigate(ctx, r.URL)
	case "new_tab":
		if closed == nil {
			err = b.newTab(ctx, t.pipe, r.URL)
		} else {
			err = b.Open(ctx, r.URL)
		}
	case "back":
		err = t.travel(ctx, -1)
	case "forward":
		err = t.travel(ctx, 1)
	case "reload":
		err = t.reload(ctx)
	case "select_tab":
		err = t.activate(ctx)
	case "close_tab":
		result.Summary, err = t.close(ctx)
	case "eval":
		result.Value, result.Summary, err = t.eval(ctx, r.Expression, budget)
	case "dialog":
		result.Summary, err = t.answer(ctx, r.Accept == nil || *r.Accept, r.Text)
	case "upload":
		result.Summary, err = b.upload(ctx, t, target, r.Paths)
	case "viewport":
		result.Summary, err = t.resize(ctx, image.Pt(r.Width, r.Height))
	case "screenshot":
		reply.Image, result.Summary, err = t.screenshot(ctx, r.FullPage)
	case "pdf":
		result.Summary, err = t.printPDF(ctx, r.SaveTo)
	case "scroll":
		err = t.inMain(ctx, "scrollPage", r.DY)
	}
	b.refreshTitles(ctx)
	b.mu.Lock()
	defer b.mu.Unlock()
	if front := b.front(); front != nil {
		result.Tab = new(front.describe())
		if result.Summary == "" && result.Value == nil {
			result.Summary = "Tab " + result.Tab.Line()
			b.retract(front.wentTo(front.url))
		}
	}
	return reply, explain(err)
}

// refreshTitles asks, since the browser announces a new title late or not at all.
func (b *Browser) refreshTitles(ctx context.Context) {
	var targets struct{ TargetInfos []targetInfo }
	if t, err := b.current(); err == nil && t.pipe.call(ctx, "", "Target.getTargets", nil, &targets) == nil {
		b.update(func() {
			for _, info := range targets.TargetInfos {
				b.hearTarget(nil, "targetInfoChanged", &event{TargetInfo: info})
			}
		})
	}
}

func (b *Browser) listTabs(result *action.BrowserResult) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, t := range b.tabs {
		result.Tabs = append(result.Tabs, t.describe())
		if t == b.front() {
			result.Tab = new(t.describe())
		}
	}
	if len(b.tabs) == 0 {
		result.Summary = "The browser is not open."
	}
}

// takeLogs returns the latest messages that fit, and forgets them all.
func (b *Browser) takeLogs(result *action.BrowserResult, budget int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	first := len(b.logs)
	for ; first > 0 && len(b.logs[first-1]) < budget; first-- {
		budget -= len(b.logs[first-1]) + 1
	}
	switch result.Logs, b.logs = b.logs[first:], nil; {
	case first > 0:
		result.Summary = fmt.Sprintf("Left out: %s.", action.Plural(first, "earlier message"))
	case len(result.Logs) == 0:
		result.Summary = "There are no new console messages or failed requests."
	}
}

func (t *tab) inMain(ctx context.Context, function string, args ...any) error {
	main := t.currentMain()
	if main == nil {
		return errLeaving
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	return main.run(ctx, nil, function, args...)
}

// close closes the tab as its own button does, so that a page with unsaved work can ask first.
func (t *tab) close(ctx context.Context) (string, error) {
	b := t.browser
	_ = t.dismiss(ctx) // Closing the tab would dismiss it too.
	t.breakLoop(ctx)
	ctx, cancel := context.WithTimeout(ctx, 2*callLimit)
	defer cancel()
	b.mu.Lock()
	crashed, earlier := t.crashed, t.dialog
	b.mu.Unlock()
	if crashed {
		t.pipe.send("", "Target.closeTarget", params{"targetId": t.target}, nil)
	} else {
		t.pipe.send(t.session, "Page.close", nil, nil)
	}
	asks := false
	err := b.await(ctx, func() bool {
		asks = t.dialog != nil && t.dialog != earlier
		return asks || !slices.Contains(b.tabs, t)
	})
	if asks {
		return "Tab " + t.id + " is still open: its page has unsaved changes. To discard them, use browser action=dialog; to keep them, add accept=false.", nil
	}
	return "", err
}

func (t *tab) answer(ctx context.Context, accept bool, text string) (string, error) {
	b := t.browser
	open := t.currentDialog()
	if open == nil {
		return "", action.Errorf(action.NotFound, "tab %s shows no alert, confirm or prompt", t.id).Then("a dialog that the page draws itself is answered with click")
	}
	if err := t.tell(ctx, "Page.handleJavaScriptDialog", params{"accept": accept, "promptText": text}, nil); err != nil {
		return "", err
	}
	did := map[bool]string{true: "Accepted", false: "Dismissed"}[accept]
	return did + " the dialog.", b.await(ctx, func() bool { return t.dialog != open || !slices.Contains(b.tabs, t) })
}

// resize sets the viewport. One that is larger than the window is drawn smaller, so that all of it can be clicked.
func (t *tab) resize(ctx context.Context, size image.Point) (string, error) {
	b := t.browser
	b.mu.Lock()
	room := t.natural.Size()
	b.mu.Unlock()
	method, args, scale, said := "Emulation.clearDeviceMetricsOverride", params(nil), 1.0, "The viewport fills the window again."
	if size != (image.Point{}) {
		if room.X > 0 && room.Y > 0 {
			scale = min(1, float64(room.X)/float64(size.X), float64(room.Y)/float64(size.Y))
		}
		method, args = "Emulation.setDeviceMetricsOverride", viewport(size, scale)
		said = fmt.Sprintf("The viewport is %dx%d.", size.X, size.Y)
	}
	if err := t.ask(ctx, t.session, method, args, nil); err != nil {
		return "", err
	}
	err := t.inMain(ctx, "drawn")
	b.update(func() {
		t.emulated, t.scale = size, scale
		t.changes++
	})
	return said, err
}

func viewport(size image.Point, scale float64) params {
	return params{"width": size.X, "height": size.Y, "deviceScaleFactor": 0, "mobile": false, "scale": scale, "dontSetVisibleSize": true}
}

// restoreViewport sets again one that a script has replaced. The caller holds the lock.
func (t *tab) restoreViewport() {
	if t.emulated != (image.Point{}) {
		t.pipe.send(t.session, "Emulation.clearDeviceMetricsOverride", nil, nil) // The same values again would be passed over.
		t.pipe.send(t.session, "Emulation.setDeviceMetricsOverride", viewport(t.emulated, t.scale), nil)
	}
}
