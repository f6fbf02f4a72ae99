package atspi

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// This file names what an application has left nameless, from the objects around it.

// borrowers are the roles that can take a name from what holds them.
var borrowers = []string{"button", "togglebutton", "checkbox", "radio", "textbox", "spinbutton", "slider", "combobox"}

// lendName passes a name between a node, whose children have been read, and the control that it wraps.
// Toolbars put the tooltip on the item around a button.
func (w *walk) lendName(o object, n *desktop.Node) {
	if n.Role == "combobox" {
		takeArrowsName(n)
		if i := slices.IndexFunc(n.Children, func(part *desktop.Node) bool { return part.Role == "textbox" }); i >= 0 && w.app.qt {
			n.Value = n.Children[i].Value // Its own may be a name for screen readers.
		}
		return
	}
	if w.app.qt && n.Role == "group" { // Qt names a field that has no label after its group box.
		for _, part := range n.Children {
			if part.Name == n.Name && part.Is(desktop.Editable) {
				part.Name = ""
			}
		}
	}
	control := wrapped(n)
	if control == nil || control.Name != "" {
		return
	}
	name := cmp.Or(n.Name, titleOf(await[string](o.get(w.ctx, "Accessible", "Description"))))
	if name == "" {
		return
	}
	n.Name = ""
	control.Name = name
	control.State |= desktop.Guessed
}

// wrapped returns the control that a group holds alone, or with only the arrow of its menu. One more group may lie between them.
func wrapped(group *desktop.Node) *desktop.Node {
	if group.Role != "group" {
		return nil
	}
	held := group.Children
	if len(held) == 1 && held[0].Role == "group" && held[0].Name == "" {
		held = held[0].Children
	}
	alone := len(held) == 1 || len(held) == 2 && held[1].Role == "togglebutton" && strings.HasSuffix(held[0].Role, "button")
	if !alone || !slices.Contains(borrowers, held[0].Role) {
		return nil
	}
	return held[0]
}

// titleOf returns the first line of a tooltip, without the explanation that follows a colon.
func titleOf(tooltip string) string {
	line, _, _ := strings.Cut(tooltip, "\n")
	title, _, _ := strings.Cut(line, ": ")
	return strings.TrimSpace(title)
}

// takeArrowsName names one of LibreOffice's combo boxes, whose name is on the arrow beside its text.
func takeArrowsName(box *desktop.Node) {
	for _, arrow := range box.Children {
		if arrow.Role == "combobox" {
			box.Name = cmp.Or(box.Name, arrow.Name)
			arrow.Name = ""
		}
	}
}

// markCanvas calls a large panel that holds nothing a canvas. GTK has no better role for a widget that draws itself, such as a sheet.
func (w *walk) markCanvas(o object, n *desktop.Node, origin image.Point) {
	const leastSide = 100
	bounds := boundsOf(o.extents(w.ctx)).Add(origin)
	if bounds.Dx() >= leastSide && bounds.Dy() >= leastSide {
		n.Role, n.Bounds = "canvas", bounds
	}
}

// holdsNothing reports whether all under a node is panes and their scroll bars.
func holdsNothing(n *desktop.Node) bool {
	return !slices.ContainsFunc(n.Children, func(part *desktop.Node) bool {
		return part.Role != "scrollpane" && part.Role != "scrollbar" || !holdsNothing(part)
	})
}
