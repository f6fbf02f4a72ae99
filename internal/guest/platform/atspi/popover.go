package atspi

import (
	"image"
	"slices"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// placePopover moves a popover of GTK 4, which is known by its size, to its window.
func (w *walk) placePopover(n *desktop.Node) {
	const mostMargin = 12
	i := slices.IndexFunc(w.popups, func(popup image.Rectangle) bool {
		margin := popup.Dy() - n.Bounds.Dy()
		return popup.Dx() == n.Bounds.Dx() && margin >= 0 && margin <= mostMargin
	})
	if i < 0 || slices.ContainsFunc(n.Children, func(part *desktop.Node) bool { return part.Is(desktop.Floats) }) {
		return
	}
	n.State |= desktop.Floats
	shift(n, w.popups[i].Max.Sub(n.Bounds.Max))
}

// shift moves a part of a popover, with all in it. GTK 4 leaves each widget's padding out of its children's places.
// No widget there is taller than it needs to be, so the padding shows as spare room below them.
func shift(n *desktop.Node, by image.Point) {
	var content image.Rectangle
	for _, part := range n.Children {
		content = content.Union(part.Bounds)
	}
	var padding image.Point
	if !content.Empty() && content.In(n.Bounds) {
		padding.Y = max((n.Bounds.Max.Y-content.Max.Y)-(content.Min.Y-n.Bounds.Min.Y), 0) / 2
	}
	n.Bounds = n.Bounds.Add(by)
	if h, ok := n.Handle.(handle); ok {
		n.Handle = handle{h.object, h.origin.Add(by)}
	}
	for _, part := range n.Children {
		if !part.Is(desktop.Floats) {
			shift(part, by.Add(padding))
		}
	}
}
