package desktop

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
)

const (
	mostTableRows = 100_000
	// MostTableCells bounds an application's table that is read whole. Each cell costs the application several calls.
	MostTableCells = 200_000
	// tableLimit bounds the reading of a table for a caller that can wait.
	tableLimit = 5 * time.Minute
)

// TableHandle is a [Handle] that can give a whole table, with the rows that are out of view.
type TableHandle interface {
	// Rows fails with [ErrTooLarge] past most rows, and with [ErrCannot] for what is no table.
	Rows(ctx context.Context, most int) (Table, error)
}

// Table holds a table's rows, headers first.
type Table struct {
	Rows [][]string
	// Total is how many rows the table says that it has, or 0.
	Total int
	// uncounted says that the rows are those that a list had made.
	uncounted bool
}

// ErrTooLarge is an error of a [TableHandle].
var ErrTooLarge = errors.New("the table is too large")

var tables = set("table tree list")

// lookAtTable answers look with show=table.
func (d *Desktop) lookAtTable(ctx context.Context, r *action.LookRequest, budget action.Budget) (*action.Reply, error) {
	// A virtual grid is scrolled, which must not happen under an input.
	if err := d.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer d.endTurn()
	v, it, err := d.findTable(ctx, r)
	if err != nil {
		return nil, err
	}
	earlier := d.since(v, effectBytes/4)
	table, err := d.readTable(ctx, it, cmp.Or(budget.Patience*9/10, tableLimit))
	if err != nil {
		return nil, err
	}
	// Rows that the scrolling has drawn anew are no effect of the last input.
	d.reported.input, d.reported.pixels = time.Time{}, false

	rows := squared(table.Rows)
	result := &action.LookResult{}
	reply := &action.Reply{Result: result, Target: &it.Element, Earlier: earlier}
	if table.Total > len(rows) {
		reply.Notef("The table says that it has %d rows, but gives only %d. The others may be on further pages, or hidden.", table.Total, len(rows))
	}
	if len(rows) == 1 && it.is(InPage) {
		reply.Notef("The page marks no other row as this table's. If more are showing, read them with show=text, and scroll.")
	}
	if table.uncounted {
		reply.Notef("The list does not count its rows, so any that it makes only when it is scrolled are missing.")
	}
	if r.Find != "" && len(rows) > 0 {
		lacks := func(row []string) bool { return !strings.Contains(foldText(rowLine(row)), foldName(r.Find)) }
		rows = append(rows[:1], slices.DeleteFunc(rows[1:], lacks)...)
	}
	room := d.limits().TextBytes(budget) - len(reply.Text()) - 300
	if r.SaveTo != "" {
		path := files.Resolve(r.SaveTo)
		if err := files.Replace(path, encodeTable(rows, path)); err != nil {
			return nil, files.Explain(path, err)
		}
		reply.Notef("Saved all %s as %s.", action.Plural(len(rows), "row"), path)
		const preview = 3
		result.Rows = rows[:min(len(rows), preview)]
	} else {
		result.Rows = page(rows, func(row []string) int { return len(rowLine(row)) }, r.Cursor, room, result)
	}

	var constant map[int]string
	if it.is(InPage) { // In a sheet, a cell's place in its row is its address.
		constant = constantColumns(rows)
	}
	lines := []string{it.Label() + ": " + action.Plural(len(rows), "row") + describeConstant(rows, constant)}
	for _, row := range result.Rows {
		lines = append(lines, action.Shorten(rowLine(withoutColumns(row, constant)), room))
	}
	result.Content = strings.Join(lines, "\n")
	return reply, nil
}

// findTable returns the table that a look means: the one that its target is, lies in or holds.
func (d *Desktop) findTable(ctx context.Context, r *action.LookRequest) (*view, *item, error) {
	v, err := d.observe(ctx)
	if err != nil {
		return nil, nil, err
	}
	root, err := d.narrowedTo(ctx, v, r)
	if err != nil {
		return nil, nil, err
	}
	for up := root; up != nil; up = up.parent {
		if tables[up.Role] {
			return v, up, nil
		}
	}
	if root != nil && v.byKey[root.key] == nil { // A part of a page that has no line may hold one.
		return v, root, nil
	}

	found := keep(v.under(root), func(it *item) bool { return tables[it.Role] && !it.floats })
	found = prefer(found, func(it *item) bool { return it.window.Active })
	found = prefer(found, func(it *item) bool { return it.Role == "table" })
	// GTK 4 keeps a table's rows in a list.
	found = keep(found, func(it *item) bool { return it.Role != "list" || it.is(InPage) || !slices.Contains(found, it.parent) })
	if len(found) > 1 {
		// The panes of one sheet count as one.
		c, _, isSheet := d.newTurn(ctx).sheetAmong(found)
		if isSheet && !slices.ContainsFunc(found, func(it *item) bool { return it.Name != c.table.Name }) {
			return v, c.table, nil
		}
	}
	switch len(found) {
	case 1:
		return v, found[0], nil
	case 0:
		return nil, nil, v.missing(root, "that is a table, grid or list", "")
	}
	return nil, nil, action.Errorf(action.Ambiguous, "there are %d tables:%s", len(found), listItems(found)).Then("give one by its ref")
}

