package browser

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// Contents implements [desktop.Field].
func (h handle) Contents(ctx context.Context) (c desktop.Contents, err error) {
	err = h.run(ctx, &c, "fieldContents")
	return c, err
}

// SelectText implements [desktop.Field].
func (h handle) SelectText(ctx context.Context, start, end int) error {
	return h.run(ctx, nil, "selectCharacters", start, end)
}

func (h handle) insert(ctx context.Context, text string) error {
	var inserted bool
	if err := h.run(ctx, &inserted, "insertInto", text); err != nil || inserted {
		return err
	}
	tab := h.frame.tab
	return explain(tab.ask(ctx, tab.session, "Input.insertText", params{"text": text}, nil))
}

// editorScript starts a function that runs in the page's own world, where the objects of its editors are.
var editorScript = sync.OnceValue(func() string { return "function (objects) {\n" + joinScripts("page/0-editor*.js") })

// unservedEditor returns the id of the element that a script could not read, if that is why it threw.
func (e *exception) unservedEditor() (id int, ok bool) {
	if e == nil {
		return 0, false
	}
	number, ok := strings.CutPrefix(e.String(), "Error: cubicle: editor ")
	id, err := strconv.Atoi(number)
	return id, ok && err == nil
}

// serveEditor has an editor's object answer our scripts. If that fails, they read the lines that it has drawn.
func (f *frame) serveEditor(ctx context.Context, id int) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		// It is tried only once, so it goes on when a reading runs out of time.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
		defer cancel()
		_ = f.findEditor(ctx, id)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

func (f *frame) findEditor(ctx context.Context, id int) error {
	group := "cubicle-editor-" + strconv.Itoa(id)
	defer f.tab.pipe.send(f.session, "Runtime.releaseObjectGroup", params{"objectGroup": group}, nil)

	ours, err := f.evaluate(ctx, false, "elementOf", id)
	if err != nil {
		return err
	}
	defer f.tab.pipe.send(f.session, "Runtime.releaseObject", params{"objectId": ours.ObjectID}, nil)
	var described struct{ Node struct{ BackendNodeID int } }
	if err := f.tab.ask(ctx, f.session, "DOM.describeNode", params{"objectId": ours.ObjectID}, &described); err != nil {
		return err
	}
	var theirs struct{ Object remote }
	if err := f.tab.ask(ctx, f.session, "DOM.resolveNode", params{"backendNodeId": described.Node.BackendNodeID, "objectGroup": group}, &theirs); err != nil {
		return err
	}
	call := func(function string, arguments ...params) (remote, error) {
		var e evaluation
		args := params{"objectId": theirs.Object.ObjectID, "functionDeclaration": function, "arguments": append([]params{}, arguments...), "objectGroup": group}
		err := f.tab.ask(ctx, f.session, "Runtime.callFunctionOn", args, &e)
		return e.Result, err
	}

	// A bundled Monaco or xterm.js leaves no way from its element to its object, so the heap is searched.
	prototype, err := call(editorScript() + "return serveOfferedEditors(this) ? null : Object.prototype }")
	if err != nil || prototype.ObjectID == "" {
		return err
	}
	var heap struct{ Objects remote }
	if err := f.tab.ask(ctx, f.session, "Runtime.queryObjects", params{"prototypeObjectId": prototype.ObjectID, "objectGroup": group}, &heap); err != nil {
		return err
	}
	_, err = call(editorScript()+"serveEditorsAmong(objects); document.dispatchEvent(new Event(EDITOR_CHANGE)) }", params{"objectId": heap.Objects.ObjectID})
	return err
}
