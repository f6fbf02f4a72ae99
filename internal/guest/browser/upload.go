package browser

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
)

var errNoChooser = errors.New("the element does not ask for files")

// upload gives files to a file input: the target, the one that it opens, or else the page's only one. A target with none gets them dropped on it.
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
			code := action.Ambiguous
			if len(inputs) == 0 {
				code = action.NotFound
			}
			return "", action.Errorf(code, "the page has %s", action.Plural(len(inputs), "file input")).
				Then("give the ref of the input, or of the button that opens it")
		}
		target = inputs[0].Handle
	}
	h, inPage := target.(handle)
	if !inPage {
		return "", action.Errorf(action.Unsupported, "that is not an element of a page").Then("open its file dialog, and use element action=choose_file")
	}
	session, input, err := h.fileInput(ctx)
	if errors.Is(err, errNoChooser) {
		return "Dropped " + action.Plural(len(paths), "file") + " on it.", h.dropFiles(ctx, absolute)
	}
	if err != nil {
		return "", err
	}
	var e evaluation
	takesSeveral := params{"objectId": input, "functionDeclaration": "function () { return this.multiple }"}
	if err := t.ask(ctx, session, "Runtime.callFunctionOn", takesSeveral, &e); err != nil {
		return "", err
	}
	if len(paths) > 1 && e.Result.String() != "true" {
		return "", action.Errorf(action.Invalid, "the input takes one file, not %d", len(paths)).Then("give one path")
	}
	did := "Gave the page " + action.Plural(len(paths), "file") + "."
	return did, t.ask(ctx, session, "DOM.setFileInputFiles", params{"files": absolute, "objectId": input}, nil)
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
		return "", "", cmp.Or(ctx.Err(), errNoChooser)
	}
	if opened.node == 0 {
		return "", "", desktop.ErrFilePicker
	}
	var resolved struct{ Object remote }
	err = t.ask(ctx, opened.session, "DOM.resolveNode", params{"backendNodeId": opened.node}, &resolved)
	return opened.session, resolved.Object.ObjectID, err
}

// dropFiles drops files on the element. It first asks whether the page takes them, since the browser opens a file that is turned down.
func (h handle) dropFiles(ctx context.Context, paths []string) error {
	t := h.frame.tab
	aim, err := h.Aim(ctx)
	if err != nil {
		return err
	}
	if aim.Cover != "" {
		return action.Errorf(action.Covered, "the element was clicked, but did not ask for files, and is covered by %s", aim.Cover).Then("close or answer that first")
	}
	page := h.top()
	send := func(kind string) error {
		const copyAllowed = 1
		return t.ask(ctx, t.session, "Input.dispatchDragEvent", params{
			"type": kind,
			"x":    (float64(aim.At.X) - page.x) / page.scale,
			"y":    (float64(aim.At.Y) - page.y) / page.scale,
			"data": params{"items": []params{}, "files": paths, "dragOperationsMask": copyAllowed},
		}, nil)
	}
	// The first event only enters the element, and many zones put up an overlay then, which the next enters.
	for _, kind := range []string{"dragEnter", "dragOver", "dragOver", "dragOver"} {
		if err := cmp.Or(send(kind), h.NextFrame(ctx)); err != nil {
			return err
		}
	}
	var welcome bool
	if err := h.call(ctx, &welcome, "dropWelcome"); err != nil || !welcome {
		refusal := action.Errorf(action.Unsupported, "the element was clicked, but neither asks for files nor takes a drop of them").
			Then("give the ref of a file input, of the button that opens one, or of a drop zone")
		return cmp.Or[error](send("dragCancel"), err, refusal)
	}
	return send("drop")
}
