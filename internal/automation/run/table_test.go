package run

import (
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

var tableInputs = []string{"city", "first_name", "note"}

func TestRowsAsSpreadsheetsSaveThem(t *testing.T) {
	const want = `[{"city":"Zürich","first_name":"Ada","note":"a, \"b\"; c"},{"city":"007","first_name":"O'Brien","note":""}]`
	const clean = "first_name,city,note\nAda,Zürich,\"a, \"\"b\"\"; c\"\nO'Brien,007,\n"
	for name, text := range map[string]string{
		"clean":                clean,
		"a BOM and CRLF":       "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR alone":             strings.ReplaceAll(clean, "\n", "\r"),
		"a title":              "The \"first\" list,,\nCity\n\n" + clean,
		"empty rows":           strings.Replace(clean, "\n", "\n,,\n\n", 2) + " , ,\n",
		"a repeated header":    strings.Replace(clean, "\nO'", "\nfirst_name,city,note\nO'", 1),
		"semicolons":           "First Name;CITY;Note\nAda;Zürich;\"a, \"\"b\"\"; c\"\nO'Brien;007;",
		"a declared separator": "sep=;\r\nfirst_name;city;note;\nAda;Zürich;\"a, \"\"b\"\"; c\";\nO'Brien;007;;\n",
		"tabs":                 "note\tfirst-name\tcity\n\"a, \"\"b\"\"; c\"\tAda\tZürich\n\tO'Brien\t007\n",
		"spaces and a column":  "id, first_name , city, note\n1, Ada , Zürich, \"a, \"\"b\"\"; c\"\n2, O'Brien, 007,\n",
	} {
		rows, _, err := readRows(text, tableInputs)
		var got []action.Values
		for _, row := range rows {
			got = append(got, row.Inputs)
		}
		if action.JSON(got) != want || err != nil {
			t.Errorf("%s gave %s, %v", name, action.JSON(got), err)
		}
	}
}

func TestRowsThatMayBeMisreadAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"Ada,Oslo\nBob,Rome\n":                             "header",
		"city,note\n":                                      "no rows",
		"city,note\nOslo,a\nRome,b,c\n":                    "line 3",
		"Cities\ncity,note\nOslo,a\nExported by someone\n": "line 4",
		"city,note\nZ\uFFFDrich,a\n":                       "line 2",
		"city,note\nZ\xfcrich,a\n":                         "line 2",
		"city,note\nOslo,\"a\nRome,b\n":                    "line 2",
		"city,City\nOslo,Rome\n":                           "two columns",
		"city\n" + strings.Repeat("a\n", action.MaxRows+1): "split",
	} {
		rows, _, err := readRows(text, tableInputs)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.50q gave %d rows and %v, want %q", text, len(rows), err, cause)
		}
	}
}
