package desktop

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// labelReach is how far, in lines of the outline, a label can be from its element.
const labelReach = 40

var (
	// fields hold a value, and are known by what is written beside them.
	fields = set("textbox password combobox spinbutton slider")
	ticks  = set("checkbox radio switch")
	// pressed are the roles that a redesign swaps for one another.
	pressed = set("button togglebutton link clickable")
	written = set("text heading link cell")
)

// layout is a view in reading order.
type layout struct {
	*view
	ordered []*item
}

func layoutOf(v *view) layout {
	ordered := make([]*item, len(v.items))
	for _, it := range v.items {
		ordered[it.order] = it
	}
	return layout{v, ordered}
}

// around returns the items of the same window that come shortly before and after one.
func (lay layout) around(it *item) []*item {
	if lay.byKey[it.key] != it {
		return nil
	}
	near := lay.ordered[max(it.order-labelReach, 0):min(it.order+labelReach, len(lay.ordered))]
	return keep(near, func(other *item) bool {
		return other != it && other.window == it.window && other.node != nil && !other.isWindow()
	})
}

// labels are the texts that can tell which element this is.
type labels struct {
	// own is the text of its row, or that which stands on its line.
	own, above, group, heading string
}

func (s labels) all() []string { return []string{s.own, s.above, s.group, s.heading} }

func (s labels) fit(fits func(string) bool) bool {
	return slices.ContainsFunc(s.all(), func(text string) bool { return text != "" && fits(text) })
}

func (lay layout) labels(it *item) (s labels) {
	if it.node == nil || it.isWindow() {
		return s
	}
	if fields[it.Role] && it.parent != nil && fields[it.parent.Role] { // The text of a combo box.
		s.own = it.parent.Name
	}
	near := lay.around(it)
	for up := it.parent; up != nil && !up.isWindow(); up = up.parent {
		switch {
		case (up.Role == "row" || up.Role == "listitem") && s.own == "" && !fields[it.Role]:
			var cells []string
			for _, other := range near {
				if written[other.Role] && other.within(up) {
					cells = append(cells, other.Name)
				}
			}
			s.own = action.Shorten(strings.Join(cells, " | "), maxName)
		case up.Role == "group":
			s.group = cmp.Or(s.group, up.Name)
		}
	}
	for _, other := range near {
		if other.Role == "heading" && other.order < it.order {
			s.heading = other.Name
		}
	}
	box := it.node.Bounds
	onLine := func(r image.Rectangle) bool {
		return r.Min.Y < box.Max.Y && r.Max.Y > box.Min.Y && (centre(r).Y-box.Min.Y < 3*r.Dy() || box.Dy() < 3*r.Dy())
	}
	if ticks[it.Role] && s.own == "" {
		s.own = nearestText(it, near, func(r image.Rectangle) (int, bool) {
			return r.Min.X - box.Max.X, onLine(r) && r.Min.X-box.Max.X < 2*r.Dy()
		})
	}
	if s.own == "" {
		s.own = nearestText(it, near, func(r image.Rectangle) (int, bool) { return box.Min.X - r.Max.X, onLine(r) })
	}
	s.above = nearestText(it, near, func(r image.Rectangle) (int, bool) {
		return box.Min.Y - r.Max.Y, r.Min.X < box.Max.X && r.Max.X > box.Min.X && box.Min.Y-r.Max.Y < 3*r.Dy()
	})
	return s
}

// nearestText returns the text with the smallest gap, unless an element that would own that text comes between.
func nearestText(it *item, near []*item, gap func(image.Rectangle) (int, bool)) string {
	const overlap = 2
	var best *item
	least := 0
	for _, other := range near {
		rival := (fields[it.Role] || ticks[it.Role]) && (fields[other.Role] || ticks[other.Role])
		if !rival && (!written[other.Role] || other.Name == "") || other.node.Bounds.Empty() {
			continue
		}
		if n, ok := gap(other.node.Bounds); ok && n >= -overlap && (best == nil || n < least) {
			best, least = other, n
		}
	}
	if best == nil || !written[best.Role] {
		return ""
	}
	return best.Name
}

