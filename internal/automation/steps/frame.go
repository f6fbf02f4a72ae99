package steps

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// frame is a system of coordinates: a screen point is origin + scale × point.
type frame struct {
	Origin point    `json:"origin" arg:"required"`
	Scale  *float64 `json:"scale"`
	// Clamp holds two opposite corners, in the frame's own units.
	Clamp []point `json:"clamp"`
}

type point struct {
	X float64 `json:"x" arg:"required"`
	Y float64 `json:"y" arg:"required"`
}

func frameNamed(name string, frames object, vars variables) (*frame, error) {
	written, ok := frames[name].(object)
	if !ok {
		e := action.Errorf(action.Invalid, "frame: there is no frame %q", action.Shorten(name, 40))
		if len(frames) == 0 || frames[name] != nil {
			return nil, e.Then(`declare it in frames, as {"origin": [x, y], "scale": 1}`)
		}
		return nil, e.Then("use one of: %s", strings.Join(slices.Sorted(maps.Keys(frames)), ", "))
	}
	f := &frame{}
	written, err := vars.fill(written)
	if err == nil && hasUnknown(written) {
		return f, About("frames."+name, action.CheckShape(written, reflect.TypeFor[frame]()))
	}
	if err == nil {
		err = action.DecodeValue(written, f)
	}
	switch {
	case err != nil:
	case f.Scale != nil && *f.Scale <= 0:
		err = action.Errorf(action.Invalid, "scale is %v", *f.Scale).Then("give more than 0")
	case len(f.Clamp) != 0 && len(f.Clamp) != 2:
		err = action.Errorf(action.Invalid, "clamp is not two corners").Then("give [[x0, y0], [x1, y1]]")
	case f.Scale == nil:
		f.Scale = new(1.0)
	}
	return f, About("frames."+name, err)
}

// axes holds what each numeric argument is, as [frame.along] takes it.
var axes = map[string]int{"x": 0, "x1": 0, "x2": 0, "to_x": 0, "y": 1, "y1": 1, "y2": 1, "to_y": 1, "w": 2, "h": 2, "width": 2, "height": 2}

// place rewrites a step's points and sizes into screen pixels. What is no number is left for the verb to refuse.
func (f *frame) place(args object) {
	for name, value := range args {
		axis, isNumber := axes[name]
		switch {
		case f.Scale == nil: // The frame is not yet known.
			if axis > 1 && value != nil {
				args[name] = unknown{}
			}
		case isNumber:
			args[name] = f.along(axis, value)
		case name == "region", name == "pixel":
			args[name] = unquoted(value)
			f.placeInner(args[name])
		case name == "path":
			args[name] = unquoted(value)
			points, _ := args[name].([]any)
			for _, p := range points {
				f.placeInner(p)
			}
		}
	}
}

// unquoted reads a path or a region that was sent as JSON in a string, as a verb would.
func unquoted(value any) any {
	if text, ok := value.(string); ok && strings.IndexAny(text, "[{") == 0 && json.Valid([]byte(text)) {
		return plain(json.RawMessage(text))
	}
	return value
}

// placeInner places a point or a region, written as an object or as a list.
func (f *frame) placeInner(value any) {
	switch value := value.(type) {
	case object:
		f.place(value)
	case []any:
		for i := range value {
			value[i] = f.along(i, value[i])
		}
	}
}

// along converts an x (axis 0), a y (axis 1) or else a length.
func (f *frame) along(axis int, value any) any {
	n, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(value)), 64)
	if err != nil {
		return value
	}
	if axis > 1 {
		return strconv.FormatFloat(n**f.Scale, 'f', -1, 64)
	}
	on := func(p point) float64 { return [2]float64{p.X, p.Y}[axis] }
	if len(f.Clamp) == 2 {
		a, b := on(f.Clamp[0]), on(f.Clamp[1])
		n = min(max(n, min(a, b)), max(a, b))
	}
	return strconv.FormatFloat(on(f.Origin)+n**f.Scale, 'f', -1, 64)
}
