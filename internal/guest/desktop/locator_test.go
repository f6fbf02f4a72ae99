package desktop

import (
	"fmt"
	"image"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

// listOf makes a view of a page that has a text and a button of one name on each line.
func listOf(lines int) *view {
	v, all := &view{byKey: map[string]*item{}}, image.Rect(0, 0, 800, 20*lines)
	s := &surface{Window: Window{App: "Browser", Frame: all, Client: all, Active: true}}
	s.item = &item{Element: action.Element{Role: "window", Name: "List"}, key: "window", window: s, area: all}
	v.windows = []*surface{s}
	o := outliner{refs: &refs{next: func() int { return len(v.items) }}, view: v, screen: all}
	o.add(s.item)
	root := &Node{}
	for i := range lines {
		root.Children = append(root.Children,
			&Node{Key: fmt.Sprint("t", i), Role: "text", Name: fmt.Sprint("Invoice ", i), State: InPage, Bounds: image.Rect(0, 20*i, 90, 20*i+18)},
			&Node{Key: fmt.Sprint("b", i), Role: "button", Name: "Send", State: InPage, Bounds: image.Rect(100, 20*i, 160, 20*i+18)})
	}
	o.children(root, s.item, all, false)
	for i, it := range v.items {
		it.order = i
	}
	return v
}

func TestEachElementIsFoundByItsOwnLocator(t *testing.T) {
	v := listOf(60)
	for _, it := range v.items {
		if m := v.match(v.locator(it, nil)); m.item != it || m.by != "" {
			t.Errorf("%s came to %+v", it.Label(), m)
		}
	}
	if m := listOf(59).match(v.locator(v.byKey["b59"], nil)); m.item != nil {
		t.Errorf("the button of a line that is gone came to %s", m.item.Label())
	}
}

func TestANamelessTwinIsFoundBesideOneWithAGuessedName(t *testing.T) {
	v := listOf(4)
	v.items = keep(v.items, func(it *item) bool { return it.Role != "text" })
	for i, it := range v.items {
		it.order = i
		if it.Role == "button" {
			it.Name = ""
		}
	}
	v.byKey["b0"].Name, v.byKey["b0"].States = "send", []string{action.NameGuessed}
	if m := v.match(v.locator(v.byKey["b2"], nil)); m.item != v.byKey["b2"] {
		t.Errorf("it came to %+v", m)
	}
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		fits          bool
	}{
		{"Total: #", "total:  1,024.50", true}, {"Total: #", "Total: none", false}, {"Save As…", "Save As...", true}, {"Name", "Name:", true},
		{"… | Ada | …", "7 | Ada | today", true}, {"… | Ada | …", "7 | Adam | today", false}, {"*(a).txt", "*(a).txt", true}, {"Saved", "Not saved", false},
	} {
		if fitting(c.pattern)(c.text) != c.fits {
			t.Errorf("%q fits %q: want %v", c.text, c.pattern, c.fits)
		}
	}
}

// BenchmarkDescribe is what locators add to a click, at its worst: every button has the target's name.
func BenchmarkDescribe(b *testing.B) {
	for _, lines := range []int{1, 20, 100, 2500} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			v := listOf(lines)
			for b.Loop() {
				it := v.hitAt(image.Pt(110, 5))
				v.locator(it, nil)
				(&performed{before: v, target: it}).signs(v, false)
			}
		})
	}
}
