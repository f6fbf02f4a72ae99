package action

import (
	"fmt"
	"image"
	"slices"
	"strings"
)

// Point is a place in screen pixels.
type Point struct {
	X int `json:"x" arg:"required"`
	Y int `json:"y" arg:"required"`
}

// Rect is an area in screen pixels.
type Rect struct {
	X      int `json:"x" arg:"required"`
	Y      int `json:"y" arg:"required"`
	Width  int `json:"width" arg:"required"`
	Height int `json:"height" arg:"required"`
}

// RectOf converts from the standard library's form.
func RectOf(r image.Rectangle) Rect { return Rect{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

// Bounds converts to the standard library's form.
func (r Rect) Bounds() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }

func (r Rect) String() string { return fmt.Sprintf("%dx%d at %d,%d", r.Width, r.Height, r.X, r.Y) }

// Element is a window, a widget or a word that OCR has read.
type Element struct {
	// Ref names this element for as long as it exists, and no other ever.
	Ref    string   `json:"ref"`
	Role   string   `json:"role"`
	Name   string   `json:"name,omitempty"`
	Value  string   `json:"value,omitempty"`
	States []string `json:"states,omitempty"`
	Bounds Rect     `json:"bounds"`
	// Depth is the element's indentation in an outline.
	Depth int `json:"depth,omitempty"`
	// Offscreen marks an element of a page that is scrolled out of view.
	Offscreen bool `json:"offscreen,omitempty"`
}

// Label names the element, as in [e12] button "Save".
func (e Element) Label() string {
	if e.Name == "" {
		return "[" + e.Ref + "] " + e.Role
	}
	return "[" + e.Ref + "] " + e.Role + " " + Quote(e.Name)
}

// Line is the element's line in an outline: its label, value and states.
func (e Element) Line() string { return e.Label() + e.details() }

// NameGuessed is the state of an element that its application leaves nameless. A line shows it as a question mark after the name.
const NameGuessed = "name guessed"

// details is what follows the name in the element's line.
func (e Element) details() string {
	text := ""
	if e.Has(NameGuessed) && e.Name != "" {
		text = "?"
	}
	if e.Value != "" {
		text += " = " + Quote(e.Value)
	}

	closedAtRest := e.Role == "combobox" || e.Role == "menu"
	states := slices.DeleteFunc(slices.Clone(e.States), func(state string) bool { return state == NameGuessed || state == "collapsed" && closedAtRest })
	if len(states) > 0 {
		text += " (" + strings.Join(states, ", ") + ")"
	}
	return text
}

// Has reports whether the element is in a state.
func (e Element) Has(state string) bool { return slices.Contains(e.States, state) }

// Window is a top-level window. Its ref also works as an element's.
type Window struct {
	Ref   string `json:"ref"`
	Title string `json:"title"`
	App   string `json:"app,omitempty"`
	// PID is set in a list of windows, where it is known.
	PID int `json:"pid,omitempty"`
	// Bounds includes the title bar and border.
	Bounds Rect     `json:"bounds"`
	States []string `json:"states,omitempty"`
}

// Label names the window.
func (w Window) Label() string { return Element{Ref: w.Ref, Role: "window", Name: w.Title}.Label() }

// Line describes the window.
func (w Window) Line() string {
	return fmt.Sprintf("%s of %s, %s", w.Label(), Quote(w.App), w.Bounds) + ifSet(" (%s)", strings.Join(w.States, ", "))
}

// Image is a picture in a reply.
type Image struct {
	MIME   string `json:"mime"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Source is the part of the screen that the image shows. It is nil for a file.
	Source *Rect  `json:"source,omitempty"`
	Data   []byte `json:"data,omitempty"`
}

// Text says how the image's points map back to the screen.
func (i *Image) Text() string {
	s := i.Source
	switch {
	case s == nil:
		return ""
	case *s == Rect{0, 0, i.Width, i.Height}:
		return fmt.Sprintf("Screenshot %dx%d. Its pixels are screen pixels.", i.Width, i.Height)
	}
	return fmt.Sprintf("Screenshot %dx%d of the area %s. Its point (px, py) is screen x = %d + px*%.4g, y = %d + py*%.4g.",
		i.Width, i.Height, s, s.X, float64(s.Width)/float64(i.Width), s.Y, float64(s.Height)/float64(i.Height))
}
