package atspi

import (
	"context"
	"image"
)

// LibreOffice draws its own controls in a pane of a GTK window, and reports their
// places as if that pane began where the window does, above the menu bar. The GTK
// widgets among them are reported rightly.

const (
	rolePageTab  = 37
	roleRootPane = 46
)

func (o object) parent(ctx context.Context) object {
	return object{o.app, await[reference](o.get(ctx, "Accessible", "Parent")).Path}
}

// drifts reports whether an object is one that LibreOffice draws itself.
func (o object) drifts(ctx context.Context) bool {
	return o.app.office && await[map[string]string](o.call(ctx, "Accessible.GetAttributes"))["toolkit"] == ""
}

// measureDrift compares the pane with the widget that it fills.
func (o object) measureDrift(ctx context.Context) {
	own := boundsOf(o.extents(ctx))
	holder := boundsOf(o.parent(ctx).extents(ctx))
	if !own.Empty() && own.Size() == holder.Size() {
		o.app.drift.Store(int64(holder.Min.Y - own.Min.Y))
	}
}

// correction is what must be added to the places that objects of a kind report.
func (a *app) correction(k *kind) image.Point {
	if !k.drifts {
		return image.Point{}
	}
	return image.Pt(0, int(a.drift.Load()))
}
