package run

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/cubicle-computer/cubicle/action"
)

// headerSearch is how many lines may stand above the header.
const headerSearch = 30

var separatorLine = regexp.MustCompile(`(?i)^"?sep=(.)"?\s*\n`)

// table is a CSV file whose header has been found.
type table struct {
	*csv.Reader
	header []string
	// inputs holds the input that each column names, or "". matched counts those that name one.
	inputs  []string
	matched int
}

// foldHeader lets "First name" head the column of the input first_name.
func foldHeader(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, text)
}

// readRows reads a CSV file whose headers name some of the inputs. It also returns the headers that name none.
func readRows(text string, inputs []string) (rows []action.RunRow, ignored []string, _ error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF"))
	if bad := strings.IndexAny(text, "\x00\uFFFD"); bad >= 0 {
		return nil, nil, action.Errorf(action.Invalid, "line %d of the rows is not UTF-8 text", 1+strings.Count(text[:bad], "\n")).
			Then(`save the file as "CSV UTF-8"`)
	}
	t := findHeader(text, inputs)
	if t == nil {
		return nil, nil, action.Errorf(action.Invalid, "no line of the rows is a header that names an input").
			Then("head the columns with: %s", strings.Join(inputs, ", "))
	}
	for i, name := range t.inputs {
		if name == "" && t.header[i] != "" {
			ignored = append(ignored, t.header[i])
		}
		if name != "" && slices.Index(t.inputs, name) != i {
			return nil, nil, action.Errorf(action.Ambiguous, "two columns name the input %s", name).Then("rename or remove one")
		}
	}
	for {
		cells, err := t.next()
		switch {
		case errors.Is(err, io.EOF) && len(rows) == 0:
			return nil, nil, action.Errorf(action.Invalid, "there are no rows under the header").Then("give at least one")
		case errors.Is(err, io.EOF):
			return rows, ignored, nil
		case err != nil:
			return nil, nil, action.Errorf(action.Invalid, "the rows cannot be read: %v", err).
				Then(`put a cell that holds a quote into quotes, and write that quote twice`)
		case len(rows) == action.MaxRows:
			return nil, nil, action.Errorf(action.LimitExceeded, "there are over %d rows", action.MaxRows).Then("split the file")
		case strings.Join(cells, "") == "", slices.Equal(cells, t.header):
			continue
		}
		row, err := t.row(cells)
		if err != nil {
			return nil, nil, err
		}
		row.Row = len(rows) + 1
		rows = append(rows, row)
	}
}

// findHeader takes the separator and the line with which most inputs are named. It returns nil if none is.
func findHeader(text string, inputs []string) (best *table) {
	separators := ",;\t|"
	if declared := separatorLine.FindStringSubmatch(text); declared != nil {
		separators = declared[1]
		text = text[len(declared[0])-1:]
	}
	for _, separator := range separators {
		for above := range headerSearch {
			t := &table{Reader: csv.NewReader(strings.NewReader(text))}
			t.Comma, t.FieldsPerRecord, t.TrimLeadingSpace = separator, -1, separator != '\t'
			for range above + 1 {
				t.header, _ = t.next() // A title need not be sound CSV.
			}
			t.match(inputs)
			if t.matched > 0 && (best == nil || t.matched > best.matched) {
				best = t
			}
		}
	}
	return best
}

func (t *table) match(inputs []string) {
	for _, cell := range t.header {
		i := slices.Index(inputs, cell)
		if i < 0 {
			i = slices.IndexFunc(inputs, func(name string) bool { return foldHeader(name) == foldHeader(cell) })
		}
		if i < 0 || cell == "" {
			t.inputs = append(t.inputs, "")
			continue
		}
		if !slices.Contains(t.inputs, inputs[i]) {
			t.matched++
		}
		t.inputs = append(t.inputs, inputs[i])
	}
}

// next reads a line's cells, without the spaces around them.
func (t *table) next() ([]string, error) {
	cells, err := t.Read()
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells, err
}

// row makes a row of the cells that were read last. With too few or too many, they may be in the wrong columns.
func (t *table) row(cells []string) (action.RunRow, error) {
	row := action.RunRow{Status: action.RunQueued, Inputs: action.Values{}}
	row.Line, _ = t.FieldPos(0)
	width := len(t.header)
	for t.header[width-1] == "" {
		width--
	}
	if len(cells) < width || strings.Join(cells[min(len(t.header), len(cells)):], "") != "" {
		return row, action.Errorf(action.Invalid, "line %d of the rows has %s, and the header has %d", row.Line, action.Plural(len(cells), "cell"), width).
			Then("remove that line if it is no row, or put quotes round a cell that holds %q", t.Comma)
	}
	for i, name := range t.inputs {
		if name != "" {
			row.Inputs[name] = cells[i]
		}
	}
	return row, nil
}
