package atspi

import (
	"context"
	"image"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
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

// embeddedText gives a GTK widget the text that LibreOffice draws in it, as in Calc's input line. That text never says that it is showing.
func (w *walk) embeddedText(widget, drawn object, n *desktop.Node, origin image.Point) {
	k, err := drawn.kind(w.ctx)
	if err != nil || !k.drifts || k.role != rolePanel {
		return
	}
	name, extents := drawn.get(w.ctx, "Accessible", "Name"), widget.extents(w.ctx)
	var lines []string
	for _, child := range await[[]reference](drawn.call(w.ctx, "Accessible.GetChildren")) {
		lines = append(lines, await[string](object{w.app, child.Path}.call(w.ctx, "Text.GetText", int32(0), int32(-1))))
	}
	n.Role, n.Name, n.Value = "text", await[string](name), strings.Join(lines, "\n")
	n.Bounds = boundsOf(extents).Add(origin)
}

// keyLoneButtons gives keys that last to the side bar's buttons. Each has a toolbar to itself, and all are made anew when the selection changes.
func keyLoneButtons(bar *desktop.Node) {
	for _, toolbar := range bar.Children {
		if toolbar.Role != "toolbar" || len(toolbar.Children) != 1 {
			continue
		}
		if button := wrapped(toolbar.Children[0]); button != nil && button.Is(desktop.Guessed) {
			button.Key = bar.Key + " " + button.Name
		}
	}
}

// correction is what must be added to the places that objects of a kind report.
func (a *app) correction(k *kind) image.Point {
	if !k.drifts {
		return image.Point{}
	}
	return image.Pt(0, int(a.drift.Load()))
}
