package browser

import (
	"context"
	"encoding/json"
	"time"
)

// findFront asks the browser which tabs are in front, while a script is attached.
// At other times the pages say so themselves, but Playwright makes every page believe that it is visible.
func (b *Browser) findFront(ctx context.Context) {
	b.mu.Lock()
	p, scripted := b.pipe, b.scripts > 0
	b.mu.Unlock()
	if p == nil || !scripted {
		return
	}
	b.finding.Lock()
	defer b.finding.Unlock()
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	var strip struct {
		TargetInfos []struct {
			TargetID     string
			EmbedderData *struct{ TabActive bool }
		}
	}
	if p.call(ctx, "", "Target.getTargets", params{"filter": []params{{"type": "tab"}}}, &strip) != nil {
		return
	}

	pages, active := map[string]string{}, map[string]bool{}
	for _, info := range strip.TargetInfos {
		if info.EmbedderData == nil { // The tab is hidden, or the browser too old to say.
			continue
		}
		page := b.pageOfTab[info.TargetID]
		if page == "" {
			page = pageOf(ctx, p, info.TargetID)
		}
		pages[info.TargetID] = page
		active[page] = info.EmbedderData.TabActive
	}
	b.pageOfTab = pages
	b.update(func() {
		b.askForFront = len(active) > 0 && b.scripts > 0
		for _, t := range b.tabs {
			inFront, known := active[t.target]
			if !known || inFront == t.visible {
				continue
			}
			t.setVisible(inFront)
			t.changes++
		}
	})
}

// pageOf returns the target of the page that a tab's target holds, or "".
func pageOf(ctx context.Context, p *pipe, tabTarget string) string {
	var attached struct{ SessionID string }
	if p.call(ctx, "", "Target.attachToTarget", params{"targetId": tabTarget, "flatten": true}, &attached) != nil {
		return ""
	}
	found := make(chan string, 1)
	p.route(attached.SessionID, func(m *message) {
		var e event
		_ = json.Unmarshal(m.Params, &e)
		if m.Method == "Target.attachedToTarget" && e.TargetInfo.Subtype == "" && len(found) == 0 {
			found <- e.TargetInfo.TargetID
		}
	})
	defer p.route(attached.SessionID, nil)
	defer p.send("", "Target.detachFromTarget", params{"sessionId": attached.SessionID}, nil)

	// The event comes before the answer.
	_ = p.call(ctx, attached.SessionID, "Target.setAutoAttach", params{"autoAttach": true, "waitForDebuggerOnStart": false, "flatten": true}, nil)
	select {
	case page := <-found:
		return page
	default:
		return ""
	}
}

// hearVisibility takes a page's word on whether it is in front, unless a script may have misled it. The caller holds the lock.
func (t *tab) hearVisibility(visible bool) {
	if t.browser.askForFront {
		go t.browser.findFront(context.Background())
		return
	}
	t.setVisible(visible)
}

// setVisible is called with the lock held.
func (t *tab) setVisible(visible bool) {
	t.visible = visible
	if visible {
		t.raised = time.Now()
	}
}
