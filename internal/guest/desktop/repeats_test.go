package desktop

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

var anywhere = image.Rect(10, 100, 90, 120)

func inPage(role, name string, children ...*Node) *Node {
	n := nodeAt(role, name, anywhere, children...)
	n.State = InPage
	return n
}

// pageEndingIn is the view of a page whose last group reads like another page's, but is its own.
func pageEndingIn(group *Node, address string, body ...*Node) *view {
	for _, n := range append(group.Children, group) {
		n.Key += address
	}
	document := inPage("document", address, append(body, group)...)
	document.Value = "http://localhost" + address
	v := viewOf(nil, []*Node{document})
	v.windows[1].reading.Page, v.page = document, v.byKey[document.Key]
	return v
}

func TestALineThatOnlyRepeatsAnotherIsNotListed(t *testing.T) {
	owner := inPage("combobox", "Owner", inPage("text", "Ada"))
	owner.Value = "Ada"
	v := viewOf(nil, []*Node{
		inPage("text", "Owner"), owner,
		inPage("image", "Boris"), inPage("link", "Boris"),
		inPage("clickable", "Star 0", inPage("button", "Star"), inPage("link", "0")),
		inPage("clickable", "Order 7 Delete", inPage("button", "Delete")),
		inPage("text", "Price"), inPage("textbox", "Amount"),
	})
	var hidden []string
	for _, it := range keep(v.items, func(it *item) bool { return it.is(Minor) }) {
		hidden = append(hidden, it.key)
	}
	if want := []string{"textOwner", "textAda", "imageBoris", "clickableStar 0"}; !slices.Equal(hidden, want) {
		t.Errorf("%q are left out, want %q", hidden, want)
	}
}

func TestTheControlsOfAnUnlistedWrapperAreToldWhenTheyGo(t *testing.T) {
	before := viewOf(nil, []*Node{inPage("clickable", "Unwatch 1", inPage("button", "Unwatch"), inPage("link", "1"))})
	if e := diff(before, viewOf(nil, nil), effectBytes); e.RemovedCount != 2 {
		t.Errorf("the effect is:\n%s", e.Text())
	}
}

func TestAFooterFoldsOnlyIfItsWordsAreTheSame(t *testing.T) {
	page := func(address, status string) *view {
		body := []*Node{}
		for i := range 8 {
			body = append(body, inPage("text", fmt.Sprint(address, " line ", i)))
		}
		footer := inPage("group", "Footer", inPage("link", "Help"), inPage("text", status), inPage("link", "Licences"), inPage("link", "API"))
		return pageEndingIn(footer, address, body...)
	}
	for status, folds := range map[string]bool{"Made in 12 ms": true, "Signed out": false} {
		e := diff(page("/a", "Made in 7 ms"), page("/b", status), effectBytes)
		if listed := slices.ContainsFunc(e.Added, func(e action.Element) bool { return e.Name == status }); listed == folds {
			t.Errorf("with %q:\n%s", status, e.Text())
		}
	}
}

func TestAToolbarOfTheLastPageFoldsButForWhatDiffers(t *testing.T) {
	page := func(address, last string) *view {
		bar := inPage("toolbar", "Format")
		for _, name := range []string{"Bold", "Italic", "Quote", "Code", last} {
			bar.Children = append(bar.Children, inPage("button", name))
		}
		return pageEndingIn(bar, address)
	}
	e := diff(page("/a", "Table"), page("/b", "Picture"), effectBytes)
	if len(e.Added) != 2 || e.Added[1].Name != "Picture" || e.Added[1].Depth != e.Added[0].Depth+1 {
		t.Errorf("the effect is:\n%s", e.Text())
	}
}

func TestANumberedRowIsKnownByItsWords(t *testing.T) {
	keys := func(person string) (all []string) {
		box := nodeAt("cell", "", anywhere)
		box.State = Checkable
		name := nodeAt("cell", person, anywhere)
		name.Key = "second cell"
		for _, it := range viewOf(nil, []*Node{nodeAt("table", "", anywhere, box, nodeAt("cell", "1", anywhere), name)}).items {
			if it.Role == "cell" {
				all = append(all, it.key)
			}
		}
		return all
	}
	ada, boris := keys("Ada"), keys("Boris")
	if len(ada) != 2 || !slices.Equal(ada, keys("Ada")) || slices.ContainsFunc(ada, func(key string) bool { return slices.Contains(boris, key) }) {
		t.Errorf("the keys are %q for one record, and %q for another at its place", strings.Join(ada, ";"), strings.Join(boris, ";"))
	}
}
