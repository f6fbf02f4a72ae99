package desktop

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// match is what a locator comes to in one view.
type match struct {
	item *item
	// by names the weaker ways that found it. It is empty for the strongest.
	by string
	// renamed says that nothing but its surroundings speaks for it.
	renamed bool
	// retitled says that its window has another title.
	retitled bool
	// refusal says why there is no item.
	refusal *action.Error
}

const askForHelp = "nothing was done; look, then put the screen right and retry, or give the step to run instead"

func refuse(code action.Code, format string, args ...any) match {
	return match{refusal: action.Errorf(code, format, args...).Then(askForHelp)}
}

// homes returns the windows that a locator can mean, and whether they have its title.
func (v *view) homes(l *action.Locator) (found []*surface, titled bool) {
	all := slices.DeleteFunc(slices.Clone(v.windows), func(s *surface) bool {
		return s.Kind == Popup || l.App != "" && (!strings.EqualFold(s.App, l.App) || s.isDialog() != l.Dialog)
	})
	fits := fitting(l.Window)
	found = slices.DeleteFunc(slices.Clone(all), func(s *surface) bool { return l.App+l.Window != "" && !fits(s.item.Name) })
	// One dialog's OK is not another's.
	if len(found) == 0 && len(all) == 1 && !l.Dialog {
		return all, false
	}
	return found, true
}

// match tries a locator's ways in order. It gives an item only if that is no guess.
func (v *view) match(l *action.Locator) match {
	homes, titled := v.homes(l)
	lost := refuse(action.NotFound, "there is no window %s of %s. These are open:%s", action.Quote(l.Window), action.Quote(l.App),
		listItems(keep(v.items, func(it *item) bool { return it.isWindow() && it.window.Kind == Application })))
	if len(homes) == 0 {
		return lost
	}
	if l.Role == action.RoleWindow || l.Role == action.RoleTitleBar {
		var windows []*item
		for _, s := range homes {
			windows = append(windows, s.item)
		}
		if !titled {
			return lost
		}
		return only(l, windows)
	}
	lay := layoutOf(v)
	items := keep(v.items, func(it *item) bool {
		return !it.isWindow() && slices.ContainsFunc(homes, func(s *surface) bool { return s.holds(it) })
	})
	m, tried := lay.byName(l, items)
	if !tried {
		m = lay.byWeaker(l, items, homes)
	}
	if titled || m.item == nil {
		return m
	}
	// In a window with another title, a name needs a second witness.
	if m.by != "" || l.Name == "" || lay.atPath(homes[0].item, l.Path) != m.item {
		return lost
	}
	m.by, m.retitled = "its name and place in the tree, in a window with another title", true
	return m
}

func only(l *action.Locator, found []*item) match {
	if found = prefer(found, func(it *item) bool { return it.window.Active || it.window.Kind == Popup }); len(found) == 1 {
		return match{item: found[0]}
	}
	return refuse(action.Ambiguous, "%d elements could be %s:%s", len(found), l, listItems(found))
}

func sameMenus(it *item, l *action.Locator) bool {
	return slices.EqualFunc(menusAbove(it), l.Menu, func(a, b string) bool { return foldName(a) == foldName(b) })
}

// byName goes by role and name, and by the label where that is a part of which element this is.
func (lay layout) byName(l *action.Locator, items []*item) (_ match, tried bool) {
	name := foldName(l.Name)
	if l.Exact && name+l.Label+l.Text == "" {
		return refuse(action.NotFound, "the input that names %s is empty", l), true
	}
	named := keep(items, func(it *item) bool {
		hasRole := it.Role == l.Role || l.Role == "menu" && it.Role == "menuitem" // Qt calls a menu an item.
		nameless := it.Role == "document" || it.Has(action.NameGuessed)
		return hasRole && (foldName(it.Name) == name || name == "" && nameless) && sameMenus(it, l)
	})
	if len(named) == 0 && l.Role == "cell" {
		named = cellsNamed(items, l.Name)
	}
	if head, isHead := strings.CutSuffix(l.Name, " "+action.AnyText); isHead && l.Exact && len(named) == 0 {
		named = startingWith(keep(items, func(it *item) bool { return it.Role == l.Role && sameMenus(it, l) }), foldName(head))
	}
	if strings.HasSuffix(l.Name, " "+action.AnyNumber) && len(named) == 0 {
		counted := fitting(l.Name)
		named = keep(items, func(it *item) bool { return it.Role == l.Role && counted(it.Name) })
	}
	named = prefer(named, func(it *item) bool { return it.Name == l.Name || name == "" && it.Has(action.NameGuessed) })
	if len(named) == 0 {
		return match{}, false
	}
	if l.Label == "" {
		if l.Twins == 0 {
			return only(l, named), true
		}
		twin := lay.atPath(lay.home(named[0]).item, l.Path)
		// A recording counts the nameless ones alone, unless it was made when no names were guessed.
		alike := keep(named, func(it *item) bool { return it.Name == l.Name })
		if (len(alike) == l.Twins || len(named) == l.Twins) && slices.Contains(named, twin) && !l.Exact {
			return match{item: twin}, true
		}
		return refuse(action.Ambiguous, "only its place told %s from its %s, and they are arranged differently now:%s",
			l, action.Plural(l.Twins-1, "twin"), listItems(named)), true
	}
	fits := fitting(l.Label)
	labelled := keep(named, func(it *item) bool { return lay.labels(it).fit(fits) || l.Name == "" && it.Name != "" && fits(it.Name) })
	labelled = prefer(labelled, func(it *item) bool { return fits(lay.labels(it).own) })
	// A text that is one element's own says nothing of the element under it.
	if len(labelled) == 1 && l.Name != "" && !fits(lay.labels(labelled[0]).own) && slices.ContainsFunc(items, func(it *item) bool {
		return pressed[it.Role] && it != labelled[0] && fits(lay.labels(it).own)
	}) {
		labelled = nil
	}
	switch {
	case len(labelled) > 0:
		return only(l, labelled), true
	case l.Name == "":
		return match{}, false
	case len(named) == 1 && l.Twins == 0 && !l.Exact && lay.labels(named[0]).own == "":
		return match{item: named[0]}, true
	}
	return refuse(action.NotFound, "the locators disagree: nothing with that name stands beside %s. There is:%s", action.Quote(l.Label), listItems(named)), true
}

