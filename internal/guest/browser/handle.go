package browser

import (
	"context"
	"errors"
	"math"
	"net/url"
	"strconv"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// callLimit bounds a call to a page, whose scripts may never yield.
const callLimit = 5 * time.Second

// handle implements [desktop.PageHandle]. The id 0 is the frame's document.
type handle struct {
	frame *frame
	id    int
	projection
}

func (h handle) run(ctx context.Context, result any, function string, args ...any) error {
	return h.call(ctx, result, function, append([]any{h.id}, args...)...)
}

func (h handle) Read(ctx context.Context, deep bool) (*desktop.Node, error) {
	var o outline
	if err := h.run(ctx, &o, "outline", nil, action.DefaultLimits.TreeNodes, deep); err != nil {
		return nil, err
	}
	nodes := (&builder{ctx: ctx, left: action.DefaultLimits.TreeNodes}).nodes(h.frame, o.Lines, h.projection, 0)
	b := h.frame.tab.browser
	b.mu.Lock()
	visible := h.frame.tab.visible
	b.mu.Unlock()
	switch {
	case !visible:
		return nil, action.Errorf(action.NotVisible, "that element is in tab %s, which is not in front", h.frame.tab.id).Then("use browser action=select_tab")
	case len(nodes) > 0 && nodes[0].Handle == h:
		return nodes[0], nil
	}
	// It is there, but has no line of its own.
	n := &desktop.Node{Key: h.key(), Role: "group", State: desktop.InPage, Handle: h, Children: nodes}
	if len(nodes) == 0 {
		n.State |= desktop.Hidden
	}
	return n, nil
}

func (h handle) Text(ctx context.Context) (text string, err error) {
	err = h.run(ctx, &text, "textOf")
	return text, err
}

func (h handle) Do(ctx context.Context, op desktop.Op, text string) error {
	switch op {
	case desktop.SetValue:
		var reason string
		if err := h.run(ctx, &reason, "setValue", text); err != nil || reason == "" {
			return err
		}
		return action.Errorf(action.Invalid, "the field does not take %s: %s", action.Quote(action.Shorten(text, 60)), reason).
			Then("give a value of that kind; a date is YYYY-MM-DD, and a time HH:MM")
	case desktop.CheckNumber:
		ends := [2]float64{math.Inf(-1), math.Inf(1)} // A null leaves an end as it is.
		if err := h.run(ctx, &ends, "rangeEnds"); err != nil {
			return err
		}
		number, _ := strconv.ParseFloat(text, 64) // The caller has written it.
		return desktop.CheckRange(number, ends[0], ends[1])
	case desktop.Insert:
		return h.insert(ctx, text)
	case desktop.Strike:
		return h.frame.tab.strike(ctx, text)
	case desktop.Select:
		return h.run(ctx, nil, "choose")
	case desktop.Focus:
		return h.run(ctx, nil, "focusOn")
	case desktop.Reveal:
		return h.run(ctx, nil, "reveal", "center")
	case desktop.Commit:
		return h.run(ctx, nil, "commit")
	case desktop.Conceal:
		return h.run(ctx, nil, "conceal")
	}
	return desktop.ErrCannot
}

// Host asks our own world, where the page cannot redefine its origin.
func (h handle) Host(ctx context.Context) (string, error) {
	var e evaluation
	f := h.frame
	if err := f.tab.ask(ctx, f.session, "Runtime.evaluate", params{"expression": "document.hasFocus() ? origin : ''", "contextId": f.context}, &e); err != nil {
		if _, refused := errors.AsType[*refusal](err); refused {
			return "", desktop.ErrGone
		}
		return "", explain(err)
	}
	origin, err := url.Parse(e.Result.String())
	if err != nil {
		return "", err
	}
	return origin.Host, nil
}

func (h handle) key() string {
	return "page " + strconv.Itoa(h.frame.serial) + " " + strconv.Itoa(h.id)
}
