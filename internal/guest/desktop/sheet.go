package desktop

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Sheet is the [Handle] of a table whose cells can be had by their place, which counts from 0, with X for the column.
type Sheet interface {
	// Size fails with [ErrCannot] unless the table is a spreadsheet.
	Size(ctx context.Context) (image.Point, error)
	Cell(ctx context.Context, at image.Point) (Cell, error)
	// CellEditor returns the text in which a cell is being edited, or nil.
	CellEditor(ctx context.Context) (*Node, error)
}

// Cell is a cell of a [Sheet], empty or out of view.
type Cell struct {
	*Node
	// Number is what it holds, unrounded, if that is a number or a date.
	Number  float64
	Formula bool
}

// cells is a range of a sheet that is showing.
type cells struct {
	table *item
	sheet Sheet
	area  image.Rectangle
}

var cellAddress = regexp.MustCompile(`(?i)^(?:\$?'?(.+?)'?[.!])?\$?([a-z]{1,3})\$?(\d{1,9})(?::\$?([a-z]{1,3})\$?(\d{1,9}))?$`)

// parseRange reads an address such as D1, A1:C9 or Sheet2.B4.
func parseRange(address string) (sheet string, area image.Rectangle, ok bool) {
	parts := cellAddress.FindStringSubmatch(strings.TrimSpace(address))
	if parts == nil {
		return "", area, false
	}
	cell := func(letters, digits string) image.Rectangle {
		column := 0
		for _, c := range strings.ToUpper(letters) {
			column = column*26 + int(c-'A') + 1
		}
		row, _ := strconv.Atoi(digits)
		return image.Rect(column-1, row-1, column, row)
	}
	return parts[1], cell(parts[2], parts[3]).Union(cell(cmp.Or(parts[4], parts[2]), cmp.Or(parts[5], parts[3]))), true
}

func cellName(at image.Point) string {
	letters := ""
	for column := at.X + 1; column > 0; column = (column - 1) / 26 {
		letters = string(rune('A'+(column-1)%26)) + letters
	}
	return fmt.Sprint(letters, at.Y+1)
}

func (c cells) single() bool { return c.area.Size() == image.Pt(1, 1) }

func (c cells) String() string {
	if c.single() {
		return cellName(c.area.Min)
	}
	return cellName(c.area.Min) + ":" + cellName(c.area.Max.Sub(image.Pt(1, 1)))
}

// sheetAmong returns the spreadsheet among some items, that of the active window if there are several.
func (t *turn) sheetAmong(items []*item) (cells, image.Point, bool) {
	sizes := map[*item]image.Point{}
	tables := keep(items, func(it *item) bool {
		if it.Role != "table" || it.node == nil {
			return false
		}
		sheet, ok := it.node.Handle.(Sheet)
		if !ok {
			return false
		}
		size, err := sheet.Size(t.ctx)
		sizes[it] = size
		// The tables of documents and slides name their cells in the same way, but are written to as text.
		const leastRows = 65536
		return err == nil && size.Y >= leastRows
	})
	tables = prefer(tables, func(it *item) bool { return it.window.Active })
	if len(tables) == 0 || slices.ContainsFunc(tables, func(it *item) bool { return it.window != tables[0].window || it.Name != tables[0].Name }) {
		return cells{}, image.Point{}, false
	}
	table := prefer(tables, func(it *item) bool { return it.is(Focused) })[0]
	all := panes{Sheet: table.node.Handle.(Sheet)}
	for _, other := range keep(tables, func(it *item) bool { return it != table }) {
		all.others = append(all.others, other.node.Handle.(Sheet))
	}
	return cells{table: table, sheet: all}, sizes[table], true
}

// inSheetWindow reports whether an element is in the window of a spreadsheet.
func (t *turn) inSheetWindow(it *item) bool {
	if it.window == nil {
		return false
	}
	_, _, found := t.sheetAmong(keep(t.latest.items, func(other *item) bool { return other.window.ID == it.window.ID }))
	return found
}

// byAddress turns a recorded step's locator of a cell into the cell's address, since the outline lacks a cell that is empty.
func byAddress(target *action.Target) {
	if l := target.Locator; l != nil && l.Role == "cell" && cellAddress.MatchString(l.Name) && l.Twins == 0 {
		*target = action.Target{Name: l.Name, Role: l.Role}
	}
}

// findCells returns the range that a target means, and whether it means one. It shows the range's sheet if that is named.
func (t *turn) findCells(target action.Target) (_ cells, isRange bool, _ error) {
	if target.Ref == "" && !cellAddress.MatchString(target.Name) {
		return cells{}, false, nil
	}
	v, err := t.look()
	if err != nil {
		return cells{}, false, err
	}
	address, window := target.Name, target.Window
	if target.Ref != "" {
		if r, err := t.refs.find(target.Ref); err != nil || r.label.Role != "cell" {
			return cells{}, false, nil
		}
		it, err := t.byRef(t.ctx, v, target.Ref)
		if err != nil {
			return cells{}, false, nil
		}
		address = it.Name
		if it.window != nil {
			window = it.window.item.Ref
		}
	}
	name, area, ok := parseRange(address)
	other := func(it *item) bool { return it.Role != "cell" && foldName(it.Name) == foldName(address) }
	if !ok || !roleMatches(target.Role, "cell") || target.Ref+target.Role == "" && slices.ContainsFunc(v.items, other) {
		return cells{}, false, nil
	}
	root, err := t.window(v, window)
	if err != nil {
		return cells{}, false, err
	}
	c, size, found := t.sheetAmong(v.under(root))
	if !found {
		return cells{}, false, nil
	}
	if !area.In(image.Rectangle{Max: size}) {
		return c, true, action.Errorf(action.NotFound, "the sheet has no %s", address).Then("give cells from A1 to %s", cellName(size.Sub(image.Pt(1, 1))))
	}
	if c, err = t.showSheet(c, name); err != nil {
		return c, true, err
	}
	c.area = area
	t.reply.Target = &action.Element{Role: "cell", Name: address}
	// A step records it by its address, which an empty cell keeps too.
	t.hits = append(t.hits, hit{t.latest, &item{Element: *t.reply.Target, parent: c.table, window: c.table.window, node: &Node{}}})
	return c, true, nil
}

