package action

import (
	"strings"
)

const (
	// leastShared is the fewest elements that share a line. A pair, such as OK and Cancel, keeps a line each.
	leastShared = 3
	// briefText is how many bytes of name and value an element may have, and still share a line.
	briefText = 70
	// longLine is the length past which a line takes no more elements.
	longLine = 500
)

// Outline lays elements out, indented by depth. Neighbours of one kind share a line, which names a role only where it changes,
// as in [e11] menu "File", [e12] "Edit".
func Outline(elements []Element) string {
	var out lines
	outOfView := false
	for len(elements) > 0 {
		first := elements[0]
		if first.Offscreen && !outOfView {
			out.add("Out of view, but usable:")
		}
		outOfView = first.Offscreen

		count := neighbours(elements)
		if count < leastShared {
			count = 1
		}
		for _, line := range sharedLines(elements[:count]) {
			if first.isDrawing() && !first.Offscreen && !first.Bounds.Bounds().Empty() { // Only points can name what is in it.
				line += " " + first.Bounds.String()
			}
			out.add(strings.Repeat(" ", min(max(first.Depth, 0), 16)) + line)
		}
		elements = elements[count:]
	}
	return out.String()
}

// neighbours counts the first elements that could share a line: brief ones of one kind, side by side, that hold no others.
func neighbours(elements []Element) int {
	first := elements[0]
	for i, e := range elements {
		hasChildren := i+1 < len(elements) && elements[i+1].Depth > e.Depth
		alike := e.kind() == first.kind() && e.Depth == first.Depth && e.Offscreen == first.Offscreen
		if !alike || hasChildren || !e.isBrief() {
			return i
		}
	}
	return len(elements)
}

// sharedLines joins the lines of elements, and those of cells row by row. A name that follows another of its role stands without the role.
func sharedLines(elements []Element) (out []string) {
	for i, e := range elements {
		e.Name = e.title()
		last := len(out) - 1
		switch {
		case i == 0 || len(out[last]) >= longLine || e.Role == "cell" && e.Bounds.Y != elements[i-1].Bounds.Y:
			out = append(out, e.Line())
		case e.Role == elements[i-1].Role && e.Name != "":
			out[last] += ", [" + e.Ref + "] " + Quote(e.Name) + e.details()
		default:
			out[last] += ", " + e.Line()
		}
	}
	return out
}

// kind is one for the roles that mingle: in a toolbar, and in a sentence.
func (e Element) kind() string {
	switch e.Role {
	case "togglebutton":
		return "button"
	case "link":
		return "text"
	}
	return e.Role
}

func (e Element) isBrief() bool {
	isRow := e.Role == "row" || strings.Contains(e.Name+e.Value, " | ")
	return e.Name != "" && len(e.title())+len(e.Value) <= briefText && !isRow && e.Role != "window" && !e.isDrawing()
}

func (e Element) isDrawing() bool { return e.Role == "canvas" || e.Role == "shape" }

// title is the element's name. Of a button that is named by a long tooltip, it is the first line.
func (e Element) title() string {
	first, _, hasMore := strings.Cut(e.Name, "\n")
	if hasMore && len(e.Name) > briefText && e.kind() == "button" {
		return first + "…"
	}
	return e.Name
}
