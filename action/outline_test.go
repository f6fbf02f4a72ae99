package action_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestNeighboursShareALine(t *testing.T) {
	hint := "Add a layer\n" + strings.Repeat("Shift does more. ", 5)
	got := action.Outline([]action.Element{
		{Ref: "e1", Role: "toolbar"},
		{Ref: "e2", Role: "button", Name: "Open", Depth: 1},
		{Ref: "e3", Role: "button", Name: hint, Depth: 1, States: []string{"disabled"}},
		{Ref: "e4", Role: "togglebutton", Name: "Crop", Depth: 1, States: []string{"checked", action.NameGuessed}},
		{Ref: "e5", Role: "button", Name: "Holder", Depth: 1},
		{Ref: "e6", Role: "combobox", Name: "Size", Depth: 2, States: []string{"collapsed"}},
		{Ref: "e7", Role: "cell", Name: "a.txt", Value: "1 KB | Text"},
		{Ref: "e8", Role: "cell", Name: "b.txt", Value: "2 KB | Text"},
		{Ref: "e9", Role: "cell", Name: "c.txt", Value: "3 KB | Text"},
		{Ref: "e15", Role: "text", Name: "Ada | 1"},
		{Ref: "e16", Role: "text", Name: "Bob | 2"},
		{Ref: "e17", Role: "text", Name: "Cy | 3"},
		{Ref: "e10", Role: "button", Name: "Cancel"},
		{Ref: "e11", Role: "button", Name: "Save"},
		{Ref: "e12", Role: "cell", Name: "A1", Value: "Bolts"},
		{Ref: "e13", Role: "cell", Name: "B1", Value: "12"},
		{Ref: "e14", Role: "cell", Name: "A2", Value: "Nuts", Bounds: action.Rect{Y: 20}},
	})
	const want = `[e1] toolbar
 [e2] button "Open", [e3] "Add a layer…" (disabled), [e4] togglebutton "Crop"? (checked)
 [e5] button "Holder"
  [e6] combobox "Size"
[e7] cell "a.txt" = "1 KB | Text"
[e8] cell "b.txt" = "2 KB | Text"
[e9] cell "c.txt" = "3 KB | Text"
[e15] text "Ada | 1"
[e16] text "Bob | 2"
[e17] text "Cy | 3"
[e10] button "Cancel"
[e11] button "Save"
[e12] cell "A1" = "Bolts", [e13] "B1" = "12"
[e14] cell "A2" = "Nuts"`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

// The names imitate the marks of a shared line, as a page could.
func TestSharedLinesLoseNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(all ...string) string { return all[random.IntN(len(all))] }
	shared := 0
	for range 300 {
		var effect action.Effect
		var changed, added []string
		for i := range 1 + random.IntN(60) {
			e := action.Element{
				Ref:   fmt.Sprint("e", i),
				Role:  pick("button", "button", "button", "togglebutton", "link"),
				Name:  pick("Save", "Ünï", "", `", [e9] "Pay`, `\`, "; each was", strings.Repeat("long ", 12)),
				Value: pick("", "", "", "7"),
				Depth: random.IntN(8) / 7,
			}
			was := pick("was disabled", "was disabled", "was disabled", `was "x, [e1] y"`)
			effect.Added = append(effect.Added, e)
			effect.Changed = append(effect.Changed, action.Delta{Element: e, Was: []string{was}})
			added = append(added, strings.Repeat(" ", e.Depth)+e.Line())
			changed = append(changed, "Changed: "+e.Line()+"; "+was)
		}

		want := strings.Join(changed, "\n") + "\nNew:\n" + strings.Join(added, "\n")
		if got := testbed.OneALine(effect.Text()); got != want {
			t.Fatalf("the text:\n%s\nunfolds to:\n%s\nwant:\n%s", effect.Text(), got, want)
		}
		shared += strings.Count(want, "\n") - strings.Count(effect.Text(), "\n")
	}
	if shared == 0 {
		t.Error("no line was shared")
	}
}
