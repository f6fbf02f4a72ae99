package atspi

import (
	"image"

	"github.com/godbus/dbus/v5"
)

const (
	// fewChildren is how many can be asked for at once. A spreadsheet has billions.
	fewChildren = 200
	// Past these, no screen shows a table's cells.
	mostRows, mostColumns = 100, 40
	// sheetColumns is more than any table has but a spreadsheet.
	sheetColumns = 1024
)

// visibleChildren returns the children of an object that may have very many, of which few can be seen.
func (w *walk) visibleChildren(o object, k *kind, bounds image.Rectangle) []reference {
	count := await[int32](o.get(w.ctx, "Accessible", "ChildCount"))
	table := k.has("Table")
	if count >= 0 && (count <= fewChildren || w.deep && count <= 5*fewChildren || !table && int64(count) < w.budget) {
		return await[[]reference](o.call(w.ctx, "Accessible.GetChildren"))
	}
	if !table || bounds.Empty() {
		return nil
	}
	size := image.Pt(int(await[int32](o.get(w.ctx, "Table", "NColumns"))), int(await[int32](o.get(w.ctx, "Table", "NRows"))))
	first, _ := w.cellNear(o, bounds.Min, 1)
	last, found := w.cellNear(o, bounds.Max, -1)
	if !found {
		last = size
	}
	if size.X <= mostColumns {
		first.X, last.X = 0, size.X
	}
	// A header can hide the first row from the probe.
	cells := image.Rect(first.X, max(first.Y-2, 0), min(last.X+1, first.X+mostColumns, size.X), min(last.Y+2, first.Y+mostRows, size.Y))
	var calls []*dbus.Call
	for column := cells.Min.X; column < cells.Max.X; column++ {
		calls = append(calls, o.call(w.ctx, "Table.GetColumnHeader", int32(column)))
	}
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		for column := cells.Min.X; column < cells.Max.X; column++ {
			calls = append(calls, o.call(w.ctx, "Table.GetAccessibleAt", int32(row), int32(column)))
		}
	}
	var children []reference
	for _, call := range calls {
		if child := await[reference](call); child.Path != "" {
			children = append(children, child)
		}
	}
	if size.X >= sheetColumns && len(children) > 0 {
		w.assumeAlike(children)
	}
	return children
}

// assumeAlike takes a spreadsheet's cells to be of the last one's kind, which saves three calls in nine for each.
func (w *walk) assumeAlike(cells []reference) {
	k, err := object{w.app, cells[len(cells)-1].Path}.kind(w.ctx)
	if err != nil || roleNames[k.role] != "cell" {
		return
	}
	plain := &kind{role: k.role, faces: k.faces, drifts: k.drifts, childless: true}
	for _, cell := range cells {
		if known, _ := w.app.kinds.Load(cell.Path); known == nil && cell.Path != nullPath {
			w.app.remember(cell.Path, plain)
		}
	}
}

// cellNear returns the column and row of the first cell on a diagonal from a corner of a table.
func (w *walk) cellNear(table object, corner image.Point, direction int) (image.Point, bool) {
	for _, inset := range []image.Point{{3, 3}, {8, 20}, {20, 40}, {40, 60}} {
		p := corner.Add(inset.Mul(direction))
		hit := await[reference](table.call(w.ctx, "Component.GetAccessibleAtPoint", int32(p.X), int32(p.Y), w.app.coordinates()))
		if hit.Path == "" || hit.Path == nullPath {
			continue
		}
		if at, err := result[struct{ Row, Column int32 }](object{w.app, hit.Path}.get(w.ctx, "TableCell", "Position")); err == nil && at.Row >= 0 {
			return image.Pt(int(at.Column), int(at.Row)), true
		}
	}
	return image.Point{}, false
}
