package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// hiddenPage is a page in no window, which can take on any origin. None of its requests reaches the network.
type hiddenPage struct {
	pipe            *pipe
	target, session string
}

func openHiddenPage(ctx context.Context, p *pipe) (*hiddenPage, error) {
	var opened struct{ TargetID, SessionID string }
	if err := p.call(ctx, "", "Target.createTarget", params{"url": "about:blank", "hidden": true, "background": true}, &opened); err != nil {
		return nil, err
	}
	err := p.call(ctx, "", "Target.attachToTarget", params{"targetId": opened.TargetID, "flatten": true}, &opened)
	page := &hiddenPage{p, opened.TargetID, opened.SessionID}
	if err != nil {
		page.close()
		return nil, err
	}
	p.route(page.session, func(m *message) {
		var e event
		if m.Method == "Fetch.requestPaused" && json.Unmarshal(m.Params, &e) == nil {
			p.send(page.session, "Fetch.fulfillRequest", emptyDocument(e.RequestID), nil)
		}
	})
	p.send(page.session, "Network.enable", nil, nil)
	p.send(page.session, "Network.setBypassServiceWorker", params{"bypass": true}, nil)
	if err := p.call(ctx, page.session, "Fetch.enable", nil, nil); err != nil {
		page.close()
		return nil, err
	}
	return page, nil
}

// emptyDocument is the answer to a request that is made only to have a document of its origin.
func emptyDocument(request string) params {
	return params{"requestId": request, "responseCode": 200, "body": "", "responseHeaders": []header{{"Content-Type", "text/html"}}}
}

func (h *hiddenPage) close() {
	h.pipe.route(h.session, nil)
	h.pipe.send("", "Target.closeTarget", params{"targetId": h.target}, nil)
}

// run calls a function in a document of an origin. Its argument travels as a JSON value, never as source.
func (h *hiddenPage) run(ctx context.Context, origin, function string, argument, result any) error {
	ctx, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	var loaded struct{ ErrorText string }
	if err := h.pipe.call(ctx, h.session, "Page.navigate", params{"url": origin + "/cubicle-storage"}, &loaded); err != nil {
		return err
	}
	if loaded.ErrorText != "" {
		return errors.New(loaded.ErrorText)
	}
	var global, e evaluation
	if err := h.pipe.call(ctx, h.session, "Runtime.evaluate", params{"expression": "globalThis"}, &global); err != nil {
		return err
	}
	args := params{
		"objectId":            global.Result.ObjectID,
		"functionDeclaration": fmt.Sprintf("function (argument) { return JSON.stringify((%s)(argument)) }", function),
		"arguments":           []params{{"value": argument}},
	}
	if err := h.pipe.call(ctx, h.session, "Runtime.callFunctionOn", args, &e); err != nil {
		return err
	}
	if e.Exception != nil {
		return errors.New(e.Exception.String())
	}
	return json.Unmarshal([]byte(e.Result.String()), result)
}
