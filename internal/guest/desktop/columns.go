package desktop

import (
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// constantColumns returns the columns of a long table that are wholly blank, or have one short text all the way below their header.
// Some column is always left.
func constantColumns(rows [][]string) map[int]string {
	const leastRows, longestText = 10, 60
	constant := map[int]string{}
	if len(rows) <= leastRows {
		return nil
	}
	for i, header := range rows[0] {
		text := rows[1][i]
		differs := func(row []string) bool { return row[i] != text }
		isBlank := header+text == ""
		isLabelled := header != "" && text != "" && header != text && len(header+text) <= longestText
		if (isBlank || isLabelled) && !slices.ContainsFunc(rows[1:], differs) {
			constant[i] = text
		}
	}
	if len(constant) == len(rows[0]) {
		return nil
	}
	return constant
}

func describeConstant(rows [][]string, constant map[int]string) string {
	var columns []string
	for _, i := range slices.Sorted(maps.Keys(constant)) {
		if constant[i] != "" {
			columns = append(columns, action.Quote(rows[0][i])+" = "+action.Quote(constant[i]))
		}
	}
	if len(columns) == 0 {
		return ""
	}
	return ". Each below the header also has " + strings.Join(columns, ", ") + "."
}

func withoutColumns(row []string, columns map[int]string) (cells []string) {
	for i, cell := range row {
		if _, isLeftOut := columns[i]; !isLeftOut {
			cells = append(cells, cell)
		}
	}
	return cells
}
