package atspi

import (
	"context"
	"image"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// reveal scrolls the object into view. Few toolkits will do that when asked, and
// GTK 3 does not even say where an object out of view lies, so it can come to
// paging through the scroll bar's range.
func (h handle) reveal(ctx context.Context) error {
	const anywhere = 6
	if succeeded(h.call(ctx, "Component.ScrollTo", uint32(anywhere))) == nil {
		return nil
	}
	for _, ancestor := range h.ancestors(ctx) {
		if bar, ok := ancestor.scrollBar(ctx); ok {
			return h.page(ctx, bar, boundsOf(ancestor.extents(ctx)))
		}
	}
	return desktop.ErrCannot
}

// scrollBar returns the vertical scroll bar that is a child of o, or the only child of one.
func (o object) scrollBar(ctx context.Context) (object, bool) {
	if await[int32](o.get(ctx, "Accessible", "ChildCount")) > 8 {
		return object{}, false
	}
	for _, child := range await[[]reference](o.call(ctx, "Accessible.GetChildren")) {
		c := object{o.app, child.Path}
		k, err := c.kind(ctx)
		if inner := await[[]reference](c.call(ctx, "Accessible.GetChildren")); err == nil && k.role != roleScrollBar && len(inner) == 1 {
			c.path = inner[0].Path
			k, err = c.kind(ctx)
		}
		if err != nil || k.role != roleScrollBar {
			continue
		}
		if size := boundsOf(c.extents(ctx)).Size(); size.Y > size.X || statesOf(c.call(ctx, "Accessible.GetState")).has(stateVertical) {
			return c, true
		}
	}
	return object{}, false
}

func (h handle) page(ctx context.Context, bar object, pane image.Rectangle) error {
	value := func(name string) float64 { return await[float64](bar.get(ctx, "Value", name)) }
	scrollTo := func(v float64) image.Rectangle {
		<-bar.set(ctx, "Value", "CurrentValue", v).Done
		return boundsOf(h.extents(ctx))
	}
	start, end := value("CurrentValue"), value("MaximumValue")
	// A scroll bar mostly counts pixels.
	centred := func(at image.Rectangle) float64 {
		return min(max(value("CurrentValue")+float64(at.Min.Y-pane.Min.Y-max(pane.Dy()-at.Dy(), 0)/2), 0), end)
	}
	// GTK 4 says where everything lies, but gives the new place only after its next frame.
	if h.app.relative {
		if at := boundsOf(h.extents(ctx)); !at.Empty() {
			scrollTo(centred(at))
			return nil
		}
	}
	step := max(float64(pane.Dy())/2, 1)
	for v := value("MinimumValue"); v < end+step && ctx.Err() == nil; v += step {
		at := scrollTo(min(v, end))
		if at.Empty() {
			continue
		}
		if !at.In(pane) {
			at = scrollTo(centred(at))
		}
		if at.Overlaps(pane) || at.Empty() {
			return nil
		}
	}
	scrollTo(start)
	return desktop.ErrCannot
}
