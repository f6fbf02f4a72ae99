package desktop

import (
	"slices"
	"strings"
)

// hideRepeats marks as [Minor] the lines that say only what a line beside them says.
func (lay layout) hideRepeats() {
	for _, it := range lay.ordered {
		if it.node != nil && it.parent != nil && !it.is(Minor) && lay.isRepeat(it) {
			minor := *it.node
			minor.State |= Minor
			it.node = &minor
		}
	}
}

func (lay layout) isRepeat(it *item) bool {
	next := lay.ordered[min(it.order+1, len(lay.ordered)-1)]
	switch {
	case it.window.Kind == Panel:
		return it.Role == "togglebutton" && slices.ContainsFunc(lay.applications(), func(s *surface) bool { return s.item.Name == it.Name })
	case it.Role == "text" || it.Role == "image":
		namesNext := next.parent == it.parent && (fields[next.Role] || it.Role == "image" && next.Role == "link")
		fillsParent := it.parent.Role == "combobox" && sameName(it.Name, it.parent.Value)
		return it.Value == "" && (fillsParent || namesNext && sameName(it.Name, next.Name))
	case it.Role == "group":
		return it.Name == "" && len(it.States) == 0 && it.parent.Role == "toolbar"
	case it.Role == "clickable" && next.parent == it:
		return lay.onlyWraps(it)
	}
	return false
}

// listedParent returns the nearest ancestor that has a line.
func (it *item) listedParent() *item {
	up := it.parent
	for up != nil && up.is(Minor) {
		up = up.parent
	}
	return up
}

func sameName(a, b string) bool { return a != "" && foldName(a) == foldName(b) }

// onlyWraps reports whether an element that takes clicks has nothing of its own but the controls within it.
func (lay layout) onlyWraps(it *item) bool {
	var names []string
	for _, inner := range lay.ordered[it.order+1:] {
		if !inner.within(it) {
			break
		}
		if !controls[inner.Role] || inner.Role == "clickable" {
			return false
		}
		names = append(names, inner.Name)
	}
	isTelling := func(state string) bool { return state != nameGuessed && state != "focused" && state != "covered" }
	if it.Value != "" || slices.ContainsFunc(it.States, isTelling) {
		return false
	}
	return it.is(Guessed) && len(names) == 1 || sameName(it.Name, strings.Join(names, " "))
}
