package browser

import (
	"context"
	"log"
	"strconv"
	"time"
)

// settingsPage is the only way to have Chromium describe its own interface to the desktop, and not every page too,
// which makes a large one many times slower. The setting lasts while the page is open, so it stays in a hidden tab.
const settingsPage = "chrome://accessibility/"

// describeInterface has the browser describe its toolbar, menus and prompts. Without that, pages still work.
func (b *Browser) describeInterface(p *pipe) {
	ctx, cancel := context.WithTimeout(context.Background(), startLimit)
	defer cancel()
	var opened struct{ TargetID, SessionID string }
	err := p.call(ctx, "", "Target.createTarget", params{"url": settingsPage, "hidden": true, "background": true}, &opened)
	if err == nil {
		err = p.call(ctx, "", "Target.attachToTarget", params{"targetId": opened.TargetID, "flatten": true}, &opened)
	}
	for err == nil {
		var done bool
		if done, err = setMode(ctx, p, opened.SessionID, "native", true); done {
			b.update(func() { b.settings = opened.SessionID })
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	log.Printf("the browser's own interface has no outline: %v", err)
}

// setMode switches one of the browser's accessibility modes. It reports false while the page is not yet there.
func setMode(ctx context.Context, p *pipe, session, mode string, on bool) (bool, error) {
	script := "location.protocol === 'chrome:' && !!chrome.send && " +
		"(chrome.send('setGlobalFlag', [{flagName: '" + mode + "', enabled: " + strconv.FormatBool(on) + "}]), true)"
	var e evaluation
	err := p.call(ctx, session, "Runtime.evaluate", params{"expression": script}, &e)
	return e.Result.String() == "true", err
}

// DescribeDialogs implements [desktop.Pages].
func (b *Browser) DescribeDialogs(ctx context.Context, on bool) {
	b.mu.Lock()
	p, session := b.pipe, b.settings
	b.mu.Unlock()
	if p == nil || session == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), callLimit)
	defer cancel()
	if _, err := setMode(ctx, p, session, "web", on); err != nil {
		log.Printf("the browser's dialogs have no outline: %v", err)
	}
}
