package desktop

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestFormattingIsToldFromAnotherValue(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"5551234567", "(555) 123-4567"}: true, {"5551234567", "+1 (555) 123-4567"}: true, {"555-123-4567", "5551234567"}: true,
		{"4111111111111111", "4111 1111 1111 1111"}: true, {"01022024", "01.02.2024"}: true, {"oslo", "OSLO"}: true,
		{"1234.5", "$1,234.50"}: true, {"1234,5", "1.234,50 €"}: true, {"5", "5.00 cm"}: true, {"-5", "−5"}: true, {" a@b.c ", "a@b.c"}: true,

		{"5", "15"}: false, {"1.5", "15"}: false, {"-5", "5"}: false, {"1234", "12.34"}: false, {"007", "7"}: false, {"2.5", "3"}: false,
		{"abcdef", "abcd"}: false, {"a@b.c", "abc"}: false, {"Agenda", "AgendNote"}: false, {"café", "caf"}: false, {"--", ""}: false,
		{"555123456789", "(555) 123-4567"}: false, {"", "x"}: false,

		{"03/15/26", "Sun 03/15/26"}: true, {"2027-03-04", "Thursday, March 4, 2027"}: true,
		{"2027-03-04", "March 4, 2027"}: true, {"2027-03-04", "04.03.2027"}: true, {"2027-03-04", "April 3, 2027"}: false, {"03/04/2027", "3 April 2027"}: false,
	} {
		if got := reformatted(pair[0], pair[1]); got != want {
			t.Errorf("%q shown as %q: %v, want %v", pair[0], pair[1], got, want)
		}
	}
}

func TestOnlyAScrambledTextIsReordered(t *testing.T) {
	for held, want := range map[string]bool{"(13) 42": true, "4321": true, "(12) 34": false, "123": false, "12345": false, "1244": false, "": false} {
		if got := reordered("1234", held); got != want {
			t.Errorf("1234 shown as %q: %v, want %v", held, got, want)
		}
	}
}

