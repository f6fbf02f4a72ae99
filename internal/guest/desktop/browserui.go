package desktop

import (
	"image"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// browserBarKey starts the key of the node that holds a browser's tabs and toolbar.
const browserBarKey = "browser bar "

// browserParts keeps what was made of each browser window's own tree, so that a tree that has not changed gives the same nodes.
type browserParts struct {
	mu        sync.Mutex
	parts     map[uint64]browserPart
	webDialog bool
}

type browserPart struct {
	root *Node
	// bubbles are the prompts and dialogs that the browser draws over the page.
	bubbles []*Node
	bar     *Node
}

// markPages tells [Tree] which windows show a page, of which it is to read only the browser's own interface.
func markPages(windows []Window, showsPage func(Window) bool) []Window {
	marked := slices.Clone(windows)
	for i, w := range marked {
		marked[i].ShowsPage = showsPage(w)
	}
	return marked
}

// join adds the trees of windows to the readings of pages. A browser's window has both: its bubbles come before the page, and its bar after.
// It reports whether a bubble holds a web page, as the print dialog does, and whether that has changed.
func (b *browserParts) join(readings, trees map[uint64]Reading) (changed, webDialog bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	parts := map[uint64]browserPart{}
	for id, tree := range trees {
		page := readings[id]
		if page.Root == nil {
			readings[id] = tree
			continue
		}
		part := b.parts[id]
		if tree.Root != nil && tree.Root != part.root {
			part = browserPart{root: tree.Root}
			part.bar = &Node{Key: browserBarKey + tree.Root.Key, Role: "toolbar", Name: "Browser", Handle: tree.Root.Handle}
			part.sort(tree.Root)
		}
		if part.root == nil {
			continue
		}
		root := *page.Root
		root.Children = slices.Concat(part.bubbles, root.Children, []*Node{part.bar})
		page.Root = &root
		readings[id], parts[id] = page, part
		webDialog = webDialog || slices.ContainsFunc(part.bubbles, holdsDocument)
	}
	changed = webDialog != b.webDialog
	b.parts, b.webDialog = parts, webDialog
	return changed, webDialog
}

func holdsDocument(n *Node) bool {
	return n.Role == "document" || slices.ContainsFunc(n.Children, holdsDocument)
}

func holdsControl(n *Node) bool {
	return controls[n.Role] || entries[n.Role] || n.Role == "document" || slices.ContainsFunc(n.Children, holdsControl)
}

// sort puts each node under n where it belongs. The bar is flat, and leaves out what the window verb does.
func (p *browserPart) sort(n *Node) {
	for _, child := range n.Children {
		isBubble := child.Role == "alert" || child.Role == "dialog" || child.Role == "window"
		switch {
		case isBubble && !holdsControl(child): // It shows a link's address or a tab's title, and takes no press.
		case isBubble:
			bubble := *child
			bubble.Role = "dialog"
			p.bubbles = append(p.bubbles, &bubble)
		case child.Role == "document":
		case child.Role == "button" && p.bar.Children == nil && child.Bounds.Min.Y == p.root.Bounds.Min.Y:
		case controls[child.Role]:
			control := *child
			if control.Role == "tab" { // Its one child closes it, which the browser verb does too.
				control.Children = nil
			}
			p.bar.Children = append(p.bar.Children, &control)
			p.bar.Bounds = p.bar.Bounds.Union(child.Bounds)
		default:
			p.sort(child)
		}
	}
}

// inBrowserBar reports whether an item is one of a browser's tabs or buttons.
func (it *item) inBrowserBar() bool {
	for ; it != nil && !it.is(InPage); it = it.parent {
		if strings.HasPrefix(it.key, browserBarKey) {
			return true
		}
	}
	return false
}

// isBrowserTool reports whether an item of a browser's bar has a state of its own, as the bookmark's star and the downloads do.
// The tabs, and what stands before the address, only follow the page. So does the address, until it has the focus.
func (it *item) isBrowserTool() bool {
	if it.parent == nil || !strings.HasPrefix(it.parent.key, browserBarKey) || it.Role == "tab" {
		return false
	}
	bar := it.parent.node.Children
	address := slices.IndexFunc(bar, func(n *Node) bool { return n.Role == "textbox" })
	own := slices.Index(bar, it.node)
	return address >= 0 && (own > address || own == address && it.is(Focused))
}

// hasBrowserTools reports whether the view has a browser's bar, which is described only some time after the browser starts.
func (v *view) hasBrowserTools(bar *item) bool {
	own := v.byKey[bar.key]
	return own != nil && slices.ContainsFunc(own.node.Children, func(n *Node) bool { return n.Role == "textbox" })
}

// bubbles returns the prompts and dialogs that a browser shows over a window's page.
func (v *view) bubbles(s *surface) []*item {
	return keep(v.items, func(it *item) bool {
		return it.Role == "dialog" && !it.is(InPage) && it.window.ID == s.ID && it.parent == it.window.item
	})
}

// awaitTrust waits until a prompt of the browser takes a press on an element. For its first half second it ignores
// them all, so that no page can put it under a click that is on its way.
func (t *turn) awaitTrust(it *item) error {
	const ignoresFor = 600 * time.Millisecond
	if it.window == nil || it.window.reading.Page == nil {
		return nil
	}
	for _, bubble := range t.latest.bubbles(it.window) {
		if it.within(bubble) {
			return pause(t.ctx, time.Until(bubble.firstSeen.Add(ignoresFor)))
		}
	}
	return nil
}

// underBubble returns the error for a point of a page that one of the browser's prompts lies over, or nil.
func (v *view) underBubble(it *item, p image.Point) error {
	for _, bubble := range v.bubbles(it.window) {
		if p.In(bubble.area) {
			return coveredByBubble(it, bubble)
		}
	}
	return nil
}

func coveredByBubble(it, bubble *item) error {
	return action.Errorf(action.Covered, "%s is covered by the browser's %s, so nothing was pressed", it.Label(), bubble.Label()).
		Then("answer or close that first; look shows its buttons")
}

// coveredByBrowser is the error for a point at which the page does not see the pointer.
func (t *turn) coveredByBrowser(at spot) error {
	v, err := t.refresh()
	if err != nil {
		return err
	}
	if err := v.underBubble(at.item, at.Point); err != nil {
		return err
	}
	if bubbles := v.bubbles(at.item.window); len(bubbles) > 0 { // A dialog keeps input from the whole page.
		return coveredByBubble(at.item, bubbles[0])
	}
	return action.Errorf(action.Covered, "%s is covered by a part of the browser itself, so nothing was pressed", at.item.Label()).
		Then("take a screenshot, and answer or close that first")
}
