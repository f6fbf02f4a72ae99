package desktop

import (
	"slices"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
)

// shownRemoved is how many of the elements that left the screen an effect names.
const shownRemoved = 4

// comparison works out the effect between two views.
type comparison struct {
	before, after *view
	effect        *action.Effect
	// changes holds the lines that the effect may have, in the order of the outline.
	changes []*change
}

// change is an element that is new, has come into view or, if was is set, differs.
type change struct {
	*item
	element  action.Element
	was      []string
	revealed bool
}

// diff says how after differs from before, in about budget bytes of text.
func diff(before, after *view, budget int) *action.Effect {
	c := &comparison{before: before, after: after, effect: &action.Effect{}}
	c.windows()
	c.elements()
	c.removed()
	c.foldToolbars()
	c.foldNavigation()
	c.dropRepeats()
	c.fit(budget)
	c.gaps()
	c.focus()
	c.selection()
	return c.effect
}

func (c *comparison) tell(event string) { c.effect.Events = append(c.effect.Events, event) }

func (c *comparison) windows() {
	e := c.effect
	for _, s := range c.before.applications() {
		if c.after.byKey[s.item.key] == nil {
			e.Closed = append(e.Closed, s.describe())
		}
	}
	for _, s := range c.after.applications() {
		old := c.before.byKey[s.item.key]
		if old == nil {
			e.Opened = append(e.Opened, s.describe())
			continue
		}
		switch was := old.window; {
		case was.Frame != s.Frame || was.Minimized != s.Minimized || was.Maximized != s.Maximized || was.reading.Frozen != s.reading.Frozen:
			e.Moved = append(e.Moved, s.describe())
		case s.Active && !was.Active:
			e.Active = new(s.describe())
		}
	}
}

// elements lists what is new, has come into view, has changed or has moved.
func (c *comparison) elements() {
	moves := movesBetween(c.before, c.after)
	stood := c.before.showsText()
	for _, now := range c.after.items {
		was := c.before.byKey[now.key]
		switch {
		case c.repeats(now):
		case was == nil:
			if c.appeared(now) && !stood(now) {
				scrolled := now.is(Folded) && c.before.byKey[now.window.reading.Page.Key] != nil
				c.changes = append(c.changes, &change{item: now, element: now.Element, revealed: scrolled})
			}
		case now.isWindow() && (now.Name == was.Name || now.window.reading.Page != nil):
		default:
			d := delta(was, now)
			if move := moves[now]; move != "" {
				d.Was = append(d.Was, move)
			}
			// A row's line has the texts of its cells, but not their states.
			repeatsRow := now.is(Minor) && slices.Equal(was.States, now.States)
			if len(d.Was) > 0 && !repeatsRow {
				c.changes = append(c.changes, &change{item: now, element: d.Element, was: d.Was})
			} else if was.is(Minor) && !now.is(Minor) {
				c.changes = append(c.changes, &change{item: now, element: now.Element})
			} else if was.Offscreen && !now.Offscreen && !now.is(Minor) {
				c.changes = append(c.changes, &change{item: now, element: now.Element, revealed: true})
			}
		}
	}
}

// showsText returns a test of whether the view has a page's text in the same place. One that is written again, as by a clock, is no change.
func (v *view) showsText() func(*item) bool {
	type place struct {
		parent, text string
		bounds       action.Rect
	}
	isText := func(it *item) bool { return it.Role == "text" && it.is(InPage) }
	placeOf := func(it *item) place { return place{it.parent.key, it.Name, it.Bounds} }
	places := sync.OnceValue(func() map[place]bool { // Most effects never ask.
		all := map[place]bool{}
		for _, it := range keep(v.items, isText) {
			all[placeOf(it)] = true
		}
		return all
	})
	return func(it *item) bool { return isText(it) && places()[placeOf(it)] }
}

// appeared reports whether an element that the earlier view lacks is news.
func (c *comparison) appeared(now *item) bool {
	if now.isWindow() && now.window.Kind == Application || now.is(Minor) || now.spareRowOf() != nil {
		return false
	}
	// It was there earlier, and the reading before only did not get to it.
	if !now.floats && c.before.missed(now.window) && now.firstSeen.Before(c.before.at) {
		return false
	}
	return !now.is(Folded) || !now.Offscreen || c.before.byKey[now.window.reading.Page.Key] == nil
}

