package atspi

import (
	"context"
	"image"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// Size implements [desktop.Sheet]. A spreadsheet is a table that names its cells by their addresses.
func (h handle) Size(ctx context.Context) (image.Point, error) {
	ctx, cancel, err := h.begin(ctx)
	defer cancel()
	if err != nil {
		return image.Point{}, err
	}
	columns, rows := h.get(ctx, "Table", "NColumns"), h.get(ctx, "Table", "NRows")
	first := await[reference](h.call(ctx, "Table.GetAccessibleAt", int32(0), int32(0)))
	if first.Path == "" || first.Path == nullPath || await[string](object{h.app, first.Path}.get(ctx, "Accessible", "Name")) != "A1" {
		return image.Point{}, desktop.ErrCannot
	}
	return image.Pt(int(await[int32](columns)), int(await[int32](rows))), nil
}

// Cell implements [desktop.Sheet].
func (h handle) Cell(ctx context.Context, at image.Point) (desktop.Cell, error) {
	ctx, cancel, err := h.begin(ctx)
	defer cancel()
	if err != nil {
		return desktop.Cell{}, err
	}
	found, err := result[reference](h.call(ctx, "Table.GetAccessibleAt", int32(at.Y), int32(at.X)))
	if err != nil {
		return desktop.Cell{}, explain(err)
	}
	if found.Path == "" || found.Path == nullPath {
		return desktop.Cell{}, desktop.ErrCannot
	}
	o := object{h.app, found.Path}
	state, name, text := o.call(ctx, "Accessible.GetState"), o.get(ctx, "Accessible", "Name"), o.call(ctx, "Text.GetText", int32(0), int32(-1))
	number, attributes := o.get(ctx, "Value", "CurrentValue"), o.call(ctx, "Accessible.GetAttributes")
	n := &desktop.Node{
		Role:   "cell",
		Name:   await[string](name),
		Value:  await[string](text),
		State:  statesOf(state).portable(&kind{}),
		Handle: handle{o, h.origin},
	}
	cell := desktop.Cell{Node: n, Number: await[float64](number), Formula: await[map[string]string](attributes)["Formula"] != ""}
	return cell, explain(ctx.Err())
}

// CellEditor implements [desktop.Sheet]. The editor stands beside the table, as a panel with paragraphs.
func (h handle) CellEditor(ctx context.Context) (*desktop.Node, error) {
	ctx, cancel, err := h.begin(ctx)
	defer cancel()
	if err != nil {
		return nil, err
	}
	document := h.parent(ctx)
	siblings := await[[]reference](document.call(ctx, "Accessible.GetChildren"))
	if len(siblings) == 0 || siblings[len(siblings)-1].Path == h.path {
		return nil, explain(ctx.Err())
	}
	w := &walk{app: h.app, ctx: ctx, origin: h.origin, budget: int64(action.DefaultLimits.TreeNodes)}
	if panel := w.node(siblings[len(siblings)-1].Path, place{}); panel != nil {
		for _, n := range panel.Children {
			if n.Is(desktop.Editable) && n.Is(desktop.Focused) {
				return n, nil
			}
		}
	}
	return nil, explain(ctx.Err())
}
