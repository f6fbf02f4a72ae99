package desktop

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// leastCanvas is the size under which a canvas is an icon or a chart's key, and holds no words.
var leastCanvas = image.Pt(60, 20)

// isBlank reports whether an element shows things that its tree says nothing of.
func (v *view) isBlank(it *item) bool {
	if it.isWindow() {
		s := it.window
		if s.Kind == Popup {
			return v.blankPopup() == s
		}
		return s.Kind == Application && !s.Minimized && s.reading.whole() && (s.reading.Root == nil || len(s.reading.Root.Children) == 0)
	}
	return it.Role == "canvas" && it.area.Dx() >= leastCanvas.X && it.area.Dy() >= leastCanvas.Y
}

// blankPopup returns the open menu whose items its application does not describe, as with many context menus of Qt, or nil.
func (v *view) blankPopup() *surface {
	popup := v.popup()
	if popup == nil || v.page != nil && v.page.window.PID == popup.PID || slices.ContainsFunc(v.items, func(it *item) bool { return it.floats }) {
		return nil
	}
	return popup
}

// isDrawing reports whether an element is in view, and is best told by a picture.
func (v *view) isDrawing(it *item) bool {
	return v.isBlank(it) || it.Role == "image" && it.area.Dx() >= leastCanvas.X && it.area.Dy() >= leastCanvas.Y
}

// drawing returns a small picture of an element.
func (d *Desktop) drawing(v *view, it *item, region *action.Rect, reply *action.Reply) (*action.Image, error) {
	const longestSide = 512.0
	area, err := d.pictured(v, it, region, reply)
	if err != nil {
		return nil, err
	}
	return d.screenshot(area, &action.LookRequest{Scale: min(1, longestSide/float64(max(area.Dx(), area.Dy())))})
}

// drawnLines runs OCR on the blank elements among some, and returns the lines of words that no other window covers.
func (d *Desktop) drawnLines(ctx context.Context, v *view, items []*item) (lines [][]*item, err error) {
	for _, it := range keep(items, v.isBlank) {
		area := it.area
		if it.isWindow() {
			area = area.Intersect(it.window.Client)
		}
		if area.Empty() {
			continue
		}
		read, pixels, err := d.read(ctx, area)
		if err != nil {
			return nil, err
		}
		for _, line := range read {
			line = slices.DeleteFunc(slices.Clone(line), func(w Word) bool { return !it.shows(v.topAt(centre(w.Bounds))) })
			var phrases []*item
			for _, w := range runs(line) {
				phrase := d.listWord(w, pixels, it.Depth+1)
				phrase.order = it.order
				phrases = append(phrases, phrase)
			}
			lines = append(lines, phrases)
		}
	}
	return lines, nil
}

// drawnText returns the phrases that hold a text, in the blank elements among some.
func (d *Desktop) drawnText(ctx context.Context, v *view, items []*item, text string) ([]*item, error) {
	lines, err := d.drawnLines(ctx, v, items)
	var found []*item
	for _, line := range lines {
		inLine := holding(line, text, "")
		if len(inLine) == 0 && spells(line, text) {
			inLine = line[:1]
		}
		found = append(found, inLine...)
	}
	return found, err
}

// drawnName returns the phrases that are a name, in the blank elements among some. Without OCR there are none.
func (d *Desktop) drawnName(ctx context.Context, v *view, items []*item, name string) []*item {
	lines, _ := d.drawnLines(ctx, v, items)
	return keep(slices.Concat(lines...), func(it *item) bool { return foldName(it.Name) == foldName(name) })
}

// withDrawn puts after each blank element the words that OCR reads in it.
func (d *Desktop) withDrawn(ctx context.Context, v *view, items []*item) []*item {
	var all []*item
	for _, it := range items {
		all = append(all, it)
		if v.isBlank(it) {
			lines, _ := d.drawnLines(ctx, v, []*item{it}) // Without OCR, the outline's note says what is missing.
			all = append(all, slices.Concat(lines...)...)
		}
	}
	return all
}

// drawnAfterInput narrows phrases that hold a text to those whose pixels were drawn after the latest input, and are not its echo.
func (d *Desktop) drawnAfterInput(found []*item, text string) []*item {
	b := d.baseline.Load()
	if b == nil {
		return found
	}
	echoes := strings.Contains(squeezed(b.typed), squeezed(text))
	return keep(found, func(it *item) bool {
		return d.activity.DrawnIn(it.area, b.view.at) && (!echoes || !strings.Contains(squeezed(it.Name), squeezed(b.typed)))
	})
}
