package desktop

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	maxName = 160
	// MaxValue is the number of characters of a value that a [Node] needs to hold.
	MaxValue = 400
)

// outliner turns a tree into the lines that are worth reading.
type outliner struct {
	refs   *refs
	view   *view
	screen image.Rectangle
	// withHidden keeps what is not on the screen.
	withHidden bool
}

func (o *outliner) add(it *item) {
	r := referent{key: it.key, label: action.Element{Role: it.Role, Name: it.Name}}
	if it.node != nil && !it.isWindow() {
		r.handle = it.node.Handle
	}
	it.Ref, it.firstSeen = o.refs.give(r)
	o.view.items = append(o.view.items, it)
	o.view.byKey[it.key] = it
}

// children outlines what lies under n. Only the part of it within clip can be seen.
func (o *outliner) children(n *Node, parent *item, clip image.Rectangle, floats bool) {
	for _, child := range foldSwatches(joinRows(n.Children)) {
		clip, floats := clip, floats
		if !child.Is(InPage) && (opensPopup(n) || child.Is(Floats) || child.Role == "menu" && n.Role != "menubar" && !floats) {
			clip, floats = o.screen, true
		}
		// Qt says that the options of a closed combo box are showing. Only their list has no place.
		if !child.Is(InPage) && n.Role == "combobox" && child.Role == "list" {
			clip, floats = child.Bounds.Intersect(o.screen), true
		}
		o.node(child, parent, clip, floats, n.Children)
	}
}

func opensPopup(n *Node) bool {
	return n.Role == "menu" || n.Role == "menuitem" || n.Role == "combobox" && n.Is(Expanded)
}

func (o *outliner) node(n *Node, parent *item, clip image.Rectangle, floats bool, siblings []*Node) {
	n = namedByContent(n)
	key, area := keyOf(n)+recordOf(n, parent, siblings), n.Bounds.Intersect(clip)
	if o.view.byKey[key] != nil {
		return
	}
	unseen := n.Is(Hidden|Offscreen) || area.Empty()
	if unseen {
		area = image.Rectangle{}
	}
	inReach := n.Is(InPage) && !n.Is(Hidden)
	if (!unseen || inReach || o.withHidden) && worthALine(n, parent, siblings) {
		parent = &item{key: key, parent: parent, window: parent.window, node: n, area: area, floats: floats, Element: elementOf(n, parent.Depth+1)}
		parent.Offscreen = unseen && inReach
		o.add(parent)
	}
	if clips[n.Role] && !n.Bounds.Empty() {
		clip = area
	}
	o.children(n, parent, clip, floats)
}

// namedByContent gives an entry or a button that has no name the first text inside it, as a screen reader does.
func namedByContent(n *Node) *Node {
	if n.Name != "" || n.Is(InPage) || !entries[n.Role] && n.Role != "button" && n.Role != "togglebutton" && n.Role != "menuitem" {
		return n
	}
	for queue := n.Children; len(queue) > 0; queue = slices.Concat(queue[0].Children, queue[1:]) {
		if text := queue[0]; text.Role == "text" && text.Name != "" {
			named := *n
			named.Name = text.Name
			return &named
		}
	}
	return n
}

// keyOf counts an entry's name as part of its identity, since views reuse one
// object for whichever entry is at its place.
func keyOf(n *Node) string {
	if entries[n.Role] && !n.Is(Minor) {
		return n.Key + " " + n.Name
	}
	return n.Key
}

func elementOf(n *Node, depth int) action.Element {
	e := action.Element{Role: n.Role, Name: action.Shorten(strings.TrimSpace(n.Name), maxName), Value: n.Value, Bounds: action.RectOf(n.Bounds), Depth: depth}
	if e.Value == n.Name && !n.Is(Editable) {
		e.Value = ""
	}
	for _, state := range []struct {
		holds bool
		name  string
	}{
		{n.Is(Focused), "focused"}, {n.Is(Disabled), "disabled"}, {n.Is(Checked), "checked"}, {n.Is(Mixed), "mixed"},
		{n.Is(Selected) && n.Role != "menu", "selected"}, {n.Is(Expanded), "expanded"}, {n.Is(Expandable) && !n.Is(Expanded), "collapsed"},
		{n.Role == "textbox" && !n.Is(Editable|Disabled), "read-only"}, {n.Is(Guessed), action.NameGuessed}, {n.Is(Modal), "modal"},
	} {
		if state.holds {
			e.States = append(e.States, state.name)
		}
	}
	e.States = append(e.States, n.Remarks...)
	return e
}

func worthALine(n *Node, parent *item, siblings []*Node) bool {
	name := strings.TrimSpace(n.Name)
	switch {
	case n.Is(InPage):
		return true
	case noise[n.Role], n.Role == "icon" && (controls[parent.Role] || entries[parent.Role]):
		return false
	case n.Role == "canvas" && parent.window.Kind != Application:
		return false
	case n.Role == "toolbar" && name == "" && len(n.Children) == 1 && len(n.Children[0].Children) <= 1:
		return false
	case n.Role == "group" && len(n.Children) == 1 && (n.Children[0].Role == "group" || containers[n.Children[0].Role]):
		return false
	case n.Role == "text" || n.Role == "image" || n.Role == "group":
		names := func(other *Node) bool {
			return other != n && controls[other.Role] && foldName(other.Name) == foldName(name)
		}
		return name != "" && name != parent.Name && !slices.ContainsFunc(siblings, names)
	case n.Role == "paragraph" && !n.Is(Editable) && parent.Name != "" && name+n.Value == parent.Name:
		return false
	case n.Role == "cell" && n.Is(Editable): // An empty cell of a spreadsheet.
		return n.Value != "" || n.Is(Focused|Selected)
	case n.Is(Editable) && n.Is(Focused): // As the empty paragraph of a new document.
		return true
	case (n.Role == "menu" || n.Role == "menuitem") && name == "":
		return false
	}
	return name != "" || n.Value != "" || controls[n.Role] || containers[n.Role] || n.Is(Checkable)
}

// foldSwatches lists only the first few of a palette's many small canvases. The others are still targets.
func foldSwatches(nodes []*Node) []*Node {
	const shown = 8
	isSwatch := func(n *Node) bool { return n.Role == "canvas" && !n.Is(InPage) && n.Bounds.Dx() < leastCanvas.X }
	if len(nodes) <= 2*shown || slices.ContainsFunc(nodes, func(n *Node) bool { return !isSwatch(n) }) {
		return nodes
	}
	folded := make([]*Node, len(nodes))
	for i, n := range nodes {
		folded[i] = new(*n)
		if i >= shown {
			folded[i].State |= Minor
		}
	}
	folded[shown-1].Remarks = []string{fmt.Sprint("look at its parent for ", len(nodes)-shown, " more")}
	return folded
}