func (c *comparison) removed() {
	menuClosed := c.before.popups() > 0 && c.after.popups() == 0
	if menuClosed {
		c.tell("The menu closed.")
	}
	stands := c.after.showsText()
	for _, was := range c.before.items {
		if c.after.byKey[was.key] != nil || c.repeats(was) || was.is(Minor) || stands(was) {
			continue
		}
		window := c.after.byKey[was.window.item.key]
		withWindow := was.window.Kind == Application && (window == nil || window.window.Minimized)
		parent := was.listedParent()
		withParent := parent != nil && c.after.byKey[parent.key] == nil
		// A navigation is told as an event. A page that another tab has hidden is not.
		navigated := was.Role == "document" && was.is(InPage) && !c.changedTab(was.window)
		withMenu := menuClosed && (was.floats || was.window.Kind == Popup)
		unread := c.after.missed(was.window) || was.is(Folded) && was.Offscreen
		if withWindow || withParent || navigated || withMenu || unread {
			continue
		}
		c.effect.RemovedCount++
		if len(c.effect.Removed) < shownRemoved {
			gone := was.Element
			if gone.Name == "" && gone.Role == "row" { // Only its cells say which it was.
				gone.Name = action.Shorten(gone.Value, 60)
			}
			c.effect.Removed = append(c.effect.Removed, gone)
		}
	}
}

// changedTab reports whether a browser's window shows another tab now.
func (c *comparison) changedTab(was *surface) bool {
	now := c.after.byKey[was.item.key]
	return now != nil && now.node != nil && was.reading.Root != nil && now.node.Key != was.reading.Root.Key
}

// gaps says where the effect may be incomplete.
func (c *comparison) gaps() {
	for _, s := range c.after.applications() {
		was := c.before.byKey[s.item.key]
		samePage := was != nil && s.reading.Page != nil && c.before.byKey[s.reading.Page.Key] != nil
		if samePage && s.reading.whole() && was.window.reading.whole() && was.window.reading.Folded != s.reading.Folded && s.reading.Folded > 0 {
			c.tell("The page's long lists now have " + action.Plural(s.reading.Folded, "item") + ". Changes out of view there are left out.")
		}
	}
	e := c.effect
	if c.after.popups() > c.before.popups() && len(e.Added)+e.Omitted == 0 {
		c.tell("A menu opened that does not describe its items. Use look show=ocr, or the arrow keys.")
	}
}

// lateWindows names the windows whose changes a view may lack.
func (v *view) lateWindows() (events []string) {
	for _, s := range v.applications() {
		if s.reading.Late {
			events = append(events, s.item.Label()+" was not read in time, so changes in it may be missing.")
		}
	}
	return events
}

func (c *comparison) focus() {
	now, was := c.after.focus(), c.before.focus()
	if now != nil && (was == nil && !c.before.missed(now.window) || was != nil && was.key != now.key) {
		c.effect.Focus = &now.Element
	}
}

func (c *comparison) selection() {
	now, was := c.after.selection(), c.before.selection()
	switch {
	case now == was:
	case now != "":
		c.tell("Selected text: " + action.Quote(action.Shorten(now, MaxValue)))
	case !c.effect.Structural(): // Otherwise it is plain that the selection went with what changed.
		c.tell("No text is selected now.")
	}
}

// missed reports whether the view has a window, but may lack its elements because it was not read to the end.
func (v *view) missed(s *surface) bool {
	own := v.byKey[s.item.key]
	return own != nil && !own.window.reading.whole()
}

// repeats reports whether a change to an item would only repeat what the effect says of a window or a page.
func (c *comparison) repeats(it *item) bool {
	if !it.mirrors() {
		return false
	}
	was, now := c.before.page, c.after.page
	samePage := was != nil && now != nil && was.key == now.key && was.Value == now.Value
	return !samePage || !it.isBrowserTool() || !c.before.hasBrowserTools(it.parent) || !c.after.hasBrowserTools(it.parent)
}

// mirrors reports whether the item is on a panel or in a browser's bar, which mostly follow the windows and the page.
func (it *item) mirrors() bool { return (it.window.Kind == Panel || it.inBrowserBar()) && !it.floats }
