package desktop

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// reach brings an element into view and its window to the front, as a person would, and finds a free point on it.
func (t *turn) reach(it *item) (spot, error) {
	if it.window == nil && it.node == nil { // A word is wherever its pixels are.
		return spot{Point: centre(it.area), item: it}, nil
	}
	if h := hitTesterOf(it); h != nil {
		return t.reachInPage(it, h)
	}
	var err error
	if it.area.Empty() {
		if it, err = t.reveal(it); err != nil {
			return spot{}, err
		}
	}
	if popover := t.latest.popoverOver(it); popover != nil {
		return spot{}, action.Errorf(action.Covered, "%s is open, and would take a press meant for %s", popover.Label(), it.Label()).
			Then("close that with the Escape key")
	}
	_, cover := t.latest.freePoint(it)
	if cover != nil && cover.Kind == Application && t.latest.blocker(it.window) == nil {
		if err := t.raise(it.window); err != nil {
			return spot{}, err
		}
		if it, err = t.again(it); err != nil {
			return spot{}, err
		}
		_, cover = t.latest.freePoint(it)
	}
	if cover == nil && t.latest.isSliver(it) {
		if it, err = t.uncover(it); err != nil {
			return spot{}, err
		}
	}
	at, cover := t.latest.freePoint(it)
	if cover != nil {
		return spot{}, covered(it, cover)
	}
	return at, nil
}

// popoverOver returns the popover that keeps presses from an element.
func (v *view) popoverOver(it *item) *item {
	open := keep(v.items, func(other *item) bool { return other.is(Modal) && !other.isWindow() && other.window.ID == it.window.ID })
	if len(open) == 0 || it.isWindow() || it.floats || slices.ContainsFunc(open, it.within) {
		return nil
	}
	return open[0]
}

// again returns an element as the latest view has it.
func (t *turn) again(it *item) (*item, error) {
	if now := t.latest.successor(it); now != nil {
		return now.narrowed(it.cell), nil
	}
	return nil, action.Errorf(action.StaleRef, "%s went away before it could be pressed", it.Label()).Then("look again for fresh refs")
}

// successor returns an element in this view, or nil. Qt makes all the rows of a list anew when the pointer first
// comes to it, so a row is also the only one in its list that says the same.
func (v *view) successor(it *item) *item {
	if now := v.byKey[it.key]; now != nil || !entries[it.Role] || it.is(InPage) || it.parent == nil || it.Name == "" {
		return now
	}
	alike := keep(v.items, func(other *item) bool {
		return other.Role == it.Role && other.Name == it.Name && other.Value == it.Value && other.parent != nil && other.parent.key == it.parent.key
	})
	if len(alike) != 1 {
		return nil
	}
	return alike[0]
}

// reachInPage is reach for an element of a page, which knows best where its elements can be hit.
func (t *turn) reachInPage(it *item, h HitTester) (spot, error) {
	if it.window == nil {
		if t.latest.page == nil {
			return spot{}, errNoPage
		}
		placed := *it
		placed.window = t.latest.page.window
		it = &placed
	}
	popup := t.latest.popup()
	if popup != nil {
		if it.Role == "option" && it.parent != nil && it.parent.Role == "combobox" && popup.PID == it.window.PID {
			return spot{}, ErrCannot // The popup is its own list, which the browser draws.
		}
		return spot{}, covered(it, popup)
	}
	if active := t.latest.active(); active == nil || active.ID != it.window.ID {
		if err := t.raise(it.window); err != nil {
			return spot{}, err
		}
	}
	if it.Offscreen {
		t.markInput()
		t.scrolled = true
	}
	aim, err := h.Aim(t.ctx)
	switch {
	case errors.Is(err, ErrCannot) && it.Role == "document":
		aim.At = centre(it.area)
	case err != nil:
		return spot{}, err
	case aim.Cover != "":
		return spot{}, coveredInPage(it, aim)
	}
	switch top := t.latest.topAt(aim.At); {
	case top == nil:
		return spot{}, action.Errorf(action.NotVisible, "%s lies off the screen", it.Label()).Then("maximize the browser's window")
	case top.ID != it.window.ID:
		return spot{}, covered(it, top)
	}
	return spot{Point: aim.At, item: it, shared: aim.Shared}, t.latest.underBubble(it, aim.At)
}

// enclosingList returns the list, tree or table that an element scrolls in.
func enclosingList(it *item) *item {
	for up := it.parent; up != nil && up.floats == it.floats; up = up.parent {
		if (up.Role == "list" || up.Role == "tree" || up.Role == "table") && up.area.Dy() > 0 {
			return up
		}
	}
	return nil
}

// exposed returns the part of an element that its list shows. Toolkits give a row's whole box
// also where the row lies under the headers or beyond the list's edge.
func (v *view) exposed(it *item) image.Rectangle {
	if it.isWindow() {
		return it.window.Client.Intersect(it.area)
	}
	list := enclosingList(it)
	if list == nil || it.Role == "columnheader" || it.parent.Role == "columnheader" {
		return it.area
	}
	room := list.area
	for _, header := range v.items {
		if header.Role == "columnheader" && header.area.Overlaps(it.area) && !it.within(header) && header.within(list) {
			room.Min.Y = max(room.Min.Y, header.area.Max.Y)
		}
	}
	return it.area.Intersect(room)
}

