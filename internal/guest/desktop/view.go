package desktop

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// view is the desktop at one moment, as an outline. It is never changed once made.
type view struct {
	at       time.Time
	coverage Coverage
	// windows come front first, and items in the order of the outline.
	windows []*surface
	items   []*item
	byKey   map[string]*item
	// page is the document of the browser's current tab, if it is showing.
	page *item
	// setting is what else the outline depends on.
	setting setting
}

type setting struct {
	screen     image.Rectangle
	currentTab uint64
	// refsAge changes when refs are forgotten that have not been given again.
	refsAge int
}

// shows reports whether a new outline would be the same as v.
func (v *view) shows(windows []*surface, now setting) bool {
	return v != nil && v.setting == now && slices.EqualFunc(v.windows, windows, func(a, b *surface) bool {
		was, is := a.reading, b.reading
		// A browser's window gets a new root at each reading, around a page that is shared.
		if was.Page != nil && is.Page != nil && was.Root.Key == is.Root.Key && slices.Equal(was.Root.Children, is.Root.Children) {
			is.Root = was.Root
		}
		return a.Window == b.Window && was == is
	})
}

// surface is a window with its line in the outline.
type surface struct {
	Window
	reading Reading
	item    *item
}

// item is one line of an outline.
type item struct {
	action.Element
	key    string
	parent *item
	window *surface
	// node is nil for a window that does not describe itself, and for a word.
	node *Node
	// area is the part that can be seen, if nothing covers it.
	area image.Rectangle
	// floats marks what is drawn in a popup of its window.
	floats bool
	// cell, if it is set, is the text of the one cell that a row's item is narrowed to.
	cell string
	// order is its place in reading order, from which what is out of view is moved to the end.
	order int
	// firstSeen is when it was given its ref.
	firstSeen time.Time
}

func (it *item) isWindow() bool { return it.window != nil && it.window.item == it }

func (it *item) isDialogWindow() bool { return it.isWindow() && it.window.isDialog() }

// isPageDialog reports whether the item stands for a page's alert, confirm or prompt.
func (it *item) isPageDialog() bool {
	return it.Role == "alert" && it.is(InPage) && it.parent.isWindow()
}

func (it *item) is(s State) bool { return it.node != nil && it.node.Is(s) }

// within reports whether it is ancestor or lies under it.
func (it *item) within(ancestor *item) bool {
	for ; it != nil; it = it.parent {
		if it == ancestor {
			return true
		}
	}
	return false
}

// observe reads what is in or near view. What has not changed since the last time costs almost nothing.
func (d *Desktop) observe(ctx context.Context) (*view, error) {
	return d.observeWith(ctx, d.limits(), Near)
}

