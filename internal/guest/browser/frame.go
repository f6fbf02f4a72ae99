package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	// world names the isolated world that our scripts run in, and binding the function by which they call us.
	world   = "cubicle"
	binding = "cubicleHears"
)

//go:embed page/*.js probe/*.js
var scripts embed.FS

// channel is the prefix of the events by which the scripts of the two worlds speak.
var channel = rand.Text()

var (
	// pageScript runs in our world, and probeScript in the page's own.
	pageScript  = sync.OnceValue(func() string { return "if (!globalThis.cubicle) " + bundle("page") })
	probeScript = sync.OnceValue(func() string { return `"use strict";` + bundle("probe") })
)

// bundle joins the scripts of a folder into one that declares nothing global.
func bundle(folder string) string {
	return "((CHANNEL) => {\n" + joinScripts(folder+"/*.js") + "})(" + strconv.Quote(channel) + ");"
}

func joinScripts(pattern string) (script string) {
	names, _ := fs.Glob(scripts, pattern)
	for _, name := range names {
		text, _ := scripts.ReadFile(name)
		script += string(text)
	}
	return script
}

// frame is our world in one document. A navigation makes a new one, so its serial is never another document's.
type frame struct {
	tab     *tab
	serial  int
	session string
	context int
	born    time.Time

	// The browser's lock guards the rest. Both are learned from the parent's outline.
	parent *frame
	owner  int
	// children maps the ids of iframe elements to the ids of their frames.
	children map[int]string
	// shown is what an iframe last showed, and inView says whether that was on the screen.
	shown  []*desktop.Node
	inView bool
	// stuck is set from a reading that timed out until the frame answers again.
	stuck bool
}

// evaluation is the answer to running a script.
type evaluation struct {
	Result    remote
	Exception *exception `json:"exceptionDetails"`
}

// remote is a JavaScript value.
type remote struct {
	Type, Description, UnserializableValue string
	Value                                  json.RawMessage
	ObjectID                               string
}

func (r remote) String() string {
	var text string
	if json.Unmarshal(r.Value, &text) == nil {
		return text
	}
	if r.Value != nil {
		return string(r.Value)
	}
	return cmp.Or(r.Description, r.UnserializableValue, r.Type)
}

type exception struct {
	Text      string
	Exception remote
}

func (e *exception) String() string {
	message, _, _ := strings.Cut(cmp.Or(e.Exception.String(), e.Text), "\n    at ")
	return message
}

// evaluate calls a function of our scripts. Arguments travel as JSON values, never as source.
func (f *frame) evaluate(ctx context.Context, byValue bool, function string, args ...any) (remote, error) {
	values := make([]params, len(args))
	for i, arg := range args {
		values[i] = params{"value": arg}
	}
	// One string crosses far faster than the protocol's own form of a large value.
	source := "async function (...args) { return JSON.stringify(await cubicle.%s(...args) ?? null) }"
	if !byValue {
		source = "function (...args) { return cubicle.%s(...args) }"
	}
	var e evaluation
	err := f.tab.ask(ctx, f.session, "Runtime.callFunctionOn", params{
		"functionDeclaration": fmt.Sprintf(source, function), "arguments": values,
		"executionContextId": f.context, "awaitPromise": true, "userGesture": function == "press",
	}, &e)
	if id, unserved := e.Exception.unservedEditor(); unserved {
		f.serveEditor(ctx, id)
		return f.evaluate(ctx, byValue, function, args...)
	}
	f.tab.browser.mu.Lock()
	alive := false
	for _, other := range f.tab.frames {
		alive = alive || other == f
	}
	f.tab.browser.mu.Unlock()
	switch _, refused := errors.AsType[*refusal](err); {
	case refused || !alive: // Another document can have its context's number.
		return remote{}, desktop.ErrGone
	case errors.Is(err, context.DeadlineExceeded):
		return remote{}, desktop.ErrFrozen
	case err != nil:
		return remote{}, err
	case e.Exception == nil:
		return e.Result, nil
	case e.Exception.String() == "Error: cubicle: gone":
		return remote{}, desktop.ErrGone
	case e.Exception.String() == "Error: cubicle: cannot":
		return remote{}, desktop.ErrCannot
	}
	return remote{}, action.Errorf(action.Failed, "the page answers: %s", action.Shorten(e.Exception.String(), 300)).Then("correct that, and call again")
}

// run is evaluate for a function whose value is data.
func (f *frame) run(ctx context.Context, result any, function string, args ...any) error {
	value, err := f.evaluate(ctx, true, function, args...)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(value.String()), result)
}

// child returns the frame that an iframe element shows, or nil if it has no document yet.
func (f *frame) child(ctx context.Context, element int) *frame {
	b := f.tab.browser
	b.mu.Lock()
	id := f.children[element]
	known := f.tab.frames[id] != nil
	b.mu.Unlock()
	if !known {
		var described struct{ Node struct{ FrameID string } }
		object, err := f.evaluate(ctx, false, "elementOf", element)
		if err != nil || f.tab.ask(ctx, f.session, "DOM.describeNode", params{"objectId": object.ObjectID}, &described) != nil {
			return nil
		}
		f.tab.pipe.send(f.session, "Runtime.releaseObject", params{"objectId": object.ObjectID}, nil)
		id = described.Node.FrameID
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	child := f.tab.frames[id]
	f.children[element] = id
	if child != nil {
		child.parent, child.owner = f, element
	}
	return child
}