// nameFields gives each field and check box that has no name the text that a reader would take for its label.
func (lay layout) nameFields() {
	for _, it := range lay.ordered {
		if it.Name != "" || it.node == nil || !fields[it.Role] && !ticks[it.Role] || fields[it.parent.Role] {
			continue
		}
		name := lay.labelOf(it)
		// A link beside a drop-down is a control of its own.
		isLink := func(other *item) bool { return other.Role == "link" && other.Name == name }
		if isCaption(name) && (it.Role != "combobox" || !slices.ContainsFunc(lay.around(it), isLink)) {
			it.Name = name
			it.States = append(it.States, action.NameGuessed)
		}
	}
}

// labelOf returns the text that stands for a field or a check box, or "".
func (lay layout) labelOf(it *item) string {
	const tallestLine = 60
	inRow := it.parent.Role == "row" || it.parent.Role == "cell" || it.parent.Role == "listitem"
	if entries[it.parent.Role] && it.parent.Name != "" && !it.is(InPage) && fields[it.Role] {
		return it.parent.Name
	}
	if ticks[it.Role] {
		if inRow { // Its row's line says which it is.
			return ""
		}
		return lay.labels(it).own
	}
	if it.parent.Role == "row" && it.is(InPage) {
		parts := keep(lay.around(it), func(other *item) bool { return other.parent == it.parent })
		if len(parts) > 0 && written[parts[0].Role] && !slices.ContainsFunc(parts, func(other *item) bool { return fields[other.Role] }) {
			return parts[0].Name
		}
	}

	// A page's order is that of reading, so a label is the text just before its field.
	var before string
	if previous := lay.ordered[it.order-1]; it.is(InPage) && previous.Role == "text" && previous.parent == it.parent {
		before = previous.Name
	}
	around := lay.labels(it)
	name := cmp.Or(around.own, around.above, before)
	if name == before && around.own == "" && lay.trailsAnother(it) {
		return ""
	}
	// What happens to stand near an editor is seldom about it.
	if it.node.Bounds.Dy() > tallestLine && (name != before || around.own+around.above == "") && !strings.HasSuffix(name, ":") {
		return ""
	}
	return name
}

// trailsAnother reports whether the text before a field stands far closer to the control above it, whose choice or hint it then is.
func (lay layout) trailsAnother(it *item) bool {
	if it.order < 2 {
		return false
	}
	other, text := lay.ordered[it.order-2], lay.ordered[it.order-1]
	if other.node == nil || text.node == nil || !fields[other.Role] && other.Role != "menu" {
		return false
	}
	over, under := text.node.Bounds.Min.Y-other.node.Bounds.Max.Y, it.node.Bounds.Min.Y-text.node.Bounds.Max.Y
	return over >= 0 && 2*over < under
}

// fieldFor returns the one field that a text labels, which may have another name. Any other item stands for itself.
func (v *view) fieldFor(text *item) *item {
	if text.Role != "text" || v.byKey[text.key] != text {
		return text
	}
	lay := layoutOf(v)
	found := keep(lay.around(text), func(it *item) bool {
		if !fields[it.Role] && !ticks[it.Role] || fields[it.parent.Role] {
			return false
		}
		return lay.labelOf(it) == text.Name || it.Name == "" && fields[it.Role] && lay.labels(it).above == text.Name
	})
	if len(found) != 1 {
		return text
	}
	return found[0]
}

// isCaption tells a label from a sentence, and from a number that changes.
func isCaption(text string) bool {
	const longest = 40
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && utf8.RuneCountInString(text) <= longest
}

// caption is what a reader calls an element: its name or, for want of one, its label.
func (lay layout) caption(it *item) string {
	if it.Name != "" || !fields[it.Role] && !ticks[it.Role] && !pressed[it.Role] {
		return it.Name
	}
	s := lay.labels(it)
	return cmp.Or(s.own, s.above)
}
