package atspi

import (
	"context"
	"errors"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// callLimit bounds what a handle does.
const callLimit = 5 * time.Second

// handle implements [desktop.Handle].
type handle struct {
	object
	origin image.Point
}

// begin checks that the object is there and its application awake.
func (h handle) begin(ctx context.Context) (context.Context, context.CancelFunc, error) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	if h.app.frozen.Load() {
		return ctx, cancel, desktop.ErrFrozen
	}
	words, err := result[[]uint32](h.call(ctx, "Accessible.GetState"))
	if err = explain(err); errors.Is(err, desktop.ErrCannot) || err == nil && statesFrom(words).has(stateDefunct) {
		err = desktop.ErrGone
	}
	return ctx, cancel, err
}

func (h handle) Read(ctx context.Context, deep bool) (*desktop.Node, error) {
	ctx, cancel, err := h.begin(ctx)
	defer cancel()
	if err != nil {
		return nil, err
	}
	n := (&walk{app: h.app, ctx: ctx, origin: h.origin, deep: deep, budget: int64(action.DefaultLimits.TreeNodes)}).node(h.path, place{})
	switch {
	case ctx.Err() != nil:
		return nil, explain(ctx.Err())
	case n == nil || !h.attached(ctx):
		return nil, desktop.ErrGone
	}
	return n, nil
}

// attached reports whether the object still hangs in a window. A program can keep a widget that it has taken out.
func (h handle) attached(ctx context.Context) bool {
	ancestors := h.ancestors(ctx)
	return len(ancestors) > 0 && ancestors[len(ancestors)-1].path == h.app.root.Path
}

func (o object) ancestors(ctx context.Context) (line []object) {
	for len(line) < maxDepth && o.path != o.app.root.Path {
		if o.path = await[reference](o.get(ctx, "Accessible", "Parent")).Path; o.path == "" || o.path == nullPath {
			break
		}
		line = append(line, o)
	}
	return line
}

func (h handle) Text(ctx context.Context) (string, error) {
	ctx, cancel, err := h.begin(ctx)
	defer cancel()
	if err != nil {
		return "", err
	}
	// A reply on the bus has a limit, so a long text comes in parts.
	const part = 1 << 20
	var whole strings.Builder
	length := await[int32](h.get(ctx, "Text", "CharacterCount"))
	for start := int32(0); start < length; start += part {
		text, err := result[string](h.call(ctx, "Text.GetText", start, min(length, start+part)))
		if err != nil {
			return "", explain(err)
		}
		whole.WriteString(text)
	}
	return whole.String(), explain(ctx.Err())
}

func (h handle) Do(ctx context.Context, op desktop.Op, text string) error {
	ctx, cancel, err := h.begin(ctx)
	defer cancel()
	if err != nil {
		return err
	}
	k, err := h.kind(ctx)
	if err != nil {
		return explain(err)
	}
	defer h.app.events.Add(1)
	switch op {
	case desktop.SetValue:
		if number, err := strconv.ParseFloat(text, 64); err == nil && k.has("Value") {
			return h.setNumber(ctx, number)
		}
		return succeeded(h.call(ctx, "EditableText.SetTextContents", text))
	case desktop.CheckNumber:
		number, _ := strconv.ParseFloat(text, 64) // The caller has written it.
		return h.checkRange(ctx, number)
	case desktop.Insert:
		return h.insert(ctx, text)
	case desktop.Activate:
		return h.act(ctx, "click", "activate", "press", "toggle", "jump", "open")
	case desktop.FlipExpanded:
		if role := roleNames[k.role]; role == "cell" || role == "treeitem" { // For a row, Qt's toggle is that of the selection.
			return h.act(ctx, "expand or contract", "expand", "collapse")
		}
		return h.act(ctx, "expand or contract", "expand", "toggle", "activate")
	case desktop.Select:
		return h.selectInParent(ctx)
	case desktop.Focus:
		return succeeded(h.call(ctx, "Component.GrabFocus"))
	}
	return h.reveal(ctx)
}

func succeeded(call *dbus.Call) error {
	ok, err := result[bool](call)
	if err == nil && !ok {
		return desktop.ErrCannot
	}
	return explain(err)
}

func (h handle) checkRange(ctx context.Context, number float64) error {
	return desktop.CheckRange(number, await[float64](h.get(ctx, "Value", "MinimumValue")), await[float64](h.get(ctx, "Value", "MaximumValue")))
}

func (h handle) setNumber(ctx context.Context, number float64) error {
	if err := h.checkRange(ctx, number); err != nil {
		return err
	}
	_, err := result[any](h.set(ctx, "Value", "CurrentValue", number))
	return explain(err)
}

// act does the first of the named actions that the object has.
func (h handle) act(ctx context.Context, names ...string) error {
	var own []string
	for i := range await[int32](h.get(ctx, "Action", "NActions")) {
		own = append(own, strings.ToLower(await[string](h.call(ctx, "Action.GetName", i))))
	}
	for _, name := range names {
		if i := slices.Index(own, name); i >= 0 {
			return succeeded(h.call(ctx, "Action.DoAction", int32(i)))
		}
	}
	return desktop.ErrCannot
}

// selectInParent picks an option of a closed combo box, which takes the choice in its list's stead.
func (h handle) selectInParent(ctx context.Context) error {
	for _, ancestor := range h.ancestors(ctx) {
		if k, err := ancestor.kind(ctx); err == nil && roleNames[k.role] == "combobox" && k.has("Selection") {
			return succeeded(ancestor.call(ctx, "Selection.SelectChild", await[int32](h.call(ctx, "Accessible.GetIndexInParent"))))
		}
	}
	return desktop.ErrCannot
}
