package desktop

import (
	"image"
	"testing"
)

// viewOf outlines a panel and an active window, each with some nodes.
func viewOf(panel, window []*Node) *view {
	screen := image.Rect(0, 0, 800, 600)
	v := &view{byKey: map[string]*item{}, windows: []*surface{
		{Window: Window{ID: 1, Kind: Panel, Frame: image.Rect(0, 0, 800, 30)}, reading: Reading{Root: &Node{Children: panel}}},
		{Window: Window{ID: 2, PID: 2, Active: true, Frame: screen, Client: screen}, reading: Reading{Root: &Node{Children: window}}},
	}}
	refs := 0
	New(Platform{Screen: fixedScreen{bounds: screen}}, &Activity{}, func() int { refs++; return refs }).outline(v)
	return v
}

type fixedScreen struct {
	Screen
	bounds image.Rectangle
}

func (s fixedScreen) Bounds() image.Rectangle { return s.bounds }

func nodeAt(role, name string, bounds image.Rectangle, children ...*Node) *Node {
	return &Node{Key: role + name, Role: role, Name: name, Bounds: bounds, Children: children}
}

func TestANameMeansWhatAPersonWouldPick(t *testing.T) {
	box := image.Rect(10, 100, 90, 120)
	v := viewOf([]*Node{nodeAt("button", "Files", image.Rect(0, 0, 30, 30)), nodeAt("button", "Terminal", image.Rect(30, 0, 60, 30))}, []*Node{
		nodeAt("text", "Files", box),
		nodeAt("button", "POST /pets Add a pet", box),
		nodeAt("button", "DELETE /pets/{id} Deletes a pet", box),
		nodeAt("button", "Don't Save", box),
		nodeAt("button", "Close My Account", box),
		nodeAt("button", "Undo Move to trash", box),
		nodeAt("listitem", "Support", box, nodeAt("link", "Support", box)),
	})
	for name, want := range map[string]string{
		"Files": "textFiles", "Terminal": "buttonTerminal", "Add a pet": "buttonPOST /pets Add a pet", "Deletes a pet": "buttonDELETE /pets/{id} Deletes a pet",
		"Support": "linkSupport", "Save": "", "My Account": "", "Move to trash": "", "pet": "",
	} {
		got := ""
		for _, it := range v.likeliest(v.items, name, "") {
			got += it.node.Key
		}
		if got != want {
			t.Errorf("%q came to %q, not %q", name, got, want)
		}
	}
}

func TestAPressKeepsOffInnerRowsAndArrows(t *testing.T) {
	v := viewOf(nil, []*Node{
		nodeAt("tree", "", image.Rect(0, 100, 200, 203),
			nodeAt("treeitem", "Projects", image.Rect(0, 100, 200, 200),
				nodeAt("treeitem", "Garden", image.Rect(0, 120, 200, 160)),
				nodeAt("treeitem", "Kitchen", image.Rect(0, 160, 200, 200))),
			nodeAt("treeitem", "Trash", image.Rect(0, 200, 200, 220))),
		nodeAt("spinbutton", "Copies", image.Rect(300, 100, 380, 130)),
	})
	for name, own := range map[string]image.Rectangle{"Projects": image.Rect(0, 100, 200, 120), "Copies": image.Rect(300, 100, 320, 130)} {
		at, cover := v.freePoint(named(v.items, name, "")[0])
		if cover != nil || at.shared || !at.In(own) {
			t.Errorf("%s is pressed at %v", name, at.Point)
		}
	}
	if !v.isSliver(named(v.items, "Trash", "")[0]) || v.isSliver(named(v.items, "Kitchen", "")[0]) {
		t.Error("only the row with 3 pixels in view needs scrolling")
	}
}

func TestAnElementThatItsControlsFillIsPressedWhereThatIsHarmless(t *testing.T) {
	field := func(name string, bounds image.Rectangle) *Node {
		n := nodeAt("textbox", name, bounds)
		n.State = Editable
		return n
	}
	v := viewOf(nil, []*Node{
		nodeAt("combobox", "Find", image.Rect(0, 100, 400, 130), field("Words", image.Rect(0, 100, 370, 130))),
		nodeAt("listitem", "Order", image.Rect(0, 200, 400, 230),
			nodeAt("button", "Drop", image.Rect(100, 200, 400, 230)), field("Count", image.Rect(0, 200, 100, 230))),
		nodeAt("listitem", "Question", image.Rect(0, 300, 400, 330),
			nodeAt("button", "Yes", image.Rect(0, 300, 200, 330)), nodeAt("button", "No", image.Rect(200, 300, 400, 330))),
	})
	for name, own := range map[string]image.Rectangle{"Find": image.Rect(370, 100, 400, 130), "Order": image.Rect(0, 200, 100, 230)} {
		it := named(v.items, name, "")[0]
		at, _ := v.freePoint(it)
		if at.shared || !at.In(own) || !v.owns(it, at.Point) {
			t.Errorf("%s is pressed at %v, shared: %v", name, at.Point, at.shared)
		}
	}
	if at, _ := v.freePoint(named(v.items, "Question", "")[0]); !at.shared {
		t.Errorf("a row of two buttons is pressed at %v", at.Point)
	}
}

func TestAControlBelongsToItsRowsRecord(t *testing.T) {
	keyOfDelete := func(record string) string {
		row := nodeAt("listitem", record, image.Rect(0, 100, 200, 120), nodeAt("button", "Delete", image.Rect(150, 100, 200, 120)))
		row.Key = "the first row"
		v := viewOf(nil, []*Node{nodeAt("list", "", image.Rect(0, 100, 200, 200), row)})
		return named(v.items, "Delete", "")[0].key
	}
	first := keyOfDelete("Crate 0")
	if first == keyOfDelete("Crate 12") || first != keyOfDelete("Crate 0") {
		t.Error("the button's key does not follow its row's record")
	}
}
