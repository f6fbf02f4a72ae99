package desktop

import (
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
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
		return it.Value == "" && (it.repeatsParent() || lay.namesNext(it))
	case it.Role == "combobox": // GTK's arrow, beside the field of a combo box that takes any text.
		return it.parent.Role == "combobox" && it.Name == "" && it.Value == "" && next.parent != it
	case it.Role == "window": // One of Qt's panes, named as its group.
		return sameName(it.Name, it.parent.Name) && next.parent != it
	case it.Role == "group":
		return it.Name == "" && len(it.States) == 0 && it.parent.Role == "toolbar"
	case it.Role == "button" && it.parent.Role == "clickable": // Its drop zone takes the same click.
		return it.parent.Has("drop zone") && len(it.States) == 0 && sameName(it.Name, it.parent.Name)
	case it.Role == "clickable" && next.parent == it:
		return lay.onlyWraps(it)
	}
	return false
}

func (it *item) repeatsParent() bool {
	return it.parent.Role == "combobox" && sameName(it.Name, it.parent.Value) || controls[it.parent.Role] && sameName(it.Name, it.parent.Name)
}

// namesNext reports whether a text or an image only says the name of the field or link that follows it.
func (lay layout) namesNext(it *item) bool {
	following := lay.ordered[it.order+1:]
	if len(following) == 0 || following[0].parent != it.parent {
		return false
	}
	next := following[0]
	if next.Role == "clickable" && len(following) > 1 && following[1].parent == next { // A styled drop-down wraps its field.
		next = following[1]
	}
	return (fields[next.Role] || it.Role == "image" && next.Role == "link") && sameName(it.Name, next.Name)
}

// listedParent returns the nearest ancestor that has a line.
func (it *item) listedParent() *item {
	up := it.parent
	for up != nil && up.is(Minor) {
		up = up.parent
	}
	return up
}

// depthUnder is an element's indentation in the outline of root, which is nil for the whole desktop. Ancestors that have no line there add none.
func (it *item) depthUnder(root *item) int {
	depth := it.Depth
	if root != nil {
		depth -= root.Depth
	}
	for up := it.parent; it != root && up != nil && up != root && up.parent != root; up = up.parent {
		depth -= btoi(up.is(Minor))
	}
	return depth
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
	isTelling := func(state string) bool {
		return state != action.NameGuessed && state != "focused" && state != "covered"
	}
	if it.Value != "" || slices.ContainsFunc(it.States, isTelling) {
		return false
	}
	return it.is(Guessed) && len(names) == 1 || sameName(it.Name, strings.Join(names, " "))
}
