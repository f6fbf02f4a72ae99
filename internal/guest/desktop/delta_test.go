package desktop

import (
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestALongEarlierTextIsQuotedWhereItDiffers(t *testing.T) {
	long := strings.Repeat("ж", 70)
	margin := strings.Repeat("ж", 10)
	for _, c := range []struct{ was, now, want string }{
		{"short", "other", "short"},
		{long + "old" + long, long + "new" + long, "…" + margin + "old" + margin + "…"},
		{long + "end", long, "…" + margin + "end"},
		{long, long + "more", "…" + margin},
		{long, "", strings.Repeat("ж", 60) + "…"},
	} {
		if got := excerpt(c.was, c.now); got != c.want {
			t.Errorf("from %q to %q: got %q, want %q", c.was, c.now, got, c.want)
		}
	}
}

func TestAFillLeavesOutOnlyWhatItsCallerKnows(t *testing.T) {
	field := func(value string, states ...string) *item {
		return &item{Element: action.Element{Ref: "e1", Role: "textbox", Name: "City", Value: value, States: states}}
	}
	for name, c := range map[string]struct {
		blank blank
		now   *item
		want  bool
	}{
		"as asked":       {blank{field(""), "set_value", "Oslo", true}, field("Oslo", "focused"), true},
		"a partial name": {blank{field(""), "set_value", "Oslo", false}, field("Oslo"), false},
		"reformatted":    {blank{field(""), "set_value", "Oslo", true}, field("OSLO"), false},
		"overwritten":    {blank{field("Riga"), "set_value", "Oslo", true}, field("Oslo"), false},
		"invalid":        {blank{field(""), "set_value", "Oslo", true}, field("Oslo", "invalid"), false},
		"ticked":         {blank{field(""), "toggle", "true", true}, field("", "focused", "checked"), true},
		"and disabled":   {blank{field(""), "toggle", "true", true}, field("", "disabled", "checked"), false},
	} {
		if got := c.blank.explains(delta(c.blank.field, c.now)); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
