package desktop

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/cubicle-computer/cubicle/action"
)

// mostCells bounds the cells that one call writes.
const mostCells = 500

// entry is a text for one cell.
type entry struct {
	at   image.Point
	text string
}

// layOut spreads tab-separated rows over a range. A single cell is the corner of as many as there are, and no text empties a range.
func layOut(area image.Rectangle, text string) ([]entry, error) {
	var rows [][]string
	var size image.Point
	for line := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(lineEnds.Replace(text), "\ufeff"), "\n"), "\n") {
		rows = append(rows, strings.Split(line, "\t"))
		size = image.Pt(max(size.X, len(rows[len(rows)-1])), len(rows))
	}
	isCorner := area.Size() == image.Pt(1, 1)
	switch {
	case text == "":
		size = area.Size()
	case !isCorner && size != area.Size():
		return nil, action.Errorf(action.Invalid, "the range has %s of %s, and the value %d of %d",
			action.Plural(area.Dy(), "row"), action.Plural(area.Dx(), "cell"), size.Y, size.X).
			Then("nothing was changed; give one line for each row, with a tab between cells, or name only the first cell")
	}
	if size.X*size.Y > mostCells {
		return nil, action.Errorf(action.LimitExceeded, "that is %d cells, and one call writes %d", size.X*size.Y, mostCells).
			Then("nothing was changed; write them in parts, or write a CSV file and open that")
	}
	var entries []entry
	for y := range size.Y {
		for x := range size.X {
			e := entry{at: area.Min.Add(image.Pt(x, y))}
			if y < len(rows) && x < len(rows[y]) {
				e.text = rows[y][x]
			} else if isCorner { // A short row says nothing of the cells after it.
				continue
			}
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// checkCells lays a text out, and refuses it unless every cell can be written.
func (t *turn) checkCells(c cells, text string) ([]entry, error) {
	entries, err := layOut(c.area, text)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		cell, err := c.sheet.Cell(t.ctx, e.at)
		if unreadable(err) {
			return nil, action.Errorf(action.NotFound, "the sheet has no %s", cellName(e.at)).Then("nothing was changed; start further from its edge")
		} else if err != nil {
			return nil, err
		}
		if !cell.Is(Editable) {
			return nil, action.Errorf(action.Disabled, "%s is protected", cellName(e.at)).Then("nothing was changed; unprotect the sheet, or leave that cell out")
		}
	}
	return entries, nil
}

// setCells enters values and formulas as a person would, but past the sheet's suggestions and corrections, and reads each back.
func (t *turn) setCells(c cells, text string) error {
	entries, err := t.checkCells(c, text)
	if err != nil {
		return err
	}
	if err := t.returnToCells(c); err != nil {
		return err
	}
	var results []string
	began := time.Now()
	for i, e := range entries {
		// The call must not end in the middle of a cell.
		if deadline, bounded := t.ctx.Deadline(); bounded && i > 0 && time.Until(deadline) < takeLimit+4*time.Since(began)/time.Duration(i) {
			return action.Errorf(action.Timeout, "the time ran out: the %s before %s were set", action.Plural(i, "cell"), cellName(e.at)).
				Then("set the rest in another call")
		}
		result, err := t.setCell(c, e)
		if err != nil && i > 0 {
			failure := *action.AsError(explain(err))
			failure.Message += fmt.Sprintf(". The %s before %s were set, and none after it", action.Plural(i, "cell"), cellName(e.at))
			return &failure
		} else if err != nil {
			return err
		}
		if result != "" {
			results = append(results, result)
		}
		c.area = c.area.Union(image.Rectangle{Min: e.at, Max: e.at.Add(image.Pt(1, 1))})
	}
	t.reply.Result = action.Donef("Set %s.", c)
	if len(results) > 0 {
		t.reply.Notef("The sheet shows %s.", action.Shorten(strings.Join(results, ", "), 1000))
	}
	return nil
}

// returnToCells takes the keyboard from a chart or a shape on a sheet, or from a toolbar or a side bar. Only a click on a cell does that.
func (t *turn) returnToCells(c cells) error {
	table, focus := t.latest.byKey[c.table.key], t.latest.focus()
	if table == nil || focus == nil || focus.window != table.window || table.parent.Role != "document" {
		return nil
	}
	// A paragraph is the sheet's own editor, and a toolbar's button only seems to keep the focus.
	if focus == table || focus.within(table) || focus.Role == "paragraph" || pressed[focus.Role] {
		return nil
	}
	drawings := keep(t.latest.items, func(it *item) bool { return it.parent == table.parent && it != table && it.node != nil })
	free := keep(t.latest.under(table), func(it *item) bool {
		return it.Role == "cell" && it.node != nil &&
			!slices.ContainsFunc(drawings, func(drawing *item) bool { return drawing.node.Bounds.Overlaps(it.node.Bounds) })
	})
	if len(free)+len(drawings) == 0 { // An empty sheet lists no cells.
		free = []*item{table}
	}
	if len(free) == 0 {
		return action.Errorf(action.Covered, "%s has the keyboard", focus.Label()).Then("nothing was changed; click beside it on the sheet, and call again")
	}
	if err := t.clickOn(free[0]); err != nil {
		return err
	}
	if _, err := t.settle(t.latest); err != nil {
		return err
	}
	t.pending = ""
	return t.awaitSheet(c)
}

// typeIntoCells answers type for a spreadsheet: with a cell as its target, or with a whole entry for the current one.
// Other text is keys to the sheet.
func (t *turn) typeIntoCells(r *action.TypeRequest, text string) (done bool, _ error) {
	if err := t.awaitEarlierInput(); err != nil {
		return false, err
	}
	target := r.Target
	isEntry := r.Clear || r.Submit && text != "" && !strings.ContainsAny(text, "\t\n")
	if focus := t.latest.focus(); !target.Given() && target.Window == "" && isEntry && focus != nil && focus.Role == "cell" {
		target.Ref = focus.Ref
	}
	if r.PaceMS > 0 || r.Hide || r.OnlyApp+r.OnlySite != "" || text == "" && !r.Clear {
		return false, nil
	}
	c, isRange, err := t.findCells(target)
	if err != nil || !isRange {
		return false, err
	}
	t.showText(text, c.table)
	t.noteText(r, c.table)
	return true, t.setCells(c, text)
}

// setCell returns what the cell shows, if that is not the text itself.
func (t *turn) setCell(c cells, e entry) (shows string, _ error) {
	cell, err := c.sheet.Cell(t.ctx, e.at)
	if err != nil || e.text == "" && cell.Value == "" && !cell.Formula {
		return "", err
	}
	if err := t.checkFocus("no more cells were set"); err != nil {
		return "", err
	}
	t.markInput()
	if err := cell.Handle.Do(t.ctx, Focus, ""); err != nil {
		return "", err
	}
	if err := t.awaitCell(c, e.at, func(now Cell, _ *Node) bool { return now.Is(Focused) }); err != nil {
		return "", err
	}

	// A key starts the entry: the sheet does not notice a change that only its editor's interface made.
	var editor *Node
	if _, err := t.Input.Type(t.ctx, " "); err != nil {
		return "", err
	}
	opened := func(_ Cell, now *Node) bool {
		editor = now
		return now != nil
	}
	if err := t.awaitCell(c, e.at, opened); err != nil {
		return "", err
	}
	// A sheet corrects no word while there is a selection.
	field := &item{node: editor}
	if err := t.ask(field, SetValue, e.text); err != nil {
		return "", cmp.Or(t.press("Escape"), err)
	}
	if err := t.selectText(field, 0, len([]rune(e.text))); err != nil && !unreadable(err) {
		return "", err
	}
	if err := t.press("Return"); err != nil {
		return "", err
	}
	entered := func(now Cell, editor *Node) bool {
		cell = now
		return editor == nil && e.judge(now) != differs
	}
	if err := t.awaitCell(c, e.at, entered); err != nil {
		if action.Is(err, action.Failed) && e.judge(cell) == differs {
			return "", t.cellMismatch(c, e, cell)
		}
		return "", err
	}
	if e.judge(cell) == exact {
		return "", nil
	}
	return cellName(e.at) + " as " + action.Quote(action.Shorten(cell.Value, 60)), nil
}

// awaitCell waits until something holds of a cell and the sheet's editor. As in awaitEcho, the time counts only while the application answers.
func (t *turn) awaitCell(c cells, at image.Point, holds func(Cell, *Node) bool) error {
	const step = quiet / 4
	for waited := time.Duration(0); waited < echoLimit; waited += step {
		if err := t.Input.Flush(); err != nil {
			return err
		}
		t.Windows.CatchUp(t.ctx)
		editor, err := c.sheet.CellEditor(t.ctx)
		if err != nil {
			return err
		}
		cell, err := c.sheet.Cell(t.ctx, at)
		if err != nil || holds(cell, editor) {
			return err
		}
		if err := pause(t.ctx, step); err != nil {
			return err
		}
	}
	return action.Errorf(action.Failed, "the sheet did not let %s be edited", cellName(at)).
		Then("look: it may be merged with another cell, or a dialog may be open")
}

func (t *turn) cellMismatch(c cells, e entry, now Cell) error {
	failure := action.Errorf(action.Mismatch, "%s holds %s, not %s", cellName(e.at),
		action.Quote(action.Shorten(now.Value, quotedText)), action.Quote(action.Shorten(e.text, quotedText)))
	if v, err := t.refresh(); err == nil && v.active() != nil && v.active().ID != c.table.window.ID {
		return failure.Then("answer %s, which the sheet has opened", v.active().item.Label())
	}
	return failure.Then("start the value with ' to keep it as text")
}

var digitsOnly = regexp.MustCompile(`^\+?\d+$`)

// judge compares a cell with what was entered. A formula's result, and a number or a date in the cell's format, are its formatting.
func (e entry) judge(now Cell) outcome {
	want, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(e.text), ",", ".", 1), 64)
	switch {
	case now.Formula && strings.ContainsAny(e.text[:min(len(e.text), 1)], "=+-") && !digitsOnly.MatchString(e.text):
		return formatted
	case now.Formula:
		return differs
	case sameText(e.text, now.Value), sameText(strings.TrimPrefix(e.text, "'"), now.Value):
		return exact
	case digitsOnly.MatchString(e.text) && !number.MatchString(e.text): // It has lost a leading zero, or its last digits.
		return differs
	case err == nil && now.Number == want && (want != 0 || now.Value != ""), slices.Contains(amounts(e.text), now.Number) && now.Value != "":
		return formatted
	case err != nil && now.Number != 0 && sameNumbers(e.text, now.Value), e.text != "" && strings.EqualFold(e.text, now.Value):
		return formatted
	}
	return differs
}

var digitRuns = regexp.MustCompile(`\d+`)

// sameNumbers reports whether a date, a time or a share still shows the numbers that were entered. A year may have lost its century.
func sameNumbers(asked, held string) bool {
	shown := map[int]bool{}
	for _, digits := range digitRuns.FindAllString(held, -1) {
		n, _ := strconv.Atoi(digits)
		shown[n], shown[n%100] = true, true
	}
	missing := 0
	for _, digits := range digitRuns.FindAllString(asked, -1) {
		if n, _ := strconv.Atoi(digits); !shown[n] && !shown[n%100] {
			missing++
		}
	}
	// A month may be shown by its name, and an hour on a clock of twelve.
	return digitRuns.MatchString(asked) && (missing == 0 || missing == 1 && strings.ContainsFunc(held, unicode.IsLetter))
}
