package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const evalLimit = 30 * time.Second

// asJSON settles what an expression gave: it awaits a promise, calls a function, and spells out what JSON would drop.
const asJSON = `async function () {
	let value = await this;
	if (typeof value === "function") value = await value();
	return JSON.stringify(value ?? null, (_, v) =>
		v instanceof Element ? v.cloneNode(false).outerHTML : v instanceof Error ? String(v) : typeof v === "bigint" ? String(v) :
		v instanceof Map ? Object.fromEntries(v) : v instanceof Set || v instanceof NodeList || v instanceof HTMLCollection ? [...v] : v);
}`

// eval runs JavaScript as the page's own, and returns its value as JSON, or words if there is none to give.
func (t *tab) eval(ctx context.Context, source string, budget int) (json.RawMessage, string, error) {
	limited, cancel := context.WithTimeout(ctx, evalLimit)
	defer cancel()
	const group = "cubicle-eval"
	defer t.pipe.send(t.session, "Runtime.releaseObjectGroup", params{"objectGroup": group}, nil)
	b := t.browser
	if err := b.await(limited, func() bool { return !t.leaving || t.dialog != nil }); err != nil {
		return nil, "", errLeaving
	}
	b.mu.Lock()
	obstacle := t.obstacle()
	b.mu.Unlock()
	if obstacle != nil {
		return nil, "", obstacle
	}
	var e evaluation
	run := func(source string) error {
		e = evaluation{}
		return t.ask(limited, t.session, "Runtime.evaluate", params{"expression": source, "replMode": true, "awaitPromise": true,
			"userGesture": true, "objectGroup": group, "timeout": evalLimit.Milliseconds()}, &e)
	}
	err := run(source)
	if e.Exception != nil && strings.Contains(e.Exception.String(), "Illegal return statement") {
		err = run("(async () => {\n" + source + "\n})()")
	}
	value := e.Result.Value
	if object := e.Result.ObjectID; err == nil && e.Exception == nil && object != "" {
		e = evaluation{}
		err = t.ask(limited, t.session, "Runtime.callFunctionOn",
			params{"objectId": object, "functionDeclaration": asJSON, "awaitPromise": true, "userGesture": true}, &e)
		value = json.RawMessage(e.Result.String())
	}
	switch {
	case errors.Is(err, errLeaving) || action.Is(err, action.Covered):
		return nil, "The script ran, and opened a dialog or left the page before it had a value.", nil
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return nil, "", action.Errorf(action.Timeout, "the script had no value after %v", evalLimit).Then("have it return sooner, and wait for what it sets off")
	case err != nil:
		return nil, "", err
	case e.Exception != nil:
		return nil, "", action.Errorf(action.Failed, "the script threw %s", action.Quote(action.Shorten(e.Exception.String(), 1000))).
			Then("mend it, and run it again")
	case !json.Valid(value):
		return nil, e.Result.String(), nil
	case len(value) > budget:
		start := strings.ToValidUTF8(string(value[:budget]), "")
		return nil, fmt.Sprintf("%s\n[Cut after %d of %d bytes. Have the script return less.]", start, budget, len(value)), nil
	}
	return value, "", nil
}