// awaitSheet gives a spreadsheet time to finish computing, if it did not answer the latest reading.
func (t *turn) awaitSheet(c cells) error {
	answers := c.table.window.answersIn
	if answers(t.latest) {
		return nil
	}
	_, err := t.until(2*takeLimit, answers)
	return err
}

// showSheet gives the keyboard to a spreadsheet's window, and turns to the sheet of that name, if one is given.
func (t *turn) showSheet(c cells, name string) (cells, error) {
	window := c.table.window
	if err := t.awaitSheet(c); err != nil {
		return c, err
	}
	blocker := cmp.Or(t.latest.blocker(window), t.latest.popup())
	if blocker != nil {
		return c, covered(c.table, blocker)
	}
	if editor, err := c.sheet.CellEditor(t.ctx); err != nil {
		return c, err
	} else if editor != nil {
		return c, action.Errorf(action.Covered, "a cell of %s is being edited", c.table.Label()).Then("press Return to keep its text, or Escape to drop it")
	}
	tabs := keep(t.latest.under(window.item), func(it *item) bool { return it.Role == "tab" })
	wanted := keep(tabs, func(it *item) bool { return foldText(it.Name) == foldText(name) })
	if name != "" && len(wanted) != 1 {
		return c, action.Errorf(action.NotFound, "there is no sheet %s. These are showing:%s", action.Quote(name), listItems(tabs)).Then("give one of those")
	}
	if err := t.focusWindow(window.item.Ref); err != nil || name == "" || wanted[0].is(Selected) {
		return c, err
	}
	if err := t.clickOn(wanted[0]); err != nil {
		return c, err
	}
	was := c.table
	turned, err := t.until(reactLimit, func(v *view) bool {
		tab := v.byKey[wanted[0].key]
		c, _, _ = t.sheetAmong(v.under(v.byKey[window.item.key]))
		return tab != nil && tab.is(Selected) && c.table != nil && (c.table.key != was.key || c.table.Name != was.Name)
	})
	if err == nil && !turned {
		err = action.Errorf(action.Failed, "the sheet %s did not come to the front", action.Quote(name)).Then("look, and click its tab")
	}
	return c, err
}

// selectCells selects a range and brings it into view, by the box that shows the current cell's address. It returns the first cell.
func (t *turn) selectCells(c cells) (*item, error) {
	boxes := keep(t.latest.under(t.latest.byKey[c.table.window.item.key]), func(it *item) bool { return it.isField() && fields[it.Role] })
	boxes = keep(boxes, func(it *item) bool { return cellAddress.MatchString(it.Value) && !it.within(c.table) })
	if len(boxes) == 0 {
		return nil, action.Errorf(action.Unsupported, "the window shows no box with the current cell's address").
			Then("show the formula bar, or click on a cell and use the arrow keys")
	}
	box, err := t.focusItem(boxes[0])
	if err != nil {
		return nil, err
	}
	if err := t.enter(box, c.String()+"\n", typing{replace: true}); err != nil {
		return nil, err
	}
	var first *item
	_, err = t.until(reactLimit, func(v *view) bool {
		found := keep(v.items, func(it *item) bool { return it.Role == "cell" && it.window.Active && it.Name == cellName(c.area.Min) })
		if shown := v.byKey[box.key]; len(found) == 1 && shown != nil && shown.Value == c.String() && !shown.is(Focused) {
			first = found[0]
		}
		return first != nil
	})
	if err == nil && first == nil {
		err = action.Errorf(action.Failed, "the sheet did not go to %s", c).Then("look: it may be hidden, or part of a merged cell")
	}
	return first, err
}

// findCell is find for a cell that the outline lacks. It reports whether the target is one.
func (t *turn) findCell(target action.Target) (_ *item, isCell bool, _ error) {
	if !cellAddress.MatchString(target.Name) || len(named(t.latest.items, target.Name, target.Role)) > 0 {
		return nil, false, nil
	}
	c, isRange, err := t.findCells(target)
	if err != nil || !isRange {
		return nil, isRange, err
	}
	it, err := t.selectCells(c)
	return it, true, err
}

// workCells answers [action.ElementVerb] for a range.
func (t *turn) workCells(c cells, r *action.ElementRequest) error {
	switch r.Action {
	case "set_value":
		return t.setCells(c, *r.Value)
	case "clear":
		return t.setCells(c, "")
	case "select", "focus", "scroll_into_view":
		t.reply.Result = action.Donef("Selected %s.", c)
		_, err := t.selectCells(c)
		return err
	}
	return action.Errorf(action.Unsupported, "cells do not support %s", r.Action).Then("use set_value, clear or select")
}