func (d *Desktop) readTable(ctx context.Context, it *item, limit time.Duration) (Table, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	table, err := Table{}, ErrCannot
	if it.node != nil { // A word that OCR has read has none.
		if h, ok := it.node.Handle.(TableHandle); ok {
			table, err = h.Rows(limited, mostTableRows)
		}
	}
	if errors.Is(err, ErrCannot) && tables[it.Role] {
		table, err = d.rowsInOutline(limited, it)
	}
	switch {
	case errors.Is(err, ErrTooLarge):
		return table, action.Errorf(action.LimitExceeded, "%s has more than %d rows, or too many cells", it.Label(), mostTableRows).
			Then("filter it first, or use the application's own export")
	case err != nil && limited.Err() != nil && ctx.Err() == nil:
		return table, action.Errorf(action.Timeout, "%s was not read to its end within %v, and nothing was saved", it.Label(), limit).
			Then("make it a step of run_steps, which can take longer")
	case errors.Is(err, ErrCannot):
		return table, action.Errorf(action.NotFound, "%s is no table, and holds none", it.Label()).Then("look with role=table")
	}
	return table, err
}

// rowsInOutline makes a row of each entry of a list that cannot give its rows itself.
func (d *Desktop) rowsInOutline(ctx context.Context, list *item) (Table, error) {
	table := Table{uncounted: true}
	items, err := d.deep(ctx, list)
	for _, it := range items {
		switch {
		case !entries[it.Role] || it.Role == "cell" && entries[it.parent.Role]:
		case it.Value == "":
			row := []string{it.fullText(ctx)}
			for _, cell := range it.node.Children {
				if cell.Role == "cell" || cell.Role == "text" && cell.Name != it.Name {
					row = append(row, cmp.Or(cell.Value, cell.Name))
				}
			}
			if it.Role == "row" && len(row) > 1 { // Its own name only sums up its cells.
				row = row[1:]
			}
			table.Rows = append(table.Rows, row)
		default:
			table.Rows = append(table.Rows, append([]string{it.Name}, strings.Split(it.Value, " | ")...))
		}
	}
	return table, err
}

// squared gives every row the same number of cells.
func squared(rows [][]string) [][]string {
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	for i, row := range rows {
		rows[i] = append(row, make([]string, width-len(row))...)
	}
	return rows
}

var cellEscapes = strings.NewReplacer("|", `\|`, "\n", `\n`, "\r", "")

func rowLine(row []string) string {
	var line strings.Builder
	for _, cell := range row {
		line.WriteString("| " + cellEscapes.Replace(cell) + " ")
	}
	return line.String() + "|"
}

// plainNumber is what a spreadsheet takes for a number, though it starts with a sign.
var plainNumber = regexp.MustCompile(`^[+-]?\p{Sc}?[\d.,\s]*(\d[eE][+-]?\d+)?[%\p{Sc}]?$`)

// encodeTable gives JSON, a list of rows, if the path ends in .json, and otherwise CSV.
func encodeTable(rows [][]string, path string) []byte {
	var out bytes.Buffer
	if strings.EqualFold(filepath.Ext(path), ".json") {
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(append([][]string{}, rows...)) // Strings always encode.
		return out.Bytes()
	}
	w := csv.NewWriter(&out)
	for _, row := range rows {
		row = slices.Clone(row)
		for i, cell := range row {
			// An apostrophe keeps a spreadsheet from running the text as a formula.
			if text := strings.TrimSpace(cell); strings.IndexAny(text, "=+-@") == 0 && !plainNumber.MatchString(text) {
				row[i] = "'" + cell
			}
		}
		_ = w.Write(row) // A buffer takes everything.
	}
	w.Flush()
	return out.Bytes()
}
