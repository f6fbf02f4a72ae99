package desktop

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// readByOCR is the state of an element whose value the application does not give.
const readByOCR = "read by OCR"

// hidesChoice reports whether an item is a drop-down, in plain view, that does not say what it shows. LibreOffice's never do.
func (v *view) hidesChoice(it *item) bool {
	if !it.is(ValueUnsaid) || it.Value != "" || len(it.node.Children) > 0 {
		return false
	}
	return it.area == it.node.Bounds && it.area.Dx() > 3*it.area.Dy()/2 && v.topAt(centre(it.area)) == it.window
}

// withChoices gives the drop-downs that hide their choice the words that OCR reads on them. One picture, with a strip for each, serves them all.
func (d *Desktop) withChoices(ctx context.Context, v *view, items []*item) []*item {
	const border = 4
	var boxes []int
	var size image.Point
	for i, it := range items {
		if v.hidesChoice(it) {
			boxes = append(boxes, i)
			size = image.Pt(max(size.X, it.area.Dx()), max(size.Y, 2*it.area.Dy()))
		}
	}
	if len(boxes) == 0 {
		return items
	}

	strips := picture.Frame{Stride: 4 * size.X, Rect: image.Rect(0, 0, size.X, size.Y*len(boxes))}
	err := d.capture(d.Screen.Bounds(), func(screen picture.Frame) {
		for _, i := range boxes {
			face := items[i].area.Inset(border)
			face.Max.X -= face.Dy() // The arrow.
			strips.Pix = appendStrip(strips.Pix, screen.Crop(face), size)
		}
	})
	if err != nil {
		return items
	}
	words, _ := d.scans.read(ctx, d.Programs, strips) // Without OCR they stay as they are.
	slices.SortFunc(words, func(a, b Word) int { return a.Bounds.Min.X - b.Bounds.Min.X })

	items = slices.Clone(items)
	for strip, i := range boxes {
		var texts []string
		for _, w := range words {
			if centre(w.Bounds).Y/size.Y == strip {
				texts = append(texts, w.Text)
			}
		}
		if len(texts) > 0 {
			read := *items[i]
			read.Value = strings.Join(texts, " ")
			read.States = append(slices.Clone(read.States), readByOCR)
			items[i] = &read
		}
	}
	return items
}

// appendStrip adds the rows of a frame, whose edges are stretched to a size so that they show no line.
func appendStrip(pixels []byte, f picture.Frame, size image.Point) []byte {
	if f.Rect.Empty() {
		return append(pixels, make([]byte, 4*size.X*size.Y)...)
	}
	top := f.Rect.Min.Y - (size.Y-f.Rect.Dy())/2
	for y := range size.Y {
		row := f.Row(min(max(top+y, f.Rect.Min.Y), f.Rect.Max.Y-1))
		pixels = append(pixels, row...)
		for range size.X - f.Rect.Dx() {
			pixels = append(pixels, row[:4]...)
		}
	}
	return pixels
}