func TestAWriteIsJudgedWhereItWent(t *testing.T) {
	unknown := func(text string) Contents { return Contents{Text: text, Start: -1, End: -1} }
	for name, c := range map[string]struct {
		role, text  string
		before, now Contents
		want        outcome
	}{
		"at the caret":           {"textbox", "X", Contents{Text: "ab", Start: 1, End: 1}, Contents{Text: "aXb"}, exact},
		"elsewhere":              {"textbox", "X", Contents{Text: "ab", Start: 1, End: 1}, Contents{Text: "abX"}, differs},
		"over a selection":       {"textbox", "X", Contents{Text: "a😀b", Start: 1, End: 2}, Contents{Text: "aXb"}, exact},
		"ignored, but was there": {"textbox", "ab", Contents{Text: "ab", Start: 2, End: 2}, Contents{Text: "ab"}, differs},
		"with no known caret":    {"textbox", "X", unknown("abc"), unknown("aXc"), exact},
		"ignored, with no caret": {"textbox", "b", unknown("abc"), unknown("abc"), differs},
		"indented":               {"textbox", "a:\n b", Contents{}, Contents{Text: "a:\n  b", Multiline: true}, differs},
		"with a bracket closed":  {"textbox", "f(", Contents{}, Contents{Text: "f()", Multiline: true}, differs},
		"completed":              {"textbox", "rep", Contents{}, Contents{Text: "report", Start: 3, End: 6}, completed},
		"into a mask's blanks":   {"textbox", "0102", Contents{Text: "__.__"}, Contents{Text: "01.02"}, formatted},
		"a whole password":       {"password", "abc", Contents{}, Contents{Text: "•••"}, exact},
		"a cut password":         {"password", "abc", Contents{}, Contents{Text: "••"}, differs},
	} {
		w := write{field: &item{Element: action.Element{Role: c.role}}, text: c.text, before: c.before}
		if got := w.judge(c.now); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestAMismatchQuotesWhereTheTextsPartButNoSecret(t *testing.T) {
	long := strings.Repeat("same ", 1000)
	w := write{field: &item{Element: action.Element{Role: "textbox"}}, text: long + "asked"}
	if message := w.mismatch(Contents{Text: long + "held"}).Error(); !strings.Contains(message, `same held"`) || len(message) > 800 {
		t.Errorf("got %s", message)
	}
	w.text, w.hidden = "swordfish", true
	if message := w.mismatch(Contents{Text: "sword"}).Error(); strings.Contains(message, "sword") {
		t.Errorf("got %s", message)
	}
}

func TestRangesAreParsedAndNamed(t *testing.T) {
	for address, want := range map[string][2]string{
		"D1": {"", "D1"}, "c9:a1": {"", "A1:C9"}, "$AA$10": {"", "AA10"}, "Sheet2.B4": {"Sheet2", "B4"},
		"'Q1 2027.v2'!XFD1048576": {"Q1 2027.v2", "XFD1048576"},
	} {
		if sheet, area, ok := parseRange(address); !ok || [2]string{sheet, cells{area: area}.String()} != want {
			t.Errorf("%s is %q %v, want %q", address, sheet, area, want)
		}
	}
	for _, name := range []string{"Save", "12", "A", "A1:", "Step 1"} {
		if _, _, ok := parseRange(name); ok {
			t.Errorf("%q is taken for a range", name)
		}
	}
}

func TestRowsAreLaidOverARange(t *testing.T) {
	want := []entry{{image.Pt(1, 1), "a"}, {image.Pt(2, 1), ""}, {image.Pt(1, 2), "=B2"}, {image.Pt(2, 2), "d"}}
	for _, text := range []string{"a\t\n=B2\td", "\ufeffa\t\r\n=B2\td\r\n", "a\t\r=B2\td\r"} {
		for _, area := range []image.Rectangle{image.Rect(1, 1, 3, 3), image.Rect(1, 1, 2, 2)} {
			if got, err := layOut(area, text); err != nil || !slices.Equal(got, want) {
				t.Errorf("%q over %v: %v, %v", text, area, got, err)
			}
		}
	}
	if _, err := layOut(image.Rect(0, 0, 2, 2), "a\tb\tc\nd\te\tf"); !action.Is(err, action.Invalid) {
		t.Errorf("rows that spill over their range: %v", err)
	}
	if _, err := layOut(image.Rect(0, 0, 16384, 1048576), ""); !action.Is(err, action.LimitExceeded) {
		t.Errorf("a whole sheet: %v", err)
	}
}

func TestACellIsJudgedByWhatItHolds(t *testing.T) {
	cell := func(shown string, number float64, formula bool) Cell {
		return Cell{&Node{Value: shown}, number, formula}
	}
	for _, c := range []struct {
		text string
		now  Cell
		want outcome
	}{
		{"'007", cell("007", 0, false), exact}, {"", cell("", 0, false), exact},
		{"3.14159", cell("3.14", 3.14159, false), formatted}, {"=SUM(A1:A3)", cell("49", 49, true), formatted},
		{"1/2/2024", cell("01/02/24", 45293, false), formatted}, {"12%", cell("12.00%", 0.12, false), formatted},
		{"007", cell("7", 7, false), differs}, {"4111111111111111", cell("4.11E+15", 4111111111111111, false), differs},
		{"Bol", cell("Bolts", 0, false), differs}, {"5", cell("49", 49, true), differs}, {"0", cell("", 0, false), differs},
		{"", cell("0", 0, false), differs}, {"+4712345678", cell("4712345678", 4712345678, false), differs},
	} {
		if got := (entry{text: c.text}).judge(c.now); got != c.want {
			t.Errorf("%q as %q: %v, want %v", c.text, c.now.Value, got, c.want)
		}
	}
}
