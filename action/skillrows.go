package action

import (
	"encoding/csv"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// MaxRows bounds a batch.
const MaxRows = 2000

// RowSkipped is the status of a [RunRow] that someone has chosen not to run again. The others are those of a run.
const RowSkipped = "skipped"

// RunRow is one row of a batch.
type RunRow struct {
	// Row counts the rows from 1, and Line is where it starts in its file.
	Row    int    `json:"row"`
	Line   int    `json:"line"`
	Status string `json:"status"`
	Inputs Values `json:"inputs"`
	// Run and Computer are those of its latest try.
	Run      string `json:"run,omitempty"`
	Computer string `json:"computer,omitempty"`
	// Outputs holds what it saved, as text.
	Outputs map[string]string `json:"outputs,omitempty"`
	// Problem says where it stopped, and why.
	Problem string `json:"problem,omitempty"`
}

// Text is one line.
func (row RunRow) Text() string {
	line := fmt.Sprintf("row %d %s: %s", row.Row, Shorten(JSON(row.Inputs), 100), row.Status)
	if len(row.Outputs) > 0 {
		line += " " + Shorten(JSON(row.Outputs), 200)
	}
	if row.Problem != "" {
		line += fmt.Sprintf(" (%s) %s", row.Run, row.Problem)
	}
	return line
}

// rowCounts is such as "3 succeeded, 1 needs_help".
func (r *SkillRun) rowCounts() string {
	counts := map[string]int{}
	for _, row := range r.Rows {
		counts[row.Status]++
	}
	var parts []string
	for _, status := range slices.Backward(slices.Sorted(maps.Keys(counts))) {
		parts = append(parts, fmt.Sprint(counts[status], " ", status))
	}
	return strings.Join(parts, ", ")
}

// CSV gives a batch as a table: each row's outcome, inputs and saved values.
func (r *SkillRun) CSV() string {
	inputs, outputs := Values{}, map[string]string{}
	for _, row := range r.Rows {
		maps.Copy(inputs, row.Inputs)
		maps.Copy(outputs, row.Outputs)
	}
	inputNames, outputNames := slices.Sorted(maps.Keys(inputs)), slices.Sorted(maps.Keys(outputs))
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.UseCRLF = true
	write := func(cells []string) {
		for i := range cells {
			cells[i] = asCell(cells[i])
		}
		_ = w.Write(cells) // A builder takes all.
	}
	write(slices.Concat([]string{"row", "outcome"}, inputNames, outputNames, []string{"problem", "run"}))
	for _, row := range r.Rows {
		cells := []string{fmt.Sprint(row.Row), row.Status}
		for _, name := range inputNames {
			cells = append(cells, Step(row.Inputs).text(name))
		}
		for _, name := range outputNames {
			cells = append(cells, row.Outputs[name])
		}
		write(append(cells, row.Problem, row.Run))
	}
	w.Flush()
	return "\uFEFF" + out.String() // Excel reads UTF-8 only after that mark.
}

var (
	formulaStart   = regexp.MustCompile(`^(\s*[-=+@]|[\t\r])`)
	negativeNumber = regexp.MustCompile(`^-\d+(\.\d+)?$`)
)

// asCell keeps a spreadsheet from reading a text as a formula.
func asCell(text string) string {
	if formulaStart.MatchString(text) && !negativeNumber.MatchString(text) {
		return "'" + text
	}
	return text
}
