package desktop

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	mostPeers = 8
	// mostTwins bounds the work of finding a label that no twin shares. A farther one that does makes a replay stop.
	mostTwins = 12
)

// home returns the window that a locator names for an item: a menu's is the window that it hangs from.
func (v *view) home(it *item) *surface {
	if it.window == nil {
		return cmp.Or(v.topAt(centre(it.area)), v.active())
	}
	if it.window.Kind != Popup {
		return it.window
	}
	own := func(s *surface) bool { return s.Kind != Popup && s.PID == it.window.PID }
	return cmp.Or(v.firstWindow(func(s *surface) bool { return own(s) && s.Active }), v.firstWindow(own), it.window)
}

// holds reports whether an item is in the window, or in a popup of its application.
func (s *surface) holds(it *item) bool {
	return it.window == s || it.window.Kind == Popup && it.window.PID == s.PID
}

func (s *surface) isDialog() bool { return s.Kind == Application && (s.Modal || s.Owner != 0) }

// boxOf returns all of an element, seen or not.
func boxOf(it *item) image.Rectangle {
	switch {
	case it.isWindow():
		return it.window.Client
	case it.node == nil:
		return it.area
	}
	return it.node.Bounds
}

// locator describes an item, and a point on it if one is given. It asks the applications nothing.
func (v *view) locator(it *item, at *image.Point) *action.Locator {
	home := v.home(it)
	if home == nil {
		return nil
	}
	if it.node == nil && !it.isWindow() { // A word.
		l := v.locator(home.item, new(centre(it.area)))
		l.Text = it.Name
		return l
	}
	box := boxOf(it)
	l := &action.Locator{Role: it.Role, Name: it.Name, App: action.Shorten(home.App, maxName), Window: home.item.Name, Dialog: home.isDialog(),
		Place: new(action.RectOf(box.Sub(home.Client.Min)))}
	if at != nil && (it.isWindow() || !pressed[it.Role] && !ticks[it.Role] && !entries[it.Role] && !clickable[it.Role] && !written[it.Role]) {
		l.Point = &action.Point{X: at.X - box.Min.X, Y: at.Y - box.Min.Y}
	}
	if it.isWindow() {
		l.Role, l.Name = action.RoleWindow, ""
		if at != nil && !at.In(box) {
			l.Role = action.RoleTitleBar
		}
		return l
	}
	if it.Role == "document" && it.is(InPage) { // Its name is the window's title.
		l.Name = ""
	}
	lay := layoutOf(v)
	l.Menu = menusAbove(it)
	twins := keep(v.items, func(other *item) bool {
		return other.Role == it.Role && other.Name == it.Name && other.key != it.key && home.holds(other) && slices.Equal(menusAbove(other), l.Menu)
	})
	if len(twins) > 0 {
		l.Twins, l.Label = len(twins)+1, lay.distinction(it, twins)
	} else if it.Name == "" {
		l.Label = lay.caption(it)
	} else if it.is(InPage) && (pressed[it.Role] || ticks[it.Role]) {
		l.Label = lay.labels(it).own
	}
	if v.byKey[it.key] != it || entries[it.Role] && len(twins) == 0 { // An entry is known by its name alone.
		return l
	}
	l.Path = lay.path(it)
	peers := lay.children(it.parent, it.Role)
	from := max(min(slices.Index(peers, it)-mostPeers/2, len(peers)-mostPeers-1), 0)
	for _, peer := range peers[from:min(from+mostPeers+1, len(peers))] {
		if caption := lay.caption(peer); peer != it && caption != "" && (len(twins) == 0 || it.Name == "") {
			l.Peers = append(l.Peers, action.Shorten(caption, 60))
		}
	}
	return l
}

// distinction returns a label of the item that none of its twins has.
func (lay layout) distinction(it *item, twins []*item) string {
	taken := map[string]bool{"": true}
	owned := map[string]bool{"": true}
	distance := func(twin *item) int { return max(twin.order-it.order, it.order-twin.order) }
	slices.SortFunc(twins, func(a, b *item) int { return distance(a) - distance(b) })
	for _, twin := range twins[:min(len(twins), mostTwins)] {
		s := lay.labels(twin)
		owned[s.own] = true
		for _, text := range s.all() {
			taken[text] = true
		}
	}
	s := lay.labels(it)
	if !owned[s.own] { // It may well stand above the next twin.
		return s.own
	}
	order := []string{s.group, s.heading, s.above}
	if it.Name == "" {
		order = []string{s.above, s.group, s.heading}
	}
	if i := slices.IndexFunc(order, func(text string) bool { return !taken[text] }); i >= 0 {
		return order[i]
	}
	return ""
}

func menusAbove(it *item) (names []string) {
	if it.is(InPage) || !isMenuEntry(it) {
		return nil
	}
	for up := it.parent; up != nil && isMenuEntry(up) && up.Name != ""; up = up.parent {
		names = slices.Insert(names, 0, up.Name)
	}
	return names
}

func (lay layout) children(parent *item, role string) (found []*item) {
	for _, it := range lay.ordered {
		if it.parent == parent && it.Role == role {
			found = append(found, it)
		}
	}
	return found
}

const pathStep = " > "

func (lay layout) path(it *item) string {
	var parts []string
	for ; it != nil && !it.isWindow(); it = it.parent {
		siblings := lay.children(it.parent, it.Role)
		parts = slices.Insert(parts, 0, fmt.Sprintf("%s %d/%d", it.Role, slices.Index(siblings, it)+1, len(siblings)))
	}
	return strings.Join(parts, pathStep)
}

// atPath follows a path from a window. With more or fewer siblings than there were, a number means nothing.
func (lay layout) atPath(root *item, path string) *item {
	for part := range strings.SplitSeq(path, pathStep) {
		var role string
		var n, of int
		if _, err := fmt.Sscanf(part, "%s %d/%d", &role, &n, &of); err != nil {
			return nil
		}
		siblings := lay.children(root, role)
		if len(siblings) != of || n < 1 || n > of {
			return nil
		}
		root = siblings[n-1]
	}
	return root
}

// hitAt returns what a press at a point is meant for: the control, and not the picture or the text inside it.
func (v *view) hitAt(p image.Point) *item {
	top := v.topAt(p)
	var hit *item
	for _, it := range v.items {
		if !p.In(it.area) || it.Has("covered") || !it.shows(top) {
			continue
		}
		// The box of a text that wraps takes in the links and fields within it.
		if hit == nil || !controls[hit.Role] || controls[it.Role] || entries[it.Role] || it.floats && !hit.floats {
			hit = it
		}
	}
	for up := hit; up != nil && !controls[hit.Role]; up = up.parent {
		if pressed[up.Role] || entries[up.Role] && !up.is(InPage) {
			return up
		}
	}
	if hit == nil && top != nil {
		return top.item
	}
	return hit
}

// scroller returns what a turn of the wheel over an item moves.
func scroller(it *item) *item {
	for it.parent != nil && !containers[it.Role] && it.Role != "terminal" && it.Role != "canvas" && (it.is(InPage) || !fields[it.Role]) {
		it = it.parent
	}
	return it
}

// keyTarget returns the control that has the keyboard, or else the active window.
func (v *view) keyTarget() *item {
	if focus := v.focus(); focus != nil && v.popups() == 0 && (controls[focus.Role] || focus.is(Editable)) {
		return focus
	}
	if active := v.firstWindow(func(s *surface) bool { return s.Active }); active != nil {
		return active.item
	}
	return nil
}