func (d *Desktop) observeWith(ctx context.Context, limits action.Limits, coverage Coverage) (*view, error) {
	v := &view{at: time.Now(), coverage: coverage, byKey: map[string]*item{}}
	windows, err := d.Windows.List()
	if err != nil {
		return nil, err
	}
	d.activity.notePanels(windows)
	readings := d.Pages.Read(ctx, windows, limits, coverage)
	trees := d.Tree.Read(ctx, markPages(windows, func(w Window) bool { return readings[w.ID].Root != nil }), limits)
	if changed, wanted := d.browser.join(readings, trees); changed {
		d.Pages.DescribeDialogs(ctx, wanted)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, w := range windows {
		v.windows = append(v.windows, &surface{Window: w, reading: readings[w.ID]})
	}
	v.setting = setting{d.Screen.Bounds(), d.Pages.Current(), d.refs.age()}
	if last := d.lastView.Load(); last.shows(v.windows, v.setting) {
		again := *last
		again.at, again.coverage = v.at, coverage
		return &again, nil
	}
	d.outline(v)
	d.lastView.Store(v)
	return v, nil
}

// outline fills in a view that has its windows.
func (d *Desktop) outline(v *view) {
	// A menu can hang both under its owner and in a popup. The owner, outlined first, keeps it.
	ordered := slices.Clone(v.windows)
	slices.SortStableFunc(ordered, func(a, b *surface) int { return int(a.Kind - b.Kind) })
	var popups []*item
	for _, s := range ordered {
		start := len(v.items)
		d.outlineWindow(v, s)
		if s.Kind == Popup {
			if len(v.items) > start+1 {
				popups = append(popups, v.items[start:]...)
			} else {
				delete(v.byKey, s.item.key)
			}
			v.items = v.items[:start]
		}
	}
	v.items = append(popups, v.items...)
	for i, it := range v.items {
		it.order = i
	}
	lay := layoutOf(v)
	lay.nameFields()
	lay.hideRepeats()
	v.items = append(keep(v.items, func(it *item) bool { return !it.Offscreen }), keep(v.items, func(it *item) bool { return it.Offscreen })...)
	for _, s := range v.windows {
		if s.reading.Page != nil && (v.page == nil || s.ID == v.setting.currentTab) {
			v.page = v.byKey[s.reading.Page.Key]
		}
	}
}

var windowRoles = map[Kind]string{Application: "window", Popup: "popup", Panel: "panel", Background: "desktop"}

func (d *Desktop) outlineWindow(v *view, s *surface) {
	e := action.Element{Role: windowRoles[s.Kind], Bounds: action.RectOf(s.Frame), States: s.states()}
	if s.Kind == Application {
		e.Name = action.Shorten(s.Title, maxName)
	}
	s.item = &item{Element: e, key: fmt.Sprint("window ", s.ID, s.PID), window: s, node: s.reading.Root, area: s.Frame.Intersect(d.Screen.Bounds())}
	o := outliner{refs: &d.refs, view: v, screen: d.Screen.Bounds()}
	o.add(s.item)
	if s.reading.Root != nil && !s.Minimized {
		o.children(s.reading.Root, s.item, s.item.area, s.Kind == Popup)
	}
}

func (s *surface) states() (states []string) {
	for _, state := range []struct {
		holds bool
		name  string
	}{
		{s.Active && s.Kind == Application, "active"}, {s.Modal, "modal"}, {s.Minimized, "minimized"}, {s.Maximized, "maximized"},
		{s.reading.Frozen, "not responding"},
	} {
		if state.holds {
			states = append(states, state.name)
		}
	}
	return states
}

func (s *surface) describe() action.Window {
	return action.Window{Ref: s.item.Ref, Title: s.item.Name, App: action.Shorten(s.App, maxName), Bounds: s.item.Bounds, States: s.item.States}
}

// applications returns the windows that a person would call windows.
func (v *view) applications() []*surface {
	return slices.DeleteFunc(slices.Clone(v.windows), func(s *surface) bool { return s.Kind != Application })
}

func (v *view) active() *surface {
	return v.firstWindow(func(s *surface) bool { return s.Active && s.Kind == Application })
}

// popup returns the front one of the open menus and drop-down lists, or nil.
func (v *view) popup() *surface {
	return v.firstWindow(func(s *surface) bool { return s.Kind == Popup })
}

// answersIn reports whether a later view has the window responding, or gone.
func (s *surface) answersIn(v *view) bool {
	now := v.byKey[s.item.key]
	return now == nil || !now.window.reading.Frozen
}

func (v *view) firstWindow(match func(*surface) bool) *surface {
	if i := slices.IndexFunc(v.windows, match); i >= 0 {
		return v.windows[i]
	}
	return nil
}

// focus returns the element that the keyboard's input goes to, if one says so.
func (v *view) focus() (focused *item) {
	for _, it := range v.items {
		// Impress says of every text frame that it has the focus, and of every paragraph that once had it.
		if isSlideText(it) && !it.parent.is(Selected) {
			continue
		}
		if it.is(Focused) && !it.isWindow() && it.window.Active && (it.Role != "group" || !focused.isField()) {
			focused = it
		}
	}
	return focused
}

// hasFocusIn reports whether a view has the focus on the element.
func (it *item) hasFocusIn(v *view) bool {
	focus := v.focus()
	return focus != nil && focus.key == it.key
}

// selection returns the text that is selected in the active window.
func (v *view) selection() string {
	var parts []string
	for _, it := range v.items {
		if it.node != nil && it.node.Selection != "" && it.window.Active {
			parts = append(parts, it.node.Selection)
		}
	}
	return strings.Join(parts, "\n")
}

// under returns an item with all that lies under it, or everything for nil.
func (v *view) under(root *item) []*item {
	if root == nil {
		return v.items
	}
	return keep(v.items, func(it *item) bool {
		ownPopup := root.isWindow() && root.window.Active && it.window.Kind == Popup && it.window.PID == root.window.PID
		return it.within(root) || ownPopup
	})
}

// gaps names what the view lacks under root.
func (v *view) gaps(root *item) (notes []string) {
	for _, s := range v.applications() {
		switch {
		case root != nil && root.window != s || s.Minimized:
		case s.reading.Frozen:
			notes = append(notes, fmt.Sprintf("%s is not responding, so the controls of %s are missing. Screenshots still work.", action.Quote(s.App), s.item.Label()))
		case s.reading.Late:
			notes = append(notes, fmt.Sprintf("%s was not read in time (tree_milliseconds), so some elements are missing. Look again.", s.item.Label()))
		case s.reading.Cut:
			notes = append(notes, fmt.Sprintf("%s has more elements than the limit (tree_nodes), so some are missing.", s.item.Label()))
		case s.reading.Root == nil:
			notes = append(notes, fmt.Sprintf("%s does not describe its controls. A look at it gives the words that OCR reads, and name finds them.", s.item.Label()))
		}
	}
	return notes
}