// isSliver reports whether so little of a row shows that the list's border or scroll bar may hide it.
func (v *view) isSliver(it *item) bool {
	const enough = 24
	return enclosingList(it) != nil && v.exposed(it).Dy() < min(it.node.Bounds.Dy()-2, enough)
}

// uncover scrolls a row that is cut by its list's edge wholly into view.
func (t *turn) uncover(it *item) (*item, error) {
	list := enclosingList(it)
	err := t.ask(it, Reveal, "")
	if errors.Is(err, ErrCannot) {
		direction := Button("wheel down")
		if centre(it.node.Bounds).Y < centre(list.area).Y {
			direction = "wheel up"
		}
		t.moveTo(centre(list.area))
		t.tap(direction, 1)
	} else if err != nil {
		return nil, err
	}
	if _, err := t.settle(t.latest); err != nil {
		return nil, err
	}
	now, err := t.again(it)
	if err == nil && t.latest.exposed(now).Dy() < min(now.node.Bounds.Dy()/2, 8) {
		err = action.Errorf(action.NotVisible, "too little of %s is in view", it.Label()).Then("scroll its list, or make the window larger")
	}
	return now, err
}

// freePoint returns a point of the element's own that no window covers, its centre if possible, or else what covers it.
func (v *view) freePoint(it *item) (spot, *surface) {
	if blocker := v.blocker(it.window); blocker != nil {
		return spot{}, blocker
	}
	popup := v.popup()
	if popup != nil && it.window.Kind != Popup && (!it.floats && !it.inMenuBar() || popup.PID != it.window.PID) {
		return spot{}, popup
	}

	area := cmp.Or(v.exposed(it), it.area)
	inner := v.innerControls(it)
	var shared []image.Point
	for _, p := range pointsOn(it, area, areasOf(inner)) {
		switch {
		case !p.In(area) || !it.shows(v.topAt(p)):
		case slices.ContainsFunc(areasOf(inner), p.In):
			shared = append(shared, p)
		default:
			return spot{Point: p, item: it}, nil
		}
	}
	// A press on a field only places the caret, so that does for an element that has no part of its own.
	acting := areasOf(keep(inner, func(other *item) bool { return other.Role != "textbox" }))
	for _, p := range shared {
		if !slices.ContainsFunc(acting, p.In) {
			return spot{Point: p, item: it}, nil
		}
	}
	if len(shared) > 0 {
		return spot{Point: shared[0], item: it, shared: true}, nil
	}
	return spot{Point: centre(area), item: it}, v.topAt(centre(area))
}

func areasOf(items []*item) (areas []image.Rectangle) {
	for _, it := range items {
		areas = append(areas, it.area)
	}
	return areas
}

// innerControls returns the parts of an element on which a press is another's: its buttons, and a tree's inner rows.
func (v *view) innerControls(it *item) (inner []*item) {
	if it.isWindow() || !entries[it.Role] && !controls[it.Role] {
		return nil
	}
	for _, other := range v.items {
		isRow := entries[other.Role] && other.Role != "cell" && other.Role != "icon"
		if other == it || !controls[other.Role] && !isRow || !other.area.Overlaps(it.area) || !other.within(it) {
			continue
		}
		// A control may only wrap the one that does the work.
		wrapped := other.area == it.area || fields[it.Role] && other.is(Editable) && it.Role != "combobox" || other.Name == it.Name && it.Name != ""
		if !wrapped && (it.Role != "combobox" || other.is(Editable) && !it.is(Editable)) {
			inner = append(inner, other)
		}
	}
	return inner
}

// pointsOn lists the points of an area to try, the likeliest first.
func pointsOn(it *item, area image.Rectangle, inner []image.Rectangle) (points []image.Point) {
	if it.Role == "spinbutton" || it.Role == "combobox" && it.is(Editable) { // Its arrows are at the other end.
		points = append(points, image.Pt(area.Min.X+max(area.Dx()/8, 4), centre(area).Y))
	}
	// A row that holds other rows is its strip above them.
	if len(inner) > 0 {
		strip := area
		for _, r := range inner {
			strip.Max.Y = min(strip.Max.Y, r.Min.Y)
		}
		if strip.Dy() >= 12 {
			area = strip
		}
	}
	for _, eighths := range []image.Point{{4, 4}, {1, 4}, {7, 4}, {4, 1}, {4, 7}, {1, 1}, {7, 1}, {1, 7}, {7, 7}} {
		points = append(points, area.Min.Add(image.Pt(area.Dx()*eighths.X/8, area.Dy()*eighths.Y/8)))
	}
	// What is left beside them may be narrow, as a wide combo box's arrow is.
	const narrowest = 8
	for _, r := range inner {
		if area.Max.X-r.Max.X >= narrowest {
			points = append(points, image.Pt((r.Max.X+area.Max.X)/2, centre(area).Y))
		}
		if r.Min.X-area.Min.X >= narrowest {
			points = append(points, image.Pt((area.Min.X+r.Min.X)/2, centre(area).Y))
		}
	}
	return points
}
