// Package models carries out the computer-use calls of Anthropic's and OpenAI's models as verbs, and answers in each vendor's shape.
//
// It keeps no state. Each request measures the screen, and the same screen always gives a model the same view of it.
package models

import (
	"image"
	"math"

	"github.com/cubicle-computer/cubicle/action"
)

// Display says which screen a request is about, and how large the model may see it.
type Display struct {
	action.On
	MaxEdge int `json:"max_edge,omitempty" doc:"Shrink screenshots to this many pixels a side, from 512. Give the same in every call of a conversation"`
}

const (
	// leastEdge keeps a screen of 5120 pixels within the scales that look takes.
	leastEdge           = 512
	leastZoom, mostZoom = 0.1, 8
	// patch is the side of the square that costs Claude one token.
	patch = 28
)

// limits bound an image that a model takes as it is. Past them the vendor refuses it, or shrinks it and so shifts every click.
type limits struct {
	width, height int
	// patches is zero where there is no such limit.
	patches int
}

func (l limits) within(edge int) limits {
	if edge > 0 {
		l.width, l.height = min(l.width, edge), min(l.height, edge)
	}
	return l
}

// fit returns the largest scale, up to most, at which an area is within the limits, and the size that look then gives.
func (l limits) fit(area image.Point, most float64) (scale float64, size image.Point) {
	long := max(area.X, area.Y)
	for edge := min(int(float64(long)*most), max(l.width, l.height)); ; edge-- {
		scale = float64(edge) / float64(long)
		size = image.Pt(max(1, int(math.Round(float64(area.X)*scale))), max(1, int(math.Round(float64(area.Y)*scale))))
		patches := ((size.X + patch - 1) / patch) * ((size.Y + patch - 1) / patch)
		if size.X <= l.width && size.Y <= l.height && (l.patches == 0 || patches <= l.patches) {
			return scale, size
		}
	}
}

// view is a screen as a model sees it.
type view struct {
	limits        limits
	screen, shown image.Point
}

func newView(screen image.Point, l limits) view {
	_, shown := l.fit(screen, 1)
	return view{l, screen, shown}
}

// across maps the middle of a pixel from one size to another.
func across(p action.Point, from, to image.Point) action.Point {
	return action.Point{X: (2*p.X + 1) * to.X / (2 * from.X), Y: (2*p.Y + 1) * to.Y / (2 * from.Y)}
}

// toScreen refuses a point outside the screenshot, since clicking the nearest edge would pass for success.
func (v view) toScreen(p action.Point) (action.Point, error) {
	if !image.Pt(p.X, p.Y).In(image.Rectangle{Max: v.shown}) {
		return p, action.Errorf(action.Invalid, "the point (%d, %d) is outside the screenshot, which is %dx%d", p.X, p.Y, v.shown.X, v.shown.Y).
			Then("give pixels of the full screenshot")
	}
	return across(p, v.shown, v.screen), nil
}

func (v view) toModel(p action.Point) action.Point { return across(p, v.screen, v.shown) }

// areaOnScreen returns all the pixels that an area of the screenshot shows.
func (v view) areaOnScreen(r image.Rectangle) (image.Rectangle, error) {
	if r.Empty() || !r.In(image.Rectangle{Max: v.shown}) {
		return r, action.Errorf(action.Invalid, "the region [%d, %d, %d, %d] is empty, or outside the screenshot, which is %dx%d",
			r.Min.X, r.Min.Y, r.Max.X, r.Max.Y, v.shown.X, v.shown.Y).
			Then("give its top-left and bottom-right corners in pixels of the full screenshot")
	}
	return image.Rect(r.Min.X*v.screen.X/v.shown.X, r.Min.Y*v.screen.Y/v.shown.Y,
		(r.Max.X*v.screen.X+v.shown.X-1)/v.shown.X, (r.Max.Y*v.screen.Y+v.shown.Y-1)/v.shown.Y), nil
}
