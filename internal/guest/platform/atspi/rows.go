package atspi

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// A sheet has no end that can be asked for, so this many empty rows, or columns, are taken for it.
const emptyRows, emptyColumns = 100, 12

// Rows implements [desktop.TableHandle].
func (h handle) Rows(ctx context.Context, most int) (table desktop.Table, err error) {
	k, err := h.kind(ctx)
	if err != nil {
		return table, explain(err)
	}
	if !k.has("Table") {
		return table, desktop.ErrCannot
	}
	size := image.Pt(int(await[int32](h.get(ctx, "Table", "NColumns"))), int(await[int32](h.get(ctx, "Table", "NRows"))))
	if size.X >= sheetColumns {
		table.Rows, err = h.sheetRows(ctx, size, most)
		return table, cmp.Or(err, explain(ctx.Err()))
	}
	if size.Y > most || size.X*size.Y > desktop.MostTableCells {
		return table, desktop.ErrTooLarge
	}

	headers := make([]string, size.X)
	hidden := make([]bool, size.X)
	for column := range headers {
		header := await[reference](h.call(ctx, "Table.GetColumnHeader", int32(column)))
		headers[column] = h.cellText(ctx, header, false)
		// Qt counts the columns that it hides too.
		hidden[column] = h.app.qt && header.Path != "" && boundsOf(object{h.app, header.Path}.extents(ctx)).Empty()
	}
	rows := h.cells(ctx, image.Rectangle{Max: size}, false)
	// A document's table has its headers among its rows.
	if slices.ContainsFunc(headers, isFilled) && (len(rows) == 0 || !slices.Equal(rows[0], headers)) {
		table.Rows = append(table.Rows, headers)
	}
	table.Rows = append(table.Rows, rows...)
	for column := size.X - 1; column >= 0 && slices.Contains(hidden, false); column-- {
		for y := 0; hidden[column] && y < len(table.Rows); y++ {
			table.Rows[y] = slices.Delete(table.Rows[y], column, column+1)
		}
	}
	return table, explain(ctx.Err())
}

func isFilled(text string) bool { return text != "" }

// sheetRows reads a spreadsheet from A1, in blocks, as far as it is filled.
func (h handle) sheetRows(ctx context.Context, size image.Point, most int) ([][]string, error) {
	const blockRows = 25
	var rows [][]string
	var filled image.Point
	for top := 0; top < min(filled.Y+emptyRows, size.Y) && ctx.Err() == nil; top += blockRows {
		if filled.Y > most || filled.X*filled.Y > desktop.MostTableCells {
			return nil, desktop.ErrTooLarge
		}
		bottom := min(top+blockRows, size.Y)
		rows = append(rows, make([][]string, bottom-top)...)
		for left, right := 0, min(filled.X+emptyColumns, size.X); left < right; left, right = right, min(filled.X+emptyColumns, size.X) {
			for y, texts := range h.cells(ctx, image.Rect(left, top, right, bottom), true) {
				rows[top+y] = append(rows[top+y], texts...)
				for x, text := range texts {
					if text != "" {
						filled = image.Pt(max(filled.X, left+x+1), max(filled.Y, top+y+1))
					}
				}
			}
		}
	}
	rows = rows[:filled.Y]
	for y, row := range rows {
		rows[y] = row[:min(len(row), filled.X)]
	}
	return rows, nil
}

// cells reads a block of a table, several cells at once.
func (h handle) cells(ctx context.Context, block image.Rectangle, sheet bool) [][]string {
	rows := make([][]string, block.Dy())
	room := make(chan struct{}, siblingsAtOnce)
	var all sync.WaitGroup
	for y := range rows {
		rows[y] = make([]string, block.Dx())
		for x := 0; x < block.Dx() && ctx.Err() == nil; x++ {
			room <- struct{}{}
			all.Go(func() {
				defer func() { <-room }()
				cell := await[reference](h.call(ctx, "Table.GetAccessibleAt", int32(block.Min.Y+y), int32(block.Min.X+x)))
				rows[y][x] = h.cellText(ctx, cell, sheet)
			})
		}
	}
	all.Wait()
	return rows
}

// cellText returns what a cell shows: its text, that of what it holds, or its name. In an office suite the name is only its address.
func (h handle) cellText(ctx context.Context, cell reference, sheet bool) string {
	if cell.Path == "" || cell.Path == nullPath {
		return ""
	}
	o := object{h.app, cell.Path}
	text := await[string](o.call(ctx, "Text.GetText", int32(0), int32(-1)))
	if text != "" || sheet {
		return text
	}
	var parts []string
	for _, child := range await[[]reference](o.call(ctx, "Accessible.GetChildren")) {
		parts = append(parts, h.cellText(ctx, child, false))
	}
	text = strings.TrimSpace(strings.Join(parts, " "))
	if text != "" || o.drifts(ctx) {
		return text
	}
	if name := await[string](o.get(ctx, "Accessible", "Name")); name != "" {
		return name
	}
	if statesOf(o.call(ctx, "Accessible.GetState")).has(stateChecked) {
		return "✓"
	}
	return ""
}
