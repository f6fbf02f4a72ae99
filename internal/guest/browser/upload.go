package browser

import (
	"context"
	"os"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
)

// upload gives files to a file input: the target, the one that it opens, or else the page's only one.
func (b *Browser) upload(ctx context.Context, t *tab, target desktop.Handle, paths []string) (string, error) {
	absolute := make([]string, len(paths))
	for i, path := range paths {
		absolute[i] = files.Resolve(path)
		f, err := os.Open(absolute[i])
		if err != nil {
			return "", files.Explain(absolute[i], err)
		}
		_ = f.Close()
	}
	if target == nil {
		inputs, err := b.Select(ctx, "input[type=file]")
		if err != nil {
			return "", err
		}
		if len(inputs) != 1 {
			return "", action.Errorf(map[bool]action.Code{true: action.NotFound, false: action.Ambiguous}[len(inputs) == 0], "the page has %s", action.Plural(len(inputs), "file input")).
				Then("give the ref of the input, or of the button that opens it")
		}
		target = inputs[0].Handle
	}
	h, inPage := target.(handle)
	if !inPage {
		return "", action.Errorf(action.Unsupported, "that is not an element of a page").Then("type the path into the application's file dialog")
	}
	session, input, err := h.fileInput(ctx)
	if err != nil {
		return "", err
	}
	var e evaluation
	if err := t.ask(ctx, session, "Runtime.callFunctionOn", params{"objectId": input, "functionDeclaration": "function () { return this.multiple }"}, &e); err != nil {
		return "", err
	}
	if len(paths) > 1 && e.Result.String() != "true" {
		return "", action.Errorf(action.Invalid, "the input takes one file, not %d", len(paths)).Then("give one path")
	}
	return "Gave the page " + action.Plural(len(paths), "file") + ".", t.ask(ctx, session, "DOM.setFileInputFiles", params{"files": absolute, "objectId": input}, nil)
}

// fileInput returns the remote object of the input that the element is, or opens when it is clicked.
func (h handle) fileInput(ctx context.Context) (session, object string, err error) {
	f, t := h.frame, h.frame.tab
	if input, err := f.evaluate(ctx, false, "fileInput", h.id); err != nil || input.ObjectID != "" {
		return f.session, input.ObjectID, err
	}
	const intercept = "Page.setInterceptFileChooserDialog"
	defer t.pipe.send(f.session, intercept, params{"enabled": false}, nil)
	t.browser.update(func() { t.chooser = nil })
	if err := t.ask(ctx, f.session, intercept, params{"enabled": true}, nil); err != nil {
		return "", "", err
	}
	if err := h.run(ctx, nil, "press"); err != nil {
		return "", "", err
	}
	var opened *chooser
	asked, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if t.browser.await(asked, func() bool { opened = t.chooser; return opened != nil }) != nil {
		return "", "", action.Errorf(action.Unsupported, "the element was clicked, but did not ask for files").Then("give the ref of a file input, or of the button that opens one")
	}
	var resolved struct{ Object remote }
	err = t.ask(ctx, opened.session, "DOM.resolveNode", params{"backendNodeId": opened.node}, &resolved)
	return opened.session, resolved.Object.ObjectID, err
}