// startingWith returns the items whose name is some words or, if there are none, begins with them.
func startingWith(items []*item, words string) []*item {
	found := keep(items, func(it *item) bool { return words != "" && strings.HasPrefix(foldName(it.Name)+" ", words+" ") })
	return prefer(found, func(it *item) bool { return foldName(it.Name) == words })
}

// byWeaker looks for an element that has changed its role or its caption.
func (lay layout) byWeaker(l *action.Locator, items []*item, homes []*surface) match {
	missing := refuse(action.NotFound, "%s is not in %s", l, homes[0].item.Label())
	caption := cmp.Or(l.Name, l.Label)
	if entries[l.Role] || written[l.Role] && l.Role != "link" || l.Name != "" && l.Twins > 0 {
		return missing
	}
	fits := fitting(caption)
	kin := keep(items, func(it *item) bool {
		return (it.Role == l.Role || pressed[it.Role] && pressed[l.Role] || ticks[it.Role] && ticks[l.Role]) && sameMenus(it, l)
	})
	if found := keep(kin, func(it *item) bool { return caption != "" && fits(lay.caption(it)) }); len(found) > 0 {
		m := only(l, found)
		if m.item != nil && l.Name != "" && l.Label != "" && !lay.labels(m.item).fit(fitting(l.Label)) {
			return missing
		}
		m.by = "its label"
		return m
	}
	if l.Exact || l.Role == "link" || len(homes) > 1 {
		return missing
	}
	it := lay.atPath(homes[0].item, l.Path)
	placed := keep(kin, func(it *item) bool {
		return l.Place != nil && centre(l.Place.Bounds()).Add(homes[0].Client.Min).In(boxOf(it))
	})
	by := "its place in the tree"
	if it == nil && len(placed) == 1 && len(l.Peers) > 0 && len(lay.children(placed[0].parent, l.Role)) == len(l.Peers)+1 {
		it, by = placed[0], "its place in the window"
	}
	if it == nil || !slices.Contains(kin, it) {
		return missing
	}
	// It is the one only by elimination: every peer is still there, and it is none of them.
	now := lay.caption(it)
	for _, peer := range l.Peers {
		isPeer := fitting(peer)
		if isPeer(now) || !slices.ContainsFunc(kin, func(other *item) bool { return isPeer(lay.caption(other)) }) {
			return refuse(action.Ambiguous, "the locators disagree: %s is gone, %s is in its place, and its neighbours have changed too", l, it.Label())
		}
	}
	if !couldBeRenamed(caption, now) || l.Name != "" && l.Label != "" && !lay.labels(it).fit(fitting(l.Label)) {
		return refuse(action.NotFound, "%s is gone. %s is in its place, and seems to do something else", l, it.Label())
	}
	return match{item: it, by: by, renamed: true}
}

// harmful are the words with which a control is never taken for one that was named otherwise.
var harmful = set("delete remove erase discard destroy wipe reset clear cancel close quit pay buy purchase unsubscribe revoke reject decline no not don't")

// couldBeRenamed tells another word for a thing from the same verb with another object.
func couldBeRenamed(was, now string) bool {
	before, after := strings.Fields(foldName(was)), strings.Fields(foldName(now))
	if len(before) > 1 && len(after) > 1 && before[0] == after[0] || strings.ContainsAny(was+now, "0123456789") {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(before, after), func(word string) bool { return harmful[word] })
}

// pointOn returns where a locator's point lies on its element now.
func (v *view) pointOn(it *item, l *action.Locator) (image.Point, bool) {
	box, p := boxOf(it), image.Pt(l.Point.X, l.Point.Y)
	if l.Place == nil || l.Place.Width < 1 || l.Place.Height < 1 {
		return image.Point{}, false
	}
	size := l.Place.Bounds().Size()
	scaled := box.Min.Add(image.Pt(p.X*box.Dx()/size.X, p.Y*box.Dy()/size.Y))
	var tries []image.Point
	switch {
	case it.isWindow() && it.window.reading.Root == nil || it.Role == "canvas" || it.Role == "image":
		// What is drawn there may have moved in any way.
		if box.Size() == size {
			tries = []image.Point{box.Min.Add(p)}
		}
	case it.Role == "slider":
		tries = []image.Point{scaled}
	case fields[it.Role] || it.Role == "terminal":
		tries = []image.Point{box.Min.Add(p), scaled, centre(it.area)}
	case it.isWindow():
		tries = []image.Point{box.Min.Add(p)}
	default: // Any of its empty space will do.
		const inset = 24
		tries = []image.Point{scaled, it.area.Max.Sub(image.Pt(inset, inset)), image.Pt(it.area.Min.X+inset, it.area.Max.Y-inset)}
	}
	for _, p := range tries {
		if hit := v.hitAt(p); hit != nil && hit.key == it.key {
			return p, true
		}
	}
	return image.Point{}, false
}
